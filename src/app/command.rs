//! The things that can be done to the state, in the words of a lesson file.

use serde::{Deserialize, Serialize};

use super::Zoom;
use super::lesson::Start;
use crate::engine::{HashFn, Node, Position, Scheme};

/// One exact step. Keys become commands, and a list of commands replays a session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Begins again, with another cluster and a clear screen.
    Start(Box<Start>),
    Add(NodeSpec),
    Kill(String),
    Revive(String),
    Remove(String),
    Weight(String, u32),
    Vnodes(u32),
    Seed(u64),
    Hash(HashFn),
    Scheme(Scheme),
    Replicas(u32),
    Factor(f64),
    Keys(u64),
    Clustered(bool),
    Undo,
    Redo,
    /// Forgets the last change, so that no panel shows it.
    Settle,
    Replay,
    View(View),
    Select(String),
    Trace(String),
    /// Marks a key on the ring without showing its walk.
    Pin(String),
    Unpin,
    Zoom(Zoom),
    /// Closes the zoom strip, or else the trace.
    Close,
    Highlight(Part),
    Figure(Figure),
    /// Zipf's exponent for the requests; 0 is uniform.
    Skew(f64),
    /// Requests follow the key file's repeats.
    Recorded,
    /// What a node can bear, as a multiple of its fair share of the traffic; 0 is no limit.
    Capacity(f64),
    Clients(u32),
    Stale(u32),
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum View {
    #[default]
    Ring,
    Versus,
    Balance,
    Cache,
    Clients,
    Schemes,
}

/// A part of the Ring view that a lesson can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Ring,
    Histogram,
    Details,
}

/// How much of the ring is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Figure {
    /// A number line, with points and pinned keys but no owners.
    Line,
    /// The same, bent into a circle.
    Circle,
    #[default]
    Full,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "a node is a name, or a table of name and perhaps weight, down and at")]
pub enum NodeSpec {
    Name(String),
    Table {
        name: String,
        weight: Option<u32>,
        down: Option<bool>,
        /// Degrees clockwise from the top.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        at: Vec<f64>,
    },
}

const STEPS_PER_DEGREE: f64 = (1u64 << 32) as f64 / 360.0;

pub fn position_of(degrees: f64) -> Position {
    Position((degrees.rem_euclid(360.0) * STEPS_PER_DEGREE).round() as u32)
}

/// The shortest angle that stands for exactly this position.
pub fn degrees_of(position: Position) -> f64 {
    let exact = f64::from(position.0) / STEPS_PER_DEGREE;
    let mut rounded =
        (0..9).map(|places| 10f64.powi(places)).map(|scale| (exact * scale).round() / scale);
    rounded.find(|&degrees| position_of(degrees) == position).unwrap_or(exact)
}

impl NodeSpec {
    pub fn node(&self) -> Node {
        match self {
            Self::Name(name) => Node::new(name),
            Self::Table { name, weight, down, at } => {
                let placed = at.iter().map(|&degrees| position_of(degrees).0);
                let mut node = Node::new(name).weighted(weight.unwrap_or(1)).at(placed);
                node.up = *down != Some(true);
                node
            }
        }
    }
}

impl From<&Node> for NodeSpec {
    fn from(node: &Node) -> Self {
        if node.weight == 1 && node.up && node.placed.is_empty() {
            return Self::Name(node.name.clone());
        }
        Self::Table {
            name: node.name.clone(),
            weight: (node.weight != 1).then_some(node.weight),
            down: (!node.up).then_some(true),
            at: node.placed.iter().copied().map(degrees_of).collect(),
        }
    }
}
