//! One row of a node file, cut into cells.

use crate::input::FileError;

/// What spreadsheets put between cells, most telling first.
const SEPARATORS: [char; 6] = ['\t', ';', ',', '；', '，', '|'];

/// Splits at `separator`, or at runs of any separator or space if there is none. Quotes protect
/// both, and a `#` after a space or at the start of a cell begins a comment.
pub fn cells(text: &str, separator: Option<char>) -> Result<Vec<String>, FileError> {
    let (mut cells, mut cell) = (vec![], String::new());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '"' | '\'' | '“' | '‘' if cell.trim().is_empty() => {
                let close = match c {
                    '“' => '”',
                    '‘' => '’',
                    straight => straight,
                };
                loop {
                    let c = chars.next().ok_or(FileError::OpenQuote)?;
                    if c == close && chars.next_if_eq(&close).is_none() {
                        break;
                    }
                    cell.push(c);
                }
            }
            '#' if cell.chars().last().is_none_or(char::is_whitespace) => break,
            _ if separator.map_or(is_gap(c), |separator| c == separator) => {
                cells.push(std::mem::take(&mut cell).trim().to_owned());
            }
            _ => cell.push(c),
        }
    }
    cells.push(cell.trim().to_owned());
    cells.retain(|cell| separator.is_some() || !cell.is_empty());
    Ok(cells)
}

/// The separator that this row uses outside its quotes, if any.
pub fn separator(text: &str) -> Option<char> {
    let splits = |separator| cells(text, Some(separator)).is_ok_and(|cells| cells.len() > 1);
    SEPARATORS.into_iter().find(|&separator| splits(separator))
}

pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}
