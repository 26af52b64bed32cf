use std::time::Duration;

use crate::app::lesson::Lesson;
use crate::app::{
    Command, Findings, Grip, NewFile, Notice, Pointer, Setting, Shade, Speed, StudyRecord,
};
use crate::engine::{Position, Scheme};
use crate::text::Lang;

/// Everything that can happen to the program: keys, mouse, lessons, time and the worker.
#[derive(Clone, Debug)]
pub enum Action {
    /// Runs commands as one step.
    Do(Vec<Command>),
    Shortcut(Shortcut),
    PlayPause,
    /// Opens the menu of settings, or closes it.
    Settings,
    Turn(Setting, Direction),
    /// Asks for a setting's value, or turns one that cannot be typed.
    Adjust(Setting),
    SetTheme(Shade),
    SetSpeed(Speed),
    SetLanguage(Lang),
    SetKeyboard(bool),
    /// What the student has done before, or in another tab. It is merged with what the app knows.
    Recall(StudyRecord),
    Ask(PromptKind),
    Type(tui_input::InputRequest),
    Paste(String),
    /// The prompt's whole line and its cursor, from a front end that has its own text field.
    Retype(String, usize),
    /// A line as if it had been entered at the `:` prompt.
    Line(String),
    /// Opens a node file or a key file, as one step of undo.
    Open(Box<NewFile>),
    Confirm,
    Close,
    Help,
    Notify(Notice),
    Menu,
    /// Moves within the open menu, or through the prompt's history.
    Scroll(Direction),
    /// Chooses an entry of the menu.
    Choose(usize),
    /// Opens a lesson that is not one of the built-in course.
    Present(Box<Lesson>),
    /// Begins a run of exercises from a seed.
    Practise(u64),
    Step(Direction),
    /// Goes to a lesson's first or last step.
    StepToEnd(Direction),
    /// The mouse is over the screen.
    Point(Pointer),
    /// Explains the next mark on the screen.
    Explain(Direction),
    Answer(usize),
    /// A press on the band.
    Grab(Grip),
    /// Takes hold of a point by key.
    GrabNext,
    DragTo(Position),
    /// The slider is pressed at this count of virtual nodes, or dragged to it.
    SetCount(u32),
    /// Turns the setting that is chosen in the menu.
    TurnChosen(Direction),
    Nudge(Direction),
    /// The mouse button is up.
    Lift,
    /// Completes the word in the prompt.
    Complete,
    Effect(Effect),
    Tick(Duration),
    Found(Box<Findings>),
    /// How far the worker has come, once it has been busy for long enough to say so.
    Busy(Option<f64>),
}

impl Action {
    pub fn run(command: impl Into<Command>) -> Self {
        Self::Do(vec![command.into()])
    }

    pub(in crate::app) fn clears(&self) -> Clears {
        match self {
            Self::Point(_)
            | Self::Lift
            | Self::DragTo(_)
            | Self::Tick(_)
            | Self::Found(_)
            | Self::SetTheme(_)
            | Self::SetSpeed(_)
            | Self::SetKeyboard(_)
            | Self::Recall(_)
            | Self::Busy(_)
            | Self::Effect(Effect::Repaint) => Clears::Nothing,
            Self::Grab(_)
            | Self::GrabNext
            | Self::SetCount(_)
            | Self::Nudge(_)
            | Self::Confirm
            | Self::Close => Clears::Notice,
            Self::Do(_)
            | Self::Shortcut(_)
            | Self::PlayPause
            | Self::Settings
            | Self::Turn(..)
            | Self::TurnChosen(_)
            | Self::Adjust(_)
            | Self::SetLanguage(_)
            | Self::Ask(_)
            | Self::Type(_)
            | Self::Paste(_)
            | Self::Retype(..)
            | Self::Line(_)
            | Self::Open(_)
            | Self::Help
            | Self::Notify(_)
            | Self::Menu
            | Self::Scroll(_)
            | Self::Choose(_)
            | Self::Present(_)
            | Self::Practise(_)
            | Self::Step(_)
            | Self::StepToEnd(_)
            | Self::Explain(_)
            | Self::Answer(_)
            | Self::Complete
            | Self::Effect(_) => Clears::NoticeAndHold,
        }
    }
}

/// What an action clears away before it is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Clears {
    /// It comes from the clock, the worker or a moving mouse, and nobody asked for it.
    Nothing,
    /// The notice goes, but a point that is held stays in the hand.
    Notice,
    NoticeAndHold,
}

/// Commands that depend on the state as it stands, such as "kill the selected node".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    AddNext,
    KillSelected,
    KillRandom,
    Revive,
    RemoveSelected,
    Turn(Dial, Direction),
    SetScheme(Scheme),
}

/// What a pair of keys of its own steps up and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    Selection,
    View,
    /// The count of virtual nodes, by one.
    Slider,
    Weight,
    Magnify,
    Pan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

impl Direction {
    /// The neighbour of `index` among `count` places, wrapping at the ends.
    pub fn around(self, index: usize, count: usize) -> usize {
        let step = if self == Self::Forward { 1 } else { count.saturating_sub(1) };
        (index + step) % count.max(1)
    }
}

/// What a prompt asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromptKind {
    Key,
    NodeName,
    Setting(Setting),
    Command,
}

/// What only a front end can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    Suspend,
    Repaint,
    SaveLesson,
    SaveScreen,
    Graphics(Graphics),
    /// Pick a seed at random, and send it back as [`Action::Practise`].
    Practise,
}

/// How a terminal is sent the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Graphics {
    #[default]
    #[strum(serialize = "auto", serialize = "on")]
    Auto,
    Kitty,
    Sixel,
    Off,
}
