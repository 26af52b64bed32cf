//! CSV with a `key` column, and perhaps one of counts.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};

use crate::input::{FileError, is_total};

/// A header with counts is looked for in this many rows; what stands above it is a title.
const TITLE_ROWS: usize = 10;
const KEY_TITLES: [&str; 3] = ["key", "cache_key", "键"];
const COUNT_TITLES: [&str; 8] =
    ["count", "counts", "requests", "hits", "frequency", "n", "次数", "请求数"];

pub struct Table {
    /// It reads a line at a time, so that a stray quote cannot swallow the rest of the file.
    reader: Reader,
    titles: Vec<String>,
    key: usize,
    count: Option<usize>,
    /// Of the counts so far.
    sum: u64,
}

impl Table {
    /// The header's row among the first lines of a file, and the table that it heads.
    pub fn find(lines: &[&[u8]]) -> Option<(usize, Self)> {
        lines.iter().take(TITLE_ROWS).enumerate().find_map(|(row, line)| {
            let headed = b",;\t".iter().filter_map(|&delimiter| Self::headed_by(line, delimiter));
            // The first wins a tie, since a lone `key` is a header under any delimiter.
            let table = headed.min_by_key(|table| std::cmp::Reverse(table.titles.len()))?;
            (row == 0 || table.count.is_some()).then_some((row, table))
        })
    }

    fn headed_by(line: &[u8], delimiter: u8) -> Option<Self> {
        let mut reader =
            ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build();
        let titles = Vec::from_iter(
            fields(&mut reader, line)?
                .iter()
                .map(|it| String::from_utf8_lossy(it).trim().to_owned()),
        );
        let column = |known: &[&str]| {
            titles.iter().position(|title| known.contains(&&*title.to_lowercase()))
        };
        let (key, count) = (column(&KEY_TITLES)?, column(&COUNT_TITLES));
        Some(Self { reader, titles, key, count, sum: 0 })
    }

    pub fn ignored(&self) -> Vec<String> {
        let is_read = |index| index == self.key || Some(index) == self.count;
        self.titles
            .iter()
            .enumerate()
            .filter(|&(index, title)| !is_read(index) && !title.is_empty())
            .map(|(_, title)| title.clone())
            .collect()
    }

    /// Appends a row's key to `key`, and returns its count.
    pub fn key(&mut self, line: &[u8], key: &mut Vec<u8>) -> Result<u32, FileError> {
        if self.titles.len() > 1 && (line.trim_ascii().is_empty() || line.starts_with(b"```")) {
            return Ok(0);
        }
        if self.titles.len() == 1 && !line.starts_with(b"\"") {
            key.extend(line);
            return Ok(1);
        }
        let fields = fields(&mut self.reader, line).ok_or(FileError::OpenQuote)?;
        let text = |field: &[u8]| String::from_utf8_lossy(field).trim().to_owned();
        if let Some(extra) =
            fields.iter().skip(self.titles.len()).find(|field| !field.trim_ascii().is_empty())
        {
            return Err(FileError::ExtraField(text(extra)));
        }
        let count = self
            .count
            .and_then(|column| fields.get(column))
            .map(|field| text(field))
            .unwrap_or_default();
        // Files that were joined end to end repeat their header.
        if self.count.is_some_and(|column| count == self.titles[column]) {
            return Ok(0);
        }
        key.extend(fields.get(self.key).into_iter().flatten());
        let count = if count.is_empty() {
            1
        } else {
            whole_number(&count).ok_or(FileError::BadCount(count))?
        };
        if is_total(&text(key)) && self.count.is_some() && u64::from(count) == self.sum {
            return Ok(0);
        }
        self.sum += u64::from(count);
        Ok(count)
    }
}

/// A spreadsheet may write 3 as `3.0`, `3,00` or `3E+00`. Three digits after either mark may be thousands.
fn whole_number(text: &str) -> Option<u32> {
    if text.contains(['e', 'E']) {
        let number: f64 = text.parse().ok()?;
        return Some(number as u32).filter(|&whole| f64::from(whole) == number);
    }
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    whole.parse().ok().filter(|_| ["", "0", "00"].contains(&fraction))
}

/// There are none if a quote is left open.
fn fields(reader: &mut Reader, line: &[u8]) -> Option<Vec<Vec<u8>>> {
    let input = [line, b"\n"].concat();
    let (mut bytes, mut ends) = (vec![0; input.len()], vec![0; input.len()]);
    let (ReadRecordResult::Record, _, _, count) = reader.read_record(&input, &mut bytes, &mut ends)
    else {
        return None;
    };
    let starts = std::iter::once(&0).chain(&ends);
    Some(starts.zip(&ends[..count]).map(|(&start, &end)| bytes[start..end].to_vec()).collect())
}
