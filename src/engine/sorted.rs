//! Sorted positions with an index on their top bits: the one search structure of the engine.

/// Values compared at once, without a branch, before falling back to a binary search.
const WINDOW: usize = 4;
/// The index stops growing at 4 MiB.
const MAX_INDEX_BITS: u32 = 20;

#[derive(Clone, Debug)]
pub(crate) struct Sorted {
    /// The values, then `WINDOW` copies of `u32::MAX` so that a window is always in bounds.
    values: Vec<u32>,
    /// For each bucket, the rank of its first value; then the number of values.
    starts: Vec<u32>,
    shift: u32,
}

impl Sorted {
    /// An empty vector that `new` can pad without moving it.
    pub fn buffer(len: usize) -> Vec<u32> {
        Vec::with_capacity(len + WINDOW)
    }

    /// Indexes ascending `values`, all below 2^`bits`.
    pub fn new(mut values: Vec<u32>, bits: u32) -> Self {
        let index_bits =
            values.len().next_power_of_two().ilog2().clamp(1, MAX_INDEX_BITS.min(bits));
        let shift = bits - index_bits;
        let mut starts = vec![0u32; (1 << index_bits) + 1];
        for &value in &values {
            starts[(value >> shift) as usize + 1] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        values.extend([u32::MAX; WINDOW]);
        Self { values, starts, shift }
    }

    pub fn values(&self) -> &[u32] {
        &self.values[..self.values.len() - WINDOW]
    }

    /// How many values are below `value`.
    #[inline]
    pub fn rank(&self, value: u32) -> usize {
        let bucket = (value >> self.shift) as usize;
        let Some(&[start, end]) = self.starts.get(bucket..bucket + 2) else {
            return self.values().len();
        };
        let start = start as usize;
        let below = self.values[start..start + WINDOW].iter().filter(|&&v| v < value).count();
        if below < WINDOW {
            return start + below;
        }
        // Weak hashes crowd single buckets, so this is a search and not a scan.
        start + self.values[start..end as usize].partition_point(|&v| v < value)
    }

    /// The ranks of the values in `first..=last`.
    #[inline]
    pub fn between(&self, first: u32, last: u32) -> std::ops::Range<usize> {
        self.rank(first)..last.checked_add(1).map_or(self.values().len(), |past| self.rank(past))
    }
}

/// Sorts `positions`, each with its original index in the low half. Equal positions keep their
/// order.
pub(crate) fn sort_with_origin(positions: &[u32]) -> Vec<u64> {
    const BITS: usize = 11;
    let digit = |item: u64, pass: usize| (item >> (32 + BITS * pass)) as usize & ((1 << BITS) - 1);

    let mut items: Vec<u64> =
        positions.iter().enumerate().map(|(i, &p)| u64::from(p) << 32 | i as u64).collect();
    if items.len() < 512 {
        items.sort_unstable();
        return items;
    }
    let mut counts = [[0u32; 1 << BITS]; 3];
    for &item in &items {
        for (pass, count) in counts.iter_mut().enumerate() {
            count[digit(item, pass)] += 1;
        }
    }
    let mut spare = vec![0; items.len()];
    for (pass, next) in counts.iter_mut().enumerate() {
        let mut total = 0;
        for slot in next.iter_mut() {
            total += std::mem::replace(slot, total);
        }
        for &item in &items {
            let slot = &mut next[digit(item, pass)];
            spare[*slot as usize] = item;
            *slot += 1;
        }
        std::mem::swap(&mut items, &mut spare);
    }
    items
}
