//! Keys per node: a bar each while they fit, and a sorted profile when they do not.

use super::bars::{Rows, stretch};
use super::loads::{Level, Loads};
use super::profile;
use crate::engine::{KeySource, ShiftId};
use crate::scene::{Align, Board, Cut, Fill, Ground, Ink, LINE, Rect, Shape, Spot, Stroke, Text};
use crate::text::{count, share, signed};
use crate::views::Subject;

/// The title, and the label of the fair share.
const OVERHEAD: f64 = 2.0 * LINE;

/// The height that suits the nodes, if the panel may have up to `most`.
pub fn height(board: &Board, subject: &Subject, most: f64) -> f64 {
    let pitch = if board.has_grid() { 6.0 } else { 5.6 };
    most.min(subject.migration().nodes.len() as f64 * pitch + OVERHEAD + 1.0)
}

pub fn lay_out(board: &mut Board, mut area: Rect, subject: &Subject) {
    let lang = board.lang;
    let stock = subject.stock();
    let stored: u64 = stock.nodes.iter().map(|shift| shift.keys).sum();
    let fair = stored as f64 / subject.cluster().up_weight().max(1) as f64;
    let loads = Loads { subject, fair };
    let title = match subject.replicas {
        Some(_) if subject.shows_change && stock.moved > 0 => {
            lang.stored_and_to_make(count(stock.moved))
        }
        Some(_) => lang.stored_per_node(),
        None if loads.compares_arcs() => lang.keys_and_arcs(),
        None => lang.keys_per_node(),
    };
    board.tell(lang.sentence(title.clone()));
    board.title(&mut area, title);
    if !board.has_grid() {
        area.take_top(0.5);
    }
    let mut list = area;
    list.take_bottom(LINE);
    match Rows::fit(board, list, stock.nodes.len()) {
        Some(rows) => loads.lay_out_rows(board, area, rows),
        None => profile::lay_out(board, area, &loads),
    }
}

