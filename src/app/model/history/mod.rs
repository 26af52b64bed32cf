//! Undo, redo and what-ifs.
//!
//! Say that you kill C, and then press `+`. That is a *what-if*: the screen shows the same kill on a
//! ring with more virtual nodes. So the history has two lines. Its *moments* are what undo goes back
//! through: the start, the kill, the what-if. Each moment has a *story* of revisions, from which every
//! figure is worked out, and the what-if's story is "more virtual nodes, and then C is killed".

mod moment;
mod saving;
mod supposing;

use std::sync::Arc;

use super::account;
use super::stack::Stack;
use crate::app::{
    Account, Change, CommandError, ComparedChange, Direction, Edit, Passage, Row, Setup, WhatIf,
};
use crate::engine::Outage;
use moment::{Moment, Revision};

/// Every setup so far. A setup holds no ring, so a revision is cheap and none is ever dropped.
#[derive(Clone, Debug)]
pub struct History {
    now: Moment,
    /// What undo goes back to, and what redo goes on to.
    past: Stack<Moment>,
    future: Stack<Moment>,
    /// Which way the change on screen went, if there is one.
    went: Option<Direction>,
}

impl History {
    pub fn new(setup: Setup) -> Self {
        let first = Revision { setup, change: None, runs: vec![], outages: Stack::default() };
        Self::at(Moment { revision: Arc::new(first), earlier: Stack::default(), supposed: vec![] })
    }

    fn at(now: Moment) -> Self {
        Self { now, past: Stack::default(), future: Stack::default(), went: None }
    }

    pub fn now(&self) -> &Setup {
        &self.now.revision.setup
    }

    /// The other end of the change on screen.
    pub fn before(&self) -> Option<&Setup> {
        let revision = match self.went? {
            Direction::Back => &self.future.top()?.revision,
            Direction::Forward => self.now.earlier.top()?,
        };
        Some(&revision.setup)
    }

    /// The change on screen, unless it is an undo.
    pub fn made(&self) -> Option<&Change> {
        match self.went? {
            Direction::Forward => self.last_change(),
            Direction::Back => None,
        }
    }

    /// How many revisions can be undone or redone.
    pub fn len(&self) -> usize {
        self.past.iter().count() + self.future.iter().count()
    }

    /// How many of those can be undone.
    pub fn depth(&self) -> usize {
        self.past.iter().count()
    }

    /// Whether there is nothing to undo and nothing to redo.
    pub fn is_empty(&self) -> bool {
        self.past.top().is_none() && self.future.top().is_none()
    }

    /// How the present setup came about, whether or not that is on screen.
    pub fn last_change(&self) -> Option<&Change> {
        self.now.revision.change.as_ref()
    }

    /// Whether the change on screen is an undo.
    pub fn undone(&self) -> bool {
        self.went == Some(Direction::Back)
    }

    /// `outage` is what the edits did on the way to `setup`.
    pub fn push(&mut self, setup: Setup, runs: Vec<Vec<Edit>>, outage: Outage) {
        let change = Some(Change::with_outage(self.now(), &setup, &outage));
        let mut outages = self.now.revision.outages.clone();
        if *outage.start() == self.now().cluster {
            outages.push(Arc::new(outage));
        } else {
            // A new circle starts afresh, with nothing lost.
            outages = Stack::default();
            let fresh = if outage.has_crash() { outage } else { Outage::new(&setup.cluster) };
            outages.push(Arc::new(fresh));
        }
        self.future = Stack::default();
        let mut earlier = self.now.earlier.clone();
        earlier.push(self.now.revision.clone());
        let revision = Arc::new(Revision { setup, change, runs, outages });
        self.advance(Moment { revision, earlier, supposed: vec![] });
    }

    /// Makes further edits part of the change that was just pushed.
    pub fn amend(&mut self, setup: Setup, edits: Vec<Edit>, mut outage: Outage) {
        let Some(earlier) = self.past.pop() else { return self.push(setup, vec![edits], outage) };
        let amended = Arc::unwrap_or_clone(std::mem::replace(&mut self.now, earlier).revision);
        if let Some(first) = amended.outages.top()
            && first.end() == outage.start()
        {
            let later = std::mem::replace(&mut outage, Outage::clone(first));
            outage.extend(&later);
        }
        let mut runs = amended.runs;
        runs.push(edits);
        self.push(setup, runs, outage);
    }

