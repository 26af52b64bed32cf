//! The history as the copies of the keys have lived it: a row of outages, with time to rebuild
//! between them.

use std::sync::Arc;

use super::stack::Stack;
use crate::engine::Outage;

/// All that the copies on screen depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    /// What each change so far did, latest first.
    pub(in crate::app) changes: Stack<Arc<Outage>>,
    /// What is on screen, unless that is the latest change: an undo, or no change at all.
    pub(in crate::app) instead: Option<Outage>,
}

impl Account {
    /// The earlier outages that may have lost keys, oldest first, and the outage on screen.
    pub fn outages(&self) -> (Vec<Outage>, Outage) {
        let mut earlier = Vec::from_iter(runs(&self.changes).iter().map(|run| joined(run)));
        let on_screen = self.instead.clone().or_else(|| earlier.pop());
        earlier.retain(leaves_a_loss);
        (earlier, on_screen.expect("with no change so far, something else is on screen"))
    }
}

pub(in crate::app) fn losses(changes: &Stack<Arc<Outage>>) -> Vec<Outage> {
    runs(changes).iter().map(|run| joined(run)).filter(leaves_a_loss).collect()
}

/// How many of the latest changes a snapshot must keep for the copies to come out the same. That is at
/// least `least`. It reaches back to the oldest outage that lost keys, and never starts in the middle
/// of an outage that has replicas.
pub(in crate::app) fn depth(changes: &Stack<Arc<Outage>>, least: usize) -> usize {
    let mut depth = least;
    let mut later = 0;
    for run in runs(changes).iter().rev() {
        let outage = joined(run);
        let is_in_sight = later < depth || later == 0 && outage.has_crash();
        later += run.len();
        if leaves_a_loss(&outage) || is_in_sight && has_replicas(&outage) {
            depth = depth.max(later);
        }
    }
    depth
}

/// The changes of each outage, oldest first. An outage is one change, or several in a row that each
/// kill a node.
fn runs(changes: &Stack<Arc<Outage>>) -> Vec<Vec<&Outage>> {
    let mut changes = Vec::from_iter(changes.iter().map(Arc::as_ref));
    changes.reverse();
    changes.chunk_by(|a, b| a.has_crash() && b.has_crash()).map(Vec::from).collect()
}

fn joined(run: &[&Outage]) -> Outage {
    let mut outage = run[0].clone();
    for later in &run[1..] {
        outage.extend(later);
    }
    outage
}

/// With one copy of each key the nodes are caches, which fill up again from their database.
fn leaves_a_loss(outage: &Outage) -> bool {
    has_replicas(outage) && outage.may_lose_keys()
}

fn has_replicas(outage: &Outage) -> bool {
    [outage.start(), outage.end()].iter().any(|cluster| cluster.settings().replicas > 1)
}
