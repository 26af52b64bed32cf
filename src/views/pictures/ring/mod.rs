//! The picture of the ring: band, points, keys, machines, and what flows between them.

mod band;
mod face;
mod fingers;
mod keys;
mod machines;
mod pins;
mod points;
mod ribbons;

pub use fingers::Link;
pub use machines::Seat;
pub use points::point_meaning;

use super::legend::{self, LegendEntry, Sample};
use crate::app::Figure;
use crate::engine::{Finger, Position, Ring, Trace};
use crate::scene::{Align, Band, Board, Cut, LINE, Rect, Spot, Text};
use crate::text::shorten;
use crate::views::Subject;

/// A subject laid out on a circle.
struct Circle<'a> {
    subject: &'a Subject<'a>,
    band: Band,
    /// The room that it and its labels have.
    area: Rect,
    /// How many positions go once round.
    size: u64,
    trace: Option<Trace>,
    /// Whether there are too many points to draw each.
    is_dense: bool,
}

/// Returns where the machines stand.
pub fn lay_out(board: &mut Board, mut area: Rect, subject: &Subject) -> Vec<Seat> {
    let below = area.take_bottom(LINE);
    let circle = Circle::new(board, area, subject);
    let mut legend = vec![];
    face::lay_out_zero(board, &circle);
    legend.extend(band::lay_out(board, &circle));
    let seats = machines::seat(board, &circle);
    let keys = keys::lay_out(board, &circle, &mut legend);
    if subject.shows_change && subject.stock().moved > 0 {
        ribbons::lay_out(board, &circle, &seats, &keys);
    } else if circle.trace.is_none() && subject.has_owners {
        machines::lay_out_spokes(board, &circle, &seats);
    }
    pins::lay_out_walks(board, &circle, &seats);
    machines::lay_out(board, &circle, &seats);
    legend.splice(0..0, points::lay_out(board, &circle));
    pins::lay_out(board, &circle);
    machines::lay_out_notes(board, &circle, &seats);
    face::lay_out_scale(board, &circle);
    legend::lay_out(board, below, Align::Centre, legend);
    seats
}

/// With Chord's fingers in place of the machines. `legend` says what they are.
pub fn with_fingers(
    board: &mut Board,
    mut area: Rect,
    subject: &Subject,
    links: &[Link],
    lit: &[Finger],
    legend: String,
) {
    let below = area.take_bottom(LINE);
    let circle = Circle { trace: None, ..Circle::new(board, area, subject) };
    face::lay_out_zero(board, &circle);
    band::lay_out(board, &circle);
    fingers::lay_out(board, &circle, links, lit);
    points::lay_out(board, &circle);
    pins::lay_out(board, &circle);
    fingers::lay_out_names(board, &circle, links);
    face::lay_out_scale(board, &circle);
    legend::lay_out(
        board,
        below,
        Align::Centre,
        vec![LegendEntry { sample: Sample::Word(Text::plain("━ ")), words: legend }],
    );
}

/// With no machines. Below it stand the names that its labels stand for, and the scene grows to hold them.
pub fn printed(board: &mut Board, subject: &Subject) {
    const MOST_LISTED: usize = 26;
    let circle = Circle::new(board, board.scene.bounds, subject);
    face::lay_out_zero(board, &circle);
    let mut entries = Vec::from_iter(band::lay_out(board, &circle));
    points::lay_out(board, &circle);
    keys::lay_out_names(board, &circle);
    pins::lay_out_walks(board, &circle, &[]);
    pins::lay_out(board, &circle);
    band::lay_out_heirs(board, &circle);

    for node in subject.ids().map(|id| subject.node(id)) {
        let needs_entry = circle.is_dense || subject.label(node) != node.name;
        if needs_entry && subject.ids().len() <= MOST_LISTED {
            let name = if subject.label(node) == node.name {
                String::new()
            } else {
                shorten(&node.name, 32)
            };
            entries.push(LegendEntry {
                sample: Sample::Word(Text::chip(subject.label(node), subject.ink(node))),
                words: name,
            });
        }
    }
    let widest = entries.iter().map(|entry| entry.width(board)).fold(1.0, f64::max);
    let across = (circle.area.width() / (widest + 2.0)).max(1.0) as usize;
    while !entries.is_empty() {
        board.scene.bounds.y1 += 2.4;
        let row = { board.scene.bounds }.take_bottom(LINE);
        legend::lay_out(
            board,
            row,
            Align::Centre,
            entries.drain(..across.min(entries.len())).collect(),
        );
    }
}

