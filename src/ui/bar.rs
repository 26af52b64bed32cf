//! Bars, to an eighth of a cell.

use super::glyphs::{FROM_BOTTOM, FROM_LEFT};
use super::{Area, Canvas, Rgb};

/// Textures, so that the parts of a bar differ without colour too.
#[derive(Clone, Copy, PartialEq)]
pub enum Fill {
    Solid,
    Gain,
    Loss,
    Fail,
    Track,
}

impl Canvas<'_> {
    /// A bar along the first row. Each part runs from the end of the one before to its own end,
    /// given as a fraction of the width. A part that is not empty is never invisible.
    pub fn bar(&mut self, area: Area, parts: &[(f64, Fill, Rgb)]) {
        let (theme, mut from, mut reached) = (self.theme, 0, 0.0);
        for (index, &(end, fill, colour)) in parts.iter().enumerate().filter(|_| area.h > 0) {
            if end <= reached {
                continue;
            }
            let abuts = parts[index + 1..].iter().any(|part| part.0 > end && part.1 != Fill::Track);
            let eighths = (end.min(1.0) * f64::from(area.w) * 8.0).round() as i32;
            let exact = fill == Fill::Solid && !abuts && !theme.look.ascii;
            let eighths = if exact {
                eighths.max(from * 8 + 1)
            } else {
                ((eighths + 4) / 8).max(from + 1) * 8
            };
            let to = ((eighths + 7) / 8).min(area.w);
            for cell in from..to {
                let (glyph, style) = match (fill, (eighths - cell * 8).min(8)) {
                    (Fill::Solid, _) if theme.look.ascii && !theme.mono => {
                        (' ', theme.chip(colour))
                    }
                    (Fill::Solid, filled) => (FROM_LEFT[filled as usize], theme.ink(colour)),
                    (Fill::Gain, _) => ('▒', theme.ink_on(colour, theme.fade(colour, 0.6))),
                    (Fill::Loss, _) => ('░', theme.ink(colour)),
                    (Fill::Fail, _) => ('×', theme.chip(colour)),
                    (Fill::Track, _) => ('·', theme.rule()),
                };
                self.put(area.x + cell, area.y, glyph, style);
            }
            (from, reached) = (to, end);
        }
    }

    /// Fills an area from the bottom to a fraction of its height. `colour` is given the height of
    /// the middle of each cell's filled part.
    pub fn column(&mut self, area: Area, fraction: f64, colour: impl Fn(f64) -> Rgb) {
        let eighths = (fraction.min(1.0) * f64::from(area.h) * 8.0).round() as i32;
        let eighths = eighths.max((fraction > 0.0).into());
        for (x, y) in area.cells() {
            let below = (area.bottom() - 1 - y) * 8;
            let filled = (eighths - below).clamp(0, 8);
            if filled > 0 {
                let colour = colour(f64::from(2 * below + filled) / f64::from(16 * area.h));
                self.put(x, y, FROM_BOTTOM[filled as usize], self.theme.ink(colour));
            }
        }
    }
}
