//! One change, worked out: what every view draws.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Change, Setup};
use crate::engine::{
    Census, Cluster, Flow, HashedKeys, Migration, Node, Progress, Result, Settings, Shift,
};

/// More flows and moved keys than the largest screen lists.
const LISTED: usize = 64;

#[derive(Debug)]
pub struct Analysis {
    pub before: Option<Setup>,
    pub after: Setup,
    pub change: Option<Change>,
    pub keys: Arc<HashedKeys>,
    pub ours: Transition,
}

/// The change under one scheme.
#[derive(Debug)]
pub struct Transition {
    /// There is none before the first change, or when only the keys changed.
    pub before: Option<Arc<Census>>,
    pub after: Arc<Census>,
    pub migration: Migration,
    pub largest_flows: Vec<Flow>,
    /// Each node's share of the circle, if the scheme has arcs.
    pub arc_shares: Option<Vec<f64>>,
    /// For each node of the migration, the keys that it stores, copies included: before and after.
    pub stored: Vec<[u64; 2]>,
}

/// A key that moved.
#[derive(Debug)]
pub struct Mover {
    pub key: Vec<u8>,
    pub from: Node,
    pub to: Node,
}

impl Transition {
    /// `keys` are hashed for `after`. What `earlier` has already counted is not counted again.
    pub fn new(
        before: Option<&Cluster>,
        after: &Cluster,
        keys: &HashedKeys,
        earlier: Option<&Transition>,
        progress: &Progress,
    ) -> Result<Self> {
        let count = |cluster: &Cluster| -> Result<Arc<Census>> {
            let mut known = earlier.iter().flat_map(|side| side.before.iter().chain([&side.after]));
            if let Some(same) = known.find(|it| it.cluster() == cluster && it.keys() == keys.keys())
            {
                Ok(same.clone())
            } else if cluster.key_hash() == keys.hash() {
                Census::new(cluster, keys, progress).map(Arc::new)
            } else {
                let rehashed = keys.keys().hashed(cluster.key_hash(), progress)?;
                Census::new(cluster, &rehashed, progress).map(Arc::new)
            }
        };
        let before = before.map(count).transpose()?;
        let (after, migration) = match &before {
            Some(before) if before.cluster() != after => {
                let (census, migration) = before.migrate(after, keys, progress)?;
                (Arc::new(census), migration)
            }
            _ => {
                let census = before.clone().map_or_else(|| count(after), Ok)?;
                (census.clone(), Migration::none(&census))
            }
        };
        let arc_shares = after.placement().arcs().map(|arcs| arcs.shares(after.cluster().len()));
        let stored = |census: &Census| match census.cluster() {
            cluster if cluster.settings().replicas == 1 => Ok(census.loads().to_vec()),
            cluster if cluster.key_hash() == keys.hash() => {
                census.placement().stored(keys, progress)
            }
            cluster => census
                .placement()
                .stored(&keys.keys().hashed(cluster.key_hash(), progress)?, progress),
        };
        let now = stored(&after)?;
        let was = before.as_deref().map_or_else(|| Ok(now.clone()), stored)?;
        let ends = |(index, shift): (usize, &Shift)| {
            [was.get(index).copied().unwrap_or(0), shift.id.map_or(0, |id| now[id.index()])]
        };
        Ok(Self {
            stored: migration.nodes.iter().enumerate().map(ends).collect(),
            largest_flows: migration.largest_flows(LISTED),
            before,
            after,
            migration,
            arc_shares,
        })
    }

    /// A count of keys as a share of all of them.
    pub fn share(&self, keys: u64) -> f64 {
        keys as f64 / self.after.keys().len().max(1) as f64
    }

    /// The keys that moved, have no owner or cannot be reached.
    pub fn disturbed(&self) -> u64 {
        self.migration.disturbed(&self.after)
    }

    /// The node that is furthest over its fair share.
    pub fn busiest(&self) -> Option<&Shift> {
        let strain = |shift: &Shift| shift.keys as f64 / f64::from(shift.node.weight);
        let up = self.migration.nodes.iter().filter(|shift| shift.node.up);
        up.max_by(|a, b| strain(a).total_cmp(&strain(b)))
    }

    /// The first few keys that moved.
    pub fn movers(&self, progress: &Progress) -> Result<Vec<Mover>> {
        let (mut movers, wanted) = (vec![], LISTED.min(self.migration.moved as usize));
        if let Some(before) = self.before.as_ref().filter(|_| wanted > 0) {
            before.scan_moves(&self.after, progress, |key, from, to| {
                movers.push(Mover { key: key.into(), from: from.clone(), to: to.clone() });
                if movers.len() < wanted {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
        }
        Ok(movers)
    }
}

impl Analysis {
    pub fn new(
        before: Option<&Setup>,
        after: &Setup,
        keys: Arc<HashedKeys>,
        earlier: Option<&Transition>,
        progress: &Progress,
    ) -> Result<Self> {
        // Both ends are counted with the new keys, so a change of the keys alone moves nothing.
        // Nor does a new circle, which starts afresh.
        let moved_from = before.filter(|before| {
            before.cluster != after.cluster
                && before.cluster.settings().circle == after.cluster.settings().circle
        });
        let ours = Transition::new(
            moved_from.map(|it| &it.cluster),
            &after.cluster,
            &keys,
            earlier,
            progress,
        )?;
        let change = before.map(|before| Change::between(before, after));
        Ok(Self { before: before.cloned(), after: after.clone(), change, keys, ours })
    }

    /// Whether `hash % N` can make the same change. It has no scheme, points, seed, cap or standby,
    /// and its figure beside a change of one would only mislead.
    pub fn has_rival(&self) -> bool {
        let is_foreign = |part: &Change| matches!(part, Change::Failover { .. } | Change::Moved(_));
        !self.change.iter().flat_map(Change::parts).any(is_foreign)
            && self.ours.before.as_ref().is_none_or(|before| {
                let (old, new) = (before.cluster().settings(), self.after.cluster.settings());
                old.is_same_rule(&Settings { hash: old.hash, ..new }) && old.eject == new.eject
            })
    }

    /// The same change under `hash % N`.
    pub fn under_modulo(
        &self,
        earlier: Option<&Transition>,
        progress: &Progress,
    ) -> Result<Transition> {
        let before = self.ours.before.as_ref().map(|census| census.cluster().as_modulo());
        Transition::new(
            before.as_ref(),
            &self.after.cluster.as_modulo(),
            &self.keys,
            earlier,
            progress,
        )
    }
}
