//! View 6: every scheme on the same cluster, keys and change.

use strum::VariantArray;

use crate::app::{Action, App, Change, Edit, Results, sentences};
use crate::engine::{Scheme, Score, Settings};
use crate::text::{Lang, count, ratio, share};
use crate::ui::bar::Fill;
use crate::ui::canvas::span;
use crate::ui::headline::Headline;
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
            lang.schemes_tidy(scores().filter(|it| is_tidy(it)).count(), scores().count())
        }
        _ => String::new(),
    };
    let switched = results.analysis.change == Some(Change::Scheme);
    let remark = if verdict.is_empty() || switched { summary } else { lang.order_is_luck() };
    Some([
        lang.join(&[
            sentences::event(
                &compared.before,
                &compared.after,
                &change,
                &results.analysis.labels,
                lang,
            ),
            verdict,
        ]),
        remark,
    ])
}

/// Whether it moved only what it had to, and left no key without a node.
fn is_tidy(score: &Score) -> bool {
    score.needless_moves() == Some(0) && score.disturbed == score.moved
}

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, results: &Results) {
    let Some(scores) = results.scores.filter(|_| results.complete) else {
        return super::waiting(canvas, area);
    };
    let compared = app.state().history.compared();
    let table = Table {
        keys: results.analysis.after.keys.len().max(1) as f64,
        changed: compared.before.cluster != compared.after.cluster,
        current: results.analysis.after.cluster.scheme(),
        wide: area.w >= 110,
        tidy: scores.iter().filter(|(_, score)| score.as_ref().is_ok_and(is_tidy)).count(),
    };
    let mut ranked = Vec::from_iter(
        scores.iter().filter_map(|(scheme, score)| Some((*scheme, score.as_ref().ok()?))),
    );
    ranked.sort_by(|a, b| table.measure(a.1).0.total_cmp(&table.measure(b.1).0));

    let rows = Scheme::VARIANTS.len() as i32;
    let (places, rest) = Headline::pair_in(area.inset(1, 0));
    for (half, (end, best)) in
        places.into_iter().zip([(ranked.first(), true), (ranked.last(), false)])
    {
        end.inspect(|&&(scheme, score)| {
            table.headline(canvas, scheme, score, best).draw_wide(canvas, half)
        });
    }
    let mut rest = rest.split_top((rest.h > rows + 1).into()).1;
    if rest.h > rows {
        table.headings(canvas, rest.take_row());
    }
    let mut slots = rest.rows().step_by(((rest.h + 1) / rows).clamp(1, 2) as usize);
    let longest = ranked.last().map_or(1.0, |(_, score)| table.measure(score).0);
    for (&(scheme, score), row) in ranked.iter().zip(&mut slots) {
        table.name(canvas, row, scheme);
        table.row(canvas, row, scheme, score, longest);
    }
    let refused =
        scores.iter().filter_map(|(scheme, score)| Some((*scheme, score.as_ref().err()?)));
    for ((scheme, error), row) in refused.zip(slots) {
        table.name(canvas, row, scheme);
        canvas.label(row.split_left(NAME).1, canvas.lang.engine_error(error), canvas.theme.quiet());
    }
}

const NAME: i32 = 11;

struct Table {
    keys: f64,
    /// With no change to compare, the schemes are ranked by their balance.
    changed: bool,
    current: Scheme,
    wide: bool,
    tidy: usize,
}

impl Table {
    /// What the schemes are ranked by, from 0 up.
    fn measure(&self, score: &Score) -> (f64, String) {
        match score.balance {
            _ if self.changed => {
                (score.disturbed as f64 / self.keys, share(score.disturbed as f64 / self.keys))
            }
            Some(balance) => (balance.peak - 1.0, format!("{}×", ratio(balance.peak))),
            None => (0.0, "-".into()),
        }
    }

    fn meaning(&self, lang: Lang, score: &Score) -> String {
        match (score.balance, score.needless_moves()) {
            (Some(it), _) if !self.changed => lang.means_peak(ratio(it.peak), share(it.sigma)),
            (_, Some(needless)) if score.disturbed == score.moved => {
                lang.means_moved(count(score.moved), count(needless), self.measure(score).1)
            }
            _ => lang.means_disturbed(
                count(score.moved),
                count(score.disturbed - score.moved),
                self.measure(score).1,
            ),
        }
    }

    fn headline(&self, canvas: &Canvas, scheme: Scheme, score: &Score, best: bool) -> Headline {
        let (theme, lang) = (canvas.theme, canvas.lang);
        let name = if best { lang.at_best() } else { lang.at_worst() };
        let what = if self.changed { lang.of_keys_disturbed() } else { lang.on_the_busiest() };
        // Which of the tidy schemes comes first is luck, so none is named.
        let who = if best && self.changed && self.tidy > 1 && is_tidy(score) {
            lang.tidy_schemes(self.tidy)
        } else {
            scheme.to_string()
        };
        Headline::new(self.measure(score).1, theme.verdict(best), name, self.meaning(lang, score))
            .note([span(what, theme.plain()), span(who, theme.quiet())])
    }

