//! The event loop. It sleeps until something happens, and draws only when something has changed.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use crossterm::event::{self, MouseButton, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::events::{Event, watch_input, watch_signals};
use super::worker::Worker;
use super::{Tty, save};
use crate::app::{Action, App, Dial, Direction, Effect, Notice, View};
use crate::export::Painter;
use crate::ui::{self, Drawn, Look};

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
    drawn: Drawn,
    dirty: bool,
}

/// Runs the screen until it is told to end, and returns the exit code. `prepare` may ask the
/// terminal questions: signals are already held back, and nothing else reads its input yet.
pub fn run(mouse: bool, prepare: impl FnOnce() -> (App, Look)) -> io::Result<u8> {
    let (sender, events) = channel();
    watch_signals(sender.clone())?;
    let (app, look) = prepare();
    let tty = Tty::new(mouse)?;
    watch_input(sender.clone());
    let mut worker = Worker::new(sender);
    let (painter, frame, drawn) = Default::default();
    let mut event_loop = EventLoop { app, look, tty, painter, frame, drawn, dirty: true };
    let mut last_tick = Instant::now();

    loop {
        let request = event_loop.app.request();
        worker.ask(&request);
        let waited =
            (event_loop.app.findings.answered != Some(request)).then(|| worker.asked_at.elapsed());
        let timeout = match waited {
            Some(waited) if waited < PATIENCE => Some(PATIENCE - waited),
            _ => {
                event_loop.app.busy =
                    waited.filter(|&waited| waited >= PROGRESS).map(|_| worker.progress.fraction());
                event_loop.draw()?;
                let tick =
                    event_loop.app.next_tick().map(|tick| tick.saturating_sub(last_tick.elapsed()));
                tick.into_iter().chain(waited.map(|_| PROGRESS)).min()
            }
        };
        let first = match timeout {
            Some(timeout) => events.recv_timeout(timeout).ok(),
            None => events.recv().ok(),
        };
        event_loop.dirty |= timeout.is_some();
        event_loop
            .app
            .update(Action::Tick(std::mem::replace(&mut last_tick, Instant::now()).elapsed()));
        for event in first.into_iter().chain(events.try_iter()) {
            if let ControlFlow::Break(code) = event_loop.handle(event)? {
                return Ok(code);
            }
        }
    }
}

impl EventLoop {
    fn draw(&mut self) -> io::Result<()> {
        if !std::mem::take(&mut self.dirty) {
            return Ok(());
        }
        let (columns, rows) = crossterm::terminal::size()?;
        self.frame.resize(Rect::new(0, 0, columns, rows));
        self.drawn = ui::draw(&self.app, self.look, &mut self.frame);
        let mut out = io::stdout().lock();
        out.write_all(&self.painter.paint(&self.frame)?)?;
        out.flush()
    }

    fn handle(&mut self, event: Event) -> io::Result<ControlFlow<u8>> {
        let action = match event {
            Event::End(code) => return Ok(ControlFlow::Break(code)),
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
        self.dirty |= action.is_some();
        match action.and_then(|action| self.app.update(action)) {
            Some(Effect::Quit) => return Ok(ControlFlow::Break(0)),
            Some(Effect::Repaint) => self.painter = Painter::default(),
            Some(Effect::SaveLesson) => self.report(save::lesson(&self.app)),
            Some(Effect::SaveScreen) => {
                self.app.notice = None;
                self.report(save::screen(&self.app, self.frame.area, self.look.ascii));
            }
            // In raw mode Ctrl-Z is only a key, so we stop the job as the terminal would have.
            #[cfg(unix)]
            Some(Effect::Suspend) => {
                Tty::give_back();
                rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
            }
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    fn translate(&self, input: event::Event) -> Option<Action> {
        let wheel = |direction| match self.app.overlay {
            Some(_) => Some(Action::Scroll(direction)),
            None if self.app.state.view != View::Ring => None,
            None if direction == Direction::Back => {
                Some(Action::Turn(Dial::Magnify, Direction::Forward))
            }
            None => self.app.state.zoom.map(|_| Action::Turn(Dial::Magnify, Direction::Back)),
        };
        match input {
            event::Event::Key(key) => self.app.action_for(key),
            event::Event::Paste(text) => Some(Action::Paste(text)),
            event::Event::Resize(..) => Some(Action::Effect(Effect::Repaint)),
            event::Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    self.drawn.click(mouse.column, mouse.row)
                }
                MouseEventKind::ScrollUp => wheel(Direction::Back),
                MouseEventKind::ScrollDown => wheel(Direction::Forward),
                _ => None,
            },
            _ => None,
        }
    }

    fn report(&mut self, saved: io::Result<String>) {
        self.app.notice = Some(
            saved
                .map_or_else(|error| Notice::Problem(self.app.lang.not_saved(error)), Notice::Info),
        );
    }
}