    /// Taking back a what-if or a reset shows the same change as it was.
    pub fn undo(&mut self) -> Result<(), CommandError> {
        let earlier = self.past.pop().ok_or(CommandError::NothingToUndo)?;
        let undone = std::mem::replace(&mut self.now, earlier);
        let was_a_change = undone.supposed.is_empty() && !undone.is_first();
        self.went = Some(if was_a_change { Direction::Back } else { Direction::Forward });
        self.future.push(undone);
        Ok(())
    }

    pub fn can_redo(&self) -> bool {
        self.future.top().is_some()
    }

    pub fn redo(&mut self) -> Result<(), CommandError> {
        let later = self.future.pop().ok_or(CommandError::NothingToRedo)?;
        self.advance(later);
        Ok(())
    }

    pub fn reset(&mut self) {
        if let Some(first) = self.past.iter().last().cloned()
            && !self.now.is_first()
        {
            self.future = Stack::default();
            self.advance(first);
        }
        self.settle();
    }

    pub fn settle(&mut self) {
        self.went = None;
    }

    /// The node that was killed last and is still down, or else the last listed that is down.
    pub fn last_killed(&self) -> Option<&str> {
        let cluster = &self.now().cluster;
        let kills = self.so_far().filter_map(|(_, revision)| {
            if let Some(Change::Killed(names)) = &revision.change { Some(names) } else { None }
        });
        let killed =
            kills.flat_map(|names| names.iter().rev()).filter_map(|name| cluster.find(name).ok());
        let id =
            killed.chain(cluster.nodes().rev().map(|(id, _)| id)).find(|&id| !cluster[id].up)?;
        Some(&cluster[id].name)
    }

    /// The change on screen, with all that its figures depend on.
    pub fn passage(&self) -> Passage {
        let before = self.before();
        let after = self.now();
        let played = match self.went {
            Some(Direction::Forward) => self.now.revision.outages.top().cloned(),
            Some(Direction::Back) | None => None,
        };
        let account = (after.cluster.settings().replicas > 1).then(|| {
            let same_circle =
                |setup: &&Setup| setup.cluster.settings().circle == after.cluster.settings().circle;
            let from = before.filter(same_circle).unwrap_or(after);
            // An undo loses nothing, even if it takes a node down again.
            let instead = played.is_none().then(|| Outage::planned(&from.cluster, &after.cluster));
            Account { changes: self.now.revision.outages.clone(), instead }
        });
        let real =
            self.what_if().filter(WhatIf::is_about_balance).map(|it| it.real.cluster.clone());
        Passage { before: before.cloned(), after: after.clone(), played, account, real }
    }

    /// The change on screen and those of its kind just before it, if there are any.
    pub fn row(&self, has_rival: bool) -> Option<Row> {
        let kind = std::mem::discriminant(self.made().filter(|change| change.adds_up())?);
        // With no node up at one end, no key has two owners to compare.
        let has_owners = |setup: &Setup| setup.cluster.up().next().is_some();
        let is_alike = |(before, revision): &(&Setup, &Revision)| {
            revision.change.as_ref().map(std::mem::discriminant) == Some(kind)
                && has_owners(before)
                && has_owners(&revision.setup)
        };
        let row = Vec::from_iter(self.so_far().take_while(is_alike).take(Row::LONGEST));
        let [_, .., (first, _)] = row[..] else { return None };
        Some(Row {
            changes: row.len(),
            before: first.cluster.clone(),
            after: self.now().clone(),
            has_rival,
        })
    }

    /// The outages so far that may have lost keys.
    pub fn losses(&self) -> Vec<Outage> {
        account::losses(&self.now.revision.outages)
    }

    /// The last change that was more than a switch of scheme.
    pub fn compared(&self) -> ComparedChange {
        let now = self.now();
        let unchanged = || ComparedChange::of(now, now, &[]);
        let Some(before) = self.before() else { return unchanged() };
        if self.undone() && Change::between(before, now) != Change::Scheme {
            return ComparedChange::undoing(before, now);
        }
        match self.so_far().find(|(_, revision)| revision.change != Some(Change::Scheme)) {
            Some((from, revision)) => {
                ComparedChange::of(from, &revision.setup, &revision.runs.concat())
            }
            None => unchanged(),
        }
    }

    /// The revisions that led here, latest first, each with the setup before it.
    fn so_far(&self) -> impl Iterator<Item = (&Setup, &Revision)> {
        let revisions = [&self.now.revision].into_iter().chain(self.now.earlier.iter());
        self.now
            .earlier
            .iter()
            .zip(revisions)
            .map(|(before, revision)| (&before.setup, &**revision))
    }

    fn advance(&mut self, to: Moment) {
        self.past.push(std::mem::replace(&mut self.now, to));
        self.went = Some(Direction::Forward);
    }
}
