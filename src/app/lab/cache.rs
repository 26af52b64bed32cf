//! The Cache view's simulation: the steady state of the cluster before a change, the change, and
//! the seconds after it. It depends on that change alone, and not on when a key was pressed.

use super::Request;
use crate::app::{Setup, Transition};
use crate::engine::{CacheSim, Cluster, HashedKeys, Progress, Result, Second, Traffic};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CacheDials {
    pub traffic: Traffic,
    /// In percent of a node's fair share of the traffic.
    pub capacity: Option<u32>,
    /// False after an undo, which goes back to the steady state.
    pub plays_change: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CacheInputs {
    before: Cluster,
    after: Setup,
    traffic: Traffic,
    capacity: Option<u32>,
}

#[derive(Debug)]
pub struct CacheReport {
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

    pub fn has_change(&self) -> bool {
        self.seconds[0].cluster != self.seconds[Self::LEAD_IN].cluster
    }

    /// The peak as a share of what the database can serve.
    pub fn strain(&self, side: usize, progress: f64) -> f64 {
        f64::from(self.peak(side, progress)) / f64::from(self.database_capacity.max(1))
    }

    /// The most that one side has asked of the database in any second since the change.
    pub fn peak(&self, side: usize, progress: f64) -> u32 {
        let since = &self.until(progress)[Self::LEAD_IN..];
        since.iter().map(|second| second.sides[side].misses).max().unwrap_or(0)
    }
}

impl CacheInputs {
    pub fn of(request: &Request, dials: CacheDials) -> Self {
        let before = match &request.before {
            Some(before) if dials.plays_change => before,
            _ => &request.after,
        };
        let CacheDials { traffic, capacity, .. } = dials;
        Self { before: before.cluster.clone(), after: request.after.clone(), traffic, capacity }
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
        let mut sim = CacheSim::new(&self.before, old_keys, self.traffic, progress)?;
        let mut seconds = vec![];
        for _ in 0..CacheReport::LEAD_IN {
            seconds.push(sim.step(old_keys, progress)?);
        }
        sim.set(&self.after.cluster, self.capacity, keys, progress)?;
        for _ in 0..CacheReport::AFTERMATH {
            seconds.push(sim.step(keys, progress)?);
        }
        let mut cascade = vec![];
        for (second, pair) in (1..).zip(seconds.windows(2)) {
            let [was, now] = [0, 1].map(|end| &pair[end].sides[0].burden);
            if now.overloaded.len() > was.overloaded.len() {
                cascade.push((
                    second,
                    Transition::new(Some(&was.cluster), &now.cluster, keys, None, progress)?,
                ));
            }
        }
        Ok(CacheReport {
            cascade,
            rate: sim.rate(),
            database_capacity: sim.database_capacity(),
            working_set: sim.working_set(),
            hottest: sim.hottest().map(|(key, share)| (key.into(), share)),
            seconds,
        })
    }
}
