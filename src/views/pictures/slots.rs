//! Redis Cluster's slots, as the table that they are.

use super::unrolled;
use crate::engine::NodeId;
use crate::scene::{Align, Board, Cut, Ink, LINE, Rect, Shape, Sign, Spot, Text};
use crate::text::{count, shorten};
use crate::views::Subject;

/// For the number of each row's first slot.
const NUMBERS: f64 = 6.5;

pub fn lay_out(board: &mut Board, area: Rect, subject: &Subject) {
    let size = subject.analysis.keys.hash().circle();
    let mut area = area.padded(1.0, 0.0);
    area.take_right(2.0);
    board.title(&mut area, board.lang.slot_table(count(size)));
    let rows = 1 << (area.rows() * 2 / 3).clamp(1, 8).ilog2();
    let each = size / rows;
    let pitch = (area.height() * 0.66 / rows as f64).clamp(LINE, 2.0 * LINE);
    let pitch = if board.has_grid() { (pitch / LINE).floor() * LINE } else { pitch };
    let table = area.take_top(rows as f64 * pitch);
    let row_of = |index: u64| {
        let top = table.y0 + index as f64 * pitch;
        Rect::new((table.x0 + NUMBERS).floor(), top + 0.25, table.x1.floor(), top + pitch)
    };
    for index in 0..rows {
        let row = row_of(index);
        board.write(
            Rect { x0: table.x0, x1: row.x0 - 1.0, ..row },
            Align::Right,
            Text::quiet(index * each),
        );
        unrolled::lay_out(board, row, subject, index * each..=(index + 1) * each - 1);
    }
    for key in subject.pins {
        let position = subject.census().position(key.as_bytes());
        let row = row_of(u64::from(position.0) / each);
        let x = row.x0 + row.width() * (u64::from(position.0) % each) as f64 / each as f64;
        let pin =
            Shape::Dot { centre: Spot::new(x, row.center().y), radius: 0.65, sign: Sign::Pin };
        let meaning = board.lang.means_pin(shorten(key, 24), position);
        board.add(pin, Ink::TEXT).means("pin", meaning).spoken(true);
        let text = Text::chip(shorten(key, 10), Ink::TEXT);
        let size = board.measure(&text);
        let places = [x + 1.0, x - 1.0 - size.width]
            .map(|left| Rect::from_origin_size((left, row.center().y - size.height / 2.0), size));
        board.place(text, places.into_iter().filter(|place| place.x1 <= row.x1));
    }
    area.take_row();
    lay_out_masters(board, area, subject);
}

/// Each master, with its first ranges.
fn lay_out_masters(board: &mut Board, area: Rect, subject: &Subject) {
    let Some(table) = subject.cluster().slot_table() else { return };
    let across = if table.ranges.len() > area.rows() { 2 } else { 1 };
    let width = (area.width() / across as f64).floor();
    for (index, ranges) in table.ranges.iter().enumerate().take(across * area.rows()) {
        let id = subject.migration().of_after(NodeId::new(index));
        let origin =
            (area.x0 + (index % across) as f64 * width, area.y0 + (index / across) as f64 * LINE);
        let place = Rect::from_origin_size(origin, (width, LINE));
        let tag = subject.tag(subject.node(id));
        let listed =
            Vec::from_iter(ranges.iter().take(8).map(|(first, last)| format!("{first}–{last}")));
        let listed = board.fitted(Text::plain(listed.join(", ")), width - board.width(&tag) - 2.0);
        board.row(place, [tag, listed]);
        let meaning = subject.meaning(id, board.lang);
        board
            .region(place)
            .means("machine", meaning)
            .spoken(subject.has_few_nodes())
            .does(subject.selecting(id));
    }
}
