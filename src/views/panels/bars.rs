//! Rows of bars that share out the height of a panel.

use crate::scene::{Board, LINE, Rect};

#[derive(Clone, Copy)]
pub struct Rows {
    area: Rect,
    /// From the top of one bar to the top of the next.
    pitch: f64,
    thickness: f64,
}

impl Rows {
    /// There are none if so many do not fit. In cells a bar is a whole row or two.
    pub fn fit(board: &Board, area: Rect, count: usize) -> Option<Self> {
        let room = area.height() / count.max(1) as f64;
        let (pitch, thickness) = match room {
            ..1.9 => return None,
            _ if !board.has_grid() => (room.min(5.6), room.min(5.6) * 0.76),
            6.0.. => (3.0 * LINE, 2.0 * LINE),
            // The last bar needs no gap below it.
            _ if area.height() + LINE >= 2.0 * LINE * count as f64 => (2.0 * LINE, LINE),
            _ => (LINE, LINE),
        };
        if board.has_grid() && !board.is_coarse() {
            return Some(Self::round_text(area, pitch));
        }
        Some(Self { area, pitch, thickness })
    }

    /// In pixels a bar can be of any thickness, but its middle must be that of a row of text.
    fn round_text(mut area: Rect, pitch: f64) -> Self {
        let (middle, thickness) = match pitch {
            6.0.. => (1.5 * LINE, 3.6),
            4.0.. => (0.5 * LINE, LINE),
            _ => (0.5 * LINE, 1.7),
        };
        area.y0 += middle - thickness / 2.0;
        Self { area, pitch, thickness }
    }

    /// The whole width of a row, as thick as its bar.
    pub fn row(self, index: usize) -> Rect {
        let top = self.area.y0 + index as f64 * self.pitch;
        Rect { y0: top, y1: top + self.thickness, ..self.area }
    }

    /// A row, and the gap below it.
    pub fn with_gap(self, row: Rect) -> Rect {
        Rect { y1: row.y0 + self.pitch, ..row }
    }

    /// Where the line of text below so many rows begins.
    pub fn bottom(self, count: usize) -> f64 {
        self.row(count.saturating_sub(1)).y1
    }

    /// How large a row's text can be.
    pub fn text_size(self) -> f64 {
        (self.thickness / 2.6).clamp(1.0, 1.2)
    }
}

/// The part of a bar from one fraction of its length to another.
pub fn stretch(bar: Rect, from: f64, to: f64) -> Rect {
    let x = |fraction: f64| bar.x0 + bar.width() * fraction.clamp(0.0, 1.0);
    Rect { x0: x(from), x1: x(to.max(from)), ..bar }
}
