//! An image takes many milliseconds to make, so that is done on a thread, while keys are still read.

use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};

use super::display::{Display, Update};
use super::events::Event;
use super::frame::Frame;

pub struct Darkroom {
    /// While a frame is in hand, its thread has the real one.
    display: Display,
    in_hand: Option<JoinHandle<(Display, Update)>>,
    events: Sender<Event>,
}

impl Darkroom {
    pub fn new(events: Sender<Event>) -> Self {
        Self { display: Display::default(), in_hand: None, events }
    }

    pub fn is_busy(&self) -> bool {
        self.in_hand.is_some()
    }

    /// A frame in cells is done at once. For any other there comes an [`Event::Developed`].
    pub fn develop(&mut self, frame: Frame) -> Option<Update> {
        if frame.source.is_none() {
            return Some(self.display.update(frame));
        }
        let mut display = std::mem::take(&mut self.display);
        let events = self.events.clone();
        self.in_hand = Some(thread::spawn(move || {
            let update = display.update(frame);
            let _ = events.send(Event::Developed);
            (display, update)
        }));
        None
    }

    /// Waits for the frame in hand, if there is one.
    pub fn finish(&mut self) -> Option<Update> {
        let done = self.in_hand.take()?.join();
        let (display, update) = done.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.display = display;
        Some(update)
    }

    /// The next frame draws everything. There must be none in hand.
    pub fn forget(&mut self) {
        self.display.forget();
    }
}
