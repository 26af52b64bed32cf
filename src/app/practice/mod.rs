//! Endless exercises, marked at once. Each is shown as a lesson of one step.

mod exercise;
mod schedule;
mod verdict;

pub use exercise::{Exercise, Task};

use tui_input::InputRequest;

use super::lesson::{Lesson, Words};
use super::{Action, App, Command, CommandError, Grip, Show};
use crate::text::Lang;
use schedule::Schedule;

/// A seed that a front end picks is below this, so that it is easy to pass on.
pub const SEEDS: u64 = 100_000;
/// Room for every key of an exercise, and no more than fits on a line.
const MOST_TYPED: usize = 30;

#[derive(Debug)]
pub struct Practice {
    pub seed: u64,
    schedule: Schedule,
    pub exercise: Exercise,
    /// The answer so far. Pointing writes here too.
    pub typed: String,
    /// Whether the answer was right, once it has been marked.
    pub mark: Option<bool>,
    pub answered: u32,
    pub right: u32,
}

impl Practice {
    fn new(seed: u64) -> Self {
        let mut schedule = Schedule::new(seed);
        let exercise = schedule.next();
        Self { seed, schedule, exercise, typed: String::new(), mark: None, answered: 0, right: 0 }
    }

    /// The nodes or numbers of the answer so far.
    pub fn given(&self) -> Vec<String> {
        self.exercise.read(&self.typed)
    }

    fn lesson(&self) -> Lesson {
        let title = |lang: Lang| lang.practice_title(self.seed);
        let commands = match self.mark {
            None => self.exercise.asking(),
            Some(_) => self.exercise.playing(&self.given()),
        };
        let title = Words::Each { en: title(Lang::En), zh: title(Lang::Zh) };
        Lesson::of_one_step(title, self.exercise.setup(), commands)
    }

    /// A key goes in or out of the answer. Anything else is added, or starts a full answer again.
    fn pick(&mut self, item: String) {
        let mut given = self.given();
        match self.exercise.length() {
            None if given.contains(&item) => given.retain(|other| *other != item),
            Some(length) if given.len() >= length => given = vec![item],
            _ => given.push(item),
        }
        self.typed = given.join(" ");
    }

    fn type_in(&mut self, request: InputRequest, lang: Lang) -> Result<(), CommandError> {
        match request {
            InputRequest::InsertChar(letter) if self.exercise.wants_nodes() => {
                let node = String::from_iter(letter.to_uppercase());
                if self.exercise.choices().contains(&node) {
                    // A finger has no way to erase, so only pointing starts a full answer again.
                    if let Some(length @ 2..) =
                        self.exercise.length().filter(|&it| it == self.given().len())
                    {
                        return Err(CommandError::Text(lang.answer_length(length)));
                    }
                    self.pick(node);
                } else if letter.is_alphanumeric() {
                    return Err(CommandError::Text(self.exercise.not_a_choice(&node, lang)));
                }
            }
            InputRequest::InsertChar(_) if self.typed.len() >= MOST_TYPED => {}
            InputRequest::InsertChar(digit @ '0'..='9') => self.typed.push(digit),
            InputRequest::InsertChar(letter) if letter.is_alphanumeric() => {
                return Err(CommandError::Text(lang.answer_first()));
            }
            InputRequest::InsertChar(_) if self.typed.ends_with(char::is_numeric) => {
                self.typed.push(' ')
            }
            InputRequest::DeletePrevChar => {
                self.typed.pop();
                if self.exercise.wants_nodes() {
                    self.typed.pop();
                }
            }
            InputRequest::DeleteLine => self.typed.clear(),
            _ => {}
        }
        Ok(())
    }

    /// Marks the answer, or else moves on. A slip of the finger is no wrong answer.
    fn advance(&mut self, lang: Lang) -> Result<(), CommandError> {
        if self.mark.take().is_some() {
            (self.exercise, self.typed) = (self.schedule.next(), String::new());
            return Ok(());
        }
        let (given, choices) = (self.given(), self.exercise.choices());
        if let Some(stray) = given.iter().find(|item| !choices.contains(item)) {
            return Err(CommandError::Text(self.exercise.not_a_choice(stray, lang)));
        }
        if let Some(length) = self.exercise.length().filter(|&it| ![0, it].contains(&given.len())) {
            return Err(CommandError::Text(lang.answer_length(length)));
        }
        let is_right = self.exercise.is_right(&given);
        self.schedule.record(is_right);
        (self.mark, self.answered, self.right) =
            (Some(is_right), self.answered + 1, self.right + u32::from(is_right));
        Ok(())
    }
}

impl App {
    /// The practice whose exercise is on screen.
    pub fn practice(&self) -> Option<&Practice> {
        self.player.as_ref().filter(|player| !player.improvising)?.practice.as_ref()
    }

    /// The same, while its exercise has not been answered.
    pub fn open_practice(&self) -> Option<&Practice> {
        self.practice().filter(|practice| practice.mark.is_none())
    }

    pub(super) fn practise(&mut self, seed: u64) {
        self.pose(Practice::new(seed));
    }

    pub(super) fn advance_practice(&mut self) -> Result<(), CommandError> {
        let Some(player) = &mut self.player else { return Ok(()) };
        player.practice.as_mut().map_or(Ok(()), |practice| practice.advance(self.lang))?;
        if let Some(practice) = player.practice.take() {
            self.pose(practice);
        }
        Ok(())
    }

    /// An open exercise takes what would point at the picture or change it, so that nothing can give
    /// its answer away. Returns whether it took the action.
    pub(super) fn answer_with(&mut self, action: &Action) -> Result<bool, CommandError> {
        let practice = self.player.as_mut().and_then(|player| player.practice.as_mut());
        let Some(practice) = practice.filter(|it| it.mark.is_none()) else { return Ok(false) };
        let (exercise, lang) = (&practice.exercise, self.lang);
        let refusal = || Err(CommandError::Text(lang.answer_first()));
        let picked = if let Action::Answer(index) = action {
            exercise.choices().get(*index).cloned()
        } else if let Action::Grab(Grip::Place(position)) = action {
            exercise.near(position.0)
        } else if let Action::DragTo(position) = action {
            matches!(exercise.task, Task::Even { .. }).then(|| position.to_string())
        } else if let Action::Grab(Grip::Point(name, _)) = action {
            Some(name.clone())
        } else if let Action::Do(commands) = action {
            let [Command::Show(Show::Select(name))] = &commands[..] else { return refusal() };
            Some(name.clone())
        } else if let Action::Type(request) = action {
            return practice.type_in(*request, lang).map(|()| true);
        } else if matches!(action, Action::Confirm) && self.overlay.is_none() {
            // Enter also leads here from the last exercise, so a second press must not give up.
            return if practice.typed.is_empty() { refusal() } else { Ok(false) };
        } else if matches!(
            action,
            Action::Shortcut(_) | Action::Ask(_) | Action::Line(_) | Action::GrabNext
        ) {
            return refusal();
        } else {
            return Ok(false);
        };
        if let Some(item) = picked.filter(|item| exercise.choices().contains(item)) {
            practice.pick(item);
        }
        Ok(true)
    }

    fn pose(&mut self, practice: Practice) {
        self.present(practice.lesson(), None);
        if let Some(player) = &mut self.player {
            player.practice = Some(practice);
        }
    }
}
