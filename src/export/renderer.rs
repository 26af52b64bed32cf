//! Plays a lesson off screen.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::app::lesson::Lesson;
use crate::app::{Action, App, Direction, Lab, Shade};
use crate::text::Lang;
use crate::ui::{self, Look, Theme};

pub const FRAME: Duration = Duration::from_micros(62_500);

/// A lesson, and how it should look.
pub struct LessonRenderer {
    pub lesson: Lesson,
    pub size: (u16, u16),
    pub lang: Lang,
    pub shade: Shade,
    pub ascii: bool,
}

/// One click of the lesson.
pub struct RenderedSlide<T = Buffer> {
    /// `FRAME` apart. The last is the slide at rest.
    pub frames: Vec<T>,
    /// For the reveal of a question: the slide at rest after each answer.
    pub answers: Vec<T>,
    /// About how long its words take to read.
    pub hold: Duration,
}

impl LessonRenderer {
    pub fn theme(&self) -> Theme {
        Theme::new(self.shade, self.look())
    }

    /// Each slide in turn; with only its last frame unless `animated`.
    pub fn slides(&self, animated: bool) -> impl Iterator<Item = RenderedSlide> {
        self.shot(animated, |app| self.frame(app))
    }

    /// As `slides`, with whatever `shoot` makes of each moment.
    pub fn shot<T>(
        &self,
        animated: bool,
        shoot: impl Fn(&App) -> T,
    ) -> impl Iterator<Item = RenderedSlide<T>> {
        let mut app = App::new(self.lesson.setup.clone(), self.lang, self.shade);
        app.update(Action::Present(Box::new(self.lesson.clone())));
        let mut lab = Lab::default();
        self.lesson.slides().into_iter().map(move |slide| {
            let mut frames = vec![];
            app.study(&mut lab);
            while app.next_tick().is_some() {
                frames.extend(animated.then(|| shoot(&app)));
                app.update(Action::Tick(FRAME));
            }
            frames.push(shoot(&app));

            let step = &self.lesson.steps[slide.step];
            let choices = if slide.revealed { step.choices.len() } else { 0 };
            let answer = |choice| {
                app.update(Action::Answer(choice));
                shoot(&app)
            };
            let answers = (0..choices).map(answer).collect();
            app.update(Action::Slide(Direction::Forward));

            let why = step
                .choices
                .iter()
                .find(|choice| choice.right && slide.revealed)
                .map(|choice| &choice.why);
            let columns = why
                .or(step.say.as_ref())
                .map_or(0, |words| crate::text::width(words.get(self.lang)));
            RenderedSlide {
                frames,
                answers,
                hold: Duration::from_millis(2000 + 40 * columns as u64),
            }
        })
    }

    pub fn look(&self) -> Look {
        Look { ascii: self.ascii, ..Look::default() }
    }

    /// The screen without its footer, whose keys would do nothing in an export.
    fn frame(&self, app: &App) -> Buffer {
        let (columns, rows) = self.size;
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows + 1));
        ui::draw(app, self.look(), &mut buffer);
        buffer.resize(Rect::new(0, 0, columns, rows));
        buffer
    }
}
