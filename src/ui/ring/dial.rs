//! The band as something to take hold of.

use std::f64::consts::TAU;

use super::Picture;
use super::circle::Circle;
use crate::app::{Action, Grip, Pointer};
use crate::engine::{Feature, Position};

/// How near a point a finger must come, in columns along the band.
const REACH: f64 = 3.0;

pub struct Dial {
    circle: Circle,
    size: u64,
    /// Each point's angle, clockwise from the top.
    points: Vec<(f64, Grip)>,
}

impl Dial {
    /// There is none where points cannot be placed by hand, or are too many to tell apart.
    pub(super) fn of(picture: &Picture) -> Option<Self> {
        let (placement, cluster) = (picture.side.after.placement(), picture.side.after.cluster());
        let movable = picture.scene.labelled
            && cluster.scheme().supports(Feature::Positions)
            && !picture.is_dense();
        let points = placement.ring().filter(|_| movable)?.points();
        let grip = |point: crate::engine::Point| {
            (
                picture.turn(point.position),
                Grip::Point(cluster[point.node].name.clone(), point.number),
            )
        };
        Some(Self {
            circle: picture.circle,
            size: picture.size,
            // With no owners drawn, a press is an answer and takes hold of nothing.
            points: points.map(grip).filter(|_| picture.scene.has_owners()).collect(),
        })
    }

    pub fn position(&self, pointer: Pointer) -> Position {
        Position(
            ((self.circle.turn_of(middle(pointer)) * self.size as f64).round() as u64 % self.size)
                as u32,
        )
    }

    /// On or near the band: the nearest point, or else the empty place. The middle third of a gap
    /// always counts as empty, if it is wide enough to aim at.
    pub fn press(&self, pointer: Pointer) -> Option<Action> {
        let (circle, turn) = (self.circle, self.circle.turn_of(middle(pointer)));
        if !(circle.inner - 1.5..circle.outer + 2.0).contains(&circle.radius_of(middle(pointer))) {
            return None;
        }
        let nearest = |side: f64| {
            let away = |point: &(f64, Grip)| {
                (side * (point.0 - turn)).rem_euclid(1.0) * TAU * circle.outer
            };
            self.points
                .iter()
                .map(|point| (away(point), &point.1))
                .min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let grip = nearest(1.0).zip(nearest(-1.0)).and_then(|(ahead, behind)| {
            let (distance, grip) = if ahead.0 <= behind.0 { ahead } else { behind };
            (distance <= ((ahead.0 + behind.0) / 3.0).clamp(1.5, REACH)).then(|| grip.clone())
        });
        Some(Action::Grab(grip.unwrap_or(Grip::Place(self.position(pointer)))))
    }
}

fn middle(Pointer { x, y }: Pointer) -> (f64, f64) {
    (x, y / 2.0)
}
