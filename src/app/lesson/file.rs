//! Reading a lesson, and finding every mistake in it before it is shown.

use std::io::Read;
use std::ops::Range;

use serde::Deserialize;
use strum::VariantArray;
use toml::Spanned;

use super::reading::Reading;
use super::side_files::{ReadBeside, key_file, node_file, read_text};
use super::{
    Bilingual, FORMAT, Lesson, LessonError, MAX_BYTES, SideFiles, Slide, Start, Step, captions,
    migrate,
};
use crate::app::{Lab, Refused, State, Travel};
use crate::engine::Progress;
use crate::input::Located;
use crate::text::Lang;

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
    title: Bilingual,
    #[serde(default)]
    about: Bilingual,
    start: Option<Spanned<Start>>,
    #[serde(default)]
    step: Vec<Spanned<Step>>,
}

struct LessonText<'a>(&'a str);

impl LessonText<'_> {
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

/// A lesson as it was written, with the places that an error can be blamed on.
struct Draft<'a> {
    source: LessonText<'a>,
    lesson: Lesson,
    spans: Vec<Range<usize>>,
    format: u32,
}

impl Lesson {
    /// Reads a user's file, and checks its captions and answers against the engine as well.
    pub fn read(file: impl Read, beside: ReadBeside) -> Result<Self, Located<LessonError>> {
        Self::verified(&read_text(file, MAX_BYTES)?, beside)
    }

    /// As `parse`, and then works out every slide that quotes a figure or checks an answer.
    pub fn verified(text: &str, beside: ReadBeside) -> Result<Self, Located<LessonError>> {
        Draft::new(text, beside)?.rehearse(true)
    }

    /// Reads a lesson and tries its commands.
    pub fn parse(text: &str, beside: ReadBeside) -> Result<Self, Located<LessonError>> {
        Draft::new(text, beside)?.rehearse(false)
    }
}

impl<'a> Draft<'a> {
    fn new(text: &'a str, beside: ReadBeside) -> Result<Self, Located<LessonError>> {
        let source = LessonText(text);
        let version = source.parse::<Version>()?.format.ok_or(LessonError::NoFormat)?;
        let format = match *version.get_ref() {
            0 => return Err(source.blame(version.span(), LessonError::NoFormat)),
            known @ ..=FORMAT => known,
            newer => return Err(source.blame(version.span(), LessonError::NewerFormat(newer))),
        };
        let contents: Contents = source.parse()?;
        let (span, mut start) =
            contents.start.map_or((0..0, Start::default()), |it| (it.span(), it.into_inner()));
        let (spans, mut steps): (Vec<_>, Vec<_>) =
            contents.step.into_iter().map(|it| (it.span(), it.into_inner())).unzip();
        if format == 1 {
            migrate::from_format_1(&mut start, steps.iter_mut());
        }
        if format <= 3 {
            migrate::limit_replicas(&mut start, steps.iter_mut());
        }
        let keys = start.keys_file.as_deref().map(|name| key_file(name, &start, beside));
        let nodes = start.nodes_file.as_deref().map(|name| node_file(name, &start, beside));
        let files = SideFiles {
            keys: keys.transpose().map_err(|error| source.blame_in(&span, "keys_file", error))?,
            nodes: nodes
                .transpose()
                .map_err(|error| source.blame_in(&span, "nodes_file", error))?,
        };
        let setup =
            start.setup(files).map_err(|error| source.blame(span, LessonError::Refused(error)))?;
        if steps.is_empty() {
            return Err(LessonError::NoSteps.into());
        }
        let lesson = Lesson {
            title: contents.title,
            about: contents.about,
            setup,
            steps,
            source: xxhash_rust::xxh3::xxh3_64(text.as_bytes()),
        };
        Ok(Self { source, lesson, spans, format })
    }

