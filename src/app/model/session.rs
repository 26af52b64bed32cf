use crate::app::{Command, CommandError, Cue, OpenFiles, Refused, Setup, Show, State, Travel};

/// A state, the commands that made it, and the states on the way. Nothing else can change it, so
/// replaying the log from the origin always gives the same state.
///
/// Opening a file begins a new session, which holds the one before it. Undo and redo pass from one
/// to the other, so the files that are open go back and forth with the cluster.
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
    files: OpenFiles,
    /// The session that was on screen when a file began this one.
    before: Option<Box<Session>>,
    undone: Option<UndoneOpening>,
}

/// The session of a file whose opening has been undone.
#[derive(Clone, Debug)]
struct UndoneOpening {
    session: Box<Session>,
    /// How many changes could be undone when the file was opened. Redo opens it again from there.
    depth: usize,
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
            files: OpenFiles::default(),
            before: None,
            undone: None,
        }
    }

    /// Runs commands as one step, all of them or none.
    pub fn run(&mut self, commands: Vec<Command>) -> Result<Option<Cue>, Refused> {
        let mut state = self.committed().clone();
        let cue = state.run(&commands)?;
        self.preview = None;
        for command in &commands {
            match command {
                Command::Travel(Travel::Start(_)) => {
                    self.files = OpenFiles::default();
                    self.undone = None;
                }
                Command::Edit(_) | Command::Travel(Travel::With(_) | Travel::Reset) => {
                    self.undone = None
                }
                Command::Travel(Travel::Undo | Travel::Redo | Travel::Settle)
                | Command::Show(_) => {}
            }
        }
        self.outcomes.push(StepOutcome { state, cue });
        self.log.push(commands);
        Ok(cue)
    }

    /// Begins again from what files were read as.
    pub(in crate::app) fn open(&mut self, origin: Setup, files: OpenFiles) {
        self.undone = None;
        let before = std::mem::replace(self, Self { files, ..Self::new(origin) });
        self.before = Some(Box::new(before));
    }

    /// If the commands are an undo or a redo, and the opening of a file is what comes next that way,
    /// passes to the session on its other side. Returns whether it did.
    pub(in crate::app) fn crosses_opening(&mut self, commands: &[Command]) -> bool {
        if commands == [Travel::Undo.into()]
            && self.depth() == 0
            && let Some(before) = self.before.take()
        {
            let session = Box::new(std::mem::replace(self, *before));
            self.undone = Some(UndoneOpening { session, depth: self.depth() });
            return true;
        }
        if commands == [Travel::Redo.into()]
            && self.is_at_undone_opening()
            && let Some(undone) = self.undone.take()
        {
            let before = std::mem::replace(self, *undone.session);
            self.before = Some(Box::new(before));
            return true;
        }
        false
    }

    pub fn can_undo(&self) -> bool {
        self.depth() > 0 || self.before.is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.committed().history.can_redo() || self.is_at_undone_opening()
    }

    fn depth(&self) -> usize {
        self.committed().history.depth()
    }

    fn is_at_undone_opening(&self) -> bool {
        self.undone.as_ref().is_some_and(|undone| undone.depth == self.depth())
    }

    pub fn files(&self) -> &OpenFiles {
        &self.files
    }

    pub(in crate::app) fn files_mut(&mut self) -> &mut OpenFiles {
        &mut self.files
    }

    /// The session of a link that left its keys out: this one, or one since which nothing has been
    /// done but to open files. It may take both a log and its configuration to give those keys.
    pub(in crate::app) fn waiting_for_keys(&self) -> Option<&Self> {
        let mut session = self;
        while session.files.missing_keys().is_none() {
            if session.depth() > 0 {
                return None;
            }
            session = session.before.as_deref()?;
        }
        Some(session)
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
