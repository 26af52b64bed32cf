use super::{Command, CommandError, Cue, Refused, Setup, Show, State};

/// A state, the commands that made it, and the states on the way. Nothing else can change it, so
/// replaying the log from the origin always gives the same state.
#[derive(Clone, Debug)]
pub struct Session {
    origin: State,
    log: Vec<Vec<Command>>,
    /// One for each step of the log.
    outcomes: Vec<StepOutcome>,
    /// How many steps at the start of the log came from a lesson or an exercise.
    scripted: usize,
    /// What the state would be after some commands that have not been run.
    preview: Option<State>,
}

#[derive(Clone, Debug)]
struct StepOutcome {
    state: State,
    /// The animation that leads to it.
    cue: Option<Cue>,
}

impl Session {
    pub fn new(origin: Setup) -> Self {
        Self {
            origin: State::new(origin),
            log: vec![],
            outcomes: vec![],
            scripted: 0,
            preview: None,
        }
    }

    /// Runs commands as one step, all of them or none.
    pub fn run(&mut self, commands: Vec<Command>) -> Result<Option<Cue>, Refused> {
        let mut state = self.committed().clone();
        let cue = state.run(&commands)?;
        self.preview = None;
        self.outcomes.push(StepOutcome { state, cue });
        self.log.push(commands);
        Ok(cue)
    }

    /// Runs a step of a lesson or an exercise, whose commands are known to succeed.
    pub fn run_scripted(&mut self, commands: Vec<Command>) {
        self.run(commands).expect("a script's commands are tried before it is shown");
        self.scripted = self.log.len();
    }

    /// The user's own steps, since the last of a script's.
    pub fn unscripted(&self) -> &[Vec<Command>] {
        &self.log[self.scripted..]
    }

    /// Whether any of those did more than point at the picture.
    pub fn has_left_script(&self) -> bool {
        let only_points = |command: &Command| {
            matches!(command, Command::Show(Show::Select(_) | Show::Close | Show::Replay))
        };
        !self.unscripted().iter().flatten().all(only_points)
    }

    /// The state that the script left.
    pub fn as_scripted(&self) -> &State {
        self.outcomes[..self.scripted].last().map_or(&self.origin, |outcome| &outcome.state)
    }

    pub fn preview(&mut self, commands: &[Command]) -> Result<(), CommandError> {
        let mut state = self.committed().clone();
        state.run(commands)?;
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
        self.preview.as_ref().unwrap_or(self.committed())
    }

    /// The animation of the last step.
    pub fn cue(&self) -> Option<Cue> {
        self.outcomes.last()?.cue
    }

    /// Forgets all but the first so many steps.
    pub fn rewind(&mut self, steps: usize) {
        self.log.truncate(steps);
        self.outcomes.truncate(steps);
        self.scripted = self.scripted.min(steps);
        self.preview = None;
    }

    /// The state without any preview.
    pub fn committed(&self) -> &State {
        self.outcomes.last().map_or(&self.origin, |outcome| &outcome.state)
    }
}
