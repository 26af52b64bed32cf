use super::{Command, CommandError, Cue, Setup, State};

/// A state, and the commands that made it. Nothing else can change it, so replaying the log from
/// the origin always gives the same state.
#[derive(Debug)]
pub struct Session {
    origin: Setup,
    log: Vec<Vec<Command>>,
    state: State,
    /// What the state would be after some commands that have not been run.
    preview: Option<State>,
}

impl Session {
    pub fn new(origin: Setup) -> Self {
        Self { state: State::new(origin.clone()), origin, log: vec![], preview: None }
    }

    /// Runs commands as one step, all of them or none. An error comes with its command's index.
    pub fn run(&mut self, commands: Vec<Command>) -> Result<Option<Cue>, (usize, CommandError)> {
        let mut state = self.state.clone();
        let cue = state.run(&commands)?;
        (self.state, self.preview) = (state, None);
        self.log.push(commands);
        Ok(cue)
    }

    pub fn preview(&mut self, commands: &[Command]) -> Result<(), CommandError> {
        let mut state = self.state.clone();
        state.run(commands).map_err(|(_, error)| error)?;
        self.preview = Some(state);
        Ok(())
    }

    pub fn is_previewing(&self) -> bool {
        self.preview.is_some()
    }

    pub fn end_preview(&mut self) {
        self.preview = None;
    }

    pub fn origin(&self) -> &Setup {
        &self.origin
    }

    pub fn log(&self) -> &[Vec<Command>] {
        &self.log
    }

    pub fn state(&self) -> &State {
        self.preview.as_ref().unwrap_or(&self.state)
    }
}
