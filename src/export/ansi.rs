use std::io;

use crossterm::QueueableCommand;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;

/// Turns each frame into the bytes that change a terminal from the frame before.
#[derive(Default)]
pub struct Painter {
    shown: Option<Buffer>,
}

impl Painter {
    /// No bytes at all if nothing changed.
    pub fn paint(&mut self, frame: &Buffer) -> io::Result<Vec<u8>> {
        let mut bytes = vec![];
        let shown = self.shown.replace(frame.clone()).filter(|shown| shown.area == frame.area);
        if shown.as_ref() == Some(frame) {
            return Ok(bytes);
        }
        // The theme has already answered to NO_COLOR, and crossterm's own answer wipes bold.
        crossterm::style::force_color_output(true);
        bytes.queue(BeginSynchronizedUpdate)?;
        if shown.is_none() {
            bytes.queue(Clear(ClearType::All))?;
        }
        let shown = shown.unwrap_or_else(|| Buffer::empty(frame.area));
        CrosstermBackend::new(&mut bytes).draw(shown.diff(frame).into_iter())?;
        bytes.queue(EndSynchronizedUpdate)?;
        Ok(bytes)
    }
}
