use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Fault, FileError};

pub const MAX_LINE: usize = 64 * 1024;

/// A file's lines that are not empty, without their ends or a byte-order mark. UTF-16 with its
/// mark is decoded, and all other bytes pass through.
pub struct Lines<R> {
    reader: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: Vec<u8>,
    number: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self { reader: BufReader::with_capacity(MAX_LINE, decoder), line: vec![], number: 0 }
    }

    /// The next line and its number, counted from 1.
    pub fn read(&mut self) -> Result<Option<(usize, &[u8])>, FileError> {
        loop {
            self.line.clear();
            self.number += 1;
            let mut limited = (&mut self.reader).take(MAX_LINE as u64 + 2);
            if limited.read_until(b'\n', &mut self.line).map_err(Fault::Io)? == 0 {
                return Ok(None);
            }
            for end in [b'\n', b'\r'] {
                self.line.pop_if(|last| *last == end);
            }
            if self.line.len() > MAX_LINE {
                return Err(Fault::LineTooLong.at(self.number));
            }
            if !self.line.is_empty() {
                return Ok(Some((self.number, &self.line)));
            }
        }
    }
}
