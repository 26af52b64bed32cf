//! All the slow work. The lab is given what the screen should show, and works out whatever it has
//! not already, most urgent first.

pub(super) mod analysis;
mod cache;
mod findings;
pub(super) mod labels;
mod poll;
mod sweep;
mod total;

use std::ops::ControlFlow;

use strum::VariantArray;

pub use cache::{CacheDials, CacheReport};
pub use findings::{Experiment, Findings, Request, Results, Rival, Rivals};
pub use poll::Poll;
pub use sweep::{OwnRing, SweepChart};
pub use total::{Row, Total};

use super::{Analysis, ComparedChange, Zoom};
use crate::engine::{Chord, Error, Hashings, Progress, Result, Scheme};
use cache::CacheInputs;
use findings::NamedKeys;
use sweep::SweepInputs;

/// The zoom strip names its keys once it holds no more than this.
const NAMED_KEYS: usize = 48;

#[derive(Debug, Default)]
pub struct Lab {
    findings: Findings,
    /// Only while the Schemes view is open.
    hashings: Hashings,
}

impl Lab {
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// Calls `publish` whenever there is more to show. Stops early if `progress` is cancelled.
    pub fn work_out(
        &mut self,
        request: &Request,
        progress: &Progress,
        mut publish: impl FnMut(&Findings),
    ) {
        match self.work(request, progress, &mut publish) {
            Ok(()) => publish(&self.findings),
            Err(Error::Cancelled) => {}
            Err(error) => unreachable!("the state holds only valid clusters: {error}"),
        }
    }

    fn work(
        &mut self,
        request: &Request,
        progress: &Progress,
        publish: &mut impl FnMut(&Findings),
    ) -> Result<()> {
        if !matches!(request.experiment, Experiment::Schemes(_)) {
            self.hashings = Hashings::default();
        }
        let findings = &mut self.findings;
        let passage = &request.passage;
        let after = || passage.after.clone();
        let analysis = findings.analysis.ensure(passage.clone(), |passage, earlier| {
            Analysis::new(passage, earlier, progress)
        })?;
        publish(findings);
        if let Some(row) = &request.row {
            findings.total.ensure(row.clone(), |row, _| row.total(&analysis.keys, progress))?;
            publish(findings);
        }
        let modulo = findings
            .modulo
            .ensure(passage.clone(), |_, earlier| analysis.under_modulo(earlier, progress))?;
        publish(findings);

        match &request.experiment {
            Experiment::None => {}
            Experiment::Zoom(zoom) => {
                findings.zoomed_keys.ensure((*zoom, after()), |(zoom, _), _| {
                    zoomed_keys(&analysis, *zoom, progress)
                })?;
            }
            Experiment::Hops => {
                findings.hops.ensure(after(), |setup, _| {
                    let chord = Chord::new(&setup.cluster).ok();
                    chord.map(|chord| chord.hops(&analysis.ours.after, progress)).transpose()
                })?;
            }
            Experiment::Sweep => {
                if let Some(ring) = OwnRing::of(&passage.after) {
                    findings
                        .own_peaks
                        .ensure(ring, |ring, _| ring.peaks(&analysis.keys, progress))?;
                }
                self.sweep(SweepInputs::of(&passage.after.cluster), progress, publish)?
            }
            Experiment::Cache(dials) => {
                let inputs = CacheInputs::of(passage, *dials);
                findings
                    .cache
                    .ensure(inputs, |inputs, _| inputs.simulate(&analysis.keys, progress))?;
            }
            Experiment::Clients(audience) => {
                findings.poll.ensure((*audience, after()), |(audience, _), _| {
                    unless_cancelled(Poll::new(&analysis, &modulo, *audience, progress))
                })?;
            }
            Experiment::Schemes(change) => {
                self.hashings.add(analysis.keys.clone());
                self.compare(change, progress, publish)?
            }
        }
        Ok(())
    }

    /// Runs the trials in batches, so that the chart fills in.
    fn sweep(
        &mut self,
        inputs: Result<SweepInputs>,
        progress: &Progress,
        publish: &mut impl FnMut(&Findings),
    ) -> Result<()> {
        loop {
            let known = self.findings.sweep.ensure(inputs.clone(), |inputs, _| {
                unless_cancelled(inputs.clone().and_then(|inputs| inputs.begin(progress)))
            })?;
            publish(&self.findings);
            match &*known {
                Ok(chart) if !chart.finished => {
                    self.findings.sweep.set(inputs.clone(), Ok(chart.further(progress)?))
                }
                _ => return Ok(()),
            }
        }
    }

    fn compare(
        &mut self,
        change: &ComparedChange,
        progress: &Progress,
        publish: &mut impl FnMut(&Findings),
    ) -> Result<()> {
        let mut scores = self.findings.scores.get(change).map_or(vec![], |known| known.to_vec());
        let comparison = change.comparison_of_all();
        for &scheme in &Scheme::VARIANTS[scores.len()..] {
            let score = comparison.score_with(&mut self.hashings, scheme, progress);
            scores.push((scheme, unless_cancelled(score)?));
            self.findings.scores.set(change.clone(), scores.clone());
            publish(&self.findings);
        }
        Ok(())
    }
}

/// An engine's refusal is a finding to show. Only cancellation ends the work.
fn unless_cancelled<T>(result: Result<T>) -> Result<Result<T>> {
    if matches!(result, Err(Error::Cancelled)) { Err(Error::Cancelled) } else { Ok(result) }
}

/// Sorted positions carry no names, so these are found by hashing the keys again.
fn zoomed_keys(analysis: &Analysis, zoom: Zoom, progress: &Progress) -> Result<NamedKeys> {
    let keys = &analysis.keys;
    let hash = analysis.keys.hash();
    let ranges = zoom.ranges(0..zoom.width(hash), hash);
    let count: usize = ranges.iter().map(|&(first, last)| keys.between(first, last).len()).sum();
    let mut found = vec![];
    if (1..=NAMED_KEYS).contains(&count) {
        keys.keys().scan(progress, |key| {
            let position = keys.position(key);
            if ranges.iter().any(|&(first, last)| (first..=last).contains(&position)) {
                found.push((position, key.to_vec()));
            }
            if found.len() < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
    }
    found.sort_by_key(|&(position, _)| zoom.offset(position, hash));
    Ok(found)
}
