//! The only owner of the tty, the clock and signals.

mod event_loop;
mod events;
mod keys;
mod save;
mod tty;
mod worker;

use std::time::Duration;

use terminal_colorsaurus::QueryOptions;

pub use event_loop::run;
pub use save::lesson as save_lesson;
pub use tty::Tty;

use crate::ui::Rgb;

/// The terminal's background, if it will say.
pub fn background() -> Option<Rgb> {
    let mut options = QueryOptions::default();
    // A reply that came after we gave up would be read as key presses, so allow for a slow link.
    options.timeout = Duration::from_secs(1);
    let (red, green, blue) = terminal_colorsaurus::background_color(options).ok()?.scale_to_8bit();
    Some(Rgb(red, green, blue))
}
