//! The event loop. It sleeps until something happens, and draws only when something has changed.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use crossterm::event::{self, MouseButton, MouseEventKind};
use crossterm::style::Print;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::background::{self, Sieve};
use super::events::{Event, watch_input, watch_signals};
use super::keys::key_of;
use super::worker::Worker;
use super::{Tty, save};
use crate::app::practice::SEEDS;
use crate::app::{Action, App, Effect, Key, Notice, Pointer, Shade};
use crate::export::Painter;
use crate::paint::Look;
use crate::scene::Scene;
use crate::ui;

/// How long a frame waits for the worker, so that quick work never shows half done.
const PATIENCE: Duration = Duration::from_millis(4);
/// How often progress is shown, and how long work runs before it first is.
const PROGRESS: Duration = Duration::from_millis(100);

struct EventLoop {
    app: App,
    look: Look,
    #[cfg_attr(not(unix), expect(dead_code, reason = "held for its drop"))]
    tty: Tty,
    painter: Painter,
    frame: Buffer,
    scene: Scene,
    /// Since when the screen has been behind the app.
    dirty_since: Option<Instant>,
}

pub struct Options {
    pub look: Look,
    pub mouse: bool,
    /// Whether to ask the terminal for its background, and pick the theme by that.
    pub follows_background: bool,
}

/// Runs the screen until it is told to end, and returns the exit code and the app.
pub fn run(
    app: App,
    Options { look, mouse, follows_background }: Options,
) -> io::Result<(u8, App)> {
    let (sender, events) = channel();
    watch_signals(sender.clone())?;
    let tty = Tty::new(mouse)?;
    watch_input(sender.clone(), Sieve::new(follows_background));
    let mut screen = EventLoop {
        app,
        look,
        tty,
        painter: Painter::default(),
        frame: Buffer::default(),
        scene: Scene::default(),
        dirty_since: Some(Instant::now()),
    };
    if follows_background {
        crossterm::execute!(io::stdout(), Print(background::QUESTION))?;
        // An answer that comes later than this changes the theme of a screen that is already up.
        if let Ok(event) = events.recv_timeout(PROGRESS)
            && let ControlFlow::Break(code) = screen.handle(event)?
        {
            return Ok((code, screen.app));
        }
    }
    let mut worker = Worker::new(sender);
    let mut last_tick = Instant::now();

    loop {
        worker.ask(&screen.app.state().request());
        let timeout = screen.draw_when_ready(&worker, last_tick)?;
        let first = match timeout {
            Some(timeout) => events.recv_timeout(timeout).ok(),
            None => events.recv().ok(),
        };
        if timeout.is_some() {
            screen.dirty_since.get_or_insert_with(Instant::now);
        }
        screen
            .app
            .update(Action::Tick(std::mem::replace(&mut last_tick, Instant::now()).elapsed()));
        for event in first.into_iter().chain(events.try_iter()) {
            if let ControlFlow::Break(code) = screen.handle(event)? {
                return Ok((code, screen.app));
            }
        }
    }
}

impl EventLoop {
    /// Draws, unless the worker may be about to answer. Returns how long the loop may then sleep.
    fn draw_when_ready(
        &mut self,
        worker: &Worker,
        last_tick: Instant,
    ) -> io::Result<Option<Duration>> {
        let (waited, complete) =
            (worker.asked_at.elapsed(), self.app.results().map(|it| it.complete));
        // With no result there is no picture. The last frame, which is whole and true, stays up for
        // a moment so that quick work does not make the screen blink.
        let patience = match complete {
            Some(true) => Duration::ZERO,
            Some(false) => PATIENCE,
            None => PROGRESS,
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
            self.draw()?;
        }
        let tick = self.app.next_tick().map(|tick| tick.saturating_sub(last_tick.elapsed()));
        Ok(tick.into_iter().chain(working.then_some(PROGRESS)).min())
    }

    fn draw(&mut self) -> io::Result<()> {
        let (columns, rows) = crossterm::terminal::size()?;
        self.frame.resize(Rect::new(0, 0, columns, rows));
        self.scene = ui::draw(&self.app, self.look, &mut self.frame);
        let mut out = io::stdout().lock();
        out.write_all(self.painter.paint(&self.frame).as_bytes())?;
        out.flush()
    }

    fn handle(&mut self, event: Event) -> io::Result<ControlFlow<u8>> {
        let action = match event {
            Event::End(code) => return Ok(ControlFlow::Break(code)),
            Event::Unreadable(error) => {
                return Err(io::Error::other(self.app.lang().terminal_unreadable(error)));
            }
            Event::Background(colour) => {
                self.look.background = Some(colour);
                Some(Action::SetTheme(if colour.is_dark() { Shade::Dark } else { Shade::Light }))
            }
            Event::Found(findings) => Some(Action::Found(findings)),
            Event::Input(input) => self.translate(input),
            #[cfg(unix)]
            Event::Suspend => {
                Tty::give_back();
                signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
                self.tty.take()?;
                Some(Action::Effect(Effect::Repaint))
            }
        };
        if action.is_some() {
            self.dirty_since.get_or_insert_with(Instant::now);
        }
        match action.and_then(|action| self.app.update(action)) {
            Some(Effect::Quit) => return Ok(ControlFlow::Break(0)),
            Some(Effect::Practise) => {
                self.app.update(Action::Practise(getrandom::u64()? % SEEDS));
            }
            Some(Effect::Repaint) => self.painter = Painter::default(),
            Some(Effect::SaveLesson) => {
                let lang = self.app.lang();
                self.report(save::lesson(self.app.session(), lang).map(|mut saved| {
                    saved.remarks.push(lang.saved_lesson(saved.file));
                    lang.join(&saved.remarks)
                }));
            }
            Some(Effect::SaveScreen) => {
                self.report(save::screen(&self.app, self.frame.area.as_size().into()));
            }
            // In raw mode Ctrl-Z is only a key, so we stop the job as the terminal would have.
            #[cfg(unix)]
            Some(Effect::Suspend) => {
                Tty::give_back();
                rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
            }
            #[cfg(not(unix))]
            Some(Effect::Suspend) => {}
            None => {}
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
                    self.scene.drag(Pointer::on_cell(column, row), self.app.is_sliding())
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
