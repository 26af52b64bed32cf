//! What node lists, key tables and class lists have in common: rows that are not data, a header
//! that may stand below a title, and a total that may stand below the data.

mod cells;

use std::cmp::Reverse;
use std::io::Read;

pub use cells::{SEPARATORS, SavedCells, is_gap, separator, typed_cells};

use super::lines::Lines;
use super::{FileError, Located, MAX_LINE};

/// A header is looked for in this many rows; what stands above it is a title.
pub const TITLE_ROWS: usize = 10;

/// What a column of one kind of table can hold.
pub trait Column: Copy + PartialEq {
    /// `title` is in lower case, with no spaces or punctuation: `firstname` for `First Name:`.
    fn titled(title: &str) -> Option<Self>;

    /// Whether a row that has a known title in it is a header, and not data or a title.
    fn is_header(candidate: &Header<Self>) -> bool;

    /// The ways in which a row may be cut into cells, each with the separator that it uses.
    fn cuts(row: &str) -> Vec<(Option<char>, Vec<String>)> {
        let cut = |separator| {
            let cells = SavedCells::new(separator).of(row.as_bytes())?;
            let texts = cells.iter().map(|cell| String::from_utf8_lossy(cell).trim().to_owned());
            Some((Some(char::from(separator)), texts.collect()))
        };
        SEPARATORS.into_iter().filter_map(cut).collect()
    }

    fn of(title: &str) -> Option<Self> {
        Self::titled(&bare_title(title))
    }
}

/// In lower case, with no spaces or punctuation.
pub fn bare_title(title: &str) -> String {
    title.to_lowercase().replace(|c: char| c.is_whitespace() || "_-.:：".contains(c), "")
}

pub struct Header<C> {
    /// Its place among the rows that were searched.
    pub row: usize,
    /// There is none if only spaces part the titles.
    pub separator: Option<char>,
    pub titles: Vec<String>,
    /// What each title is known to mean.
    pub columns: Vec<Option<C>>,
}

impl<C: Column> Header<C> {
    /// The row with the most titles that are known. Of two such rows, a title has fewer cells than
    /// the header, and a row of data comes later.
    pub fn find<'a>(rows: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let mut candidates = vec![];
        for (row, text) in rows.into_iter().take(TITLE_ROWS).enumerate() {
            for (separator, titles) in C::cuts(text) {
                let columns = titles.iter().map(|title| C::of(title)).collect();
                candidates.push(Self { row, separator, titles, columns });
            }
        }
        candidates.retain(|candidate| candidate.known() > 0 && C::is_header(candidate));
        candidates.into_iter().min_by_key(|it| Reverse((it.known(), it.filled())))
    }

    pub fn position(&self, column: C) -> Option<usize> {
        self.columns.iter().position(|&own| own == Some(column))
    }

    pub fn has(&self, column: C) -> bool {
        self.position(column).is_some()
    }

    /// How many of its titles are known.
    pub fn known(&self) -> usize {
        self.columns.iter().flatten().count()
    }

    fn filled(&self) -> usize {
        self.titles.iter().filter(|title| !title.is_empty()).count()
    }
}

pub struct Row {
    pub line: usize,
    pub text: String,
}

/// Gives `take` each row of a text that is no aside.
pub fn read_rows(
    source: impl Read,
    mut take: impl FnMut(Row) -> Result<(), FileError>,
) -> Result<(), Located<FileError>> {
    let mut lines = Lines::new(source, MAX_LINE);
    // A lone carriage return ends a row too: Excel for Mac saves them.
    let mut returns = 0;
    while let Some((number, bytes)) = lines.read()? {
        let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        for (index, text) in text.ok_or(FileError::NotText.at(number))?.split('\r').enumerate() {
            returns += usize::from(index > 0);
            if !is_aside(text) {
                take(Row { line: number + returns, text: text.into() })?;
            }
        }
    }
    Ok(())
}

/// A comment, Excel's note of its separator, or the fence of a block of Markdown. A spreadsheet
/// quotes a comment that has a comma in it.
fn is_aside(row: &str) -> bool {
    ["# ", "\"# ", "sep=", "```"].iter().any(|mark| row.trim_start().starts_with(mark))
}

/// What a spreadsheet calls the row that adds up those above it. A key or a person may be called so too.
pub fn is_word_for_total(name: &str) -> bool {
    let words = [
        "total",
        "totals",
        "grand total",
        "subtotal",
        "sum",
        "合计",
        "总计",
        "小计",
        "合計",
        "總計",
    ];
    words.contains(&&*name.to_lowercase())
}
