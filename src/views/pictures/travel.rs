//! Dots that stand for keys on their way from one machine to another.

use crate::scene::{Board, Ink, Shape, Sign, Spot, ease};

/// The part of the flight that one dot spends on its way.
const AIRTIME: f64 = 0.5;

/// Shares out one dot for every `unit` keys, by largest remainder. Any keys at all get one.
pub fn apportion(groups: &[u64], unit: u64) -> Vec<u64> {
    let mut dots: Vec<u64> = groups.iter().map(|keys| keys / unit).collect();
    let keys: u64 = groups.iter().sum();
    let total = ((keys + unit / 2) / unit).max(keys.min(1));
    let mut order: Vec<usize> = (0..groups.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(groups[index] % unit));
    let spare = total - dots.iter().sum::<u64>();
    for index in order.into_iter().take(spare as usize) {
        dots[index] += 1;
    }
    dots
}

/// From 0 to 1. Multiples of the golden ratio spread evenly, and are the same in every frame.
pub fn scatter(serial: u64) -> f64 {
    (serial as f64 * 0.618_034).fract()
}

/// How far a dot has come when the whole flight has come to `flight`. `order` runs from 0 for the
/// first to leave to 1 for the last.
pub fn flown(flight: f64, order: f64) -> f64 {
    ease((flight - order * (1.0 - AIRTIME)) / AIRTIME)
}

/// It can be seen only on its way. It is in the scene all the same, so that a film can follow it.
pub fn lay_out(board: &mut Board, centre: Spot, flown: f64, ink: Ink) {
    let opacity = (flown * 30.0).min((1.0 - flown) * 30.0).min(1.0);
    board.add(Shape::Dot { centre, radius: 0.46, sign: Sign::Bead }, ink.faded_to(opacity));
}

#[cfg(test)]
mod tests {
    #[test]
    fn dots_follow_the_flows() {
        assert_eq!(super::apportion(&[935, 479, 0, 542, 782], 100), [9, 5, 0, 5, 8]);
        assert_eq!(super::apportion(&[40, 45, 30, 35], 100), [1, 1, 0, 0]);
    }
}
