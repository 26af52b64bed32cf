//! View 1: the ring, and beside it the answer, the loads and as much detail as there is room for.

use crate::app::{App, Figure, Part, Results};
use crate::engine::Ring;
use crate::text::count;
use crate::ui::headline::Headline;
use crate::ui::panels::{answer, code, histogram, moved, pins, strip, table, trace};
use crate::ui::ring::{Scene, bend};
use crate::ui::{Area, Canvas, pictures};

/// The least height at which the ring stays in sight above the zoom strip.
const RING_ABOVE_STRIP: i32 = 17;

pub fn has_side(app: &App) -> bool {
    app.state().figure.has_owners() && app.state().zoom.is_none()
}

pub fn draw(canvas: &mut Canvas, mut area: Area, app: &App, results: &Results) {
    let (state, analysis) = (app.state(), results.analysis);
    match state.figure {
        Figure::Line | Figure::Circle => return bend::draw(canvas, area, app, analysis),
        Figure::Blank => {
            return pictures::draw(canvas, area, Scene::new(app, analysis, &analysis.ours, true));
        }
        Figure::Full | Figure::Bare | Figure::Whole | Figure::Site => {}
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
    let (scene, text) = (
        Scene::new(app, analysis, &analysis.ours, true),
        super::lesson_code(app).filter(|_| has_side(app)),
    );
    let alone = match state.figure {
        Figure::Bare => state.pins.is_empty() && analysis.after.cluster.settings().circle.is_none(),
        Figure::Site => {
            analysis.change.is_none() && state.traced().is_none() && state.highlight.is_none()
        }
        _ => false,
    };
    if alone && text.is_none() {
        return pictures::draw(canvas, area, scene);
    }
    let (picture, side) =
        super::picture_and_side(area, text.map_or(0, |text| code::size(canvas, text).0));
    pictures::draw(canvas, picture, scene);
    // A figure that a question is not about would only distract from it.
    let asking = app.is_asking();
    let answers = state.traced().is_some()
        || !(asking || matches!(state.figure, Figure::Bare | Figure::Whole));
    // Beside the picture its place is kept, so that the panels do not jump.
    let (top, rest) = side.split_top(if answers || !area.is_narrow() {
        Headline::rows_in(area) + answer::WORDS
    } else {
        0
    });
    if answers {
        answer::draw(canvas, top, app, results);
    }
    // The table of a small circle needs every row.
    let gap =
        i32::from(side.h > 20 || side.h > 15 && analysis.after.cluster.settings().circle.is_none());
    let loads = panels(canvas, rest.split_top(gap).1, scene, results, text);

    let dimmed = match state.highlight {
        None => vec![],
        Some(Part::Ring) => vec![side],
        Some(Part::Histogram) => vec![picture],
        Some(Part::Details) => vec![picture, loads],
    };
    dimmed.into_iter().for_each(|area| canvas.dim(area));
}

/// What stands below the headline. Returns the histogram's area.
fn panels(
    canvas: &mut Canvas,
    mut area: Area,
    scene: Scene,
    results: &Results,
    text: Option<&str>,
) -> Area {
    let (Scene { app, side, .. }, state) = (scene, scene.app.state());
    if let Some(text) = text {
        let own;
        (area, own) = area.split_bottom(code::size(canvas, text).1);
        code::draw(canvas, own, text);
    }
    let nodes = (side.migration.nodes.len() as i32 + 2).min(8);
    let wants_loads = state.figure != Figure::Bare && text.is_none();
    if let Some(ring) =
        side.after.placement().ring().filter(|_| side.after.cluster().settings().circle.is_some())
    {
        return small_circle(canvas, area, scene, ring, wants_loads);
    }
    if let Some(key) = state.traced() {
        let rest =
            area.split_top(trace::draw(canvas, area.split_top(12).0, scene.analysis, key) + 1).1;
        let loads = rest
            .split_top(if wants_loads && area.h > 13 && rest.h >= nodes {
                histogram::height(side, rest.h)
            } else {
                0
            })
            .0;
        if loads.h > 0 {
            histogram::draw(canvas, loads, scene);
        }
        return loads;
    }
    if let Some(replicas) = scene.replicas()
        && replicas.outage.has_crash()
        && replicas.migration.moved > 0
        && area.h > nodes
    {
        let words = canvas.lang.rebuild_count(count(replicas.migration.moved));
        canvas.label(area.take_row(), words, canvas.theme.plain());
    }
    // The list of pins names their owners, which a question may be asking for.
    let listed = if app.is_asking() { 0 } else { state.pins.len() as i32 };
    let listed = listed.min(if wants_loads { (area.h - nodes).max(0) } else { area.h });
    let (loads, rest) =
        area.split_top(if wants_loads { histogram::height(side, area.h - listed) } else { 0 });
    if wants_loads {
        histogram::draw(canvas, loads, scene);
    }
    let (own, rest) = rest.split_top((rest.h > listed && listed > 0).into()).1.split_top(listed);
    pins::draw(canvas, own, scene);
    if rest.h > moved::LEAST_ROWS && wants_loads && !app.is_scripted() {
        moved::draw(canvas, rest.split_top(1).1, scene, results);
    }
    loads
}

/// The table of points comes first, and the loads and the pins follow if there is room.
fn small_circle(
    canvas: &mut Canvas,
    area: Area,
    scene: Scene,
    ring: &Ring,
    wants_loads: bool,
) -> Area {
    let Scene { app, side, .. } = scene;
    let rest = area.split_top(table::draw(canvas, area, scene, ring) + 1).1;
    let fits = wants_loads && rest.h >= side.migration.nodes.len() as i32 + 2;
    let (loads, rest) = rest.split_top(if fits { histogram::height(side, rest.h) } else { 0 });
    if fits {
        histogram::draw(canvas, loads, scene);
    }
    if app.state().traced().is_none() && !app.is_asking() {
        pins::draw(canvas, rest, scene);
    }
    loads
}
