//! One change, worked out: what every view draws.

use std::sync::Arc;

use crate::app::{Account, Change, Labels, Setup};
use crate::engine::{
    Census, Cluster, Flow, HashedKeys, Holdings, Losses, Migration, Outage, Progress, Result,
    Route, Settings, Shift, Stop, Trace, Whereabouts,
};

/// More flows than a report lists.
const LISTED: usize = 64;

/// The change on screen, or the lack of one: all that an analysis depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub before: Option<Setup>,
    pub after: Setup,
    /// What happened on the way. An undo goes straight from one end to the other.
    pub played: Option<Arc<Outage>>,
    /// The crashes and removals so far, which decide which copies still exist. There is none without
    /// replicas, since the nodes are then caches, which lose nothing for good.
    pub account: Option<Account>,
    /// In a what-if about balance, the cluster that the change really led to.
    pub real: Option<Cluster>,
}

#[derive(Debug)]
pub struct Analysis {
    pub before: Option<Setup>,
    pub after: Setup,
    pub change: Option<Change>,
    pub keys: Arc<HashedKeys>,
    pub ours: Transition,
    pub replicas: Option<Replicas>,
    /// In a what-if about balance, the loads that the change really led to.
    pub real: Option<Arc<Census>>,
    pub labels: Labels,
}

/// With replicas: the outage on screen, and what it did to the copies.
#[derive(Debug)]
pub struct Replicas {
    pub outage: Outage,
    pub holdings: Holdings,
    /// Its keys are copies, where a transition's are counted once, at their owner.
    pub migration: Migration,
    /// The outages before it, and what they lost. The next analysis can go on from there.
    earlier: Vec<Outage>,
    earlier_losses: Losses,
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
    pub arc_shares_before: Option<Vec<f64>>,
    /// The share of the keys that such a change moves on average, if that is known.
    pub expected_share: Option<f64>,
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
            let mut known = earlier
                .iter()
                .flat_map(|transition| transition.before.iter().chain([&transition.after]));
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
                let census = match &before {
                    Some(same) => same.clone(),
                    None => count(after)?,
                };
                (census.clone(), Migration::none(&census))
            }
        };
        let shares_in =
            |census: &Census| Some(census.placement().arcs()?.shares(census.cluster().len()));
        let expected_share = before
            .as_ref()
            .and_then(|before| Migration::expected_share(before.cluster(), after.cluster()));
        Ok(Self {
            expected_share,
            largest_flows: migration.largest_flows(LISTED),
            arc_shares: shares_in(&after),
            arc_shares_before: before.as_deref().and_then(shares_in),
            before,
            after,
            migration,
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
}

impl Replicas {
    fn new(
        account: &Account,
        transition: &Transition,
        keys: &HashedKeys,
        known: Option<&Self>,
        progress: &Progress,
    ) -> Result<Self> {
        let (earlier, outage) = account.outages();
        let mut counted = 0;
        let mut losses = Losses::default();
        if let Some(known) = known
            && earlier.starts_with(&known.earlier)
        {
            counted = known.earlier.len();
            losses = known.earlier_losses.clone();
        }
        for outage in &earlier[counted..] {
            losses.add(outage, keys, progress)?;
        }
        let placed =
            transition.before.iter().chain([&transition.after]).map(|census| census.placement());
        let holdings = Holdings::new(&losses, &outage, &Vec::from_iter(placed), keys, progress)?;
        let migration = holdings.migration(&transition.migration);
        Ok(Self { outage, holdings, migration, earlier, earlier_losses: losses })
    }
}

impl Analysis {
    /// What `earlier` has already worked out is not worked out again.
    pub fn new(passage: &Passage, earlier: Option<&Self>, progress: &Progress) -> Result<Self> {
        let Passage { before, after, played, account, real } = passage;
        let hash = after.cluster.key_hash();
        let earlier = earlier.filter(|earlier| earlier.after.keys == after.keys);
        let keys = match earlier {
            Some(earlier) if earlier.keys.hash() == hash => earlier.keys.clone(),
            _ => Arc::new(after.keys.hashed(hash, progress)?),
        };
        // Both ends are counted with the new keys, so a change of the keys alone moves nothing.
        // Nor does a new circle, which starts afresh.
        let has_restart = played.iter().any(|outage| outage.emptied().next().is_some());
        let moved_from = before.as_ref().map(|before| &before.cluster).filter(|cluster| {
            (**cluster != after.cluster || has_restart)
                && cluster.settings().circle == after.cluster.settings().circle
        });
        let known = earlier.map(|earlier| &earlier.ours);
        let ours = Transition::new(moved_from, &after.cluster, &keys, known, progress)?;
        let known = earlier.and_then(|earlier| earlier.replicas.as_ref());
        let replicas =
            account.as_ref().map(|account| Replicas::new(account, &ours, &keys, known, progress));
        let change = before.as_ref().map(|before| match played {
            Some(outage) => Change::with_outage(before, after, outage),
            None => Change::between(before, after),
        });
        let count_real = |real: &Cluster| {
            let mut known = earlier.iter().flat_map(|it| it.real.iter().chain([&it.ours.after]));
            match known.find(|census| census.cluster() == real) {
                Some(census) => Ok(census.clone()),
                None => Census::new(real, &keys, progress).map(Arc::new),
            }
        };
        Ok(Self {
            real: real.as_ref().map(count_real).transpose()?,
            before: before.clone(),
            after: after.clone(),
            change,
            replicas: replicas.transpose()?,
            labels: Labels::new(ours.migration.nodes.iter().map(|shift| &shift.node)),
            keys,
            ours,
        })
    }

    /// What each node stores, before and after: its keys, or with replicas its copies.
    pub fn stock(&self) -> &Migration {
        self.replicas.as_ref().map_or(&self.ours.migration, |replicas| &replicas.migration)
    }

    /// There are none without replicas.
    pub fn whereabouts(&self, key: &[u8]) -> Option<Whereabouts> {
        Some(self.replicas.as_ref()?.holdings.of_key(key, &self.keys))
    }

    pub fn is_lost(&self, key: &[u8]) -> bool {
        self.whereabouts(key) == Some(Whereabouts::Lost)
    }

    /// A key's way to its nodes. A lost key's ends before the first node that would have taken it.
    pub fn trace(&self, key: &[u8]) -> Trace {
        let mut trace = self.ours.after.trace(key);
        if self.is_lost(key) {
            trace.nodes.clear();
            if let Route::Walk { stops, .. } = &mut trace.route {
                stops.truncate(stops.iter().take_while(|(_, stop)| *stop != Stop::Taken).count());
            }
        }
        trace
    }

    /// Whether `hash % N` can make the same change. It has no scheme, points, seed, cap or standby,
    /// and its figure beside a change of one would only mislead.
    pub fn has_rival(&self) -> bool {
        let is_foreign = |part: &Change| matches!(part, Change::Failover { .. } | Change::Moved(_));
        !self.change.iter().flat_map(Change::parts).any(is_foreign)
            && self.ours.before.as_ref().is_none_or(|before| {
                let old = before.cluster().settings();
                let new = self.after.cluster.settings();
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
