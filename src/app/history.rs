use super::{Change, CommandError, Setup};
use crate::engine::Cluster;

/// Every setup so far. A setup holds no ring, so a step is cheap and none is ever dropped.
#[derive(Debug)]
pub struct History {
    steps: Vec<Step>,
    at: usize,
    /// The other end of the change on screen.
    came_from: Option<usize>,
}

#[derive(Debug)]
struct Step {
    setup: Setup,
    /// How it differs from the step before.
    change: Option<Change>,
}

impl History {
    pub fn new(first: Setup) -> Self {
        Self { steps: vec![Step { setup: first, change: None }], at: 0, came_from: None }
    }

    pub fn now(&self) -> &Setup {
        &self.steps[self.at].setup
    }

    pub fn before(&self) -> Option<&Setup> {
        self.came_from.map(|index| &self.steps[index].setup)
    }

    /// Whether the change on screen is an undo.
    pub fn undone(&self) -> bool {
        self.came_from > Some(self.at)
    }

    pub fn push(&mut self, setup: Setup) {
        self.steps.truncate(self.at + 1);
        self.steps.push(Step { change: Some(Change::between(self.now(), &setup)), setup });
        self.go(self.at + 1);
    }

    /// Makes a further edit part of the change that was just pushed.
    pub fn amend(&mut self, setup: Setup) {
        self.at -= 1;
        self.push(setup);
    }

    pub fn undo(&mut self) -> Result<(), CommandError> {
        self.go(self.at.checked_sub(1).ok_or(CommandError::NothingToUndo)?);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), CommandError> {
        self.steps.get(self.at + 1).ok_or(CommandError::NothingToRedo)?;
        self.go(self.at + 1);
        Ok(())
    }

    pub fn settle(&mut self) {
        self.came_from = None;
    }

    /// The node that was killed last and is still down, or else the last listed that is down.
    pub fn last_killed(&self) -> Option<&str> {
        let cluster = &self.now().cluster;
        let kills = self.so_far().filter_map(|(_, change)| {
            if let Change::Killed(names) = change { Some(names) } else { None }
        });
        let killed =
            kills.flat_map(|names| names.iter().rev()).filter_map(|name| cluster.find(name).ok());
        let id =
            killed.chain(cluster.nodes().rev().map(|(id, _)| id)).find(|&id| !cluster[id].up)?;
        Some(&cluster[id].name)
    }

    /// The cluster that the copies were last complete on. Kills in a row count as one outage, with
    /// no time to rebuild between them.
    pub fn before_outage(&self) -> Option<&Cluster> {
        let before = &self.before()?.cluster;
        let kills = self
            .so_far()
            .take_while(|(_, change)| !self.undone() && matches!(change, Change::Killed(_)));
        Some(kills.last().map_or(before, |(from, _)| from))
    }

    /// The cluster before the last change that was more than a switch of scheme.
    pub fn before_switching(&self) -> Option<&Cluster> {
        let before = &self.before()?.cluster;
        if before.scheme() == self.now().cluster.scheme() {
            return Some(before);
        }
        self.so_far().find(|(_, change)| **change != Change::Scheme).map(|(from, _)| from)
    }

    /// The changes that led here, latest first, each with the cluster before it.
    fn so_far(&self) -> impl Iterator<Item = (&Cluster, &Change)> {
        let pairs = self.steps[..=self.at].windows(2).rev();
        pairs.filter_map(|pair| Some((&pair[0].setup.cluster, pair[1].change.as_ref()?)))
    }

    fn go(&mut self, to: usize) {
        self.came_from = Some(std::mem::replace(&mut self.at, to));
    }
}
