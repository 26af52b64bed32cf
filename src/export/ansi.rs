//! Frames as escape sequences. They are written out here, and not queued through crossterm, which
//! on some Windows consoles acts on the console at once and writes nothing.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

const BEGIN_UPDATE: &str = "\x1b[?2026h";
const END_UPDATE: &str = "\x1b[?2026l";
const CLEAR: &str = "\x1b[2J";
const PLAIN: &str = "\x1b[0m";
const MODIFIERS: [(Modifier, u8); 4] =
    [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)];

/// Turns each frame into the text that changes a terminal from the frame before.
#[derive(Default)]
pub struct Painter {
    shown: Option<Buffer>,
}

impl Painter {
    /// No text at all if nothing changed.
    pub fn paint(&mut self, frame: &Buffer) -> String {
        let shown = self.shown.replace(frame.clone()).filter(|shown| shown.area == frame.area);
        if shown.as_ref() == Some(frame) {
            return String::new();
        }
        let mut text = format!("{BEGIN_UPDATE}{}", if shown.is_none() { CLEAR } else { "" });
        let (shown, blank) = (shown.unwrap_or_else(|| Buffer::empty(frame.area)), Cell::EMPTY);
        let (mut cursor, mut pen) = (None, &blank);
        for (x, y, cell) in shown.diff(frame) {
            if cursor.replace((x + 1, y)) != Some((x, y)) {
                let _ = write!(text, "\x1b[{};{}H", y + 1, x + 1);
            }
            restyle(&mut text, std::mem::replace(&mut pen, cell), cell);
            text += cell.symbol();
        }
        text + PLAIN + END_UPDATE
    }
}

fn restyle(text: &mut String, from: &Cell, to: &Cell) {
    let (mut codes, mut old) = (String::new(), [from.fg, from.bg]);
    if from.modifier != to.modifier {
        (codes, old) = (";0".into(), [Color::Reset; 2]);
        for (_, code) in MODIFIERS.into_iter().filter(|&(it, _)| to.modifier.contains(it)) {
            let _ = write!(codes, ";{code}");
        }
    }
    for (layer, old, new) in [(3, old[0], to.fg), (4, old[1], to.bg)] {
        let _ = match new {
            _ if new == old => Ok(()),
            Color::Rgb(red, green, blue) => write!(codes, ";{layer}8;2;{red};{green};{blue}"),
            Color::Indexed(index) => write!(codes, ";{layer}8;5;{index}"),
            // The themes use none of the sixteen named colours.
            _ => write!(codes, ";{layer}9"),
        };
    }
    if let Some(codes) = codes.strip_prefix(';') {
        let _ = write!(text, "\x1b[{codes}m");
    }
}
