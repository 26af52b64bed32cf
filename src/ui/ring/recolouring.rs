//! The three beats of a change, and who appears to own a position during them.

use super::Scene;
use crate::engine::{Position, ShiftId, Whereabouts};
use crate::ui::{Rgb, Theme};

/// How far each beat has come, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Beats {
    /// The affected arcs and keys light up.
    pub light: f64,
    /// The new owner's colour sweeps over them.
    pub sweep: f64,
    /// Tokens fly, and the bars grow.
    pub flight: f64,
}

impl Beats {
    pub fn at(progress: f64) -> Self {
        let beat = |from: f64, to: f64| ((progress - from) / (to - from)).clamp(0.0, 1.0);
        Self { light: beat(0.0, 0.14), sweep: beat(0.2, 0.46), flight: beat(0.46, 1.0) }
    }

    /// How much of the moved load has arrived.
    pub fn landed(self) -> f64 {
        ease(((self.flight - 0.3) / 0.7).max(0.0))
    }
}

pub fn ease(t: f64) -> f64 {
    t * t * (3.0 - 2.0 * t)
}

/// What one position looks like.
#[derive(Clone, Copy, PartialEq)]
pub struct Patch {
    /// Its owner at this moment.
    pub owner: Option<ShiftId>,
    /// Whether its keys have another owner or, with replicas, are being copied.
    pub changed: bool,
    /// Whether its keys have lost every copy.
    pub lost: bool,
    /// Whether the animation has reached it.
    pub swept: bool,
}

pub struct Recolouring<'a> {
    scene: Scene<'a>,
    pub beats: Beats,
}

impl<'a> Recolouring<'a> {
    pub fn new(scene: Scene<'a>) -> Self {
        Self { scene, beats: scene.beats }
    }

    pub fn patch(&self, position: Position) -> Patch {
        let patch = self.of_owners(position);
        match self.scene.whereabouts(position) {
            None => patch,
            Some(Whereabouts::Lost) => Patch { lost: true, ..patch },
            Some(Whereabouts::Held { owed, .. }) => Patch { changed: !owed.is_empty(), ..patch },
        }
    }

    fn of_owners(&self, position: Position) -> Patch {
        if !self.scene.has_owners() {
            return Patch { owner: None, changed: false, lost: false, swept: true };
        }
        let after = self.scene.side.after.placement();
        let owner = after.owner_at(position).map(|id| self.scene.side.migration.of_after(id));
        // Under another hash a position meant other keys, so there is nothing to compare.
        let comparable = self
            .scene
            .side
            .before
            .as_ref()
            .filter(|it| it.cluster().key_hash() == after.cluster().key_hash());
        let Some(earlier) = comparable.map(|census| census.placement()) else {
            return Patch { owner, changed: false, lost: false, swept: true };
        };
        let before = earlier.owner_at(position).map(|id| self.scene.side.migration.of_before(id));
        // The colour spreads backwards from the end of each arc, where its new point is.
        let depth = || match (earlier.arcs(), after.arcs()) {
            (Some(old), Some(new)) => {
                let (old, new) = (old.span_at(position), new.span_at(position));
                let (first, last) = (old.first.max(new.first).0, old.last.min(new.last).0);
                f64::from(last - position.0) / (f64::from(last - first) + 1.0)
            }
            _ => f64::from(position.0) / after.cluster().key_hash().circle() as f64,
        };
        let swept = before == owner || self.beats.sweep >= 1.0 || depth() < self.beats.sweep;
        Patch {
            owner: if swept { owner } else { before },
            changed: before != owner,
            lost: false,
            swept,
        }
    }

    /// What is about to change glows, and the rest steps back until the tokens land.
    pub fn colour(&self, patch: Patch, theme: &Theme) -> Rgb {
        let own =
            patch.owner.map_or(theme.faint, |id| theme.colour(&self.scene.side.migration[id].node));
        match (patch.changed, patch.swept) {
            (_, true) if patch.lost => theme.bad,
            (true, false) => own.towards(theme.text, 0.55 * self.beats.light),
            (false, _) => theme.fade(own, 0.45 * self.beats.light * (1.0 - self.beats.landed())),
            (true, true) => own,
        }
    }
}
