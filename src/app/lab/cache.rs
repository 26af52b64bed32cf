//! The Cache view's simulation: the steady state of the cluster before a change, the change, and
//! the seconds after it. It depends on that change alone, and not on when a key was pressed.

use crate::app::{Passage, Rival, Setup, Transition};
use crate::engine::{CacheSim, Cluster, HashedKeys, Progress, Result, Second, Traffic};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CacheDials {
    pub traffic: Traffic,
    /// In percent of a node's fair share of the traffic.
    pub capacity: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CacheInputs {
    before: Cluster,
    after: Setup,
    /// The nodes that went down or left on the way, and so are cold even if they are back.
    emptied: Vec<String>,
    dials: CacheDials,
}

#[derive(Debug)]
pub struct CacheReport {
    pub has_change: bool,
    pub rate: u32,
    pub database_capacity: u32,
    pub working_set: usize,
    pub hottest: Option<(Vec<u8>, f64)>,
    /// `LEAD_IN` seconds before the change, and `AFTERMATH` after it.
    pub seconds: Vec<Second>,
    /// Each failure from overload under the cluster's scheme, and the second in which it came.
    pub cascade: Vec<(usize, Transition)>,
}

impl CacheReport {
    pub const LEAD_IN: usize = 12;
    pub const AFTERMATH: usize = 45;

    /// The seconds that have gone by when the animation has come this far, from 0 to 1.
    pub fn until(&self, progress: f64) -> &[Second] {
        &self.seconds
            [..Self::LEAD_IN + ((progress * Self::AFTERMATH as f64).ceil() as usize).max(1)]
    }

    /// The peak as a share of what the database can serve.
    pub fn strain(&self, rival: Rival, progress: f64) -> f64 {
        f64::from(self.peak(rival, progress)) / f64::from(self.database_capacity.max(1))
    }

    /// The most that one of the two has asked of the database in any second since the change.
    pub fn peak(&self, rival: Rival, progress: f64) -> u32 {
        let since = &self.until(progress)[Self::LEAD_IN..];
        since.iter().map(|second| rival.outcome(second).misses).max().unwrap_or(0)
    }
}

impl CacheInputs {
    pub fn of(passage: &Passage, dials: CacheDials) -> Self {
        let emptied = passage.played.iter().flat_map(|outage| outage.emptied());
        Self {
            before: passage.before.as_ref().unwrap_or(&passage.after).cluster.clone(),
            after: passage.after.clone(),
            emptied: emptied.map(String::from).collect(),
            dials,
        }
    }

    /// `keys` are hashed for the cluster after the change.
    pub fn simulate(&self, keys: &HashedKeys, progress: &Progress) -> Result<CacheReport> {
        let rehashed;
        let old_keys = if self.before.key_hash() == keys.hash() {
            keys
        } else {
            rehashed = keys.keys().hashed(self.before.key_hash(), progress)?;
            &rehashed
        };
        let mut sim = CacheSim::new(&self.before, old_keys, self.dials.traffic, progress)?;
        let mut seconds = vec![];
        for _ in 0..CacheReport::LEAD_IN {
            seconds.push(sim.step(old_keys, progress)?);
        }
        let is_back = |name: &&String| self.after.cluster.up().any(|(_, node)| node.name == **name);
        for name in self.emptied.iter().filter(is_back) {
            sim.empty(name);
        }
        sim.set(&self.after.cluster, self.dials.capacity, keys, progress)?;
        for _ in 0..CacheReport::AFTERMATH {
            seconds.push(sim.step(keys, progress)?);
        }
        let mut cascade = vec![];
        for (second, pair) in (1..).zip(seconds.windows(2)) {
            let [was, now] = [0, 1].map(|end| &Rival::Ours.outcome(&pair[end]).burden);
            if now.overloaded.len() > was.overloaded.len() {
                cascade.push((
                    second,
                    Transition::new(Some(&was.cluster), &now.cluster, keys, None, progress)?,
                ));
            }
        }
        Ok(CacheReport {
            has_change: self.before != self.after.cluster || !self.emptied.is_empty(),
            cascade,
            rate: sim.rate(),
            database_capacity: sim.database_capacity(),
            working_set: sim.working_set(),
            hottest: sim.hottest().map(|(key, share)| (key.into(), share)),
            seconds,
        })
    }
}
