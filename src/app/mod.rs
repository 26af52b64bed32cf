//! The program's state and how it changes. Nothing here touches a terminal or a clock: time arrives
//! as [`Action::Tick`], and the results of slow work as [`Action::Found`].

mod action;
mod analysis;
mod change;
mod command;
mod history;
pub mod keymap;
mod lab;
pub mod lesson;
mod naming;
mod playback;
mod resolve;
pub mod sentences;
mod setup;
mod state;
mod update;
mod zoom;

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub use action::{Action, Dial, Direction, Effect, Question};
pub use analysis::{Analysis, Mover, Transition};
pub use change::Change;
pub use command::{Command, Figure, NodeSpec, Part, View};
pub use lab::{
    CacheReport, CacheRun, Experiment, Findings, Lab, Request, SweepChart, peak_since_change,
};
pub use playback::{Cue, Playback, SimClock, Speed};
pub use setup::{CommandError, Setup};
pub use state::{Focus, State};
pub use zoom::Zoom;

use crate::engine::Progress;
use crate::text::Lang;
use lesson::Player;

/// The colours asked for. `ui` turns this into a palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Shade {
    Dark,
    Light,
    Mono,
}

/// What is open on top of the view.
#[derive(Debug)]
pub enum Overlay {
    Help { page: usize },
    Menu { chosen: usize },
    Prompt { question: Question, input: tui_input::Input },
}

/// A passing message, shown in place of the sentence until the next key.
#[derive(Debug)]
pub enum Notice {
    Info(String),
    Problem(String),
}

#[derive(Debug)]
pub struct App {
    pub state: State,
    pub findings: Findings,
    /// How far the worker has come, once it has been busy for long enough to say so.
    pub busy: Option<f64>,
    pub overlay: Option<Overlay>,
    pub notice: Option<Notice>,
    pub player: Option<Player>,
    pub playback: Playback,
    pub clock: SimClock,
    pub lang: Lang,
    pub shade: Shade,
    /// With `log`, everything needed to replay the state.
    origin: Setup,
    log: Vec<Vec<Command>>,
    dice: Xoshiro256PlusPlus,
}

impl App {
    pub fn new(setup: Setup, lang: Lang, shade: Shade) -> Self {
        Self {
            state: State::new(setup.clone()),
            findings: Findings::default(),
            busy: None,
            overlay: None,
            notice: None,
            player: None,
            playback: Playback::default(),
            clock: SimClock::default(),
            lang,
            shade,
            dice: Xoshiro256PlusPlus::seed_from_u64(setup.cluster.settings().seed),
            origin: setup,
            log: vec![],
        }
    }

    /// What the lab must work out for the screen as it now stands.
    pub fn request(&self) -> Request {
        self.state.request(self.clock.run, self.clock.second.max(self.clock.horizon.unwrap_or(0)))
    }

    /// Works out the request on this thread, for callers with no worker.
    pub fn study(&mut self, lab: &mut Lab) {
        lab.study(&self.request(), &Progress::new(), |_| {});
        self.update(Action::Found(Box::new(lab.findings().clone())));
    }

    /// How soon the picture changes by itself, if it does.
    pub fn next_tick(&self) -> Option<Duration> {
        let frame = self.playback.is_playing().then_some(Playback::FRAME);
        let second = self.simulating().then(|| self.clock.until_next(self.playback.speed));
        frame.into_iter().chain(second).min()
    }

    /// The simulation waits for the lab, so that slow seconds never pile up.
    fn simulating(&self) -> bool {
        self.state.view == View::Cache
            && self.overlay.is_none()
            && !self.clock.paused
            && self.findings.answered == Some(self.request())
    }
}
