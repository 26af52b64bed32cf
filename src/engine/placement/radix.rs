//! The sort that builds a ring.

/// Below this many values, setting up the counts costs more than a comparison sort.
const FEW: usize = 300;
/// Two passes of this many bits leave only values that agree in their top 22 bits out of order.
const BITS: u32 = 11;
/// A value that is further than this from its place is in a clump, as weak hashes make.
const NEAR: usize = 32;

/// Sorts values below 2^`bits`, and returns where each came from. Equal values keep their order.
pub fn sort(values: &mut [u32], bits: u32) -> Vec<u32> {
    let pack = |origin: u32, value: u32| u64::from(value) << 32 | u64::from(origin);
    let mut origins: Vec<u32>;
    if values.len() < FEW || bits < 2 * BITS {
        origins = (0..values.len() as u32).collect();
    } else {
        let low = |value: u32| (value >> (bits - 2 * BITS)) as usize % (1 << BITS);
        let high = |value: u32| (value >> (bits - BITS)) as usize % (1 << BITS);
        let (mut lows, mut highs) = ([0u32; 1 << BITS], [0u32; 1 << BITS]);
        for &value in &*values {
            lows[low(value)] += 1;
            highs[high(value)] += 1;
        }
        for counts in [&mut lows, &mut highs] {
            counts.iter_mut().fold(0, |total, count| total + std::mem::replace(count, total));
        }
        let take = |next: &mut u32| std::mem::replace(next, *next + 1) as usize;
        let mut halfway = vec![0; values.len()];
        for (origin, &value) in (0..).zip(&*values) {
            halfway[take(&mut lows[low(value)])] = pack(origin, value);
        }
        origins = vec![0; values.len()];
        for item in halfway {
            let slot = take(&mut highs[high((item >> 32) as u32)]);
            (values[slot], origins[slot]) = ((item >> 32) as u32, item as u32);
        }
        if finish_by_insertion(values, &mut origins) {
            return origins;
        }
    }
    let mut items: Vec<u64> =
        origins.iter().zip(&*values).map(|(&origin, &value)| pack(origin, value)).collect();
    items.sort_unstable();
    for ((value, origin), item) in values.iter_mut().zip(&mut origins).zip(items) {
        (*value, *origin) = ((item >> 32) as u32, item as u32);
    }
    origins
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

#[cfg(test)]
mod tests {
    use crate::engine::keys::hash::mix;

    #[test]
    fn agrees_with_a_stable_sort_on_even_and_clumped_values() {
        for (count, mask) in
            [(0, !0), (299, 63), (5000, !0), (5000, 0xF0F0_0F03), (5000, 0x8000_03FF)]
        {
            let mut values: Vec<u32> = (0..count).map(|i| mix(i) as u32 & mask).collect();
            let mut expected: Vec<(u32, u32)> = values.iter().copied().zip(0..).collect();
            expected.sort_by_key(|&(value, _)| value);
            let origins = super::sort(&mut values, 32);
            assert_eq!(Vec::from_iter(values.into_iter().zip(origins)), expected);
        }
    }
}
