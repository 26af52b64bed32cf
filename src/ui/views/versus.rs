//! View 2: the scheme beside `hash % N`, with the same keys and the same change.

use crate::app::{App, Results, Transition, sentences};
use crate::engine::Shift;
use crate::text::{count, ratio, share, shorten};
use crate::ui::canvas::span;
use crate::ui::headline::Headline;
use crate::ui::panels::answer;
use crate::ui::ring::Scene;
use crate::ui::{Area, Canvas, pictures};

/// The least height at which the loads are drawn too.
const ROOMY: i32 = 24;

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, results: &Results) {
    let (theme, lang, analysis) = (canvas.theme, canvas.lang, results.analysis);
    let pin = app.state().pins.last();
    for (half, side) in area.pair().into_iter().zip([Some(&analysis.ours), results.modulo]) {
        if half != area.pair()[0] && !analysis.has_rival() {
            super::explain(canvas, half, &lang.no_rival());
            continue;
        }
        let Some(side) = side else {
            super::waiting(canvas, half);
            continue;
        };
        let (top, rest) = half.inset(1, 0).split_top(Headline::rows_in(area));
        let mut headline = answer::moved(canvas, analysis, side);
        headline.notes.insert(0, span(answer::disturbance(side).1(lang), theme.plain()));
        if side.before.is_none() {
            headline.figure[0].1 = theme.muted;
            headline.notes = vec![span(lang.nothing_changed(), theme.quiet())];
        }
        headline.draw_wide(canvas, top);

        let (picture, mut below) =
            rest.split_bottom(i32::from(half.h >= ROOMY) + i32::from(pin.is_some()));
        pictures::draw(
            canvas,
            picture.split_top((picture.h > 13).into()).1,
            Scene::new(app, analysis, side, false),
        );
        if let Some(key) = pin {
            let (row, arithmetic) = (
                below.take_row(),
                sentences::arithmetic(&side.after, key.as_bytes(), &analysis.labels, lang),
            );
            let key = shorten(key, (row.w - canvas.width(&arithmetic) - 2).clamp(0, 24) as usize);
            let label = if key.is_empty() { key } else { format!("{key}: ") };
            canvas.line(row, &[span(label, theme.quiet()), span(arithmetic, theme.strong())]);
        }
        if below.h > 0 {
            loads(canvas, below, side);
        }
    }
}

/// The loads end to end, each as wide as its share.
fn loads(canvas: &mut Canvas, mut row: Area, side: &Transition) {
    let (theme, lang) = (canvas.theme, canvas.lang);
    let Some(balance) = side.after.balance() else {
        return canvas.label(row, lang.no_owner_short(), theme.bold(theme.bad));
    };
    let peak = lang.peak(ratio(balance.peak));
    canvas.explain(row, |lang| lang.means_peak(ratio(balance.peak), share(balance.sigma)));
    canvas.label_right(row.take_right(canvas.width(&peak) + 1), peak, theme.plain());
    let with_load = |shift: &Shift| format!("{} {}", shift.node.tag(), count(shift.keys));
    let fits = |shift: &Shift| {
        f64::from(canvas.width(&with_load(shift)) + 1) <= side.share(shift.keys) * f64::from(row.w)
    };
    let numbered = side.migration.nodes.iter().filter(|shift| shift.keys > 0).all(fits);
    let tagged = side.migration.nodes.len() as i32 * 2 <= row.w;
    let (mut sum, mut from) = (0, 0);
    for shift in &side.migration.nodes {
        sum += shift.keys;
        let to = (side.share(sum) * f64::from(row.w)).round() as i32;
        let (piece, style) =
            (Area::new(row.x + from, row.y, to - from, row.h), theme.node_chip(&shift.node));
        piece.cells().for_each(|(x, y)| canvas.put(x, y, ' ', style));
        let label = if numbered { with_load(shift) } else { shift.node.tag().into() };
        if tagged && canvas.width(&label) <= piece.w {
            canvas.label_centred(piece, &label, style);
        }
        from = to;
    }
}
