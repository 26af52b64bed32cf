use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};

use super::ledger::Ledger;
use crate::engine::{
    Arcs, Balance, Cluster, Error, HashedKeys, Keys, Migration, Node, NodeId, Placement, Position,
    Progress, Result, Trace, threads,
};

/// A placement, and the exact number of keys that it gives each node.
#[derive(Debug)]
pub struct Census {
    placement: Placement,
    keys: Keys,
    loads: Vec<u64>,
    fair_share: f64,
    /// The owner of each of the keys' positions, under a scheme with no arcs where a kill leaves the
    /// other nodes' keys alone. Otherwise it is empty.
    owners: Vec<Option<NodeId>>,
}

impl Census {
    /// Hashes the keys and counts them. To count the same keys again, or to watch and cancel, use
    /// [`new`](Self::new).
    ///
    /// # Errors
    ///
    /// No present scheme refuses any keys.
    pub fn count(cluster: &Cluster, keys: &Keys) -> Result<Self> {
        let progress = Progress::new();
        Self::new(cluster, &keys.hashed(cluster.key_hash(), &progress)?, &progress)
    }

    /// Hashes the keys for another cluster, and finds which of them move on the way there. For a row
    /// of changes, or to watch and cancel, use [`migrate`](Self::migrate).
    ///
    /// # Errors
    ///
    /// No present scheme refuses any keys.
    pub fn moves_to(&self, cluster: &Cluster) -> Result<Migration> {
        let progress = Progress::new();
        let keys = self.keys.hashed(cluster.key_hash(), &progress)?;
        Ok(self.migrate(cluster, &keys, &progress)?.1)
    }

    /// Places the keys and counts them. Where the scheme has arcs, the cost follows the number of
    /// points and not of keys.
    ///
    /// # Errors
    ///
    /// [`Error::WrongKeys`] unless `keys` are hashed for `cluster`, and [`Error::Cancelled`].
    pub fn new(cluster: &Cluster, keys: &HashedKeys, progress: &Progress) -> Result<Self> {
        let placement = Placement::for_keys(cluster, keys, progress)?;
        let mut loads = vec![0i64; cluster.len()];
        let mut kept = vec![];
        let mut count = |owner: Option<NodeId>, keys: i64| {
            if let Some(owner) = owner {
                loads[owner.index()] += keys;
            }
        };
        if let Some(arcs) = placement.arcs() {
            for span in arcs.spans() {
                count(span.owner, keys.between(span.first, span.last).len() as i64);
            }
            for (key, owner) in placement.exceptions() {
                count(arcs.owner(keys.position(key)), -1);
                count(owner, 1);
            }
        } else if placement.hashes_again() {
            let owner = |key: &[u8]| placement.locate(key, keys.position(key));
            keys.keys().map(progress, owner, |owner| count(owner, 1))?;
        } else {
            let positions = keys.positions();
            let owners = |part| placement.rule.owners_at(&positions[part]);
            threads::in_parts(positions.len(), progress, owners, |owners| {
                for &owner in &owners {
                    count(owner, 1);
                }
                if placement.rule.keeps_preferences() {
                    kept.extend(owners);
                }
            })?;
        }
        let loads = loads.into_iter().map(|load| load as u64).collect();
        Ok(Self::of(placement, keys.keys().clone(), loads, kept))
    }

    /// The census of any other cluster, and exactly which keys move on the way there. `keys` are
    /// the same keys as before, hashed for the new cluster.
    ///
    /// # Errors
    ///
    /// [`Error::WrongKeys`] for other keys or another hash, and [`Error::Cancelled`].
    pub fn migrate(
        &self,
        cluster: &Cluster,
        keys: &HashedKeys,
        progress: &Progress,
    ) -> Result<(Self, Migration)> {
        if *keys.keys() != self.keys {
            return Err(Error::WrongKeys);
        }
        let before = &self.placement;
        let after = Placement::build(cluster, Some((keys, progress)), Some(before))?;
        let mut ledger = Ledger::new(self, cluster);
        let mut kept = vec![];
        let old_hash = before.cluster().key_hash();

        if old_hash != keys.hash() || before.hashes_again() || after.hashes_again() {
            let owners = |key: &[u8]| {
                let from = before.locate(key, self.keys.position(key, old_hash));
                (from, after.locate(key, keys.position(key)))
            };
            self.keys.map(progress, owners, |(from, to)| ledger.record(from, to, 1))?;
        } else {
            match before.arcs().zip(after.arcs()) {
                Some((old, new)) => move_by_arcs(old, new, keys, &mut ledger),
                None => kept = self.move_by_position(&after, keys, &mut ledger, progress)?,
            }
            correct_exceptions(before, &after, keys, &mut ledger);
        }
        let migration = ledger.close();
        let loads = cluster.nodes().map(|(id, _)| migration[migration.of_after(id)].keys).collect();
        Ok((Self::of(after, self.keys.clone(), loads, kept), migration))
    }

