//! The trials behind the chart of the peak, which is small above the slider and large in the Balance view.

use crate::app::Setup;
use crate::engine::{
    Cluster, Feature, HashFn, HashedKeys, Luck, Node, Progress, Result, Settings, Sweep, SweepRow,
    threads,
};

/// The chart's curves are drawn through these counts, since every count would make them ragged.
const KNOTS: [u32; 16] = [1, 2, 3, 4, 6, 8, 10, 16, 25, 40, 64, 100, 160, 250, 400, 640];
/// A larger cluster gets no curve of its own, and no chart beside its ring.
const MOST_WEIGHT: u64 = 200;
/// One core's rings in a batch of trials have so much weight together. That is a few milliseconds' work.
const BATCH_WEIGHT: u64 = 100;

/// All that the trials depend on. They are of every count that the slider has, so the cluster's own
/// count matters only when it is beyond those.
#[derive(Clone, Debug, PartialEq)]
pub struct SweepInputs {
    nodes: Vec<(String, u32)>,
    hash: HashFn,
    circle: Option<u64>,
    seed: u64,
    beyond: Option<u32>,
}

impl SweepInputs {
    pub fn of(cluster: &Cluster) -> Result<Self> {
        let Settings { scheme, hash, circle, seed, vnodes, .. } = cluster.settings();
        scheme.require(Feature::Vnodes)?;
        let nodes = cluster.up().map(|(_, node)| (node.name.clone(), node.weight)).collect();
        let has_room = cluster.up_weight() * u64::from(vnodes) <= cluster.key_hash().circle();
        let beyond = (vnodes > SweepChart::SLIDER || !has_room).then_some(vnodes);
        Ok(Self { nodes, hash, circle, seed, beyond })
    }

    /// The chart after its first batch of trials.
    pub fn begin(self, progress: &Progress) -> Result<SweepChart> {
        let Self { nodes, hash, circle, seed, beyond } = self;
        let nodes = nodes.into_iter().map(|(name, weight)| Node::new(name).weighted(weight));
        let settings = Settings { hash, circle, seed, vnodes: 1, ..Settings::default() };
        let cluster = Cluster::new(nodes, settings)?;

        let bounds = Sweep::new(&cluster, &[])?;
        let ample = bounds.ample_count(SweepChart::TARGET).unwrap_or(1);
        let tried = ample.max(SweepChart::SLIDER).min(bounds.ceiling());
        let counts = Vec::from_iter((1..=tried).chain(beyond));
        let most = tried.max(beyond.unwrap_or(0));
        let batch =
            (BATCH_WEIGHT / cluster.up_weight().max(1)).max(1) as u32 * threads::count() as u32;
        SweepChart::after_batch(Sweep::new(&cluster, &counts)?, tried, most, batch, progress)
    }
}

#[derive(Debug)]
pub struct SweepChart {
    /// Those that the curves are drawn through, in ascending order.
    pub rows: Vec<SweepRow>,
    /// Every count up to this one is tried.
    pub tried: u32,
    /// The count at the far end of the chart.
    pub most: u32,
    /// What `sweep --target-peak 1.1` recommends. There is none before the last trial, or if it is over `tried`.
    pub enough: Option<u32>,
    pub finished: bool,
    sweep: Sweep,
    /// How many trials are run at a time.
    batch: u32,
}

impl SweepChart {
    /// The peak that counts as even.
    pub const TARGET: f64 = 1.1;
    /// The count at the far end of the slider.
    pub const SLIDER: u32 = 1000;

    pub fn row(&self, vnodes: u32) -> Option<SweepRow> {
        self.sweep.row(vnodes)
    }

    pub fn trials(&self) -> u32 {
        self.sweep.trials()
    }

    /// The chart with a few more trials: few enough that a page can attend to a key in between.
    pub(super) fn further(&self, progress: &Progress) -> Result<Self> {
        Self::after_batch(self.sweep.clone(), self.tried, self.most, self.batch, progress)
    }

    fn after_batch(
        mut sweep: Sweep,
        tried: u32,
        most: u32,
        batch: u32,
        progress: &Progress,
    ) -> Result<Self> {
        let total = sweep.usual_trials();
        sweep.run((sweep.trials() + batch).min(total), progress)?;
        let finished = sweep.trials() == total;
        let enough = if finished { sweep.least_within(Self::TARGET) } else { None };
        let enough = enough.filter(|&count| count <= tried);

        let mut knots =
            Vec::from_iter(KNOTS.into_iter().chain([Self::SLIDER, tried, most]).chain(enough));
        knots.sort_unstable();
        knots.dedup();
        let rows = knots.into_iter().filter_map(|vnodes| sweep.row(vnodes)).collect();
        Ok(Self { rows, tried, most, enough, finished, sweep, batch })
    }
}

/// All that this ring's own curve depends on, which is not the count. There is nothing where other
/// counts would not give the ring that is on screen with more or fewer virtual nodes.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnRing(Setup);

impl OwnRing {
    pub fn of(setup: &Setup) -> Option<Self> {
        let mut inputs = setup.clone();
        let settings = setup.cluster.settings();
        let is_like_the_trials = settings.scheme.is_plain_ring()
            && settings.replicas == 1
            && settings.circle.is_none()
            && !setup.is_placed()
            && !setup.keys.is_empty()
            && (2..=MOST_WEIGHT).contains(&setup.cluster.up_weight());
        if !is_like_the_trials {
            return None;
        }
        inputs.cluster.configure(Settings { vnodes: 1, ..settings }).ok()?;
        Some(Self(inputs))
    }

    /// Its peak at every count of the slider, counted in keys.
    pub(super) fn peaks(&self, keys: &HashedKeys, progress: &Progress) -> Result<Luck> {
        let mut luck = Luck::new(&self.0.cluster, SweepChart::SLIDER)?;
        luck.run(1, keys, progress)?;
        Ok(luck)
    }
}
