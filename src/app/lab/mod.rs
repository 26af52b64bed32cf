//! All the slow work. The lab is given what the screen should show, and works out whatever it has
//! not already, most urgent first.

mod cache;
mod sweep;

use std::ops::ControlFlow;
use std::sync::Arc;

use strum::VariantArray;

pub use cache::{CacheReport, CacheRun, peak_since_change};
pub use sweep::SweepChart;

use super::{Mover, Scene, Setup, Side, Zoom};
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

/// What the open view needs besides the scene.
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

/// What the lab knows so far. Whatever is here belongs to `scene`.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// The request, once all of it has been worked out.
    pub answered: Option<Request>,
    pub scene: Option<Arc<Scene>>,
    pub modulo: Option<Arc<Side>>,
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
    pub fn has_scene_of(&self, request: &Request) -> bool {
        let same = |scene: &Scene| scene.before == request.before && scene.after == request.after;
        self.scene.as_deref().is_some_and(same)
    }
}

#[derive(Debug, Default)]
pub struct Lab {
    findings: Findings,
    /// Outlives its scene, because its "after" is usually the next scene's "before".
    last_modulo: Option<Arc<Side>>,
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
            Err(error) => unreachable!("the stage holds only valid clusters: {error}"),
        }
    }

    fn work(
        &mut self,
        request: &Request,
        progress: &Progress,
        publish: &mut impl FnMut(&Findings),
    ) -> Result<()> {
        let scene = self.scene(request, progress)?;
        publish(&self.findings);
        let findings = &mut self.findings;

        let modulo = match &findings.modulo {
            Some(modulo) => modulo.clone(),
            None => Arc::new(scene.under_modulo(self.last_modulo.as_deref(), progress)?),
        };
        (findings.modulo, self.last_modulo) = (Some(modulo.clone()), Some(modulo.clone()));
        if findings.movers.is_none() {
            publish(findings);
            findings.copies = copies(request, &scene, progress)?;
            findings.movers = Some(scene.side.movers(progress)?.into());
            publish(findings);
        }

        match request.experiment {
            Experiment::None => {}
            Experiment::Zoom(zoom) => {
                findings.zoomed_keys = zoomed_keys(&scene, zoom, progress)?.into()
            }
            Experiment::Sweep => {
                while self.sweeper.advance(&scene.after.cluster, &mut findings.sweep, progress)? {
                    publish(findings);
                }
            }
            Experiment::Cache(run) => {
                findings.cache = Some(Arc::new(self.simulator.advance(&scene, run, progress)?))
            }
            Experiment::Clients(audience)
                if findings.surveys.as_ref().is_none_or(|it| it.0 != audience) =>
            {
                let ask = |side: &Side| {
                    Survey::new(side.after.placement(), audience, &scene.keys, progress)
                };
                let surveys = ask(&scene.side).and_then(|ours| Ok(Arc::new([ours, ask(&modulo)?])));
                findings.surveys = Some((audience, unless_cancelled(surveys)?));
            }
            Experiment::Clients(_) => {}
            Experiment::Schemes(ref before) => {
                let before = before.as_ref().unwrap_or(&scene.after.cluster);
                let mut comparison =
                    Comparison::new(before, &scene.after.cluster, &scene.after.keys);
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

    fn scene(&mut self, request: &Request, progress: &Progress) -> Result<Arc<Scene>> {
        let last = self.findings.scene.clone();
        if let Some(scene) = last.clone().filter(|_| self.findings.has_scene_of(request)) {
            return Ok(scene);
        }
        let Setup { cluster, keys } = &request.after;
        let hashed = match last.as_ref().map(|scene| &scene.keys) {
            Some(hashed) if hashed.keys() == keys && hashed.hash() == cluster.key_hash() => {
                hashed.clone()
            }
            _ => Arc::new(keys.hashed(cluster.key_hash(), progress)?),
        };
        let earlier = last.as_ref().map(|scene| &scene.side);
        let scene = Arc::new(Scene::new(
            request.before.as_ref(),
            &request.after,
            hashed,
            earlier,
            progress,
        )?);
        self.findings = Findings {
            scene: Some(scene.clone()),
            sweep: self.findings.sweep.take().filter(|_| self.sweeper.serves(cluster)),
            // The charts are of the past, which a change does not undo.
            cache: self.findings.cache.take(),
            ..Findings::default()
        };
        Ok(scene)
    }
}

/// A refusal is a finding to show. Only cancellation ends the work.
fn unless_cancelled<T>(result: Result<T>) -> Result<Result<T>> {
    if matches!(result, Err(Error::Cancelled)) { Err(Error::Cancelled) } else { Ok(result) }
}

fn copies(
    request: &Request,
    scene: &Scene,
    progress: &Progress,
) -> Result<Option<(Copies, usize)>> {
    let (Some(whole), Some(before)) = (&request.before_outage, &scene.side.before) else {
        return Ok(None);
    };
    let earlier = (whole != before.cluster()).then(|| Placement::new(whole)).transpose()?;
    let from = earlier.as_ref().unwrap_or(before.placement());
    let copies = Copies::between(from, scene.side.after.placement(), &scene.keys, progress)?;
    Ok(Some((copies, whole.up().count().saturating_sub(scene.after.cluster.up().count()))))
}

/// Sorted positions carry no names, so these are found by hashing the keys again.
fn zoomed_keys(scene: &Scene, zoom: Zoom, progress: &Progress) -> Result<Vec<(Position, Vec<u8>)>> {
    let (keys, hash) = (&scene.keys, scene.keys.hash());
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
