//! The two choices that decide what an action means: what drives the picture, and what lies on top
//! of it.

use crate::app::lesson::Player;
use crate::app::model::session::Session;
use crate::app::practice::Practice;
use crate::app::{App, Hold, Prompt, Setup};

/// What drives the picture.
#[derive(Debug)]
pub enum Mode {
    /// The user does, on a cluster of their own.
    Exploring,
    Presenting(Box<Player>),
    Practising(Box<Practice>),
}

/// What lies on top, and so has the keys.
#[derive(Debug)]
pub enum Layer {
    /// Nothing covers the picture.
    Picture,
    /// A point is being moved.
    Holding(Hold),
    /// The slider is held at this count of virtual nodes.
    Slider(u32),
    Help,
    Menu {
        chosen: usize,
    },
    Prompt(Prompt),
}

impl App {
    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn layer(&self) -> &Layer {
        &self.layer
    }

    pub fn is_exploring(&self) -> bool {
        matches!(self.mode, Mode::Exploring)
    }

    /// Whether the picture is as a lesson or an exercise set it.
    pub fn is_scripted(&self) -> bool {
        !self.is_exploring() && !self.is_improvising()
    }

    /// Whether the user has changed what a lesson or an exercise set, so that its words no longer hold.
    pub fn is_improvising(&self) -> bool {
        !self.is_exploring() && (self.session.has_left_script() || self.holds_slider())
    }

    /// Whether a lesson's cluster has been changed, which makes it the user's work.
    pub(in crate::app) fn has_changed_lesson(&self) -> bool {
        self.player().is_some() && !self.session.committed().is_like(self.session.as_scripted())
    }

    /// The open lesson, whether or not the presenter is improvising.
    pub fn player(&self) -> Option<&Player> {
        match &self.mode {
            Mode::Presenting(player) => Some(player),
            Mode::Exploring | Mode::Practising(_) => None,
        }
    }

    /// The lesson whose slide is on screen.
    pub fn scripted_player(&self) -> Option<&Player> {
        if self.is_scripted() { self.player() } else { None }
    }

    /// The practice whose exercise is on screen.
    pub fn practice(&self) -> Option<&Practice> {
        match &self.mode {
            Mode::Practising(practice) if self.is_scripted() => Some(practice),
            Mode::Practising(_) | Mode::Exploring | Mode::Presenting(_) => None,
        }
    }

    /// The practice, while its exercise waits for an answer.
    pub fn unanswered_practice(&self) -> Option<&Practice> {
        self.practice().filter(|practice| practice.mark.is_none())
    }

    /// Whether a lesson's question is waiting for its answer.
    pub fn is_asking(&self) -> bool {
        self.scripted_player().is_some_and(Player::is_asking)
    }

    /// Puts another cluster on screen. A script's is dropped, unless the user has changed it.
    pub(in crate::app) fn begin(&mut self, mode: Mode, setup: Setup) {
        let has_changed_lesson = self.has_changed_lesson();
        let replaced = std::mem::replace(&mut self.session, Session::new(setup));
        if self.is_exploring() {
            self.set_aside.push_front(replaced);
        } else if has_changed_lesson {
            self.set_aside.push_back(replaced);
        }
        self.mode = mode;
        self.layer = Layer::Picture;
        self.setting = None;
        self.playback.cue(None);
    }
}
