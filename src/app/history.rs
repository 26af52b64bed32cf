use super::{Change, Refusal, Setup};
use crate::engine::Cluster;

/// Every setup so far. A setup holds no ring, so a step costs a few words and nothing is dropped.
#[derive(Debug)]
pub struct History {
    setups: Vec<Setup>,
    at: usize,
    /// The other end of the change on screen.
    came_from: Option<usize>,
}

impl History {
    pub fn new(first: Setup) -> Self {
        Self { setups: vec![first], at: 0, came_from: None }
    }

    pub fn now(&self) -> &Setup {
        &self.setups[self.at]
    }

    pub fn before(&self) -> Option<&Setup> {
        self.came_from.map(|index| &self.setups[index])
    }

    /// Whether the change on screen is an undo.
    pub fn undone(&self) -> bool {
        self.came_from > Some(self.at)
    }

    pub fn push(&mut self, setup: Setup) {
        self.setups.truncate(self.at + 1);
        self.setups.push(setup);
        self.go(self.at + 1);
    }

    /// Makes a further edit part of the change that was just pushed.
    pub fn amend(&mut self, setup: Setup) {
        self.setups[self.at] = setup;
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        self.go(self.at.checked_sub(1).ok_or(Refusal::NothingToUndo)?);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        self.setups.get(self.at + 1).ok_or(Refusal::NothingToRedo)?;
        self.go(self.at + 1);
        Ok(())
    }

    pub fn settle(&mut self) {
        self.came_from = None;
    }

    /// The node that is down and was up most recently, or else the last listed that is down.
    pub fn last_killed(&self) -> Option<&str> {
        let down = || self.now().cluster.nodes().rev().filter(|(_, node)| !node.up);
        let was_up = |old: &Cluster, name| old.find(name).is_ok_and(|id| old[id].up);
        let mut earlier = self.setups[..self.at].iter().rev();
        let recent =
            earlier.find_map(|old| down().find(|(_, node)| was_up(&old.cluster, &node.name)));
        recent.or_else(|| down().next()).map(|(_, node)| &*node.name)
    }

    /// The cluster that the copies were last complete on. Kills in a row count as one outage, with
    /// no time to rebuild between them.
    pub fn before_outage(&self) -> Option<&Cluster> {
        let is_kill = |to: usize| {
            matches!(Change::between(&self.setups[to - 1], &self.setups[to]), Change::Killed(_))
        };
        let mut from = self.came_from?;
        while from > 0 && from < self.at && is_kill(from + 1) && is_kill(from) {
            from -= 1;
        }
        Some(&self.setups[from].cluster)
    }

    fn go(&mut self, to: usize) {
        self.came_from = Some(std::mem::replace(&mut self.at, to));
    }
}
