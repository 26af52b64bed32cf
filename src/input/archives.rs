//! A file in gzip is unpacked. Any other archive is refused by name.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use crate::input::FileError;

const GZIP: &[u8] = b"\x1F\x8B";

/// Enough of a file to hold any archive's mark.
const START: u64 = 265;

pub struct Unpacked<'a> {
    pub bytes: Box<dyn Read + 'a>,
    pub was_gzip: bool,
}

pub fn unpacked<'a>(source: impl Read + 'a) -> Result<Unpacked<'a>, FileError> {
    let (start, whole) = peek(source)?;
    if !start.starts_with(GZIP) {
        refuse_archive(&start)?;
        return Ok(Unpacked { bytes: Box::new(whole), was_gzip: false });
    }
    let (start, whole) = peek(Members(Some(GzDecoder::new(BufReader::new(whole)))))?;
    refuse_archive(&start)?;
    Ok(Unpacked { bytes: Box::new(whole), was_gzip: true })
}

/// The first bytes, and a reader that still begins with them.
fn peek(mut source: impl Read) -> Result<(Vec<u8>, impl Read), FileError> {
    let mut start = vec![];
    source.by_ref().take(START).read_to_end(&mut start).map_err(FileError::Io)?;
    Ok((start.clone(), io::Cursor::new(start).chain(source)))
}

fn refuse_archive(start: &[u8]) -> Result<(), FileError> {
    let name = match start {
        [0x28, 0xB5, 0x2F, 0xFD, ..] => "zstd",
        [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => "xz",
        [b'B', b'Z', b'h', b'1'..=b'9', rest @ ..] if rest.starts_with(b"1AY&SY") => "bzip2",
        [b'P', b'K', 3, 4, ..] => "zip",
        [0x04, 0x22, 0x4D, 0x18, ..] | [0x02, 0x21, 0x4C, 0x18, ..] => "lz4",
        [b'7', b'z', 0xBC, 0xAF, ..] => "7z",
        [b'R', b'a', b'r', b'!', 0x1A, 7, ..] => "rar",
        [0x1F, 0x9D, ..] => "compress",
        [0x1F, 0x8B, ..] => "twice-gzipped",
        [b'R', b'E', b'D', b'I', b'S', b'0', b'0', _, _, 0xF0..=0xFF, ..] => "Redis RDB",
        _ if is_tar(start) => "tar",
        _ => return Ok(()),
    };
    Err(FileError::Compressed(name))
}

fn is_tar(start: &[u8]) -> bool {
    let Some(mark) = start.get(257..) else { return false };
    mark.starts_with(b"ustar\0") || mark.starts_with(b"ustar  \0")
}

/// Each gzip stream of a file in turn. Tapes and some copies pad the last with zeros.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(mut member) = self.0.take() {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                self.0 = Some(member);
                return Ok(count);
            }
            let mut rest = member.into_inner();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            if !rest.fill_buf()?.is_empty() {
                self.0 = Some(GzDecoder::new(rest));
            }
        }
        Ok(0)
    }
}
