//! One file a view.

mod balance;
mod cache;
mod clients;
mod ring;
mod schemes;
mod versus;

use super::{Area, Canvas, Rgb};
use crate::app::{Analysis, App, Change, Results, View, sentences};
use crate::text::count;

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, results: &Results) {
    let draw = match app.state().view {
        View::Ring => ring::draw,
        View::Versus => versus::draw,
        View::Balance => balance::draw,
        View::Cache => cache::draw,
        View::Clients => clients::draw,
        View::Schemes => schemes::draw,
    };
    draw(canvas, area, app, results);
}

/// The two sentences below the open view.
pub fn sentences(app: &App, results: &Results) -> [String; 2] {
    let (state, lang, analysis) = (app.state(), app.lang(), results.analysis);
    let own = match state.view {
        View::Ring | View::Versus => {
            state.traced().map(|key| sentences::trace(&analysis.ours.after, key, lang))
        }
        View::Balance => balance::sentences(lang, results),
        View::Cache => cache::sentences(app, results),
        View::Clients => clients::sentences(app, results),
        View::Schemes => schemes::sentences(app, results),
    };
    own.unwrap_or_else(|| match sentences::headline(analysis, lang) {
        Some(headline) => {
            let undone = if state.history.undone() { lang.undone() } else { String::new() };
            let remark = match (&analysis.change, results.damage) {
                (Some(Change::Replicas), Some(damage)) => {
                    Some(lang.copies_made(count(damage.copies.to_rebuild)))
                }
                _ => sentences::remark(analysis, results.modulo, lang),
            };
            [lang.join(&[undone, headline]), remark.unwrap_or_default()]
        }
        None => sentences::opening(analysis, state.selected(), app.player().is_none(), lang),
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

/// The name and colour of the scheme, and of `hash % N`.
fn rivals(canvas: &Canvas, analysis: &Analysis) -> [(String, Rgb); 2] {
    [
        (analysis.after.cluster.scheme().to_string(), canvas.theme.good),
        ("hash % N".into(), canvas.theme.bad),
    ]
}

/// The width of the column of panels beside a picture.
fn side_width(area: Area) -> i32 {
    (area.w * 2 / 5).clamp(34, 90).max(area.w - 2 * area.h - 24).min(area.w * 9 / 20).max(32)
}
