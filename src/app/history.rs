use std::sync::Arc;

use super::stack::Stack;
use super::{
    Account, Change, Command, CommandError, ComparedChange, Direction, Edit, Passage, Setup, Show,
    Snapshot, Travel, account,
};
use crate::engine::Outage;

/// Every setup so far. A setup holds no ring, so a step is cheap and none is ever dropped.
#[derive(Clone, Debug)]
pub struct History {
    now: Arc<Step>,
    /// What undo goes back to, and what redo goes on to.
    past: Stack<Arc<Step>>,
    future: Stack<Arc<Step>>,
    /// Which way the change on screen went, if there is one.
    went: Option<Direction>,
}

#[derive(Clone, Debug)]
struct Step {
    setup: Setup,
    /// How it differs from the step before.
    change: Option<Change>,
    /// What made it from the step before. There are several runs if other commands stood between
    /// the edits, which matters because nodes that are added in one run join together.
    runs: Vec<Vec<Edit>>,
    /// What those edits did to the nodes, and below that what each earlier step's did, back to the
    /// last new circle.
    outages: Stack<Arc<Outage>>,
}

impl Step {
    fn commands(&self) -> Vec<Command> {
        let run = |edits: &Vec<Edit>| Vec::from_iter(edits.iter().cloned().map(Command::from));
        Vec::from_iter(self.runs.iter().map(run)).join(&Command::from(Show::Replay))
    }
}

impl History {
    pub fn new(setup: Setup) -> Self {
        let first = Step { setup, change: None, runs: vec![], outages: Stack::default() };
        Self { now: Arc::new(first), past: Stack::default(), future: Stack::default(), went: None }
    }

    pub fn now(&self) -> &Setup {
        &self.now.setup
    }

    /// The other end of the change on screen.
    pub fn before(&self) -> Option<&Setup> {
        let behind = if self.went? == Direction::Back { &self.future } else { &self.past };
        behind.top().map(|step| &step.setup)
    }

    /// How many steps can be undone or redone.
    pub fn len(&self) -> usize {
        self.past.iter().count() + self.future.iter().count()
    }

    /// Whether there is nothing to undo and nothing to redo.
    pub fn is_empty(&self) -> bool {
        self.past.top().is_none() && self.future.top().is_none()
    }

    /// How the present setup came about, whether or not that is on screen.
    pub fn last_change(&self) -> Option<&Change> {
        self.now.change.as_ref()
    }

    /// Whether the change on screen is an undo.
    pub fn undone(&self) -> bool {
        self.went == Some(Direction::Back)
    }

    /// `outage` is what the edits did on the way to `setup`.
    pub fn push(&mut self, setup: Setup, runs: Vec<Vec<Edit>>, outage: Outage) {
        let change = Some(Change::with_outage(self.now(), &setup, &outage));
        let mut outages = self.now.outages.clone();
        if *outage.start() == self.now().cluster {
            outages.push(Arc::new(outage));
        } else {
            outages = Stack::default();
            let fresh = if outage.has_crash() { outage } else { Outage::new(&setup.cluster) };
            outages.push(Arc::new(fresh));
        }
        self.future = Stack::default();
        self.advance(Arc::new(Step { setup, change, runs, outages }));
    }

