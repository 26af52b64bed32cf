//! The value of one figure.

use super::Choice;
use crate::text::{Lang, count, ratio, safe, share};

pub(super) enum Reading {
    Count(u64),
    Share(f64),
    Ratio(f64),
    Text(String),
    List(Vec<String>),
    /// There is no such figure for this change.
    None,
}

impl Reading {
    pub fn text(&self, lang: Lang) -> String {
        match self {
            Self::Count(value) => count(*value),
            Self::Share(value) => share(*value),
            Self::Ratio(value) => ratio(*value),
            Self::Text(text) => safe(text).into(),
            Self::None => "-".into(),
            Self::List(names) if names.is_empty() => "-".into(),
            Self::List(names) => safe(&lang.list(names)).into(),
        }
    }

    /// Whether a choice's claim is true. Shares are compared in percent.
    pub fn bears_out(&self, choice: &Choice) -> bool {
        let number = match *self {
            Self::Count(value) => value as f64,
            Self::Share(value) => value * 100.0,
            Self::Ratio(value) => value,
            Self::Text(_) | Self::List(_) | Self::None => f64::NAN,
        };
        let exact = |claim: &toml::Value| {
            claim.as_str() == Some(&self.text(Lang::En))
                || claim.as_integer().is_some_and(|it| it as f64 == number)
        };
        choice.is.as_ref().is_some_and(exact)
            || choice.between.is_some_and(|(least, most)| (least..=most).contains(&number))
    }
}
