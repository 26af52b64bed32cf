//! A line cut into commands and words, quoted as in a shell.

use std::ops::Range;

use super::{Problem, SyntaxError};

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    /// Its bytes in the line, quotes included.
    pub span: Range<usize>,
    /// Whether it begins with a quote, which makes `zone=a` a name and not an option.
    pub quoted: bool,
}

/// The words of each command. Commands are parted by semicolons or line ends.
pub fn split(line: &str) -> Result<Vec<Vec<Word>>, SyntaxError> {
    let (mut commands, mut words, mut chars) = (vec![], vec![], line.char_indices().peekable());
    let ends_command = |c: char| matches!(c, ';' | '；' | '\n');
    while let Some(&(start, first)) = chars.peek() {
        if ends_command(first) {
            commands.push(std::mem::take(&mut words));
        }
        if chars.next_if(|&(_, c)| ends_command(c) || c.is_whitespace()).is_some() {
            continue;
        }
        let (mut text, mut quote) = (String::new(), None);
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
