//! View 1: the ring, the histogram, and what moved.

use crate::app::lesson::Player;
use crate::app::{App, Figure, Part, Results};
use crate::ui::panels::{histogram, moved, strip, trace};
use crate::ui::ring::{self, Style, bend};
use crate::ui::{Area, Canvas};

/// The least height at which the ring stays in sight above the zoom strip.
const RING_ABOVE_STRIP: i32 = 17;

pub fn draw(canvas: &mut Canvas, mut area: Area, app: &App, results: &Results) {
    let analysis = results.analysis;
    let (state, side) = (app.state(), &analysis.ours);
    if state.figure != Figure::Full {
        return bend::draw(canvas, area, app, analysis);
    }
    if let Some(zoom) = state.zoom {
        let shared = area.h >= RING_ABOVE_STRIP + strip::HEIGHT;
        let below;
        (area, below) = area.split_bottom(if shared { strip::HEIGHT } else { area.h });
        strip::draw(canvas, below, app, results, zoom);
        if !shared {
            return;
        }
    }
    let (picture, panels) = area.split_right(super::side_width(area));
    ring::draw(
        canvas,
        picture,
        app,
        analysis,
        side,
        Style { labelled: true, keys_per_token: None },
    );

    let (loads, details) =
        panels.split_top(histogram::height(side, panels.h - (panels.h * 2 / 5).max(7)));
    histogram::draw(canvas, loads, app, side);
    let pin_rows = state.pins.len() as i32 + 2;
    match state.traced() {
        Some(key) if details.h >= 24 => {
            let (upper, lower) = details.split_top(12);
            trace::draw(canvas, upper, side, key);
            moved::draw(canvas, lower, app, results);
        }
        Some(key) => trace::draw(canvas, details, side, key),
        // The list of pins names their owners, which a question may be asking for.
        None if state.pins.is_empty() || app.player().is_some_and(Player::is_asking) => {
            moved::draw(canvas, details, app, results);
        }
        None if side.before.is_none() && details.h < pin_rows + 6 => {
            trace::pins(canvas, details, app, side)
        }
        None if details.h >= pin_rows + 4 + 4 * i32::from(results.damage.is_some()) => {
            let (upper, lower) = details.split_bottom(pin_rows);
            moved::draw(canvas, upper, app, results);
            trace::pins(canvas, lower, app, side);
        }
        None => moved::draw(canvas, details, app, results),
    }

    for (part, area) in [(Part::Ring, picture), (Part::Histogram, loads), (Part::Details, details)]
    {
        if state.highlight.is_some_and(|lit| lit != part) {
            canvas.dim(area);
        }
    }
}
