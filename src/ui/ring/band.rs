//! The band. Each cell is sampled 8 by 8 and given the block glyph that fits its part of the ring
//! best, which is what makes the ring round.

use std::sync::LazyLock;

use ratatui::style::Modifier;

use super::Picture;
use super::recolouring::Patch;
use crate::app::{Focus, View};
use crate::ui::braille::Braille;
use crate::ui::glyphs::{FROM_BOTTOM, FROM_LEFT};
use crate::ui::{Area, Canvas, Rgb};

/// A cell that is covered this fully, of 64, is treated as whole and may show two owners.
const WHOLE: u32 = 54;

/// Bit `8 × row + column` is set where `covered` holds.
fn mask(covered: impl Fn(u32, u32) -> bool) -> u64 {
    (0..64).filter(|bit| covered(bit % 8, bit / 8)).fold(0, |mask, bit| mask | 1 << bit)
}

/// Each glyph, whether it is drawn in reverse, and what it then covers.
static SHAPES: LazyLock<Vec<(char, bool, u64)>> = LazyLock::new(|| {
    let mut shapes =
        vec![(' ', false, 0), ('▀', false, mask(|_, y| y < 4)), ('▐', false, mask(|x, _| x >= 4))];
    for eighths in 1..8 {
        for (glyph, mask) in [
            (FROM_BOTTOM[eighths as usize], mask(|_, y| y >= 8 - eighths)),
            (FROM_LEFT[eighths as usize], mask(|x, _| x < eighths)),
        ] {
            shapes.extend([(glyph, false, mask), (glyph, true, !mask)]);
        }
    }
    for (quarter, rest, right, low) in [
        ('▘', '▟', false, false),
        ('▝', '▙', true, false),
        ('▖', '▜', false, true),
        ('▗', '▛', true, true),
    ] {
        let mask = mask(|x, y| (x >= 4) == right && (y >= 4) == low);
        shapes.extend([(quarter, false, mask), (rest, false, !mask)]);
    }
    shapes
});

/// Draws the part of a cell that `covered` marks.
pub fn fill(canvas: &mut Canvas, x: i32, y: i32, covered: u64, colour: Rgb) {
    let theme = canvas.theme;
    if covered.count_ones() >= if theme.look.ascii { 32 } else { WHOLE } {
        return canvas.put(x, y, ' ', theme.chip(colour));
    }
    let best = SHAPES.iter().min_by_key(|(.., shape)| (shape ^ covered).count_ones());
    if let Some(&(glyph, reversed, _)) = best.filter(|shape| shape.0 != ' ' && !theme.look.ascii) {
        let reversed = if reversed { Modifier::REVERSED } else { Modifier::empty() };
        canvas.put(x, y, glyph, theme.ink(colour).add_modifier(reversed));
    }
}

pub fn draw(canvas: &mut Canvas, picture: &Picture) {
    let (circle, theme) = (picture.circle, canvas.theme);
    if picture.side.after.placement().arcs().is_none() {
        // This scheme scatters neighbouring keys, so the circle is only a guide.
        let (mut guide, steps) = (Braille::default(), (circle.outer * 14.0) as i32);
        for step in 0..steps {
            guide.dot(
                circle.at(f64::from(step) / f64::from(steps), circle.outer - 0.5),
                theme.muted,
            );
        }
        return guide.draw_behind(canvas);
    }

    let position = |x: f64, y: f64| picture.position(circle.turn_of((x, y)));
    let patch_at = |x: f64, y: f64| picture.recolouring.patch(position(x, y));
    let lit = |patch: Patch| match picture.app.state().focus {
        Focus::Change if picture.shows_change() => patch.changed,
        Focus::Trace => false,
        _ => patch.owner.is_some() && patch.owner == picture.selected,
    };
    // The chosen node's arcs are thicker, or on a dense ring the others step back. So does
    // whatever is outside the zoom strip.
    let dense = picture.is_dense();
    let colour = |x: f64, y: f64| {
        let (patch, state) = (patch_at(x, y), &picture.app.state());
        let recedes = match state.zoom.filter(|_| state.view == View::Ring) {
            Some(zoom) => zoom.offset(position(x, y), picture.analysis.keys.hash()).is_none(),
            None => state.focus == Focus::Selection && dense && !lit(patch),
        };
        let at_rest = picture.recolouring.beats.flight >= 1.0;
        theme.fade(
            picture.recolouring.colour(patch, theme),
            if recedes && at_rest { 0.45 } else { 0.0 },
        )
    };
    for (x, y) in circle.bounds().cells() {
        let (left, top) = (f64::from(x), f64::from(y));
        let (middle_x, middle_y) = (left + 0.5, top + 0.5);
        if !(circle.inner - 3.0..circle.outer + 1.5)
            .contains(&circle.radius_of((middle_x, middle_y)))
        {
            continue;
        }
        let patch = patch_at(middle_x, middle_y);
        let thicker =
            picture.app.state().focus == Focus::Selection && lit(patch) && !dense && !theme.mono;
        let inner = circle.inner - if thicker { 1.5 } else { 0.0 };
        let covered = mask(|column, row| {
            let sample =
                (left + (f64::from(column) + 0.5) / 8.0, top + (f64::from(row) + 0.5) / 8.0);
            (inner..circle.outer).contains(&circle.radius_of(sample))
        });
        let node = patch.owner.map(|id| &picture.side.migration[id].node);
        if let Some(node) = node.filter(|_| covered.count_ones() >= 32) {
            canvas.selects(Area::new(x, y, 1, 1), node);
        }
        if theme.mono {
            // With no colours, the band is written in its owners' letters.
            let letter = node.and_then(|node| node.tag().chars().last()).unwrap_or('·');
            if covered.count_ones() >= 32 {
                canvas.put(
                    x,
                    y,
                    letter,
                    if lit(patch) { theme.chip(theme.text) } else { theme.rule().reversed() },
                );
            }
            continue;
        }
        if covered.count_ones() >= WHOLE && !theme.look.ascii {
            match [0.25, 0.75].map(|down| colour(middle_x, top + down)) {
                [upper, lower] if upper == lower => fill(canvas, x, y, covered, upper),
                [upper, lower] => canvas.put(x, y, '▄', theme.ink_on(lower, upper)),
            }
        } else if covered != 0 {
            fill(canvas, x, y, covered, colour(middle_x, middle_y));
        }
    }
}
