use tui_input::Input;

use super::naming::next_name;
use super::resolve::cycle;
use super::{
    Action, App, Command, CommandError, Cue, Direction, Effect, Figure, Focus, NodeSpec, Notice,
    Overlay, Question, View,
};
use crate::input::MAX_LINE;

impl App {
    /// The one way in which the state changes.
    pub fn update(&mut self, action: Action) -> Option<Effect> {
        match action {
            Action::Tick(time) => {
                self.playback.advance(time);
                if self.simulating() {
                    self.clock.advance(time, self.playback.speed);
                }
            }
            Action::Found(findings) => self.findings = *findings,
            Action::Effect(effect) => return Some(effect),
            action => {
                self.notice = None;
                if let Err(error) = self.act(action) {
                    self.notice = Some(Notice::Problem(self.lang.sentence(error.words(self.lang))));
                }
            }
        }
        if self.findings.has_analysis_of(&self.request()) {
            self.playback.start();
        }
        None
    }

    /// Runs commands as one step, and records them.
    pub fn perform(&mut self, commands: Vec<Command>) -> Result<(), CommandError> {
        let before = (self.state.setup().keys.clone(), self.state.traffic);
        let cue = self.state.run(&commands).map_err(|(_, error)| error)?;
        if cue.is_some() {
            self.playback.cue(cue);
        }
        let only_looks = |command: &Command| matches!(command, Command::Select(_) | Command::Close);
        if !commands.iter().all(only_looks) {
            self.player.iter_mut().for_each(|player| player.improvising = true);
            if self.clock.horizon.is_some() || cue == Some(Cue::Change) {
                self.clock.finish();
                self.clock.paused = false;
            }
        }
        let restarts =
            commands.iter().any(|command| matches!(command, Command::Settle | Command::Undo));
        if restarts || before != (self.state.setup().keys.clone(), self.state.traffic) {
            self.clock.restart(None);
        }
        self.log.push(commands);
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<(), CommandError> {
        let command = match action {
            Action::Do(command) => command,
            Action::AddNext => Command::Add(NodeSpec::Name(next_name(&self.state.setup().cluster))),
            Action::KillSelected => Command::Kill(self.selected()?.name.clone()),
            Action::KillRandom => self.kill_random()?,
            Action::Revive => self.revive()?,
            Action::RemoveSelected => Command::Remove(self.selected()?.name.clone()),
            Action::Turn(dial, direction) => self.turn(dial, direction)?,
            Action::ToggleClustered => Command::Clustered(!self.state.setup().is_clustered()),
            Action::PrepareCascade => {
                let commands = self.cascade()?;
                return self.perform(commands);
            }
            Action::Confirm => match self.overlay.take() {
                Some(Overlay::Prompt { input, .. }) if input.value().is_empty() => return Ok(()),
                Some(Overlay::Prompt { question: Question::Key, input }) => {
                    Command::Trace(input.into())
                }
                Some(Overlay::Prompt { question: Question::NodeName, input }) => {
                    Command::Add(NodeSpec::Name(input.value().trim().into()))
                }
                Some(Overlay::Menu { chosen }) => return self.act(Action::Choose(chosen)),
                _ => return Ok(()),
            },
            Action::Close if self.overlay.is_none() && self.has_something_to_close() => {
                Command::Close
            }
            action => {
                self.adjust(action);
                return Ok(());
            }
        };
        self.perform(vec![command])
    }

    /// Clickers send Esc, so what a lesson opened stays open.
    fn has_something_to_close(&self) -> bool {
        let open = self.state.zoom.is_some() || self.state.focus == Focus::Trace;
        open && self.player.as_ref().is_none_or(|player| player.improvising)
    }

    /// The actions that leave the state to the lessons, or alone.
    fn adjust(&mut self, action: Action) {
        match action {
            Action::PlayPause => self.play_or_pause(),
            Action::CycleSpeed => {
                self.playback.speed = cycle(self.playback.speed, Direction::Forward);
                self.playback.cue(None);
                self.notice = Some(Notice::Info(self.playback.speed.words(self.lang)));
            }
            Action::CycleTheme => self.shade = cycle(self.shade, Direction::Forward),
            Action::CycleLanguage => self.lang = cycle(self.lang, Direction::Forward),
            Action::Ask(question) => {
                self.overlay = Some(Overlay::Prompt { question, input: Input::default() })
            }
            Action::Edit(request) => {
                if let Some(Overlay::Prompt { input, .. }) = &mut self.overlay {
                    input.handle(request);
                }
            }
            Action::Paste(text) => self.paste(&text),
            Action::Close => self.overlay = None,
            Action::Help => self.overlay = Some(Overlay::Help { page: 0 }),
            Action::Explain(words) => self.notice = Some(Notice::Info(words)),
            Action::Menu => self.open_menu(),
            Action::Scroll(direction) => {
                let entries = self.menu_entries();
                match &mut self.overlay {
                    Some(Overlay::Menu { chosen }) => *chosen = direction.around(*chosen, entries),
                    // The help knows its own page count, and takes this modulo that.
                    Some(Overlay::Help { page }) => *page = direction.around(*page, 60),
                    _ => {}
                }
            }
            Action::Choose(entry) => self.choose(entry),
            Action::Slide(direction) => self.slide(direction),
            Action::Answer(choice) => self.answer(choice),
            _ => {}
        }
    }

    /// Takes the first line, and only into a prompt: elsewhere pasted text would act as keys.
    fn paste(&mut self, text: &str) {
        let Some(Overlay::Prompt { input, .. }) = &mut self.overlay else { return };
        let line = text.split(['\r', '\n']).find(|line| !line.is_empty()).unwrap_or("");
        if input.value().len() + line.len() > MAX_LINE {
            self.overlay = None;
            self.notice = Some(Notice::Problem(self.lang.sentence(self.lang.line_too_long())));
            return;
        }
        let (cursor, typed) = (input.cursor(), input.value().chars());
        let value = typed.clone().take(cursor).chain(line.chars()).chain(typed.skip(cursor));
        *input = Input::new(value.collect()).with_cursor(cursor + line.chars().count());
    }

    fn play_or_pause(&mut self) {
        if self.state.view == View::Cache {
            self.clock.paused ^= true;
        } else if !self.playback.toggle() {
            let cue = match (self.state.figure, self.state.focus) {
                (Figure::Circle, _) => Some(Cue::Bend),
                (_, Focus::Trace) => Some(Cue::Trace),
                _ => self.state.history.before().map(|_| Cue::Change),
            };
            if cue == Some(Cue::Change) {
                self.state.focus = Focus::Change;
            }
            self.playback.cue(cue);
        }
    }
}
