//! A history as a snapshot: the whole of it, or only what the picture needs.

use super::History;
use super::moment::{Moment, Revision};
use crate::app::model::account;
use crate::app::model::stack::Stack;
use crate::app::{Change, Command, Direction, Setup, Snapshot, Travel, WhatIf};

impl History {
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
        let least = least.max(shown).max(self.row(false).map_or(0, |row| row.changes));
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
}
