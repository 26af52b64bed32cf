use std::io::{self, Read, Write};

use super::{FileError, Lines, Located};
use crate::engine::{KeyList, Keys, KeysBuilder};

/// One key a line, verbatim. A repeated line is the same key, asked for again.
pub fn read_keys(source: impl Read) -> Result<Keys, Located<FileError>> {
    let (mut lines, mut list) = (Lines::new(source), KeysBuilder::default());
    while let Some(key) = lines.read_key()? {
        list.push(key, 1).map_err(FileError::Refused)?;
    }
    let keys = list.finish().map_err(FileError::Refused)?;
    if keys.is_empty() { Err(FileError::NoKeys.into()) } else { Ok(keys) }
}

/// Writes a file that `read_keys` reads back as the same list. The mark and the CRLFs protect a
/// key that itself begins with a mark or ends in a carriage return.
pub fn write_keys(list: &KeyList, out: &mut dyn Write) -> io::Result<()> {
    out.write_all("\u{feff}".as_bytes())?;
    for (key, requests) in list.iter() {
        for _ in 0..requests {
            out.write_all(key)?;
            out.write_all(b"\r\n")?;
        }
    }
    Ok(())
}
