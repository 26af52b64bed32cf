//! View 1: the ring, and beside it the answer, the loads and as much detail as there is room for.

use super::headline::Headline;
use super::layout;
use super::panels::{answer, code, histogram, moved, pins, slider, strip, table, trace};
use super::{Subject, pictures};
use crate::app::{App, Cue, Figure, Region, Results};
use crate::engine::Feature;
use crate::scene::{Board, Cut, LINE, Rect};

/// The least height at which the ring stays in sight above the zoom strip.
const RING_ABOVE_STRIP: f64 = 34.0;

pub fn has_side(app: &App) -> bool {
    app.state().figure.has_owners() && app.state().zoom.is_none()
}

/// Whether the picture has the whole view to itself.
pub fn stands_alone(app: &App) -> bool {
    let state = app.state();
    let is_plain = match state.figure {
        Figure::Line | Figure::Circle | Figure::Blank => true,
        Figure::Bare => state.pins.is_empty() && state.setup().cluster.settings().circle.is_none(),
        Figure::Site => {
            state.history.before().is_none()
                && state.traced().is_none()
                && state.highlight.is_none()
        }
        Figure::Full | Figure::Whole => false,
    };
    is_plain && !state.shows_chord && (!has_side(app) || layout::lesson_code(app).is_none())
}

/// A script shows it only with its chart, and a small circle needs the room for its table.
fn has_slider(board: &Board, app: &App) -> bool {
    let settings = app.state().setup().cluster.settings();
    board.surface.is_live()
        && settings.scheme.supports(Feature::Vnodes)
        && (app.holds_slider()
            || !app.is_scripted() && settings.circle.is_none() && app.state().traced().is_none())
}

pub fn lay_out(board: &mut Board, mut area: Rect, app: &App, results: &Results) {
    let state = app.state();
    let analysis = results.analysis;
    let subject = &Subject::new(app, analysis, &analysis.ours);
    match state.figure {
        Figure::Line => return pictures::line::lay_out(board, area, subject, 0.0),
        Figure::Circle => {
            return pictures::line::lay_out(
                board,
                area,
                subject,
                app.playback().progress(Cue::Bend),
            );
        }
        Figure::Blank => return pictures::lay_out(board, area, subject),
        Figure::Full | Figure::Bare | Figure::Whole | Figure::Site => {}
    }
    if let Some(zoom) = state.zoom {
        if area.height() < RING_ABOVE_STRIP + strip::HEIGHT {
            return strip::lay_out(board, area, subject, results, zoom);
        }
        strip::lay_out(board, area.take_bottom(strip::HEIGHT), subject, results, zoom);
    }
    let code = if has_side(app) { layout::lesson_code(app) } else { None };
    if stands_alone(app) {
        return pictures::lay_out(board, area, subject);
    }

    let least = code.map_or(0.0, |text| code::size(board, text).width);
    let (picture, mut side) = layout::picture_and_side(area, least);
    let has_figure = !matches!(state.figure, Figure::Bare | Figure::Whole);
    let has_answer = subject.traced.is_some() || subject.spells_out && has_figure;
    board.faded_if(state.highlight == Some(Region::Ring), |board| {
        let has_chart = has_answer && subject.traced.is_none() && state.luck_inputs().is_some();
        if has_chart && side.rows() < 26 {
            answer::lay_out_peak(board, side.take_top(Headline::height_in(board, area)), subject);
        } else if has_answer {
            let top = side.take_top(Headline::height_in(board, area) + answer::WORDS);
            answer::lay_out(board, top, subject, results);
        }
        if has_chart || has_slider(board, app) {
            lay_out_slider(board, &mut side, has_chart, results);
        }
        // The table of a small circle needs every row.
        if side.rows() > 12 || !board.has_grid() && side.rows() > 7 {
            side.take_top(if board.has_grid() { LINE } else { 1.2 });
        }
        if let Some(text) = code {
            code::lay_out(board, side.take_bottom(code::size(board, text).height), text);
        }
        let wants_loads = state.figure != Figure::Bare && code.is_none();
        Panels { subject, results, app, wants_loads }.lay_out(board, side);
    });
    let is_picture_faded = matches!(state.highlight, Some(Region::Histogram | Region::Details));
    board.faded_if(is_picture_faded, |board| pictures::lay_out(board, picture, subject));
}

/// At the foot of the panel, if that leaves room for the bars.
fn lay_out_slider(board: &mut Board, side: &mut Rect, has_chart: bool, results: &Results) {
    let nodes = results.analysis.ours.migration.nodes.len().min(6) as f64;
    let beside = |bars: f64| side.height() - slider::height(board) - (bars + 2.0) * LINE;
    if beside(nodes) < 0.0 {
        return;
    }
    let chart = match beside(2.0 * nodes - 1.0) {
        _ if !has_chart => 0.0,
        roomy @ 10.0.. => roomy.min(18.0) - LINE,
        _ => (beside(nodes) - LINE).clamp(0.0, 12.0),
    };
    slider::lay_out(board, side.take_bottom(slider::height(board) + chart), results);
    side.take_bottom(if board.has_grid() { 0.0 } else { 1.0 });
}

/// What stands below the headline.
struct Panels<'a> {
    subject: &'a Subject<'a>,
    results: &'a Results<'a>,
    app: &'a App,
    wants_loads: bool,
}

impl Panels<'_> {
    fn lay_out(&self, board: &mut Board, mut area: Rect) {
        let subject = self.subject;
        let census = subject.census();
        let small_ring = census.cluster().settings().circle.and(census.placement().ring());
        let has_table = small_ring.is_some() || subject.traced.is_some();
        if let Some(ring) = small_ring {
            table::lay_out(board, &mut area, subject, ring);
        } else if let Some(key) = subject.traced {
            trace::lay_out(board, &mut area, subject, key);
        }
        if has_table && !board.has_grid() {
            area.take_top(LINE / 2.0);
        }

        let bars = subject.migration().nodes.len().min(6) + 2;
        let has_loads = self.wants_loads && (!has_table || area.rows() >= bars);
        let spare = if has_loads { area.rows().saturating_sub(bars) } else { area.rows() };
        let listed =
            if subject.spells_out && subject.traced.is_none() { subject.pins.len() } else { 0 };
        let list_height = listed.min(spare) as f64 * LINE;
        if has_loads {
            let height = histogram::height(board, subject, area.height() - list_height);
            let loads = area.take_top(height);
            let is_faded = self.app.state().highlight == Some(Region::Details);
            board.faded_if(is_faded, |board| histogram::lay_out(board, loads, subject));
        }
        pins::lay_out(board, area.take_top(list_height), subject);
        if has_loads && area.rows() > moved::LEAST_ROWS && !self.app.is_scripted() {
            area.take_row();
            moved::lay_out(board, area, subject, self.results);
        }
    }
}
