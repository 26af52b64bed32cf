//! A key file in any of its forms: verbatim lines, an access log, a dump or a table.

mod dumps;
mod log;
mod table;

use std::collections::VecDeque;
use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

pub use log::KeyExpression;

use super::lines::Lines;
use super::{FileError, Located, MAX_LINE, Note};
use crate::engine::{KeyList, Keys, KeysBuilder};
use table::Table;

/// The form is decided from so many lines at the start of the file, or so many bytes.
const SAMPLE: (usize, usize) = (1000, 1 << 20);

const GZIP: &[u8] = b"\x1F\x8B";
const OTHER_ARCHIVES: [(&[u8], &str); 4] = [
    (b"\x28\xB5\x2F\xFD", "zstd"),
    (b"\xFD7zXZ\0", "xz"),
    (b"BZh91AY&SY", "bzip2"),
    (b"PK\x03\x04", "zip"),
];

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum KeyFormat {
    #[default]
    Auto,
    Lines,
    Log,
    Metadump,
    Scan,
    Csv,
    /// What `w` saves: a count, a space and a key with `%NN` escapes.
    Saved,
}

/// Gives a file's keys one at a time, so that a look-up need not hold them all.
pub struct KeyReader<'a> {
    lines: Lines<Box<dyn Read + 'a>>,
    /// Lines that were read to decide the form, with their numbers.
    sample: VecDeque<(usize, Vec<u8>)>,
    format: KeyFormat,
    gzip: bool,
    /// Most lines have several fields, so that taking them whole is a guess.
    doubtful: bool,
    expression: KeyExpression,
    table: Option<Table>,
    key: Vec<u8>,
    requests: u64,
    keyless: u64,
}

impl<'a> KeyReader<'a> {
    /// `expression` is what to take from an access log.
    pub fn new(
        source: impl Read + 'a,
        format: KeyFormat,
        expression: KeyExpression,
    ) -> Result<Self, Located<FileError>> {
        let (source, gzip) = unpacked(source)?;
        let mut lines =
            Lines::new(source, if format == KeyFormat::Saved { 4 * MAX_LINE } else { MAX_LINE });
        let (mut sample, mut bytes) = (VecDeque::new(), 0);
        while sample.len() < SAMPLE.0
            && bytes < SAMPLE.1
            && let Some((number, line)) = lines.read()?
        {
            bytes += line.len();
            sample.push_back((number, line.to_vec()));
            // A key may hold a carriage return, but this is more likely to be many keys than one.
            if lines.has_only_returns() {
                return Err(FileError::ReturnsOnly.into());
            }
        }
        let first = Vec::from_iter(sample.iter().map(|(_, line)| &line[..]));
        let doubtful = format == KeyFormat::Auto
            && most(&first, |line| line.iter().any(|b| b" ,\t".contains(b)));
        let format = if format == KeyFormat::Auto { detect(&first) } else { format };
        let mut table = None;
        if format == KeyFormat::Csv {
            let (row, found) = Table::find(&first).ok_or(FileError::NoKeyColumn)?;
            sample.drain(..=row);
            table = Some(found);
        } else if format == KeyFormat::Log {
            expression.check()?;
        }
        Ok(Self {
            lines,
            sample,
            format,
            gzip,
            doubtful,
            expression,
            table,
            key: vec![],
            requests: 0,
            keyless: 0,
        })
    }

