//! Sorted positions with an index on their top bits: the one search structure of the engine.
//!
//! The top bits of a value are its *bucket*, and there are about as many buckets as values. The index
//! says where each bucket starts, so a search reads the index, and then only the next few values.

/// So many values are compared at once, without a branch. A fuller bucket gets a binary search.
pub const WINDOW: usize = 4;
/// An index of up to so many buckets stays in the cache, and may as well be sparse.
const SMALL_INDEX: usize = 4096;
/// The index stops growing at 4 MiB.
const MAX_INDEX_BITS: u32 = 20;
/// A value that is further than this from its place is in a clump, as weak hashes make.
const NEAR: usize = 48;
/// Two passes of a bubble sort put a bucket of three values in order, and few buckets hold more.
const BUBBLES: usize = 2;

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
        let (mut starts, shift) = empty_index(values.len(), bits);
        for (count, &value) in (1..).zip(&values) {
            starts[(value >> shift) as usize + 1] = count;
        }
        // An empty bucket ends where the one before it does.
        let mut last = 0;
        for start in &mut starts {
            last = last.max(*start);
            *start = last;
        }
        values.extend([u32::MAX; WINDOW]);
        Self { values, starts, shift }
    }

    /// Sorts values below 2^`bits`, and says where each came from. Equal values keep their order.
    /// Dealing them into the index's own buckets leaves them nearly in order.
    pub fn sorting(unsorted: &[u32], bits: u32) -> (Self, Vec<u32>) {
        let (mut starts, shift) = empty_index(unsorted.len(), bits);
        // `slots` has the next free slot of each bucket. Once a bucket is full, that is where the next
        // bucket starts, so the slots are kept in `starts` itself, one place further on.
        let slots = &mut starts[1..];
        for value in unsorted {
            slots[(value >> shift) as usize] += 1;
        }
        let mut total = 0;
        for slot in slots.iter_mut() {
            let count = *slot;
            *slot = total;
            total += count;
        }
        let mut values = vec![u32::MAX; unsorted.len() + WINDOW];
        let mut origins = vec![0; unsorted.len()];
        for (origin, &value) in (0..).zip(unsorted) {
            let slot = &mut slots[(value >> shift) as usize];
            values[*slot as usize] = value;
            origins[*slot as usize] = origin;
            *slot += 1;
        }
        for _ in 0..BUBBLES {
            bubble(&mut values[..unsorted.len()], &mut origins);
        }
        if !finish_by_insertion(&mut values[..unsorted.len()], &mut origins) {
            origins.sort_unstable_by_key(|&origin| (unsorted[origin as usize], origin));
            for (value, &origin) in values.iter_mut().zip(&origins) {
                *value = unsorted[origin as usize];
            }
        }
        (Self { values, starts, shift }, origins)
    }

    /// Takes out the values at these ascending ranks.
    pub fn remove(&mut self, ranks: &[usize]) {
        remove(&mut self.values, ranks);
        // The starts between two of the ranks all move down by the same count.
        let mut first = 0;
        for (gone, &rank) in (0..).zip(ranks.iter().chain([&usize::MAX])) {
            let end = first + self.starts[first..].partition_point(|&start| start as usize <= rank);
            for start in &mut self.starts[first..end] {
                *start -= gone;
            }
            first = end;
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

/// The starts of the buckets, all 0, and the shift that takes a value to its bucket.
fn empty_index(values: usize, bits: u32) -> (Vec<u32>, u32) {
    // A sparser index needs fewer searches, but a large one must stay in the cache.
    let buckets = (values * 3 / 4).max(SMALL_INDEX.min(values * 4));
    let index_bits = buckets.next_power_of_two().ilog2().clamp(1, MAX_INDEX_BITS.min(bits));
    (vec![0; (1 << index_bits) + 1], bits - index_bits)
}

/// One pass of a bubble sort, with no branch for the processor to guess wrong.
fn bubble(values: &mut [u32], origins: &mut [u32]) {
    let count = values.len();
    let origins = &mut origins[..values.len()];
    let pack = |value: u32, origin: u32| u64::from(value) << 32 | u64::from(origin);
    let Some(mut carried) = values.first().map(|&value| pack(value, origins[0])) else { return };
    for next in 1..count {
        let item = pack(values[next], origins[next]);
        let least = item.min(carried);
        carried = item.max(carried);
        values[next - 1] = (least >> 32) as u32;
        origins[next - 1] = least as u32;
    }
    values[count - 1] = (carried >> 32) as u32;
    origins[count - 1] = carried as u32;
}

/// Gives up at a clump, where insertion would take quadratic time.
fn finish_by_insertion(values: &mut [u32], origins: &mut [u32]) -> bool {
    for next in 1..values.len() {
        let mut slot = next;
        while slot > 0 && values[slot - 1] > values[slot] {
            if next - slot > NEAR {
                return false;
            }
            values.swap(slot - 1, slot);
            origins.swap(slot - 1, slot);
            slot -= 1;
        }
    }
    true
}

/// Takes out the items at these ascending indices, moving each of the others once.
pub(crate) fn remove<T: Copy>(items: &mut Vec<T>, indices: &[usize]) {
    for (gone, &index) in indices.iter().enumerate() {
        let end = indices.get(gone + 1).copied().unwrap_or(items.len());
        items.copy_within(index + 1..end, index - gone);
    }
    items.truncate(items.len() - indices.len());
}

#[cfg(test)]
mod tests {
    use crate::engine::keys::mix::mix;

    #[test]
    fn sorting_agrees_with_a_stable_sort_on_even_and_clumped_values() {
        for (count, mask) in
            [(0, !0), (299, 63), (5000, !0), (5000, 0xF0F0_0F03), (5000, 0x8000_03FF)]
        {
            let values: Vec<u32> = (0..count).map(|i| mix(i) as u32 & mask).collect();
            let mut expected: Vec<(u32, u32)> = values.iter().copied().zip(0..).collect();
            expected.sort_by_key(|&(value, _)| value);
            let (sorted, origins) = super::Sorted::sorting(&values, 32);
            assert_eq!(Vec::from_iter(sorted.values().iter().copied().zip(origins)), expected);
            for &value in &values {
                assert_eq!(sorted.rank(value), expected.partition_point(|it| it.0 < value));
            }
        }
    }
}
