//! Input as the program sees it, whatever front end it came from.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    /// `Left` and `Right` with Ctrl or Alt held.
    WordLeft,
    WordRight,
    Home,
    End,
    PageUp,
    PageDown,
    WheelUp,
    WheelDown,
}

impl Key {
    /// A Chinese input method sends the full-width forms of ASCII's marks, and may of its letters.
    pub(in crate::app) fn narrowed(self) -> Self {
        match self {
            Self::Char(wide @ '！'..='～') => {
                Self::Char(char::from((wide as u32 - '！' as u32) as u8 + b'!'))
            }
            Self::Char('\u{3000}') => Self::Char(' '),
            other => other,
        }
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(c) => write!(f, "{c}"),
            Self::Ctrl(c) => write!(f, "Ctrl-{}", c.to_ascii_uppercase()),
            Self::Up => f.write_str("↑"),
            Self::Down => f.write_str("↓"),
            Self::Left => f.write_str("←"),
            Self::Right => f.write_str("→"),
            named => write!(f, "{named:?}"),
        }
    }
}

/// A mouse or a finger, in the units of the scene that it is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub x: f64,
    pub y: f64,
}

impl Pointer {
    /// In the middle of a terminal's cell, which is one unit wide and two tall.
    pub const fn on_cell(column: u16, row: u16) -> Self {
        Self { x: column as f64 + 0.5, y: 2.0 * row as f64 + 1.0 }
    }
}

/// What the user wants explained.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointing {
    At(Pointer),
    /// One of the screen's marks, counted round and round in the order of drawing.
    Mark(i32),
}
