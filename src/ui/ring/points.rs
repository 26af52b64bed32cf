//! The names of the points, outside the band. A point with no room for its name gets a tick.

use std::f64::consts::TAU;

use ratatui::style::Style;

use super::Picture;
use crate::engine::{NodeId, Point, Route, Stop};
use crate::text::{circle_size, count};
use crate::ui::braille::Braille;
use crate::ui::names::{point_meaning, point_name};
use crate::ui::{Area, Canvas};

/// With more points than this for each column of the radius, only those that matter are named.
const CROWDED: f64 = 1.5;
const MOST_TICKS: usize = 4000;

/// Where the circle ends and begins, and which way it runs.
pub fn zero(canvas: &mut Canvas, area: Area, picture: &Picture) {
    let (theme, circle, end) = (canvas.theme, picture.circle, circle_size(picture.size));
    let end = if picture.is_clock() { String::new() } else { end };
    let (x, y) = circle.cell(0.0, circle.outer + 1.0);
    // On a small circle every point is named, so the arrow makes way for one that is close by.
    let first = picture
        .side
        .after
        .placement()
        .ring()
        .and_then(|ring| ring.points().find(|point| point.position.0 > 0));
    let is_close = |point: Point| picture.turn(point.position) * TAU * circle.outer < 9.0;
    let start =
        if picture.is_clock() && first.is_some_and(is_close) { "0▶" } else { "0 ──▶" };
    let own = Area::new(
        x - canvas.width(&end),
        y.max(area.y),
        canvas.width(&end) + 1 + canvas.width(start),
        1,
    );
    canvas.line(
        own,
        &[(end, theme.plain()), ("│".into(), theme.rule()), (start.into(), theme.strong())],
    );
    canvas.explain(own, |lang| lang.means_zero(count(picture.size - 1)));
    if picture.position(0.75).is_none() {
        let reach = circle_size(picture.scene.analysis.keys.hash().circle());
        for (turn, text) in [(0.5, reach), (0.75, canvas.lang.unreached())] {
            let columns = canvas.width(&text);
            canvas.label(
                circle.label(turn, circle.outer, if turn == 0.5 { 1.0 } else { -0.2 }, columns),
                text,
                theme.strong(),
            );
        }
    }
}

pub fn draw(canvas: &mut Canvas, area: Area, picture: &Picture) {
    let (theme, after) = (canvas.theme, picture.side.after.placement());
    let (Some(ring), cluster) = (after.ring(), after.cluster()) else { return };
    let stops = match picture.trace.as_ref().map(|trace| &trace.route) {
        Some(Route::Walk { stops, .. }) => &stops[..stops.len().min(8)],
        _ => &[],
    };
    let grip = picture
        .scene
        .app
        .held()
        .and_then(|(name, number)| Some((cluster.find(name).ok()?, number)));
    let held =
        grip.and_then(|(id, number)| ring.points_of(id).find(|point| point.number == number));
    if let Some(point) = held {
        name(canvas, area, picture, point, theme.chip(theme.text));
    }
    for &(point, stop) in stops.iter().filter(|(point, _)| Some(*point) != held) {
        let node = &cluster[point.node];
        name(
            canvas,
            area,
            picture,
            point,
            if stop == Stop::Taken { theme.node_chip(node) } else { theme.node_ink(node) },
        );
    }

    let subject = subject(picture);
    let mut points: Vec<Point> = match subject {
        _ if !picture.is_dense() => ring.points().collect(),
        Some(id) => ring.points_of(id).take(MOST_TICKS).collect(),
        None => vec![],
    };
    points.retain(|&point| Some(point) != held && stops.iter().all(|&(passed, _)| passed != point));
    points.sort_by_key(|point| Some(point.node) != subject);
    let few = |points: usize| points as f64 <= picture.circle.outer * CROWDED;
    let own = points.iter().filter(|point| Some(point.node) == subject).count();
    points.retain(|&point| {
        let (node, is_subject) = (&cluster[point.node], Some(point.node) == subject);
        let style = if is_subject && ring.len() > cluster.len() && !picture.is_clock() {
            theme.node_ink(node).underlined()
        } else {
            theme.node_ink(node)
        };
        !((few(ring.len()) || is_subject && few(own)) && name(canvas, area, picture, point, style))
    });
    ticks(canvas, area, picture, &points);
}

/// The node whose points matter: the one that the change is about, or else the selected one.
fn subject(picture: &Picture) -> Option<NodeId> {
    let change = picture.scene.analysis.change.as_ref().filter(|_| picture.scene.shows_change());
    let changed = change.and_then(|change| picture.side.migration.find(change.subjects().first()?));
    picture.side.migration[changed.or(picture.selected)?].id
}

/// Returns whether there was room.
fn name(canvas: &mut Canvas, area: Area, picture: &Picture, point: Point, style: Style) -> bool {
    let after = picture.side.after.placement();
    let node = &after.cluster()[point.node];
    let single = after.ring().is_some_and(|ring| ring.len() == after.cluster().len());
    let text = match point.position.to_string() {
        number if picture.is_clock() && number != node.tag() => format!("{} {number}", node.tag()),
        _ if single || picture.is_clock() => node.tag().into(),
        _ => point_name(node, point),
    };
    let room = picture.circle.room_outside(
        canvas,
        area,
        picture.turn(point.position),
        canvas.width(&text),
    );
    if let Some(room) = room {
        canvas.label(room, text, style);
        canvas.grips(room, node, point.number);
        canvas.explain_one_of("point", room, |lang| point_meaning(after, point, lang));
    }
    room.is_some()
}

fn ticks(canvas: &mut Canvas, area: Area, picture: &Picture, points: &[Point]) {
    let (theme, circle, after) = (canvas.theme, picture.circle, picture.side.after.placement());
    let mut ticks = Braille::default();
    for &point in points {
        let (node, turn) = (&after.cluster()[point.node], picture.turn(point.position));
        let colour = if node.up { theme.colour(node) } else { theme.muted };
        let free = |&radius: &f64| {
            let (x, y) = circle.cell(turn, radius);
            area.contains(x, y) && canvas.is_blank(x, y)
        };
        let Some(radius) = [0.6, 1.2, 1.8].map(|out| circle.outer + out).into_iter().find(free)
        else {
            continue;
        };
        if picture.is_dense() {
            ticks.dot(circle.at(turn, circle.outer + 1.3), colour);
        } else {
            ticks.line(circle.at(turn, radius), circle.at(turn, radius + 0.5), colour);
        }
        let (x, y) = circle.cell(turn, radius);
        canvas.explain_one_of("tick", Area::new(x, y, 1, 1), |lang| {
            point_meaning(after, point, lang)
        });
    }
    ticks.draw_behind(canvas);
}
