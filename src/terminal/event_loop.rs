//! The event loop. It sleeps until something happens, and draws only when something has changed.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crossterm::event::{self, MouseButton, MouseEventKind};

use super::darkroom::Darkroom;
use super::display::Update;
use super::events::{Event, watch_signals};
use super::frame::{Frame, Pixels};
use super::graphics::{Abilities, Protocol};
use super::input::keys::key_of;
use super::input::replies::{ASK_BACKGROUND, Reply};
#[cfg(unix)]
use super::job;
use super::receipts::{Pace, Receipts};
use super::tty::Tty;
use super::worker::Worker;
use super::{PATIENCE, input, save};
use crate::app::practice::SEEDS;
use crate::app::{Action, App, Effect, Graphics, Key, Notice, Pointer, Shade};
use crate::paint::Look;
use crate::scene::Scene;

/// How long a frame waits for the worker's first result, without which there is no picture.
const WAIT_FOR_A_RESULT: Duration = Duration::from_millis(100);
/// How long a frame that has a result waits for all of them, so that quick work never shows half done.
const WAIT_FOR_ALL: Duration = Duration::from_millis(4);
/// How long the first frame waits to hear the terminal's background.
const WAIT_FOR_BACKGROUND: Duration = Duration::from_millis(100);
/// How often progress is shown, and how long work runs before it first is.
const PROGRESS: Duration = Duration::from_millis(100);
/// While a receipt is late, a frame is drawn only so often, since the link may be slow.
const LATE_FRAME: Duration = Duration::from_millis(250);

struct EventLoop {
    app: App,
    look: Look,
    #[cfg_attr(not(unix), expect(dead_code, reason = "held for its drop"))]
    tty: Tty,
    events: Receiver<Event>,
    graphics: Graphics,
    abilities: Abilities,
    receipts: Receipts,
    darkroom: Darkroom,
    /// That of the last frame.
    scene: Arc<Scene>,
    drawn_in: Pixels,
    drawn_at: Instant,
    /// Since when the screen has been behind the app.
    dirty_since: Option<Instant>,
}

pub struct Options {
    pub look: Look,
    pub mouse: bool,
    pub graphics: Graphics,
    /// Whether to ask the terminal for its background, and pick the theme by that.
    pub follows_background: bool,
}

/// Runs the screen until it is told to end, and returns the exit code and the app.
pub fn run(app: App, options: Options) -> io::Result<(u8, App)> {
    let (sender, events) = channel();
    watch_signals(sender.clone())?;
    #[cfg(unix)]
    if let ControlFlow::Break(code) = job::await_foreground(&events)? {
        return Ok((code, app));
    }
    let tty = Tty::new(options.mouse)?;
    input::watch(sender.clone());
    let mut screen = EventLoop {
        app,
        look: options.look,
        tty,
        events,
        graphics: if options.look.ascii { Graphics::Off } else { options.graphics },
        abilities: Abilities::default(),
        receipts: Receipts::default(),
        darkroom: Darkroom::new(sender.clone()),
        scene: Arc::default(),
        drawn_in: None,
        drawn_at: Instant::now(),
        dirty_since: Some(Instant::now()),
    };
    let asks_background = options.follows_background && input::HEARS_REPLIES;
    let background = if asks_background { ASK_BACKGROUND } else { "" };
    screen.ask(&[background, &Abilities::questions(screen.graphics)].concat())?;
    // An answer that comes later than this changes the theme of a screen that is already up.
    let patience = if asks_background { WAIT_FOR_BACKGROUND } else { Duration::ZERO };
    let first = screen.events.recv_timeout(patience).ok();
    let code = screen.run(first, Worker::new(sender))?;
    screen.collect_receipts();
    Ok((code, screen.app))
}

