//! View 6: every scheme on the same cluster, keys and change.

use strum::VariantArray;

use crate::app::{Action, App, Change, Edit, Results, sentences};
use crate::engine::Scheme;
use crate::text::{count, ratio, share};
use crate::ui::bar::Fill;
use crate::ui::{Area, Canvas};

pub fn sentences(app: &App, results: &Results) -> Option<[String; 2]> {
    let (lang, compared) = (app.lang(), app.state().history.compared());
    let summary = lang.scheme_summary(results.analysis.after.cluster.settings());
    if compared.before.cluster == compared.after.cluster {
        return Some([lang.schemes_invitation(), summary]);
    }
    let change = Change::between(&compared.before, &compared.after);
    let verdict = match results.scores {
        Some(scores) if results.complete && change.is_of_nodes() => {
            let scores = || scores.iter().filter_map(|(_, score)| score.as_ref().ok());
            lang.schemes_tidy(
                scores().filter(|it| it.needless == 0 && it.unowned == 0).count(),
                scores().count(),
            )
        }
        _ => String::new(),
    };
    Some([
        lang.join(&[sentences::event(&compared.before, &compared.after, &change, lang), verdict]),
        summary,
    ])
}

pub fn draw(canvas: &mut Canvas, area: Area, _: &App, results: &Results) {
    let analysis = results.analysis;
    let (theme, lang, scores) =
        (canvas.theme, canvas.lang, results.scores.map_or(&[][..], |scores| scores));
    let mut inside = canvas.panel(area, &lang.schemes_title());
    let digits = (canvas.width(&count(analysis.after.keys.len() as u64)) + 1).max(9);
    let columns = |mut row: Area| {
        let (name, size, sigma) = (row.take_left(11), row.take_right(10), row.take_right(7));
        let spare = (row.w - 7 - digits - 7).max(0);
        let (peak_bar, peak, needless) =
            (row.take_right(spare / 3), row.take_right(7), row.take_right(digits));
        [name, row.take_left(7), row, needless, peak, peak_bar, sigma, size]
    };
    let [_, moved, _, needless, peak, _, sigma, size] = columns(inside.take_row());
    for (column, heading) in [
        (moved.split_right(1).0, lang.column_moved()),
        (needless, lang.column_needless()),
        (peak, lang.column_peak()),
        (sigma, "σ".into()),
        (size, lang.column_table()),
    ] {
        canvas.label_right(column, heading, theme.quiet());
    }

    let count_of = Scheme::VARIANTS.len() as i32;
    let pitch = ((inside.h - 1) / count_of).clamp(1, 2);
    let highest = scores
        .iter()
        .filter_map(|(_, score)| score.as_ref().ok()?.balance)
        .map(|balance| balance.peak)
        .fold(1.1, f64::max);
    for (index, &scheme) in (0..).zip(Scheme::VARIANTS) {
        let row = inside.row((index + 1) * pitch - 1);
        let [name, moved, bar, needless, peak, peak_bar, sigma, size] = columns(row);
        let current = scheme == analysis.after.cluster.scheme();
        canvas.label(name, scheme, if current { theme.bold(theme.accent) } else { theme.plain() });
        canvas.on_click(row, Action::run(Edit::Scheme(scheme)));
        if current {
            canvas.put(row.x - 1, row.y, '▶', theme.bold(theme.accent));
        }
        let rest = row.split_left(name.w).1;
        let score = match scores.get(index as usize).map(|(_, score)| score) {
            Some(Ok(score)) => score,
            Some(Err(error)) => {
                canvas.label(rest, lang.engine_error(error), theme.quiet());
                continue;
            }
            None => {
                canvas.label(rest, "…", theme.quiet());
                continue;
            }
        };
        let part = |keys| analysis.ours.share(keys);
        canvas.label_right(moved.split_right(1).0, share(part(score.moved)), theme.strong());
        canvas.bar(
            bar,
            &[
                (part(score.moved - score.needless), Fill::Solid, theme.good),
                (part(score.moved), Fill::Gain, theme.bad),
                (part(score.moved + score.unowned.max(score.unavailable)), Fill::Loss, theme.text),
                (1.0, Fill::Track, theme.faint),
            ],
        );
        canvas.label_right(
            needless,
            score.needless_moves().map_or("-".into(), count),
            if score.needless > 0 { theme.bold(theme.bad) } else { theme.quiet() },
        );
        canvas.label_right(size, count(score.table_size as u64), theme.quiet());
        if let Some(balance) = score.balance {
            canvas.label_right(peak, format!("{}×", ratio(balance.peak)), theme.plain());
            canvas.bar(
                peak_bar.split_left(1).1,
                &[((balance.peak - 1.0) / (highest - 1.0), Fill::Solid, theme.accent)],
            );
            canvas.label_right(sigma, share(balance.sigma), theme.plain());
        }
    }
    if inside.h > count_of * pitch {
        let key = |glyph: &str, colour, words: String| {
            [(glyph.to_owned(), theme.ink(colour)), (format!(" {words}   "), theme.quiet())]
        };
        let legend = [
            key("█", theme.good, lang.legend_needed()),
            key("▒", theme.bad, lang.column_needless()),
            key("░", theme.text, lang.no_owner()),
        ];
        canvas.line(inside.row(inside.h - 1).split_left(11).1, &legend.concat());
    }
}
