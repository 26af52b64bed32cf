//! Plays a lesson off screen.

use std::time::Duration;

use crate::app::lesson::Lesson;
use crate::app::{Action, App, Direction, Lab, Shade};
use crate::paint::{Look, Theme};
use crate::text::{Lang, width};

/// A lesson, and how it should look.
pub struct LessonRenderer {
    pub lesson: Lesson,
    /// In columns and rows of text.
    pub size: (u16, u16),
    pub lang: Lang,
    pub shade: Shade,
}

/// One click of the lesson.
pub struct RenderedSlide<T> {
    /// The last is the slide at rest.
    pub frames: Vec<T>,
    /// For the reveal of a question: the slide at rest after each answer.
    pub answers: Vec<T>,
    /// About how long its words take to read.
    pub hold: Duration,
}

impl LessonRenderer {
    pub fn theme(&self) -> Theme {
        Theme::new(self.shade, Look::default())
    }

    /// Each slide in turn, with whatever `shoot` makes of its frames, which are `pace` apart. With no
    /// pace there is only the last.
    pub fn play<T>(
        &self,
        pace: Option<Duration>,
        shoot: impl Fn(&App) -> T,
    ) -> impl Iterator<Item = RenderedSlide<T>> {
        let mut app = App::new(self.lesson.setup.clone(), self.lang, self.shade);
        app.update(Action::Present(Box::new(self.lesson.clone())));
        let mut lab = Lab::default();
        self.lesson.slides().into_iter().map(move |slide| {
            let mut frames = vec![];
            app.work_out(&mut lab);
            while app.next_tick().is_some() {
                if pace.is_some() {
                    frames.push(shoot(&app));
                }
                app.update(Action::Tick(pace.unwrap_or(Duration::from_secs(1))));
            }
            frames.push(shoot(&app));

            let step = &self.lesson.steps[slide.step];
            let choices = if slide.revealed { &step.choices[..] } else { &[] };
            let mut answers = vec![];
            for choice in 0..choices.len() {
                app.update(Action::Answer(choice));
                answers.push(shoot(&app));
            }
            app.update(Action::Step(Direction::Forward));

            let why = choices.iter().find(|choice| choice.right).map(|choice| &choice.why);
            let columns = why.or(step.say.as_ref()).map_or(0, |words| width(words.get(self.lang)));
            let hold = Duration::from_millis(2000 + 40 * columns as u64);
            RenderedSlide { frames, answers, hold }
        })
    }
}
