//! Undo, redo and what-ifs.
//!
//! Say that you kill C, and then press `+`. That is a *what-if*: the screen shows the same kill on a
//! ring with more virtual nodes. So the history has two lines. Its *moments* are what undo goes back
//! through: the start, the kill, the what-if. Each moment has a *story* of revisions, from which every
//! figure is worked out, and the what-if's story is "more virtual nodes, and then C is killed".

use std::sync::Arc;

use super::account;
use super::stack::Stack;
use crate::app::{
    Account, Change, Command, CommandError, ComparedChange, Direction, Edit, Passage, Row, Setup,
    Show, Snapshot, Travel, WhatIf,
};
use crate::engine::Outage;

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

/// A revision, and its story: the `earlier` revisions, latest first.
#[derive(Clone, Debug)]
struct Moment {
    revision: Arc<Revision>,
    earlier: Stack<Arc<Revision>>,
    /// The settings of the what-if that led here, if one did.
    supposed: Vec<Edit>,
}

/// A setup, and how it came from the one before.
#[derive(Clone, Debug)]
struct Revision {
    setup: Setup,
    /// How it differs from the revision before.
    change: Option<Change>,
    /// What made it from the revision before. There are several runs if other commands stood between
    /// the edits, which matters because nodes that are added in one run join together.
    runs: Vec<Vec<Edit>>,
    /// What those edits did to the nodes, and below that what each earlier revision's did, back to the
    /// last new circle.
    outages: Stack<Arc<Outage>>,
}

impl Revision {
    fn changes_nodes(&self) -> bool {
        !self.runs.iter().flatten().all(Edit::is_setting)
    }

    /// A new circle starts afresh, and the settings in a file cannot be parted from its nodes.
    fn can_be_retold(&self) -> bool {
        let has_file = self.runs.iter().flatten().any(|edit| matches!(edit, Edit::To(_)));
        self.change
            .as_ref()
            .is_some_and(|it| *it != Change::Circle && (it.is_of_nodes() || !has_file))
    }

    fn has_crash(&self) -> bool {
        self.outages.top().is_some_and(|outage| outage.has_crash())
    }

    fn commands(&self) -> Vec<Command> {
        let run = |edits: &Vec<Edit>| Vec::from_iter(edits.iter().cloned().map(Command::from));
        // Any command that shows something would do to part two runs, and this one changes nothing.
        Vec::from_iter(self.runs.iter().map(run)).join(&Command::from(Show::Replay))
    }
}

impl Moment {
    /// Whether it has no story: it is the start, or a reset has come back to that.
    fn is_first(&self) -> bool {
        self.earlier.top().is_none()
    }

    /// What leads here from the moment before.
    fn commands(&self) -> Vec<Command> {
        if self.is_first() {
            return vec![Travel::Reset.into()];
        }
        if self.supposed.is_empty() {
            return self.revision.commands();
        }
        self.supposed.iter().map(|edit| Travel::With(Box::new(edit.clone())).into()).collect()
    }

    /// Goes back in the story to just before its last change of nodes, or the outage that this is a
    /// part of. Returns the revisions that were taken back, oldest first.
    fn rewind(&mut self) -> Result<Vec<Arc<Revision>>, CommandError> {
        let mut revisions: Vec<Arc<Revision>> = vec![];
        loop {
            let has_found_it = revisions.iter().any(|revision| revision.changes_nodes());
            let is_one_outage =
                self.revision.has_crash() && revisions.last().is_some_and(|it| it.has_crash());
            let is_at_start = self.is_first() || !self.revision.can_be_retold();
            if has_found_it && (is_at_start || !is_one_outage) {
                revisions.reverse();
                return Ok(revisions);
            }
            match self.earlier.pop() {
                Some(earlier) if !is_at_start => {
                    revisions.push(std::mem::replace(&mut self.revision, earlier))
                }
                _ => return Err(CommandError::NoChangeOfNodes),
            }
        }
    }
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

    /// Makes the last change of nodes again, with these settings made before it.
    pub fn suppose(&mut self, supposed: Vec<Edit>) -> Result<(), CommandError> {
        let mut start = self.now.clone();
        let revisions = start.rewind()?;
        let edits = || revisions.iter().flat_map(|revision| revision.runs.iter().flatten());
        let settings = edits().filter(|edit| edit.is_setting()).chain(&supposed);
        let mut retold = Self::at(start);
        retold.make(vec![settings.cloned().collect()])?;
        for revision in &revisions {
            let of_nodes = |run: &Vec<Edit>| run.iter().filter_map(Edit::of_nodes_alone).collect();
            retold.make(revision.runs.iter().map(of_nodes).collect())?;
        }
        if retold.now() == self.now() && self.now.revision.changes_nodes() {
            self.went = Some(Direction::Forward);
        } else {
            self.future = Stack::default();
            self.advance(Moment { supposed, ..retold.now });
        }
        Ok(())
    }