    /// Makes further edits part of the change that was just pushed.
    pub fn amend(&mut self, setup: Setup, edits: Vec<Edit>, mut outage: Outage) {
        let Some(earlier) = self.past.pop() else { return self.push(setup, vec![edits], outage) };
        let amended = Arc::unwrap_or_clone(std::mem::replace(&mut self.now, earlier));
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

    pub fn undo(&mut self) -> Result<(), CommandError> {
        let earlier = self.past.pop().ok_or(CommandError::NothingToUndo)?;
        self.future.push(std::mem::replace(&mut self.now, earlier));
        self.went = Some(Direction::Back);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), CommandError> {
        let later = self.future.pop().ok_or(CommandError::NothingToRedo)?;
        self.advance(later);
        Ok(())
    }

    pub fn settle(&mut self) {
        self.went = None;
    }

    /// The node that was killed last and is still down, or else the last listed that is down.
    pub fn last_killed(&self) -> Option<&str> {
        let cluster = &self.now().cluster;
        let kills = self.so_far().filter_map(|(_, step)| {
            if let Some(Change::Killed(names)) = &step.change { Some(names) } else { None }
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
            Some(Direction::Forward) => self.now.outages.top().cloned(),
            Some(Direction::Back) | None => None,
        };
        let account = (after.cluster.settings().replicas > 1).then(|| {
            let same_circle =
                |setup: &&Setup| setup.cluster.settings().circle == after.cluster.settings().circle;
            let from = before.filter(same_circle).unwrap_or(after);
            // An undo loses nothing, even if it takes a node down again.
            let instead = played.is_none().then(|| Outage::planned(&from.cluster, &after.cluster));
            Account { changes: self.now.outages.clone(), instead }
        });
        Passage { before: before.cloned(), after: after.clone(), played, account }
    }

    /// The outages so far that may have lost keys.
    pub fn losses(&self) -> Vec<Outage> {
        account::losses(&self.now.outages)
    }

    /// The last change that was more than a switch of scheme.
    pub fn compared(&self) -> ComparedChange {
        let now = self.now();
        let unchanged = || ComparedChange::of(now, now, &[]);
        let Some(before) = self.before() else { return unchanged() };
        if self.undone() && Change::between(before, now) != Change::Scheme {
            return ComparedChange::undoing(before, now);
        }
        match self.so_far().find(|(_, step)| step.change != Some(Change::Scheme)) {
            Some((from, step)) => ComparedChange::of(from, &step.setup, &step.runs.concat()),
            None => unchanged(),
        }
    }

    /// Every step that can be undone or redone.
    pub fn whole(&self) -> Snapshot {
        self.snapshot(usize::MAX, usize::MAX)
    }

    /// Only the steps on which a figure depends.
    pub fn needed(&self) -> Snapshot {
        let is_switch = |(_, step): &(&Setup, &Step)| step.change == Some(Change::Scheme);
        let compared = self.so_far().take_while(is_switch).count() + 1;
        let is_undone_switch = |before| Change::between(before, self.now()) == Change::Scheme;
        let shown = match self.went {
            Some(Direction::Forward) => compared,
            Some(Direction::Back) if self.before().is_some_and(is_undone_switch) => compared,
            Some(Direction::Back) | None => 0,
        };
        self.snapshot(account::depth(&self.now.outages, shown), usize::from(self.undone()))
    }

    /// The last `behind` steps, and the next `ahead`, which are made and then undone.
    fn snapshot(&self, behind: usize, ahead: usize) -> Snapshot {
        let past = Vec::from_iter(self.so_far().take(behind));
        let start = past.last().map_or(self.now(), |(before, _)| before).clone();
        let future = Vec::from_iter(self.future.iter().take(ahead).map(Arc::as_ref));
        let made = past.iter().rev().map(|&(_, step)| step).chain(future.iter().copied());
        let mut steps = Vec::from_iter(made.map(Step::commands));

        let mut travels = vec![Travel::Undo; future.len()];
        match self.went {
            None if !steps.is_empty() => travels.push(Travel::Settle),
            Some(Direction::Forward) if !future.is_empty() => {
                travels.extend([Travel::Undo, Travel::Redo])
            }
            None | Some(_) => {}
        }
        if !travels.is_empty() {
            steps.push(travels.into_iter().map(Command::from).collect());
        }
        Snapshot { start, steps }
    }

    /// The steps that led here, latest first, each with the setup before it.
    fn so_far(&self) -> impl Iterator<Item = (&Setup, &Step)> {
        let steps = [&self.now].into_iter().chain(self.past.iter());
        self.past.iter().zip(steps).map(|(before, step)| (&before.setup, &**step))
    }

    fn advance(&mut self, to: Arc<Step>) {
        self.past.push(std::mem::replace(&mut self.now, to));
        self.went = Some(Direction::Forward);
    }
}
