//! The detail of the last change, where there is room: the largest flows, and some keys that moved.

use crate::app::Results;
use crate::engine::Node;
use crate::scene::{Align, Board, Cut, Rect, Text};
use crate::text::{count, safe_bytes, shorten};
use crate::views::Subject;

pub const LEAST_ROWS: usize = 3;
const GAP: f64 = 3.0;

pub fn lay_out(board: &mut Board, mut area: Rect, subject: &Subject, results: &Results) {
    let lang = board.lang;
    if !subject.shows_change || subject.largest_flows().is_empty() {
        return;
    }
    let route = |from: &Node, to: &Node, last: Text| {
        vec![subject.tag(from), Text::quiet("→"), subject.tag(to), last]
    };
    board.title(
        &mut area,
        if subject.replicas.is_some() { lang.where_copies_go() } else { lang.where_they_went() },
    );
    let flows = subject.largest_flows().iter().map(|flow| {
        route(subject.node(flow.from), subject.node(flow.to), Text::plain(count(flow.keys.into())))
    });
    let mut below =
        area.take_bottom(if area.rows() >= 5 { (area.rows() / 2 * 2) as f64 } else { 0.0 });
    let unlisted = in_columns(board, &mut area, flows.collect(), subject.stock().flows.len());
    if unlisted > 0 {
        board.write(
            area.take_row(),
            Align::Left,
            Text::quiet(lang.more_flows(count(unlisted as u64))),
        );
    }
    if let Some(movers) = results.movers
        && subject.replicas.is_none()
    {
        below = Rect { y0: area.y0, ..below };
        below.take_row();
        let keys = movers.iter().map(|mover| {
            route(&mover.from, &mover.to, Text::quiet(shorten(&safe_bytes(&mover.key), 20)))
        });
        in_columns(board, &mut below, keys.collect(), 0);
    }
}

/// Takes rows off the top of an area for as many entries as fit, out of `all`. If some do not, it
/// leaves a row to say so, and returns how many they are.
fn in_columns(board: &mut Board, area: &mut Rect, entries: Vec<Vec<Text>>, all: usize) -> usize {
    let width = entries.iter().map(|entry| board.row_width(entry)).fold(0.0, f64::max).ceil();
    let across = ((area.width() + GAP) / (width + GAP)) as usize;
    let all_fit = entries.len().min(across * area.rows()) >= all;
    let rows = area.rows().saturating_sub(usize::from(!all_fit));
    let shown = &entries[..entries.len().min(across * rows)];
    for line in shown.chunks(across.max(1)) {
        let mut row = area.take_row();
        for entry in line {
            board.row(row.take_left(width + GAP), entry.iter().cloned());
        }
    }
    all.saturating_sub(shown.len())
}
