//! What can be wrong with a lesson file.

use super::{FORMAT, MAX_CHOICES, MAX_CODE_COLUMNS, MAX_CODE_LINES};
use crate::app::CommandError;
use crate::input::{FileError, Located};
use crate::text::Lang;

#[derive(Debug)]
pub enum LessonError {
    Io(std::io::Error),
    TooLarge {
        mebibytes: usize,
    },
    Toml {
        message: String,
        in_commands: bool,
    },
    NoFormat,
    NewerFormat(u32),
    NoSteps,
    Refused(CommandError),
    /// `keys` or `nodes`.
    FileElsewhere(&'static str),
    SideFile(String, Located<FileError>),
    /// It has the right name, and the wrong checksum.
    OtherSideFile {
        name: String,
        kind: &'static str,
    },
    /// The limit, and how the text begins.
    TooLong(usize, String),
    BadQuestion,
    NoCheck,
    CodeTooLarge,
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
        match self {
            Self::Io(error) => error.to_string(),
            Self::TooLarge { mebibytes } => lang.lesson_too_large(mebibytes),
            Self::Toml { message, in_commands: true } => lang.lesson_bad_command(message),
            Self::Toml { message, .. } => lang.lesson_bad_toml(message),
            Self::NoFormat => lang.lesson_no_format(FORMAT),
            Self::NewerFormat(format) => lang.lesson_newer(format, FORMAT),
            Self::NoSteps => lang.lesson_no_steps(),
            Self::Refused(error) => error.words(lang),
            Self::FileElsewhere(kind) => lang.lesson_file_elsewhere(kind),
            Self::SideFile(name, error) => lang.file_error(name, error),
            Self::OtherSideFile { name, kind } => lang.lesson_other_side_file(name, kind),
            Self::TooLong(most, start) => lang.lesson_too_long(start, most),
            Self::BadQuestion => lang.lesson_bad_question(MAX_CHOICES),
            Self::CodeTooLarge => lang.code_too_large(MAX_CODE_LINES, MAX_CODE_COLUMNS),
            Self::NoCheck => lang.lesson_no_check(),
            Self::OpenBrace => lang.lesson_open_brace(),
            Self::UnknownFigure(name) => lang.lesson_unknown_figure(name),
            Self::FigureNotHere(name) => lang.lesson_figure_not_here(name),
            Self::WrongAnswer { figure, value } => lang.lesson_wrong_answer(figure, value),
        }
    }
}
