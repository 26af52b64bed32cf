//! The program's state and how it changes. Nothing here touches a terminal, a clock or a file:
//! time arrives as [`Action::Tick`], and the results of slow work as [`Action::Found`].

mod controls;
pub mod keymap;
mod lab;
pub mod language;
pub mod lesson;
pub mod link;
mod model;
mod playback;
pub mod practice;
pub mod sentences;
mod settings;
mod snapshot;
mod study_record;
mod what_if;

use std::collections::VecDeque;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub use controls::action::{Action, Dial, Direction, Effect, Graphics, PromptKind, Shortcut};
pub use controls::hold::{Grip, Hold};
pub use controls::key::{Key, Pointer, Pointing};
pub use controls::mode::{Layer, Mode};
pub use controls::offer::{Offer, chord_refusal};
pub use controls::opening::{Holds, NewFile};
pub use controls::prompt::Prompt;
pub use lab::analysis::{Analysis, Passage, Replicas, Transition};
pub use lab::labels::{COLOUR_NAMES, Labels};
pub use lab::{
    CacheDials, CacheReport, Experiment, Findings, Lab, OwnRing, Poll, Request, Results, Rival,
    Rivals, Row, SweepChart, Total,
};
pub use model::account::Account;
pub use model::change::Change;
pub use model::command::{Command, Distribution, Edit, Figure, Region, Show, Travel, View};
pub use model::compared::ComparedChange;
pub use model::error::{CommandError, Refused};
pub use model::history::History;
pub use model::open_files::{KeyOrigin, OpenFiles};
pub use model::session::Session;
pub use model::setup::{Setup, check_key_on_circle, placed_key};
pub use model::state::{Focus, State};
pub use model::zoom::Zoom;
pub use playback::{Cue, Playback, Speed};
pub use settings::{Setting, SettingWords};
pub use snapshot::{
    NodeSpec, SideFiles, Snapshot, Start, at_its_number, checksum, condensed, on_circle,
};
pub use study_record::StudyRecord;
pub use what_if::WhatIf;

use crate::engine::{Node, Progress};
use crate::text::Lang;

/// The colours asked for. `paint` turns this into a palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Shade {
    Dark,
    Light,
    Mono,
}

/// A passing message, shown in place of the sentence until the next key.
#[derive(Clone, Debug)]
pub enum Notice {
    Info(String),
    Problem(String),
}

/// Only [`update`](Self::update) changes it.
#[derive(Debug)]
pub struct App {
    session: Session,
    /// The user's own sessions that lessons have taken the place of, latest first.
    set_aside: VecDeque<Session>,
    findings: Findings,
    busy: Option<f64>,
    mode: Mode,
    layer: Layer,
    /// The setting that was chosen last, while their menu is open.
    setting: Option<Setting>,
    notice: Option<Notice>,
    pointing: Option<Pointing>,
    /// The lines that were entered at the `:` prompt.
    entered: Vec<String>,
    playback: Playback,
    lang: Lang,
    shade: Shade,
    /// Whether to word advice for someone who has keys to press.
    has_keyboard: bool,
    record: StudyRecord,
    dice: Xoshiro256PlusPlus,
}

impl App {
    pub fn new(setup: Setup, lang: Lang, shade: Shade) -> Self {
        Self::resuming(Session::new(setup), lang, shade)
    }

    /// Opens on a session that has steps already, and plays the last of them.
    pub fn resuming(session: Session, lang: Lang, shade: Shade) -> Self {
        let mut playback = Playback::default();
        playback.cue(session.cue());
        Self {
            dice: Xoshiro256PlusPlus::seed_from_u64(session.origin().cluster.settings().seed),
            session,
            set_aside: VecDeque::new(),
            findings: Findings::default(),
            busy: None,
            mode: Mode::Exploring,
            layer: Layer::Picture,
            setting: None,
            notice: None,
            pointing: None,
            entered: vec![],
            playback,
            lang,
            shade,
            has_keyboard: true,
            record: StudyRecord::default(),
        }
    }

    /// Another app for the same person.
    fn renewed(&self, setup: Setup) -> Self {
        let mut app = Self::new(setup, self.lang, self.shade);
        app.has_keyboard = self.has_keyboard;
        app.record = self.record.clone();
        app.playback.speed = self.playback.speed;
        app
    }

    pub fn has_keyboard(&self) -> bool {
        self.has_keyboard
    }

    pub fn record(&self) -> &StudyRecord {
        &self.record
    }

    pub fn state(&self) -> &State {
        self.session.state()
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The sessions that are the user's work: the one on screen, unless it is still a script's
    /// cluster, and then those that were set aside.
    pub fn own_sessions(&self) -> impl Iterator<Item = &Session> {
        let is_own =
            self.is_exploring() || !self.session.committed().is_like(self.session.as_scripted());
        let on_screen = if is_own { Some(&self.session) } else { None };
        on_screen.into_iter().chain(&self.set_aside)
    }

    /// What the lab has found so far about the state as it now stands.
    pub fn results(&self) -> Option<Results<'_>> {
        self.findings.about(&self.state().request())
    }

    pub fn busy(&self) -> Option<f64> {
        self.busy
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn pointing(&self) -> Option<Pointing> {
        self.pointing
    }

    /// The selected node, while that is worth showing. A trace is about its owner, and a lesson
    /// marks a node only when it means to, so that no mark can give an answer away.
    pub fn marked(&self) -> Option<&Node> {
        let is_shown = match self.state().focus {
            Focus::Selection => true,
            Focus::Change => !self.is_scripted(),
            Focus::Trace => false,
        };
        if is_shown { self.state().selected() } else { None }
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn lang(&self) -> Lang {
        self.lang
    }

    pub fn shade(&self) -> Shade {
        self.shade
    }

    /// Works out the state's request on this thread, for callers with no worker.
    pub fn work_out(&mut self, lab: &mut Lab) {
        lab.work_out(&self.state().request(), &Progress::new(), |_| {});
        self.update(Action::Found(Box::new(lab.findings().clone())));
    }

    /// How soon the picture changes by itself, if it does.
    pub fn next_tick(&self) -> Option<Duration> {
        self.playback.is_playing().then_some(Playback::FRAME)
    }
}
