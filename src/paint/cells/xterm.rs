//! The nearest of the 256 terminal colours, by hue first: hue is what tells one node from another,
//! and the plain nearest colour turns a dimmed blue into purple or grey.

use crate::paint::Rgb;

const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// Never one of the first 16, which each terminal theme redefines.
pub fn nearest(colour: Rgb) -> u8 {
    let (light, a, b) = opponents(colour);
    // The faint tint of a grey is not a hue to keep.
    let (a, b) = if a.hypot(b) < 18.0 { (0.0, 0.0) } else { (a, b) };
    let distance = |index: u8| {
        let (other_light, other_a, other_b) = opponents(entry(index));
        let duller = a.hypot(b) - other_a.hypot(other_b);
        let hue = (a - other_a).powi(2) + (b - other_b).powi(2) - duller.powi(2);
        (light - other_light).powi(2)
            + if duller > 0.0 { 4.0 } else { 0.6 } * duller.powi(2)
            + 6.0 * hue
    };
    let scored = (16..=255).map(|index| (index, distance(index)));
    scored.min_by(|x, y| x.1.total_cmp(&y.1)).map_or(16, |(index, _)| index)
}

fn entry(index: u8) -> Rgb {
    let level = |digit: u8| LEVELS[usize::from((index - 16) / digit % 6)];
    match index.checked_sub(232) {
        Some(step) => Rgb(8 + 10 * step, 8 + 10 * step, 8 + 10 * step),
        None => Rgb(level(36), level(6), level(1)),
    }
}

/// Lightness, and two axes on which the angle is the hue.
fn opponents(Rgb(red, green, blue): Rgb) -> (f32, f32, f32) {
    let [red, green, blue] = [red, green, blue].map(f32::from);
    (
        0.3 * red + 0.59 * green + 0.11 * blue,
        (2.0 * red - green - blue) / 3.0,
        (green - blue) * 0.577,
    )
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
