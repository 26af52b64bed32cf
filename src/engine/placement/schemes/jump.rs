//! Jump consistent hash (Lamping and Veach, 2014).

use std::sync::Arc;

use super::{Description, chosen_hash};
use crate::engine::placement::rule::Rule;
use crate::engine::{Cluster, Feature, NodeId, Position, Route, WhenDown};

pub static JUMP: Description = Description {
    features: &[Feature::Hash],
    key_hash: chosen_hash,
    check: |_| Ok(()),
    when_down: |_| WhenDown::KeysMove,
    label: |_, _| None,
    build: |inputs| Ok(Arc::new(Buckets(inputs.cluster.up().map(|(id, _)| id).collect()))),
};

#[derive(Debug)]
struct Buckets(Vec<NodeId>);

/// One key of a batch, on its way.
#[derive(Clone, Copy)]
struct Jumper {
    index: u32,
    state: u64,
    bucket: u32,
}

impl Rule for Buckets {
    fn owner_at(&self, position: Position) -> Option<NodeId> {
        jumps(position.0.into(), self.0.len() as u32).last().map(|bucket| self.0[bucket as usize])
    }

    /// One key's jumps wait for one another, and their number cannot be guessed. So all the keys
    /// jump once, and then those that are still inside jump again.
    fn owners_at(&self, positions: &[u32]) -> Vec<Option<NodeId>> {
        let mut owners = vec![None; positions.len()];
        let start = |(index, &at): (u32, &u32)| Jumper { index, state: at.into(), bucket: 0 };
        let mut jumping = Vec::from_iter((0..).zip(positions).map(start));
        while !jumping.is_empty() && !self.0.is_empty() {
            // Those that land inside are gathered at the front, without a branch.
            let mut inside = 0;
            for turn in 0..jumping.len() {
                let Jumper { index, state, bucket } = jumping[turn];
                owners[index as usize] = Some(self.0[bucket as usize]);
                let (state, bucket) = jump(state, bucket);
                jumping[inside] = Jumper { index, state, bucket };
                inside += usize::from((bucket as usize) < self.0.len());
            }
            jumping.truncate(inside);
        }
        owners
    }

    fn route(&self, _: &Cluster, _: &[u8], position: Position, _: &[NodeId]) -> Route {
        Route::Jumps(jumps(position.0.into(), self.0.len() as u32).collect())
    }

    /// A key lands on bucket n with a chance of 1/n.
    fn steps(&self) -> u32 {
        (1..=self.0.len()).map(|bucket| 1.0 / bucket as f64).sum::<f64>().round() as u32
    }

    fn table_size(&self) -> usize {
        0
    }
}

/// The buckets that a key jumps through, from 0. The last is the key's bucket.
///
/// ```
/// assert_eq!(ringlab::engine::jumps(10123810414960916279, 3).last(), Some(2));
/// ```
pub fn jumps(key: u64, buckets: u32) -> impl Iterator<Item = u32> {
    let mut state = key;
    let mut next = 0u32;
    std::iter::from_fn(move || {
        let bucket = (next < buckets).then_some(next)?;
        (state, next) = jump(state, bucket);
        Some(bucket)
    })
}

/// The generator's next state, and the next bucket.
#[inline]
fn jump(state: u64, bucket: u32) -> (u64, u32) {
    let state = state.wrapping_mul(2_862_933_555_777_941_757).wrapping_add(1);
    // Two roundings, as in the paper. Guava rounds once, and differs on rare keys.
    let stride = f64::from(1u32 << 31) / f64::from((state >> 33) as u32 + 1);
    (state, (f64::from(bucket + 1) * stride) as u32)
}
