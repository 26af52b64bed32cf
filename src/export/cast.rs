//! asciicast v2: a header, and then a line for each piece of output.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::json;

use super::ansi::{Painter, as_one_update};
use super::renderer::LessonRenderer;
use crate::app::App;
use crate::paint::Look;
use crate::text::safe;
use crate::ui;

const FRAME: Duration = Duration::from_micros(62_500);

pub fn cast(renderer: &LessonRenderer, look: Look) -> String {
    let (width, height) = renderer.size;
    let title = safe(renderer.lesson.title.get(renderer.lang));
    let mut lines = vec![
        json!({ "version": 2, "width": width, "height": height, "title": title }),
        json!([0.0, "o", "\x1b[?25l"]),
    ];
    let mut painter = Painter::default();
    let mut now = Duration::ZERO;
    for slide in renderer.play(Some(FRAME), |app| screen(app, look, renderer.size)) {
        for frame in &slide.frames {
            lines.push(json!([now.as_secs_f64(), "o", as_one_update(painter.changes(frame))]));
            now += FRAME;
        }
        now += slide.hold;
    }
    lines.push(json!([now.as_secs_f64(), "o", format!("\x1b[{height};1H\x1b[?25h")]));
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Without its footer, whose keys would do nothing in a recording.
fn screen(app: &App, look: Look, (columns, rows): (u16, u16)) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows + 1));
    ui::draw(app, look, &mut buffer);
    buffer.resize(Rect::new(0, 0, columns, rows));
    buffer
}
