//! A node as a lesson file writes it.

use serde::{Deserialize, Serialize};

use crate::engine::{Cluster, Node, Position};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "a node is a name, or a table of name and perhaps weight, down, zone and at")]
pub enum NodeSpec {
    Name(String),
    Table {
        name: String,
        weight: Option<u32>,
        down: Option<bool>,
        /// Degrees clockwise from the top.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        at: Vec<f64>,
        /// Exactly these positions, where `at` leaves the other points to the hash.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        points: Vec<u32>,
        zone: Option<String>,
        /// The machine behind one of twemproxy's aliases.
        address: Option<String>,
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
    pub fn list(cluster: &Cluster) -> Vec<Self> {
        cluster.nodes().map(|(_, node)| node.into()).collect()
    }

    pub fn name(&self) -> &str {
        let (Self::Name(name) | Self::Table { name, .. }) = self;
        name
    }

    pub fn node(&self) -> Node {
        match self {
            Self::Name(name) => Node::new(name),
            Self::Table { name, weight, down, at, points, zone, address } => {
                let placed = at.iter().map(|&degrees| position_of(degrees).0);
                let mut node = Node::new(name).weighted(weight.unwrap_or(1)).at(placed);
                if !points.is_empty() {
                    node = node.only_at(points.iter().copied());
                }
                (node.zone, node.address) = (zone.clone(), address.clone());
                node.up = *down != Some(true);
                node
            }
        }
    }
}

impl From<&Node> for NodeSpec {
    fn from(node: &Node) -> Self {
        if node.weight == 1
            && node.up
            && node.placed.is_empty()
            && node.zone.is_none()
            && node.address.is_none()
        {
            return Self::Name(node.name.clone());
        }
        let (points, at) = if node.placed_only {
            (&node.placed[..], &[][..])
        } else {
            (&[][..], &node.placed[..])
        };
        Self::Table {
            name: node.name.clone(),
            weight: (node.weight != 1).then_some(node.weight),
            down: (!node.up).then_some(true),
            at: at.iter().copied().map(degrees_of).collect(),
            points: points.iter().map(|position| position.0).collect(),
            zone: node.zone.clone(),
            address: node.address.clone(),
        }
    }
}
