//! The Cache view's simulation, kept running from one request to the next.

use std::collections::VecDeque;

use crate::app::Analysis;
use crate::engine::{CacheSim, Cluster, Keys, Progress, Result, Second, Traffic};

/// Seconds of calm that are on the chart before the run begins.
const LEAD_IN: u32 = 12;
/// More seconds than the widest chart shows.
const REMEMBERED: usize = 320;

/// What is wanted of the simulation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CacheRun {
    /// Another number starts it again.
    pub run: u32,
    pub second: u32,
    pub traffic: Traffic,
    pub capacity: Option<u32>,
    /// Whether a new run begins before the analysis's change, and so plays it.
    pub from_before: bool,
}

#[derive(Clone, Debug)]
pub struct CacheReport {
    pub run: u32,
    pub rate: u32,
    pub database_capacity: u32,
    pub working_set: usize,
    pub hottest: Option<(Vec<u8>, f64)>,
    pub seconds: VecDeque<Second>,
    /// The number of the last of `seconds`.
    now: u32,
}

impl CacheReport {
    /// The remembered seconds up to and including `second`.
    pub fn until(&self, second: u32) -> Vec<&Second> {
        let ahead = self.now.saturating_sub(second) as usize;
        self.seconds.iter().take(self.seconds.len().saturating_sub(ahead)).collect()
    }
}

/// The most that one side asked of the database in any second since the last change.
pub fn peak_since_change(seconds: &[&Second], side: usize) -> u32 {
    let latest = seconds.chunk_by(|a, b| a.cluster == b.cluster).next_back().unwrap_or_default();
    latest.iter().map(|second| second.sides[side].misses).max().unwrap_or(0)
}

#[derive(Debug, Default)]
pub struct Simulator(Option<Running>);

#[derive(Debug)]
struct Running {
    sim: CacheSim,
    report: CacheReport,
    stream: (Keys, Traffic),
    /// What the simulation was last set to; nothing if that was interrupted.
    set: Option<(Cluster, Option<u32>)>,
}

impl Simulator {
    pub fn advance(
        &mut self,
        analysis: &Analysis,
        wish: CacheRun,
        progress: &Progress,
    ) -> Result<CacheReport> {
        let CacheRun { run, second, traffic, capacity, .. } = wish;
        let stream = (analysis.after.keys.clone(), traffic);
        let running = match self.0.take().filter(|it| it.report.run == run && it.stream == stream) {
            Some(running) => running,
            None => Running::new(analysis, wish, progress)?,
        };
        let running = self.0.insert(running);
        let wanted = Some((analysis.after.cluster.clone(), capacity));
        // Setting it anew always shows in one more second, even while the clock is paused.
        let mut stale = running.set != wanted;
        if stale {
            running.set = None;
            running.sim.set(&analysis.after.cluster, capacity, &analysis.keys, progress)?;
            running.set = wanted;
        }
        while stale || running.report.now < second {
            running.record(analysis, progress)?;
            running.report.now = second.min(running.report.now + 1);
            stale = false;
        }
        Ok(running.report.clone())
    }
}

impl Running {
    fn new(
        analysis: &Analysis,
        CacheRun { run, traffic, from_before, .. }: CacheRun,
        progress: &Progress,
    ) -> Result<Self> {
        let stream = (analysis.after.keys.clone(), traffic);
        let before =
            analysis.ours.before.as_ref().filter(|_| from_before).map(|census| census.cluster());
        let first = before
            .filter(|it| it.key_hash() == analysis.keys.hash())
            .unwrap_or(&analysis.after.cluster);
        let sim = CacheSim::new(first, &analysis.keys, traffic, progress)?;
        let report = CacheReport {
            run,
            rate: sim.rate(),
            database_capacity: sim.database_capacity(),
            working_set: sim.working_set(),
            hottest: sim.hottest().map(|(key, share)| (key.into(), share)),
            seconds: VecDeque::new(),
            now: 0,
        };
        let mut running = Self { sim, report, stream, set: Some((first.clone(), None)) };
        (0..LEAD_IN).try_for_each(|_| running.record(analysis, progress))?;
        Ok(running)
    }

    fn record(&mut self, analysis: &Analysis, progress: &Progress) -> Result<()> {
        let seconds = &mut self.report.seconds;
        seconds.push_back(self.sim.step(&analysis.keys, progress)?);
        seconds.drain(..seconds.len().saturating_sub(REMEMBERED));
        Ok(())
    }
}
