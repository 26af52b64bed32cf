use tui_input::Input;

use super::resolve::cycle;
use super::{
    Action, App, Command, CommandError, Cue, Direction, Edit, Effect, Figure, Focus, Notice,
    Overlay, Pointing, Question, Show, View,
};
use crate::input::{MAX_LINE, Spaces, server_list};

impl App {
    /// The one way in which the app changes. Returns what the front end must do, if anything.
    pub fn update(&mut self, action: Action) -> Option<Effect> {
        let unprompted = matches!(
            action,
            Action::Point(_)
                | Action::Tick(_)
                | Action::Found(_)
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
            Action::Ask(question) => {
                self.overlay = Some(Overlay::Prompt { question, input: Input::default() })
            }
            Action::Type(request) => {
                if let Some(Overlay::Prompt { input, .. }) = &mut self.overlay {
                    input.handle(request);
                }
            }
            Action::Paste(text) => self.paste(&text),
            Action::Confirm => self.confirm()?,
            Action::Close if self.overlay.is_none() && self.has_something_to_close() => {
                self.perform(vec![Show::Close.into()])?
            }
            Action::Close => self.overlay = None,
            Action::Help => self.overlay = Some(Overlay::Help { page: 0 }),
            Action::Notify(notice) => self.notice = Some(notice),
            Action::Menu => self.open_menu(),
            Action::Scroll(direction) => self.scroll(direction),
            Action::Choose(entry) => self.choose(entry)?,
            Action::Present(lesson) => self.present(*lesson, None),
            Action::Slide(direction) => self.slide(direction),
            Action::SlideToEnd(direction) => self.slide_to_end(direction),
            Action::Point(pointer) => self.pointing = Some(Pointing::At(pointer)),
            Action::Explain(direction) => {
                self.pointing = Some(Pointing::Mark(match (self.pointing, direction) {
                    (Some(Pointing::Mark(mark)), Direction::Forward) => mark.wrapping_add(1),
                    (Some(Pointing::Mark(mark)), Direction::Back) => mark.wrapping_sub(1),
                    (_, Direction::Forward) => 0,
                    (_, Direction::Back) => -1,
                }))
            }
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

    fn confirm(&mut self) -> Result<(), CommandError> {
        match self.overlay.take() {
            Some(Overlay::Prompt { input, .. }) if input.value().is_empty() => Ok(()),
            Some(Overlay::Prompt { question: Question::Key, input }) => {
                // The number line has no owners yet, so a key only lands on it.
                let show = if self.state().figure.has_owners() { Show::Trace } else { Show::Pin };
                self.perform(vec![show(input.into()).into()])
            }
            Some(Overlay::Prompt { question: Question::NodeName, input }) => {
                let nodes = server_list(input.value(), Spaces::BelongToName)
                    .map_err(|error| CommandError::Text(self.lang.file_cause(&error)))?;
                self.perform(nodes.iter().map(|node| Edit::Add(node.into()).into()).collect())
            }
            Some(Overlay::Menu { chosen }) => self.choose(chosen),
            Some(Overlay::Help { .. }) | None => Ok(()),
        }
    }

    fn scroll(&mut self, direction: Direction) {
        let entries = self.menu().len();
        match &mut self.overlay {
            Some(Overlay::Menu { chosen }) => *chosen = direction.around(*chosen, entries),
            // The help knows its own page count, and takes this modulo that.
            Some(Overlay::Help { page }) => *page = direction.around(*page, 60),
            Some(Overlay::Prompt { .. }) | None => {}
        }
    }

    /// Clickers send Esc, so what a lesson opened stays open.
    fn has_something_to_close(&self) -> bool {
        let open = self.state().zoom.is_some() || self.state().focus == Focus::Trace;
        open && self.player.as_ref().is_none_or(|player| player.improvising)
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
