//! The keys that outages have lost.

use std::sync::Arc;

use super::fates::Fates;
use crate::engine::{HashedKeys, KeyHash, Keys, Outage, Position, Progress, Result};

/// The keys that have lost every copy. They stay lost, however the cluster changes afterwards.
#[derive(Clone, Debug, Default)]
pub struct Losses {
    /// What rings have lost, for each hash that was in use.
    arcs: Vec<(KeyHash, LostArcs)>,
    /// Outages whose losses follow no arcs, so that each key must be asked about.
    scattered: Vec<Arc<Fates>>,
}

/// First and last positions, in order, none of which touch.
#[derive(Clone, Debug, Default)]
pub(super) struct LostArcs(Vec<(Position, Position)>);

impl Losses {
    /// Adds what an outage loses.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`](crate::engine::Error::Cancelled).
    pub fn add(&mut self, outage: &Outage, keys: &HashedKeys, progress: &Progress) -> Result<()> {
        if outage.may_lose_keys() {
            self.add_fates(&Arc::new(Fates::new(outage, &[], keys, progress)?), progress)?;
        }
        Ok(())
    }

    pub(super) fn add_fates(&mut self, fates: &Arc<Fates>, progress: &Progress) -> Result<()> {
        let (Some(hash), Some(stretches)) = (fates.hash(), fates.stretches()) else {
            self.scattered.push(fates.clone());
            return Ok(());
        };
        let mut lost = vec![];
        let mut copies = vec![];
        stretches.for_each(progress, |first, last, holders| {
            if !fates.follow(holders, &mut copies) {
                lost.push((first, last));
            }
        })?;
        for (_, earlier) in self.arcs.extract_if(.., |(other, _)| *other == hash) {
            lost.extend(earlier.0);
        }
        if !lost.is_empty() {
            self.arcs.push((hash, LostArcs::merging(lost)));
        }
        Ok(())
    }

    /// Whether a key is lost. `keys` says where it falls, and need not hold it.
    pub fn contains(&self, key: &[u8], keys: &Keys) -> bool {
        let is_lost_by =
            |fates: &Arc<Fates>| !fates.follow(&fates.holders_of(key, keys), &mut vec![]);
        self.arcs.iter().any(|(hash, arcs)| arcs.contains(keys.position(key, *hash)))
            || self.scattered.iter().any(is_lost_by)
    }

    /// The arcs that were lost under one hash.
    pub(super) fn arcs(&self, hash: KeyHash) -> &LostArcs {
        static NONE: LostArcs = LostArcs(vec![]);
        self.arcs.iter().find(|(other, _)| *other == hash).map_or(&NONE, |(_, arcs)| arcs)
    }

    /// Whether those arcs are all that was lost.
    pub(super) fn are_arcs(&self, hash: KeyHash) -> bool {
        self.scattered.is_empty() && self.arcs.iter().all(|(other, _)| *other == hash)
    }
}

impl LostArcs {
    fn merging(mut arcs: Vec<(Position, Position)>) -> Self {
        arcs.sort_unstable();
        arcs.dedup_by(|(first, last), (_, earlier_last)| {
            let touches = first.0 <= earlier_last.0.saturating_add(1);
            if touches {
                *earlier_last = (*last).max(*earlier_last);
            }
            touches
        });
        Self(arcs)
    }

    pub fn contains(&self, position: Position) -> bool {
        self.within(position, position).next().is_some()
    }

    /// How many keys from `first` to `last` they hold.
    pub fn keys_within(&self, first: Position, last: Position, keys: &HashedKeys) -> u64 {
        self.within(first, last).map(|(first, last)| keys.between(first, last).len() as u64).sum()
    }

    /// Their parts that lie from `first` to `last`.
    pub fn within(
        &self,
        first: Position,
        last: Position,
    ) -> impl Iterator<Item = (Position, Position)> {
        let ahead = &self.0[self.0.partition_point(|&(_, end)| end < first)..];
        let overlapping = ahead.iter().take_while(move |&&(start, _)| start <= last);
        overlapping.map(move |&(start, end)| (start.max(first), end.min(last)))
    }
}
