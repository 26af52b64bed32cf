//! A state, written down without loss. A lesson that is saved, a link and the line that is printed
//! on quitting are three spellings of this one form.

mod dormant;
mod hash_tag;
mod key_spec;
pub(super) mod node_spec;
mod start;

pub use key_spec::checksum;
pub use node_spec::{NodeSpec, at_its_number, on_circle};
pub use start::{SideFiles, Start};

use super::{Command, CommandError, Session, Setup, Show, State};

/// A setup, and the steps from it. Running them gives the state exactly.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub start: Setup,
    pub steps: Vec<Vec<Command>>,
}

impl Snapshot {
    /// Everything that was done, step by step.
    pub fn of_log(session: &Session) -> Self {
        Self { start: session.origin().clone(), steps: condensed(session.log()) }
    }

    /// The same picture, and all that can be undone and redone.
    pub fn of_history(state: &State) -> Self {
        Self::showing(state, state.history.whole())
    }

    /// The same picture, from as late a setup as its figures allow.
    pub fn shortest(state: &State) -> Self {
        Self::showing(state, state.history.needed())
    }

    /// The cluster and what is shown of it, without the change that led there.
    pub fn of_cluster(state: &State) -> Self {
        Self::showing(state, Self { start: state.setup().clone(), steps: vec![] })
    }

    pub fn replay(&self) -> Result<Session, CommandError> {
        let mut session = Session::new(self.start.clone());
        for step in &self.steps {
            session.run(step.clone())?;
        }
        Ok(session)
    }

    /// Adds the steps that show what `state` shows to those that make its cluster.
    fn showing(state: &State, mut snapshot: Self) -> Self {
        let replayed = snapshot.replay().expect("these steps have been run before");
        snapshot.steps.extend(replayed.state().steps_to_show(state));
        snapshot
    }
}

/// The steps of a log that matter: a run of selections or of zooms keeps only its last.
pub fn condensed(log: &[Vec<Command>]) -> Vec<Vec<Command>> {
    let runs = log.chunk_by(|earlier, later| {
        matches!(
            (&earlier[..], &later[..]),
            ([Command::Show(Show::Select(_))], [Command::Show(Show::Select(_))])
                | ([Command::Show(Show::Zoom(_))], [Command::Show(Show::Zoom(_))])
        )
    });
    runs.filter_map(<[_]>::last).filter(|step| !step.is_empty()).cloned().collect()
}
