use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Writes a file whole or not at all. Unless told to replace, it fails with `AlreadyExists`.
pub fn write_whole(
    path: &Path,
    replace: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened by us, so that it gets the usual permissions and not a temporary file's.
    let file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    let file = out.into_inner().map_err(io::IntoInnerError::into_error)?;
    file.as_file().sync_all()?;
    let persisted = if replace { file.persist(path) } else { file.persist_noclobber(path) };
    persisted.map(drop).map_err(|error| error.error)
}
