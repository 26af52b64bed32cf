//! The slider for the count of virtual nodes. While it is held the screen shows what letting go
//! would do, and letting go is one step.

use super::resolve::by_hand;
use super::{App, CommandError, Edit, Layer};

impl App {
    pub fn is_sliding(&self) -> bool {
        matches!(self.layer, Layer::Sliding(_))
    }

    pub(super) fn slide_to(&mut self, vnodes: u32) -> Result<(), CommandError> {
        self.session.preview(&by_hand(Edit::Vnodes(vnodes), self.session.settled()))?;
        self.layer = Layer::Sliding(vnodes);
        self.playback.cue(None);
        Ok(())
    }

    pub(super) fn let_slider_go(&mut self) -> Result<(), CommandError> {
        if let Layer::Sliding(vnodes) = self.layer {
            self.perform(by_hand(Edit::Vnodes(vnodes), self.session.settled()))?;
            self.playback.cue(None);
        }
        Ok(())
    }
}
