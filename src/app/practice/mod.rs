//! Endless exercises, marked at once.

mod answering;
mod exercise;
mod schedule;
mod verdict;

pub(super) use answering::Handling;
pub use exercise::{Exercise, Task};

use super::model::session::Session;
use super::study_record::Run;
use super::{App, CommandError, Effect, Mode, StudyRecord};
use crate::text::Lang;
use schedule::Schedule;
pub use schedule::{ExerciseKind, Skill};

/// A seed that a front end picks is below this, so that it is easy to pass on.
pub const SEEDS: u64 = 100_000;

#[derive(Debug)]
pub struct Practice {
    pub seed: u64,
    schedule: Schedule,
    /// The best that the student has done under other seeds. It has no say in the questions, which
    /// must be the same for a whole class.
    elsewhere: Vec<Skill>,
    pub exercise: Exercise,
    /// The answer so far. Pointing writes here too.
    pub typed: String,
    /// Whether the answer was right, once it has been marked.
    pub mark: Option<bool>,
    pub answered: u32,
    pub right: u32,
}

impl Practice {
    /// The run of this seed, from where the student left it.
    fn new(seed: u64, record: &StudyRecord) -> Self {
        let Run { marks, bookmark, .. } = record.run(seed);
        if bookmark.is_marked
            && let Some((&last, earlier)) = marks.split_last()
        {
            // A stored answer may be damaged, so it is marked again before it is shown.
            let mut practice = Self::after(seed, earlier, record);
            practice.take_up(&bookmark.typed);
            if practice.advance(Lang::En).is_ok() && practice.mark == Some(last) {
                return practice;
            }
        }
        let mut practice = Self::after(seed, &marks, record);
        if !bookmark.is_marked {
            practice.take_up(&bookmark.typed);
        }
        practice
    }

    /// The run as it stands after answers with these marks.
    fn after(seed: u64, marks: &[bool], record: &StudyRecord) -> Self {
        let (schedule, exercise) = Schedule::after(seed, marks, record.focused_from(seed));
        let answered = marks.len() as u32;
        let right = marks.iter().filter(|&&is_right| is_right).count() as u32;
        let elsewhere = skills_in(record, record.seeds().filter(|&other| other != seed));
        Self {
            seed,
            schedule,
            elsewhere,
            exercise,
            typed: String::new(),
            mark: None,
            answered,
            right,
        }
    }

    fn skills(&self) -> Vec<Skill> {
        best_of(&self.schedule.skills(), &self.elsewhere)
    }

    /// How the student stands in the kind of exercise that is on screen.
    pub fn skill(&self) -> Skill {
        self.skills()[self.schedule.current()]
    }

    pub fn has_mastered_all(&self) -> bool {
        self.skills().iter().all(Skill::is_mastered)
    }

    /// The nodes or numbers of the answer so far.
    pub fn given(&self) -> Vec<String> {
        self.exercise.read(&self.typed)
    }

    /// Marks the answer, or else moves on. An answer that is too short, or names nothing on the ring,
    /// was probably mistyped, so it is refused and not marked wrong.
    fn advance(&mut self, lang: Lang) -> Result<(), CommandError> {
        if self.mark.take().is_some() {
            self.exercise = self.schedule.next();
            self.typed = String::new();
            return Ok(());
        }
        let given = self.given();
        let choices = self.exercise.choices();
        if let Some(stray) = given.iter().find(|item| !choices.contains(item)) {
            return Err(CommandError::Text(self.exercise.not_a_choice(stray, lang)));
        }
        if let Some(length) = self.exercise.length()
            && !given.is_empty()
            && given.len() != length
        {
            return Err(CommandError::Text(lang.answer_length(length)));
        }
        let is_right = self.exercise.is_right(&given);
        self.schedule.record(is_right);
        self.mark = Some(is_right);
        self.answered += 1;
        self.right += u32::from(is_right);
        Ok(())
    }
}

/// For each kind of exercise, the best that the student has done in any of these runs.
fn skills_in(record: &StudyRecord, seeds: impl Iterator<Item = u64>) -> Vec<Skill> {
    let mut best = Schedule::new(0).skills();
    for seed in seeds {
        let (schedule, _) = Schedule::after(seed, record.marks(seed), record.focused_from(seed));
        best = best_of(&best, &schedule.skills());
    }
    best
}

fn best_of(some: &[Skill], others: &[Skill]) -> Vec<Skill> {
    let better = |(one, other): (&Skill, &Skill)| Skill {
        kind: one.kind,
        level: one.level.max(other.level),
    };
    some.iter().zip(others).map(better).collect()
}

impl App {
    /// How the student stands in every kind of exercise, whatever the seed.
    pub fn skills(&self) -> Vec<Skill> {
        match &self.mode {
            Mode::Practising(practice) => practice.skills(),
            Mode::Exploring | Mode::Presenting(_) => skills_in(&self.record, self.record.seeds()),
        }
    }

    /// With the latest run, or else with a new one, for which the front end must pick a seed.
    pub(super) fn go_on_practising(&mut self) -> Option<Effect> {
        let Some(seed) = self.record.latest_seed() else { return Some(Effect::Practise) };
        self.practise(seed);
        None
    }

    pub(super) fn practise(&mut self, seed: u64) {
        let practice = Practice::new(seed, &self.record);
        let setup = practice.exercise.setup();
        self.begin(Mode::Practising(Box::new(practice)), setup);
        self.leave_bookmark();
        self.pose();
    }

    /// Merges a record into the app's own. A run that is open follows it, as when another tab has
    /// gone further in that run, or has cleared it.
    pub(super) fn recall_record(&mut self, record: StudyRecord) {
        let Mode::Practising(practice) = &mut self.mode else { return self.record.merge(record) };
        self.record.merge(record);
        let recalled = Practice::new(practice.seed, &self.record);
        let has_moved = recalled.exercise != practice.exercise || recalled.mark != practice.mark;
        **practice = recalled;
        if has_moved {
            self.cancel_hold();
            self.pose();
        }
    }

    /// Notes the answer so far, and whether it is marked, so that the run can go on from there.
    pub(super) fn leave_bookmark(&mut self) {
        if let Mode::Practising(practice) = &self.mode {
            self.record.leave_bookmark(practice.seed, &practice.typed, practice.mark.is_some());
        }
    }

    pub(super) fn advance_practice(&mut self) -> Result<(), CommandError> {
        if let Mode::Practising(practice) = &mut self.mode {
            practice.advance(self.lang)?;
            if let Some(is_right) = practice.mark {
                self.record.add_mark(practice.seed, is_right);
            }
            self.leave_bookmark();
            self.pose();
        }
        Ok(())
    }

    /// Draws the exercise afresh: as a question, or with its answer played once it is marked.
    pub(super) fn pose(&mut self) {
        let Mode::Practising(practice) = &self.mode else { return };
        let commands = match practice.mark {
            None => practice.exercise.asking(),
            Some(_) => practice.exercise.playing(&practice.given()),
        };
        self.session = Session::new(practice.exercise.setup());
        self.session.run_scripted(commands);
        self.playback.cue(self.session.cue());
    }
}
