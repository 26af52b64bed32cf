//! The keys: every n-th in order of position, just inside the band. They stay where they hash.

use std::collections::HashSet;

use super::Picture;
use super::flights::round_numbers;
use crate::engine::{Position, Whereabouts};
use crate::ui::{Area, Canvas};

/// Draws the dots, and returns how many keys each stands for.
pub fn draw(canvas: &mut Canvas, picture: &Picture) -> Option<u64> {
    let (theme, circle, positions) =
        (canvas.theme, picture.circle, picture.scene.analysis.keys.positions());
    let placement = picture.side.after.placement();
    let (first_lane, lanes) = (circle.inner - 1.5, (circle.outer / 2.5) as i32);

    // Dots that meet stack inwards. If a stack grows too deep, each dot must stand for more keys.
    let lay_out = |step: u64| {
        let mut taken = HashSet::new();
        let sample = positions.iter().skip(step as usize / 2).step_by(step as usize);
        let place = |&position: &u32| {
            let turn = picture.turn(Position(position));
            let mut cells =
                (0..lanes.max(2)).map(|lane| circle.cell(turn, first_lane - f64::from(lane)));
            Some((cells.find(|&cell| taken.insert(cell))?, Position(position)))
        };
        Some((step, sample.map(place).collect::<Option<Vec<_>>>()?))
    };
    let most = circle.inner * 5.0 * picture.scene.analysis.keys.hash().circle() as f64
        / picture.size as f64;
    let steps = round_numbers().take_while(|&step| step <= positions.len() as u64);
    let (step, mut dots) =
        steps.filter(|&step| positions.len() as f64 / step as f64 <= most).find_map(lay_out)?;

    dots.retain(|&((x, y), _)| canvas.is_blank(x, y));
    for ((x, y), position) in dots {
        let patch = picture.recolouring.patch(position);
        let glyph = match patch.owner {
            _ if patch.lost && patch.swept => '✗',
            // The scheme has moved the key, to an owner that its position does not tell.
            None if placement.hashes_again() => '◆',
            None => '×',
            Some(_)
                if patch.changed
                    && picture.scene.shows_change()
                    && picture.recolouring.beats.light > 0.3 =>
            {
                '◆'
            }
            Some(_) => '•',
        };
        let colour =
            if glyph == '×' { theme.bad } else { picture.recolouring.colour(patch, theme) };
        let owner = patch.owner.map(|id| picture.side.migration[id].node.tag());
        canvas.explain_one_of(
            if glyph == '•' { "key" } else { "odd key" },
            Area::new(x, y, 1, 1),
            |lang| match (glyph, owner, picture.scene.whereabouts(position)) {
                ('•', Some(owner), _) => lang.means_key(position, owner),
                (.., Some(Whereabouts::Lost)) => lang.means_lost_key(position),
                (_, Some(_), Some(Whereabouts::Held { owed, .. })) => {
                    let tags = owed.iter().map(|&id| placement.cluster()[id].tag());
                    lang.means_copied_key(position, lang.list(&Vec::from_iter(tags)))
                }
                (_, Some(owner), None) => lang.means_moved_key(position, owner),
                ('◆', None, _) => lang.means_rehashed_key(position),
                (_, None, _) => lang.means_unowned_key(position),
            },
        );
        let backdrop = picture.trace.is_some();
        canvas.put(x, y, glyph, theme.ink(theme.fade(colour, if backdrop { 0.5 } else { 0.0 })));
    }
    Some(step)
}
