//! The line at the bottom that takes a key, a name or commands.

use std::ops::Range;

use tui_input::{Input, InputRequest};

use crate::app::language::{self, Instruction};
use crate::app::{
    App, CommandError, Direction, Edit, Effect, Layer, Notice, PromptKind, Setting, Show,
};
use crate::input::MAX_LINE;

#[derive(Debug)]
pub struct Prompt {
    pub kind: PromptKind,
    pub input: Input,
    /// The bytes to blame, and why. The line stays, to be mended.
    pub mistake: Option<(Range<usize>, String)>,
    /// How far back in the history the line is from.
    recalled: usize,
}

/// Why a line was not obeyed, and the bytes of it to blame.
pub(in crate::app) struct LineError {
    span: Range<usize>,
    pub error: CommandError,
}

impl Prompt {
    pub fn new(kind: PromptKind) -> Self {
        Self { kind, input: Input::default(), mistake: None, recalled: 0 }
    }

    pub(in crate::app) fn recall(&mut self, entered: &[String], direction: Direction) {
        let wanted = match direction {
            Direction::Back => Some(self.recalled + 1),
            Direction::Forward => self.recalled.checked_sub(1),
        };
        if self.kind == PromptKind::Command
            && let Some(recalled) = wanted
            && recalled <= entered.len()
        {
            let line = entered.get(entered.len() - recalled).cloned().unwrap_or_default();
            *self = Self { input: Input::new(line), recalled, ..Self::new(self.kind) };
        }
    }

    /// The text before the cursor.
    pub fn typed(&self) -> &str {
        let line = self.input.value();
        &line[..line.char_indices().nth(self.input.cursor()).map_or(line.len(), |(at, _)| at)]
    }

    /// Puts text in the place of what stands from a byte up to the cursor.
    fn replace_from(&mut self, start: usize, text: &str) {
        let head = format!("{}{text}", &self.typed()[..start]);
        let line = format!("{head}{}", &self.input.value()[self.typed().len()..]);
        self.input = Input::new(line).with_cursor(head.chars().count());
        self.mistake = None;
    }
}

impl App {
    pub(in crate::app) fn type_in(&mut self, request: InputRequest) {
        if let Layer::Prompt(prompt) = &mut self.layer
            && prompt.input.handle(request).is_some_and(|changed| changed.value)
        {
            prompt.mistake = None;
        }
    }

    pub(in crate::app) fn retype(&mut self, line: String, cursor: usize) {
        if let Layer::Prompt(prompt) = &mut self.layer {
            prompt.input = Input::new(line).with_cursor(cursor);
            prompt.mistake = None;
        }
    }

    /// Only into a prompt: elsewhere pasted text would act as keys. Several lines are several names, or
    /// several commands. Where one key or name is wanted, that is the first.
    pub(in crate::app) fn paste(&mut self, text: &str) {
        let Layer::Prompt(prompt) = &mut self.layer else { return };
        let lines = Vec::from_iter(text.split(['\r', '\n']).filter(|line| !line.is_empty()));
        let command = prompt.typed().rsplit(';').next().unwrap_or_default().trim_start();
        let wants_names = ["keys ", "nodes "].iter().any(|verb| command.starts_with(verb));
        let line = &match prompt.kind {
            PromptKind::Key | PromptKind::NodeName => lines.first().copied().unwrap_or("").into(),
            _ if lines.len() == 1 => lines[0].into(),
            PromptKind::Command if !wants_names => lines.join("; "),
            PromptKind::Command if command.starts_with("nodes ") => lines.join(","),
            PromptKind::Setting(Setting::Nodes) => lines.join(","),
            PromptKind::Command | PromptKind::Setting(_) => as_names(&lines),
        };
        if prompt.input.value().len() + line.len() > MAX_LINE {
            self.layer = Layer::Picture;
            self.notice = Some(Notice::Problem(self.lang.sentence(self.lang.line_too_long())));
        } else {
            prompt.replace_from(prompt.typed().len(), line);
        }
    }

    pub(in crate::app) fn complete(&mut self) {
        let cluster = &self.session.state().setup().cluster;
        if let Layer::Prompt(prompt) = &mut self.layer
            && prompt.kind == PromptKind::Command
        {
            let completion = language::complete(prompt.typed(), cluster);
            if let Some(text) = completion.agreed() {
                prompt.replace_from(completion.start, &text);
            }
        }
    }

    pub(in crate::app) fn enter(
        &mut self,
        mut prompt: Prompt,
    ) -> Result<Option<Effect>, CommandError> {
        let line = prompt.input.value().to_owned();
        let lang = self.lang;
        match prompt.kind {
            _ if line.is_empty() => {}
            PromptKind::Key => {
                // The number line has no owners yet, so a key only lands on it.
                let show = if self.state().figure.has_owners() { Show::Trace } else { Show::Pin };
                self.perform(language::shown(&line, show, &self.state().setup().cluster))?;
            }
            PromptKind::NodeName => {
                let edits = language::named(&line, &self.state().setup().cluster);
                let edits: Vec<Edit> =
                    edits.map_err(|error| CommandError::Text(error.words(&line, lang)))?;
                self.perform(edits.into_iter().map(Into::into).collect())?;
            }
            PromptKind::Setting(setting) => {
                if let Err(error) = self.set(setting, &line) {
                    prompt.mistake = Some((0..line.len(), lang.sentence(error.words(lang))));
                    self.layer = Layer::Prompt(prompt);
                }
            }
            PromptKind::Command => match self.obey(&line) {
                Ok(effect) => {
                    self.entered.retain(|earlier| *earlier != line);
                    self.entered.push(line);
                    return Ok(effect);
                }
                Err(LineError { span, error }) => {
                    prompt.mistake = Some((span, lang.sentence(error.words(lang))));
                    self.layer = Layer::Prompt(prompt);
                }
            },
        }
        Ok(None)
    }

    pub(in crate::app) fn obey(&mut self, line: &str) -> Result<Option<Effect>, LineError> {
        let lang = self.lang;
        let instruction =
            language::instruction(line, &self.state().setup().cluster).map_err(|it| LineError {
                error: CommandError::Text(it.words(line, lang)),
                span: it.span,
            })?;
        match instruction {
            Instruction::Help => self.layer = Layer::Help,
            Instruction::Graphics(graphics) => return Ok(Some(Effect::Graphics(graphics))),
            Instruction::Quit => return Ok(Some(Effect::Quit)),
            Instruction::Step(number, span) => {
                self.go_to_step(number).map_err(|error| LineError { span, error })?
            }
            Instruction::Commands(blamed) => {
                let (commands, spans): (Vec<_>, Vec<_>) =
                    blamed.into_iter().map(|it| (it.command, it.span)).unzip();
                self.perform_all(commands)
                    .map_err(|it| LineError { span: spans[it.index].clone(), error: it.error })?;
            }
        }
        Ok(None)
    }
}

/// Each line is one name, even `Lee, Ann`. Of a spreadsheet's columns, it is the first.
fn as_names(lines: &[&str]) -> String {
    let names = lines.iter().filter_map(|line| line.split('\t').next());
    Vec::from_iter(names.map(language::in_quotes)).join(" ")
}
