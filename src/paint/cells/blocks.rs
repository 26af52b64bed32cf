//! The block glyph that fits a part of a cell best, which is what makes a ring round.

use std::sync::LazyLock;

use super::glyphs::{FROM_BOTTOM, FROM_LEFT};

/// A part of a cell. The cell is sampled 8 by 8, and bit `8 × row + column` is one sample.
pub type Mask = u64;

fn mask(is_covered: impl Fn(u32, u32) -> bool) -> Mask {
    (0..64).filter(|bit| is_covered(bit % 8, bit / 8)).fold(0, |mask, bit| mask | 1 << bit)
}

pub struct Block {
    pub glyph: char,
    /// Whether it is the glyph's background that covers the mask.
    pub is_reversed: bool,
    mask: Mask,
}

static BLOCKS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    let block = |glyph, mask| Block { glyph, is_reversed: false, mask };
    let mut blocks = vec![
        block(' ', 0),
        block('█', Mask::MAX),
        block('▀', mask(|_, y| y < 4)),
        block('▐', mask(|x, _| x >= 4)),
    ];
    for eighths in 1..8 {
        for (glyph, mask) in [
            (FROM_BOTTOM[eighths as usize], mask(|_, y| y >= 8 - eighths)),
            (FROM_LEFT[eighths as usize], mask(|x, _| x < eighths)),
        ] {
            blocks.extend([block(glyph, mask), Block { glyph, is_reversed: true, mask: !mask }]);
        }
    }
    for (quarter, rest, right, low) in [
        ('▘', '▟', false, false),
        ('▝', '▙', true, false),
        ('▖', '▜', false, true),
        ('▗', '▛', true, true),
    ] {
        let mask = mask(|x, y| (x >= 4) == right && (y >= 4) == low);
        blocks.extend([block(quarter, mask), block(rest, !mask)]);
    }
    blocks
});

/// The block that covers the most of `inside` and the least of `outside`.
pub fn best(inside: Mask, outside: Mask) -> &'static Block {
    let errors = |block: &&Block| (inside & !block.mask | outside & block.mask).count_ones();
    BLOCKS.iter().min_by_key(errors).expect("there are blocks")
}
