//! The two keys that write files. Each takes the first numbered name that is free.

use std::io::{self, Write};
use std::path::Path;

use crate::app::lesson::Recording;
use crate::app::{App, Session};
use crate::export::{still, write_whole};
use crate::input::write_keys;
use crate::text::Lang;

/// A lesson that has been written.
pub struct Saved {
    pub file: String,
    /// What else the user should know of it.
    pub remarks: Vec<String>,
}

pub fn lesson(session: &Session, lang: Lang) -> io::Result<Saved> {
    let stem = free_stem("lesson", &["toml", "nodes", "keys"]);
    let recording = Recording::of(session, &stem, lang)
        .ok_or_else(|| io::Error::other(lang.lesson_too_large(1)))?;
    let mut written = vec![];
    if let Err(error) = write_files(&stem, &recording, &mut written) {
        for file in written {
            let _ = std::fs::remove_file(file);
        }
        return Err(error);
    }
    let file = written.pop().unwrap_or_default();
    let mut remarks = vec![];
    if recording.shortened {
        remarks.push(lang.saved_shortened());
    }
    if !written.is_empty() {
        remarks.push(lang.saved_beside(lang.list(&written)));
    }
    Ok(Saved { file, remarks })
}

/// The lesson comes last, so that it never exists without its side files.
fn write_files(stem: &str, recording: &Recording, written: &mut Vec<String>) -> io::Result<()> {
    let mut write = |extension: &str, contents: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        let file = format!("{stem}.{extension}");
        write_whole(file.as_ref(), false, contents).map(|()| written.push(file))
    };
    if let Some(nodes) = &recording.nodes {
        write("nodes", &|out| out.write_all(nodes.as_bytes()))?;
    }
    if let Some(keys) = &recording.keys {
        write("keys", &|out| write_keys(keys, out))?;
    }
    write("toml", &|out| out.write_all(recording.text.as_bytes()))
}

/// `size` is in cells.
pub fn screen(app: &App, size: (u16, u16)) -> io::Result<String> {
    let file = free_stem("screen", &["svg"]) + ".svg";
    write_whole(file.as_ref(), false, |out| out.write_all(still(app, size).as_bytes()))?;
    Ok(app.lang().saved_screen(file))
}

fn free_stem(kind: &str, extensions: &[&str]) -> String {
    let is_free = |stem: &String| {
        extensions
            .iter()
            .all(|extension| Path::new(&format!("{stem}.{extension}")).symlink_metadata().is_err())
    };
    (1u32..).map(|number| format!("ringlab-{kind}-{number}")).find(is_free).unwrap_or_default()
}
