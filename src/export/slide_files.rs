//! The files of an export to a folder: `01.svg`, `02.svg`, …

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::paint::svg::SIGNATURE;

/// A lesson within its limit has fewer than a million slides.
const MOST_DIGITS: usize = 6;

pub fn slide_paths(folder: &Path, slides: usize) -> Vec<PathBuf> {
    let digits = slides.to_string().len().max(2);
    numbered(folder, digits).take(slides).collect()
}

/// The slides of an earlier export that are not among `current`. A file counts only if we drew it
/// and no number before it is missing, so a slide that the user has saved under another number is safe.
pub fn leftover_slides(folder: &Path, current: &[PathBuf]) -> Vec<PathBuf> {
    let run = |digits| {
        let replaced = if numbered(folder, digits).next().as_ref() == current.first() {
            current.len()
        } else {
            0
        };
        numbered(folder, digits)
            .skip(replaced)
            .take_while(|path| path.exists())
            .filter(|path| is_ours(path))
    };
    (2..=MOST_DIGITS).flat_map(run).collect()
}

fn numbered(folder: &Path, digits: usize) -> impl Iterator<Item = PathBuf> {
    (1..10usize.pow(digits as u32)).map(move |slide| folder.join(format!("{slide:0digits$}.svg")))
}

fn is_ours(path: &Path) -> bool {
    let mut start = [0; SIGNATURE.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == SIGNATURE.as_bytes()
}
