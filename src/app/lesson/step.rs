//! One step of a lesson, and the rules for its shape.

use serde::Deserialize;
use strum::VariantArray;
use toml::Spanned;

use super::{Bilingual, LessonError, MAX_CHOICES, MAX_CODE_COLUMNS, MAX_CODE_LINES};
use crate::app::Command;
use crate::text::{Lang, width};

/// In columns. The longest caption still leaves half of an 80×24 screen to the picture.
const MAX_CAPTION: usize = 500;
const MAX_CHOICE: usize = 70;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// Without a caption, the screen's own sentence is shown.
    pub say: Option<Bilingual>,
    /// A few lines to show beside the picture. One that starts with `>` is picked out.
    pub code: Option<String>,
    #[serde(default, rename = "do")]
    pub commands: Vec<Spanned<Command>>,
    /// A step with choices is a question.
    #[serde(default, rename = "choice")]
    pub choices: Vec<Choice>,
    /// What happens when the answer is revealed.
    #[serde(default)]
    pub reveal: Vec<Spanned<Command>>,
    /// The figure that settles the question.
    pub check: Option<String>,
    /// The figure's value, if the lesson is in an older format and the figure does not
    /// bear out the answer that is marked right.
    #[serde(skip)]
    pub outdated: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub say: Bilingual,
    pub why: Bilingual,
    #[serde(default)]
    pub right: bool,
    /// What this choice claims of the checked figure: its exact text or count, or a range.
    pub is: Option<toml::Value>,
    pub between: Option<(f64, f64)>,
}

impl Step {
    /// The texts that are shown before the answer is revealed, or after.
    pub(super) fn texts(&self, revealed: bool) -> Vec<&Bilingual> {
        let choices = self.choices.iter().map(|choice| &choice.say);
        if revealed {
            choices.chain(self.choices.iter().map(|choice| &choice.why)).collect()
        } else {
            self.say.iter().chain(choices).collect()
        }
    }

    pub(super) fn check_shape(&self) -> Result<(), LessonError> {
        let has_claim = |choice: &Choice| choice.is.is_some() || choice.between.is_some();
        if self.choices.iter().any(has_claim) && self.check.is_none() {
            return Err(LessonError::NoCheck);
        }
        let code = Vec::from_iter(self.code.iter().flat_map(|code| code.lines()));
        if code.len() > MAX_CODE_LINES || code.iter().any(|line| width(line) > MAX_CODE_COLUMNS) {
            return Err(LessonError::CodeTooLarge);
        }
        if !self.is_well_formed() {
            return Err(LessonError::BadQuestion);
        }
        for choice in &self.choices {
            check_width(&choice.say, MAX_CHOICE)?;
        }
        for text in [self.texts(false), self.texts(true)].concat() {
            check_width(text, MAX_CAPTION)?;
        }
        Ok(())
    }

    /// It is either no question at all, or one with a caption and exactly one right answer.
    fn is_well_formed(&self) -> bool {
        let right = self.choices.iter().filter(|choice| choice.right).count();
        match self.choices.len() {
            0 => self.reveal.is_empty() && self.check.is_none(),
            2..=MAX_CHOICES => self.say.is_some() && right == 1,
            _ => false,
        }
    }
}

fn check_width(words: &Bilingual, most: usize) -> Result<(), LessonError> {
    for &lang in Lang::VARIANTS {
        let text = words.get(lang);
        if width(text) > most {
            return Err(LessonError::TooLong(most, text.chars().take(20).collect()));
        }
    }
    Ok(())
}
