//! The trials behind the slider's chart.

use crate::app::Setup;
use crate::engine::{HashedKeys, Luck, Progress, Result, Settings};

/// A larger cluster gets no chart, since its trials would take too long.
const MOST_WEIGHT: u64 = 200;
/// About how many points all the trials have, and how many one batch of them has.
const POINTS: u64 = 3_000_000;
const BATCH: u64 = 100_000;

#[derive(Debug)]
pub struct LuckChart {
    pub luck: Luck,
    pub is_finished: bool,
}

impl LuckChart {
    /// The count at the far end of the slider.
    pub const MOST: u32 = 1000;

    /// All that the trials depend on, which is not the count. There is nothing where they would not
    /// be trials of the ring that is on screen.
    pub fn inputs(setup: &Setup) -> Option<Setup> {
        let mut inputs = setup.clone();
        let settings = setup.cluster.settings();
        let is_like_them = settings.scheme.is_plain_ring()
            && settings.replicas == 1
            && settings.circle.is_none()
            && !setup.is_placed()
            && !setup.keys.is_empty()
            && (2..=MOST_WEIGHT).contains(&setup.cluster.up_weight());
        if !is_like_them {
            return None;
        }
        inputs.cluster.configure(Settings { vnodes: 1, ..settings }).ok()?;
        Some(inputs)
    }

    /// The chart with a few more trials: few enough that a page can attend to the hand in between.
    pub(super) fn further(
        known: Option<&Self>,
        inputs: &Setup,
        keys: &HashedKeys,
        progress: &Progress,
    ) -> Result<Self> {
        let mut luck = match known {
            Some(known) => known.luck.clone(),
            None => Luck::new(&inputs.cluster, Self::MOST)?,
        };
        let each = inputs.cluster.up_weight() * u64::from(Self::MOST);
        let total = (POINTS / each).clamp(20, 200) as u32;
        luck.run(total.min(luck.trials() + (BATCH / each).max(1) as u32), keys, progress)?;
        Ok(Self { is_finished: luck.trials() == total, luck })
    }
}
