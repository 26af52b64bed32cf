//! The number line that bends into the ring. It has points and pinned keys, and no owners yet.

use std::f64::consts::{PI, TAU};

use super::band::fill;
use super::recolouring::ease;
use crate::app::{Analysis, App, Cue, Figure};
use crate::engine::Position;
use crate::text::{power_of_two, shorten};
use crate::ui::names::point_name;
use crate::ui::{Area, Canvas};

const MOST_POINTS: usize = 48;

/// An arc whose middle stays at the origin while its ends curl down. Lengths are in cell widths.
struct Curve {
    radius: f64,
    /// The angle that it spans.
    span: f64,
}

impl Curve {
    /// The cell at a fraction of the way along, and `out` to the outer side.
    fn at(&self, fraction: f64, out: f64) -> (f64, f64) {
        let (sin, cos) = ((fraction - 0.5) * self.span).sin_cos();
        ((self.radius + out) * sin, (self.radius - (self.radius + out) * cos) / 2.0)
    }
}

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, analysis: &Analysis) {
    let (theme, census) = (canvas.theme, &analysis.ours.after);
    let progress =
        if app.state().figure == Figure::Line { 0.0 } else { app.playback().progress(Cue::Bend) };
    let (bent, turned) =
        (ease((progress / 0.65).min(1.0)), ease(((progress - 0.65) / 0.35).max(0.0)));
    let ring = f64::from((area.h - 3).min(area.w / 2 - 8).max(3));
    let length = f64::from(area.w - 14) * (1.0 - bent) + TAU * ring * bent;
    let span = (TAU * bent).max(1e-4);
    let centre = (f64::from(area.x + area.w / 2), f64::from(area.y) + f64::from(area.h) / 2.0);
    let curve = Curve { radius: length / span, span };
    // The ends meet at the bottom; the closed ring then turns until 0 is at the top.
    let rise = curve.at(0.0, 0.0).1 / 2.0;
    let (sin, cos) = (PI * turned).sin_cos();
    let at = |fraction: f64, out: f64| {
        let (x, y) = curve.at(fraction, out);
        let y = (y - rise) * 2.0;
        (centre.0 + x * cos - y * sin, centre.1 + (x * sin + y * cos) / 2.0)
    };

    let mut covered = std::collections::BTreeMap::<(i32, i32), u64>::new();
    let steps = (length * 12.0) as i32;
    for (step, across) in (0..=steps).flat_map(|step| (-9..=9).map(move |across| (step, across))) {
        let (x, y) = at(f64::from(step) / f64::from(steps), f64::from(across) / 12.0);
        let (column, row) = ((x.rem_euclid(1.0) * 8.0) as u32, (y.rem_euclid(1.0) * 8.0) as u32);
        *covered.entry(super::circle::cell((x, y))).or_default() |=
            1 << (8 * row.min(7) + column.min(7));
    }
    for ((x, y), covered) in covered.into_iter().filter(|&((x, y), _)| area.contains(x, y)) {
        fill(canvas, x, y, covered, theme.faint.towards(theme.muted, 0.5));
    }

    let hash = census.cluster().key_hash();
    let fraction = |position: Position| f64::from(position.0) / hash.circle() as f64;
    let mark = |canvas: &mut Canvas, fraction: f64, side: f64, text: &str, style| {
        let columns = canvas.width(text);
        let place = |out: f64| {
            let (x, y) = at(fraction, side * out);
            Area::new((x - f64::from(columns) / 2.0).round() as i32, y.floor() as i32, columns, 1)
        };
        let mut places = (2..14).map(|out| place(f64::from(out)));
        let free =
            places.find(|&it| area.holds(it) && it.cells().all(|(x, y)| canvas.is_blank(x, y)));
        free.inspect(|&place| canvas.label(place, text, style));
    };
    let points = census.placement().ring().filter(|ring| ring.len() <= MOST_POINTS);
    for point in points.iter().flat_map(|ring| ring.points()) {
        let node = &census.cluster()[point.node];
        let single = points.is_some_and(|ring| ring.len() == census.cluster().len());
        let name = if single { format!(" {} ", node.tag()) } else { point_name(node, point) };
        let (x, y) = super::circle::cell(at(fraction(point.position), 0.0));
        canvas.put(x, y, ' ', theme.node_chip(node));
        mark(canvas, fraction(point.position), 1.0, &name, theme.node_chip(node));
    }
    for key in &app.state().pins {
        let place = fraction(census.position(key.as_bytes()));
        mark(canvas, place, -1.0, "◉", theme.strong());
        mark(canvas, place, -1.0, &shorten(key, 12), theme.strong());
    }
    mark(canvas, 0.0, 1.0, "0", theme.plain());
    if bent < 0.9 {
        mark(canvas, 1.0, 1.0, &format!("{}−1", power_of_two(hash.bits())), theme.plain());
    }
}
