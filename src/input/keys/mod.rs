//! A key file in any of its forms: verbatim lines, an access log, a dump or a table.

mod dumps;
mod log;
mod strangers;
mod table;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

pub use log::{KeyExpression, LogFormat, Proxy, RequestCounts};
pub use strangers::Stranger;

use super::archives::{self, Unpacked};
use super::json::is_json;
use super::lines::Lines;
use super::{FileError, Located, MAX_LINE, Note};
use crate::engine::{KeyList, Keys, KeysBuilder};
use log::Log;
use table::KeyTable;

/// The form is decided from so many lines at the start of the file, or so many bytes.
const SAMPLE_LINES: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 20;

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
    /// Lines that were read ahead, at first to decide the form, with their numbers.
    sample: VecDeque<(usize, Vec<u8>)>,
    /// The line of a terminal that stood above the keys, with its command.
    prompt: Option<Vec<u8>>,
    format: KeyFormat,
    gzip: bool,
    /// Most lines have several fields, so that taking them whole is a guess.
    doubtful: bool,
    line_reader: LineReader,
    /// What nginx hashes, which keys that are not from a log must fit.
    expression: KeyExpression,
    key: Vec<u8>,
    requests: u64,
    keyless: u64,
}

/// How a line gives its key.
enum LineReader {
    Lines,
    Log(Box<Log>),
    Metadump,
    Scan,
    Table(Box<KeyTable>),
    Saved,
}

impl<'a> KeyReader<'a> {
    /// The form that the file is being read in.
    pub fn format(&self) -> KeyFormat {
        self.format
    }

    /// `proxy` is from the nginx configuration that the keys are for, if there is one.
    pub fn new(
        source: impl Read + 'a,
        wanted: KeyFormat,
        proxy: Option<&Proxy>,
    ) -> Result<Self, Located<FileError>> {
        let Unpacked { bytes: source, was_gzip: gzip } = archives::unpacked(source)?;
        let limit = if wanted == KeyFormat::Saved { 4 * MAX_LINE } else { MAX_LINE };
        let mut lines = Lines::new(source, limit);
        let mut sample = sample(&mut lines)?;
        let mut prompt = None;
        if !matches!(wanted, KeyFormat::Lines | KeyFormat::Saved) {
            while sample.len() > 1 && dumps::is_prompt(&sample[0].1) {
                prompt = sample.pop_front().map(|(_, line)| line);
            }
            if let Some(prompt) = &prompt {
                sample.retain(|(_, line)| !dumps::is_prompt_again(line, prompt));
            }
        }
        let first = Vec::from_iter(sample.iter().map(|(_, line)| &line[..]));
        if matches!(wanted, KeyFormat::Auto | KeyFormat::Log) {
            log::check_one_line(&first, proxy)?;
        }
        let doubtful = wanted == KeyFormat::Auto
            && most(&first, |line| line.iter().any(|b| b" ,\t".contains(b)));
        let format = if wanted == KeyFormat::Auto { detect(&first, proxy)? } else { wanted };
        let line_reader = match format {
            KeyFormat::Auto | KeyFormat::Lines => LineReader::Lines,
            KeyFormat::Log => match (Log::new(&first, proxy), &first[..]) {
                (Err(_), [only]) if is_json(&String::from_utf8_lossy(only)) => {
                    return Err(FileError::Stranger(Stranger::Json).into());
                }
                (log, _) => LineReader::Log(Box::new(log?)),
            },
            KeyFormat::Metadump => LineReader::Metadump,
            KeyFormat::Scan => LineReader::Scan,
            KeyFormat::Saved => LineReader::Saved,
            KeyFormat::Csv => {
                let (row, table) = KeyTable::find(&first).ok_or(FileError::NoKeyColumn)?;
                sample.drain(..=row);
                LineReader::Table(Box::new(table))
            }
        };
        let expression = proxy.map(|proxy| proxy.key.clone()).unwrap_or_default();
        Ok(Self {
            lines,
            sample,
            prompt,
            format,
            gzip,
            doubtful,
            line_reader,
            expression,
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
                    None => return self.finish().map(|()| None),
                },
            };
            if self.prompt.as_ref().is_some_and(|prompt| dumps::is_prompt_again(line, prompt)) {
                continue;
            }
            self.key.clear();
            let key = &mut self.key;
            let requests = match &mut self.line_reader {
                LineReader::Lines => {
                    key.extend(line);
                    1
                }
                LineReader::Log(log) => log.key(line, key).into(),
                LineReader::Metadump if line == dumps::END => continue,
                LineReader::Metadump => dumps::metadump(line, key).into(),
                LineReader::Scan => dumps::quoted(line, key).into(),
                LineReader::Table(table) => {
                    table.key(line, key).map_err(|error| error.at(number))?
                }
                LineReader::Saved => dumps::saved(line, key).map_err(|error| error.at(number))?,
            };
            if requests == 0 || key.is_empty() {
                self.keyless += 1;
                continue;
            }
            if self.is_at_total()? {
                continue;
            }
            if !matches!(self.line_reader, LineReader::Log(_) | LineReader::Saved)
                && let Cow::Owned(bytes) =
                    self.expression.listed(&self.key).map_err(|error| error.at(number))?
            {
                self.key = bytes;
            }
            self.requests += u64::from(requests);
            return Ok(Some((&self.key, requests)));
        }
    }

    /// Whether the row just read is a table's total. Only what follows can tell it from a key that
    /// is called "total", so this reads ahead.
    fn is_at_total(&mut self) -> Result<bool, Located<FileError>> {
        let LineReader::Table(table) = &mut self.line_reader else { return Ok(false) };
        if !table.may_be_at_total() {
            return Ok(false);
        }
        loop {
            match self.sample.front() {
                Some((_, line)) if table::is_blank(line) => {
                    self.sample.pop_front();
                }
                Some((_, line)) => return Ok(table.is_header_again(line)),
                None => match self.lines.read()? {
                    Some((number, line)) => self.sample.push_back((number, line.to_vec())),
                    None => return Ok(true),
                },
            }
        }
    }

    fn finish(&self) -> Result<(), Located<FileError>> {
        match self.traffic() {
            _ if self.requests > 0 || self.keyless == 0 => Ok(()),
            Some(RequestCounts { elsewhere: 1.., .. }) => Err(FileError::NoneReached.into()),
            _ => Err(FileError::NoKeysAs(self.format).into()),
        }
    }

    /// What a log's requests have come to so far.
    pub fn traffic(&self) -> Option<RequestCounts> {
        if let LineReader::Log(log) = &self.line_reader { Some(log.traffic) } else { None }
    }

    /// All the keys that are left. A repeat is the same key, asked for again.
    pub fn keys(&mut self) -> Result<Keys, Located<FileError>> {
        let mut list = KeysBuilder::default();
        while let Some((key, requests)) = self.read()? {
            list.push(key, requests).map_err(FileError::Refused)?;
        }
        let keys = list.finish().map_err(FileError::Refused)?;
        match self.traffic() {
            _ if keys.is_empty() => Err(FileError::NoKeys.into()),
            Some(RequestCounts { presumed: 1.., .. }) => Ok(keys.presumed()),
            _ => Ok(keys),
        }
    }

    /// How the lines so far were read, unless they were taken just as they stand.
    pub fn notes(&self) -> Vec<Note> {
        let Self { format, gzip, requests, .. } = *self;
        let mut notes = vec![];
        if gzip || self.doubtful || format != KeyFormat::Lines {
            let keyless = self.keyless - self.traffic().map_or(0, |traffic| traffic.elsewhere);
            let expression = self.expression.to_string();
            notes.push(Note::KeysRead { format, gzip, expression, requests, keyless });
        }
        match &self.line_reader {
            LineReader::Log(log) => notes.extend(log.notes()),
            LineReader::Table(table) => {
                notes.extend(table.ignored().into_iter().map(Note::IgnoredColumn))
            }
            LineReader::Lines | LineReader::Metadump | LineReader::Scan | LineReader::Saved => {}
        }
        notes
    }
}

