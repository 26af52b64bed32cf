//! Reading a lesson, and finding every mistake in it before it is shown.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use strum::VariantArray;
use toml::Spanned;

use super::error::LessonError;
use super::figures;
use super::{FORMAT, Lesson, MAX_BYTES, MAX_CHOICES, Slide, Start, Step, Words};
use crate::app::{Lab, SimClock, State};
use crate::engine::{Keys, Progress};
use crate::input::{FileError, Located, read_keys};
use crate::text::{Lang, width};

/// In columns. The longest caption still leaves half of an 80×24 screen to the picture.
const MAX_CAPTION: usize = 500;
const MAX_CHOICE: usize = 70;

/// Read on its own first, because a newer file may have fields that are unknown here.
#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default)]
    title: Words,
    #[serde(default)]
    about: Words,
    start: Option<Spanned<Start>>,
    #[serde(default)]
    step: Vec<Spanned<Step>>,
}

struct Source<'a>(&'a str);

impl Source<'_> {
    fn blame(&self, span: Range<usize>, error: LessonError) -> Located<LessonError> {
        let line = self.0.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
        Located { line: Some(line), error }
    }

    /// Blames the line of a step on which `needle` stands, or else the step's first.
    fn blame_in(
        &self,
        step: &Range<usize>,
        needle: &str,
        error: LessonError,
    ) -> Located<LessonError> {
        let at =
            step.start + self.0.get(step.start..).and_then(|rest| rest.find(needle)).unwrap_or(0);
        self.blame(at..at, error)
    }

    fn parse<T: for<'de> Deserialize<'de>>(&self) -> Result<T, Located<LessonError>> {
        toml::from_str(self.0).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let line_start =
                self.0.get(..span.start).and_then(|text| text.rfind('\n')).map_or(0, |end| end + 1);
            let line = self.0[line_start..].lines().next().unwrap_or("").trim_start();
            let in_commands = ["do", "reveal", "{"].iter().any(|start| line.starts_with(start));
            self.blame(span, LessonError::Toml { message: error.message().into(), in_commands })
        })
    }
}

impl Lesson {
    /// Reads a user's file, and checks its captions and answers against the engine as well.
    pub fn open(path: &Path) -> Result<Self, Located<LessonError>> {
        let mut bytes = vec![];
        let read = File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        if read.map_err(LessonError::Io)? > MAX_BYTES {
            return Err(LessonError::TooLarge.into());
        }
        let mut text = String::new();
        encoding_rs_io::DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(&bytes[..])
            .read_to_string(&mut text)
            .map_err(LessonError::Io)?;
        Self::verified(&text, path.parent())
    }

    /// As `parse`, and then works out every slide that quotes a figure or checks an answer.
    pub fn verified(text: &str, folder: Option<&Path>) -> Result<Self, Located<LessonError>> {
        let mut lab = Lab::default();
        Self::read(text, folder, |source, lesson, slide, span, state| {
            let step = &lesson.steps[slide.step];
            let texts = Lang::VARIANTS
                .iter()
                .flat_map(|&lang| step.texts(slide.revealed).map(move |words| words.get(lang)));
            let mut quoted = vec![];
            for text in texts {
                quoted.extend(
                    figures::placeholders(text)
                        .map_err(|error| source.blame(span.clone(), error))?,
                );
            }
            let check = step
                .check
                .as_deref()
                .filter(|_| slide.revealed)
                .map(|name| name.trim_matches(['{', '}']));
            if quoted.is_empty() && check.is_none() {
                return Ok(());
            }
            // A run of its own for each slide, as in the player.
            let run = 2 * slide.step as u32 + u32::from(slide.revealed);
            lab.study(&state.request(run, SimClock::LESSON_SECONDS), &Progress::new(), |_| {});
            let read = |name: &str| {
                let reading = figures::read(name, lab.findings(), Some(state.view));
                reading.map_err(|error| source.blame_in(span, name, error))
            };
            quoted.into_iter().try_for_each(|name| read(name).map(drop))?;
            let Some(figure) = check else { return Ok(()) };
            let reading = read(figure)?;
            if step.choices.iter().all(|choice| reading.bears_out(choice) == choice.right) {
                return Ok(());
            }
            let error =
                LessonError::WrongAnswer { figure: figure.into(), value: reading.text(Lang::En) };
            Err(source.blame_in(span, "check", error))
        })
    }

