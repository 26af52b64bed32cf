use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::{Error, Result};

const SCALE: u32 = 10_000;

/// Lets another thread watch or cancel a long computation.
///
/// A caller that only waits passes `&Progress::new()`, or uses
/// [`Census::count`](crate::engine::Census::count) and
/// [`moves_to`](crate::engine::Census::moves_to), which need none.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    /// Nothing done, and not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the computation return [`Error::Cancelled`] soon.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// How far the current pass has come, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        f64::from(self.done.load(Relaxed)) / f64::from(SCALE)
    }

    pub(crate) fn report(&self, done: usize, total: usize) -> Result<()> {
        let scaled = done as u64 * u64::from(SCALE) / total.max(1) as u64;
        self.done.store(scaled as u32, Relaxed);
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }
}
