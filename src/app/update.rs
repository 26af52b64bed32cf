use super::resolve::cycle;
use super::{
    Action, App, Command, CommandError, Cue, Direction, Effect, Figure, Focus, Notice, Overlay,
    Pointing, Prompt, Show, View,
};

impl App {
    /// The one way in which the app changes. Returns what the front end must do, if anything.
    pub fn update(&mut self, action: Action) -> Option<Effect> {
        let unprompted = matches!(
            action,
            Action::Point(_)
                | Action::Lift
                | Action::DragTo(_)
                | Action::Tick(_)
                | Action::Found(_)
                | Action::SetTheme(_)
                | Action::Busy(_)
                | Action::Effect(Effect::Repaint)
        );
        if !unprompted {
            self.notice = None;
            let was = self
                .pointing
                .take_if(|_| !matches!(action, Action::Explain(_) | Action::CycleLanguage));
            if matches!((was, &action), (Some(Pointing::Mark(_)), Action::Close)) {
                return None;
            }
        }
        if !unprompted && !action.keeps_hold() {
            self.put_back();
        }
        let effect = self.act(action).unwrap_or_else(|error| {
            self.notice = Some(Notice::Problem(self.lang.sentence(error.words(self.lang))));
            None
        });
        if self.playback.waiting().is_some_and(|cue| self.can_play(cue)) {
            self.playback.start();
        }
        effect
    }

    fn can_play(&self, cue: Cue) -> bool {
        self.results().is_some_and(|results| cue != Cue::Traffic || results.cache.is_some())
    }

    fn act(&mut self, action: Action) -> Result<Option<Effect>, CommandError> {
        if self.answer_with(&action)? {
            return Ok(None);
        }
        match action {
            Action::Do(commands) => self.perform(commands)?,
            Action::Shortcut(shortcut) => {
                let commands = self.resolve(shortcut)?;
                self.perform(commands)?;
            }
            Action::PlayPause => self.play_or_pause()?,
            Action::CycleSpeed => {
                self.playback.speed = cycle(self.playback.speed, Direction::Forward);
                self.playback.cue(None);
                self.notice = Some(Notice::Info(self.playback.speed.words(self.lang)));
            }
            Action::CycleTheme => self.shade = cycle(self.shade, Direction::Forward),
            Action::CycleLanguage => self.lang = cycle(self.lang, Direction::Forward),
            Action::SetTheme(shade) => self.shade = shade,
            Action::SetLanguage(lang) => self.lang = lang,
            Action::Ask(question) => self.overlay = Some(Overlay::Prompt(Prompt::new(question))),
            Action::Type(request) => self.type_in(request),
            Action::Paste(text) => self.paste(&text),
            Action::Retype(line, cursor) => self.retype(line, cursor),
            Action::Line(line) => {
                return self.obey(&line).map_err(|(_, words)| CommandError::Text(words));
            }
            Action::Open(setup) => self.open(*setup),
            Action::Confirm => return self.confirm(),
            Action::Close if self.hold.is_some() => self.put_back(),
            Action::Close if self.overlay.is_none() && self.has_something_to_close() => {
                self.perform(vec![Show::Close.into()])?
            }
            Action::Close => self.overlay = None,
            Action::Help => self.overlay = Some(Overlay::Help { page: 0 }),
            Action::Notify(notice) => self.notice = Some(notice),
            Action::Menu => self.open_menu(),
            Action::Scroll(direction) => self.scroll(direction),
            Action::Choose(entry) => return self.choose(entry),
            Action::Practise(seed) => self.practise(seed),
            Action::Present(lesson) => self.present(*lesson, None),
            Action::Slide(direction) => self.slide(direction)?,
            Action::SlideToEnd(direction) => self.slide_to_end(direction),
            Action::Point(pointer) => self.pointing = Some(Pointing::At(pointer)),
            Action::Explain(direction) => self.explain(direction),
            Action::Grab(grip) => self.grab(grip)?,
            Action::GrabNext => self.grab_next()?,
            Action::DragTo(position) => self.drag_to(position)?,
            Action::Nudge(direction) => self.nudge(direction)?,
            Action::Lift => self.lift()?,
            Action::Complete => self.complete(),
            Action::Answer(choice) => self.answer(choice),
            Action::Effect(effect) => return Ok(Some(effect)),
            Action::Tick(time) => self.playback.advance(time),
            Action::Found(findings) => self.findings = *findings,
            Action::Busy(done) => self.busy = done,
        }
        Ok(None)
    }

    /// Runs commands as one step. Any that does more than point leaves a lesson's script.
    pub(super) fn perform(&mut self, commands: Vec<Command>) -> Result<(), CommandError> {
        self.perform_all(commands).map_err(|(_, error)| error)
    }

    /// An error comes with the index of the command that was refused.
    pub(super) fn perform_all(
        &mut self,
        commands: Vec<Command>,
    ) -> Result<(), (usize, CommandError)> {
        self.put_back();
        let only_points = |command: &Command| {
            matches!(command, Command::Show(Show::Select(_) | Show::Close | Show::Replay))
        };
        let improvises = !commands.iter().all(only_points);
        if let Some(cue) = self.session.run(commands)? {
            self.playback.cue(Some(cue));
        }
        if let Some(player) = &mut self.player {
            player.improvising |= improvises;
        }
        Ok(())
    }

    fn confirm(&mut self) -> Result<Option<Effect>, CommandError> {
        match self.overlay.take() {
            Some(Overlay::Prompt(prompt)) => return self.enter(prompt),
            Some(Overlay::Menu { chosen }) => return self.choose(chosen),
            None if self.hold.is_none() => self.advance_practice()?,
            Some(Overlay::Help { .. }) | None => self.let_go()?,
        }
        Ok(None)
    }

    fn scroll(&mut self, direction: Direction) {
        let entries = self.menu().len();
        match &mut self.overlay {
            Some(Overlay::Menu { chosen }) => *chosen = direction.around(*chosen, entries),
            // The help knows its own page count, and takes this modulo that.
            Some(Overlay::Help { page }) => *page = direction.around(*page, 60),
            Some(Overlay::Prompt(prompt)) => prompt.recall(&self.entered, direction),
            None => {}
        }
    }

    fn explain(&mut self, direction: Direction) {
        let step = if direction == Direction::Forward { 1 } else { -1 };
        let mark = if let Some(Pointing::Mark(mark)) = self.pointing {
            mark.wrapping_add(step)
        } else {
            step.min(0)
        };
        self.pointing = Some(Pointing::Mark(mark));
    }

    /// Clickers send Esc, so what a lesson opened stays open.
    fn has_something_to_close(&self) -> bool {
        let open = self.state().zoom.is_some() || self.state().focus == Focus::Trace;
        open && self.player.as_ref().is_none_or(|player| player.improvising)
    }

    /// Pauses, resumes, or plays the picture's animation again.
    fn play_or_pause(&mut self) -> Result<(), CommandError> {
        if self.playback.toggle() {
            return Ok(());
        }
        let state = self.state();
        let cue = match (state.view, state.figure, state.focus) {
            (View::Cache, ..) => Some(Cue::Traffic),
            (_, Figure::Circle, _) => Some(Cue::Bend),
            (.., Focus::Trace) => Some(Cue::Trace),
            _ if state.history.before().is_none() => None,
            (.., Focus::Selection) => return self.perform(vec![Show::Replay.into()]),
            (.., Focus::Change) => Some(Cue::Change),
        };
        self.playback.cue(cue);
        Ok(())
    }
}