    /// The what-ifs that led to the change on screen, latest first.
    fn what_ifs(&self) -> impl Iterator<Item = &Moment> {
        let moments = [&self.now].into_iter().chain(self.past.iter());
        moments.take_while(|it| self.went == Some(Direction::Forward) && !it.supposed.is_empty())
    }

    /// There is none unless the change on screen is told under other settings than it was made.
    pub fn what_if(&self) -> Option<WhatIf<'_>> {
        let steps = self.what_ifs().count();
        let real = &self.past.iter().nth(steps.checked_sub(1)?)?.revision.setup;
        (real != self.now()).then_some(WhatIf { real, supposed: self.now(), steps })
    }

    /// Carries out runs of edits as one change.
    fn make(&mut self, runs: Vec<Vec<Edit>>) -> Result<(), CommandError> {
        for (index, edits) in runs.into_iter().filter(|edits| !edits.is_empty()).enumerate() {
            let mut setup = self.now().clone();
            let outage = setup.edit(&edits)?;
            if index > 0 {
                self.amend(setup, edits, outage);
            } else if setup != *self.now() || outage.emptied().next().is_some() {
                self.push(setup, vec![edits], outage);
            }
        }
        Ok(())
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
    pub fn row(&self) -> Option<Row> {
        let kind = std::mem::discriminant(self.made().filter(|change| change.adds_up())?);
        let is_alike = |(_, revision): &(&Setup, &Revision)| {
            revision.change.as_ref().map(std::mem::discriminant) == Some(kind)
        };
        let row = Vec::from_iter(self.so_far().take_while(is_alike).take(Row::LONGEST));
        let [_, .., (first, _)] = row[..] else { return None };
        Some(Row { changes: row.len(), before: first.cluster.clone(), after: self.now().clone() })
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

    /// Every moment that can be undone or redone.
    pub fn whole(&self) -> Snapshot {
        let moments = Vec::from_iter([&self.now].into_iter().chain(self.past.iter()));
        let steps = moments.iter().rev().skip(1).map(|moment| moment.commands());
        self.snapshot(&moments[moments.len() - 1].revision.setup, steps.collect(), usize::MAX)
    }

    /// Only the revisions on which a figure depends.
    pub fn needed(&self) -> Snapshot {
        let Some(WhatIf { steps, .. }) = self.what_if() else { return self.needed_of_last(0) };
        let mut real = self.clone();
        for _ in 0..steps {
            real.undo().expect("a what-if has a moment before it");
        }
        real.future = Stack::default();
        let retold = real.now.clone().rewind().map_or(0, |revisions| revisions.len());
        let mut snapshot = real.needed_of_last(retold);
        let mut settings = Vec::from_iter(self.what_ifs().map(Moment::commands));
        settings.reverse();
        snapshot.steps.push(settings.concat());
        snapshot
    }

    /// As `needed`, and at least so many.
    fn needed_of_last(&self, least: usize) -> Snapshot {
        let is_switch =
            |(_, revision): &(&Setup, &Revision)| revision.change == Some(Change::Scheme);
        let compared = self.so_far().take_while(is_switch).count() + 1;
        let is_undone_switch = |before| Change::between(before, self.now()) == Change::Scheme;
        let shown = match self.went {
            Some(Direction::Forward) => compared,
            Some(Direction::Back) if self.before().is_some_and(is_undone_switch) => compared,
            Some(Direction::Back) | None => 0,
        };
        let least = least.max(shown).max(self.row().map_or(0, |row| row.changes));
        let story =
            Vec::from_iter(self.so_far().take(account::depth(&self.now.revision.outages, least)));
        let start = story.last().map_or(self.now(), |(before, _)| before);
        let steps = story.iter().rev().map(|(_, revision)| revision.commands());
        self.snapshot(start, steps.collect(), usize::from(self.undone()))
    }

    /// `steps` lead from `start` to the present. The next `ahead` are made too, and then undone.
    fn snapshot(&self, start: &Setup, mut steps: Vec<Vec<Command>>, ahead: usize) -> Snapshot {
        let future = Vec::from_iter(self.future.iter().take(ahead));
        steps.extend(future.iter().map(|moment| moment.commands()));

        let mut travels = vec![Travel::Undo; future.len()];
        match self.went {
            None if !steps.is_empty() => travels.push(Travel::Settle),
            // The change on screen led here, but the last thing done was an undo.
            Some(Direction::Forward) if !future.is_empty() => {
                travels.extend([Travel::Undo, Travel::Redo])
            }
            None | Some(_) => {}
        }
        if !travels.is_empty() {
            steps.push(travels.into_iter().map(Command::from).collect());
        }
        Snapshot { start: start.clone(), steps }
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
