//! One file a view.

mod balance;
mod cache;
mod clients;
mod exercise;
mod overload;
mod ring;
mod schemes;
mod versus;

use super::panels::code;
use super::{Area, Canvas};
use crate::app::{Analysis, App, Results, View, sentences};

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, results: &Results) {
    // While a point is held the results are a preview's, and the exercise's answer is not about them.
    if let (Some(practice), None) = (app.practice(), app.hold()) {
        return exercise::draw(canvas, area, app, results, practice);
    }
    let draw = match app.state().view {
        View::Ring => ring::draw,
        View::Versus => versus::draw,
        View::Balance => balance::draw,
        View::Cache => cache::draw,
        View::Clients => clients::draw,
        View::Schemes => schemes::draw,
    };
    // The Ring view has a place of its own for a lesson's code.
    let (area, below) =
        match lesson_code(app).filter(|_| app.state().view != View::Ring || !ring::has_side(app)) {
            Some(text) => area.split_bottom(code::size(canvas, text).1),
            None => area.split_bottom(0),
        };
    code::draw(canvas, below.inset(1, 0), lesson_code(app).unwrap_or_default());
    draw(canvas, area, app, results);
}

fn lesson_code(app: &App) -> Option<&str> {
    app.scripted_player()?.step().code.as_deref()
}

/// The two sentences below the open view.
pub fn sentences(app: &App, results: &Results) -> [String; 2] {
    let (state, lang, analysis) = (app.state(), app.lang(), results.analysis);
    let own = match state.view {
        View::Ring if !state.figure.has_owners() && analysis.change.is_none() => state
            .pins
            .last()
            .map(|key| [sentences::place(&analysis.ours.after, key, lang), String::new()]),
        View::Ring | View::Versus => {
            state.traced().map(|key| sentences::trace(analysis, key, lang))
        }
        View::Balance => balance::sentences(lang, results),
        View::Cache => cache::sentences(app, results),
        View::Clients => clients::sentences(app, results),
        View::Schemes => schemes::sentences(app, results),
    };
    let of_copies =
        || if state.view == View::Ring { sentences::of_copies(analysis, lang) } else { None };
    let of_owners = || {
        let remark = sentences::remark(analysis, results.modulo, lang);
        Some([sentences::headline(analysis, lang)?, remark.unwrap_or_default()])
    };
    own.unwrap_or_else(|| match of_copies().or_else(of_owners) {
        Some([first, second]) if state.history.undone() => {
            [lang.join(&[lang.undone(), first]), second]
        }
        Some(sentences) => sentences,
        None => sentences::opening(analysis, state.selected(), app.is_exploring(), lang),
    })
}

pub fn waiting(canvas: &mut Canvas, area: Area) {
    canvas.label_centred(area, &canvas.lang.waiting(), canvas.theme.quiet());
}

/// A reason why there is nothing to draw.
fn explain(canvas: &mut Canvas, area: Area, text: &str) {
    let lines = canvas.wrap(text, area.w - 4);
    for (row, line) in area.centred(area.w, lines.len() as i32).rows().zip(lines) {
        canvas.label_centred(row, &line, canvas.theme.plain());
    }
}

/// The names of the two sides.
fn rivals(analysis: &Analysis) -> [String; 2] {
    let cluster = &analysis.after.cluster;
    [
        if cluster.is_modulo() { "hash % N".into() } else { cluster.scheme().to_string() },
        "hash % N".into(),
    ]
}

/// A picture, and the panels: beside it and at least so wide, or else below it.
fn picture_and_side(area: Area, least: i32) -> (Area, Area) {
    if area.is_narrow() {
        let (picture, side) = area.split_top((area.w / 2 - 2).min(area.h - 14).max(area.h / 2));
        return (picture, side.inset(1, 0));
    }
    let width = (area.w * 2 / 5).clamp(36, 90).max(area.w - 2 * area.h - 24).min(area.w * 9 / 20);
    let (picture, side) = area.split_right(width.max(32).max(least + 2));
    (picture, side.split_left(1).1.split_right((area.w > 80).into()).0)
}
