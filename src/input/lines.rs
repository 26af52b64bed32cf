use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{FileError, Located};

pub const MAX_LINE: usize = 64 * 1024;

/// A file's lines that are not empty, without their ends or a byte-order mark. UTF-16 with its
/// mark is decoded, and all other bytes pass through.
pub struct Lines<R> {
    reader: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: Vec<u8>,
    number: usize,
    /// Whether the line ended in a line feed.
    ended: bool,
    limit: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R, limit: usize) -> Self {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self {
            reader: BufReader::with_capacity(MAX_LINE, decoder),
            line: vec![],
            number: 0,
            ended: false,
            limit,
        }
    }

    /// Whether the last line read is the whole file, and has carriage returns in it.
    pub fn has_only_returns(&self) -> bool {
        self.number == 1 && !self.ended && self.line.contains(&b'\r')
    }

    /// The next line and its number, counted from 1.
    pub fn read(&mut self) -> Result<Option<(usize, &[u8])>, Located<FileError>> {
        loop {
            self.line.clear();
            self.number += 1;
            let mut limited = (&mut self.reader).take(self.limit as u64 + 2);
            if limited.read_until(b'\n', &mut self.line).map_err(FileError::Io)? == 0 {
                return Ok(None);
            }
            self.ended = self.line.pop_if(|last| *last == b'\n').is_some();
            self.line.pop_if(|last| *last == b'\r');
            if self.line.len() > self.limit {
                return Err(FileError::LineTooLong.at(self.number));
            }
            if !self.line.is_empty() {
                return Ok(Some((self.number, &self.line)));
            }
        }
    }
}
