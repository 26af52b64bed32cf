//! The two keys that write files. Each takes the first numbered name that is free.

use std::io;
use std::path::Path;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::app::App;
use crate::export::{svg, write_whole};
use crate::input::write_keys;
use crate::ui::{self, Look, Theme};

/// Returns what to tell the user.
pub fn lesson(app: &App) -> io::Result<String> {
    let [file, keys_file] = free_names("lesson", ["toml", "keys"]);
    let recording =
        app.record(&keys_file).ok_or_else(|| io::Error::other(app.lang.lesson_too_large()))?;
    let write_lesson =
        || write_whole(file.as_ref(), false, |out| out.write_all(recording.text.as_bytes()));
    let Some(keys) = &recording.keys else {
        return write_lesson().map(|()| app.lang.saved_lesson(&file));
    };
    write_whole(keys_file.as_ref(), false, |out| write_keys(keys, out))?;
    write_lesson().inspect_err(|_| drop(std::fs::remove_file(&keys_file)))?;
    Ok(app.lang.saved_lesson_with_keys(&file, &keys_file))
}

pub fn screen(app: &App, area: Rect, ascii: bool) -> io::Result<String> {
    let ([file], look) = (free_names("screen", ["svg"]), Look { ascii, ..Look::default() });
    let mut buffer = Buffer::empty(area);
    ui::draw(app, look, &mut buffer);
    write_whole(file.as_ref(), false, |out| {
        out.write_all(svg(&buffer, &Theme::new(app.shade, look)).as_bytes())
    })?;
    Ok(app.lang.saved_screen(file))
}

fn free_names<const N: usize>(kind: &str, extensions: [&str; N]) -> [String; N] {
    let names =
        |number: u32| extensions.map(|extension| format!("ringlab-{kind}-{number}.{extension}"));
    let is_free = |&number: &u32| {
        names(number).iter().all(|name| Path::new(name).symlink_metadata().is_err())
    };
    names((1..).find(is_free).unwrap_or(0))
}
