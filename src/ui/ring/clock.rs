//! What a small circle has besides: a scale, and its keys by name.

use super::Picture;
use super::flights::round_numbers;
use crate::app::Action;
use crate::text::{safe_bytes, shorten};
use crate::ui::braille::Braille;
use crate::ui::{Area, Canvas};

const MOST_MARKS: u64 = 12;

/// Round numbers outside the band, wherever no point's name is in the way.
pub fn scale(canvas: &mut Canvas, area: Area, picture: &Picture) {
    let (theme, circle, size) = (canvas.theme, picture.circle, picture.size);
    let step = match size {
        _ if !picture.is_clock() => return,
        16.. if size.is_power_of_two() => size / 8,
        _ => round_numbers().find(|step| size <= step * MOST_MARKS).unwrap_or(size),
    };
    let mut ticks = Braille::default();
    for mark in (step..size).step_by(step as usize) {
        let (turn, text) = (mark as f64 / size as f64, mark.to_string());
        let own = circle.label(turn, circle.outer + 0.3, 1.0, text.len() as i32);
        if area.holds(own)
            && canvas.is_free(Area { x: own.x - i32::from(turn > 0.5), w: own.w + 1, ..own })
        {
            canvas.label(own, text, theme.quiet());
            canvas.explain_one_of("scale", own, |lang| lang.means_scale(mark, size - 1));
            ticks.line(
                circle.at(turn, circle.outer),
                circle.at(turn, circle.outer + 0.8),
                theme.muted,
            );
        }
    }
    ticks.draw_behind(canvas);
}

pub fn names_keys(picture: &Picture) -> bool {
    picture.is_clock()
        && picture.scene.analysis.keys.keys().len() as f64 <= picture.circle.inner * 1.6
}

/// Each key in its owner's colour. One that has just moved, or is picked as an answer, is on a chip.
pub fn keys(canvas: &mut Canvas, picture: &Picture) {
    let (theme, circle, keys) = (canvas.theme, picture.circle, &picture.scene.analysis.keys);
    let pins = &picture.scene.app.state().pins;
    let practice = picture.scene.app.open_practice();
    let (choices, picked) =
        practice.map(|it| (it.exercise.choices(), it.given())).unwrap_or_default();
    let mut taken: Vec<Area> = vec![];
    for key in keys
        .keys()
        .sample(keys.keys().len())
        .iter()
        .filter(|key| !pins.iter().any(|pin| pin.as_bytes() == *key))
    {
        let (position, name) = (keys.position(key), shorten(&safe_bytes(key), 6));
        let (turn, patch) = (picture.turn(position), picture.recolouring.patch(position));
        let colour = match patch.owner {
            Some(_) => picture.recolouring.colour(patch, theme),
            None if picture.scene.has_owners() => theme.bad,
            None => theme.text,
        };
        let name = if patch.lost { format!("✗{name}") } else { name };
        let stands_out = patch.changed && picture.scene.shows_change() || picked.contains(&name);
        let place = |depth| circle.label(turn, circle.inner - depth, -1.0, canvas.width(&name));
        let clear = |own: &Area| taken.iter().all(|other| !other.inset(-1, 0).overlaps(*own));
        let Some(own) = [0.6, 2.6, 3.6].map(place).into_iter().find(clear) else {
            let (x, y) = circle.cell(turn, circle.inner - 1.0);
            if canvas.is_blank(x, y) {
                canvas.put(x, y, '•', theme.ink(colour));
            }
            continue;
        };
        canvas.label(own, &name, if stands_out { theme.chip(colour) } else { theme.bold(colour) });
        let owner = patch.owner.map_or("-", |id| picture.side.migration[id].node.tag());
        canvas.explain_one_of("key", own, |lang| {
            if patch.lost {
                lang.means_lost_key(position)
            } else if picture.scene.has_owners() {
                lang.means_key(position, owner)
            } else {
                lang.means_bare_key(position)
            }
        });
        if let Some(index) = choices.iter().position(|choice| *choice == name) {
            canvas.on_click(own.inset(-1, 0), Action::Answer(index));
        }
        taken.push(own);
    }
}