    /// The figure, its bar, the needless moves, the peak, the table and the look-up.
    fn columns(&self, row: Area) -> [Area; 6] {
        let mut row = row.split_left(NAME).1;
        let roomy = i32::from(row.w > 48);
        let (steps, size) = (row.take_right(9 * roomy), row.take_right(12 * roomy));
        let (peak, needless) = (
            row.take_right(7 * i32::from(self.changed)),
            row.take_right(12 * i32::from(self.changed && self.wide)),
        );
        [row.take_left(6), row.split_left(1).1, needless, peak, size, steps]
    }

    fn headings(&self, canvas: &mut Canvas, row: Area) {
        let (theme, lang, [_, bar, needless, peak, size, steps]) =
            (canvas.theme, canvas.lang, self.columns(row));
        let headings = [
            (needless, lang.column_needless()),
            (peak, lang.column_peak()),
            (size, lang.column_table()),
            (steps, lang.column_steps()),
        ];
        for (column, heading) in headings.into_iter().filter(|(column, _)| column.w > 0) {
            canvas.label_right(column, heading, theme.quiet());
        }
        let key = |glyph, colour, words: String| {
            [span(glyph, theme.ink(colour)), span(format!(" {words} "), theme.quiet())]
        };
        let legend = [
            key('█', theme.good, lang.legend_needed()),
            key('▒', theme.bad, lang.legend_needless()),
            key('×', theme.bad, lang.legend_failing()),
        ]
        .concat();
        let room = Area::new(row.x, row.y, bar.right() - row.x, 1);
        if !self.changed {
            canvas.label(bar, lang.over_fair_share(), theme.quiet());
        } else if canvas.spans_width(&legend) <= bar.w {
            canvas.line(bar, &legend);
        } else {
            canvas.line(room.split_right(canvas.spans_width(&legend)).1, &legend);
        }
    }

    fn name(&self, canvas: &mut Canvas, row: Area, scheme: Scheme) {
        let theme = canvas.theme;
        canvas.label(
            row,
            scheme,
            if scheme == self.current { theme.bold(theme.accent) } else { theme.plain() },
        );
        canvas.on_click(row, Action::run(Edit::Scheme(scheme)));
        canvas.explain_one_of("scheme", row.split_left(NAME).0, |lang| {
            lang.scheme_summary(Settings { scheme, ..Settings::default() })
        });
        if scheme == self.current {
            canvas.put(row.x - 1, row.y, '▶', theme.bold(theme.accent));
        }
    }

    fn row(&self, canvas: &mut Canvas, row: Area, scheme: Scheme, score: &Score, longest: f64) {
        let (theme, lang, [figure, bar, needless, peak, size, steps]) =
            (canvas.theme, canvas.lang, self.columns(row));
        let (length, text) = self.measure(score);
        canvas.label_right(figure, text, theme.strong());
        canvas.explain_one_of(
            "score",
            Area { w: figure.w + 1 + bar.w + needless.w, ..figure },
            |lang| match self.changed {
                true => format!("{scheme}: {}", self.meaning(lang, score)),
                false => self.meaning(lang, score),
            },
        );
        if self.changed {
            let part = |keys: u64| keys as f64 / self.keys;
            let parts = [
                (part(score.moved - score.needless), Fill::Solid, theme.good),
                (part(score.moved), Fill::Gain, theme.bad),
                (length, Fill::Fail, theme.bad),
                (1.0, Fill::Track, theme.faint),
            ];
            canvas.bar(bar, &parts);
            if score.unavailable > 0 {
                let (stopped, used) = (length >= 1.0, (length * f64::from(bar.w)) as i32 + 1);
                let words = format!(
                    " {} ",
                    if stopped { lang.cluster_stops() } else { lang.not_ejected() }
                );
                let (room, style) = if stopped {
                    (bar.inset(1, 0), theme.chip(theme.bad))
                } else {
                    (bar.split_left(used).1, theme.ink(theme.bad))
                };
                if canvas.width(&words) <= room.w {
                    canvas.label(room, words, style);
                }
            }
        } else {
            canvas.bar(bar, &[(length / longest.max(0.1), Fill::Solid, theme.accent)]);
        }
        if needless.w > 0 {
            canvas.label_right(
                needless,
                score.needless_moves().map_or("-".into(), count),
                theme.quiet(),
            );
        }
        if let Some(balance) = score.balance.filter(|_| peak.w > 0 && length < 1.0) {
            canvas.label_right(peak, format!("{}×", ratio(balance.peak)), theme.plain());
            canvas.explain_one_of("peak", peak, |lang| {
                lang.means_peak(ratio(balance.peak), share(balance.sigma))
            });
        }
        if size.w == 0 {
            return;
        }
        let entries = count(score.table_size as u64);
        canvas.label_right(
            size,
            score.points_each.map_or(entries.clone(), |each| lang.points_each(count(each as u64))),
            theme.quiet(),
        );
        canvas.explain_one_of("table", size, |lang| lang.means_table(scheme, entries));
        canvas.label_right(steps, score.lookup_steps, theme.quiet());
        canvas.explain_one_of("steps", steps, |lang| lang.means_steps(scheme, score.lookup_steps));
    }
}
