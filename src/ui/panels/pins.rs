//! The list of pinned keys.

use crate::text::shorten;
use crate::ui::canvas::span;
use crate::ui::names::tag;
use crate::ui::ring::Scene;
use crate::ui::{Area, Canvas};

/// Each with its owner, and its old owner if the last change moved it.
pub fn draw(canvas: &mut Canvas, area: Area, Scene { app, analysis, side, .. }: Scene) {
    let theme = canvas.theme;
    for (mut row, key) in area.rows().zip(app.state().pins.iter().rev()) {
        let (owner, position) =
            (side.after.owner(key.as_bytes()), side.after.position(key.as_bytes()));
        canvas.explain_one_of("pin", row, |lang| lang.means_pin(shorten(key, 24), position));
        let was = side.before.as_ref().and_then(|before| before.owner(key.as_bytes()));
        let mut route =
            vec![owner.map_or(span("-", theme.bold(theme.bad)), |node| tag(canvas, node))];
        if let Some(was) = was.filter(|was| Some(&was.name) != owner.map(|node| &node.name)) {
            route.insert(0, span(format!("{} → ", was.tag()), theme.quiet()));
        }
        if analysis.is_lost(key.as_bytes()) {
            route = vec![span(format!("✗ {}", canvas.lang.lost_word()), theme.bold(theme.bad))];
        }
        row.w = row.w.min(30);
        canvas.line(row.take_right(canvas.spans_width(&route)), &route);
        canvas.label(
            row,
            format!("◉ {}", shorten(key, (row.w - 3).max(0) as usize)),
            theme.plain(),
        );
    }
}
