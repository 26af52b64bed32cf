//! A few lines of a program, in a lesson.

use crate::scene::{Align, Board, Cut, Ink, LINE, Rect, Shape, Size, Spot, Stroke, Text};

pub fn size(board: &Board, code: &str) -> Size {
    let lines = Vec::from_iter(code.lines().map(|line| Text::plain(line).as_code()));
    Size::new(board.widest(&lines) + 1.0, lines.len() as f64 * LINE)
}

/// A line that starts with `>` is picked out.
pub fn lay_out(board: &mut Board, mut area: Rect, code: &str) {
    let margin = area.take_left(1.0);
    let ends = [margin.y0 + 0.2, margin.y1 - 0.2].map(|y| Spot::new(margin.x0 + 0.1, y));
    board.add(Shape::line(ends, Stroke::Solid), Ink::FAINT);
    for line in code.lines() {
        let text = match line.strip_prefix('>') {
            Some(rest) => Text::bold(format!("▶{rest}"), Ink::ACCENT),
            None => Text::plain(line),
        };
        board.write(area.take_row(), Align::Left, text.as_code());
    }
    board.tell(code.replace('\n', " "));
}
