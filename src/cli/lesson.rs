use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::progress::with_progress;
use super::screen::ScreenArgs;
use crate::app::Action;
use crate::app::lesson::{COURSE, Lesson, LessonError, course};
use crate::text::Lang;

#[derive(clap::Args)]
pub struct LessonArgs {
    /// A built-in lesson's name or number, or a lesson file
    #[arg(value_name = "NAME|FILE")]
    lesson: Option<PathBuf>,
    /// Print the built-in lessons, one a line, name first
    #[arg(long, conflicts_with = "lesson")]
    pub list: bool,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl LessonArgs {
    pub fn run(&self, lang: Lang) -> Result<u8> {
        let found = self.lesson.as_deref().map(|name| find(name, lang)).transpose()?;
        let action = match found {
            Some((_, Some(number))) => Action::Choose(number),
            Some((lesson, None)) => Action::Present(Box::new(lesson)),
            None => Action::Menu,
        };
        self.screen.begin_with(action, lang)
    }
}

pub fn list(out: &mut impl Write, lang: Lang) -> io::Result<()> {
    COURSE
        .iter()
        .zip(course())
        .try_for_each(|((name, _), lesson)| writeln!(out, "{name:<12} {}", lesson.title.get(lang)))
}

/// A built-in lesson with its place in the course, or else a file.
pub fn find(name: &Path, lang: Lang) -> Result<(Lesson, Option<usize>)> {
    let text = name.to_string_lossy();
    let is_it = |&number: &usize| {
        text.eq_ignore_ascii_case(COURSE[number].0) || text.parse() == Ok(number + 1)
    };
    if let Some(number) = (0..COURSE.len()).find(is_it) {
        return Ok((course()[number].clone(), Some(number)));
    }
    if !name.exists() {
        bail!(lang.no_such_lesson(text, lang.list(&COURSE.map(|(name, _)| name))));
    }
    Ok((read(name, lang)?, None))
}

pub fn read(name: &Path, lang: Lang) -> Result<Lesson> {
    let beside = |file: &str| Ok(Box::new(File::open(name.with_file_name(file))?) as Box<dyn Read>);
    File::open(name)
        .map_err(|error| LessonError::Io(error).into())
        .and_then(|file| with_progress(|_| Lesson::read(file, &beside)))
        .map_err(|error| {
            anyhow!(lang.located(&name.to_string_lossy(), error.line, error.error.words(lang)))
        })
}
