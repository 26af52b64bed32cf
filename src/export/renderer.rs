//! Plays a lesson off screen.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::app::lesson::Lesson;
use crate::app::{Action, App, Direction, Lab, Shade};
use crate::text::Lang;
use crate::ui::{self, Drawn, Look, Theme};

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
pub struct RenderedSlide {
    /// `FRAME` apart. The last is the slide at rest.
    pub frames: Vec<Buffer>,
    /// For the reveal of a question: the slide at rest after each answer.
    pub answers: Vec<Buffer>,
    /// Where a question's answers can be clicked, as (column, row, width).
    pub targets: Vec<(i32, i32, i32)>,
    /// About how long its words take to read.
    pub hold: Duration,
}

impl LessonRenderer {
    pub fn theme(&self) -> Theme {
        Theme::new(self.shade, self.look())
    }

    /// Each slide in turn; with only its last frame unless `animated`.
    pub fn slides(&self, animated: bool) -> impl Iterator<Item = RenderedSlide> {
        let mut app = App::new(self.lesson.setup.clone(), self.lang, self.shade);
        app.update(Action::Present(Box::new(self.lesson.clone())));
        let mut lab = Lab::default();
        self.lesson.slides().into_iter().map(move |slide| {
            let mut frames = vec![];
            app.study(&mut lab);
            while app.next_tick().is_some() {
                frames.extend(animated.then(|| self.frame(&app).0));
                app.update(Action::Tick(FRAME));
            }
            let (last, drawn) = self.frame(&app);
            frames.push(last);

            let step = &self.lesson.steps[slide.step];
            let choices = if slide.revealed { step.choices.len() } else { 0 };
            let answer = |choice| {
                app.update(Action::Answer(choice));
                self.frame(&app).0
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
                targets: drawn.answers(),
                hold: Duration::from_millis(2000 + 40 * columns as u64),
            }
        })
    }

    fn look(&self) -> Look {
        Look { ascii: self.ascii, ..Look::default() }
    }

    /// The screen without its footer, whose keys would do nothing in an export.
    fn frame(&self, app: &App) -> (Buffer, Drawn) {
        let (columns, rows) = self.size;
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows + 1));
        let drawn = ui::draw(app, self.look(), &mut buffer);
        buffer.resize(Rect::new(0, 0, columns, rows));
        (buffer, drawn)
    }
}
