//! A picture in the few colours that sixel allows. Nearly all of it is flat colour, which must stay
//! exact, so the commonest colours are kept as they are and the soft edges take the nearest.

use std::cmp::Reverse;

use crate::paint::pixels::Pixmap;

type Pixel = [u8; 4];

/// The index of a pixel that is not painted.
pub const CLEAR: u8 = u8::MAX;

pub struct Indexed {
    pub colours: Vec<Pixel>,
    /// Row by row.
    pub indices: Vec<u8>,
    pub width: usize,
}

/// Colours that differ only in their last bits.
#[derive(Clone, Copy, Default)]
struct Family {
    pixels: usize,
    /// The member that has the longest run.
    colour: Pixel,
    longest: usize,
}

fn family_of([red, green, blue, _]: Pixel) -> usize {
    usize::from(red >> 3) << 10 | usize::from(green >> 3) << 5 | usize::from(blue >> 3)
}

impl Indexed {
    pub fn new(pixmap: &Pixmap, most_colours: usize) -> Self {
        let (pixels, _) = pixmap.data().as_chunks::<4>();
        let runs = Vec::from_iter(pixels.chunk_by(Pixel::eq).map(|run| (run[0], run.len())));
        let mut families = vec![Family::default(); 1 << 15];
        for &(colour, length) in &runs {
            let family = &mut families[family_of(colour)];
            family.pixels += length;
            if length > family.longest {
                family.colour = colour;
                family.longest = length;
            }
        }
        families.retain(|family| family.pixels > 0);
        families.sort_by_key(|family| Reverse(family.pixels));
        let kept = families.iter().take(most_colours.min(CLEAR.into()));
        let colours = Vec::from_iter(kept.map(|family| family.colour));

        let mut index_of = vec![0; 1 << 15];
        for family in &families {
            index_of[family_of(family.colour)] = nearest(&colours, family.colour);
        }
        let mut indices = Vec::with_capacity(pixels.len());
        for (colour, length) in runs {
            indices.resize(indices.len() + length, index_of[family_of(colour)]);
        }
        Self { colours, indices, width: pixmap.width() as usize }
    }
}

fn nearest(colours: &[Pixel], wanted: Pixel) -> u8 {
    let distance = |colour: &Pixel| -> u32 {
        colour.iter().zip(wanted).map(|(&own, other)| u32::from(own.abs_diff(other)).pow(2)).sum()
    };
    let best = (0..=u8::MAX).zip(colours).min_by_key(|(_, colour)| distance(colour));
    best.map_or(0, |(index, _)| index)
}
