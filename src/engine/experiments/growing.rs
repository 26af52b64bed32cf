//! A ring at every count of virtual nodes, for the price of one.
//!
//! A point's level is the count at which it first appears. It then takes the stretch back to the last
//! point of its own level or a lower one, and takes it from the next point of a lower level. So one
//! pass round the largest ring finds what each level gives and takes.

use crate::engine::placement::schemes::classic;
use crate::engine::{Balance, Cluster, Position, Result, Ring, Scheme, Settings};

/// The nodes that are up, under `ring`, with no point placed by hand.
pub fn hashed_ring(cluster: &Cluster) -> Result<Cluster> {
    let nodes = cluster.up().map(|(_, node)| node.clone().at([]));
    Cluster::new(nodes, Settings { scheme: Scheme::Ring, vnodes: 1, ..cluster.settings() })
}

/// The points of trial `number`, which adds that to the seed.
pub fn ring(cluster: &Cluster, number: u32, vnodes: u32) -> Result<Ring> {
    let mut cluster = cluster.clone();
    let seed = cluster.settings().seed.wrapping_add(number.into());
    cluster.configure(Settings { vnodes, seed, ..cluster.settings() })?;
    Ok(classic::ring(&cluster))
}

/// A point whose giver has yet to be found.
#[derive(Clone, Copy)]
struct Waiting {
    level: usize,
    reached: i64,
    taken: i64,
}

/// The balance at each count from 1 to `most`. `up_to` says how much of `total` lies at or before a
/// position.
pub fn balances(
    cluster: &Cluster,
    ring: &Ring,
    most: u32,
    total: u64,
    up_to: impl Fn(Position) -> u64,
) -> Vec<Option<Balance>> {
    let nodes = cluster.len();
    let weights = Vec::from_iter(cluster.nodes().map(|(_, node)| node.weight));
    let Some(start) = ring.points().position(|point| point.number <= weights[point.node.index()])
    else {
        return vec![None; most as usize];
    };
    let mut gains = vec![0i64; most as usize * nodes];
    let first = up_to(ring.point(start).position) as i64;
    let mut waiting = vec![Waiting { level: 0, reached: first, taken: 0 }];
    for index in (start + 1..ring.len()).chain(0..=start) {
        let point = ring.point(index);
        let node = point.node.index();
        let level = ((point.number - 1) / weights[node]) as usize;
        let lap = if index <= start { total } else { 0 };
        let reached = (up_to(point.position) + lap) as i64;
        while let Some(taker) = waiting.pop_if(|earlier| earlier.level > level) {
            gains[taker.level * nodes + node] -= taker.taken;
        }
        let taken = reached - waiting[waiting.len() - 1].reached;
        gains[level * nodes + node] += taken;
        waiting.push(Waiting { level, reached, taken });
    }

    let mut loads = vec![0; nodes];
    let after = |gains: &[i64]| {
        loads.iter_mut().zip(gains).for_each(|(load, gain)| *load += gain);
        Balance::of(cluster, loads.iter().map(|&load| load as f64), total as f64)
    };
    gains.chunks(nodes).map(after).collect()
}
