//! The Balance view's trials, run in growing batches so that the chart fills in.

use std::sync::Arc;

use crate::app::resolve::VNODES;
use crate::engine::{Cluster, Feature, HashFn, Limit, Progress, Result, Sweep, SweepRow};

const MOST_TRIALS: u32 = 400;

#[derive(Debug)]
pub struct SweepChart {
    pub rows: Vec<SweepRow>,
    pub trials: u32,
}

impl SweepChart {
    pub fn row(&self, vnodes: u32) -> Option<&SweepRow> {
        self.rows.iter().find(|row| row.vnodes == vnodes)
    }
}

/// All that the trials depend on. The cluster's own count of virtual nodes matters only when it is
/// off the ladder.
#[derive(Debug, PartialEq)]
struct Subject {
    nodes: Vec<(String, u32)>,
    hash: HashFn,
    seed: u64,
    counts: Vec<u32>,
}

impl Subject {
    fn of(cluster: &Cluster) -> Result<Self> {
        let settings = cluster.settings();
        settings.scheme.require(Feature::Vnodes)?;
        let mut counts = [VNODES, &[settings.vnodes]].concat();
        counts.retain(|&count| Limit::Points.check(cluster.up_weight() * u64::from(count)).is_ok());
        counts.sort_unstable();
        counts.dedup();
        let nodes = cluster.up().map(|(_, node)| (node.name.clone(), node.weight)).collect();
        Ok(Self { nodes, hash: settings.hash, seed: settings.seed, counts })
    }
}

#[derive(Debug, Default)]
pub struct Sweeper(Option<(Subject, Sweep)>);

impl Sweeper {
    pub fn serves(&self, cluster: &Cluster) -> bool {
        self.0.as_ref().is_some_and(|(subject, _)| Subject::of(cluster).as_ref() == Ok(subject))
    }

    /// Runs one more batch and updates `chart`. Returns whether trials remain.
    pub fn advance(
        &mut self,
        cluster: &Cluster,
        chart: &mut Option<Result<Arc<SweepChart>>>,
        progress: &Progress,
    ) -> Result<bool> {
        let (_, sweep) = match (Subject::of(cluster), &mut self.0) {
            (Ok(subject), Some(running)) if running.0 == subject => running,
            (Ok(subject), slot) => {
                let sweep = Sweep::new(cluster, &subject.counts)?;
                slot.insert((subject, sweep))
            }
            (Err(error), slot) => {
                (*slot, *chart) = (None, Some(Err(error)));
                return Ok(false);
            }
        };
        let total = sweep.usual_trials().min(MOST_TRIALS);
        sweep.run((sweep.trials() * 2).clamp(2, total), progress)?;
        *chart = Some(Ok(Arc::new(SweepChart { rows: sweep.rows(), trials: sweep.trials() })));
        Ok(sweep.trials() < total)
    }
}
