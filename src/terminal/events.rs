//! Everything that wakes the program comes down one channel.

use std::io::{self, IsTerminal};
use std::sync::mpsc::Sender;
use std::thread;

use super::background::Sieve;
use crate::app::Findings;
use crate::paint::Rgb;

pub enum Event {
    Input(crossterm::event::Event),
    Background(Rgb),
    /// The terminal is still there, but cannot be read.
    Unreadable(io::Error),
    Found(Box<Findings>),
    /// End, with this exit code.
    End(u8),
    #[cfg(unix)]
    Suspend,
}

/// The exit code that a shell gives to a hang-up.
const HUNG_UP: u8 = 129;

/// The thread is detached because, on a terminal that has gone, its read may never return.
pub fn watch_input(events: Sender<Event>, mut sieve: Sieve) {
    thread::spawn(move || {
        let error = loop {
            match crossterm::event::read() {
                Ok(input) => {
                    sieve.sift(input).into_iter().for_each(|event| drop(events.send(event)))
                }
                Err(error) => break error,
            }
        };
        let is_there = io::stdout().is_terminal();
        let _ = events.send(if is_there { Event::Unreadable(error) } else { Event::End(HUNG_UP) });
    });
}

#[cfg(unix)]
pub fn watch_signals(events: Sender<Event>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    // Only a session's leader is sure to get SIGHUP, so watch for the hang-up itself as well.
    let hang_ups = events.clone();
    thread::spawn(move || {
        let stdout = io::stdout();
        let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().contains(PollFlags::HUP) {
            let _ = hang_ups.send(Event::End(HUNG_UP));
        }
    });

    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let _ = events.send(if signal == SIGTSTP {
                Event::Suspend
            } else {
                Event::End(128 + signal as u8)
            });
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn watch_signals(_: Sender<Event>) -> io::Result<()> {
    Ok(())
}
