//! A small circle as the sorted table that a program searches.

use super::trace::verdict;
use crate::app::{Figure, Focus, sentences};
use crate::engine::{Point, Position, Ring, Route, Stop};
use crate::text::count;
use crate::ui::canvas::{Span, span};
use crate::ui::names::{Names, point_meaning};
use crate::ui::ring::Scene;
use crate::ui::{Area, Canvas};

#[derive(Clone, Copy, PartialEq)]
enum Row {
    /// By its index in the ring.
    Point(usize),
    /// Where the traced key falls among the points.
    Key(Position),
}

/// Returns the rows used. A table that is too long shows the part that matters.
pub fn draw(canvas: &mut Canvas, mut area: Area, scene: Scene, ring: &Ring) -> i32 {
    let (theme, top, trace) = (canvas.theme, area.y, scene.trace());
    match scene.app.state().traced() {
        Some(key) => canvas.title(&mut area, sentences::sum(&scene.side.after, key)),
        None if scene.has_owners() => canvas.title(&mut area, canvas.lang.sorted_points()),
        None => canvas.title(&mut area, canvas.lang.exercise_points()),
    }
    let key = trace.as_ref().map(|trace| trace.position);
    let found = key.map(|key| {
        key.0.checked_sub(1).map_or(0, |below| ring.between(Position(0), Position(below)).len())
    });
    let marked = || {
        let id = scene.side.after.cluster().find(&scene.app.marked()?.name).ok()?;
        ring.points().position(|point| point.node == id)
    };
    let (count, room) = (ring.len() + usize::from(key.is_some()), area.h as usize);
    // The table is a circle too, so one that does not fit runs on from its end to its start.
    let first =
        if count <= room { 0 } else { found.or_else(marked).unwrap_or(0).saturating_sub(1) };
    let row = |index: usize| match found.zip(key) {
        Some((found, key)) if index == found => Row::Key(key),
        Some((found, _)) if index > found => Row::Point(index - 1),
        _ => Row::Point(index),
    };
    let stops = match trace.as_ref().map(|trace| &trace.route) {
        Some(Route::Walk { stops, .. }) => &stops[..],
        _ => &[],
    };
    let digits = (scene.analysis.keys.hash().circle() - 1).to_string().len();
    for shown in 0..count.min(room) {
        let own = area.take_row();
        match row((first + shown) % count) {
            _ if count > room && shown + 1 == room => {
                canvas.label(own, canvas.lang.more_steps(count - shown), theme.quiet())
            }
            Row::Key(at) => canvas.label(
                own,
                format!("{:>digits$} ◀ {}", at.0, canvas.lang.the_key()),
                theme.strong(),
            ),
            Row::Point(index) => {
                let point = ring.point(index);
                let mut spans = describe(canvas, scene, ring, index, digits);
                match lost(canvas, scene, ring, index) {
                    Some(lost) if stops.iter().all(|(stop, _)| *stop != point) => spans.push(lost),
                    _ => spans.extend(note(canvas, scene, point, stops)),
                }
                while spans.len() > 2 && canvas.spans_width(&spans) > own.w {
                    spans.remove(2);
                }
                canvas.line(own, &spans);
                canvas.selects(own, &scene.side.after.cluster()[point.node]);
                canvas.explain_one_of("point", own, |lang| {
                    point_meaning(scene.side.after.placement(), point, lang)
                });
            }
        }
    }
    area.y - top
}

/// A point's position, its node, the arc that ends at it, and the zone.
fn describe(canvas: &Canvas, scene: Scene, ring: &Ring, index: usize, digits: usize) -> Vec<Span> {
    let (theme, point, size) =
        (canvas.theme, ring.point(index), scene.analysis.keys.hash().circle());
    let (node, behind) = (
        &scene.side.after.cluster()[point.node],
        ring.point((index + ring.len() - 1) % ring.len()),
    );
    let arc = match (u64::from(behind.position.0) + 1) % size {
        _ if !scene.has_owners() => String::new(),
        _ if index > 0 && behind.position == point.position => "-".into(),
        first => format!("{first}–{}", point.position),
    };
    let mut spans = vec![
        span(
            format!("{:>digits$} ", point.position.0),
            if node.up { theme.strong() } else { theme.quiet() },
        ),
        Names::new(&scene.side.migration).chip(canvas, node),
        span(format!(" {arc:<0$} ", 2 * digits + 1), theme.quiet()),
    ];
    spans.extend(
        node.zone
            .as_ref()
            .map(|zone| span(format!("{} ", crate::text::shorten(zone, 8)), theme.plain())),
    );
    spans
}

/// The keys that are lost, of the arc that ends at a point.
fn lost(canvas: &Canvas, scene: Scene, ring: &Ring, index: usize) -> Option<Span> {
    let holdings = &scene.replicas()?.holdings;
    let between = |first, last| holdings.lost_between(first, last, &scene.analysis.keys);
    let last = ring.point(index).position;
    let behind = ring.point((index + ring.len() - 1) % ring.len()).position;
    let past_behind = between(behind, Position(u32::MAX)) - between(behind, behind);
    let lost = match index {
        0 => past_behind + between(Position(0), last),
        _ => between(behind, last) - between(behind, behind),
    };
    let words = format!("✗ {}", canvas.lang.lost_count(count(lost)));
    (lost > 0 && !scene.app.is_asking()).then(|| span(words, canvas.theme.bold(canvas.theme.bad)))
}

/// What the walk did at a point; or else where the keys of its arc are.
fn note(canvas: &Canvas, scene: Scene, point: Point, stops: &[(Point, Stop)]) -> Vec<Span> {
    let (theme, placement) = (canvas.theme, scene.side.after.placement());
    if scene.app.state().focus == Focus::Trace {
        return Vec::from_iter(
            stops
                .iter()
                .find(|(passed, _)| *passed == point)
                .map(|&(_, stop)| verdict(canvas, stop)),
        );
    }
    let holders = placement.holders(b"", point.position);
    let (state, asking) = (scene.app.state(), scene.app.is_asking());
    if holders == [point.node]
        || asking
        || !scene.has_owners()
        || state.figure == Figure::Bare && state.focus != Focus::Selection
    {
        return vec![];
    }
    let tag = |&id| {
        let node = &placement.cluster()[id];
        let chosen = scene.app.state().focus == Focus::Selection
            && scene.app.marked().is_some_and(|it| it.name == node.name);
        [
            span(" ", theme.plain()),
            span(node.tag(), if chosen { theme.node_chip(node) } else { theme.node_ink(node) }),
        ]
    };
    [span("→", theme.quiet())].into_iter().chain(holders.iter().take(5).flat_map(tag)).collect()
}
