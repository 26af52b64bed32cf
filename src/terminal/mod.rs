//! The screen's tty, clock, signals and worker thread.

mod darkroom;
mod display;
mod event_loop;
mod events;
mod frame;
mod graphics;
mod input;
#[cfg(unix)]
mod job;
mod receipts;
mod save;
mod tty;
mod worker;

pub use display::Display;
pub use event_loop::{Options, run};
pub use frame::Frame;
pub use graphics::Protocol;
pub use save::lesson as save_lesson;
pub use tty::Tty;

/// The longest that anything waits on the terminal.
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(1);

/// Whether the terminal obeys escape sequences.
pub fn is_capable() -> bool {
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() || prints_escapes() {
        return false;
    }
    std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Wine's console agrees to obey escape sequences, and then prints them, which moves its cursor.
#[cfg(windows)]
fn prints_escapes() -> bool {
    let print = |text| crossterm::execute!(std::io::stdout(), crossterm::style::Print(text));
    let cursor = print("\r\x1b[0m").and_then(|()| crossterm::cursor::position());
    let _ = print("\r");
    cursor.is_ok_and(|(column, _)| column > 0)
}

/// Windows Terminal has it, and sets no `COLORTERM`.
pub fn has_truecolor() -> bool {
    anstyle_query::truecolor() || std::env::var_os("WT_SESSION").is_some()
}
