//! Why a key goes where it goes, in the terms of its scheme.

use super::{Rule, reach};
use crate::engine::{NodeId, Placement, Point, Position, Span, jumps};

/// The skipped points that a walk lists; any more are only counted.
const LISTED_SKIPS: usize = 32;
/// The scores that a rendezvous trace lists, unless there are more replicas than this.
const LISTED_SCORES: usize = 5;

/// One key's way to its nodes.
#[derive(Clone, Debug, PartialEq)]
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
pub enum Stop {
    /// Its node takes the key, or a copy.
    Taken,
    /// Skipped: its node is down.
    Down,
    /// Skipped: its node already has a copy.
    Repeat,
    /// Skipped: its node is full.
    Full,
}

impl Placement {
    /// Follows a key, whose position is given, to its owner and replicas.
    pub fn trace(&self, key: &[u8], position: Position) -> Trace {
        let cluster = self.cluster();
        let owner = self.locate(key, position);
        let up = self.nodes_up;
        let copies = up.min(cluster.settings().replicas as usize);
        let mut nodes = Vec::from_iter(owner);
        let route = match (&self.rule, self.ring()) {
            _ if up == 0 => Route::Nowhere,
            (_, Some(ring)) => {
                let never_walks = key.is_empty() && owner.is_none();
                let reach = if never_walks { 0 } else { reach(cluster.scheme()) };
                nodes.clear();
                self.walk(ring.walk(position).take(reach), owner, copies, &mut nodes)
            }
            (Rule::Arcs(arcs), None) => Route::Slots {
                range: arcs.span_at(position),
                master: cluster.slots().and_then(|slots| slots.master(position.0)),
            },
            (Rule::Modulo(modulo), _) => {
                Route::Remainder { divisor: modulo.divisor, remainder: modulo.remainder(position) }
            }
            (Rule::Jump(_), _) => Route::Jumps(jumps(position.0.into(), up as u32).collect()),
            (Rule::Rendezvous(rendezvous), _) => {
                let scores = rendezvous.ranking(position, copies.max(LISTED_SCORES));
                nodes = scores.iter().take(copies).map(|&(id, _)| id).collect();
                Route::Scores(scores)
            }
            (Rule::Table(table), _) => {
                let size = table.len() as u32;
                Route::Entry { index: position.0 % size, size }
            }
        };
        Trace { position, nodes, route }
    }

    fn walk(
        &self,
        points: impl Iterator<Item = Point>,
        owner: Option<NodeId>,
        copies: usize,
        nodes: &mut Vec<NodeId>,
    ) -> Route {
        let (mut stops, mut unlisted) = (vec![], 0);
        for point in points {
            let stop = if !self.cluster()[point.node].up {
                Stop::Down
            } else if nodes.is_empty() && Some(point.node) != owner {
                Stop::Full
            } else if nodes.contains(&point.node) {
                Stop::Repeat
            } else {
                nodes.push(point.node);
                Stop::Taken
            };
            if stop == Stop::Taken || stops.len() < LISTED_SKIPS + nodes.len() {
                stops.push((point, stop));
            } else {
                unlisted += 1;
            }
            if nodes.len() == copies {
                break;
            }
        }
        Route::Walk { stops, unlisted }
    }
}
