//! The picture of the ring: band, points, keys, machines, and what flies between them.

mod band;
pub mod bend;
mod blank;
mod circle;
mod clock;
mod dial;
mod dots;
mod flights;
mod machines;
mod pins;
mod points;
mod recolouring;

pub use dial::Dial;
pub use flights::{apportion, round_numbers};
pub use machines::Machine;
pub use recolouring::{Beats, Recolouring};

use super::{Area, Canvas};
use crate::app::{Analysis, App, Cue, Figure, Focus, Replicas, Transition, View};
use crate::engine::{Flow, Migration, Position, ShiftId, Trace, Whereabouts};
use crate::text::{Lang, count};
use circle::Circle;

/// What a view wants drawn: one transition at one moment.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub app: &'a App,
    pub analysis: &'a Analysis,
    pub side: &'a Transition,
    pub beats: Beats,
    /// Whether to name the points and the gains, and leave room round the band for that.
    pub labelled: bool,
}

impl<'a> Scene<'a> {
    /// The last change, as far as it has played.
    pub fn new(app: &'a App, analysis: &'a Analysis, side: &'a Transition, labelled: bool) -> Self {
        Self {
            app,
            analysis,
            side,
            beats: Beats::at(app.playback().progress(Cue::Change)),
            labelled,
        }
    }

    pub fn has_owners(&self) -> bool {
        self.app.state().figure.has_owners()
    }

    pub fn shows_change(&self) -> bool {
        self.app.state().focus == Focus::Change && self.side.before.is_some() && self.has_owners()
    }

    pub fn trace(&self) -> Option<Trace> {
        let key = self.app.state().traced()?.as_bytes();
        Some(if self.replicas().is_some() {
            self.analysis.trace(key)
        } else {
            self.side.after.trace(key)
        })
    }

    /// The Ring view counts copies, where there are any. The others count each key once.
    pub fn replicas(&self) -> Option<&'a Replicas> {
        let counts_copies = self.app.state().view == View::Ring && self.has_owners();
        if counts_copies { self.analysis.replicas.as_ref() } else { None }
    }

    /// What the bars and the flows count.
    pub fn stock(&self) -> &'a Migration {
        self.replicas().map_or(&self.side.migration, |replicas| &replicas.migration)
    }

    pub fn largest_flows(&self) -> &'a [Flow] {
        self.replicas().map_or(&self.side.largest_flows, |replicas| &replicas.largest_flows)
    }

    /// So many of what `stock` counts, in words.
    pub fn amount(&self, count: u64, lang: Lang) -> String {
        if self.replicas().is_some() { lang.copies(count) } else { lang.keys(count) }
    }

    pub fn whereabouts(&self, position: Position) -> Option<Whereabouts> {
        self.replicas()?.holdings.at(position, &self.analysis.keys)
    }
}

/// A scene laid out on a circle.
struct Picture<'a> {
    scene: Scene<'a>,
    side: &'a Transition,
    circle: Circle,
    /// How many positions go once round.
    size: u64,
    recolouring: Recolouring<'a>,
    selected: Option<ShiftId>,
    trace: Option<Trace>,
}

impl Picture<'_> {
    /// How far round the circle a position is, from 0 to 1.
    fn turn(&self, position: Position) -> f64 {
        f64::from(position.0) / self.size as f64
    }

    /// There is none where the hash cannot reach.
    fn position(&self, turn: f64) -> Option<Position> {
        // Rounded up, so that an arc ends exactly at its point.
        let position = (turn.rem_euclid(1.0) * self.size as f64).ceil() as u64 % self.size;
        (position < self.scene.analysis.keys.hash().circle()).then_some(Position(position as u32))
    }

    fn is_clock(&self) -> bool {
        self.side.after.cluster().settings().circle.is_some()
    }

    fn points_per_column(&self) -> f64 {
        self.side.after.placement().ring().map_or(0, |ring| ring.len()) as f64 / self.circle.outer
    }

    /// Whether there are too many points to show any but the selected node's.
    fn is_dense(&self) -> bool {
        self.points_per_column() > 3.2
    }
}

/// Returns where the machines stand.
pub fn draw(canvas: &mut Canvas, area: Area, scene: Scene) -> Vec<Machine> {
    let Scene { app, side, .. } = scene;
    let picture = Picture {
        scene,
        side,
        circle: Circle::inside(area, scene.labelled),
        size: if app.state().figure == Figure::Whole
            && side.after.cluster().settings().circle.is_none()
        {
            1 << 32
        } else {
            scene.analysis.keys.hash().circle()
        },
        recolouring: Recolouring::new(scene),
        selected: app.marked().and_then(|node| side.migration.find(&node.name)),
        trace: scene.trace(),
    };
    let dial = Dial::of(&picture);
    band::draw(canvas, &picture, dial.is_none() && scene.has_owners());
    canvas.offer(dial);
    let machines = machines::place(&picture);
    let named = clock::names_keys(&picture);
    let unit = if named || !scene.has_owners() { None } else { dots::draw(canvas, &picture) };
    let flying = scene.shows_change() && scene.stock().moved > 0;
    if !scene.has_owners() {
        blank::draw(canvas, area, &picture);
    }
    if let Some(unit) = unit {
        legend(canvas, area.row(area.h - 1).inset(scene.labelled.into(), 0), unit, scene.labelled);
    }
    let hidden = side.migration.nodes.len() - machines.len();
    if scene.labelled && hidden > 0 {
        let words = canvas.lang.more_nodes(count(hidden as u64));
        canvas.label(area.inset(1, 0).row(0), words, canvas.theme.quiet());
    }

    if flying {
        flights::draw(canvas, &picture, &machines, unit.unwrap_or(1));
    } else if picture.trace.is_none() && scene.has_owners() {
        machines::spokes(canvas, &picture, &machines);
    }
    pins::walk(canvas, &picture, &machines);
    machines::draw(canvas, &picture, &machines);
    if named {
        clock::keys(canvas, &picture);
    }
    if scene.labelled {
        points::zero(canvas, area, &picture);
    }
    pins::draw(canvas, area, &picture, &machines);
    if scene.labelled {
        points::draw(canvas, area, &picture);
        clock::scale(canvas, area, &picture);
    }
    machines
}

/// A dot stands for the same number of keys wherever it is.
pub fn legend(canvas: &mut Canvas, row: Area, unit: u64, roomy: bool) {
    let keys = canvas.lang.keys(unit);
    let text = if roomy { format!("• = {keys}") } else { format!("•={}", count(unit)) };
    let area = row.split_left(canvas.width(&text)).0;
    canvas.label(area, text, canvas.theme.quiet());
    canvas.explain_one_of("unit", area, |lang| lang.means_unit(keys));
}
