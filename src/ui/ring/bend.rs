//! The number line that bends into the ring. It has points and pinned keys, and no owners yet.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use super::band::fill;
use super::circle::cell;
use super::recolouring::ease;
use crate::app::{Analysis, App, Cue, Figure};
use crate::engine::Position;
use crate::text::{circle_size, count, shorten};
use crate::ui::canvas::{Span, span};
use crate::ui::names::{point_meaning, point_name};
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

/// The line at one moment of its bending, placed in an area.
struct Line {
    curve: Curve,
    centre: (f64, f64),
    /// The ends meet at the bottom; the closed ring then turns until 0 is at the top.
    turned: f64,
    area: Area,
}

impl Line {
    fn new(area: Area, bent: f64, turned: f64) -> Self {
        let ring = f64::from((area.h - 3).min(area.w / 2 - 6).max(3));
        let length = f64::from(area.w - if area.is_narrow() { 6 } else { 14 }) * (1.0 - bent)
            + TAU * ring * bent;
        let span = (TAU * bent).max(1e-9);
        let centre = (f64::from(area.x + area.w / 2), f64::from(area.y) + f64::from(area.h) / 2.0);
        Self { curve: Curve { radius: length / span, span }, centre, turned, area }
    }

    fn at(&self, fraction: f64, out: f64) -> (f64, f64) {
        let ((x, y), (sin, cos)) = (self.curve.at(fraction, out), (PI * self.turned).sin_cos());
        let y = 2.0 * y - self.curve.at(0.0, 0.0).1;
        // A hair off the cells' edges, so that rounding cannot put a step in the straight line.
        (self.centre.0 + x * cos - y * sin, self.centre.1 + 1e-3 + (x * sin + y * cos) / 2.0)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut covered = BTreeMap::<(i32, i32), u64>::new();
        let steps = (self.curve.radius * self.curve.span * 12.0) as i32;
        for (step, across) in
            (0..=steps).flat_map(|step| (-9..=9).map(move |across| (step, across)))
        {
            let (x, y) = self.at(f64::from(step) / f64::from(steps), f64::from(across) / 12.0);
            let (column, row) =
                ((x.rem_euclid(1.0) * 8.0) as u32, (y.rem_euclid(1.0) * 8.0) as u32);
            *covered.entry(cell((x, y))).or_default() |= 1 << (8 * row.min(7) + column.min(7));
        }
        for ((x, y), covered) in covered.into_iter().filter(|&((x, y), _)| self.area.contains(x, y))
        {
            fill(canvas, x, y, covered, canvas.theme.faint.towards(canvas.theme.muted, 0.5));
        }
    }

    /// Text in the nearest free place on the outer side of the line, or on the inner if `side` is -1.
    fn mark(&self, canvas: &mut Canvas, fraction: f64, side: f64, (text, style): Span) -> Area {
        let columns = canvas.width(&text);
        let place = |out: i32| {
            let (x, y) = self.at(fraction, side * f64::from(out));
            let x =
                ((x - f64::from(columns) / 2.0).round() as i32).min(self.area.right() - columns);
            Area::new(x.max(self.area.x), y.floor() as i32, columns, 1)
        };
        let is_free =
            |it: &Area| self.area.holds(*it) && it.cells().all(|(x, y)| canvas.is_blank(x, y));
        let free = (2..14).map(place).find(is_free);
        free.inspect(|&place| canvas.label(place, text, style)).unwrap_or_default()
    }
}

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, analysis: &Analysis) {
    let (theme, census, placement) =
        (canvas.theme, &analysis.ours.after, analysis.ours.after.placement());
    let progress =
        if app.state().figure == Figure::Line { 0.0 } else { app.playback().progress(Cue::Bend) };
    let (bent, turned) =
        (ease((progress / 0.65).min(1.0)), ease(((progress - 0.65) / 0.35).max(0.0)));
    let (line, size) = (Line::new(area, bent, turned), census.cluster().key_hash().circle());
    line.draw(canvas);

    let fraction = |position: Position| f64::from(position.0) / size as f64;
    // Ten digits have room only while the line is straight.
    let numbered = bent == 0.0 || size <= 1000;
    let number = |canvas: &mut Canvas, position: Position, side: f64| {
        numbered
            .then(|| line.mark(canvas, fraction(position), side, span(position, theme.plain())));
    };
    let ring = placement.ring().filter(|ring| ring.len() <= MOST_POINTS);
    for point in ring.iter().flat_map(|ring| ring.points()) {
        let node = &census.cluster()[point.node];
        let name = match placement.label(point) {
            Some(label) if bent == 0.0 => format!(" {} ", shorten(&label, 12)),
            _ if ring.is_some_and(|ring| ring.len() == census.cluster().len()) => {
                format!(" {} ", node.tag())
            }
            _ => point_name(node, point),
        };
        let (x, y) = cell(line.at(fraction(point.position), 0.0));
        canvas.put(x, y, ' ', theme.node_chip(node));
        let own =
            line.mark(canvas, fraction(point.position), 1.0, span(name, theme.node_chip(node)));
        canvas.explain_one_of("point", own, |lang| point_meaning(placement, point, lang));
        number(canvas, point.position, 1.0);
    }
    for key in &app.state().pins {
        let position = census.position(key.as_bytes());
        let own = line.mark(canvas, fraction(position), -1.0, span('◉', theme.strong()));
        canvas.explain_one_of("pin", own, |lang| lang.means_pin(shorten(key, 24), position));
        line.mark(canvas, fraction(position), -1.0, span(shorten(key, 12), theme.strong()));
        if **key != position.to_string() {
            number(canvas, position, -1.0);
        }
    }
    let zero = line.mark(
        canvas,
        0.0,
        1.0,
        span(if turned < 1.0 { "0" } else { "      0 ──▶" }, theme.plain()),
    );
    canvas.explain(zero, |lang| lang.means_zero(count(size - 1)));
    if bent < 0.9 {
        let last =
            if size > 1 << 20 { format!("{}−1", circle_size(size)) } else { count(size - 1) };
        line.mark(canvas, 1.0, 1.0, span(last, theme.plain()));
    }
}