/// The first lines, with their numbers.
fn sample(lines: &mut Lines<impl Read>) -> Result<VecDeque<(usize, Vec<u8>)>, Located<FileError>> {
    let mut sample = VecDeque::new();
    let mut bytes = 0;
    while sample.len() < SAMPLE_LINES
        && bytes < SAMPLE_BYTES
        && let Some((number, line)) = lines.read()?
    {
        bytes += line.len();
        sample.push_back((number, line.to_vec()));
        // A key may hold a carriage return, but this is more likely to be many keys than one.
        if lines.has_only_returns() {
            return Err(FileError::ReturnsOnly.into());
        }
    }
    Ok(sample)
}

pub fn read_keys(source: impl Read, format: KeyFormat) -> Result<Keys, Located<FileError>> {
    KeyReader::new(source, format, None)?.keys()
}

/// Writes a file that reads back, as `KeyFormat::Saved`, as the same list.
pub fn write_keys(list: &KeyList, out: &mut dyn Write) -> io::Result<()> {
    for (key, requests) in list.iter() {
        writeln!(out, "{requests} {}", dumps::escaped(key))?;
    }
    Ok(())
}

/// Only a file that is plainly one of the other forms is not verbatim.
fn detect(lines: &[&[u8]], proxy: Option<&Proxy>) -> Result<KeyFormat, FileError> {
    let is_quoted = |line: &&[u8]| dumps::quoted(line, &mut vec![]);
    let is_metadump = |line: &[u8]| line == dumps::END || dumps::is_metadump(line);
    if log::is_declared(lines, proxy) {
        Ok(KeyFormat::Log)
    } else if let Some(stranger) = strangers::look_alike(lines) {
        Err(FileError::Stranger(stranger))
    } else if log::is_stock(lines) {
        Ok(KeyFormat::Log)
    } else if most(lines, is_metadump) && lines[0] != dumps::END {
        Ok(KeyFormat::Metadump)
    } else if KeyTable::find(lines).is_some() {
        Ok(KeyFormat::Csv)
    } else if lines.iter().any(is_quoted)
        && lines.iter().all(|line| is_quoted(line) || dumps::is_prompt(line))
    {
        Ok(KeyFormat::Scan)
    } else if let Some(title) = table::counts_alone(lines) {
        Err(FileError::CountsAlone(title))
    } else if let Some(stranger) = strangers::among_plain_lines(lines) {
        Err(FileError::Stranger(stranger))
    } else {
        Ok(KeyFormat::Lines)
    }
}

/// Whether more than half of the lines fit.
fn most(lines: &[&[u8]], fits: impl Fn(&[u8]) -> bool) -> bool {
    2 * lines.iter().filter(|line| fits(line)).count() > lines.len()
}
