//! One ring's peak at every count of virtual nodes, beside those of rings with other seeds.

use super::growing::{self, Load};
use crate::engine::{Cluster, HashedKeys, Limit, Position, Progress, Result, threads};

/// The peaks of the `ring` scheme, counted in keys. Trial `t` uses the cluster's seed plus `t`, so the
/// first is the cluster's own ring.
///
/// ```
/// use ringlab::engine::{Census, Cluster, Keys, Luck, Progress, Settings};
///
/// let cluster = Cluster::lettered(5, Settings { vnodes: 37, ..Settings::default() })?;
/// let progress = Progress::new();
/// let keys = Keys::generated(10_000)?.hashed(cluster.key_hash(), &progress)?;
/// let mut luck = Luck::new(&cluster, 100)?;
/// luck.run(20, &keys, &progress)?;
/// let counted = Census::new(&cluster, &keys, &progress)?.balance();
/// assert_eq!(luck.own(37), counted.map(|balance| balance.peak));
/// assert!(luck.percentile(100, 95) < luck.percentile(1, 50));
/// # Ok::<(), ringlab::engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Luck {
    cluster: Cluster,
    /// For each count from 1, the first trial's peak.
    own: Vec<f64>,
    /// For each count from 1, every trial's peak, in ascending order.
    peaks: Vec<Vec<f32>>,
    trials: u32,
}

impl Luck {
    /// For the nodes that are up and the counts from 1 to `most`, with no trial run yet.
    ///
    /// # Errors
    ///
    /// If `most` passes the limit on points.
    pub fn new(cluster: &Cluster, most: u32) -> Result<Self> {
        Limit::Points.check(cluster.up_weight() * u64::from(most))?;
        let peaks = vec![vec![]; most as usize];
        Ok(Self { cluster: growing::hashed_ring(cluster)?, own: vec![], peaks, trials: 0 })
    }

    /// The trials run so far.
    pub fn trials(&self) -> u32 {
        self.trials
    }

    /// Runs further trials until there are `total`. `keys` are hashed for the cluster.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`](crate::engine::Error::Cancelled).
    pub fn run(&mut self, total: u32, keys: &HashedKeys, progress: &Progress) -> Result<()> {
        while self.trials < total {
            progress.report(self.trials as usize, total as usize)?;
            let numbers = (self.trials..total).take(threads::count()).collect();
            for peaks in threads::try_map(numbers, |number| self.trial(number, keys))? {
                self.record(peaks);
            }
        }
        Ok(())
    }

    /// The peak at each count.
    fn trial(&self, number: u32, keys: &HashedKeys) -> Result<Vec<f64>> {
        let counts = Vec::from_iter(1..=self.peaks.len() as u32);
        let up_to = |position| keys.between(Position(0), position).len() as u64;
        let load = Load { total: keys.keys().len() as u64, up_to };
        let balances = growing::balances(&self.cluster, number, &counts, load)?;
        Ok(balances.iter().map(|balance| balance.peak).collect())
    }

    fn record(&mut self, own: Vec<f64>) {
        for (peaks, &peak) in self.peaks.iter_mut().zip(&own) {
            peaks.insert(peaks.partition_point(|&other| other < peak as f32), peak as f32);
        }
        if self.trials == 0 {
            self.own = own;
        }
        self.trials += 1;
    }

    /// The peak of the cluster's own ring. There is none with no keys, no nodes or no trial.
    pub fn own(&self, vnodes: u32) -> Option<f64> {
        self.own.get((vnodes as usize).checked_sub(1)?).copied()
    }

    /// The peak that so many rings in a hundred do not exceed.
    pub fn percentile(&self, vnodes: u32, percent: usize) -> Option<f64> {
        let peaks = self.peaks.get((vnodes as usize).checked_sub(1)?)?;
        peaks.get((peaks.len() * percent).div_ceil(100).max(1) - 1).map(|&peak| peak.into())
    }
}
