//! One page that plays a lesson, and needs nothing else.

use serde_json::json;

use super::renderer::{FRAME, LessonRenderer};
use super::svg::{CELL, hex, opening};
use super::tiles::{Tiles, places};
use crate::text::{Lang, safe};

pub fn html(renderer: &LessonRenderer) -> String {
    let (theme, mut tiles) = (renderer.theme(), Tiles::default());
    let slides: Vec<_> = renderer
        .slides(true)
        .map(|slide| {
            let [frames, answers] = [slide.frames, slide.answers]
                .map(|frames| Vec::from_iter(frames.iter().map(|frame| tiles.cut(frame, &theme))));
            json!({ "frames": frames, "answers": answers, "targets": slide.targets })
        })
        .collect();
    let slots: String = places(renderer.size).map(|place| format!("<use {place}/>")).collect();
    format!(
        include_str!("page.html"),
        lang = if renderer.lang == Lang::Zh { "zh-Hans" } else { "en" },
        title = html_escape::encode_text(&safe(renderer.lesson.title.get(renderer.lang))),
        paper = hex(theme.paper),
        muted = hex(theme.muted),
        picture =
            format_args!("{}{}{slots}</svg>", opening(renderer.size, &theme), tiles.definitions()),
        keys = renderer.lang.page_keys(),
        slides = json!(slides),
        frame = FRAME.as_millis(),
        cell = json!(CELL),
        script = include_str!("player.js"),
    )
}
