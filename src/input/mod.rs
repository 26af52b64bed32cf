//! Node files and key files. `docs/commands.md` gives their formats.

mod cells;
mod keys;
mod lines;
mod nodes;

use crate::engine;

pub use keys::{read_keys, write_keys};
pub use lines::{Lines, MAX_LINE};
pub use nodes::read_nodes;

/// What is wrong with a file, and on which line if one line is to blame.
#[derive(Debug)]
pub struct FileError {
    pub line: Option<usize>,
    pub fault: Fault,
}

#[derive(Debug)]
pub enum Fault {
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

impl Fault {
    fn at(self, line: usize) -> FileError {
        FileError { line: Some(line), fault: self }
    }
}

impl From<Fault> for FileError {
    fn from(fault: Fault) -> Self {
        Self { line: None, fault }
    }
}
