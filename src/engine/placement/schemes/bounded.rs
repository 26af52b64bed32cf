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

/// The end of an arc.
struct ArcEnd {
    last: Position,
    /// How many keys have been placed, up to here.
    placed: usize,
    owner: Option<NodeId>,
}

/// Cuts each arc of the plain ring again, wherever its owner fills up.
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

    let mut cuts = vec![];
    let mut split = BTreeSet::new();
    // A full node stays full, so the walk never has to turn back.
    let mut walker = 0;
    for span in plain.spans() {
        let mut waiting = keys.between(span.first, span.last);
        walker = walker.max(ring.between(span.last, span.last).start);
        let mut owner = span.owner;
        while total_room > 0 {
            let node = ring.point(walker % ring.len()).node;
            if room[node.index()] == 0 {
                walker += 1;
                continue;
            }
            let taken = room[node.index()].min(waiting.len());
            room[node.index()] -= taken;
            total_room -= taken;
            waiting.start += taken;
            owner = Some(node);
            if waiting.is_empty() {
                break;
            }
            let last = Position(positions[waiting.start - 1]);
            cuts.push(ArcEnd { last, placed: waiting.start, owner });
            if Position(positions[waiting.start]) == last {
                split.insert(last);
            }
        }
        cuts.push(ArcEnd { last: span.last, placed: waiting.end, owner });
    }
    let arcs = Arcs::from_ends(cuts.iter().map(|cut| (cut.last.0, cut.owner)), keys.hash());
    Ok((arcs, exceptions(&split, &cuts, keys, progress)?))
}

/// A node can fill up between two keys that have the same position. Arcs cannot tell those apart, so
/// the keys at each such `split` position are listed by name.
fn exceptions(
    split: &BTreeSet<Position>,
    cuts: &[ArcEnd],
    keys: &HashedKeys,
    progress: &Progress,
) -> Result<Exceptions> {
    let mut sharers: BTreeMap<Position, BTreeSet<Vec<u8>>> = BTreeMap::new();
    if !split.is_empty() {
        keys.keys().for_each(progress, |key| {
            if let Some(&position) = split.get(&keys.position(key)) {
                sharers.entry(position).or_default().insert(key.to_vec());
            }
        })?;
    }
    let mut exceptions = Exceptions::new();
    for (position, names) in sharers {
        for (name, rank) in names.into_iter().zip(keys.between(position, position)) {
            exceptions.insert(name, cuts[cuts.partition_point(|cut| cut.placed <= rank)].owner);
        }
    }
    Ok(exceptions)
}
