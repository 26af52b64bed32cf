use super::{Command, CommandError, Cue, Setup, State};

/// A state, and the commands that made it. Nothing else can change it, so replaying the log from
/// the origin always gives the same state.
#[derive(Debug)]
pub struct Session {
    origin: Setup,
    log: Vec<Vec<Command>>,
    state: State,
}

impl Session {
    pub fn new(origin: Setup) -> Self {
        Self { state: State::new(origin.clone()), origin, log: vec![] }
    }

    /// Runs commands as one step, all of them or none.
    pub fn run(&mut self, commands: Vec<Command>) -> Result<Option<Cue>, CommandError> {
        let mut state = self.state.clone();
        let cue = state.run(&commands).map_err(|(_, error)| error)?;
        self.state = state;
        self.log.push(commands);
        Ok(cue)
    }

    pub fn origin(&self) -> &Setup {
        &self.origin
    }

    pub fn log(&self) -> &[Vec<Command>] {
        &self.log
    }

    pub fn state(&self) -> &State {
        &self.state
    }
}
