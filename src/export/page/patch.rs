use ratatui::buffer::Buffer;
use serde_json::{Value, json};

use crate::export::svg::{CELL, opening, piece};
use crate::export::tiles::{TILE_COLUMNS, slots};
use crate::ui::Theme;

/// Tells a page what has changed in the picture since the last frame.
#[derive(Default)]
pub struct Patcher {
    /// The last frame, and the empty picture that it was drawn in.
    last: Option<(Buffer, String)>,
}

impl Patcher {
    /// `empty`, if it is there, is a new picture with a group for each tile. `tiles` fill them.
    pub fn patch(&mut self, frame: &Buffer, theme: &Theme) -> Value {
        let size = (frame.area.width, frame.area.height);
        let head = opening(size, theme);
        let last = self.last.as_ref().filter(|(_, known)| *known == head).map(|(last, _)| last);
        let tile = |(slot, (x, y)): (usize, (u16, u16))| {
            let columns = x..size.0.min(x + TILE_COLUMNS);
            // A wide letter in the tile before may cover this one's first cell.
            let same = |last: &Buffer| {
                (x.saturating_sub(1)..columns.end).all(|x| last[(x, y)] == frame[(x, y)])
            };
            (!last.is_some_and(same))
                .then(|| json!([slot, piece(frame, y, columns.clone(), theme)]))
        };
        let tiles = Value::from_iter(slots(size).enumerate().filter_map(tile));
        let group = |(x, y)| {
            format!(
                "<g transform=\"translate({} {})\"/>",
                u32::from(x) * CELL.0,
                u32::from(y) * CELL.1
            )
        };
        let empty = last
            .is_none()
            .then(|| format!("{head}{}</svg>", String::from_iter(slots(size).map(group))));
        self.last = Some((frame.clone(), head));
        json!({ "empty": empty, "tiles": tiles })
    }
}
