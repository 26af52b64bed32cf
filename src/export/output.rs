use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// More symbolic links in a row than this are taken for a loop.
const MOST_LINKS: usize = 40;

/// Writes a file whole or not at all. Unless told to replace, it fails with `AlreadyExists`. A file
/// that is replaced keeps its permissions, and a symbolic link keeps pointing to it.
pub fn write_whole(
    path: &Path,
    replace: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let old = if replace { fs::metadata(path).ok() } else { None };
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe is written to, and never swapped for a file.
        return write(&mut File::options().write(true).open(path)?);
    }
    let path = if replace { target_of(path)? } else { path.into() };
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened by us, so that it gets the usual permissions and not a temporary file's.
    let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    // Through the plain file, whose errors do not name a temporary path.
    let mut out = BufWriter::new(file.as_file());
    write(&mut out)?;
    out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
    let persisted = if replace { file.persist(path) } else { file.persist_noclobber(path) };
    persisted.map(drop).map_err(|error| error.error)
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
fn target_of(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    fs::canonicalize(path)
}
