//! Adding up the moves of a change as they are found.

use std::collections::HashMap;

use super::migration::{Flow, Migration, Shift, ShiftId};
use crate::engine::{Census, Cluster, Node, NodeId};

/// The keys that go from each node to each other: a square table, with a row for each old owner and a
/// column for each new one. Row and column 0 stand for "no owner".
///
/// The table of 4,096 nodes takes 64 MiB, and a kill fills one row of it. So bookings go into a
/// list at first, and the table is made only when the list has grown long.
pub(crate) struct Ledger {
    migration: Migration,
    listed: Vec<Booking>,
    table: Vec<i32>,
    side: usize,
}

struct Booking {
    /// Its index in the table.
    cell: u32,
    /// A negative count takes back an earlier booking.
    keys: i32,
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
        Self { migration, listed: vec![], table: vec![], side }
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
        match self.table.get_mut(cell) {
            Some(total) => *total += keys,
            None => self.list(cell, keys),
        }
    }

    fn list(&mut self, cell: usize, keys: i32) {
        self.listed.push(Booking { cell: cell as u32, keys });
        if self.listed.len() > self.side * self.side / 8 {
            self.table = vec![0; self.side * self.side];
            for booking in std::mem::take(&mut self.listed) {
                self.table[booking.cell as usize] += booking.keys;
            }
        }
    }

    pub fn close(self) -> Migration {
        let Self { mut migration, mut listed, table, side } = self;
        let mut book = |cell: usize, keys: i32| {
            if keys != 0 {
                migration.book(
                    (cell / side).checked_sub(1),
                    (cell % side).checked_sub(1),
                    keys as u64,
                );
            }
        };
        listed.sort_unstable_by_key(|booking| booking.cell);
        for same_cell in listed.chunk_by(|a, b| a.cell == b.cell) {
            book(same_cell[0].cell as usize, same_cell.iter().map(|booking| booking.keys).sum());
        }
        for (cell, keys) in table.into_iter().enumerate() {
            book(cell, keys);
        }
        migration
    }
}

impl Migration {
    /// Takes in the total of the keys that go from one of `nodes` to another.
    fn book(&mut self, from: Option<usize>, to: Option<usize>, keys: u64) {
        if from == to {
            return;
        }
        match from {
            Some(from) => self.nodes[from].keys -= keys,
            None => self.regained += keys,
        }
        if let Some(to) = to {
            self.nodes[to].keys += keys;
        }
        let (Some(from), Some(to)) = (from, to) else { return };
        // Two aliases may stand for one machine.
        if self.nodes[from].node.machine() == self.nodes[to].node.machine() {
            return;
        }
        self.nodes[from].sent += keys;
        self.nodes[to].received += keys;
        self.moved += keys;
        if self.same_rule && !self.nodes[from].shrank && !self.nodes[to].grew {
            self.needless += keys;
        }
        self.flows.push(Flow { from: ShiftId::new(from), to: ShiftId::new(to), keys: keys as u32 });
    }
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