    /// Asks both placements for the owner of each key's position. If nodes have only gone, and the
    /// scheme leaves the others' keys alone, it asks only about their keys. Returns the new `owners`.
    fn move_by_position(
        &self,
        after: &Placement,
        keys: &HashedKeys,
        ledger: &mut Ledger,
        progress: &Progress,
    ) -> Result<Vec<Option<NodeId>>> {
        let keeps = after.rule.keeps_preferences() && after.arcs().is_none();
        let survivors = if keeps { ledger.survivors() } else { None };
        let owners = |part: Range<usize>| {
            let positions = &keys.positions()[part.clone()];
            let from = match self.owners.get(part) {
                Some(known) => known.to_vec(),
                None => self.placement.rule.owners_at(positions),
            };
            let Some(survivors) = &survivors else {
                return (from, after.rule.owners_at(positions));
            };
            let owner = |(from, &at): (&Option<NodeId>, &u32)| {
                let stays = from.and_then(|id| survivors[id.index()]);
                stays.or_else(|| after.owner_at(Position(at)))
            };
            let to = from.iter().zip(positions).map(owner).collect();
            (from, to)
        };
        let mut kept = vec![];
        threads::in_parts(self.keys.len(), progress, owners, |(from, to)| {
            for (&from, &to) in from.iter().zip(&to) {
                ledger.record(from, to, 1);
            }
            if keeps {
                kept.extend(to);
            }
        })?;
        Ok(kept)
    }

    /// Visits, with its old and new owners, each key that moves on the way to `after`, until
    /// `visit` breaks. Unlike [`migrate`](Self::migrate), this hashes the keys one by one.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`].
    pub fn scan_moves<B>(
        &self,
        after: &Self,
        progress: &Progress,
        mut visit: impl FnMut(&[u8], &Node, &Node) -> ControlFlow<B>,
    ) -> Result<Option<B>> {
        self.keys.scan(progress, |key| match (self.owner(key), after.owner(key)) {
            (Some(from), Some(to)) if from.machine() != to.machine() => visit(key, from, to),
            _ => ControlFlow::Continue(()),
        })
    }

    /// Where a key falls, whether or not it is one of those counted.
    pub fn position(&self, key: &[u8]) -> Position {
        self.keys.position(key, self.cluster().key_hash())
    }

    /// Who owns a key, whether or not it is one of those counted.
    pub fn owner(&self, key: &[u8]) -> Option<&Node> {
        self.placement.locate(key, self.position(key)).map(|id| &self.cluster()[id])
    }

    /// How a key reaches its owner and replicas.
    pub fn trace(&self, key: &[u8]) -> Trace {
        self.placement.trace(key, self.position(key))
    }

    /// The placement that was counted.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// The cluster that was counted.
    pub fn cluster(&self) -> &Cluster {
        self.placement.cluster()
    }

    /// The keys that were counted.
    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    /// The keys of each listed node.
    pub fn loads(&self) -> &[u64] {
        &self.loads
    }

    /// The requests that each listed node gets, if some keys are asked for more than once.
    pub fn requests(&self) -> Option<Vec<u64>> {
        let mut totals = vec![0; self.loads.len()];
        for (key, requests) in self.keys.with_repeats()?.iter() {
            if let Some(id) = self.placement.locate(key, self.position(key)) {
                totals[id.index()] += u64::from(requests);
            }
        }
        Some(totals)
    }

    /// The keys that have no owner.
    pub fn unowned(&self) -> u64 {
        self.keys.len() as u64 - self.loads.iter().sum::<u64>()
    }

    /// The keys that no request can reach. That is every key if the scheme stops serving while
    /// some have no owner, and none if it sends their requests to any node that is up.
    pub fn unavailable(&self) -> u64 {
        let all = self.keys.len() as u64;
        let stopped = self.placement.is_stopped();
        self.cluster().settings().when_down().unavailable(self.unowned(), all, stopped)
    }

    /// The fair share of one unit of weight, of the keys that have an owner; 0 if no node is up.
    pub fn fair_share(&self) -> f64 {
        self.fair_share
    }

    /// Peak and σ of the loads. There are none if no key has an owner.
    pub fn balance(&self) -> Option<Balance> {
        Balance::among(self.cluster(), self.loads.iter().map(|&load| load as f64))
    }

    fn of(placement: Placement, keys: Keys, loads: Vec<u64>, owners: Vec<Option<NodeId>>) -> Self {
        let weight = placement.cluster().up_weight().max(1);
        let fair_share = loads.iter().sum::<u64>() as f64 / weight as f64;
        Self { placement, keys, loads, fair_share, owners }
    }
}

fn move_by_arcs(old: &Arcs, new: &Arcs, keys: &HashedKeys, ledger: &mut Ledger) {
    for (span, to) in old.overlay(new) {
        if ledger.differ(span.owner, to) {
            ledger.record(span.owner, to, keys.between(span.first, span.last).len() as i32);
        }
    }
}

/// Under `bounded`, two keys at one position can have different owners. This takes back what was
/// recorded for such keys by their position, and records their true moves.
fn correct_exceptions(
    before: &Placement,
    after: &Placement,
    keys: &HashedKeys,
    ledger: &mut Ledger,
) {
    let exceptions = before.exceptions().chain(after.exceptions());
    for key in BTreeSet::from_iter(exceptions.map(|(key, _)| key)) {
        let at = keys.position(key);
        ledger.record(before.owner_at(at), after.owner_at(at), -1);
        ledger.record(before.locate(key, at), after.locate(key, at), 1);
    }
}