impl Loads<'_> {
    /// Where keys are known to clump, their share beside the arcs' share is the point.
    fn compares_arcs(&self) -> bool {
        let census = self.subject.census();
        let clumps = census.cluster().key_hash().clumps()
            || matches!(census.keys().source(), KeySource::Clustered(..));
        clumps && self.subject.has_arcs()
    }

    /// The load that fills a bar. It moves in steps, such as 25%, 31.25% and 37.5% of all the keys, so
    /// most changes leave it alone, and a node that keeps its keys keeps the length of its bar. When the
    /// scale must grow, it does so before any key flies.
    fn scale(&self) -> f64 {
        let subject = self.subject;
        let shifts = &subject.stock().nodes;
        let all = subject.census().keys().len().max(1) as f64;
        let step_for = |most: f64| {
            let octave = all * (most.max(1.0) / all).log2().floor().exp2();
            (most / octave * 4.0).ceil().max(4.0) * octave / 4.0
        };
        let heaviest = shifts.iter().map(|shift| shift.node.weight).max().unwrap_or(1);
        let before = shifts.iter().map(|shift| shift.keys_before).max().unwrap_or(0) as f64;
        let after = shifts.iter().map(|shift| shift.keys).max().unwrap_or(0) as f64;
        // There is room to take over a neighbour's keys.
        let first = step_for(before * 1.2);
        let last = step_for((before * 1.2).max(after).max(self.fair * f64::from(heaviest)));
        first + (last - first) * subject.beats.light
    }

    fn lay_out_rows(&self, board: &mut Board, area: Rect, rows: Rows) {
        let subject = self.subject;
        let size = rows.text_size();
        let names = self.names(board, area.width() * 0.36, size);
        let lead = (board.widest(&names) + 1.0).ceil();
        let numbers = Vec::from_iter(subject.ids().map(|id| self.number(board, id).sized(size)));
        let most = Text::plain(count(subject.census().keys().len() as u64)).sized(size);
        let tail = (board.widest(numbers.iter().chain([&most])) + 0.6).ceil();
        let bar_of = |id: ShiftId| {
            let mut bar = rows.row(id.index());
            bar.take_left(lead);
            bar.take_right(tail);
            bar
        };
        let scale = self.scale();
        let ends =
            Vec::from_iter(subject.ids().map(|id| self.lay_out_bar(board, bar_of(id), id, scale)));
        self.lay_out_fair_share(board, area, rows, |id| {
            stretch(bar_of(id), 0.0, self.fair * f64::from(subject.node(id).weight) / scale).x1
        });
        for ((id, name), number) in subject.ids().zip(names).zip(numbers) {
            let mut row = rows.row(id.index());
            let meaning = subject.meaning(id, board.lang);
            board
                .region(rows.with_gap(row))
                .means("bar", meaning)
                .spoken(subject.has_few_nodes())
                .does(subject.selecting(id));
            if subject.selected == Some(id) && board.has_grid() {
                board.write(
                    Rect { x0: row.x0 - 1.0, x1: row.x0, ..row },
                    Align::Left,
                    Text::strong("▶"),
                );
            }
            board.write(row.take_left(lead), Align::Left, name);
            let gap = if board.has_grid() {
                (ends[id.index()] + 0.1).ceil()
            } else {
                ends[id.index()] + 0.6
            };
            let number = number.on(Ground::Paper);
            board.write(Rect { x0: gap, ..row }, Align::Left, number);
            self.lay_out_gain(board, bar_of(id), id, scale);
        }
    }

    /// Whole names if all of them fit, and otherwise labels; each with its weight and its zone.
    fn names(&self, board: &Board, room: f64, size: f64) -> Vec<Text> {
        let subject = self.subject;
        let is_weighted = subject.ids().any(|id| subject.node(id).weight > 1);
        let all = |is_whole: bool| {
            let name = |id| {
                let node = subject.node(id);
                let mut words =
                    String::from(if is_whole { &node.name } else { subject.label(node) });
                if is_weighted {
                    words += &format!(" ×{}", node.weight);
                }
                if let Some(zone) = &node.zone {
                    words += &format!(" {zone}");
                }
                subject.tag(node).reworded(crate::text::safe(&words)).sized(size)
            };
            Vec::from_iter(subject.ids().map(name))
        };
        let whole = all(true);
        if board.widest(&whole) <= room {
            return whole;
        }
        all(false).into_iter().map(|name| board.fitted(name, room)).collect()
    }

    fn number(&self, board: &Board, id: ShiftId) -> Text {
        let subject = self.subject;
        let shift = &subject.migration()[id];
        let Some(listed) = shift.id else { return Text::quiet(board.lang.removed()) };
        match &subject.transition.arc_shares {
            _ if !shift.node.up => Text::quiet(board.lang.down()),
            Some(arcs) if self.compares_arcs() => {
                let keys = share(subject.transition.share(shift.keys));
                Text::plain(format!("{keys} / {}", share(arcs[listed.index()])))
            }
            _ => Text::plain(count(self.of(id).now.round() as u64)),
        }
    }

    /// Returns where it ends.
    fn lay_out_bar(&self, board: &mut Board, bar: Rect, id: ShiftId, scale: f64) -> f64 {
        let Level { kept, now, was } = self.of(id);
        let node = self.subject.node(id);
        let part = |from: f64, to: f64| stretch(bar, from / scale, to / scale);
        let stock = &self.subject.stock()[id];
        if stock.keys < stock.keys_before {
            let ink =
                if node.up { self.subject.ink(node).receded(0.4) } else { Ink::MUTED.receded(0.7) };
            board.add(
                Shape::Bar { rect: part(now, was).padded(0.0, 0.06), fill: Fill::Outline },
                ink,
            );
        }
        board.add(Shape::Bar { rect: part(0.0, kept), fill: Fill::Edged }, self.kept_ink(id));
        if !self.subject.shows_change && now > was && !board.is_coarse() {
            // A trace of where it was.
            let edge = part(0.0, was);
            let ends = [edge.y0, edge.y1].map(|y| Spot::new(edge.x1, y));
            board.add(Shape::line(ends, Stroke::Solid), self.subject.ink(node).receded(1.0));
        }
        if self.subject.shows_change && stock.received > 0 {
            board.add(Shape::bar(part(kept, now)), self.subject.ink(node));
        }
        part(0.0, if node.up { now } else { was }).x1
    }

    /// On the part of the bar that was gained or lost, if it has room.
    fn lay_out_gain(&self, board: &mut Board, bar: Rect, id: ShiftId, scale: f64) {
        let subject = self.subject;
        let stock = &subject.stock()[id];
        let Level { kept, now, was } = self.of(id);
        let (part, text) = if stock.keys == 0 || !stock.node.up {
            let loss = signed(stock.keys as i64 - stock.keys_before as i64);
            (stretch(bar, now / scale, was / scale), Text::quiet(loss).on(Ground::Paper))
        } else {
            let gain = signed((now - kept).round() as i64);
            (
                stretch(bar, kept / scale, now / scale),
                Text::bold(gain, subject.ink(&stock.node)).on(Ground::Ink),
            )
        };
        if subject.shows_change
            && subject.beats.is_over()
            && stock.keys != stock.keys_before
            && board.width(&text) + 0.8 <= part.width()
        {
            board.write(part, Align::Centre, text);
        }
    }

    /// `x_of` gives where a node's fair share ends.
    fn lay_out_fair_share(
        &self,
        board: &mut Board,
        area: Rect,
        rows: Rows,
        x_of: impl Fn(ShiftId) -> f64,
    ) {
        let subject = self.subject;
        let lang = board.lang;
        let up = Vec::from_iter(subject.ids().filter(|&id| subject.node(id).up));
        let Some(&last) = up.last() else { return };
        let bottom = rows.bottom(subject.ids().len());
        let is_weighted = up.iter().any(|&id| subject.node(id).weight > 1);
        let overshoot = if board.is_coarse() { -0.1 } else { 0.35 };
        let mut mark = |x: f64, top: f64, bottom: f64| {
            let ends = [top - overshoot, bottom + overshoot].map(|y| Spot::new(x, y));
            board.add(Shape::line(ends, Stroke::Dashed), Ink::TEXT);
        };
        if is_weighted {
            for &id in &up {
                let row = rows.row(id.index());
                mark(x_of(id), row.y0, row.y1);
            }
        } else {
            mark(x_of(last), rows.row(0).y0, bottom);
        }
        let fair = self.fair_in_words();
        let text = Text::quiet(if is_weighted {
            lang.fair_per_weight(&fair)
        } else {
            lang.fair_share_of(&fair)
        });
        let width = board.width(&text);
        let left = (x_of(last) - width / 2.0).min(area.x1 - width).max(area.x0);
        let top =
            if board.has_grid() { (bottom / LINE - 1e-6).ceil() * LINE } else { bottom + 0.5 };
        let place = Rect::new(left, top, area.x1, top + LINE);
        board.write(place, Align::Left, text).means_alone(lang.means_fair(fair)).spoken(true);
    }
}
