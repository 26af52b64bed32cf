//! Guided lessons: their files, their figures, and the player. `docs/lesson-files.md` gives the format.

mod captions;
mod error;
mod file;
mod menu;
mod meters;
mod migrate;
mod player;
mod reading;
mod recording;
mod side_files;
mod step;

use serde::{Deserialize, Serialize};

pub use captions::fill;
pub use error::LessonError;
pub use menu::MenuEntry;
pub use player::Player;
pub use recording::{Recording, inline};
pub use side_files::ReadBeside;
pub use step::{Choice, Step};

use super::{Command, Setup, SideFiles, Snapshot, Start, Travel};
use crate::text::Lang;

/// The newest version of the file format that this program reads, and the one that it writes.
pub const FORMAT: u32 = 4;
const MAX_BYTES: usize = 1 << 20;
pub const MAX_CHOICES: usize = 6;
/// The lines and columns of code that fit beside the ring at 80×24.
const MAX_CODE_LINES: usize = 8;
const MAX_CODE_COLUMNS: usize = 42;

macro_rules! course {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../assets/lessons/", $name, ".toml")))),*]
    };
}

/// The built-in lessons in teaching order, as (name, file).
pub const COURSE: [(&str, &str); 10] = course![
    "modulo",
    "ring",
    "changes",
    "vnodes",
    "properties",
    "replicas",
    "java-sample",
    "beyond",
    "dynamo",
    "chord"
];

/// So many of them, from the first, make one lecture.
pub const LECTURE: usize = 4;

/// The built-in lessons, read once.
pub fn course() -> &'static [Lesson] {
    static LESSONS: std::sync::LazyLock<Vec<Lesson>> = std::sync::LazyLock::new(|| {
        let parse = |(_, text)| {
            Lesson::parse(text, &nothing_beside).expect("the tests read every built-in lesson")
        };
        COURSE.into_iter().map(parse).collect()
    });
    &LESSONS
}

/// For a lesson that is in no folder.
pub fn nothing_beside(_: &str) -> std::io::Result<Box<dyn std::io::Read>> {
    Err(std::io::ErrorKind::NotFound.into())
}

/// A lesson whose every command is known to succeed.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub title: Bilingual,
    pub about: Bilingual,
    pub setup: Setup,
    pub steps: Vec<Step>,
    /// A hash of its file.
    source: u64,
}

/// Text for both languages, or one text for either.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "text is a string, or a table with both en and zh")]
pub enum Bilingual {
    Any(String),
    Each { en: String, zh: String },
}

impl Bilingual {
    pub fn get(&self, lang: Lang) -> &str {
        match (self, lang) {
            (Self::Any(text), _)
            | (Self::Each { en: text, .. }, Lang::En)
            | (Self::Each { zh: text, .. }, Lang::Zh) => text,
        }
    }
}

impl Default for Bilingual {
    fn default() -> Self {
        Self::Any(String::new())
    }
}

/// One click of a lesson. A question takes two: asked, and revealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    pub step: usize,
    pub revealed: bool,
}

impl Lesson {
    /// Tells its file from another of the same name.
    pub fn checksum(&self) -> String {
        format!("{:08x}", self.source as u32)
    }

    /// Its commands, as if the user had given them.
    pub fn snapshot(&self) -> Snapshot {
        let steps = self.slides().into_iter().map(|slide| self.commands(slide));
        Snapshot { start: self.setup.clone(), steps: steps.collect() }
    }

    pub fn slides(&self) -> Vec<Slide> {
        let mut slides = vec![];
        for (index, step) in self.steps.iter().enumerate() {
            slides.push(Slide { step: index, revealed: false });
            if !step.choices.is_empty() {
                slides.push(Slide { step: index, revealed: true });
            }
        }
        slides
    }

    /// A question clears the last change off the screen, so that no panel gives its answer away.
    pub fn commands(&self, slide: Slide) -> Vec<Command> {
        let step = &self.steps[slide.step];
        let listed = if slide.revealed { &step.reveal } else { &step.commands };
        let mut commands = Vec::from_iter(listed.iter().map(|command| command.get_ref().clone()));
        if !step.choices.is_empty() && !slide.revealed {
            commands.push(Travel::Settle.into());
        }
        commands
    }
}
