//! Lessons as a page that plays them back, with no WebAssembly.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::{Value, json};

use super::{Patcher, frame_of, in_script, opening, packed, words};
use crate::app::App;
use crate::export::renderer::{FRAME, LessonRenderer};
use crate::text::safe;
use crate::ui;

/// The picture on a phone, in cells.
const TALL: (u16, u16) = (48, 32);
/// The rows of a screen that are not its picture.
const WORDS: u16 = 5;

/// Each step is a script of its own, so that the first shows while the rest are on their way.
pub fn recording(title: &str, lessons: &[LessonRenderer]) -> String {
    let mut page = opening(title);
    let Some(first) = lessons.first() else { return page };
    let contents = lessons.iter().map(|it| json!({ "title": safe(it.lesson.title.get(it.lang)), "steps": it.lesson.slides().len() }));
    let head = json!({ "frame": frame_of(first.lang, &first.theme()), "lessons": Value::from_iter(contents), "pace": FRAME.as_millis() });
    page += &format!(
        "<script>\nconst recording = {};\n{}</script>\n",
        in_script(&head),
        include_str!("recording.js")
    );
    for lesson in lessons {
        let (theme, wide) = (lesson.theme(), (lesson.size.0, lesson.size.1 - WORDS));
        let shoot = |app: &App| {
            let [(wide, drawn), (tall, _)] = [wide, TALL].map(|(columns, rows)| {
                let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
                let drawn = ui::draw_picture(app, lesson.look(), &mut buffer);
                (buffer, drawn)
            });
            ([wide, tall], words(app, &drawn))
        };
        for slide in lesson.shot(true, shoot) {
            let pictures = [0, 1].map(|layout| {
                let mut patcher = Patcher::default();
                let patches =
                    slide.frames.iter().map(|(frames, _)| patcher.patch(&frames[layout], &theme));
                packed(Value::from_iter(patches).to_string().as_bytes())
            });
            let answers = Value::from_iter(slide.answers.iter().map(|(_, words)| words.clone()));
            let step = json!({ "words": slide.frames.last().map(|(_, words)| words), "answers": answers, "pictures": pictures });
            page += &format!("<script>arrive({})</script>\n", in_script(&step));
        }
    }
    page
}
