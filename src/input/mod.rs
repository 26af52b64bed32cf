//! Node files and key files. `docs/commands.md` gives their formats.

mod cells;
mod keys;
mod lines;
mod nodes;

use crate::engine;

pub use keys::{read_keys, write_keys};
pub use lines::{Lines, MAX_LINE};
pub use nodes::read_nodes;

/// An error in a file, and its line if one line is to blame.
#[derive(Debug)]
pub struct Located<E> {
    pub line: Option<usize>,
    pub error: E,
}

/// What can be wrong with a node file or a key file.
#[derive(Debug)]
pub enum FileError {
    Io(std::io::Error),
    LineTooLong,
    NotText,
    ReturnsOnly,
    OpenQuote,
    BadWeight(String),
    BadStatus(String),
    ExtraField(String),
    /// A column that is not one of ours holds what looks like a weight or a status.
    UnknownColumn(String),
    /// A lone header word, below lines that could be nodes as well as a title.
    HeaderOrNode(String),
    /// A row with only spaces in it, below a header that does not use them.
    NameOrFields(String),
    Duplicate {
        name: String,
        first_line: usize,
    },
    NoNodes,
    NoKeys,
    Refused(engine::Error),
}

impl FileError {
    fn at(self, line: usize) -> Located<Self> {
        Located { line: Some(line), error: self }
    }
}

impl<E> From<E> for Located<E> {
    fn from(error: E) -> Self {
        Self { line: None, error }
    }
}
