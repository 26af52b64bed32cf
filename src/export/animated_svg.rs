//! One SVG that plays a lesson in a loop, with no script, so that a README can show it.

use std::collections::BTreeMap;

use super::renderer::{FRAME, LessonRenderer};
use super::svg::opening;
use super::tiles::{Tiles, places};

pub fn animated_svg(renderer: &LessonRenderer) -> String {
    let (theme, mut tiles) = (renderer.theme(), Tiles::default());
    let (mut frames, mut times) = (vec![], vec![0.0]);
    for slide in renderer.slides(true) {
        for (index, frame) in slide.frames.iter().enumerate() {
            let length = if index + 1 == slide.frames.len() { slide.hold } else { FRAME };
            times.push(times[frames.len()] + length.as_secs_f64());
            frames.push(tiles.cut(frame, &theme));
        }
    }

    // The tiles that are on screen from one frame until another.
    let mut stretches: BTreeMap<(usize, usize), String> = BTreeMap::new();
    for (slot, place) in places(renderer.size).enumerate() {
        let mut start = 0;
        for run in frames.chunk_by(|a, b| a[slot] == b[slot]) {
            *stretches.entry((start, start + run.len())).or_default() +=
                &format!("<use xlink:href=\"#t{}\" {place}/>", run[0][slot]);
            start += run.len();
        }
    }
    let total = times[frames.len()];
    let group = |((start, end), uses): ((usize, usize), String)| {
        // A viewer that does not animate shows the last frame. Inkscape heeds only `display`.
        let still = if end == frames.len() { "inline" } else { "none" };
        format!(
            "<g display=\"{still}\"><animate attributeName=\"display\" calcMode=\"discrete\" \
             values=\"none;inline;none\" \
             keyTimes=\"0;{:.5};{:.5}\" dur=\"{total}s\" repeatCount=\"indefinite\"/>{uses}</g>\n",
            times[start] / total,
            times[end] / total,
        )
    };
    let groups: String = stretches.into_iter().map(group).collect();
    format!("{}{}{groups}</svg>\n", opening(renderer.size, &theme), tiles.definitions())
}
