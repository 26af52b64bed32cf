//! Why a key goes where it goes, in the terms of its scheme.

use crate::engine::{NodeId, Point, Position, Span};

/// One key's way to its nodes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// Where the key falls.
    pub position: Position,
    /// The owner, then the nodes of its other copies. There are fewer than the cluster's
    /// `replicas` when fewer nodes are up, and none when the key has no owner.
    pub nodes: Vec<NodeId>,
    /// How they were found.
    pub route: Route,
}

/// How a scheme found a key's nodes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Route {
    /// No node is up.
    Nowhere,
    /// A clockwise walk.
    Walk {
        /// The points met, in order.
        stops: Vec<(Point, Stop)>,
        /// How many more were skipped than `stops` lists.
        unlisted: usize,
    },
    /// `position % divisor`.
    Remainder {
        /// The total weight of the nodes that are up.
        divisor: u32,
        /// The index into their list.
        remainder: u32,
    },
    /// nginx's plain hash: `total % divisor` for each draw, until it picks a server that is up.
    Draws {
        /// The running total after each draw.
        totals: Vec<u32>,
        /// The total weight of the listed servers.
        divisor: u32,
    },
    /// A range of Redis slots.
    Slots {
        /// The range that holds the key's slot.
        range: Span,
        /// Its master, even if that is down.
        master: Option<NodeId>,
    },
    /// The buckets that the key jumped through.
    Jumps(Vec<u32>),
    /// The highest scores, best first.
    Scores(Vec<(NodeId, f64)>),
    /// An entry of Maglev's table.
    Entry {
        /// `position % size`.
        index: u32,
        /// The size of the table.
        size: u32,
    },
}

/// What a walk did at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// Its node takes the key, or a copy.
    Taken,
    /// Skipped: its node is down.
    Down,
    /// Skipped: its node already has a copy.
    Repeat,
    /// Skipped: its zone already has a copy.
    SameZone,
    /// Skipped: its node is full.
    Full,
}
