//! Maglev hashing (Eisenbud and others, 2016): nodes take turns to claim their favourite free
//! entry of a prime-sized table.

use std::sync::Arc;

use super::{Description, chosen_hash};
use crate::engine::keys::mix::salted;
use crate::engine::placement::rule::Rule;
use crate::engine::{Cluster, Error, Feature, Limit, NodeId, Position, Result, Route, WhenDown};

pub static MAGLEV: Description = Description {
    features: &[Feature::Hash, Feature::Seed, Feature::TableSize],
    key_hash: chosen_hash,
    check: |cluster| check_size(cluster.settings().table_size, cluster.len()),
    when_down: |_| WhenDown::KeysMove,
    label: |_, _| None,
    build: |inputs| Ok(Arc::new(Entries(table(inputs.cluster)))),
};

#[derive(Debug)]
struct Entries(Vec<Option<NodeId>>);

impl Rule for Entries {
    fn owner_at(&self, position: Position) -> Option<NodeId> {
        self.0[(position.0 % self.0.len() as u32) as usize]
    }

    fn route(&self, _: &Cluster, _: &[u8], position: Position, _: &[NodeId]) -> Route {
        let size = self.0.len() as u32;
        Route::Entry { index: position.0 % size, size }
    }

    fn table_size(&self) -> usize {
        self.0.len()
    }
}

fn check_size(size: u32, nodes: usize) -> Result<()> {
    Limit::Points.check(size.into())?;
    let prime = size >= 2 && (2..=size.isqrt()).all(|divisor| !size.is_multiple_of(divisor));
    if prime && size as usize >= nodes { Ok(()) } else { Err(Error::TableSize(size)) }
}

/// Turns go in the order of the names, so the order of the list does not matter.
fn table(cluster: &Cluster) -> Vec<Option<NodeId>> {
    let size = u64::from(cluster.settings().table_size);
    let seed = cluster.settings().seed;
    let claimants = super::by_name(cluster).into_iter().filter(|&id| cluster[id].up).map(|id| {
        let offset = salted(&cluster[id].name, seed, 1) % size;
        let skip = salted(&cluster[id].name, seed, 2) % (size - 1) + 1;
        Claimant { id, entry: offset as usize, skip: skip as usize }
    });
    populate(size as usize, claimants.collect())
}

/// A node, on its way through its favourite entries: an offset, and from there every `skip`-th.
struct Claimant {
    id: NodeId,
    entry: usize,
    skip: usize,
}

/// Stepping by addition cannot overflow, where `offset + turn × skip` would for a table above
/// 65,536 entries.
fn populate(size: usize, mut claimants: Vec<Claimant>) -> Vec<Option<NodeId>> {
    let mut table = vec![None; size];
    for turn in (0..claimants.len()).cycle().take(size) {
        let Claimant { id, entry, skip } = &mut claimants[turn];
        while table[*entry].is_some() {
            *entry += *skip;
            *entry -= if *entry >= size { size } else { 0 };
        }
        table[*entry] = Some(*id);
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fills_the_papers_example() {
        let claimant = |index, entry, skip| Claimant { id: NodeId::new(index), entry, skip };
        let table = populate(7, vec![claimant(0, 3, 4), claimant(1, 0, 2), claimant(2, 3, 1)]);
        let owners: Vec<usize> = table.iter().flatten().map(|id| id.index()).collect();
        assert_eq!(owners, [1, 0, 1, 0, 2, 2, 0]);
    }

    #[test]
    fn equal_nodes_get_equal_entries_in_small_and_large_tables() {
        use crate::engine::{Scheme, Settings};
        for (table_size, nodes) in [(7, 7), (251, 10), (65_537, 100), (655_373, 37)] {
            let settings = Settings { scheme: Scheme::Maglev, table_size, ..Settings::default() };
            let mut entries = vec![0; nodes];
            for owner in table(&Cluster::lettered(nodes, settings).unwrap()) {
                entries[owner.unwrap().index()] += 1;
            }
            let floor = table_size as usize / nodes;
            assert!(entries.iter().all(|&n| n == floor || n == floor + 1), "{entries:?}");
        }
    }
}
