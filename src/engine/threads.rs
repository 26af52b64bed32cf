//! Work that is shared among the cores, if the `threads` feature is on. No result depends on their number.

use std::ops::Range;

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::{Progress, Result};

/// How many things are worked on at once.
pub fn count() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    return 1;
}

/// The results are in the order of the items.
pub fn map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
    if items.len() == 1 {
        // One thing is not worth waking a thread for.
        return items.into_iter().map(work).collect();
    }
    #[cfg(feature = "threads")]
    return items.into_par_iter().with_max_len(1).map(work).collect();
    #[cfg(not(feature = "threads"))]
    return items.into_iter().map(work).collect();
}

/// As `map`, for work that can be refused or cancelled.
pub fn try_map<T: Send, R: Send>(
    items: Vec<T>,
    work: impl Fn(T) -> Result<R> + Send + Sync,
) -> Result<Vec<R>> {
    map(items, work).into_iter().collect()
}

/// Cuts `0..total` into parts, and works on several at once. `take` is given their results in order,
/// so only a few are held at a time.
pub fn in_parts<R: Send>(
    total: usize,
    progress: &Progress,
    work: impl Fn(Range<usize>) -> R + Send + Sync,
    mut take: impl FnMut(R),
) -> Result<()> {
    const PART: usize = 4096;
    let round = 16 * PART * count();
    for done in (0..total).step_by(round) {
        let starts = (done..total.min(done + round)).step_by(PART).collect();
        let results = try_map(starts, |start| {
            progress.report(done, total)?;
            Ok(work(start..total.min(start + PART)))
        })?;
        for result in results {
            take(result);
        }
    }
    Ok(())
}

/// Splits many values at their median, so that each core can sort a part by itself.
pub fn sort(values: &mut [u32]) {
    const FEW: usize = 1 << 16;
    let mut parts = vec![values];
    while parts.len() < count() && parts[0].len() > FEW {
        parts = map(parts, halves).into_iter().flatten().collect();
    }
    map(parts, <[u32]>::sort_unstable);
}

fn halves(values: &mut [u32]) -> [&mut [u32]; 2] {
    let (low, _, high) = values.select_nth_unstable(values.len() / 2);
    [low, high]
}