impl<'a> Circle<'a> {
    fn new(board: &Board, area: Rect, subject: &'a Subject<'a>) -> Self {
        let cluster = subject.transition.after.cluster();
        let is_clock = cluster.settings().circle.is_some();
        // The margins are for the names of the points.
        let across = if is_clock { 5.5 } else { 4.0 };
        let down = if board.is_coarse() { LINE } else { 3.0 };
        let squash = board.surface.squash();
        let outer =
            (area.width() / 2.0 - across).min((area.height() / 2.0 - down) / squash).max(4.0);
        let points = subject.transition.after.placement().ring().map_or(0, Ring::len);
        let is_dense = points as f64 > outer * if board.is_coarse() { 3.2 } else { 4.5 };
        let (outer, thickness) = if board.is_coarse() {
            (outer.floor(), (outer / 9.0).clamp(2.0, 5.0).round())
        } else {
            (outer, outer * 0.1)
        };
        let centre = if board.has_grid() { area.center().floor() } else { area.center() };
        let shows_all = subject.figure == Figure::Whole && !is_clock;
        Self {
            subject,
            band: Band { centre, inner: outer - thickness, outer, squash },
            area,
            size: if shows_all { 1 << 32 } else { subject.analysis.keys.hash().circle() },
            trace: subject.trace(),
            is_dense,
        }
    }

    /// How far round the circle a position is, from 0 to 1.
    fn turn(&self, position: Position) -> f64 {
        f64::from(position.0) / self.size as f64
    }

    /// How far round the circle the hash can reach, from 0 to 1.
    fn reach(&self) -> f64 {
        self.subject.analysis.keys.hash().circle() as f64 / self.size as f64
    }

    fn ring(&self) -> Option<&'a Ring> {
        self.subject.transition.after.placement().ring()
    }

    fn is_clock(&self) -> bool {
        self.subject.transition.after.cluster().settings().circle.is_some()
    }

    fn has_one_point_each(&self) -> bool {
        self.ring().is_some_and(|ring| ring.len() == self.subject.transition.after.cluster().len())
    }

    /// How much thicker an arc grows, inwards, when it stands out.
    fn swelling(&self) -> f64 {
        self.band.thickness() * 0.55
    }

    /// The radius at which keys stand, inside the thickest arc.
    fn lane(&self) -> f64 {
        self.band.inner - self.swelling() - 0.75
    }

    fn circumference(&self) -> f64 {
        std::f64::consts::TAU * self.band.outer
    }

    /// Places for a label of this size outside the band, the nearest to `turn` first.
    fn places_outside(&self, board: &Board, turn: f64, text: &Text) -> Vec<Rect> {
        let clearance = match (board.is_coarse(), board.has_grid()) {
            (true, _) => 0.2,
            // The grid may move a label nearer.
            (false, true) => 1.2,
            (false, false) => 0.85,
        };
        let place = |(out, along): (f64, f64)| {
            let radius = self.band.outer + clearance + out;
            let place = self.band.beside(
                turn + along / self.circumference(),
                radius,
                1.0,
                board.measure(text),
            );
            board.surface.snap(place)
        };
        let tries = [
            (0.0, 0.0),
            (0.8, 0.0),
            (0.0, 1.2),
            (0.0, -1.2),
            (0.0, 2.4),
            (0.0, -2.4),
            (2.0, 0.0),
            (2.0, 2.0),
            (2.0, -2.0),
            (4.0, 0.0),
        ];
        let bounds = self.area.inflate(0.01, 0.01);
        let is_outside = |place: &Rect| {
            let inner = place.padded(0.3, 0.7);
            let centre = self.band.centre;
            let nearest = Spot::new(
                centre.x.min(inner.x1).max(inner.x0),
                centre.y.min(inner.y1).max(inner.y0),
            );
            bounds.contains_rect(*place) && self.band.radius_of(nearest) >= self.band.outer
        };
        tries.into_iter().map(place).filter(is_outside).collect()
    }

    /// The same, inside `radius`.
    fn places_inside(&self, board: &Board, turn: f64, radius: f64, text: &Text) -> Vec<Rect> {
        let tries = [
            (0.0, 0.0),
            (0.0, 1.0),
            (0.0, -1.0),
            (2.0, 0.0),
            (0.0, 2.2),
            (0.0, -2.2),
            (3.6, 0.0),
            (2.0, 3.0),
            (2.0, -3.0),
        ];
        let place = |(depth, along): (f64, f64)| {
            self.band.beside(
                turn + along / self.circumference(),
                radius - depth,
                -1.0,
                board.measure(text),
            )
        };
        tries.into_iter().map(place).collect()
    }
}
