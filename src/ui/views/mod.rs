//! One file a view.

pub mod balance;
pub mod cache;
pub mod clients;
pub mod ring;
pub mod schemes;
pub mod versus;

use super::{Area, Canvas, Rgb};
use crate::app::{Analysis, App, Change, View, sentences};
use crate::text::count;

/// The two sentences below the open view.
pub fn sentences(app: &App) -> [String; 2] {
    let Some(analysis) = app.findings.analysis.as_deref() else { return Default::default() };
    let own = match app.state.view {
        View::Ring | View::Versus => {
            app.state.traced().map(|key| sentences::trace(&analysis.ours.after, key, app.lang))
        }
        View::Balance => balance::sentences(app, analysis),
        View::Cache => cache::sentences(app, analysis),
        View::Clients => clients::sentences(app),
        View::Schemes => schemes::sentences(app, analysis),
    };
    own.unwrap_or_else(|| match sentences::headline(analysis, app.lang) {
        Some(headline) => {
            let undone = if app.state.history.undone() { app.lang.undone() } else { String::new() };
            let copies = app
                .findings
                .copies
                .map(|(copies, _)| app.lang.copies_made(count(copies.to_rebuild)));
            let remark = sentences::remark(analysis, app.findings.modulo.as_deref(), app.lang)
                .or(copies.filter(|_| analysis.change == Some(Change::Replicas)));
            [app.lang.join(&[undone, headline]), remark.unwrap_or_default()]
        }
        None => sentences::opening(analysis, app.state.selected(), app.player.is_none(), app.lang),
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
