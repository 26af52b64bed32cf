//! The user's files, opened for the readers in `input`. An error names the file.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::input::{FileError, Includes, Located, NodeFile, WILDCARDS, read_nodes};
use crate::text::Lang;

pub const STANDARD_INPUT: &str = "-";

pub fn open(path: &Path) -> Result<Box<dyn Read>, Located<FileError>> {
    let source = if path == Path::new(STANDARD_INPUT) {
        standard_input()
    } else {
        File::open(path).map(|file| Box::new(file) as Box<dyn Read>)
    };
    Ok(source.map_err(FileError::Io)?)
}

/// Returns once there is something to read, so that no spinner covers what is being typed, or the
/// password prompt of a program that pipes into us.
fn standard_input() -> io::Result<Box<dyn Read>> {
    let mut input = io::stdin().lock();
    if input.is_terminal() {
        // A terminal can be read again after Ctrl-D, and a reader that looks ahead would do so.
        let mut typed = vec![];
        input.read_to_end(&mut typed)?;
        return Ok(Box::new(io::Cursor::new(typed)));
    }
    input.fill_buf()?;
    Ok(Box::new(input))
}

pub fn blame(path: &Path, error: &Located<FileError>, lang: Lang) -> anyhow::Error {
    anyhow!(lang.file_error_with_flag(&path.to_string_lossy(), error))
}

pub fn node_file(path: &Path, pool: Option<&str>, lang: Lang) -> Result<NodeFile> {
    let folder = Folder(path.parent().unwrap_or(path));
    open(path)
        .and_then(|file| read_nodes(file, pool, &folder))
        .map_err(|error| blame(path, &error, lang))
}

struct Folder<'a>(&'a Path);

impl Includes for Folder<'_> {
    fn matches(&self, pattern: &str) -> io::Result<Vec<String>> {
        // Two stars mean no more than one to nginx.
        let whole = Path::new(&glob::Pattern::escape(&self.0.to_string_lossy()))
            .join(pattern.replace("**", "*"));
        let has_wildcard = |part: &Path| part.to_string_lossy().contains(['*', '?', '[']);
        let folder = Path::new(pattern).ancestors().find(|folder| !has_wildcard(folder));
        self.0.join(folder.unwrap_or(Path::new(""))).join(".").metadata()?;
        let paths =
            glob::glob_with(&whole.to_string_lossy(), WILDCARDS).map_err(io::Error::other)?;
        paths.map(|path| Ok(std::path::absolute(path?)?.to_string_lossy().into())).collect()
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        let path = self.0.join(path);
        // Opening a pipe could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        Ok(Box::new(File::open(path)?))
    }
}

pub fn refuse_to_replace(path: &Path, force: bool, lang: Lang) -> Result<()> {
    anyhow::ensure!(force || path.symlink_metadata().is_err(), lang.already_exists(path.display()));
    Ok(())
}

/// Those of these files that writing would replace.
pub fn existing(paths: &[PathBuf]) -> Vec<&Path> {
    paths.iter().map(PathBuf::as_path).filter(|path| path.is_file()).collect()
}

pub fn note_replaced(paths: &[&Path], lang: Lang) {
    if !paths.is_empty() {
        let names = Vec::from_iter(paths.iter().map(|path| path.display()));
        super::note(&lang.replaced_files(lang.list(&names)));
    }
}

/// Writes a command's only file, and says so.
pub fn write_one(path: &Path, text: &str, force: bool, lang: Lang) -> Result<()> {
    let existed = path.is_file();
    write(path, text, force, lang)?;
    if existed {
        note_replaced(&[path], lang);
    }
    super::note(&lang.wrote(path.display()));
    Ok(())
}

/// Makes the folder too.
pub fn write(path: &Path, text: &str, force: bool, lang: Lang) -> Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| {
            crate::export::write_whole(path, force, |out| out.write_all(text.as_bytes()))
        })
        .map_err(|error| anyhow!(lang.in_file(path.display(), error)))
}
