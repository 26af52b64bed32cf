//! Frames cut into tiles, each distinct tile stored once: most of a frame is as it was before.

use std::collections::HashMap;

use ratatui::buffer::Buffer;

use super::svg::{CELL, piece};
use crate::ui::Theme;

pub const TILE_COLUMNS: u16 = 20;

#[derive(Default)]
pub struct Tiles(HashMap<String, usize>);

impl Tiles {
    /// The tile in each slot.
    pub fn cut(&mut self, frame: &Buffer, theme: &Theme) -> Vec<usize> {
        let tile = |(x, y): (u16, u16)| {
            let next = self.0.len();
            *self
                .0
                .entry(piece(frame, y, x..frame.area.width.min(x + TILE_COLUMNS), theme))
                .or_insert(next)
        };
        slots((frame.area.width, frame.area.height)).map(tile).collect()
    }

    /// Tile `n` has the id `tn`.
    pub fn definitions(self) -> String {
        let mut tiles: Vec<_> = self.0.into_iter().collect();
        tiles.sort_unstable_by_key(|&(_, id)| id);
        let groups: String =
            tiles.into_iter().map(|(body, id)| format!("<g id=\"t{id}\">{body}</g>\n")).collect();
        format!("<defs>\n{groups}</defs>\n")
    }
}

/// The attributes that put a tile in each slot.
pub fn places(size: (u16, u16)) -> impl Iterator<Item = String> {
    slots(size)
        .map(|(x, y)| format!("x=\"{}\" y=\"{}\"", u32::from(x) * CELL.0, u32::from(y) * CELL.1))
}

pub fn slots((columns, rows): (u16, u16)) -> impl Iterator<Item = (u16, u16)> {
    (0..rows).flat_map(move |y| (0..columns).step_by(TILE_COLUMNS.into()).map(move |x| (x, y)))
}
