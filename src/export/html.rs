//! One page that plays a lesson, and needs nothing else.

use serde_json::json;

use super::film::{FRAME, Studio};
use super::svg::{CELL, hex, opening};
use super::tiles::{Tiles, places};
use crate::text::{Lang, safe};

pub fn html(studio: &Studio) -> String {
    let (theme, mut tiles) = (studio.theme(), Tiles::default());
    let slides: Vec<_> = studio
        .shots(true)
        .map(|shot| {
            let [frames, answers] = [shot.frames, shot.answers]
                .map(|frames| Vec::from_iter(frames.iter().map(|frame| tiles.cut(frame, &theme))));
            json!({ "frames": frames, "answers": answers, "targets": shot.targets })
        })
        .collect();
    let slots: String = places(studio.size).map(|place| format!("<use {place}/>")).collect();
    format!(
        include_str!("page.html"),
        lang = if studio.lang == Lang::Zh { "zh-Hans" } else { "en" },
        title = html_escape::encode_text(&safe(studio.lesson.title.get(studio.lang))),
        paper = hex(theme.paper),
        muted = hex(theme.muted),
        picture =
            format_args!("{}{}{slots}</svg>", opening(studio.size, &theme), tiles.definitions()),
        keys = studio.lang.page_keys(),
        slides = json!(slides),
        frame = FRAME.as_millis(),
        cell = json!(CELL),
        script = include_str!("player.js"),
    )
}
