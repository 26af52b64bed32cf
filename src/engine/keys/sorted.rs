//! Sorted positions with an index on their top bits: the one search structure of the engine.

/// Values compared at once, without a branch, before falling back to a binary search.
pub const WINDOW: usize = 4;
const SMALL_INDEX: usize = 4096;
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
        // A sparser index needs fewer searches, but a large one must stay in the cache.
        let buckets = (values.len() * 3 / 4).max(SMALL_INDEX.min(values.len() * 4));
        let index_bits = buckets.next_power_of_two().ilog2().clamp(1, MAX_INDEX_BITS.min(bits));
        let (mut starts, shift) = (vec![0u32; (1 << index_bits) + 1], bits - index_bits);
        for (count, &value) in (1..).zip(&values) {
            starts[(value >> shift) as usize + 1] = count;
        }
        // An empty bucket ends where the one before it does.
        starts.iter_mut().fold(0, |last, start| {
            *start = last.max(*start);
            *start
        });
        values.extend([u32::MAX; WINDOW]);
        Self { values, starts, shift }
    }

    /// Takes out the values at these ascending ranks.
    pub fn remove(&mut self, ranks: &[usize]) {
        remove(&mut self.values, ranks);
        let mut rest = &mut self.starts[..];
        for (gone, &rank) in (0..).zip(ranks.iter().chain([&usize::MAX])) {
            let up_to = rest.partition_point(|&start| start as usize <= rank);
            rest.split_off_mut(..up_to).into_iter().flatten().for_each(|start| *start -= gone);
        }
    }

    pub fn values(&self) -> &[u32] {
        &self.values[..self.values.len() - WINDOW]
    }

    /// How many values are below `value`.
    #[inline(always)]
    pub fn rank(&self, value: u32) -> usize {
        let (start, below) = self.probe(value);
        if below < WINDOW { start + below } else { self.search(value, start) }
    }

    /// The rank at which the value's bucket starts, and how many of the `WINDOW` values from there
    /// are below it.
    #[inline(always)]
    pub fn probe(&self, value: u32) -> (usize, usize) {
        let Some(&start) = self.starts.get((value >> self.shift) as usize) else {
            std::hint::cold_path();
            return (self.values().len(), 0);
        };
        let start = start as usize;
        (start, self.values[start..start + WINDOW].iter().map(|&v| usize::from(v < value)).sum())
    }

    /// Weak hashes crowd single buckets, so this is a search and not a scan.
    #[cold]
    fn search(&self, value: u32, start: usize) -> usize {
        let end = self.starts[(value >> self.shift) as usize + 1] as usize;
        start + self.values[start..end].partition_point(|&v| v < value)
    }

    /// The ranks of the values in `first..=last`.
    #[inline]
    pub fn between(&self, first: u32, last: u32) -> std::ops::Range<usize> {
        self.rank(first)..last.checked_add(1).map_or(self.values().len(), |past| self.rank(past))
    }
}

/// Takes out the items at these ascending indices, moving each of the others once.
pub(crate) fn remove<T: Copy>(items: &mut Vec<T>, indices: &[usize]) {
    for (gone, &index) in indices.iter().enumerate() {
        let end = indices.get(gone + 1).copied().unwrap_or(items.len());
        items.copy_within(index + 1..end, index - gone);
    }
    items.truncate(items.len() - indices.len());
}
