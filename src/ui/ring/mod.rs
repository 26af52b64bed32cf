//! The picture of the ring: band, points, keys, machines, and what flies between them.

mod band;
pub mod bend;
mod circle;
mod dots;
mod flights;
mod machines;
mod pins;
mod points;
mod recolouring;

pub use flights::token_unit;
pub use recolouring::{Beats, Recolouring};

use super::{Area, Canvas};
use crate::app::{Analysis, App, Cue, Focus, Transition};
use crate::engine::{NodeId, Position, Trace};
use crate::text::count;
use circle::Circle;

/// One transition at one moment. Node ids here index its migration.
pub struct Picture<'a> {
    app: &'a App,
    analysis: &'a Analysis,
    side: &'a Transition,
    circle: Circle,
    recolouring: Recolouring<'a>,
    selected: Option<NodeId>,
    trace: Option<Trace>,
}

/// How one view wants its ring.
#[derive(Clone, Copy)]
pub struct Style {
    /// Whether to name the points, and leave room round the band for that.
    pub labelled: bool,
    /// The keys that a token stands for, if two rings must agree on it.
    pub keys_per_token: Option<u64>,
}

impl Picture<'_> {
    /// How far round the circle a position is, from 0 to 1.
    fn turn(&self, position: Position) -> f64 {
        f64::from(position.0) / self.analysis.keys.hash().circle() as f64
    }

    fn position(&self, turn: f64) -> Position {
        Position((turn.rem_euclid(1.0) * self.analysis.keys.hash().circle() as f64) as u32)
    }

    /// Whether there are too many points to show any but the selected node's.
    fn is_dense(&self) -> bool {
        let points = self.side.after.placement().ring().map_or(0, |ring| ring.len());
        points as f64 > self.circle.outer * 3.2
    }

    fn shows_change(&self) -> bool {
        self.app.state().focus == Focus::Change && self.side.before.is_some()
    }
}

pub fn draw(
    canvas: &mut Canvas,
    area: Area,
    app: &App,
    analysis: &Analysis,
    side: &Transition,
    style: Style,
) {
    let picture = Picture {
        app,
        analysis,
        side,
        circle: Circle::inside(area, style.labelled),
        recolouring: Recolouring::new(side, Beats::at(app.playback().progress(Cue::Change))),
        selected: app.state().selected().and_then(|node| side.migration.find(&node.name)),
        trace: app.state().traced().map(|key| side.after.trace(key.as_bytes())),
    };
    band::draw(canvas, &picture);
    let keys_per_dot = dots::draw(canvas, &picture);
    let machines = machines::place(&picture);
    let unit = style
        .keys_per_token
        .unwrap_or_else(|| token_unit(side.migration.moved, picture.circle.outer * 1.9));
    let flying = picture.shows_change() && side.migration.moved > 0;

    let (theme, lang) = (canvas.theme, canvas.lang);
    let last_row = area.inset(1, 0).row(area.h - 1);
    if style.labelled {
        if let Some(keys) = keys_per_dot {
            canvas.label(last_row, lang.one_dot('•', lang.keys(keys)), theme.quiet());
        }
        if flying {
            canvas.label_right(last_row, lang.one_dot('●', lang.keys(unit)), theme.quiet());
        }
        let hidden = side.migration.nodes.len() - machines.len();
        if hidden > 0 {
            canvas.label(
                area.inset(1, 0).row(0),
                lang.more_nodes(count(hidden as u64)),
                theme.quiet(),
            );
        }
    } else if let Some(keys) = keys_per_dot {
        canvas.label(last_row, format!("•={}", count(keys)), theme.quiet());
    }

    if flying {
        flights::draw(canvas, &picture, &machines, unit);
    } else if picture.trace.is_none() {
        machines::spokes(canvas, &picture, &machines);
    }
    pins::walk(canvas, &picture, &machines);
    machines::draw(canvas, &picture, &machines);
    pins::draw(canvas, area, &picture, &machines);
    if style.labelled {
        points::draw(canvas, area, &picture);
    }
}