fn send(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

impl EventLoop {
    /// `received` is an event that has been taken from the channel, and not yet handled. Returns the
    /// exit code.
    fn run(&mut self, mut received: Option<Event>, mut worker: Worker) -> io::Result<u8> {
        let mut last_tick = Instant::now();
        loop {
            while let Some(event) = received.take().or_else(|| self.events.try_recv().ok()) {
                if let ControlFlow::Break(code) = self.handle(event)? {
                    return Ok(code);
                }
            }
            worker.ask(&self.app.state().request());
            // Between Ctrl-Z and its signal, the terminal is the shell's.
            let timeout =
                if Tty::is_taken() { self.draw_at_its_pace(&worker, last_tick)? } else { None };
            let changes_by_itself = self.app.next_tick().is_some() || self.is_working();
            received = match timeout {
                Some(timeout) => self.events.recv_timeout(timeout).ok(),
                None => self.events.recv().ok(),
            };
            if changes_by_itself {
                self.dirty_since.get_or_insert_with(Instant::now);
            }
            let before = std::mem::replace(&mut last_tick, Instant::now());
            self.app.update(Action::Tick(last_tick - before));
        }
    }

    fn is_working(&self) -> bool {
        !self.app.results().is_some_and(|results| results.complete)
    }

    /// Sends questions, if there are any, and then one whose answer shows that all have been dealt with.
    fn ask(&mut self, questions: &str) -> io::Result<()> {
        if questions.is_empty() || !input::HEARS_REPLIES {
            return Ok(());
        }
        send(&[questions, self.receipts.ask(Instant::now())].concat())
    }

    /// Returns the question that the reply leads to, if any.
    fn hear(&mut self, reply: Reply) -> &'static str {
        if let Reply::Attributes(_) = reply {
            self.receipts.receive(Instant::now());
        }
        self.abilities.learn(reply)
    }

    /// Waits for the replies that the terminal still owes us. If we gave it back first, they would
    /// reach the shell, which would take them for typing.
    fn collect_receipts(&mut self) {
        // The terminal may have gone.
        let _ = self.deliver();
        let deadline = Instant::now() + PATIENCE;
        while Tty::is_taken() && self.receipts.is_expected(Instant::now()) {
            match self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Event::Reply(reply)) => {
                    self.hear(reply);
                }
                Ok(Event::Found(findings)) => {
                    self.app.update(Action::Found(findings));
                }
                Ok(Event::End(_) | Event::Unreadable(_)) | Err(_) => return,
                Ok(_) => {}
            }
        }
    }

    /// While the terminal is behind, frames are dropped. Time goes on, so an animation ends on time.
    /// Returns how long the loop may sleep.
    fn draw_at_its_pace(
        &mut self,
        worker: &Worker,
        last_tick: Instant,
    ) -> io::Result<Option<Duration>> {
        if self.darkroom.is_busy() {
            return Ok(Some(PROGRESS));
        }
        match self.receipts.pace(Instant::now()) {
            Pace::Wait(wait) => Ok(Some(wait)),
            Pace::Free => {
                let pixels = self.abilities.choose(self.graphics);
                if pixels != self.drawn_in {
                    self.dirty_since.get_or_insert_with(Instant::now);
                }
                self.draw_when_ready(pixels, worker, last_tick)
            }
            Pace::Late => {
                send(self.receipts.remind())?;
                if self.drawn_at.elapsed() >= LATE_FRAME {
                    self.draw_when_ready(None, worker, last_tick)?;
                }
                Ok(Some(LATE_FRAME))
            }
        }
    }

    /// Draws, unless the worker may be about to answer. Returns how long the loop may then sleep.
    fn draw_when_ready(
        &mut self,
        pixels: Pixels,
        worker: &Worker,
        last_tick: Instant,
    ) -> io::Result<Option<Duration>> {
        let waited = worker.asked_at.elapsed();
        let complete = self.app.results().map(|it| it.complete);
        // With no result there is no picture. The last frame, which is whole and true, stays up for
        // a moment so that quick work does not make the screen blink.
        let patience = match complete {
            Some(true) => Duration::ZERO,
            Some(false) => WAIT_FOR_ALL,
            None => WAIT_FOR_A_RESULT,
        };
        let waited_to_draw = self.dirty_since.map_or(waited, |since| since.elapsed());
        if waited < patience && waited_to_draw < patience {
            return Ok(Some(patience - waited.max(waited_to_draw)));
        }
        let working = complete != Some(true);
        self.app.update(Action::Busy(
            (working && waited >= PROGRESS).then(|| worker.progress.fraction()),
        ));
        if self.dirty_since.take().is_some() {
            self.draw(pixels)?;
        }
        let tick = self.app.next_tick().map(|tick| tick.saturating_sub(last_tick.elapsed()));
        if working { Ok(Some(tick.unwrap_or(PROGRESS).min(PROGRESS))) } else { Ok(tick) }
    }

    fn draw(&mut self, pixels: Pixels) -> io::Result<()> {
        self.drawn_in = pixels;
        self.drawn_at = Instant::now();
        let frame = Frame::new(&self.app, self.look, crossterm::terminal::size()?, pixels);
        self.scene = frame.scene.clone();
        self.darkroom.develop(frame).map_or(Ok(()), |update| self.show(update))
    }

    /// Sends the frame that is in the darkroom, if there is one.
    fn deliver(&mut self) -> io::Result<()> {
        self.darkroom.finish().map_or(Ok(()), |update| self.show(update))
    }

    fn show(&mut self, mut update: Update) -> io::Result<()> {
        if update.has_image {
            if let Some((Protocol::Kitty, _)) = self.drawn_in {
                Tty::note_kitty_image();
            }
            if input::HEARS_REPLIES {
                update.text += self.receipts.ask(Instant::now());
            }
        }
        send(&update.text)
    }

    fn handle(&mut self, event: Event) -> io::Result<ControlFlow<u8>> {
        let action = match event {
            Event::End(code) => return Ok(ControlFlow::Break(code)),
            Event::Unreadable(error) => {
                return Err(io::Error::other(self.app.lang().terminal_unreadable(error)));
            }
            Event::Reply(Reply::Background(colour)) => {
                self.look.background = Some(colour);
                Some(Action::SetTheme(if colour.is_dark() { Shade::Dark } else { Shade::Light }))
            }
            Event::Reply(reply) => {
                let question = self.hear(reply);
                self.ask(question)?;
                None
            }
            Event::Found(findings) => Some(Action::Found(findings)),
            Event::Developed => {
                self.deliver()?;
                None
            }
            Event::Input(input) => self.translate(input),
            #[cfg(unix)]
            Event::Suspend => return self.stop(),
        };
        if action.is_some() {
            self.dirty_since.get_or_insert_with(Instant::now);
        }
        match action.and_then(|action| self.app.update(action)) {
            Some(effect) => self.carry_out(effect),
            None => Ok(ControlFlow::Continue(())),
        }
    }

    /// Gives the terminal to the shell until the job is in the foreground again.
    #[cfg(unix)]
    fn stop(&mut self) -> io::Result<ControlFlow<u8>> {
        self.collect_receipts();
        Tty::give_back();
        job::stop()?;
        let meanwhile = match job::await_foreground(&self.events)? {
            ControlFlow::Break(code) => return Ok(ControlFlow::Break(code)),
            ControlFlow::Continue(events) => events,
        };
        for event in meanwhile {
            if let Event::Found(findings) = event {
                self.app.update(Action::Found(findings));
            }
        }
        self.tty.take()?;
        self.dirty_since.get_or_insert_with(Instant::now);
        self.carry_out(Effect::Repaint)
    }

    fn carry_out(&mut self, effect: Effect) -> io::Result<ControlFlow<u8>> {
        match effect {
            Effect::Quit => return Ok(ControlFlow::Break(0)),
            Effect::Practise => {
                self.app.update(Action::Practise(getrandom::u64()? % SEEDS));
            }
            Effect::Repaint => {
                self.deliver()?;
                self.darkroom.forget();
                self.ask(self.abilities.question_of_size())?;
            }
            Effect::Graphics(graphics) => {
                self.deliver()?;
                self.graphics = graphics;
                self.ask(&Abilities::questions(graphics))?;
                // A terminal may print a question that it does not know.
                self.darkroom.forget();
            }
            Effect::SaveLesson => {
                let lang = self.app.lang();
                self.report(save::lesson(self.app.session(), lang).map(|mut saved| {
                    saved.remarks.push(lang.saved_lesson(saved.file));
                    lang.join(&saved.remarks)
                }));
            }
            Effect::SaveScreen => {
                self.report(save::screen(&self.app, crossterm::terminal::size()?));
            }
            #[cfg(unix)]
            Effect::Suspend => {
                self.collect_receipts();
                Tty::give_back();
                job::suspend()?;
            }
            #[cfg(not(unix))]
            Effect::Suspend => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    fn translate(&self, input: event::Event) -> Option<Action> {
        match input {
            event::Event::Key(key) => self.app.action_for(key_of(key)?),
            event::Event::Paste(text) => Some(Action::Paste(text)),
            event::Event::Resize(..) => Some(Action::Effect(Effect::Repaint)),
            event::Event::Mouse(event::MouseEvent { kind, column, row, .. }) => match kind {
                MouseEventKind::Drag(MouseButton::Left) => {
                    self.scene.drag(Pointer::on_cell(column, row), self.app.holds_slider())
                }
                MouseEventKind::Up(MouseButton::Left) => Some(Action::Lift),
                MouseEventKind::Down(MouseButton::Left) => {
                    Some(self.scene.click(Pointer::on_cell(column, row)))
                }
                MouseEventKind::Moved => Some(Action::Point(Pointer::on_cell(column, row))),
                MouseEventKind::ScrollUp => self.app.action_for(Key::WheelUp),
                MouseEventKind::ScrollDown => self.app.action_for(Key::WheelDown),
                _ => None,
            },
            _ => None,
        }
    }

    fn report(&mut self, saved: io::Result<String>) {
        let notice = match saved {
            Ok(words) => Notice::Info(words),
            Err(error) => Notice::Problem(self.app.lang().not_saved(error)),
        };
        self.app.update(Action::Notify(notice));
    }
}
