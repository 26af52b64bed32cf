//! The band. Each cell is sampled 8 by 8 and given the block glyph that fits its part of the ring
//! best, which is what makes the ring round.

use std::sync::LazyLock;

use ratatui::style::Modifier;

use super::Picture;
use super::recolouring::Patch;
use crate::app::{Focus, View};
use crate::engine::Position;
use crate::text::Lang;
use crate::ui::braille::Braille;
use crate::ui::glyphs::{FROM_BOTTOM, FROM_LEFT};
use crate::ui::{Area, Canvas, Rgb, Theme};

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

/// `selects` says whether a click on an arc selects its owner.
pub fn draw(canvas: &mut Canvas, picture: &Picture, selects: bool) {
    let circle = picture.circle;
    let mut guide = Braille::default();
    let (banded, steps) =
        (picture.side.after.placement().arcs().is_some(), (circle.outer * 14.0) as i32);
    // Where no stretch has one owner, or no hash can fall, the circle is only a guide.
    for turn in (0..steps).map(|step| f64::from(step) / f64::from(steps)) {
        if !banded || picture.position(turn).is_none() {
            guide.dot(circle.at(turn, circle.outer - 1.0), canvas.theme.muted);
        }
    }
    let near = |&(x, y): &(i32, i32)| {
        (circle.inner - 3.0..circle.outer + 1.5).contains(&circle.radius_of(middle(x, y)))
    };
    for (x, y) in circle.bounds().cells().filter(|_| banded).filter(near) {
        draw_cell(canvas, picture, x, y, selects);
    }
    guide.draw_behind(canvas);
}

fn middle(x: i32, y: i32) -> (f64, f64) {
    (f64::from(x) + 0.5, f64::from(y) + 0.5)
}

fn draw_cell(canvas: &mut Canvas, picture: &Picture, x: i32, y: i32, selects: bool) {
    let (circle, theme, (middle_x, middle_y)) = (picture.circle, canvas.theme, middle(x, y));
    let Some(position) = picture.position(circle.turn_of((middle_x, middle_y))) else { return };
    let patch = picture.recolouring.patch(position);
    // The band is thicker wherever the chosen node stores the keys.
    let thicker = picture.scene.app.state().focus == Focus::Selection
        && !picture.is_dense()
        && !theme.mono
        && is_lit(picture, position, patch);
    let inner = circle.inner - if thicker { 1.8 } else { 0.0 };
    let covered = mask(|column, row| {
        let sample = (
            f64::from(x) + (f64::from(column) + 0.5) / 8.0,
            f64::from(y) + (f64::from(row) + 0.5) / 8.0,
        );
        (inner..circle.outer).contains(&circle.radius_of(sample))
    });
    let node = patch.owner.map(|id| &picture.side.migration[id].node);
    // What is lost leaves a hole in the band.
    let is_hole = patch.lost && patch.swept;
    if covered.count_ones() >= 32 {
        let area = Area::new(x, y, 1, 1);
        node.filter(|_| selects).inspect(|node| canvas.selects(area, node));
        if picture.scene.has_owners() {
            canvas.explain_one_of("arc", area, |lang| meaning(picture, position, lang));
        }
        if is_hole {
            return canvas.put(x, y, '✗', theme.bold(theme.bad));
        }
        if theme.mono {
            // With no colours, the band is written in its owners' letters.
            let letter = node.and_then(|node| node.tag().chars().last()).unwrap_or('·');
            let style = if !picture.scene.has_owners() {
                theme.rule()
            } else if is_lit(picture, position, patch) {
                theme.chip(theme.text)
            } else {
                theme.rule().reversed()
            };
            return canvas.put(x, y, letter, style);
        }
    }
    let colour = |y: f64| match picture
        .selected
        .filter(|_| thicker && circle.radius_of((middle_x, y)) < circle.inner)
    {
        Some(id) => theme.colour(&picture.side.migration[id].node),
        None => colour(
            picture,
            picture.position(circle.turn_of((middle_x, y))).unwrap_or(position),
            theme,
        ),
    };
    if covered.count_ones() >= WHOLE && !theme.look.ascii {
        match [middle_y - 0.25, middle_y + 0.25].map(colour) {
            [upper, lower] if upper == lower => fill(canvas, x, y, covered, upper),
            [upper, lower] => canvas.put(x, y, '▄', theme.ink_on(lower, upper)),
        }
    } else if covered != 0 && !theme.mono && !is_hole {
        fill(canvas, x, y, covered, colour(middle_y));
    }
}

/// Whether a position is what the picture is about: changed, or stored on the chosen node.
fn is_lit(picture: &Picture, position: Position, patch: Patch) -> bool {
    let (side, placement) = (picture.side, picture.side.after.placement());
    match picture.selected {
        _ if picture.scene.shows_change() => patch.changed,
        _ if patch.lost => false,
        Some(id) if placement.cluster().settings().replicas > 1 => {
            side.migration[id].id.is_some_and(|id| placement.holders(b"", position).contains(&id))
        }
        selected => selected.is_some() && patch.owner == selected,
    }
}

/// On a dense ring the others step back from the chosen node. So does what is outside the zoom strip.
fn colour(picture: &Picture, position: Position, theme: &Theme) -> Rgb {
    let (patch, state) = (picture.recolouring.patch(position), picture.scene.app.state());
    let recedes = match state.zoom.filter(|_| state.view == View::Ring) {
        Some(zoom) => zoom.offset(position, picture.scene.analysis.keys.hash()).is_none(),
        None => {
            state.focus == Focus::Selection
                && picture.is_dense()
                && !is_lit(picture, position, patch)
        }
    };
    let at_rest = picture.recolouring.beats.flight >= 1.0;
    theme
        .fade(picture.recolouring.colour(patch, theme), if recedes && at_rest { 0.45 } else { 0.0 })
}

fn meaning(picture: &Picture, position: Position, lang: Lang) -> String {
    if picture.recolouring.patch(position).lost {
        return lang.means_lost_arc();
    }
    let placement = picture.side.after.placement();
    let Some(span) = placement.arcs().map(|arcs| arcs.span_at(position)) else {
        return String::new();
    };
    let keys = lang.keys(picture.scene.analysis.keys.between(span.first, span.last).len() as u64);
    let owner = span.owner.map_or(lang.nobody(), |id| placement.cluster()[id].tag().into());
    lang.means_arc(span.first, span.last, keys, owner)
}
