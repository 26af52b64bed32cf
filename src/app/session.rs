use super::{Command, CommandError, Cue, Setup, State};

/// A state, the commands that made it, and the states on the way. Nothing else can change it, so
/// replaying the log from the origin always gives the same state.
#[derive(Debug)]
pub struct Session {
    origin: State,
    log: Vec<Vec<Command>>,
    /// The state after each step of the log, and the animation that led to it.
    outcomes: Vec<(State, Option<Cue>)>,
    /// What the state would be after some commands that have not been run.
    preview: Option<State>,
}

impl Session {
    pub fn new(origin: Setup) -> Self {
        Self { origin: State::new(origin), log: vec![], outcomes: vec![], preview: None }
    }

    /// Runs commands as one step, all of them or none. An error comes with its command's index.
    pub fn run(&mut self, commands: Vec<Command>) -> Result<Option<Cue>, (usize, CommandError)> {
        let mut state = self.settled().clone();
        let cue = state.run(&commands)?;
        self.preview = None;
        self.outcomes.push((state, cue));
        self.log.push(commands);
        Ok(cue)
    }

    pub fn preview(&mut self, commands: &[Command]) -> Result<(), CommandError> {
        let mut state = self.settled().clone();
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
        self.origin.setup()
    }

    pub fn log(&self) -> &[Vec<Command>] {
        &self.log
    }

    pub fn state(&self) -> &State {
        self.preview.as_ref().unwrap_or(self.settled())
    }

    /// The animation of the last step.
    pub fn cue(&self) -> Option<Cue> {
        self.outcomes.last()?.1
    }

    /// Forgets all but the first so many steps.
    pub fn rewind(&mut self, steps: usize) {
        self.log.truncate(steps);
        self.outcomes.truncate(steps);
        self.preview = None;
    }

    fn settled(&self) -> &State {
        self.outcomes.last().map_or(&self.origin, |(state, _)| state)
    }
}
