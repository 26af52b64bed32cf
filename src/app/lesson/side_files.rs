//! The `.keys` and `.nodes` files beside a lesson.

use std::io::{self, Read};
use std::path::Path;

use super::recording::NodeSideFile;
use super::{LessonError, Start};
use crate::app::{NodeSpec, checksum};
use crate::engine::{KeySource, Keys};
use crate::input::{FileError, KeyFormat, read_keys};

/// Opens a file in the lesson's own folder, given its bare name.
pub type ReadBeside<'a> = &'a dyn Fn(&str) -> io::Result<Box<dyn Read>>;

/// Room for the most nodes with the longest names, even if every letter needs an escape.
const MAX_NODES_BYTES: usize = 64 << 20;

pub fn read_text(file: impl Read, most: usize) -> Result<String, LessonError> {
    let mut bytes = vec![];
    let mut text = String::new();
    if file.take(most as u64 + 1).read_to_end(&mut bytes).map_err(LessonError::Io)? > most {
        return Err(LessonError::TooLarge { mebibytes: most >> 20 });
    }
    let mut decoder =
        encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(&bytes[..]);
    decoder.read_to_string(&mut text).map_err(LessonError::Io)?;
    Ok(text)
}

/// Only a bare name with our own extension is taken, so that someone else's lesson cannot read
/// your other files into an export.
fn open(name: &str, kind: &'static str, beside: ReadBeside) -> Result<Box<dyn Read>, LessonError> {
    let bare = Path::new(name).file_name().is_some_and(|file| file == name);
    if !(bare && name.ends_with(&format!(".{kind}"))) {
        return Err(LessonError::FileElsewhere(kind));
    }
    beside(name).map_err(|error| LessonError::SideFile(name.into(), FileError::Io(error).into()))
}

pub fn key_file(name: &str, start: &Start, beside: ReadBeside) -> Result<Keys, LessonError> {
    let format = start.keys_format.unwrap_or(KeyFormat::Lines);
    let keys = read_keys(open(name, "keys", beside)?, format)
        .map_err(|error| LessonError::SideFile(name.into(), error))?;
    if let Some(wanted) = &start.keys_checksum
        && let KeySource::Listed(list) = keys.source()
        && *wanted != checksum(list)
    {
        return Err(LessonError::OtherSideFile { name: name.into(), kind: "keys" });
    }
    Ok(keys)
}

pub fn node_file(
    name: &str,
    start: &Start,
    beside: ReadBeside,
) -> Result<Vec<NodeSpec>, LessonError> {
    let text = read_text(open(name, "nodes", beside)?, MAX_NODES_BYTES)?;
    let file: NodeSideFile = toml::from_str(&text).map_err(|error| LessonError::Toml {
        message: error.message().into(),
        in_commands: false,
    })?;
    if start.nodes_checksum.as_ref().is_some_and(|wanted| *wanted != file.checksum()) {
        return Err(LessonError::OtherSideFile { name: name.into(), kind: "nodes" });
    }
    Ok(file.nodes)
}