    /// Goes through every slide.
    fn rehearse(mut self, verifies: bool) -> Result<Lesson, Located<LessonError>> {
        let mut lab = Lab::default();
        let mut state = State::new(self.lesson.setup.clone());
        let slides = self.lesson.slides();
        let last_travel = slides.iter().rposition(|&slide| {
            let commands = self.lesson.commands(slide);
            commands.contains(&Travel::Undo.into()) || commands.contains(&Travel::Redo.into())
        });
        let mut is_chord_on = false;
        for (index, &slide) in slides.iter().enumerate() {
            let step = &mut self.lesson.steps[slide.step];
            let commands = if slide.revealed { &mut step.reveal } else { &mut step.commands };
            if self.format <= 3 {
                migrate::hash_numbered_nodes(commands, &state);
                migrate::return_to_chord(commands, &state, &mut is_chord_on);
            }
            if self.format <= 2 {
                migrate::drop_selected_standbys(commands, &state);
                if last_travel.is_some_and(|last| index <= last) {
                    migrate::drop_idle_edits(commands, &state);
                }
            }
            self.try_commands(slide, &mut state)?;
            if verifies {
                let outdated = self.verify(slide, &state, &mut lab)?;
                self.lesson.steps[slide.step].outdated = outdated;
            }
            self.fix_question(slide, &state, &mut lab);
        }
        Ok(self.lesson)
    }

    fn try_commands(&self, slide: Slide, state: &mut State) -> Result<(), Located<LessonError>> {
        let step = &self.lesson.steps[slide.step];
        let span = &self.spans[slide.step];
        if !slide.revealed {
            step.check_shape().map_err(|error| match &error {
                LessonError::TooLong(_, start) => self.source.blame_in(span, &start.clone(), error),
                _ => self.source.blame(span.clone(), error),
            })?;
        }
        let listed = if slide.revealed { &step.reveal } else { &step.commands };
        state.run(&self.lesson.commands(slide)).map(drop).map_err(|Refused { index, error }| {
            self.source.blame(listed[index].span(), LessonError::Refused(error))
        })
    }

    /// A question stays up beside its answer, so its figures are filled in before the reveal changes them.
    fn fix_question(&mut self, slide: Slide, state: &State, lab: &mut Lab) {
        let step = &mut self.lesson.steps[slide.step];
        let quotes =
            |say: &&mut Bilingual| Lang::VARIANTS.iter().any(|&lang| say.get(lang).contains('{'));
        if let Some(say) = step.say.as_mut().filter(quotes)
            && !(step.choices.is_empty() || slide.revealed)
        {
            lab.work_out(&state.request(), &Progress::new(), |_| {});
            let results = lab.findings().about(&state.request());
            let fixed = |lang| {
                captions::fill(say.get(lang), lang, results.as_ref())
                    .replace('{', "{{")
                    .replace('}', "}}")
            };
            *say = Bilingual::Each { en: fixed(Lang::En), zh: fixed(Lang::Zh) };
        }
    }

    /// A lesson in an older format was checked by the figures of its day, and opens whatever they are
    /// now. Returns the checked figure's value if it no longer bears out such a lesson's answer.
    fn verify(
        &self,
        slide: Slide,
        state: &State,
        lab: &mut Lab,
    ) -> Result<Option<String>, Located<LessonError>> {
        let step = &self.lesson.steps[slide.step];
        let span = &self.spans[slide.step];
        let mut quoted = vec![];
        for words in step.texts(slide.revealed) {
            for &lang in Lang::VARIANTS {
                let found = captions::placeholders(words.get(lang));
                quoted.extend(found.map_err(|error| self.source.blame(span.clone(), error))?);
            }
        }
        let check = match &step.check {
            Some(name) if slide.revealed => Some(name.trim_matches(['{', '}'])),
            _ if quoted.is_empty() => return Ok(None),
            _ => None,
        };
        let request = state.request();
        lab.work_out(&request, &Progress::new(), |_| {});
        let results = lab.findings().about(&request).expect("the lab was not cancelled");
        let is_old = self.format < FORMAT;
        let read = |name: &str| match captions::read(name, &results) {
            // It is shown as a dash.
            Err(LessonError::FigureNotHere(_)) if is_old => Ok(Reading::None),
            reading => reading.map_err(|error| self.source.blame_in(span, name, error)),
        };
        quoted.into_iter().try_for_each(|name| read(name).map(drop))?;
        let Some(figure) = check else { return Ok(None) };
        let reading = read(figure)?;
        if step.choices.iter().all(|choice| reading.bears_out(choice) == choice.right) {
            return Ok(None);
        }
        let value = reading.text(Lang::En);
        if is_old {
            return Ok(Some(value));
        }
        Err(self.source.blame_in(
            span,
            "check",
            LessonError::WrongAnswer { figure: figure.into(), value },
        ))
    }
}
