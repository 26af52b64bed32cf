//! State in, a scene out. Building one only reads, so any frame can be tested and exported.

mod balance;
mod cache;
mod chord;
mod clients;
mod exercise;
mod heading;
mod headline;
mod help;
mod layout;
mod overload;
mod panels;
mod pictures;
mod ring_view;
mod schemes;
mod sentences;
mod slide;
mod speech;
mod status;
mod subject;
mod versus;
mod worked;

use std::sync::Arc;

pub use heading::{Heading, view_name};
pub use help::{HelpSection, help};
pub use slide::slide;
pub use speech::{AnswerState, Speech, Tone, prompting};

use crate::app::{Analysis, App, Results, View};
use crate::scene::{Align, Board, Cut, LINE, Rect, Scene, Size, Surface};
use crate::text::Lang;
use layout::{lesson_code, waiting};
use panels::code;
use subject::Subject;

/// In fewer rows than this, the settings share theirs.
const ROOMY_ROWS: usize = 22;

/// The open view, and below it the settings.
pub fn picture(app: &App, surface: &dyn Surface, bounds: Rect) -> Scene {
    let mut board = Board::new(surface, bounds, app.lang());
    let mut area = bounds;
    let settings = area.take_bottom(LINE);
    area.take_bottom(board.measures.air);
    board.foot = (board.measures.has_grid && area.rows() < ROOMY_ROWS)
        .then(|| Rect { x0: settings.x0 + status::width(&board, app), ..settings });
    lay_out(&mut board, area, app);
    let settings = Rect { x1: board.foot.unwrap_or(settings).x1, ..settings };
    // A page's picture has a margin of its own, which is that of the words below it.
    let settings = if board.measures.has_grid { settings.padded(1.0, 0.0) } else { settings };
    status::lay_out(&mut board, settings, Align::Left, app);
    let mut scene = board.finish();
    scene.point_at(app.pointing());
    scene
}

/// Where a window is too small for the whole picture, the ring fills it and the rest is a scroll away.
pub fn scrolling_size(app: &App, window: Size) -> Size {
    const BELOW_THE_RING: f64 = 30.5;
    /// The least height of any view on a wide screen.
    const WIDE_PICTURE: f64 = 38.0;
    /// A tall picture is squeezed by so much, which is better than a scroll of a line or two.
    const SQUEEZE: f64 = 8.0;
    let is_alone = app.practice().is_none() && ring_view::stands_alone(app);
    let least = match app.state().view {
        View::Ring if is_alone => 28.0,
        _ if !window.to_rect().is_narrow() => WIDE_PICTURE,
        View::Ring | View::Chord => window.height.min(window.width - 4.0) + BELOW_THE_RING,
        View::Balance | View::Cache => 36.0,
        View::Versus | View::Clients | View::Schemes => 48.0,
    };
    let squeezed = if least > WIDE_PICTURE { (least - SQUEEZE).max(WIDE_PICTURE) } else { least };
    let is_enough = window.height >= squeezed;
    let height = match app.state().view {
        _ if is_enough => window.height,
        // The window ends just where the details begin.
        View::Ring if !is_alone && window.to_rect().is_narrow() => window.height + BELOW_THE_RING,
        _ => least,
    };
    Size::new(window.width, height)
}

/// The ring alone, for print. Unless it `has_owners`, it leaves those for a student to find.
pub fn figure(
    analysis: &Analysis,
    pins: &[Arc<str>],
    has_owners: bool,
    surface: &dyn Surface,
    lang: Lang,
) -> Scene {
    let mut board = Board::new(surface, Rect::new(0.0, 0.0, 58.0, 56.0), lang);
    pictures::ring::printed(&mut board, &Subject::printed(analysis, pins, has_owners));
    board.finish()
}

fn lay_out(board: &mut Board, area: Rect, app: &App) {
    match app.results() {
        Some(results) => view(board, area, app, &results),
        None => waiting(board, area),
    }
}

fn view(board: &mut Board, mut area: Rect, app: &App, results: &Results) {
    // While a point is held the results are a preview's, and the exercise's answer is not about them.
    if let Some(practice) = app.practice()
        && app.hold().is_none()
        && app.state().view != View::Chord
    {
        return exercise::lay_out(board, area, app, results, practice);
    }
    // The Ring view has a place of its own for a lesson's code.
    let has_place = app.state().view == View::Ring && ring_view::has_side(app);
    if let Some(text) = lesson_code(app)
        && !has_place
    {
        let below = area.take_bottom(code::size(board, text).height);
        code::lay_out(board, below.padded(1.0, 0.0), text);
    }
    match app.state().view {
        View::Ring => ring_view::lay_out(board, area, app, results),
        View::Versus => versus::lay_out(board, area, app, results),
        View::Balance => balance::lay_out(board, area, results),
        View::Cache => cache::lay_out(board, area, app, results),
        View::Clients => clients::lay_out(board, area, app, results),
        View::Schemes => schemes::lay_out(board, area, app, results),
        View::Chord => chord::lay_out(board, area, app, results),
    }
}
