//! View 2: the scheme beside `hash % N`, with the same keys, change and keys per token.

use crate::app::{App, Cue, Results, Transition, sentences};
use crate::engine::Shift;
use crate::text::{count, ratio, share, shorten};
use crate::ui::canvas::span;
use crate::ui::ring::{self, Beats, Style, token_unit};
use crate::ui::{Area, Canvas, Rgb};

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, results: &Results) {
    let analysis = results.analysis;
    let (theme, lang) = (canvas.theme, canvas.lang);
    let sides = [Some(&analysis.ours), results.modulo];
    let most_moved = sides.iter().flatten().map(|side| side.migration.moved).max().unwrap_or(0);
    let unit = token_unit(most_moved, f64::from(area.h.min(area.w / 4)) * 5.0);
    let pin = app.state().pins.last();

    for ((half, side), (name, colour)) in
        area.halves().into_iter().zip(sides).zip(super::rivals(canvas, analysis))
    {
        let (picture, mut figures) = half.inset(1, 0).split_bottom(3 + i32::from(pin.is_some()));
        if half.x > area.x && !analysis.has_rival() {
            super::explain(canvas, half, &lang.no_rival());
            continue;
        }
        let Some(side) = side else {
            super::waiting(canvas, picture);
            continue;
        };
        ring::draw(
            canvas,
            picture,
            app,
            analysis,
            side,
            Style { labelled: false, keys_per_token: Some(unit) },
        );
        canvas.label(picture, format!(" {name} "), theme.chip(colour));
        if most_moved > 0 {
            canvas.label_right(
                picture.row(picture.h - 1),
                format!("●={}", count(unit)),
                theme.quiet(),
            );
        }

        let (mut row, moved) = (figures.take_row(), side.share(side.migration.moved));
        let headline = format!(" {}", lang.share_moved(share(moved)));
        canvas.label_right(
            row.take_right(canvas.width(&lang.share_moved("100.0%")) + 1),
            headline,
            theme.bold(colour),
        );
        canvas.gauge(row, moved * Beats::at(app.playback().progress(Cue::Change)).landed(), colour);
        let needless = side.migration.needless_moves().map(|keys| {
            span(
                lang.needless_count(count(keys)),
                if keys > 0 { theme.bold(theme.bad) } else { theme.plain() },
            )
        });
        let rest = match side.after.unavailable().max(side.after.unowned()) {
            0 => span(lang.had_to_move(count(side.migration.least())), theme.plain()),
            keys if side.after.unavailable() > 0 => {
                span(format!("{} {}", count(keys), lang.unavailable()), theme.bold(theme.bad))
            }
            keys => span(lang.unowned(count(keys)), theme.bold(theme.bad)),
        };
        canvas.parts(figures.take_row(), &Vec::from_iter(needless.into_iter().chain([rest])));
        loads(canvas, figures.take_row(), side, colour);
        if let Some(key) = pin {
            let row = figures.take_row();
            let arithmetic = sentences::arithmetic(&side.after, key.as_bytes(), lang);
            let key = shorten(key, (row.w - canvas.width(&arithmetic) - 2).clamp(0, 24) as usize);
            let label = if key.is_empty() { key } else { format!("{key}: ") };
            canvas.line(row, &[span(label, theme.quiet()), span(arithmetic, theme.strong())]);
        }
    }
}

/// The loads end to end, each as wide as its share.
fn loads(canvas: &mut Canvas, mut row: Area, side: &Transition, colour: Rgb) {
    let (theme, lang) = (canvas.theme, canvas.lang);
    let Some(balance) = side.after.balance() else {
        return canvas.label(row, lang.no_owner_short(), theme.bold(colour));
    };
    let peak = lang.peak(ratio(balance.peak));
    let room = canvas.width(&peak).max(canvas.width(&lang.share_moved("100.0%"))) + 1;
    canvas.label_right(row.take_right(room), peak, theme.plain());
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
