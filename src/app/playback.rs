//! Time on screen: the animation, and the pace of the cache simulation.

use std::time::Duration;

use crate::text::Lang;

/// An animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Change,
    Trace,
    Bend,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum Speed {
    #[default]
    Normal,
    Fast,
    Off,
    Slow,
}

impl Speed {
    pub fn words(self, lang: Lang) -> String {
        match self {
            Self::Slow => lang.speed_slow(),
            Self::Normal => lang.speed_normal(),
            Self::Fast => lang.speed_fast(),
            Self::Off => lang.speed_off(),
        }
    }

    fn stretch(self, normal: Duration) -> Duration {
        match self {
            Self::Slow => normal * 2,
            Self::Normal | Self::Off => normal,
            Self::Fast => normal / 2,
        }
    }
}

#[derive(Debug, Default)]
pub struct Playback {
    pub speed: Speed,
    /// An animation that starts as soon as its analysis has been worked out.
    waiting: Option<Cue>,
    /// The animation under way, and how far it has come, from 0 to 1.
    current: Option<(Cue, f64)>,
    paused: bool,
}

impl Playback {
    pub const FRAME: Duration = Duration::from_millis(25);
    const LENGTH: Duration = Duration::from_millis(2200);

    /// How far an animation has come. One that is not under way is at its end.
    pub fn progress(&self, cue: Cue) -> f64 {
        self.current.filter(|&(current, _)| current == cue).map_or(1.0, |(_, progress)| progress)
    }

    pub fn is_playing(&self) -> bool {
        self.current.is_some() && !self.paused
    }

    pub fn is_paused(&self) -> bool {
        self.current.is_some() && self.paused
    }

    /// Drops whatever is under way, so that key presses never queue up.
    pub fn cue(&mut self, cue: Option<Cue>) {
        *self = Self {
            waiting: cue.filter(|_| self.speed != Speed::Off),
            speed: self.speed,
            ..Self::default()
        };
    }

    pub fn start(&mut self) {
        if let Some(cue) = self.waiting.take() {
            self.current = Some((cue, 0.0));
        }
    }

    /// Pauses or resumes. Returns false if nothing is under way.
    pub fn toggle(&mut self) -> bool {
        self.paused = self.is_playing();
        self.current.is_some()
    }

    pub fn advance(&mut self, time: Duration) {
        if let Some((_, progress)) = self.current.as_mut().filter(|_| !self.paused) {
            *progress += time.div_duration_f64(self.speed.stretch(Self::LENGTH));
        }
        self.current.take_if(|(_, progress)| *progress >= 1.0);
    }
}

/// Which second of the cache simulation is on screen.
#[derive(Debug, Default)]
pub struct SimClock {
    /// Changes whenever the simulation must start again.
    pub run: u32,
    pub second: u32,
    /// In a lesson the clock stops here, and the lab works this far ahead for the caption.
    pub horizon: Option<u32>,
    pub paused: bool,
    waited: Duration,
}

impl SimClock {
    pub const LESSON_SECONDS: u32 = 45;
    const SECOND: Duration = Duration::from_millis(125);

    pub fn restart(&mut self, horizon: Option<u32>) {
        *self = Self { run: self.run.wrapping_add(1), horizon, ..Self::default() };
    }

    /// Goes to the horizon, where the simulation already is, and stops there.
    pub fn finish(&mut self) {
        if let Some(horizon) = self.horizon.take() {
            (self.second, self.paused) = (horizon, true);
        }
    }

    pub fn until_next(&self, speed: Speed) -> Duration {
        speed.stretch(Self::SECOND).saturating_sub(self.waited)
    }

    pub fn advance(&mut self, time: Duration, speed: Speed) {
        if time < self.until_next(speed) {
            self.waited += time;
            return;
        }
        (self.second, self.waited) = (self.second + 1, Duration::ZERO);
        if Some(self.second) == self.horizon {
            self.finish();
        }
    }
}
