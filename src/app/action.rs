use std::time::Duration;

use super::{Command, Findings};

/// Everything that can happen to the program: keys, mouse, lessons, time and the worker.
#[derive(Clone, Debug)]
pub enum Action {
    Do(Command),
    AddNext,
    KillSelected,
    KillRandom,
    Revive,
    RemoveSelected,
    Turn(Dial, Direction),
    ToggleClustered,
    /// Sets up the classic cascade: one point each, and just enough capacity.
    PrepareCascade,
    PlayPause,
    CycleSpeed,
    CycleTheme,
    CycleLanguage,
    Ask(Question),
    Edit(tui_input::InputRequest),
    Paste(String),
    Confirm,
    Close,
    Help,
    /// Says why a key did nothing.
    Explain(String),
    Menu,
    /// Moves within the open menu or help.
    Scroll(Direction),
    /// Chooses an entry of the menu.
    Choose(usize),
    Slide(Direction),
    Answer(usize),
    Effect(Effect),
    Tick(Duration),
    Found(Box<Findings>),
}

/// A setting that keys step up and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    Selection,
    View,
    Vnodes,
    Weight,
    Keys,
    Seed,
    Hash,
    Scheme,
    Replicas,
    Factor,
    Magnify,
    Pan,
    Skew,
    Capacity,
    Clients,
    Stale,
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
pub enum Question {
    Key,
    NodeName,
}

/// What only the terminal can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    Suspend,
    Repaint,
    SaveLesson,
    SaveScreen,
}
