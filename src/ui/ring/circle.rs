use std::f64::consts::TAU;

use crate::ui::{Area, Canvas};

/// Where the ring is. Lengths are in cell widths, and a cell is taken to be twice as tall as wide.
/// Angles are in turns, clockwise from the top.
#[derive(Clone, Copy)]
pub struct Circle {
    x: f64,
    y: f64,
    pub outer: f64,
    pub inner: f64,
}

impl Circle {
    pub fn inside(area: Area, labelled: bool) -> Self {
        let (across, down) = if labelled {
            (if area.w < 2 * area.h + 6 && area.h > 18 { 4 } else { 5 }, 2)
        } else {
            (1, 0)
        };
        let outer = f64::from((area.w / 2 - across).min(area.h - down).max(4));
        let thickness = (outer / 10.0).clamp(2.0, 6.0).round();
        let (x, y) = (f64::from(area.x + area.w / 2), f64::from(area.y) + f64::from(area.h) / 2.0);
        Self { x, y, outer, inner: outer - thickness }
    }

    pub fn centre(self) -> (f64, f64) {
        (self.x, self.y)
    }

    /// In cells.
    pub fn at(self, turn: f64, radius: f64) -> (f64, f64) {
        let (sin, cos) = (turn * TAU).sin_cos();
        (self.x + radius * sin, self.y - radius * cos / 2.0)
    }

    pub fn cell(self, turn: f64, radius: f64) -> (i32, i32) {
        cell(self.at(turn, radius))
    }

    pub fn radius_of(self, (x, y): (f64, f64)) -> f64 {
        let (across, down) = (x - self.x, (y - self.y) * 2.0);
        (across * across + down * down).sqrt()
    }

    pub fn turn_of(self, (x, y): (f64, f64)) -> f64 {
        ((x - self.x).atan2((self.y - y) * 2.0) / TAU).rem_euclid(1.0)
    }

    /// The cells that the ring can touch.
    pub fn bounds(self) -> Area {
        let (left, top) = cell((self.x - self.outer - 1.0, self.y - self.outer / 2.0 - 1.0));
        Area::new(left, top, 2 * self.outer as i32 + 3, self.outer as i32 + 3)
    }

    /// A label of `columns` whose near edge is at `radius`: beyond it if `side` is 1, and within it
    /// if `side` is -1.
    pub fn label(self, turn: f64, radius: f64, side: f64, columns: i32) -> Area {
        let (sin, cos) = (turn * TAU).sin_cos();
        let half = f64::from(columns) / 2.0;
        let (x, y) = self.at(turn, radius + side * cos.abs());
        let x = x + side * half * (sin * 1.6).clamp(-1.0, 1.0);
        Area::new((x - half).round() as i32, y.floor() as i32, columns, 1)
    }

    /// A blank place for a label outside the band, as near as possible to `turn`.
    pub fn room_outside(
        self,
        canvas: &Canvas,
        within: Area,
        turn: f64,
        columns: i32,
    ) -> Option<Area> {
        const TRIES: [(f64, f64); 11] = [
            (0.0, 0.0),
            (1.0, 0.0),
            (0.0, 1.2),
            (0.0, -1.2),
            (2.0, 0.0),
            (0.0, 2.4),
            (0.0, -2.4),
            (3.2, 0.0),
            (2.0, 2.0),
            (2.0, -2.0),
            (4.4, 0.0),
        ];
        let place = |(out, along): (f64, f64)| {
            self.label(turn + along / (TAU * self.outer), self.outer + 0.3 + out, 1.0, columns)
        };
        let is_free = |label: &Area| {
            within.holds(*label)
                && label
                    .inset(-1, 0)
                    .cells()
                    .all(|(x, y)| canvas.is_blank(x, y) || !within.contains(x, y))
        };
        TRIES.into_iter().map(place).find(is_free)
    }
}

pub fn cell((x, y): (f64, f64)) -> (i32, i32) {
    (x.floor() as i32, y.floor() as i32)
}
