//! A seeded stream of requests for keys.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::engine::{KeyList, KeySource, Keys};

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

/// A key that is simulated.
#[derive(Debug)]
pub(crate) struct Wanted {
    pub key: Vec<u8>,
    /// Its share of the requests.
    pub share: f64,
}

#[derive(Debug)]
pub(crate) struct Workload {
    pub keys: Vec<Wanted>,
    /// The running total of their shares.
    cumulative: Vec<f64>,
    rng: Xoshiro256PlusPlus,
}

impl Workload {
    pub fn new(all: &Keys, traffic: Traffic, seed: u64) -> Self {
        let mut keys = match (traffic, all.source()) {
            (Traffic::Recorded, KeySource::Listed(list)) => hottest(list),
            (Traffic::Zipf(hundredths), _) => ranked(all, f64::from(hundredths) / 100.0),
            (Traffic::Uniform | Traffic::Recorded, _) => ranked(all, 0.0),
        };
        let total: f64 = keys.iter().map(|wanted| wanted.share).sum();
        let mut sum = 0.0;
        let mut cumulative = vec![];
        for wanted in &mut keys {
            wanted.share /= total;
            sum += wanted.share;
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

/// The keys that were asked for most. Their shares do not add up to 1 yet.
fn hottest(list: &KeyList) -> Vec<Wanted> {
    let mut counts: Vec<u32> = list.iter().map(|(_, count)| count).collect();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    counts.truncate(WORKING_SET);
    let least = counts.last().copied().unwrap_or(0);
    let ties = counts.iter().filter(|&&count| count == least).count();
    let hotter = list.iter().filter(|&(_, count)| count > least);
    let chosen = hotter.chain(list.iter().filter(|&(_, count)| count == least).take(ties));
    chosen.map(|(key, count)| Wanted { key: key.to_vec(), share: f64::from(count) }).collect()
}

/// A sample of the keys, under Zipf's law. Their shares do not add up to 1 yet.
fn ranked(all: &Keys, exponent: f64) -> Vec<Wanted> {
    let sample = all.sample(WORKING_SET).into_iter().zip(1u32..);
    sample.map(|(key, rank)| Wanted { key, share: f64::from(rank).powf(-exponent) }).collect()
}
