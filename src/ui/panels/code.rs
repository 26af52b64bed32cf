//! A few lines of a program, in a lesson.

use crate::ui::{Area, Canvas};

/// With its margin, in columns and rows.
pub fn size(canvas: &Canvas, code: &str) -> (i32, i32) {
    (
        code.lines().map(|line| canvas.width(line)).max().unwrap_or(0) + 1,
        code.lines().count() as i32,
    )
}

/// A line that starts with `>` is picked out.
pub fn draw(canvas: &mut Canvas, area: Area, code: &str) {
    let theme = canvas.theme;
    for (mut row, line) in area.rows().zip(code.lines()) {
        let (bar, text, style) = match line.strip_prefix('>') {
            Some(rest) => ('▶', format!(" {rest}"), theme.bold(theme.accent)),
            None => ('│', line.into(), theme.plain()),
        };
        canvas.label(row.take_left(1), bar, if bar == '▶' { style } else { theme.rule() });
        canvas.label(row, text, style);
    }
}
