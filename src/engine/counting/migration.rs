//! What a change moves: between which nodes, and how much of it needlessly.

use super::ledger::Ledger;
use crate::engine::{Census, Node, NodeId};

/// A node's place in [`Migration::nodes`], which lists the nodes of two clusters. A [`NodeId`] is
/// a place in one cluster's list, and [`Migration::of_before`] and [`Migration::of_after`]
/// translate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShiftId(u16);

impl ShiftId {
    /// The id of the node at this index of the list.
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u16)
    }

    /// The index in the list, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Keys that go from one node to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flow {
    /// The old owner.
    pub from: ShiftId,
    /// The new owner.
    pub to: ShiftId,
    /// How many keys.
    pub keys: u32,
}

/// What a change did to one node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shift {
    /// The node as it is now; a removed node is marked down.
    pub node: Node,
    /// Its id in the new cluster, unless it was removed.
    pub id: Option<NodeId>,
    /// Whether it was listed and up before.
    pub was_up: bool,
    /// Whether it lost weight. A node that is down or absent has none, and one whose points were
    /// moved by hand has both lost and gained.
    pub shrank: bool,
    /// Whether it gained weight.
    pub grew: bool,
    /// Its keys before.
    pub keys_before: u64,
    /// Its keys now.
    pub keys: u64,
    /// The keys that it took from other nodes.
    pub received: u64,
    /// The keys that other nodes took from it.
    pub sent: u64,
}

/// Exactly what moved between two states. See [`Census::migrate`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Migration {
    /// The old list, in its order, and then the nodes that were added.
    pub nodes: Vec<Shift>,
    /// Every pair of nodes between which keys moved, in order of `from` and then `to`.
    pub flows: Vec<Flow>,
    /// Keys that went from one [machine](Node::machine) to another.
    pub moved: u64,
    /// Those among them whose old owner lost no weight and whose new owner gained none. It is 0
    /// where [`needless_moves`](Self::needless_moves) says that there is no such figure.
    pub(crate) needless: u64,
    /// Whether both states place keys by the same rule, so that only their nodes differ.
    pub same_rule: bool,
    /// Keys that had no owner and now have one. They do not count as moved.
    pub regained: u64,
    /// For each id of the new cluster, its id here.
    pub(super) ids: Vec<ShiftId>,
}

impl Migration {
    /// The migration of a state to itself.
    pub fn none(census: &Census) -> Self {
        Ledger::new(census, census.cluster()).close()
    }

    /// The same nodes, with no keys.
    pub(super) fn emptied(&self) -> Self {
        let empty = |shift: &Shift| Shift {
            keys_before: 0,
            keys: 0,
            received: 0,
            sent: 0,
            ..shift.clone()
        };
        Self {
            nodes: self.nodes.iter().map(empty).collect(),
            flows: vec![],
            moved: 0,
            needless: 0,
            same_rule: self.same_rule,
            regained: 0,
            ids: self.ids.clone(),
        }
    }

    /// Every node of either state, with its id.
    pub fn shifts(&self) -> impl ExactSizeIterator<Item = (ShiftId, &Shift)> + Clone {
        self.nodes.iter().enumerate().map(|(index, shift)| (ShiftId::new(index), shift))
    }

    /// Translates an id of the old cluster.
    #[inline]
    pub fn of_before(&self, id: NodeId) -> ShiftId {
        ShiftId::new(id.index())
    }

    /// Translates an id of the new cluster.
    ///
    /// # Panics
    ///
    /// If the id is not one of the new cluster.
    #[inline]
    pub fn of_after(&self, id: NodeId) -> ShiftId {
        self.ids[id.index()]
    }

    /// The node with this name, in the new state or else in the old.
    pub fn find(&self, name: &str) -> Option<ShiftId> {
        let named = self.shifts().filter(|(_, shift)| shift.node.name == name);
        named.min_by_key(|(_, shift)| shift.id.is_none()).map(|(id, _)| id)
    }

    /// The keys that went from one node to another.
    pub fn flow(&self, from: ShiftId, to: ShiftId) -> u32 {
        let found = self.flows.binary_search_by_key(&(from, to), |flow| (flow.from, flow.to));
        found.map_or(0, |index| self.flows[index].keys)
    }

    /// The `count` largest flows, largest first.
    pub fn largest_flows(&self, count: usize) -> Vec<Flow> {
        let order = |flow: &Flow| (std::cmp::Reverse(flow.keys), flow.from, flow.to);
        let mut flows = self.flows.clone();
        if count < flows.len() {
            flows.select_nth_unstable_by_key(count, order);
            flows.truncate(count);
            flows.shrink_to_fit();
        }
        flows.sort_unstable_by_key(order);
        flows
    }

    /// The keys that moved, have no owner or cannot be reached, where `after` is the census that
    /// came with this migration.
    pub fn disturbed(&self, after: &Census) -> u64 {
        after.unavailable().max(self.moved + after.unowned())
    }

    /// The needless moves. A change of scheme, hash, seed, virtual nodes or another part of the
    /// rule has no such figure.
    pub fn needless_moves(&self) -> Option<u64> {
        self.same_rule.then_some(self.needless)
    }

    /// The moves that could not be avoided: those that were not needless or, after a change of
    /// the rule, the fewest that turn the old loads into the new.
    pub fn least(&self) -> u64 {
        match self.needless_moves() {
            Some(needless) => self.moved - needless,
            None => self.nodes.iter().map(|shift| shift.received.saturating_sub(shift.sent)).sum(),
        }
    }
}

impl std::ops::Index<ShiftId> for Migration {
    type Output = Shift;

    fn index(&self, id: ShiftId) -> &Shift {
        &self.nodes[id.index()]
    }
}
