//! The ring alone, as a drawing for a slide or a book. Letters and hatching say all that colour
//! does, so it prints in grey.

mod pen;

use std::f64::consts::TAU;

use super::svg::hex;
use crate::app::Transition;
use crate::engine::{Arcs, Node, NodeId, Point, Position, Ring, Route, ShiftId, Span, Stop};
use crate::text::{Lang, circle_size, shorten, width};
use crate::ui::{Rgb, Theme};
use pen::{Pen, at, spread};

/// Radii, from the centre outwards.
const HATCH: (f64, f64) = (206.0, 222.0);
const BAND: (f64, f64) = (226.0, 254.0);
const NAMES: f64 = 276.0;
const HALF: f64 = 350.0;

/// More points than this are not marked one by one.
const MOST_POINTS: usize = 64;
const MOST_LISTED: usize = 26;
/// Arcs are cut to so many steps of the circle, which is finer than print.
const STEPS: u64 = 7200;

pub struct Figure<'a> {
    pub side: &'a Transition,
    pub pins: &'a [String],
    pub theme: &'a Theme,
    pub lang: Lang,
    /// Whether arcs and pins say who owns them. An exercise leaves that to the student.
    pub owners: bool,
}

impl Figure<'_> {
    /// There is none under a scheme that has no ring.
    pub fn svg(&self) -> Option<String> {
        let (placement, mut pen) = (self.side.after.placement(), Pen::default());
        let (ring, arcs) = placement.ring().zip(placement.arcs())?;
        self.band(&mut pen, arcs);
        let hatched = self.moved(&mut pen, arcs);
        self.zero(&mut pen);
        self.points(&mut pen, ring);
        if self.owners {
            self.walks(&mut pen)
        } else {
            self.bare_keys(&mut pen)
        }
        let height = 2.0 * HALF - 20.0 + self.legend(&mut pen, hatched, ring.len() > MOST_POINTS);
        let (paper, ink, top) = (hex(self.theme.paper), self.ink(), 20.0 - HALF);
        Some(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{height}\" viewBox=\"-{HALF} {top} {0} {height}\" \
             font-family=\"Helvetica,Arial,'Liberation Sans','Noto Sans CJK SC','PingFang SC','Microsoft YaHei',sans-serif\" fill=\"{ink}\">\n\
             <defs><pattern id=\"hatch\" width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">\
             <rect width=\"1.6\" height=\"6\" fill=\"{ink}\"/></pattern></defs>\n\
             <rect x=\"-{HALF}\" y=\"{top}\" width=\"{0}\" height=\"{height}\" fill=\"{paper}\"/>\n{1}</svg>\n",
            2.0 * HALF,
            pen.svg,
        ))
    }

    fn ink(&self) -> String {
        hex(self.theme.text)
    }

    fn size(&self) -> u64 {
        self.side.after.cluster().key_hash().circle()
    }

    fn turn(&self, position: Position) -> f64 {
        f64::from(position.0) / self.size() as f64
    }

    fn colour(&self, node: &Node) -> Rgb {
        let grey = [225, 95, 175, 50, 135][node.seat() % 5];
        if self.theme.mono { Rgb(grey, grey, grey) } else { self.theme.colour(node) }
    }

    /// Spans as angles, with neighbours that have the same value joined. An arc reaches back to the
    /// position before its first, where the point behind it stands.
    fn runs<T: PartialEq>(&self, spans: impl Iterator<Item = (Span, T)>) -> Vec<((f64, f64), T)> {
        let step = |position: i64| {
            (position * STEPS as i64).div_euclid(self.size() as i64) as f64 / STEPS as f64
        };
        let mut runs: Vec<((f64, f64), T)> = vec![];
        for (span, value) in spans {
            let (from, to) = (step(i64::from(span.first.0) - 1), step(span.last.0.into()));
            match runs.last_mut() {
                Some(((_, end), last)) if *last == value => *end = to,
                _ if to > from => runs.push(((from, to), value)),
                _ => {}
            }
        }
        if let [((start, _), first), .., ((from, _), last)] = &mut runs[..]
            && first == last
        {
            *start = *from - 1.0;
            runs.pop();
        }
        runs
    }

    fn band(&self, pen: &mut Pen, arcs: &Arcs) {
        let (cluster, middle) = (self.side.after.cluster(), (BAND.0 + BAND.1) / 2.0);
        for (ends @ (from, to), owner) in self.runs(arcs.spans().map(|span| (span, span.owner))) {
            let Some(node) = owner.filter(|_| self.owners).map(|id| &cluster[id]) else { continue };
            pen.sector(ends, BAND, &format!("fill=\"{}\"", hex(self.colour(node))));
            if (to - from) * TAU * middle > 22.0 + 12.0 * node.tag().len() as f64 {
                let letters = if self.colour(node).is_dark() { "#ffffff" } else { "#000000" };
                pen.text(
                    at((from + to) / 2.0, middle),
                    "middle",
                    17.0,
                    node.tag(),
                    &format!("fill=\"{letters}\""),
                );
            }
        }
        for radius in [BAND.0, BAND.1] {
            pen.circle(
                (0.0, 0.0),
                radius,
                &format!("fill=\"none\" stroke=\"{}\" stroke-width=\"0.8\"", self.ink()),
            );
        }
    }

    /// Hatches the arcs that changed owner. Returns whether there are any.
    fn moved(&self, pen: &mut Pen, arcs: &Arcs) -> bool {
        let (migration, hash) = (&self.side.migration, self.side.after.cluster().key_hash());
        let before = self.side.before.as_ref().filter(|it| it.cluster().key_hash() == hash);
        let Some(old) = before.and_then(|it| it.placement().arcs()) else { return false };
        let change = |(span, now): (Span, Option<NodeId>)| {
            let ends = (
                span.owner.map(|id| migration.of_before(id)),
                now.map(|id| migration.of_after(id)),
            );
            (span, Some(ends).filter(|(was, now)| was != now))
        };
        let runs = self.runs(old.overlay(arcs).map(change));
        let tag = |id: Option<ShiftId>| id.map_or("×", |id| migration[id].node.tag());
        for &(ends @ (from, to), change) in &runs {
            let Some((was, now)) = change else { continue };
            pen.sector(
                ends,
                HATCH,
                &format!("fill=\"url(#hatch)\" stroke=\"{}\" stroke-width=\"0.6\"", self.ink()),
            );
            if to - from > 0.03 {
                pen.label(
                    (from + to) / 2.0,
                    HATCH.0 - 7.0,
                    -1.0,
                    16.0,
                    &format!("{} → {}", tag(was), tag(now)),
                    "",
                );
            }
        }
        runs.iter().any(|(_, change)| change.is_some())
    }

    fn zero(&self, pen: &mut Pen) {
        let (ink, top) = (self.ink(), NAMES + 32.0);
        pen.line(at(0.0, BAND.0), at(0.0, top + 9.0), &ink, 1.0);
        pen.text((7.0, -top), "start", 17.0, "0", "");
        pen.text((-7.0, -top), "end", 17.0, &circle_size(self.size()), "");
        pen.arrow((0.014, 0.075), top, &ink);
    }

    /// The points, and those of nodes that the change removed, each with its node.
    fn marked(&self, ring: &Ring) -> Vec<(Point, &Node)> {
        let migration = &self.side.migration;
        if ring.len() > MOST_POINTS {
            return vec![];
        }
        let old = self
            .side
            .before
            .iter()
            .filter_map(|it| it.placement().ring())
            .filter(|old| old.len() <= 2 * MOST_POINTS);
        let gone = old
            .flat_map(Ring::points)
            .map(|point| (point, &migration[migration.of_before(point.node)]))
            .filter(|(_, shift)| shift.id.is_none());
        let listed = ring.points().map(|point| (point, &migration[migration.of_after(point.node)]));
        let mut points =
            Vec::from_iter(listed.chain(gone).map(|(point, shift)| (point, &shift.node)));
        points.sort_by_key(|(point, _)| point.position);
        points
    }

    fn points(&self, pen: &mut Pen, ring: &Ring) {
        let (side, ink) = (self.side, self.ink());
        let points = self.marked(ring);
        let single = ring.len() == side.after.cluster().len();
        let name = |point: &Point, node: &Node| match node.tag() {
            tag if self.size() <= 10_000 && tag != point.position.to_string() => {
                format!("{tag} {}", point.position)
            }
            tag if single || self.size() <= 10_000 => tag.into(),
            tag => format!("{tag}{}", point.number),
        };
        let size = if points.len() <= 16 { 21.0 } else { 15.0 };
        let widest =
            points.iter().map(|(point, node)| width(&name(point, node))).max().unwrap_or(0) as f64;
        let mut places = Vec::from_iter(points.iter().map(|(point, _)| self.turn(point.position)));
        spread(&mut places, |turn| {
            size * (1.1 + (0.62 * widest - 0.8).max(0.0) * (turn * TAU).cos().powi(2))
                / (TAU * NAMES)
        });
        for ((point, node), place) in points.iter().zip(places) {
            let turn = self.turn(point.position);
            pen.line(at(turn, BAND.0), at(turn, BAND.1), &ink, 1.2);
            pen.line(at(turn, BAND.1), at(place, NAMES - 3.0), &ink, 0.7);
            // A dead point stands on the inner edge, where it cannot hide a live one.
            let (centre, fill) = (
                at(turn, if node.up { BAND.1 } else { BAND.0 + 5.0 }),
                if node.up { self.colour(node) } else { self.theme.paper },
            );
            pen.circle(
                centre,
                size * 0.4,
                &format!("fill=\"{}\" stroke=\"{ink}\" stroke-width=\"1.4\"", hex(fill)),
            );
            for slope in [1.0, -1.0].into_iter().filter(|_| !node.up) {
                let arm = size * 0.28;
                pen.line(
                    (centre.0 - arm, centre.1 - arm * slope),
                    (centre.0 + arm, centre.1 + arm * slope),
                    &ink,
                    1.4,
                );
            }
            let style = if node.up {
                "font-weight=\"bold\"".into()
            } else {
                format!("fill=\"{}\"", hex(self.theme.muted))
            };
            pen.label(place, NAMES, 1.0, size, &name(point, node), &style);
        }
    }

    fn bare_keys(&self, pen: &mut Pen) {
        for key in self.pins {
            let (turn, lane) = (self.turn(self.side.after.position(key.as_bytes())), BAND.0 - 14.0);
            pen.line(at(turn, lane), at(turn, BAND.0), &self.ink(), 0.6);
            pen.circle(at(turn, lane), 4.5, "");
            pen.label(turn, lane - 11.0, -1.0, 21.0, &shorten(key, 14), "font-style=\"italic\"");
        }
    }

    /// Each pinned key, and its walk.
    fn walks(&self, pen: &mut Pen) {
        let (ink, lane) =
            (self.ink(), if self.side.before.is_some() { HATCH.0 - 62.0 } else { BAND.0 - 16.0 });
        let mut traces = Vec::from_iter(
            self.pins.iter().map(|key| (key, self.side.after.trace(key.as_bytes()))),
        );
        traces.sort_by_key(|(_, trace)| trace.position);
        let mut places = Vec::from_iter(traces.iter().map(|(_, trace)| self.turn(trace.position)));
        spread(&mut places, |turn| (20.0 + 70.0 * (turn * TAU).cos().powi(2)) / (TAU * lane));
        let (mut reached, mut depth) = (-1.0, 0.0);
        for ((key, trace), place) in traces.iter().zip(places) {
            let turn = self.turn(trace.position);
            // Walks that overlap keep to their own lanes.
            depth = if turn <= reached { (depth + 14.0) % 56.0 } else { 0.0 };
            let lane = lane - depth;
            let stops = if let Route::Walk { stops, .. } = &trace.route { &stops[..] } else { &[] };
            pen.line(at(turn, lane), at(turn, BAND.0), &ink, 0.6);
            if let Some((point, _)) = stops.last() {
                let end = turn + (self.turn(point.position) - turn).rem_euclid(1.0);
                pen.arrow((turn, end), lane, &ink);
                reached = end.max(reached);
            }
            for (point, _) in stops.iter().filter(|(_, stop)| *stop == Stop::Taken) {
                pen.line(
                    at(self.turn(point.position), lane),
                    at(self.turn(point.position), BAND.0),
                    &ink,
                    0.6,
                );
            }
            let holders = Vec::from_iter(
                trace.nodes.iter().take(5).map(|&id| self.side.after.cluster()[id].tag()),
            );
            let words = format!(
                "{}: {}",
                shorten(key, 14),
                if holders.is_empty() { "×".into() } else { holders.join(", ") }
            );
            pen.circle(at(turn, lane), 4.5, "");
            pen.label(place, lane - 11.0, -1.0, 17.0, &words, "font-style=\"italic\"");
        }
    }

    /// What the marks cannot say for themselves, below the ring. Returns its height.
    fn legend(&self, pen: &mut Pen, hatched: bool, dense: bool) -> f64 {
        let cluster = self.side.after.cluster();
        let named = cluster.nodes().filter(|(_, node)| {
            cluster.len() <= MOST_LISTED && (dense || !node.up || node.name != node.tag())
        });
        let entry = |(_, node): (NodeId, &Node)| {
            let name = if node.name == node.tag() {
                String::new()
            } else {
                format!(": {}", shorten(&node.name, 32))
            };
            let (fill, state) = if node.up {
                (self.colour(node), String::new())
            } else {
                (self.theme.paper, format!(" ({})", self.lang.down()))
            };
            (hex(fill), format!("{}{name}{state}", node.tag()))
        };
        let entries = Vec::from_iter(
            named
                .map(entry)
                .chain(hatched.then(|| ("url(#hatch)".into(), self.lang.changed_owner()))),
        );
        let pitch =
            entries.iter().map(|(_, text)| 44.0 + 8.0 * width(text) as f64).fold(1.0, f64::max);
        let across = ((2.0 * HALF - 20.0) / pitch).clamp(1.0, entries.len().max(1) as f64) as usize;
        for (index, (fill, text)) in entries.iter().enumerate() {
            let (x, y) = (
                ((index % across) as f64 - across as f64 / 2.0) * pitch + 8.0,
                HALF - 16.0 + 24.0 * (index / across) as f64,
            );
            pen.path(
                &format!("M{x} {}h22v14h-22z", y - 7.0),
                &format!("fill=\"{fill}\" stroke=\"{}\" stroke-width=\"0.6\"", self.ink()),
            );
            pen.text((x + 29.0, y), "start", 15.0, text, "");
        }
        24.0 * entries.len().div_ceil(across) as f64 - 20.0
    }
}
