//! The histogram of a large cluster: a column for each node, busiest first, with the extremes and the
//! selection named. Each load is divided by its node's weight, so that weights do not skew it.

use super::loads::{Level, Loads};
use crate::engine::ShiftId;
use crate::scene::{Align, Board, Cut, Fill, Ground, Ink, LINE, Rect, Shape, Spot, Stroke, Text};
use crate::text::count;

/// With more nodes than this their colours repeat too often to tell anything.
const MOST_COLOURED: usize = 60;

pub fn lay_out(board: &mut Board, mut area: Rect, loads: &Loads) {
    let subject = loads.subject;
    let per_weight = |id: ShiftId, keys: u64| keys as f64 / f64::from(subject.node(id).weight);
    let strain = |id: ShiftId| per_weight(id, subject.stock()[id].keys);
    let mut sorted = Vec::from_iter(subject.ids());
    sorted.sort_by(|&a, &b| {
        strain(b).total_cmp(&strain(a)).then(subject.node(b).up.cmp(&subject.node(a).up))
    });
    let tallest =
        subject.ids().map(|id| strain(id).max(per_weight(id, subject.stock()[id].keys_before)));
    let scale = tallest.fold(loads.fair, f64::max).max(f64::MIN_POSITIVE);

    let extremes = area.take_row();
    let names = area.take_bottom(LINE);
    let chart = Profile { loads, area, scale, sorted };
    chart.lay_out_columns(board, names);
    chart.lay_out_fair_share(board);
    chart.lay_out_extremes(board, extremes);
}

struct Profile<'a> {
    loads: &'a Loads<'a>,
    area: Rect,
    /// The load that fills its height.
    scale: f64,
    sorted: Vec<ShiftId>,
}

impl Profile<'_> {
    fn y(&self, load: f64) -> f64 {
        self.area.y1 - self.area.height() * load / self.scale
    }

    /// Where there are more nodes than columns, each column is the first of its share of them.
    fn lay_out_columns(&self, board: &mut Board, names: Rect) {
        let subject = self.loads.subject;
        let nodes = self.sorted.len();
        let finest = if board.is_coarse() { 1.0 } else { 0.2 };
        let columns = nodes.min((self.area.width() / finest) as usize).max(1);
        let pitch = self.area.width() / columns as f64;
        let pitch = if board.is_coarse() { pitch.floor() } else { pitch };
        let gap = match pitch {
            _ if board.is_coarse() => f64::from(pitch > 2.0),
            0.6.. => pitch * 0.16,
            // They overlap a little, or seams would show between them.
            _ => -0.04,
        };
        let mut named = vec![];
        for column in 0..columns.min(nodes) {
            let ranks = &self.sorted[column * nodes / columns..(column + 1) * nodes / columns];
            let id = subject.selected.filter(|id| ranks.contains(id)).unwrap_or(ranks[0]);
            let left = self.area.x0 + column as f64 * pitch;
            let own = Rect { x0: left, x1: left + pitch - gap, ..self.area };
            self.lay_out_column(board, own, id);
            let meaning = subject.meaning(id, board.lang);
            board.region(own).means("bar", meaning).does(subject.selecting(id));
            named.push((id, own.center().x));
        }
        let all_fit = named
            .iter()
            .all(|&(id, _)| board.width(&subject.tag(subject.node(id))) + 0.45 <= pitch);
        for (id, x) in named.into_iter().filter(|&(id, _)| all_fit || subject.selected == Some(id))
        {
            let tag = subject.tag(subject.node(id));
            let text = if all_fit { tag } else { tag.reworded(format!("▲ {}", tag.words)) };
            let width = board.width(&text);
            let left = if all_fit { x - width / 2.0 } else { (x - 0.5).min(names.x1 - width) };
            board.write(Rect { x0: left, x1: left + width, ..names }, Align::Left, text);
        }
        let axis = Text::quiet(board.lang.nodes_by_load(board.lang.nodes(nodes as u64)));
        let width = board.width(&axis);
        if width <= names.width() {
            let lefts = [names.x1 - width, names.x0];
            board.place(axis, lefts.map(|x0| Rect { x0, x1: x0 + width, ..names }));
        }
    }

    fn lay_out_column(&self, board: &mut Board, column: Rect, id: ShiftId) {
        let subject = self.loads.subject;
        let node = subject.node(id);
        let Level { kept, now, was } = self.loads.of(id);
        let part = |from: f64, to: f64| {
            let [y1, y0] = [from, to].map(|load| self.y(load / f64::from(node.weight)));
            Rect { y0, y1, ..column }
        };
        let is_coloured = self.sorted.len() <= MOST_COLOURED || subject.selected == Some(id);
        let ink = if is_coloured { subject.ink(node) } else { Ink::ACCENT };
        let kept_ink =
            ink.receded(self.loads.kept_ink(id).recess.max(if is_coloured { 0.0 } else { 0.5 }));
        if !node.up && was > 0.0 {
            board.add(Shape::Bar { rect: part(now, was), fill: Fill::Outline }, Ink::MUTED);
        }
        board.add(Shape::Bar { rect: part(0.0, kept), fill: Fill::Solid }, kept_ink);
        if subject.shows_change && subject.stock()[id].received > 0 {
            board.add(Shape::bar(part(kept, now)), ink);
        }
    }

    fn lay_out_fair_share(&self, board: &mut Board) {
        let lang = board.lang;
        let y = self.y(self.loads.fair);
        let ends = [self.area.x0, self.area.x1 - 0.1].map(|x| Spot::new(x, y));
        board.add(Shape::line(ends, Stroke::Dashed), Ink::TEXT);
        let fair = self.loads.fair_in_words();
        let top = (y - LINE - if board.has_grid() { 1.0 } else { 0.1 }).max(self.area.y0);
        let text = Text::quiet(lang.fair_share_of(&fair)).on(Ground::Paper);
        let place = Rect { y0: top, y1: top + LINE, ..self.area };
        board.write(place, Align::Right, text).means_alone(lang.means_fair(fair)).spoken(true);
    }

    /// The busiest node stands above its column, and the least busy above its own.
    fn lay_out_extremes(&self, board: &mut Board, row: Rect) {
        let subject = self.loads.subject;
        let lang = board.lang;
        let mut up = self.sorted.iter().copied().filter(|&id| subject.node(id).up);
        let extremes = [(lang.most(), up.next()), (lang.least(), up.next_back())];
        let mut halves = row;
        let places =
            [(halves.take_left((row.width() / 2.0).floor()), Align::Left), (halves, Align::Right)];
        for ((word, id), (place, align)) in extremes.into_iter().zip(places) {
            let Some(id) = id else { continue };
            let load =
                format!("{} {}", subject.label(subject.node(id)), count(subject.stock()[id].keys));
            let worded = Text::plain(format!("{word} {load}"));
            let room = place.width() - 1.0;
            let text = if board.width(&worded) <= room {
                worded
            } else {
                board.fitted(Text::plain(load), room)
            };
            board.write(place, align, text).means("bar", subject.meaning(id, lang)).spoken(true);
        }
    }
}
