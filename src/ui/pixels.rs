use std::collections::BTreeMap;

use super::{Canvas, Rgb};

/// Bold, square pixels: one across and two down in each cell.
#[derive(Default)]
pub struct Pixels(BTreeMap<(i32, i32), [Option<Rgb>; 2]>);

impl Pixels {
    /// `half` counts half rows.
    pub fn set(&mut self, x: i32, half: i32, colour: Rgb) {
        self.0.entry((x, half.div_euclid(2))).or_default()[half.rem_euclid(2) as usize] =
            Some(colour);
    }

    /// A path in cells, followed from 0 to 1.
    pub fn path(&mut self, colour: Rgb, at: impl Fn(f64) -> (f64, f64)) {
        const STEPS: u32 = 400;
        for (x, y) in (0..=STEPS).map(|step| at(f64::from(step) / f64::from(STEPS))) {
            self.set(x.floor() as i32, (y * 2.0).floor() as i32, colour);
        }
    }

    /// Draws into the cells that are still blank.
    pub fn draw_behind(mut self, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let [upper, lower] = if theme.look.ascii { ['"', 'm'] } else { ['▀', '▄'] };
        self.0.retain(|&(x, y), _| canvas.is_blank(x, y));
        for ((x, y), halves) in self.0 {
            let (glyph, style) = match halves {
                [Some(top), Some(bottom)] if top == bottom || theme.mono => {
                    ('█', theme.ink_on(top, top))
                }
                [Some(top), Some(bottom)] => (lower, theme.ink_on(bottom, top)),
                [Some(top), None] => (upper, theme.ink(top)),
                [None, bottom] => (lower, theme.ink(bottom.unwrap_or(theme.paper))),
            };
            canvas.put(x, y, glyph, style);
        }
    }
}
