//! A line cut into commands and words, quoted as in a shell.

use std::ops::Range;
use std::str::FromStr;

use strum::VariantNames;

use super::{Blamed, Problem, Result, SyntaxError};
use crate::app::Command;
use crate::engine::{self, Limit};
use crate::input::positions;
use crate::text::parse_count;

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    /// Its bytes in the line, quotes included.
    pub span: Range<usize>,
    /// Whether it begins with a quote, which makes `zone=a` a name and not an option.
    pub quoted: bool,
}

impl Word {
    /// Several words as one, with a space between each two. There is at least one.
    pub fn joined(words: &[Self]) -> Self {
        let texts = Vec::from_iter(words.iter().map(|word| &*word.text));
        let span = words[0].span.start..words[words.len() - 1].span.end;
        Self { text: texts.join(" "), span, quoted: words[0].quoted }
    }

    pub fn means(&self, command: impl Into<Command>) -> Blamed {
        Blamed { command: command.into(), span: self.span.clone() }
    }

    pub(super) fn blame(&self, problem: Problem) -> SyntaxError {
        SyntaxError { span: self.span.clone(), problem }
    }

    /// `name=value`, with the name in lower case.
    pub fn option(&self) -> Option<(String, Self)> {
        let (name, value) = self.text.split_once('=')?;
        let is_option =
            !self.quoted && !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphabetic());
        is_option.then(|| (name.to_ascii_lowercase(), Self { text: value.into(), ..self.clone() }))
    }

    pub fn choice<T: FromStr + VariantNames>(&self) -> Result<T> {
        let choice = self.text.to_lowercase().parse();
        choice.map_err(|_| self.blame(Problem::NotOneOf(T::VARIANTS.into())))
    }

    pub fn count(&self) -> Result<u64> {
        parse_count(&self.text).ok_or_else(|| self.blame(Problem::NotACount))
    }

    pub fn number(&self) -> Result<u32> {
        self.count()?.try_into().map_err(|_| self.blame(Problem::TooLarge))
    }

    pub fn within(&self, limit: Limit) -> Result<u32> {
        if self.count()? > limit.max() {
            return Err(self.blame(Problem::Refused(engine::Error::Over(limit))));
        }
        self.number()
    }

    pub fn decimal(&self) -> Result<f64> {
        self.text.parse().map_err(|_| self.blame(Problem::NotANumber))
    }

    pub fn positions(&self) -> Result<Vec<u32>> {
        positions(&self.text).map_err(|error| self.blame(Problem::Server(error)))
    }
}

/// The words of each command. Commands are parted by semicolons or line ends.
pub fn split(line: &str) -> Result<Vec<Vec<Word>>> {
    let mut commands = vec![];
    let mut words = vec![];
    let mut chars = line.char_indices().peekable();
    let ends_command = |c: char| matches!(c, ';' | '；' | '\n');
    while let Some(&(start, first)) = chars.peek() {
        if ends_command(first) {
            commands.push(std::mem::take(&mut words));
        }
        if chars.next_if(|&(_, c)| ends_command(c) || c.is_whitespace()).is_some() {
            continue;
        }
        let mut text = String::new();
        let mut quote = None;
        while let Some((_, c)) =
            chars.next_if(|&(_, c)| quote.is_some() || !(ends_command(c) || c.is_whitespace()))
        {
            match (quote, c) {
                (None, '"' | '\'') => quote = Some(c),
                (Some(open), _) if c == open => quote = None,
                (None, '\\') => text.extend(chars.next().map(|(_, next)| next)),
                (Some('"'), '\\') => text.push(
                    chars
                        .next_if(|&(_, next)| matches!(next, '"' | '\\'))
                        .map_or(c, |(_, next)| next),
                ),
                _ => text.push(c),
            }
        }
        let span = start..chars.peek().map_or(line.len(), |&(end, _)| end);
        if quote.is_some() {
            return Err(SyntaxError { span, problem: Problem::OpenQuote });
        }
        words.push(Word { text, span, quoted: matches!(first, '"' | '\'') });
    }
    commands.push(words);
    commands.retain(|words| !words.is_empty());
    Ok(commands)
}
