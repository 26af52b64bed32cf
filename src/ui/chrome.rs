//! The rows that frame every view: tabs, and the footer of keys.

use strum::VariantArray;

use super::canvas::span;
use super::{Area, Canvas};
use crate::app::keymap::{Binding, bindings};
use crate::app::{Action, App, Mode, Show, View};
use crate::text::{Lang, shorten};

pub fn view_name(view: View, lang: Lang) -> String {
    match view {
        View::Ring => lang.view_ring(),
        View::Versus => lang.view_versus(),
        View::Balance => lang.view_balance(),
        View::Cache => lang.view_cache(),
        View::Clients => lang.view_clients(),
        View::Schemes => lang.view_schemes(),
    }
}

/// What stands above a lesson or an exercise.
pub struct Heading {
    pub title: String,
    /// `3/12`, or a practice's score.
    pub place: String,
    /// How far a lesson has come, from 0 to 1.
    pub done: Option<f64>,
}

impl Heading {
    pub fn of(app: &App) -> Option<Self> {
        let lang = app.lang();
        match app.mode() {
            Mode::Exploring => None,
            Mode::Presenting(player) => Some(Self {
                title: player.lesson.title.get(lang).into(),
                place: player.place(),
                done: Some((player.at + 1) as f64 / player.slides.len() as f64),
            }),
            Mode::Practising(practice) => Some(Self {
                title: lang.practice_title(practice.seed),
                place: lang.practice_score(practice.right, practice.answered),
                done: None,
            }),
        }
    }
}

pub fn header(canvas: &mut Canvas, mut area: Area, app: &App) {
    let (theme, lang) = (canvas.theme, canvas.lang);
    if area.w >= 72 {
        canvas.label(area.take_left(10), " ringlab ", theme.chip(theme.text));
    }
    if let Some(Heading { title, place, done }) = Heading::of(app) {
        let place = format!(" {place} ");
        canvas.label(area.take_right(canvas.width(&place)), place, theme.quiet());
        if let Some(done) = done {
            progress(canvas, area.take_right(area.w / 5), done);
        }
        let number = app.player().and_then(|player| player.number);
        let title = number.map_or(title.clone(), |number| format!("{} · {title}", number + 1));
        canvas.label(area, shorten(&title, area.w as usize - 1), theme.strong());
        return;
    }
    let roomy = area.w >= 62;
    let gap = if area.w >= 66 || !roomy { 2 } else { 1 };
    for (index, &view) in View::VARIANTS.iter().enumerate() {
        let named = roomy || view == app.state().view;
        let text = if named {
            format!("{} {}", index + 1, view_name(view, lang))
        } else {
            (index + 1).to_string()
        };
        let tab = area.take_left(canvas.width(&text) + gap);
        let style = if view == app.state().view {
            theme.bold(theme.accent).underlined()
        } else {
            theme.quiet()
        };
        canvas.label(tab, text, style);
        canvas.on_click(tab, Action::run(Show::View(view)));
    }
}

fn progress(canvas: &mut Canvas, track: Area, done: f64) {
    let theme = canvas.theme;
    for (index, (x, y)) in track.cells().enumerate() {
        let reached = (index as f64) < done * f64::from(track.w);
        let (glyph, style) =
            if reached { ('━', theme.ink(theme.accent)) } else { ('─', theme.rule()) };
        canvas.put(x, y, glyph, style);
    }
}

/// The keys that apply now. The least important are dropped first.
pub fn footer(canvas: &mut Canvas, area: Area, app: &App) {
    let theme = canvas.theme;
    let hint = |binding: &Binding| {
        let (rank, word) = binding.hint_in(app)?;
        Some((rank, binding.label(), word, binding.keys.first()?.1.clone()))
    };
    let mut hints: Vec<_> = bindings().iter().filter_map(hint).collect();
    let size = |canvas: &Canvas, key: &str, word: &str| canvas.width(key) + canvas.width(word) + 3;
    while hints.iter().map(|(_, key, word, _)| size(canvas, key, word)).sum::<i32>() > area.w {
        hints.remove((0..hints.len()).max_by_key(|&index| hints[index].0).unwrap_or(0));
    }
    let mut rest = area.inset(1, 0);
    for (_, key, word, action) in hints {
        let hint = rest.take_left(size(canvas, &key, &word));
        canvas.line(
            hint,
            &[span(key, theme.bold(theme.accent)), span(format!(" {word}"), theme.quiet())],
        );
        canvas.on_click(hint, action);
    }
}