    /// The next key, and how many requests its line stands for.
    pub fn read(&mut self) -> Result<Option<(&[u8], u32)>, Located<FileError>> {
        loop {
            let sampled = self.sample.pop_front();
            let (number, line) = match &sampled {
                Some((number, line)) => (*number, &line[..]),
                None => match self.lines.read()? {
                    Some(line) => line,
                    None if self.requests > 0 || self.keyless == 0 => return Ok(None),
                    None => return Err(FileError::NoKeysAs(self.format).into()),
                },
            };
            self.key.clear();
            let requests = match (self.format, &mut self.table) {
                (_, Some(table)) => table.key(line, &mut self.key),
                (KeyFormat::Log, _) => self.expression.key(line, &mut self.key),
                (KeyFormat::Metadump, _) if line == dumps::END => continue,
                (KeyFormat::Metadump, _) => Ok(dumps::metadump(line, &mut self.key).into()),
                (KeyFormat::Scan, _) => Ok(dumps::quoted(line, &mut self.key).into()),
                (KeyFormat::Saved, _) => dumps::saved(line, &mut self.key),
                (KeyFormat::Auto | KeyFormat::Lines | KeyFormat::Csv, _) => {
                    self.key.extend(line);
                    Ok(1)
                }
            };
            match requests.map_err(|error| error.at(number))? {
                requests @ 1.. if !self.key.is_empty() => {
                    self.requests += u64::from(requests);
                    return Ok(Some((&self.key, requests)));
                }
                _ => self.keyless += 1,
            }
        }
    }

    /// All the keys that are left. A repeat is the same key, asked for again.
    pub fn keys(&mut self) -> Result<Keys, Located<FileError>> {
        let mut list = KeysBuilder::default();
        while let Some((key, requests)) = self.read()? {
            list.push(key, requests).map_err(FileError::Refused)?;
        }
        let keys = list.finish().map_err(FileError::Refused)?;
        if keys.is_empty() { Err(FileError::NoKeys.into()) } else { Ok(keys) }
    }

    /// How the lines so far were read, unless they were taken just as they stand.
    pub fn notes(&self) -> Vec<Note> {
        let Self { format, gzip, requests, keyless, .. } = *self;
        let read = Note::KeysRead {
            format,
            gzip,
            expression: self.expression.to_string(),
            requests,
            keyless,
        };
        let ignored = self.table.iter().flat_map(Table::ignored).map(Note::IgnoredColumn);
        (gzip || self.doubtful || format != KeyFormat::Lines)
            .then_some(read)
            .into_iter()
            .chain(ignored)
            .collect()
    }
}

pub fn read_keys(source: impl Read, format: KeyFormat) -> Result<Keys, Located<FileError>> {
    KeyReader::new(source, format, KeyExpression::default())?.keys()
}

/// Writes a file that reads back, as `KeyFormat::Saved`, as the same list.
pub fn write_keys(list: &KeyList, out: &mut dyn Write) -> io::Result<()> {
    list.iter().try_for_each(|(key, requests)| writeln!(out, "{requests} {}", dumps::escaped(key)))
}

/// Only a file that is plainly one of the other forms is not verbatim.
fn detect(lines: &[&[u8]]) -> KeyFormat {
    let all =
        |fits: &dyn Fn(&[u8]) -> bool| !lines.is_empty() && lines.iter().all(|line| fits(line));
    if most(lines, log::is_entry) {
        KeyFormat::Log
    } else if most(lines, |line| line == dumps::END || dumps::is_metadump(line))
        && lines[0] != dumps::END
    {
        KeyFormat::Metadump
    } else if Table::find(lines).is_some() {
        KeyFormat::Csv
    } else if all(&|line| dumps::quoted(line, &mut vec![])) {
        KeyFormat::Scan
    } else {
        KeyFormat::Lines
    }
}

fn most(lines: &[&[u8]], fits: impl Fn(&[u8]) -> bool) -> bool {
    2 * lines.iter().filter(|line| fits(line)).count() > lines.len()
}

/// The bytes, and whether they came out of gzip.
fn unpacked<'a>(mut source: impl Read + 'a) -> Result<(Box<dyn Read + 'a>, bool), FileError> {
    let mut start = vec![];
    source.by_ref().take(10).read_to_end(&mut start).map_err(FileError::Io)?;
    if let Some(&(_, name)) = OTHER_ARCHIVES.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Err(FileError::Compressed(name));
    }
    let (gzip, whole) = (start.starts_with(GZIP), io::Cursor::new(start).chain(source));
    Ok((
        if gzip { Box::new(flate2::read::MultiGzDecoder::new(whole)) } else { Box::new(whole) },
        gzip,
    ))
}
