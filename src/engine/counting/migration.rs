use std::collections::HashMap;

use crate::engine::{Census, Cluster, Node, NodeId};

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

impl Shift {
    /// Until this is called, `node` holds the node's old weight and points.
    fn became(&mut self, id: NodeId, node: &Node) {
        let weight = |node: &Node, up: bool| if up { node.weight } else { 0 };
        let was = weight(&self.node, self.was_up);
        let now = weight(node, node.up);
        let moved = (&self.node.placed, self.node.placed_only) != (&node.placed, node.placed_only);
        self.shrank = now < was || moved;
        self.grew = now > was || moved;
        self.node.clone_from(node);
        self.id = Some(id);
    }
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
    ids: Vec<ShiftId>,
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

/// For each new node, the old node that is the same machine: one of the same name if there is one.
fn counterparts(old: &Cluster, new: &Cluster) -> Vec<Option<ShiftId>> {
    let mut unmatched: HashMap<(&str, &str), ShiftId> = HashMap::new();
    for (id, node) in old.nodes() {
        unmatched.insert((node.machine(), &node.name), ShiftId::new(id.index()));
    }
    let same_name = new.nodes().map(|(_, node)| unmatched.remove(&(node.machine(), &*node.name)));
    let mut found = Vec::from_iter(same_name);

    let mut renamed: HashMap<&str, ShiftId> = HashMap::new();
    for ((machine, _), id) in unmatched {
        renamed.entry(machine).and_modify(|first| *first = id.min(*first)).or_insert(id);
    }
    for ((_, node), found) in new.nodes().zip(&mut found) {
        *found = found.or_else(|| renamed.remove(node.machine()));
    }
    found
}

/// Adds up moves as they are found.
pub(crate) struct Ledger {
    migration: Migration,
    /// Moves as (cell, keys), where a cell is a (from, to) pair and 0 stands for "no owner". They
    /// are listed while they are few, and added up in a matrix once that is the smaller.
    listed: Vec<(u32, i32)>,
    matrix: Vec<i32>,
    side: usize,
}

impl Ledger {
    pub fn new(before: &Census, after: &Cluster) -> Self {
        let shift = |node: &Node, was_up, keys| {
            let mut node = node.clone();
            node.up = false;
            Shift {
                node,
                id: None,
                was_up,
                shrank: was_up,
                grew: false,
                keys_before: keys,
                keys,
                received: 0,
                sent: 0,
            }
        };
        let old = before.cluster();
        let mut nodes: Vec<Shift> = old
            .nodes()
            .map(|(id, node)| shift(node, node.up, before.loads()[id.index()]))
            .collect();
        let mut ids = vec![];
        for ((id, node), known) in after.nodes().zip(counterparts(old, after)) {
            let here = known.unwrap_or_else(|| {
                nodes.push(shift(node, false, 0));
                ShiftId::new(nodes.len() - 1)
            });
            nodes[here.index()].became(id, node);
            ids.push(here);
        }
        let side = nodes.len() + 1;
        let same_rule = old.settings().is_same_rule(&after.settings());
        let migration =
            Migration { nodes, flows: vec![], moved: 0, needless: 0, same_rule, regained: 0, ids };
        Self { migration, listed: vec![], matrix: vec![], side }
    }

    /// If the change only took weight away: for each old id, the new id of a node that lost none.
    pub fn survivors(&self) -> Option<Vec<Option<NodeId>>> {
        let Migration { nodes, same_rule, .. } = &self.migration;
        let survivor = |shift: &Shift| if shift.shrank { None } else { shift.id };
        (*same_rule && !nodes.iter().any(|shift| shift.grew))
            .then(|| nodes.iter().map(survivor).collect())
    }

    /// Whether an id of the old cluster and one of the new are different nodes.
    #[inline]
    pub fn differ(&self, from: Option<NodeId>, to: Option<NodeId>) -> bool {
        from.map(|id| self.migration.of_before(id)) != to.map(|id| self.migration.of_after(id))
    }

    #[inline]
    pub fn record(&mut self, from: Option<NodeId>, to: Option<NodeId>, keys: i32) {
        let row = from.map_or(0, |id| id.index() + 1);
        let cell = row * self.side + to.map_or(0, |id| self.migration.of_after(id).index() + 1);
        match self.matrix.get_mut(cell) {
            Some(total) => *total += keys,
            None => self.list(cell, keys),
        }
    }

    fn list(&mut self, cell: usize, keys: i32) {
        self.listed.push((cell as u32, keys));
        if self.listed.len() > self.side * self.side / 8 {
            self.matrix = vec![0; self.side * self.side];
            std::mem::take(&mut self.listed)
                .into_iter()
                .for_each(|(cell, keys)| self.matrix[cell as usize] += keys);
        }
    }

    pub fn close(mut self) -> Migration {
        self.listed.sort_unstable_by_key(|&(cell, _)| cell);
        let listed = self.listed.chunk_by(|a, b| a.0 == b.0);
        let listed = listed.map(|run| (run[0].0 as usize, run.iter().map(|&(_, keys)| keys).sum()));
        let mut migration = self.migration;
        for (cell, keys) in
            listed.chain(self.matrix.into_iter().enumerate()).filter(|&(_, keys)| keys != 0)
        {
            let from = (cell / self.side).checked_sub(1);
            let to = (cell % self.side).checked_sub(1);
            let keys = keys as u64;
            if from == to {
                continue;
            }
            let nodes = &mut migration.nodes;
            if let Some(from) = from {
                nodes[from].keys -= keys;
            }
            if let Some(to) = to {
                nodes[to].keys += keys;
            }
            match (from, to) {
                // Two aliases may stand for one machine.
                (Some(from), Some(to))
                    if nodes[from].node.machine() == nodes[to].node.machine() => {}
                (Some(from), Some(to)) => {
                    nodes[from].sent += keys;
                    nodes[to].received += keys;
                    migration.moved += keys;
                    if migration.same_rule && !nodes[from].shrank && !nodes[to].grew {
                        migration.needless += keys;
                    }
                    migration.flows.push(Flow {
                        from: ShiftId::new(from),
                        to: ShiftId::new(to),
                        keys: keys as u32,
                    });
                }
                (None, _) => migration.regained += keys,
                (_, None) => {}
            }
        }
        migration
    }
}
