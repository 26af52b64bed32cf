//! Stepping through a lesson. The session has one step for each slide so far, and then whatever was
//! improvised. Going to a slide first cuts that off, so forward and back give exact states.

use std::collections::BTreeMap;

use super::{Lesson, Slide, Step, course};
use crate::app::{App, CommandError, Direction, Mode};

#[derive(Debug)]
pub struct Player {
    pub lesson: Lesson,
    /// Its place in the built-in course, if it has one.
    pub number: Option<usize>,
    pub slides: Vec<Slide>,
    pub at: usize,
    /// The answer that was picked at each step, which is remembered on going back.
    picks: BTreeMap<usize, usize>,
}

impl Player {
    pub fn slide(&self) -> Slide {
        self.slides[self.at]
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.slide().step]
    }

    /// How far it has come, as in `3/12`.
    pub fn place(&self) -> String {
        format!("{}/{}", self.at + 1, self.slides.len())
    }

    pub fn picked(&self) -> Option<usize> {
        self.picks.get(&self.slide().step).copied()
    }

    pub fn has_question(&self) -> bool {
        !self.step().choices.is_empty()
    }

    pub fn is_asking(&self) -> bool {
        self.has_question() && !self.slide().revealed
    }
}

impl App {
    /// `number` is the lesson's place in the built-in course. The user's own work is set aside.
    pub(in crate::app) fn present(&mut self, lesson: Lesson, number: Option<usize>) {
        let setup = lesson.setup.clone();
        let slides = lesson.slides();
        let player = Player { lesson, number, slides, at: 0, picks: BTreeMap::new() };
        self.begin(Mode::Presenting(Box::new(player)), setup);
        self.show_slide(0);
    }

    pub(super) fn present_built_in(&mut self, number: usize) {
        self.present(course()[number].clone(), Some(number));
    }

    /// The built-in lessons run into one another, so that two buttons are enough for all of them.
    pub(in crate::app) fn slide(&mut self, direction: Direction) {
        let Some(player) = self.player() else { return };
        let at = player.at;
        let is_last = at + 1 == player.slides.len();
        match (direction, player.number) {
            (Direction::Back, _) if self.is_improvising() => self.show_slide(at),
            (Direction::Back, Some(number @ 1..)) if at == 0 => {
                self.present_built_in(number - 1);
                // To back into a lesson is not to finish it.
                let record = self.record.clone();
                self.show_slide(usize::MAX);
                self.record = record;
            }
            (Direction::Back, _) => self.show_slide(at.saturating_sub(1)),
            (Direction::Forward, _) if !is_last => self.show_slide(at + 1),
            (Direction::Forward, Some(number)) if number + 1 < course().len() => {
                self.present_built_in(number + 1)
            }
            (Direction::Forward, _) if self.is_improvising() => self.show_slide(at),
            (Direction::Forward, _) => {}
        }
    }

    pub(in crate::app) fn has_finished_course(&self) -> bool {
        self.scripted_player().is_some_and(|player| {
            player.number == Some(course().len() - 1) && player.at + 1 == player.slides.len()
        })
    }

    /// Picks an answer and reveals it. Afterwards, picking another shows its explanation.
    pub(in crate::app) fn answer(&mut self, choice: usize) {
        let Some(player) = self.scripted_player() else { return };
        if choice >= player.step().choices.len() {
            return;
        }
        if player.is_asking() {
            self.show_slide(player.at + 1);
        }
        if let Mode::Presenting(player) = &mut self.mode {
            player.picks.insert(player.slide().step, choice);
        }
    }

    /// As `:step` does, counting from 1.
    pub(in crate::app) fn go_to_step(&mut self, number: usize) -> Result<(), CommandError> {
        let player = self.player().ok_or_else(|| CommandError::Text(self.lang.no_lesson_open()))?;
        let steps = player.slides.len();
        if !(1..=steps).contains(&number) {
            return Err(CommandError::OutOfRange { least: 1, most: steps as u32 });
        }
        self.show_slide(number - 1);
        Ok(())
    }

    pub(in crate::app) fn show_slide(&mut self, wanted: usize) {
        let Mode::Presenting(player) = &mut self.mode else { return };
        let wanted = wanted.min(player.slides.len() - 1);
        self.session.rewind(wanted.min(player.at) + 1);
        player.at = wanted;
        if let Some(number) = player.number
            && wanted + 1 == player.slides.len()
        {
            self.record.finish(number);
        }
        for &slide in player.slides[..=wanted].iter().skip(self.session.log().len()) {
            self.session.run_scripted(player.lesson.commands(slide));
        }
        self.playback.cue(self.session.cue());
    }
}
