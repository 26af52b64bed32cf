//! One step of undo, and the story behind it.

use std::sync::Arc;

use crate::app::model::stack::Stack;
use crate::app::{Change, Command, CommandError, Edit, Setup, Show, Travel};
use crate::engine::Outage;

/// A revision, and its story: the `earlier` revisions, latest first.
#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub revision: Arc<Revision>,
    pub earlier: Stack<Arc<Revision>>,
    /// The settings of the what-if that led here, if one did.
    pub supposed: Vec<Edit>,
}

/// A setup, and how it came from the one before.
#[derive(Clone, Debug)]
pub(super) struct Revision {
    pub setup: Setup,
    /// How it differs from the revision before.
    pub change: Option<Change>,
    /// What made it from the revision before. There are several runs if other commands stood between
    /// the edits, which matters because nodes that are added in one run join together.
    pub runs: Vec<Vec<Edit>>,
    /// What those edits did to the nodes, and below that what each earlier revision's did, back to the
    /// last new circle.
    pub outages: Stack<Arc<Outage>>,
}

impl Revision {
    pub fn changes_nodes(&self) -> bool {
        !self.runs.iter().flatten().all(Edit::is_setting)
    }

    /// A new circle starts afresh, and the settings in a file cannot be parted from its nodes.
    pub fn can_be_retold(&self) -> bool {
        let has_file = self.runs.iter().flatten().any(|edit| matches!(edit, Edit::To(_)));
        self.change
            .as_ref()
            .is_some_and(|it| *it != Change::Circle && (it.is_of_nodes() || !has_file))
    }

    pub fn has_crash(&self) -> bool {
        self.outages.top().is_some_and(|outage| outage.has_crash())
    }

    pub fn commands(&self) -> Vec<Command> {
        let run = |edits: &Vec<Edit>| Vec::from_iter(edits.iter().cloned().map(Command::from));
        // Any command that shows something would do to part two runs, and this one changes nothing.
        Vec::from_iter(self.runs.iter().map(run)).join(&Command::from(Show::Replay))
    }
}

impl Moment {
    /// Whether it has no story: it is the start, or a reset has come back to that.
    pub fn is_first(&self) -> bool {
        self.earlier.top().is_none()
    }

    /// What leads here from the moment before.
    pub fn commands(&self) -> Vec<Command> {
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
    pub fn rewind(&mut self) -> Result<Vec<Arc<Revision>>, CommandError> {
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
