//! The slider for the count of virtual nodes. While it is held the screen shows what letting go
//! would do, and letting go is one step.

use super::resolve::by_hand;
use crate::app::{App, CommandError, Edit, Layer};

impl App {
    pub fn holds_slider(&self) -> bool {
        matches!(self.layer, Layer::Slider(_))
    }

    pub(in crate::app) fn move_slider(&mut self, vnodes: u32) -> Result<(), CommandError> {
        self.session.preview(&by_hand(Edit::Vnodes(vnodes), self.session.committed()))?;
        self.layer = Layer::Slider(vnodes);
        self.playback.cue(None);
        Ok(())
    }

    pub(in crate::app) fn let_slider_go(&mut self) -> Result<(), CommandError> {
        if let Layer::Slider(vnodes) = self.layer {
            self.perform(by_hand(Edit::Vnodes(vnodes), self.session.committed()))?;
            self.playback.cue(None);
        }
        Ok(())
    }
}
