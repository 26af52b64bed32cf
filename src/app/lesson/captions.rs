//! Filling in a caption. Each `{name}` or `{name:argument}` in it is a reading, taken from the results.

use super::error::LessonError;
use super::meters::{Meter, Query};
use super::reading::Reading;
use crate::app::{Results, Rival};
use crate::text::Lang;

enum Fragment<'a> {
    Plain(&'a str),
    Placeholder(&'a str),
}

/// `{{` and `}}` stand for braces.
fn fragments(mut text: &str) -> Result<Vec<Fragment<'_>>, LessonError> {
    let mut fragments = vec![];
    while let Some(brace) = text.find(['{', '}']) {
        let (plain, rest) = text.split_at(brace);
        fragments.push(Fragment::Plain(plain));
        if rest.starts_with("{{") || rest.starts_with("}}") {
            fragments.push(Fragment::Plain(&rest[..1]));
            text = &rest[2..];
        } else {
            let (name, after) = rest
                .strip_prefix('{')
                .and_then(|it| it.split_once('}'))
                .ok_or(LessonError::OpenBrace)?;
            fragments.push(Fragment::Placeholder(name));
            text = after;
        }
    }
    fragments.push(Fragment::Plain(text));
    Ok(fragments)
}

pub(super) fn placeholders(text: &str) -> Result<Vec<&str>, LessonError> {
    let figure =
        |fragment| if let Fragment::Placeholder(name) = fragment { Some(name) } else { None };
    Ok(fragments(text)?.into_iter().filter_map(figure).collect())
}

/// A caption with its figures filled in; `…` stands for one that is still being worked out.
pub fn fill(text: &str, lang: Lang, results: Option<&Results>) -> String {
    let filled =
        fragments(text).unwrap_or_default().into_iter().map(|fragment| match (fragment, results) {
            (Fragment::Plain(plain), _) => plain.into(),
            (Fragment::Placeholder(_), None) => "…".into(),
            (Fragment::Placeholder(name), Some(results)) => match read(name, results) {
                Ok(reading) => reading.text(lang),
                Err(_) if results.complete => Reading::None.text(lang),
                Err(_) => "…".into(),
            },
        });
    filled.collect()
}

/// A name that starts with `modulo_` reads the `hash % N` side.
pub(super) fn read(placeholder: &str, results: &Results) -> Result<Reading, LessonError> {
    let (name, argument) = placeholder.split_once(':').unwrap_or((placeholder, ""));
    let (name, rival) = match name.strip_prefix("modulo_") {
        Some(name) => (name, Rival::Modulo),
        None => (name, Rival::Ours),
    };
    let meter: Meter = name.parse().map_err(|_| LessonError::UnknownFigure(placeholder.into()))?;
    let reading = Query::new(results, rival, argument).and_then(|query| query.read(meter));
    reading.ok_or_else(|| LessonError::FigureNotHere(placeholder.into()))
}
