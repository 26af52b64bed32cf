//! The stretches of the circle on which several rings each keep the same holders.

use crate::engine::placement::replicas::IndexSet;
use crate::engine::{Feature, NodeId, Placement, Point, Position, Progress, Result, Ring};

/// Cuts the circle at every point of some rings.
pub(super) struct Stretches<'a> {
    walks: Vec<Backwards<'a>>,
}

impl<'a> Stretches<'a> {
    /// There are none unless every placement's copies follow the points of a ring, under one hash.
    pub fn new(placements: &'a [Placement]) -> Option<Self> {
        let hash = placements.first()?.cluster().key_hash();
        if placements.iter().any(|placement| placement.cluster().key_hash() != hash) {
            return None;
        }
        Some(Self { walks: placements.iter().map(Backwards::new).collect::<Option<_>>()? })
    }

    /// Visits each stretch, from the end of the circle to its start: its first and last position,
    /// and its holders on each ring, owner first.
    pub fn for_each(
        mut self,
        progress: &Progress,
        mut visit: impl FnMut(Position, Position, &[Vec<NodeId>]),
    ) -> Result<()> {
        let mut holders = vec![vec![]; self.walks.len()];
        let mut previous_end = Some(u32::MAX);
        while let Some(last) = previous_end {
            progress.report((u32::MAX - last) as usize, u32::MAX as usize)?;
            previous_end = None;
            for (walk, holders) in self.walks.iter_mut().zip(&mut holders) {
                previous_end = previous_end.max(walk.retreat(Position(last)));
                walk.holders(holders);
            }
            let first = previous_end.map_or(0, |below| below + 1);
            visit(Position(first), Position(last), &holders);
        }
        Ok(())
    }
}

/// Goes round a ring anticlockwise, and knows at each place which nodes hold the copies.
///
/// If a key's walk meets B, C and D, then the walk of a key one point further back, at a point of A,
/// meets A, B, C and D. So each arc's holders follow from the last arc's, with no walk of its own.
struct Backwards<'a> {
    placement: &'a Placement,
    ring: &'a Ring,
    /// The index of the point that was passed last.
    ahead: usize,
    /// In the order in which a walk meets them, which the next choice depends on.
    nodes: Vec<NodeId>,
}

impl<'a> Backwards<'a> {
    /// There is none unless the copies follow the points of a ring.
    fn new(placement: &'a Placement) -> Option<Self> {
        let ring = placement.ring()?;
        placement.cluster().scheme().require(Feature::Replicas).ok()?;
        // We begin with the holders at position 0. On a ring they do not depend on the text of a key.
        let chosen = IndexSet::of(placement.holders(b"", Position(0)));
        let mut met = IndexSet::new();
        let points = ring.points().map(|point| point.node);
        let nodes =
            points.filter(|id| chosen.contains(id.index()) && met.insert(id.index())).collect();
        Some(Self { placement, ring, ahead: ring.len(), nodes })
    }

    /// A key prefers the first node of each zone, which is not always the order of meeting them.
    fn holders(&self, holders: &mut Vec<NodeId>) {
        if self.placement.chooser.repeats_zones() {
            *holders = self.placement.chooser.choose(self.nodes.iter().copied());
        } else {
            holders.clone_from(&self.nodes);
        }
    }

    /// Steps back to `position`, and returns the position of the nearest point before it.
    fn retreat(&mut self, position: Position) -> Option<u32> {
        loop {
            let Point { position: at, node, .. } = self.ring.point(self.ahead.checked_sub(1)?);
            if at < position {
                return Some(at.0);
            }
            self.ahead -= 1;
            self.nodes.retain(|&id| id != node);
            self.nodes.insert(0, node);
            let chosen = IndexSet::of(self.placement.chooser.choose(self.nodes.iter().copied()));
            self.nodes.retain(|id| chosen.contains(id.index()));
        }
    }
}
