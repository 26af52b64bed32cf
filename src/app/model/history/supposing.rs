//! Telling the last change of nodes again, under other settings.

use super::History;
use super::moment::Moment;
use crate::app::model::stack::Stack;
use crate::app::{CommandError, Direction, Edit, WhatIf};

impl History {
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
    pub(super) fn what_ifs(&self) -> impl Iterator<Item = &Moment> {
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
}
