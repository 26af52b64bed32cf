//! The only owner of the tty, the clock and signals.

mod background;
mod event_loop;
mod events;
mod keys;
mod save;
mod tty;
mod worker;

pub use event_loop::{Options, run};
pub use save::lesson as save_lesson;
pub use tty::Tty;

/// Whether the terminal obeys escape sequences.
pub fn is_capable() -> bool {
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Windows Terminal has it, and sets no `COLORTERM`.
pub fn has_truecolor() -> bool {
    anstyle_query::truecolor() || std::env::var_os("WT_SESSION").is_some()
}
