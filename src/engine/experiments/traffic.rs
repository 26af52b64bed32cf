//! A seeded stream of requests for keys.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::engine::{KeySource, Keys};

/// The most keys that are simulated. A larger set is sampled.
const WORKING_SET: usize = 10_000;

/// How often each key is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Traffic {
    /// All equally.
    #[default]
    Uniform,
    /// The key of rank `r` in proportion to 1 / r^s, with `s` given in hundredths.
    Zipf(u32),
    /// As often as it was repeated in its [`KeyList`](crate::engine::KeyList).
    Recorded,
}

#[derive(Debug)]
pub(crate) struct Stream {
    /// Each key, and its share of the requests.
    pub keys: Vec<(Vec<u8>, f64)>,
    cumulative: Vec<f64>,
    rng: Xoshiro256PlusPlus,
}

impl Stream {
    pub fn new(all: &Keys, traffic: Traffic, seed: u64) -> Self {
        let mut keys: Vec<(Vec<u8>, f64)> = vec![];
        if let (Traffic::Recorded, KeySource::Listed(list)) = (traffic, all.source()) {
            let mut counts: Vec<u32> = list.iter().map(|(_, count)| count).collect();
            counts.sort_unstable_by(|a, b| b.cmp(a));
            counts.truncate(WORKING_SET);
            let least = counts.last().copied().unwrap_or(0);
            let ties = counts.iter().filter(|&&count| count == least).count();
            let hotter = list.iter().filter(|&(_, count)| count > least);
            let chosen = hotter.chain(list.iter().filter(|&(_, count)| count == least).take(ties));
            keys.extend(chosen.map(|(key, count)| (key.to_vec(), f64::from(count))));
        } else {
            let skew =
                if let Traffic::Zipf(skew) = traffic { f64::from(skew) / 100.0 } else { 0.0 };
            let ranked = all.sample(WORKING_SET).into_iter().zip(1u32..);
            keys.extend(ranked.map(|(key, rank)| (key, f64::from(rank).powf(-skew))));
        }
        let total: f64 = keys.iter().map(|key| key.1).sum();
        let mut sum = 0.0;
        let mut cumulative = vec![];
        for (_, share) in &mut keys {
            *share /= total;
            sum += *share;
            cumulative.push(sum);
        }
        Self { keys, cumulative, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// The index of the next key asked for. There must be a key.
    pub fn request(&mut self) -> usize {
        let draw = self.uniform();
        self.cumulative.partition_point(|&sum| sum <= draw).min(self.keys.len() - 1)
    }

    /// From raw bits, because `rand` may change its range sampling between releases.
    pub fn uniform(&mut self) -> f64 {
        (self.rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}
