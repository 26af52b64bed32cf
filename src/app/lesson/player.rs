//! Stepping through a lesson. Every slide is reached by replaying the lesson from its start, so
//! forward and back give exact states whatever was improvised in between.

use super::{Lesson, Slide, Step, course};
use crate::app::{App, Cue, Direction, Overlay, SimClock, State};

#[derive(Debug)]
pub struct Player {
    pub lesson: Lesson,
    /// Its place in the built-in course, if it has one.
    pub number: Option<usize>,
    pub slides: Vec<Slide>,
    pub at: usize,
    pub picked: Option<usize>,
    /// The presenter has left the slide's state, so its caption no longer holds.
    pub improvising: bool,
}

impl Player {
    pub fn slide(&self) -> Slide {
        self.slides[self.at]
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.slide().step]
    }

    pub fn is_asking(&self) -> bool {
        self.takes_answers() && !self.slide().revealed
    }

    pub fn takes_answers(&self) -> bool {
        !self.improvising && !self.step().choices.is_empty()
    }
}

impl App {
    pub fn present(&mut self, lesson: Lesson, number: Option<usize>) {
        let slides = lesson.slides();
        self.player =
            Some(Player { lesson, number, slides, at: 0, picked: None, improvising: false });
        self.show_slide(0);
    }

    pub(in crate::app) fn open_menu(&mut self) {
        let chosen = self.player.as_ref().and_then(|player| player.number).unwrap_or(0);
        self.overlay = Some(Overlay::Menu { chosen });
    }

    /// The lessons, and then "leave the lesson" if one is open.
    pub fn menu_entries(&self) -> usize {
        course().len() + usize::from(self.player.is_some())
    }

    pub(in crate::app) fn choose(&mut self, entry: usize) {
        self.overlay = None;
        match course().get(entry) {
            Some(lesson) => self.present(lesson.clone(), Some(entry)),
            None => {
                self.player = None;
                self.state.figure = crate::app::Figure::Full;
                self.state.highlight = None;
            }
        }
    }

    /// The built-in lessons run into one another, so that two buttons are enough for all of them.
    pub(in crate::app) fn slide(&mut self, direction: Direction) {
        let Some(player) = &self.player else { return };
        let (at, last) = (player.at, player.slides.len() - 1);
        match (direction, player.number) {
            (Direction::Back, _) if player.improvising => self.show_slide(at),
            (Direction::Back, Some(number @ 1..)) if at == 0 => {
                self.choose(number - 1);
                self.show_slide(usize::MAX);
            }
            (Direction::Back, _) => self.show_slide(at.saturating_sub(1)),
            (Direction::Forward, _) if at < last => self.show_slide(at + 1),
            (Direction::Forward, Some(number)) if number + 1 < course().len() => {
                self.choose(number + 1)
            }
            (Direction::Forward, _) if player.improvising => self.show_slide(at),
            (Direction::Forward, _) => {}
        }
    }

    /// Picks an answer and reveals it. Afterwards, picking another shows its explanation.
    pub(in crate::app) fn answer(&mut self, choice: usize) {
        let Some(player) = self
            .player
            .as_ref()
            .filter(|it| it.takes_answers() && choice < it.step().choices.len())
        else {
            return;
        };
        if !player.slide().revealed {
            self.show_slide(player.at + 1);
        }
        self.player.iter_mut().for_each(|player| player.picked = Some(choice));
    }

    fn show_slide(&mut self, wanted: usize) {
        let Some(player) = &mut self.player else { return };
        (player.at, player.picked, player.improvising) =
            (wanted.min(player.slides.len() - 1), None, false);
        self.origin = player.lesson.setup.clone();
        self.log = player.slides[..=player.at]
            .iter()
            .map(|&slide| player.lesson.commands(slide))
            .collect();
        self.state = State::new(self.origin.clone());
        let mut cue = None;
        for commands in &self.log {
            cue = self.state.run(commands).expect("a lesson's commands are tried when it is read");
        }
        self.playback.cue(cue);
        self.clock.restart(Some(SimClock::LESSON_SECONDS));
        if cue != Some(Cue::Change) || self.state.view != crate::app::View::Cache {
            self.clock.finish();
        }
    }
}
