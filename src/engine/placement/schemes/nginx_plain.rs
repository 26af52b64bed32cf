//! nginx's `hash` without `consistent`: a remainder over all the listed servers, drawn again while
//! it picks one that is down.

use super::modulo::Modulo;
use crate::engine::keys::crc32::checksum;
use crate::engine::placement::rule::Rule;
use crate::engine::{Cluster, NodeId, Position, Route};

/// The draws after which a request goes to round robin.
const DRAWS: u32 = 21;

#[derive(Debug)]
pub struct PlainHash {
    places: Modulo,
    all_up: bool,
}

impl PlainHash {
    pub fn new(cluster: &Cluster) -> Self {
        let mut lines = vec![];
        for (id, node) in cluster.nodes() {
            lines.extend(node.lines().into_iter().map(|line| (id, line)));
        }
        lines.sort_by_key(|(_, line)| line.rank);
        let places =
            Modulo::weighted(cluster, lines.into_iter().map(|(id, line)| (id, line.weight)));
        Self { places, all_up: cluster.up().count() == cluster.len() }
    }
}

/// Each draw adds 15 bits of a checksum to a total. A later draw puts its number before the key.
fn totals(key: &[u8], first: Position) -> impl Iterator<Item = Position> {
    let later = (1..DRAWS).map(move |draw| checksum(&[draw.to_string().as_bytes(), key].concat()));
    let draws = if key.is_empty() { 0 } else { DRAWS as usize };
    std::iter::once(first.0).chain(later).take(draws).scan(0, |total, sum| {
        *total += bits(sum);
        Some(Position(*total))
    })
}

fn bits(checksum: u32) -> u32 {
    checksum >> 16 & 0x7FFF
}

impl Rule for PlainHash {
    fn owner_at(&self, position: Position) -> Option<NodeId> {
        self.places.owner_at(Position(bits(position.0)))
    }

    fn owner(&self, key: &[u8], position: Position) -> Option<NodeId> {
        totals(key, position).find_map(|total| self.places.owner_at(total))
    }

    fn reads_keys(&self) -> bool {
        !self.all_up
    }

    fn route(&self, _: &Cluster, key: &[u8], position: Position, _: &[NodeId]) -> Route {
        let mut totals = Vec::from_iter(totals(key, position));
        let hit = totals.iter().position(|&total| self.places.owner_at(total).is_some());
        totals.truncate(hit.map_or(usize::MAX, |hit| hit + 1));
        Route::Draws {
            totals: totals.iter().map(|total| total.0).collect(),
            divisor: self.table_size() as u32,
        }
    }

    fn table_size(&self) -> usize {
        self.places.table_size()
    }
}
