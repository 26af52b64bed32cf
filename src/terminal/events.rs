//! Everything that wakes the program comes down one channel.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use crate::app::Findings;

pub enum Event {
    Input(crossterm::event::Event),
    Found(Box<Findings>),
    /// End, with this exit code.
    End(u8),
    #[cfg(unix)]
    Suspend,
}

/// The exit code that a shell gives to a hang-up.
const HUNG_UP: u8 = 129;

/// The thread is detached because, on a terminal that has gone, its read may never return.
pub fn watch_input(events: Sender<Event>) {
    thread::spawn(move || {
        while let Ok(input) = crossterm::event::read() {
            let _ = events.send(Event::Input(input));
        }
        let _ = events.send(Event::End(HUNG_UP));
    });
}

#[cfg(unix)]
pub fn watch_signals(events: Sender<Event>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    // Only a event_loop's leader is sure to get SIGHUP, so watch for the hang-up itself as well.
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
