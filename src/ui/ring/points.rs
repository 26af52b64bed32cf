//! The names of the points, outside the band. A point with no room for its name gets a tick.

use super::Picture;
use crate::engine::{Point, Route, Stop};
use crate::text::{count, power_of_two};
use crate::ui::braille::Braille;
use crate::ui::names::point_name;
use crate::ui::{Area, Canvas};

pub fn draw(canvas: &mut Canvas, area: Area, picture: &Picture) {
    let (theme, circle, after) = (canvas.theme, picture.circle, picture.side.after.placement());
    let cluster = after.cluster();
    let label = |canvas: &mut Canvas, turn: f64, text: &str, style| {
        let room = circle.room_outside(canvas, area, turn, canvas.width(text));
        room.inspect(|&room| canvas.label(room, text, style))
    };

    let stops = match picture.trace.as_ref().map(|trace| &trace.route) {
        Some(Route::Walk { stops, .. }) => &stops[..],
        _ => &[],
    };
    let single = after.ring().is_some_and(|ring| ring.len() == cluster.len());
    let name = |point: Point| {
        if single {
            cluster[point.node].tag().into()
        } else {
            point_name(&cluster[point.node], point)
        }
    };
    let taken: Vec<Point> =
        stops.iter().filter(|(_, stop)| *stop == Stop::Taken).map(|stop| stop.0).take(8).collect();
    for &point in &taken {
        label(
            canvas,
            picture.turn(point.position),
            &name(point),
            theme.node_chip(&cluster[point.node]),
        );
    }
    label(canvas, 0.0, "0", theme.plain());

    let selected = picture.selected.and_then(|id| picture.side.migration[id].id);
    let mut points: Vec<Point> = match (after.ring(), selected) {
        (Some(ring), _) if !picture.is_dense() => ring.points().collect(),
        (Some(ring), Some(selected)) => ring.points_of(selected).take(4000).collect(),
        _ => vec![],
    };
    points.retain(|point| !taken.contains(point));
    points.sort_by_key(|point| Some(point.node) != selected);
    let nameable = points.len() as f64 <= circle.outer * 3.2;
    points.retain(|&point| {
        let (node, mut style) = (&cluster[point.node], theme.node_ink(&cluster[point.node]));
        if Some(point.node) == selected && !single {
            style = style.underlined();
        }
        let placed = nameable
            .then(|| label(canvas, picture.turn(point.position), &name(point), style))
            .flatten();
        placed.inspect(|&room| canvas.selects(room, node)).is_none()
    });

    match after.arcs().filter(|_| after.ring().is_none()) {
        Some(slots) if slots.spans().count() <= 24 => {
            for span in slots.spans().skip(1) {
                label(canvas, picture.turn(span.first), &count(span.first.0.into()), theme.quiet());
            }
        }
        _ => drop(label(canvas, 0.5, &power_of_two(cluster.key_hash().bits() - 1), theme.quiet())),
    }

    let mut ticks = Braille::default();
    for point in points {
        let (node, turn) = (&cluster[point.node], picture.turn(point.position));
        let colour = if node.up { theme.colour(node) } else { theme.muted };
        let free = |&radius: &f64| {
            let (x, y) = circle.cell(turn, radius);
            area.contains(x, y) && canvas.is_blank(x, y)
        };
        match [0.6, 1.2, 1.8].map(|out| circle.outer + out).into_iter().find(free) {
            Some(_) if !nameable => ticks.dot(circle.at(turn, circle.outer + 1.3), colour),
            Some(radius) => {
                ticks.line(circle.at(turn, radius), circle.at(turn, radius + 0.5), colour)
            }
            None if nameable => {
                let (x, y) = circle.cell(turn, (circle.inner + circle.outer) / 2.0);
                canvas.put(x, y, '·', theme.chip(colour));
            }
            None => {}
        }
    }
    ticks.draw_behind(canvas);
}
