use std::sync::Arc;

use crate::engine::keys::sorted::{Sorted, WINDOW};
use crate::engine::{KeyHash, NodeId, Position};

/// A stretch of the circle with one owner. It includes both ends and never crosses 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// Its first position.
    pub first: Position,
    /// Its last position.
    pub last: Position,
    /// Who owns the keys in it.
    pub owner: Option<NodeId>,
}

impl Span {
    /// How many positions it covers.
    pub fn width(&self) -> u64 {
        u64::from(self.last.0 - self.first.0) + 1
    }
}

/// The circle cut into arcs, each with its owner.
#[derive(Clone, Debug)]
pub struct Arcs {
    ends: Arc<Sorted>,
    /// One for each end, and one more for what lies past the last end.
    owners: Vec<Option<NodeId>>,
    last: u32,
}

impl Arcs {
    pub(crate) fn new(ends: Arc<Sorted>, owners: Vec<Option<NodeId>>, hash: KeyHash) -> Self {
        assert_eq!(owners.len(), ends.values().len() + 1);
        Self { ends, owners, last: (hash.circle() - 1) as u32 }
    }

    /// From ascending (last position, owner) pairs that reach the end of the circle.
    pub(crate) fn from_ends(
        ends: impl Iterator<Item = (u32, Option<NodeId>)>,
        hash: KeyHash,
    ) -> Self {
        let (ends, mut owners): (Vec<_>, Vec<_>) = ends.unzip();
        owners.push(None);
        Self::new(Arc::new(Sorted::new(ends, hash.bits())), owners, hash)
    }

    /// Who owns a position.
    #[inline(always)]
    pub fn owner(&self, position: Position) -> Option<NodeId> {
        let (start, below) = self.ends.probe(position.0);
        match self.owners.get(start..start + WINDOW) {
            // We fetch the four possible owners as one word, and then pick one by a shift. That way
            // the fetch need not wait for `below`, which is itself waiting for memory.
            Some(owners) if below < WINDOW => {
                let word = owners
                    .iter()
                    .rev()
                    .fold(0, |word, &id| word << 16 | u64::from(NodeId::pack(id)));
                NodeId::unpack((word >> (16 * below)) as u16)
            }
            _ => self.owners[self.ends.rank(position.0)],
        }
    }

    /// The span that holds a position.
    pub fn span_at(&self, position: Position) -> Span {
        let rank = self.ends.rank(position.0);
        let ends = self.ends.values();
        Span {
            first: Position(rank.checked_sub(1).map_or(0, |before| ends[before] + 1)),
            last: Position(ends.get(rank).copied().unwrap_or(self.last)),
            owner: self.owners[rank],
        }
    }

    /// The spans from 0 to the end of the circle, with no gap and no overlap.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let mut next = 0u64;
        let ends = self.ends.values().iter().chain([&self.last]);
        ends.zip(&self.owners).filter_map(move |(&last, &owner)| {
            let first = std::mem::replace(&mut next, u64::from(last) + 1);
            (first < next).then_some(Span {
                first: Position(first as u32),
                last: Position(last),
                owner,
            })
        })
    }

    /// Each of `nodes` nodes' share of the circle, from 0 to 1.
    ///
    /// # Panics
    ///
    /// If `nodes` is less than the number of nodes in the cluster.
    pub fn shares(&self, nodes: usize) -> Vec<f64> {
        let mut widths = vec![0u64; nodes];
        for span in self.spans() {
            if let Some(owner) = span.owner {
                widths[owner.index()] += span.width();
            }
        }
        widths.into_iter().map(|width| width as f64 / (f64::from(self.last) + 1.0)).collect()
    }

    /// Cuts the circle wherever either side does. Yields this side's span, and the other's owner.
    pub(crate) fn overlay<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (Span, Option<NodeId>)> {
        let mut ours = self.spans().peekable();
        let mut theirs = other.spans().peekable();
        std::iter::from_fn(move || {
            let a = *ours.peek()?;
            let b = *theirs.peek()?;
            let last = a.last.min(b.last);
            ours.next_if(|span| span.last == last);
            theirs.next_if(|span| span.last == last);
            Some((Span { first: a.first.max(b.first), last, owner: a.owner }, b.owner))
        })
    }
}
