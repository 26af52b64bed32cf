//! What can be wrong with a lesson file.

use super::{FORMAT, MAX_CHOICES};
use crate::app::Refusal;
use crate::input::FileError;
use crate::text::Lang;

#[derive(Debug)]
pub struct LessonError {
    pub line: Option<usize>,
    pub(super) mistake: Mistake,
}

#[derive(Debug)]
pub(super) enum Mistake {
    Io(std::io::Error),
    TooLarge,
    Toml {
        message: String,
        in_commands: bool,
    },
    NoFormat,
    NewerFormat(u32),
    NoSteps,
    Refused(Refusal),
    KeyFileElsewhere,
    KeyFile(String, FileError),
    /// The limit, and how the text begins.
    TooLong(usize, String),
    BadQuestion,
    NoCheck,
    OpenBrace,
    UnknownFigure(String),
    FigureNotHere(String),
    WrongAnswer {
        figure: String,
        value: String,
    },
}

impl LessonError {
    pub fn words(&self, lang: Lang) -> String {
        match &self.mistake {
            Mistake::Io(error) => error.to_string(),
            Mistake::TooLarge => lang.lesson_too_large(),
            Mistake::Toml { message, in_commands: true } => lang.lesson_bad_command(message),
            Mistake::Toml { message, .. } => lang.lesson_bad_toml(message),
            Mistake::NoFormat => lang.lesson_no_format(FORMAT),
            Mistake::NewerFormat(format) => lang.lesson_newer(format, FORMAT),
            Mistake::NoSteps => lang.lesson_no_steps(),
            Mistake::Refused(refusal) => refusal.words(lang),
            Mistake::KeyFileElsewhere => lang.lesson_key_file_elsewhere(),
            Mistake::KeyFile(name, error) => lang.file_error(name, error),
            Mistake::TooLong(most, start) => lang.lesson_too_long(start, most),
            Mistake::BadQuestion => lang.lesson_bad_question(MAX_CHOICES),
            Mistake::NoCheck => lang.lesson_no_check(),
            Mistake::OpenBrace => lang.lesson_open_brace(),
            Mistake::UnknownFigure(name) => lang.lesson_unknown_figure(name),
            Mistake::FigureNotHere(name) => lang.lesson_figure_not_here(name),
            Mistake::WrongAnswer { figure, value } => lang.lesson_wrong_answer(figure, value),
        }
    }
}

impl From<Mistake> for LessonError {
    fn from(mistake: Mistake) -> Self {
        Self { line: None, mistake }
    }
}
