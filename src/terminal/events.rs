//! Everything that wakes the program comes down one channel.

use std::io;
use std::sync::mpsc::Sender;

use super::input::replies::Reply;
use crate::app::Findings;

pub enum Event {
    Input(crossterm::event::Event),
    #[cfg_attr(not(unix), expect(dead_code, reason = "nothing is asked there"))]
    Reply(Reply),
    /// The terminal is still there, but cannot be read.
    Unreadable(io::Error),
    Found(Box<Findings>),
    /// The image of a frame is ready to be sent.
    Developed,
    /// End, with this exit code.
    End(u8),
    #[cfg(unix)]
    Suspend,
}

/// The exit code that a shell gives to a hang-up.
pub const HUNG_UP: u8 = 129;

#[cfg(unix)]
pub fn watch_signals(events: Sender<Event>) -> io::Result<()> {
    use std::thread;

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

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

    // In the background, the thread that reads keys would otherwise stop the whole process.
    signal_hook::flag::register(signal_hook::consts::SIGTTIN, std::sync::Arc::default())?;

    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let _ = events.send(match signal {
                SIGTSTP => Event::Suspend,
                SIGWINCH => Event::Input(crossterm::event::Event::Resize(0, 0)),
                _ => Event::End(128 + signal as u8),
            });
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn watch_signals(_: Sender<Event>) -> io::Result<()> {
    Ok(())
}
