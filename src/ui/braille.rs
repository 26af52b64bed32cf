use std::collections::BTreeMap;

use super::{Canvas, Rgb};

/// Thin guide lines, two dots across and four down in each cell.
#[derive(Default)]
pub struct Braille(BTreeMap<(i32, i32), (u8, Rgb)>);

impl Braille {
    /// In cells. A cell takes the colour of its last dot.
    pub fn dot(&mut self, (x, y): (f64, f64), colour: Rgb) {
        const BITS: [[u8; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];
        let (column, row) = ((x * 2.0).floor() as i32, (y * 4.0).floor() as i32);
        let cell = self.0.entry((column.div_euclid(2), row.div_euclid(4))).or_insert((0, colour));
        *cell = (cell.0 | BITS[column.rem_euclid(2) as usize][row.rem_euclid(4) as usize], colour);
    }

    pub fn line(&mut self, from: (f64, f64), to: (f64, f64), colour: Rgb) {
        let steps = ((to.0 - from.0).abs() * 2.0).max((to.1 - from.1).abs() * 4.0).ceil().max(1.0);
        for step in 0..=steps as i32 {
            let along = f64::from(step) / steps;
            self.dot((from.0 + (to.0 - from.0) * along, from.1 + (to.1 - from.1) * along), colour);
        }
    }

    /// Draws into the cells that are still blank.
    pub fn draw_behind(mut self, canvas: &mut Canvas) {
        self.0.retain(|&(x, y), _| canvas.is_blank(x, y));
        for ((x, y), (bits, colour)) in self.0 {
            let glyph = char::from_u32(0x2800 + u32::from(bits)).unwrap_or(' ');
            canvas.put(x, y, glyph, canvas.theme.ink(colour));
        }
    }
}
