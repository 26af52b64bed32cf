//! The nearest of the 256 terminal colours, by hue first: hue is what tells one node from another,
//! and the plain nearest colour turns a dimmed blue into purple or grey.

use crate::paint::Rgb;

const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// Never one of the first 16, which each terminal theme redefines.
pub fn nearest(colour: Rgb) -> u8 {
    let mut wanted = Opponents::of(colour);
    // The faint tint of a grey is not a hue to keep.
    if wanted.chroma() < 18.0 {
        wanted = Opponents { red: 0.0, green: 0.0, ..wanted };
    }
    let scored = (16..=255).map(|index| (index, wanted.distance_to(Opponents::of(entry(index)))));
    scored.min_by(|(_, x), (_, y)| x.total_cmp(y)).map_or(16, |(index, _)| index)
}

fn entry(index: u8) -> Rgb {
    let level = |digit: u8| LEVELS[usize::from((index - 16) / digit % 6)];
    match index.checked_sub(232) {
        Some(step) => Rgb(8 + 10 * step, 8 + 10 * step, 8 + 10 * step),
        None => Rgb(level(36), level(6), level(1)),
    }
}

/// Lightness, and two axes on which the angle is the hue.
#[derive(Clone, Copy)]
struct Opponents {
    light: f32,
    /// Against green and blue.
    red: f32,
    /// Against blue.
    green: f32,
}

impl Opponents {
    fn of(Rgb(red, green, blue): Rgb) -> Self {
        let [red, green, blue] = [red, green, blue].map(f32::from);
        Self {
            light: 0.3 * red + 0.59 * green + 0.11 * blue,
            red: (2.0 * red - green - blue) / 3.0,
            green: (green - blue) * 0.577,
        }
    }

    /// How far it is from grey.
    fn chroma(self) -> f32 {
        self.red.hypot(self.green)
    }

    /// A wrong hue counts for most, then a duller colour, and a more vivid one for least.
    fn distance_to(self, other: Self) -> f32 {
        let duller = self.chroma() - other.chroma();
        let apart = (self.red - other.red).powi(2) + (self.green - other.green).powi(2);
        let hue = apart - duller.powi(2);
        let chroma_weight = if duller > 0.0 { 4.0 } else { 0.6 };
        (self.light - other.light).powi(2) + chroma_weight * duller.powi(2) + 6.0 * hue
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn xterms_own_colours_keep_their_numbers() {
        assert_eq!(
            [Rgb(255, 135, 0), Rgb(95, 175, 255), Rgb(128, 128, 128)].map(nearest),
            [208, 75, 244]
        );
    }
}
