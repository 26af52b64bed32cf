//! Stepping through a lesson. The session has one step for each slide so far, and then whatever was
//! improvised. Going to a slide first cuts that off, so forward and back give exact states.

use std::collections::BTreeMap;

use super::{Lesson, Slide, Step, course};
use crate::app::practice::Practice;
use crate::app::{App, Command, CommandError, Direction, Setup};
use crate::text::Lang;

#[derive(Debug)]
pub struct Player {
    pub lesson: Lesson,
    /// Its place in the built-in course, if it has one.
    pub number: Option<usize>,
    pub slides: Vec<Slide>,
    pub at: usize,
    /// The answer that was picked at each step, which is remembered on going back.
    picks: BTreeMap<usize, usize>,
    /// The presenter has left the slide's state, so its caption no longer holds.
    pub improvising: bool,
    /// The slide's own.
    pub setup: Setup,
    /// The run of exercises that this lesson is one of.
    pub practice: Option<Practice>,
}

impl Player {
    pub fn slide(&self) -> Slide {
        self.slides[self.at]
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.slide().step]
    }

    /// How far it has come: `3/12`, or a practice's score.
    pub fn place(&self, lang: Lang) -> String {
        match &self.practice {
            Some(practice) => lang.practice_score(practice.right, practice.answered),
            None => format!("{}/{}", self.at + 1, self.slides.len()),
        }
    }

    pub fn picked(&self) -> Option<usize> {
        self.picks.get(&self.slide().step).copied()
    }

    pub fn is_asking(&self) -> bool {
        self.takes_answers() && !self.slide().revealed
    }

    pub fn takes_answers(&self) -> bool {
        !self.improvising && !self.step().choices.is_empty()
    }
}

impl App {
    /// `number` is the lesson's place in the built-in course. The user's own work is set aside.
    pub(in crate::app) fn present(&mut self, lesson: Lesson, number: Option<usize>) {
        self.open(lesson.setup.clone());
        self.overlay = None;
        let (slides, setup) = (lesson.slides(), lesson.setup.clone());
        self.player = Some(Player {
            lesson,
            number,
            slides,
            at: 0,
            picks: BTreeMap::new(),
            improvising: false,
            setup,
            practice: None,
        });
        self.show_slide(0);
    }

    /// What has been done since the slide was shown, a step at a time.
    pub fn improvised(&self) -> &[Vec<Command>] {
        self.player
            .as_ref()
            .and_then(|player| self.session.log().get(player.at + 1..))
            .unwrap_or(&[])
    }

    pub(super) fn present_built_in(&mut self, number: usize) {
        self.present(course()[number].clone(), Some(number));
    }

    /// The built-in lessons run into one another, so that two buttons are enough for all of them.
    pub(in crate::app) fn slide(&mut self, direction: Direction) -> Result<(), CommandError> {
        let Some(player) = &self.player else { return Ok(()) };
        let (at, last) = (player.at, player.slides.len() - 1);
        match (direction, player.number) {
            (Direction::Back, _) if player.improvising => self.show_slide(at),
            (Direction::Back, Some(number @ 1..)) if at == 0 => {
                self.present_built_in(number - 1);
                self.show_slide(usize::MAX);
            }
            (Direction::Back, _) => self.show_slide(at.saturating_sub(1)),
            (Direction::Forward, _) if player.practice.is_some() => self.advance_practice()?,
            (Direction::Forward, _) if at < last => self.show_slide(at + 1),
            (Direction::Forward, Some(number)) if number + 1 < course().len() => {
                self.present_built_in(number + 1)
            }
            (Direction::Forward, _) if player.improvising => self.show_slide(at),
            (Direction::Forward, _) => {}
        }
        Ok(())
    }

    pub(in crate::app) fn slide_to_end(&mut self, direction: Direction) {
        self.show_slide(if direction == Direction::Forward { usize::MAX } else { 0 });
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
        if let Some(player) = &mut self.player {
            player.picks.insert(player.slide().step, choice);
        }
    }

    pub(in crate::app) fn show_slide(&mut self, wanted: usize) {
        let Some(player) = &mut self.player else { return };
        let wanted = wanted.min(player.slides.len() - 1);
        self.session.rewind(wanted.min(player.at) + 1);
        (player.at, player.improvising) = (wanted, false);
        for &slide in player.slides[..=wanted].iter().skip(self.session.log().len()) {
            let commands = player.lesson.commands(slide);
            self.session.run(commands).expect("a lesson's commands are tried when it is read");
        }
        player.setup = self.session.state().setup().clone();
        self.playback.cue(self.session.cue());
    }
}
