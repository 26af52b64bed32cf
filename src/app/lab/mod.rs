//! All the slow work. The lab is given what the screen should show, and works out whatever it has
//! not already, most urgent first.

mod cache;
mod sweep;

use std::ops::ControlFlow;
use std::sync::Arc;

use strum::VariantArray;

pub use cache::{CacheReport, CacheRun, peak_since_change};
pub use sweep::SweepChart;

use super::{Analysis, Mover, Setup, Transition, Zoom};
use crate::engine::{
    Audience, Cluster, Comparison, Copies, Error, Placement, Position, Progress, Result, Scheme,
    Score, Survey,
};

/// The zoom strip names its keys once it holds no more than this.
const NAMED_KEYS: usize = 48;

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub before: Option<Setup>,
    pub after: Setup,
    /// The cluster to follow the replicas from, if there are any.
    pub before_outage: Option<Cluster>,
    pub experiment: Experiment,
}

/// What the open view needs besides the analysis.
#[derive(Clone, Debug, PartialEq)]
pub enum Experiment {
    None,
    Zoom(Zoom),
    Sweep,
    Cache(CacheRun),
    Clients(Audience),
    /// The cluster to compare from.
    Schemes(Option<Cluster>),
}

/// What the lab knows so far. Whatever is here belongs to `analysis`.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// The request, once all of it has been worked out.
    pub answered: Option<Request>,
    pub analysis: Option<Arc<Analysis>>,
    pub modulo: Option<Arc<Transition>>,
    pub movers: Option<Arc<[Mover]>>,
    /// The state of the replicas, and how many nodes went down in the outage.
    pub copies: Option<(Copies, usize)>,
    pub zoomed_keys: Arc<[(Position, Vec<u8>)]>,
    pub sweep: Option<Result<Arc<SweepChart>>>,
    pub cache: Option<Arc<CacheReport>>,
    /// Under the scheme and under `hash % N`.
    pub surveys: Option<(Audience, Result<Arc<[Survey; 2]>>)>,
    pub scores: Vec<(Scheme, Result<Score>)>,
}

impl Findings {
    pub fn has_analysis_of(&self, request: &Request) -> bool {
        let same = |analysis: &Analysis| {
            analysis.before == request.before && analysis.after == request.after
        };
        self.analysis.as_deref().is_some_and(same)
    }
}

#[derive(Debug, Default)]
pub struct Lab {
    findings: Findings,
    /// Outlives its analysis, because its "after" is usually the next analysis's "before".
    last_modulo: Option<Arc<Transition>>,
    sweeper: sweep::Sweeper,
    simulator: cache::Simulator,
}

impl Lab {
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// Calls `publish` whenever there is more to show. Stops early if `progress` is cancelled.
    pub fn study(
        &mut self,
        request: &Request,
        progress: &Progress,
        mut publish: impl FnMut(&Findings),
    ) {
        self.findings.answered = None;
        match self.work(request, progress, &mut publish) {
            Ok(()) => {
                self.findings.answered = Some(request.clone());
                publish(&self.findings);
            }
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
        let analysis = self.analysis(request, progress)?;
        publish(&self.findings);
        let findings = &mut self.findings;

        let modulo = match &findings.modulo {
            Some(modulo) => modulo.clone(),
            None => Arc::new(analysis.under_modulo(self.last_modulo.as_deref(), progress)?),
        };
        (findings.modulo, self.last_modulo) = (Some(modulo.clone()), Some(modulo.clone()));
        if findings.movers.is_none() {
            publish(findings);
            findings.copies = copies(request, &analysis, progress)?;
            findings.movers = Some(analysis.ours.movers(progress)?.into());
            publish(findings);
        }

        match request.experiment {
            Experiment::None => {}
            Experiment::Zoom(zoom) => {
                findings.zoomed_keys = zoomed_keys(&analysis, zoom, progress)?.into()
            }
            Experiment::Sweep => {
                while self.sweeper.advance(
                    &analysis.after.cluster,
                    &mut findings.sweep,
                    progress,
                )? {
                    publish(findings);
                }
            }
            Experiment::Cache(run) => {
                findings.cache = Some(Arc::new(self.simulator.advance(&analysis, run, progress)?))
            }
            Experiment::Clients(audience)
                if findings.surveys.as_ref().is_none_or(|it| it.0 != audience) =>
            {
                let ask = |side: &Transition| {
                    Survey::new(side.after.placement(), audience, &analysis.keys, progress)
                };
                let surveys =
                    ask(&analysis.ours).and_then(|ours| Ok(Arc::new([ours, ask(&modulo)?])));
                findings.surveys = Some((audience, unless_cancelled(surveys)?));
            }
            Experiment::Clients(_) => {}
            Experiment::Schemes(ref before) => {
                let before = before.as_ref().unwrap_or(&analysis.after.cluster);
                let mut comparison =
                    Comparison::new(before, &analysis.after.cluster, &analysis.after.keys);
                for &scheme in &Scheme::VARIANTS[findings.scores.len()..] {
                    findings
                        .scores
                        .push((scheme, unless_cancelled(comparison.score(scheme, progress))?));
                    publish(findings);
                }
            }
        }
        Ok(())
    }

    fn analysis(&mut self, request: &Request, progress: &Progress) -> Result<Arc<Analysis>> {
        let last = self.findings.analysis.clone();
        if let Some(analysis) = last.clone().filter(|_| self.findings.has_analysis_of(request)) {
            return Ok(analysis);
        }
        let Setup { cluster, keys } = &request.after;
        let hashed = match last.as_ref().map(|analysis| &analysis.keys) {
            Some(hashed) if hashed.keys() == keys && hashed.hash() == cluster.key_hash() => {
                hashed.clone()
            }
            _ => Arc::new(keys.hashed(cluster.key_hash(), progress)?),
        };
        let earlier = last.as_ref().map(|analysis| &analysis.ours);
        let analysis = Arc::new(Analysis::new(
            request.before.as_ref(),
            &request.after,
            hashed,
            earlier,
            progress,
        )?);
        self.findings = Findings {
            analysis: Some(analysis.clone()),
            sweep: self.findings.sweep.take().filter(|_| self.sweeper.serves(cluster)),
            // The charts are of the past, which a change does not undo.
            cache: self.findings.cache.take(),
            ..Findings::default()
        };
        Ok(analysis)
    }
}

/// A error is a finding to show. Only cancellation ends the work.
fn unless_cancelled<T>(result: Result<T>) -> Result<Result<T>> {
    if matches!(result, Err(Error::Cancelled)) { Err(Error::Cancelled) } else { Ok(result) }
}

fn copies(
    request: &Request,
    analysis: &Analysis,
    progress: &Progress,
) -> Result<Option<(Copies, usize)>> {
    let (Some(whole), Some(before)) = (&request.before_outage, &analysis.ours.before) else {
        return Ok(None);
    };
    let earlier = (whole != before.cluster()).then(|| Placement::new(whole)).transpose()?;
    let from = earlier.as_ref().unwrap_or(before.placement());
    let copies = Copies::between(from, analysis.ours.after.placement(), &analysis.keys, progress)?;
    Ok(Some((copies, whole.up().count().saturating_sub(analysis.after.cluster.up().count()))))
}

/// Sorted positions carry no names, so these are found by hashing the keys again.
fn zoomed_keys(
    analysis: &Analysis,
    zoom: Zoom,
    progress: &Progress,
) -> Result<Vec<(Position, Vec<u8>)>> {
    let (keys, hash) = (&analysis.keys, analysis.keys.hash());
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
