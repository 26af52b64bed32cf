use std::ops::RangeInclusive;

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Random numbers that depend only on a seed and a name. Each is one hash, so that no release of
/// another crate can change the stream.
#[derive(Debug)]
pub struct Dice {
    stream: u64,
    thrown: u64,
}

impl Dice {
    pub fn new(seed: u64, name: &str) -> Self {
        Self { stream: xxh3_64_with_seed(name.as_bytes(), seed), thrown: 0 }
    }

    pub fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.thrown += 1;
        let random = xxh3_64_with_seed(&self.thrown.to_le_bytes(), self.stream);
        range.start() + (random % (u64::from(range.end() - range.start()) + 1)) as u32
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        let last = items.len().checked_sub(1)?;
        Some(items[self.within(0..=last as u32) as usize])
    }
}
