//! Consistent hashing with bounded loads (Mirrokni, Thorup and Zadimoghaddam, 2016): a key walks
//! past points whose node is full.
//!
//! Keys are placed in order of position, and of bytes within one position. The result therefore
//! does not depend on the order in which they were given, and is again a set of arcs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Description, chosen_hash, classic};
use crate::engine::placement::rule::Exceptions;
use crate::engine::placement::walk::Walk;
use crate::engine::{
    Arcs, Cluster, Error, Feature, HashedKeys, NodeId, Position, Progress, Result, WhenDown,
};

pub static BOUNDED: Description = Description {
    features: &[
        Feature::Vnodes,
        Feature::Positions,
        Feature::Weights,
        Feature::Hash,
        Feature::Seed,
        Feature::Factor,
    ],
    key_hash: chosen_hash,
    check: classic::check,
    when_down: |_| WhenDown::KeysMove,
    label: classic::label,
    build: |inputs| {
        let (keys, progress) = inputs.keys.ok_or(Error::NeedsKeys)?;
        let plain = Walk::unlimited(inputs.ring(classic::ring), inputs.cluster);
        let (arcs, exceptions) = place(inputs.cluster, &plain, keys, progress)?;
        Ok(Arc::new(Walk { arcs: Arc::new(arcs), exceptions, keeps_preferences: false, ..plain }))
    },
};

/// The exceptions are keys that share a position at which a node filled up, so that arcs cannot
/// tell them apart.
fn place(
    cluster: &Cluster,
    Walk { ring, arcs: plain, .. }: &Walk,
    keys: &HashedKeys,
    progress: &Progress,
) -> Result<(Arcs, Exceptions)> {
    let positions = keys.positions();
    let factor = cluster.settings().factor;
    let total_weight = cluster.up_weight();
    let capacity = |weight| factor.capacity(positions.len() as u64, weight, total_weight) as usize;
    let mut room: Vec<usize> =
        cluster.nodes().map(|(_, node)| if node.up { capacity(node.weight) } else { 0 }).collect();
    let mut total_room: usize = room.iter().sum();

    // Each cut is (last position, keys placed so far, owner).
    let mut cuts: Vec<(u32, usize, Option<NodeId>)> = vec![];
    let mut split = BTreeSet::new();
    // A full node stays full, so the walk never has to turn back.
    let mut walker = 0;
    for span in plain.spans() {
        let mut waiting = keys.between(span.first, span.last);
        walker = walker.max(ring.between(span.last, span.last).start);
        let mut owner = span.owner;
        while total_room > 0 {
            let node = ring.point(walker % ring.len()).node;
            let taken = room[node.index()].min(waiting.len());
            if room[node.index()] == 0 {
                walker += 1;
                continue;
            }
            room[node.index()] -= taken;
            total_room -= taken;
            waiting.start += taken;
            owner = Some(node);
            if waiting.is_empty() {
                break;
            }
            let last = positions[waiting.start - 1];
            cuts.push((last, waiting.start, owner));
            if positions[waiting.start] == last {
                split.insert(Position(last));
            }
        }
        cuts.push((span.last.0, waiting.end, owner));
    }

    let mut sharers: BTreeMap<Position, BTreeSet<Vec<u8>>> = BTreeMap::new();
    if !split.is_empty() {
        keys.keys().for_each(progress, |key| {
            if let Some(&position) = split.get(&keys.position(key)) {
                sharers.entry(position).or_default().insert(key.to_vec());
            }
        })?;
    }
    let owner_of_rank = |rank| cuts[cuts.partition_point(|cut| cut.1 <= rank)].2;
    let exceptions = sharers
        .into_iter()
        .flat_map(|(at, names)| names.into_iter().zip(keys.between(at, at).map(owner_of_rank)))
        .collect();
    let ends = cuts.iter().map(|&(last, _, owner)| (last, owner));
    Ok((Arcs::from_ends(ends, keys.hash()), exceptions))
}
