//! The detail of the last change, where there is room: the largest flows, and some keys that moved.

use crate::app::{Mover, Results, Transition};
use crate::engine::{Flow, Node};
use crate::text::{count, safe_bytes, shorten};
use crate::ui::canvas::{Span, span};
use crate::ui::names::tag;
use crate::ui::ring::Scene;
use crate::ui::{Area, Canvas};

pub const LEAST_ROWS: i32 = 4;

pub fn draw(canvas: &mut Canvas, mut area: Area, scene: Scene, results: &Results) {
    if scene.largest_flows().is_empty() {
        return;
    }
    if scene.replicas().is_some() {
        canvas.title(&mut area, canvas.lang.where_copies_go());
        flows(canvas, area, scene);
        return;
    }
    canvas.title(&mut area, canvas.lang.where_they_went());
    let movers = results.movers.map_or(&[][..], |movers| movers);
    let used = flows(canvas, area.split_bottom(if area.h >= 5 { area.h / 2 } else { 0 }).0, scene);
    keys(canvas, area.split_top(used + 1).1, scene.side, movers);
}

fn arrow(canvas: &Canvas, from: &Node, to: &Node) -> [Span; 3] {
    [tag(canvas, from), span(" → ", canvas.theme.quiet()), tag(canvas, to)]
}

/// Places of about `width` columns, in reading order.
fn slots(area: Area, width: i32) -> impl Iterator<Item = Area> {
    let columns = ((area.w + 3) / (width + 3)).max(1);
    area.rows().flat_map(move |row| {
        (0..columns).map(move |column| row.split_left(column * (width + 3)).1.split_left(width).0)
    })
}

/// Returns the rows used.
fn flows(canvas: &mut Canvas, area: Area, scene: Scene) -> i32 {
    let theme = canvas.theme;
    let migration = scene.stock();
    let flows = scene.largest_flows();
    let ends = |flow: &Flow| [flow.from, flow.to].map(|id| &migration[id].node);
    let route_width = flows
        .iter()
        .map(|flow| ends(flow).map(|node| node.tag().len()).iter().sum())
        .max()
        .unwrap_or(0) as i32
        + 3;
    let width = route_width + canvas.width(&count(flows[0].keys.into())) + 1;
    let all_fit = slots(area, width).count().min(flows.len()) >= migration.flows.len();
    let (mut shown, mut bottom) = (0, area.y);
    for (mut slot, flow) in slots(area.split_bottom((!all_fit).into()).0, width).zip(flows) {
        let [from, to] = ends(flow);
        canvas.explain_one_of("flow", slot, |lang| {
            lang.means_token(scene.amount(flow.keys.into(), lang), from.tag(), to.tag())
        });
        canvas.line(slot.take_left(route_width), &arrow(canvas, from, to));
        canvas.label_right(slot, count(flow.keys.into()), theme.plain());
        (shown, bottom) = (shown + 1, slot.bottom());
    }
    if !all_fit {
        let more = canvas.lang.more_flows(count((migration.flows.len() - shown) as u64));
        canvas.label(area.row(bottom - area.y), more, theme.quiet());
    }
    bottom - area.y + i32::from(!all_fit)
}

fn keys(canvas: &mut Canvas, area: Area, side: &Transition, movers: &[Mover]) {
    let theme = canvas.theme;
    let widths = movers.iter().map(|it| {
        canvas.width(&safe_bytes(&it.key)) + (it.from.tag().len() + it.to.tag().len()) as i32
    });
    for (mut slot, mover) in slots(area, widths.max().unwrap_or(0) + 6).zip(movers) {
        let from = side
            .migration
            .find(&mover.from.name)
            .map_or(&mover.from, |id| &side.migration[id].node);
        let route = arrow(canvas, from, &mover.to);
        canvas.line(slot.take_right(canvas.spans_width(&route)), &route);
        let key = shorten(&safe_bytes(&mover.key), (slot.w - 3).max(0) as usize);
        canvas.line(slot, &[span("◆ ", theme.node_ink(&mover.to)), span(key, theme.quiet())]);
    }
}
