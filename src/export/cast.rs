//! asciicast v2: a header, and then a line for each piece of output.

use std::time::Duration;

use serde_json::json;

use super::Painter;
use super::renderer::{FRAME, LessonRenderer};
use crate::text::safe;

pub fn cast(renderer: &LessonRenderer) -> String {
    let (width, height) = renderer.size;
    let title = safe(renderer.lesson.title.get(renderer.lang));
    let mut lines = vec![
        json!({ "version": 2, "width": width, "height": height, "title": title }),
        json!([0.0, "o", "\x1b[?25l"]),
    ];
    let (mut painter, mut now) = (Painter::default(), Duration::ZERO);
    for slide in renderer.slides(true) {
        for frame in &slide.frames {
            lines.push(json!([now.as_secs_f64(), "o", painter.paint(frame)]));
            now += FRAME;
        }
        now += slide.hold;
    }
    lines.push(json!([now.as_secs_f64(), "o", format!("\x1b[{height};1H\x1b[?25h")]));
    lines.iter().map(|line| format!("{line}\n")).collect()
}
