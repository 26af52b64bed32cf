//! A ring at every count of virtual nodes, for the price of one.
//!
//! Going from 3 virtual nodes to 4 moves no point. It only adds `A#4`, `B#4` and so on. We call the
//! count at which a point first appears its *level*, so those points have level 4.
//!
//! When a point appears, it takes the stretch behind it, back to the nearest point that is there by
//! then. It takes that from the next point clockwise that has a lower level. One pass round the
//! largest ring therefore finds what each node gains and loses at each level, and running totals
//! of those are the loads at every count.

use std::hint::select_unpredictable;

use crate::engine::placement::schemes::classic;
use crate::engine::{Balance, Cluster, Position, Result, Ring, Scheme, Settings};

/// The pass reads so many points at a time, which stay in the fastest cache.
const BATCH: usize = 512;

/// The nodes that are up, under `ring`, with no point placed by hand.
pub fn hashed_ring(cluster: &Cluster) -> Result<Cluster> {
    let nodes = cluster.up().map(|(_, node)| node.clone().at([]));
    Cluster::new(nodes, Settings { scheme: Scheme::Ring, vnodes: 1, ..cluster.settings() })
}

/// What is being shared out: the positions of the circle, or the keys on it.
pub struct Load<F: Fn(Position) -> u64> {
    pub total: u64,
    /// How much of it lies at or before a position.
    pub up_to: F,
}

/// The balance of a [`hashed_ring`] at each of `counts`, which ascend, with `trial` added to its
/// seed. The list is empty if there is no node or no load.
pub fn balances(
    cluster: &Cluster,
    trial: u32,
    counts: &[u32],
    load: Load<impl Fn(Position) -> u64>,
) -> Result<Vec<Balance>> {
    let most = counts.last().copied().unwrap_or(0);
    if cluster.is_empty() || most == 0 || load.total == 0 {
        return Ok(vec![]);
    }
    let mut largest = cluster.clone();
    let seed = cluster.settings().seed.wrapping_add(trial.into());
    largest.configure(Settings { vnodes: most, seed, ..cluster.settings() })?;
    let weights = Vec::from_iter(cluster.nodes().map(|(_, node)| node.weight));
    let gains = gains(&classic::ring(&largest), &weights, most, &load);

    let unit = load.total as f64 / cluster.up_weight() as f64;
    let fair_shares = Vec::from_iter(weights.iter().map(|&weight| unit * f64::from(weight)));
    let mut loads = vec![0; weights.len()];
    let mut wanted = counts.iter().copied().peekable();
    let mut balances = vec![];
    for (count, gains_at_level) in (1..).zip(gains.chunks(weights.len())) {
        for (load, gain) in loads.iter_mut().zip(gains_at_level) {
            *load += gain;
        }
        if wanted.next_if_eq(&count).is_some() {
            let ratios = loads.iter().zip(&fair_shares).map(|(&load, fair)| load as f64 / fair);
            balances.extend(Balance::of_ratios(ratios));
        }
    }
    Ok(balances)
}

/// A point, as the pass meets it.
#[derive(Clone, Copy)]
struct Met {
    /// From 0, and not from 1.
    level: usize,
    node: usize,
    /// The load from the top of the circle to the point.
    reached: i64,
}

/// A point that has been met, and whose next point of a lower level is still ahead.
#[derive(Clone, Copy, Default)]
struct Taker {
    level: usize,
    reached: i64,
    /// The load of the stretch that it takes when it appears.
    taken: i64,
}

/// What each node gains or loses at each level: a row for each level, and a column for each node.
fn gains(
    ring: &Ring,
    weights: &[u32],
    levels: u32,
    load: &Load<impl Fn(Position) -> u64>,
) -> Vec<i64> {
    let met = |index: usize, earlier_lap: u64| {
        let point = ring.point(index);
        let node = point.node.index();
        let level = ((point.number - 1) / weights[node]) as usize;
        Met { level, node, reached: (earlier_lap + (load.up_to)(point.position)) as i64 }
    };
    // The pass starts just after a point that is there at every count, and ends on it.
    let start = (0..ring.len()).find(|&index| met(index, 0).level == 0).unwrap_or(0);
    let mut pass = Pass {
        nodes: weights.len(),
        gains: vec![0; levels as usize * weights.len()],
        takers: vec![Taker { level: 0, reached: met(start, 0).reached, taken: 0 }],
        top: 0,
    };
    let mut batch = vec![];
    for (indices, earlier_lap) in [(start + 1..ring.len(), 0), (0..start + 1, load.total)] {
        for first in indices.clone().step_by(BATCH) {
            let end = indices.end.min(first + BATCH);
            batch.clear();
            batch.extend((first..end).map(|index| met(index, earlier_lap)));
            pass.meet(&batch);
        }
    }
    pass.gains
}

struct Pass {
    nodes: usize,
    gains: Vec<i64>,
    /// A stack, with the highest level on top. What lies above `top` is only room.
    takers: Vec<Taker>,
    top: usize,
}

impl Pass {
    /// Each turn of the loop does one of two things. If the taker on top of the stack has a higher
    /// level than the point, it took its stretch from the point's node, and it leaves the stack.
    /// Otherwise the point takes the stretch back to it, and joins the stack.
    ///
    /// Which of the two it will be is a toss of a coin, so both are written without a branch.
    fn meet(&mut self, points: &[Met]) {
        self.takers.resize(self.top + 1 + points.len(), Taker::default());
        let mut top = self.top;
        let mut next = 0;
        while let Some(&Met { level, node, reached }) = points.get(next) {
            let taker = self.takers[top];
            let taken = reached - taker.reached;
            self.takers[top + 1] = Taker { level, reached, taken };
            let leaves = taker.level > level;
            let gain = select_unpredictable(leaves, -taker.taken, taken);
            self.gains[level.max(taker.level) * self.nodes + node] += gain;
            top = select_unpredictable(leaves, top.wrapping_sub(1), top + 1);
            next += usize::from(!leaves);
        }
        self.top = top;
    }
}