    /// Reads a lesson and tries its commands. A key file is looked for in `folder`.
    pub fn parse(text: &str, folder: Option<&Path>) -> Result<Self, Located<LessonError>> {
        Self::read(text, folder, |_, _, _, _, _| Ok(()))
    }

    fn read(
        text: &str,
        folder: Option<&Path>,
        mut inspect: impl FnMut(
            &Source,
            &Self,
            Slide,
            &Range<usize>,
            &State,
        ) -> Result<(), Located<LessonError>>,
    ) -> Result<Self, Located<LessonError>> {
        let source = Source(text);
        let format = source.parse::<Version>()?.format.ok_or(LessonError::NoFormat)?;
        match *format.get_ref() {
            0 => return Err(source.blame(format.span(), LessonError::NoFormat)),
            newer if newer > FORMAT => {
                return Err(source.blame(format.span(), LessonError::NewerFormat(newer)));
            }
            _ => {}
        }
        let contents: Contents = source.parse()?;
        let (span, start) =
            contents.start.map_or((0..0, Start::default()), |it| (it.span(), it.into_inner()));
        let keys = start.keys_file.as_deref().map(|name| key_file(name, folder)).transpose();
        let keys = keys.map_err(|error| source.blame_in(&span, "keys_file", error))?;
        let setup =
            start.setup(keys).map_err(|error| source.blame(span, LessonError::Refused(error)))?;
        let (spans, steps): (Vec<_>, Vec<_>) =
            contents.step.into_iter().map(|it| (it.span(), it.into_inner())).unzip();
        if steps.is_empty() {
            return Err(LessonError::NoSteps.into());
        }

        let lesson = Self { title: contents.title, about: contents.about, setup, steps };
        let mut state = State::new(lesson.setup.clone());
        for slide in lesson.slides() {
            let (step, span) = (&lesson.steps[slide.step], &spans[slide.step]);
            step.check_shape().map_err(|error| match &error {
                LessonError::TooLong(_, start) => source.blame_in(span, &start.clone(), error),
                _ => source.blame(span.clone(), error),
            })?;
            if let Err((index, error)) = state.run(&lesson.commands(slide)) {
                let listed = if slide.revealed { &step.reveal } else { &step.commands };
                return Err(source.blame(listed[index].span(), LessonError::Refused(error)));
            }
            inspect(&source, &lesson, slide, span, &state)?;
        }
        Ok(lesson)
    }
}

impl Step {
    /// The texts that are shown before the answer is revealed, or after.
    fn texts(&self, revealed: bool) -> impl Iterator<Item = &Words> {
        let whys = self.choices.iter().map(|choice| &choice.why).filter(move |_| revealed);
        let caption = self.say.iter().filter(move |_| !revealed);
        caption.chain(self.choices.iter().map(|choice| &choice.say)).chain(whys)
    }

    fn check_shape(&self) -> Result<(), LessonError> {
        let well_formed = match self.choices.len() {
            0 => self.reveal.is_empty() && self.check.is_none(),
            2..=MAX_CHOICES => {
                self.say.is_some() && self.choices.iter().filter(|choice| choice.right).count() == 1
            }
            _ => false,
        };
        let fits = |words: &Words, most| {
            let long =
                Lang::VARIANTS.iter().map(|&lang| words.get(lang)).find(|text| width(text) > most);
            long.map_or(Ok(()), |text| {
                Err(LessonError::TooLong(most, text.chars().take(20).collect()))
            })
        };
        let claims =
            self.choices.iter().any(|choice| choice.is.is_some() || choice.between.is_some());
        if claims && self.check.is_none() {
            return Err(LessonError::NoCheck);
        }
        well_formed.then_some(()).ok_or(LessonError::BadQuestion)?;
        self.choices.iter().try_for_each(|choice| fits(&choice.say, MAX_CHOICE))?;
        self.texts(false).chain(self.texts(true)).try_for_each(|words| fits(words, MAX_CAPTION))
    }
}

/// Only a bare file name is taken, so that someone else's lesson cannot read your other files into
/// an export.
fn key_file(name: &str, folder: Option<&Path>) -> Result<Keys, LessonError> {
    let bare =
        Path::new(name).file_name().is_some_and(|file| file == name) && name.ends_with(".keys");
    let path = folder.filter(|_| bare).ok_or(LessonError::KeyFileElsewhere)?.join(name);
    let keys = File::open(path).map_err(|error| FileError::Io(error).into()).and_then(read_keys);
    keys.map_err(|error| LessonError::KeyFile(name.into(), error))
}
