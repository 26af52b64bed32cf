//! What each action does.

use super::action::Clears;
use crate::app::practice::Handling;
use crate::app::{
    Action, App, Command, CommandError, Cue, Dial, Direction, Effect, Figure, Focus, Layer, Mode,
    Notice, Pointing, Prompt, Refused, Shortcut, Show, Travel, View,
};

impl App {
    /// The one way in which the app changes. Returns what the front end must do, if anything.
    pub fn update(&mut self, action: Action) -> Option<Effect> {
        if action.clears() != Clears::Nothing {
            self.notice = None;
            let was_explaining = matches!(self.pointing, Some(Pointing::Mark(_)));
            if !matches!(action, Action::Explain(_)) {
                self.pointing = None;
            }
            if was_explaining && matches!(action, Action::Close) {
                return None;
            }
        }
        if action.clears() == Clears::NoticeAndHold {
            self.cancel_hold();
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

    pub(in crate::app) fn act(&mut self, action: Action) -> Result<Option<Effect>, CommandError> {
        let is_uncovered = matches!(self.layer, Layer::Picture) && self.setting.is_none();
        if let Mode::Practising(practice) = &mut self.mode
            && practice.handle(&action, is_uncovered, self.lang)? == Handling::Taken
        {
            self.leave_bookmark();
            return Ok(None);
        }
        match action {
            Action::Do(commands) => self.perform(commands)?,
            Action::Shortcut(shortcut) => self.take_shortcut(shortcut)?,
            Action::PlayPause => self.play_or_pause()?,
            Action::Settings => self.toggle_settings(),
            Action::Turn(setting, direction) => self.turn(setting, direction)?,
            Action::TurnChosen(direction) => {
                if let Some(setting) = self.chosen_setting() {
                    self.turn(setting, direction)?;
                }
            }
            Action::Adjust(setting) => self.adjust(setting)?,
            Action::SetTheme(shade) => self.shade = shade,
            Action::SetSpeed(speed) => self.playback.speed = speed,
            Action::SetLanguage(lang) => self.lang = lang,
            Action::SetKeyboard(has_keyboard) => self.has_keyboard = has_keyboard,
            Action::Recall(record) => self.recall_record(record),
            Action::Ask(kind) => self.layer = Layer::Prompt(Prompt::new(kind)),
            Action::Type(request) => self.type_in(request),
            Action::Paste(text) => self.paste(&text),
            Action::Retype(line, cursor) => self.retype(line, cursor),
            Action::Line(line) => return self.obey(&line).map_err(|mistake| mistake.error),
            Action::Open(file) => self.open(*file),
            Action::Confirm => return self.confirm(),
            Action::Close => self.close()?,
            Action::Help => self.layer = Layer::Help,
            Action::Notify(notice) => self.notice = Some(notice),
            Action::Menu => self.open_menu(),
            Action::Scroll(direction) => self.scroll(direction),
            Action::Choose(entry) => return self.choose(entry),
            Action::Practise(seed) => self.practise(seed),
            Action::Present(lesson) => self.present(*lesson, None),
            Action::Step(Direction::Forward) if self.has_finished_course() => {
                return Ok(self.go_on_practising());
            }
            Action::Step(direction) => self.step(direction)?,
            Action::StepToEnd(direction) => self.step_to_end(direction),
            Action::Point(pointer) => self.pointing = Some(Pointing::At(pointer)),
            Action::Explain(direction) => self.explain(direction),
            Action::Grab(grip) => self.grab(grip)?,
            Action::GrabNext => self.grab_next()?,
            Action::DragTo(position) => self.drag_to(position)?,
            Action::SetCount(vnodes) => self.move_slider(vnodes)?,
            Action::Nudge(direction) => self.nudge(direction)?,
            Action::Lift if self.holds_slider() => self.let_slider_go()?,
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

    fn take_shortcut(&mut self, shortcut: Shortcut) -> Result<(), CommandError> {
        let commands = self.resolve(shortcut)?;
        self.perform(commands)?;
        // A key that is held down must show where it has got to.
        if matches!(shortcut, Shortcut::Turn(Dial::Slider, _)) {
            self.playback.cue(None);
        }
        Ok(())
    }

    /// Runs commands as one step. In a lesson, any step but a selection counts as improvising.
    pub(in crate::app) fn perform(&mut self, commands: Vec<Command>) -> Result<(), CommandError> {
        Ok(self.perform_all(commands)?)
    }

    /// The same, for a caller that wants to know which command was refused.
    pub(in crate::app) fn perform_all(&mut self, commands: Vec<Command>) -> Result<(), Refused> {
        self.cancel_hold();
        if self.session.crosses_opening(&commands) {
            self.playback.cue(None);
            return Ok(());
        }
        let resets = commands.contains(&Travel::Reset.into());
        let cue = self.session.run(commands)?;
        if cue.is_some() || resets {
            self.playback.cue(cue);
        }
        Ok(())
    }

    fn step(&mut self, direction: Direction) -> Result<(), CommandError> {
        match (&self.mode, direction) {
            (Mode::Exploring, _) => {}
            (Mode::Presenting(_), _) => self.slide(direction),
            (Mode::Practising(_), Direction::Forward) => self.advance_practice()?,
            (Mode::Practising(_), Direction::Back) => self.pose(),
        }
        Ok(())
    }

    fn step_to_end(&mut self, direction: Direction) {
        match (&self.mode, direction) {
            (Mode::Exploring, _) => {}
            (Mode::Presenting(_), Direction::Forward) => self.show_slide(usize::MAX),
            (Mode::Presenting(_), Direction::Back) => self.show_slide(0),
            (Mode::Practising(_), _) => self.pose(),
        }
    }

    fn confirm(&mut self) -> Result<Option<Effect>, CommandError> {
        match std::mem::replace(&mut self.layer, Layer::Picture) {
            Layer::Picture => match self.chosen_setting() {
                Some(setting) => self.adjust(setting)?,
                None if self.is_exploring() && self.state().view == View::Chord => {
                    return self
                        .remedy_for_chord()
                        .map_or(Ok(None), |offer| self.act(offer.action));
                }
                None => self.advance_practice()?,
            },
            Layer::Holding(hold) => self.let_go(hold)?,
            Layer::Slider(_) => self.cancel_hold(),
            Layer::Help => {}
            Layer::Menu { chosen } => return self.choose(chosen),
            Layer::Prompt(prompt) => return self.enter(prompt),
        }
        Ok(None)
    }

    fn close(&mut self) -> Result<(), CommandError> {
        match self.layer {
            Layer::Picture if self.setting.is_some() => self.setting = None,
            Layer::Picture => {
                let state = self.state();
                let is_open = state.zoom.is_some()
                    || state.focus == Focus::Trace
                    || state.view == View::Chord;
                // Clickers send Esc, so what a lesson opened stays open.
                if is_open && !self.is_scripted() {
                    self.perform(vec![Show::Close.into()])?;
                } else if let Some(what_if) = self.what_if() {
                    self.perform(what_if.way_out())?;
                    self.playback.cue(None);
                }
            }
            Layer::Holding(_) | Layer::Slider(_) => self.cancel_hold(),
            Layer::Help | Layer::Menu { .. } | Layer::Prompt(_) => self.layer = Layer::Picture,
        }
        Ok(())
    }

    fn scroll(&mut self, direction: Direction) {
        let entries = self.menu().len();
        match &mut self.layer {
            Layer::Menu { chosen } => *chosen = direction.around(*chosen, entries),
            Layer::Prompt(prompt) => prompt.recall(&self.entered, direction),
            Layer::Picture => self.choose_next_setting(direction),
            Layer::Holding(_) | Layer::Slider(_) | Layer::Help => {}
        }
    }

    fn explain(&mut self, direction: Direction) {
        let mark = match (self.pointing, direction) {
            (Some(Pointing::Mark(mark)), Direction::Forward) => mark.wrapping_add(1),
            (Some(Pointing::Mark(mark)), Direction::Back) => mark.wrapping_sub(1),
            (_, Direction::Forward) => 0,
            (_, Direction::Back) => -1,
        };
        self.pointing = Some(Pointing::Mark(mark));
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
            (.., Focus::Trace) => Some(state.cue_of_trace()),
            _ if state.history.before().is_none() => None,
            (.., Focus::Selection) => return self.perform(vec![Show::Replay.into()]),
            (.., Focus::Change) => Some(Cue::Change),
        };
        self.playback.cue(cue);
        Ok(())
    }
}
