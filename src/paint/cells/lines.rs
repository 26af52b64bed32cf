//! Thin lines: in box-drawing glyphs where they run across or down, and otherwise in braille.

use kurbo::PathEl;
use ratatui::style::Style;

use super::grid::{Glyph, Grid, cell_of};
use crate::scene::{BezPath, Spot};

const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;

/// A thinner line than this gives way to the edge of a shape.
const FIRM: f64 = 0.2;

pub fn draw(grid: &mut Grid, path: &BezPath, width: f64, is_dashed: bool, style: Style) {
    let mut spots = vec![];
    kurbo::flatten(path, 0.1, |step| {
        if let PathEl::MoveTo(spot) | PathEl::LineTo(spot) = step {
            spots.push(spot);
        }
    });
    let is_square = spots.windows(2).all(|ends| ends[0].x == ends[1].x || ends[0].y == ends[1].y);
    for ends in spots.windows(2) {
        if is_square {
            straight(grid, [ends[0], ends[1]], is_dashed, style);
        } else {
            dotted(grid, [ends[0], ends[1]], width >= FIRM, style);
        }
    }
}

fn straight(grid: &mut Grid, ends: [Spot; 2], is_dashed: bool, style: Style) {
    let is_upright = ends[0].x == ends[1].x;
    let [first, last] = ends.map(cell_of);
    let [first, last] = [first.min(last), first.max(last)];
    let [backwards, onwards] = if is_upright { [UP, DOWN] } else { [LEFT, RIGHT] };
    for cell in
        (first.0..=last.0).flat_map(|column| (first.1..=last.1).map(move |row| (column, row)))
    {
        let Some(pile) = grid.pile(cell) else { continue };
        let mut ends = match pile.glyph {
            Some(Glyph::Lines { ends, .. }) => ends,
            Some(Glyph::Text { ground: Some(_), .. }) => continue,
            _ => 0,
        };
        if cell != first || first == last {
            ends |= backwards;
        }
        if cell != last {
            ends |= onwards;
        }
        pile.glyph = Some(Glyph::Lines { ends, is_dashed, style });
    }
}

/// Braille has two dots across a cell and four down, so they are half a unit apart.
fn dotted(grid: &mut Grid, [from, to]: [Spot; 2], is_firm: bool, style: Style) {
    const BITS: [[u8; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];
    let steps = (2.0 * (to.x - from.x).abs().max((to.y - from.y).abs())).ceil().max(1.0);
    for step in 0..=steps as u32 {
        let spot = from.lerp(to, f64::from(step) / steps);
        let bit = BITS[(2.0 * spot.x) as usize % 2][(2.0 * spot.y) as usize % 4];
        let Some(pile) = grid.pile(cell_of(spot)).filter(|pile| is_firm || !pile.has_edge()) else {
            continue;
        };
        match &pile.glyph {
            None => pile.glyph = Some(Glyph::Braille { dots: bit, style }),
            Some(Glyph::Braille { dots, .. }) => {
                pile.glyph = Some(Glyph::Braille { dots: dots | bit, style })
            }
            Some(Glyph::Text { .. } | Glyph::Lines { .. }) => {}
        }
    }
}
