//! Adding up the moves of a change as they are found.

use std::collections::HashMap;

use super::migration::{Flow, Migration, Shift, ShiftId};
use crate::engine::{Census, Cluster, Node, NodeId};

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
