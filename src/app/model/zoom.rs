use serde::{Deserialize, Serialize};

use crate::app::Direction;
use crate::engine::{KeyHash, Position};

/// The strip never shows fewer positions than this.
const FINEST: u64 = 16;

/// The stretch of the circle that the strip shows. It may cross 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zoom {
    /// Its middle, on a circle of 2^32 whatever the scheme's is.
    pub centre: u32,
    /// The magnification is 2 to this power.
    pub level: u32,
}

impl Zoom {
    pub fn on(position: Position, hash: KeyHash, level: u32) -> Self {
        Self { centre: position.widened(hash.circle()).0, level }
    }

    /// How many positions it shows.
    pub fn width(self, hash: KeyHash) -> u64 {
        hash.circle() >> self.level.min(deepest(hash))
    }

    /// The position that lies `offset` from its left edge.
    pub fn at(self, offset: u64, hash: KeyHash) -> Position {
        let centre = (u64::from(self.centre) * hash.circle()) >> 32;
        Position(((centre + hash.circle() - self.width(hash) / 2 + offset) % hash.circle()) as u32)
    }

    /// How far from its left edge a position is, if it is shown.
    pub fn offset(self, position: Position, hash: KeyHash) -> Option<u64> {
        let offset =
            (u64::from(position.0) + hash.circle() - u64::from(self.at(0, hash).0)) % hash.circle();
        (offset < self.width(hash)).then_some(offset)
    }

    /// The inclusive ranges that a run of offsets covers: none, one, or two if it crosses 0.
    pub fn ranges(self, offsets: std::ops::Range<u64>, hash: KeyHash) -> Vec<(Position, Position)> {
        if offsets.is_empty() {
            return vec![];
        }
        let first = self.at(offsets.start, hash);
        let last = self.at(offsets.end - 1, hash);
        let top = Position((hash.circle() - 1) as u32);
        if first <= last { vec![(first, last)] } else { vec![(first, top), (Position(0), last)] }
    }

    pub fn magnified(self, direction: Direction, hash: KeyHash) -> Self {
        let level = match direction {
            Direction::Forward => self.level.saturating_add(1),
            Direction::Back => self.level.saturating_sub(1),
        };
        Self { level: level.min(deepest(hash)), ..self }
    }

    /// Moves by an eighth of its width.
    pub fn panned(self, direction: Direction, hash: KeyHash) -> Self {
        let step = Position((self.width(hash) / 8) as u32).widened(hash.circle()).0;
        let step = if direction == Direction::Forward { step } else { step.wrapping_neg() };
        Self { centre: self.centre.wrapping_add(step), ..self }
    }
}

fn deepest(hash: KeyHash) -> u32 {
    (hash.circle() / FINEST).max(1).ilog2()
}
