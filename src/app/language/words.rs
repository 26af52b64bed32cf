//! A line cut into commands and words, quoted as in a shell.

use std::iter::Peekable;
use std::ops::Range;
use std::str::{CharIndices, FromStr};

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

type Letters<'a> = Peekable<CharIndices<'a>>;

/// The words of each command. Commands are parted by semicolons or line ends.
pub fn split(line: &str) -> Result<Vec<Vec<Word>>> {
    let mut commands = vec![];
    let mut words = vec![];
    let mut letters = line.char_indices().peekable();
    while let Some(&(start, letter)) = letters.peek() {
        if ends_command(letter) {
            commands.push(std::mem::take(&mut words));
        }
        if ends_word(letter) {
            letters.next();
            continue;
        }
        let text = unquoted(&mut letters);
        let span = start..letters.peek().map_or(line.len(), |&(end, _)| end);
        let Some(text) = text else {
            return Err(SyntaxError { span, problem: Problem::OpenQuote });
        };
        words.push(Word { text, span, quoted: matches!(letter, '"' | '\'') });
    }
    commands.push(words);
    commands.retain(|words| !words.is_empty());
    Ok(commands)
}

/// Takes one word, and gives its text without quotes or escapes. There is none if a quote is left open.
fn unquoted(letters: &mut Letters) -> Option<String> {
    let mut text = String::new();
    let mut quote = None;
    while let Some((_, letter)) = letters.next_if(|&(_, it)| quote.is_some() || !ends_word(it)) {
        match (quote, letter) {
            (None, '"' | '\'') => quote = Some(letter),
            (Some(open), _) if letter == open => quote = None,
            (None, '\\') => text.extend(letters.next().map(|(_, escaped)| escaped)),
            (Some('"'), '\\') => match letters.next_if(|&(_, next)| matches!(next, '"' | '\\')) {
                Some((_, escaped)) => text.push(escaped),
                None => text.push(letter),
            },
            _ => text.push(letter),
        }
    }
    quote.is_none().then_some(text)
}

fn ends_command(letter: char) -> bool {
    matches!(letter, ';' | '；' | '\n')
}

fn ends_word(letter: char) -> bool {
    ends_command(letter) || letter.is_whitespace()
}
