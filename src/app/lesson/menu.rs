//! The menu of lessons, and the two ways out of one.

use super::course;
use crate::app::session::Session;
use crate::app::{App, CommandError, Effect, Figure, Overlay, Setup, Show};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuEntry {
    /// By its place in the course.
    Lesson(usize),
    Practice,
    /// Leaves the lesson, and keeps its cluster.
    Keep,
    /// Returns to the cluster and history that a lesson took the place of.
    Return,
}

impl App {
    pub fn menu(&self) -> Vec<MenuEntry> {
        let mut entries = Vec::from_iter((0..course().len()).map(MenuEntry::Lesson));
        entries.push(MenuEntry::Practice);
        entries.extend(self.player.is_some().then_some(MenuEntry::Keep));
        entries.extend((!self.set_aside.is_empty()).then_some(MenuEntry::Return));
        entries
    }

    pub(in crate::app) fn open_menu(&mut self) {
        let chosen = self
            .player
            .as_ref()
            .and_then(|player| player.number.or(player.practice.as_ref().map(|_| course().len())))
            .unwrap_or(0);
        self.overlay = Some(Overlay::Menu { chosen });
    }

    pub(in crate::app) fn choose(&mut self, index: usize) -> Result<Option<Effect>, CommandError> {
        let Some(&entry) = self.menu().get(index) else { return Ok(None) };
        self.overlay = None;
        match entry {
            MenuEntry::Lesson(number) => self.present_built_in(number),
            MenuEntry::Practice => return Ok(Some(Effect::Practise)),
            MenuEntry::Keep => {
                self.player = None;
                self.perform(vec![Show::Figure(Figure::Full).into()])?;
            }
            MenuEntry::Return => self.take_back(),
        }
        Ok(None)
    }

    pub(in crate::app) fn open(&mut self, setup: Setup) {
        let replaced = std::mem::replace(&mut self.session, Session::new(setup));
        if self.player.take().is_none() {
            self.set_aside.push_front(replaced);
        }
        self.playback.cue(None);
    }

    /// Outside a lesson, what is on screen is the user's work too, and waits its turn behind the rest.
    fn take_back(&mut self) {
        let Some(own) = self.set_aside.pop_front() else { return };
        let replaced = std::mem::replace(&mut self.session, own);
        if self.player.take().is_none() {
            self.set_aside.push_back(replaced);
        }
        self.playback.cue(None);
    }
}
