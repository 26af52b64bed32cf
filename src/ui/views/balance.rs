//! View 3: σ and peak against the number of virtual nodes, over many seeds.

use crate::app::{Analysis, App, Results, SweepChart};
use crate::engine::{Balance, Feature, Percentiles, Ring, Settings, SweepRow};
use crate::text::{Lang, bytes, count, ratio, share};
use crate::ui::canvas::span;
use crate::ui::panels::histogram;
use crate::ui::{Area, Canvas};

/// One of the two charts. Both axes are logarithmic, and the peak is drawn as its excess over 1.
struct Plot {
    title: String,
    /// The heights that may be labelled, roundest first.
    ticks: Vec<(f64, String)>,
    /// For a row: how the trials spread, and the typical value.
    read: fn(&SweepRow) -> (Percentiles, f64),
    offset: f64,
    here: Option<f64>,
}

/// The balance of the cluster's arcs, if it is a ring of the kind that the trials measure.
fn arc_balance(analysis: &Analysis) -> Option<Balance> {
    let cluster = &analysis.after.cluster;
    Balance::among(cluster, analysis.ours.arc_shares.clone()?)
        .filter(|_| cluster.scheme().is_plain_ring())
}

pub fn sentences(lang: Lang, results: &Results) -> Option<[String; 2]> {
    let (analysis, chart) = (results.analysis, results.sweep?.as_ref().ok()?);
    let Settings { scheme, vnodes, .. } = analysis.after.cluster.settings();
    let peaks = chart.row(vnodes)?.peaks;
    let luck = match arc_balance(analysis) {
        Some(here) => lang.balance_luck(
            lang.vnodes(vnodes.into()),
            ratio(here.peak),
            ratio(peaks.p5),
            ratio(peaks.p95),
        ),
        None => lang.balance_uncapped(scheme, ratio(analysis.ours.after.balance()?.peak)),
    };
    let advice = match chart.rows.iter().find(|row| row.peaks.p95 < 1.1) {
        Some(enough) => lang.balance_enough(lang.vnodes(enough.vnodes.into())),
        None => lang.balance_never(count(chart.rows.last()?.vnodes.into())),
    };
    Some([luck, advice])
}

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, results: &Results) {
    let analysis = results.analysis;
    let (theme, lang) = (canvas.theme, canvas.lang);
    let (charts, panels) = area.split_right(super::side_width(area));
    let (loads, cost) = panels.split_top(histogram::height(&analysis.ours, panels.h - 7));
    histogram::draw(canvas, loads, app, &analysis.ours);

    let mut cost = canvas.panel(cost, &lang.cost_title());
    let cluster = &analysis.after.cluster;
    let placement = analysis.ours.after.placement();
    let points = match cluster.scheme().supports(Feature::Vnodes) {
        true => Some(cluster.up_weight() * u64::from(cluster.settings().vnodes)),
        false => placement.ring().map(|ring| ring.len() as u64),
    };
    let price =
        points.map(|points| lang.cost(lang.points(points), bytes(points * Ring::BYTES_PER_POINT)));
    canvas.label(
        cost.take_row(),
        price.unwrap_or_else(|| lang.table_of(count(placement.table_size() as u64))),
        theme.strong(),
    );
    let chart = match results.sweep {
        None => return super::waiting(canvas, charts),
        Some(Err(error)) => {
            return super::explain(
                canvas,
                charts,
                &lang.balance_needs_ring(lang.sentence(lang.engine_error(error))),
            );
        }
        Some(Ok(chart)) if chart.rows.is_empty() => {
            return super::explain(canvas, charts, &lang.no_owner_at_all());
        }
        Some(Ok(chart)) => chart,
    };
    let coarse = theme.mono || theme.look.ascii;
    let band = theme.ink(theme.fade(theme.accent, 0.68));
    for (sample, words) in [
        (span("◆ ", theme.strong()), lang.chart_here()),
        (
            span(if coarse { "█ " } else { "▄ " }, theme.ink(theme.accent)),
            lang.chart_typical(chart.trials()),
        ),
        (span(if coarse { "░ " } else { "█ " }, band), lang.chart_band()),
        (span("+ ", theme.plain()), lang.chart_theory()),
    ] {
        canvas.line(cost.take_row(), &[sample, span(words, theme.plain())]);
    }
    prices(canvas, cost.split_top(1).1, chart, analysis);

    let here = arc_balance(analysis);
    let title = |words| {
        if cluster.scheme().is_plain_ring() { words } else { lang.chart_of_plain_ring(words) }
    };
    let plots = [
        Plot {
            title: title(lang.chart_sigma()),
            ticks: [(0.1, "10%"), (1.0, "100%"), (0.01, "1%"), (0.3, "30%"), (0.03, "3%")]
                .map(|(at, text)| (at, text.into()))
                .into(),
            read: |row| (row.sigmas, row.sigma),
            offset: 0.0,
            here: here.map(|balance| balance.sigma),
        },
        Plot {
            title: lang.chart_peak(),
            ticks: [
                (0.1, "1.1×"),
                (1.0, "2×"),
                (0.01, "1.01×"),
                (9.0, "10×"),
                (0.3, "1.3×"),
                (0.03, "1.03×"),
                (3.0, "4×"),
            ]
            .map(|(at, text)| (at, text.into()))
            .into(),
            read: |row| (row.peaks, row.peaks.median),
            offset: 1.0,
            here: here.map(|balance| balance.peak),
        },
    ];
    let (upper, lower) = charts.split_top(charts.h / 2);
    for (plot, area) in plots.iter().zip([upper, lower]) {
        plot.draw(canvas, area, chart, analysis.after.cluster.settings().vnodes);
    }
}

/// What a few counts buy and cost, as many as fit.
fn prices(canvas: &mut Canvas, mut area: Area, chart: &SweepChart, analysis: &Analysis) {
    let (theme, lang, cluster) = (canvas.theme, canvas.lang, &analysis.after.cluster);
    let wanted = [cluster.settings().vnodes, 160, 1, 1000, 10, 100, 40, 400];
    let mut rows: Vec<&SweepRow> =
        wanted.into_iter().filter_map(|vnodes| chart.row(vnodes)).collect();
    rows.truncate((area.h - 1).max(0) as usize);
    rows.sort_by_key(|row| row.vnodes);
    rows.dedup_by_key(|row| row.vnodes);
    if rows.len() < 2 {
        return;
    }
    let mut line = |cells: [String; 3], style| {
        let mut row = area.take_row();
        let third = row.w / 3;
        cells.into_iter().for_each(|cell| canvas.label_right(row.take_left(third), cell, style));
    };
    line([lang.column_vnodes(), lang.column_p95_peak(), lang.column_bytes()], theme.quiet());
    for row in rows {
        let size = bytes(cluster.up_weight() * u64::from(row.vnodes) * Ring::BYTES_PER_POINT);
        let style = if row.vnodes == wanted[0] { theme.bold(theme.accent) } else { theme.plain() };
        line([count(row.vnodes.into()), format!("{}×", ratio(row.peaks.p95)), size], style);
    }
}

impl Plot {
    fn draw(&self, canvas: &mut Canvas, area: Area, chart: &SweepChart, vnodes: u32) {
        let theme = canvas.theme;
        let (plot, axis) = canvas.panel(area, &self.title).split_bottom(1);
        let (labels, plot) = plot.split_left(6);
        if plot.h == 0 {
            return;
        }
        let most = f64::from(vnodes.max(1000)).ln();
        let x = |vnodes: u32| {
            f64::from(plot.x) + 0.5 + f64::from(vnodes).ln() / most * f64::from(plot.w - 1)
        };
        let spreads = || chart.rows.iter().map(|row| (self.read)(row).0);
        let low = spreads().map(|it| it.p5 - self.offset).fold(0.03, f64::min).max(0.003);
        let high = spreads().map(|it| it.p95 - self.offset).fold(1.0, f64::max);
        let level = |excess: f64| {
            let height = (excess.clamp(low, high) / low).ln() / (high / low).ln();
            f64::from(plot.bottom()) - 0.25 - height * (f64::from(plot.h) - 0.5)
        };
        let y = |value: f64| level(value - self.offset);

        for (at, text) in self.ticks.iter().filter(|(at, _)| (low..=high).contains(at)) {
            let label = Area::new(labels.x, level(*at) as i32, 5, 1);
            if (-1..=1).all(|near| {
                !plot.contains(plot.x, label.y + near)
                    || canvas.is_blank(label.right() - 1, label.y + near)
            }) {
                canvas.label_right(label, text, theme.quiet());
                (plot.x..plot.right())
                    .step_by(2)
                    .for_each(|column| canvas.put(column, label.y, '·', theme.rule()));
            }
        }
        (plot.y..plot.bottom())
            .for_each(|row| canvas.put(x(vnodes) as i32, row, '│', theme.rule()));

        let tint = theme.fade(theme.accent, 0.68);
        for pair in chart.rows.windows(2) {
            let (from, to) = (x(pair[0].vnodes), x(pair[1].vnodes));
            let ((a, typical_a), (b, typical_b)) = ((self.read)(&pair[0]), (self.read)(&pair[1]));
            for column in from as i32..=to as i32 {
                let along = ((f64::from(column) + 0.5 - from) / (to - from)).clamp(0.0, 1.0);
                // In half cells.
                let height = |a: f64, b: f64| ((y(a) + (y(b) - y(a)) * along) * 2.0) as i32;
                let (top, line, bottom) =
                    (height(a.p95, b.p95), height(typical_a, typical_b), height(a.p5, b.p5));
                let colour = |half: i32| {
                    if half == line {
                        Some(theme.accent)
                    } else {
                        (top..=bottom).contains(&half).then_some(tint)
                    }
                };
                for row in top.min(line) / 2..=bottom.max(line) / 2 {
                    let (glyph, style) = match (colour(2 * row), colour(2 * row + 1)) {
                        _ if theme.mono || theme.look.ascii => {
                            if row == line / 2 {
                                ('█', theme.ink(theme.accent))
                            } else {
                                ('░', theme.ink(tint))
                            }
                        }
                        (Some(upper), Some(lower)) if upper == lower => {
                            (' ', theme.ink_on(upper, upper))
                        }
                        (Some(upper), Some(lower)) => ('▄', theme.ink_on(lower, upper)),
                        (Some(upper), None) => ('▀', theme.ink(upper)),
                        (None, lower) => ('▄', theme.ink(lower.unwrap_or(tint))),
                    };
                    canvas.put(column, row, glyph, style);
                }
            }
        }
        // Theory runs along the measured line, so it is marked at every other count only.
        for row in chart.rows.iter().step_by(2).filter(|_| self.offset == 0.0) {
            canvas.put(
                x(row.vnodes) as i32,
                y(row.sigma_theory) as i32,
                '+',
                theme.ink_on(theme.text, tint).bold(),
            );
        }

        let marker = vnodes.to_string();
        let place = |value: u32, text: &str| {
            Area::new(
                (x(value) as i32 - text.len() as i32 / 2).min(axis.right() - text.len() as i32),
                axis.y,
                text.len() as i32,
                1,
            )
        };
        for (value, text) in [1, 10, 100, 1000].map(|value| (value, value.to_string())) {
            if !place(value, &text).inset(-1, 0).overlaps(place(vnodes, &marker)) {
                canvas.label(place(value, &text), &text, theme.quiet());
            }
        }
        canvas.label(place(vnodes, &marker), &marker, theme.chip(theme.text));
        if let Some(value) = self.here {
            let text =
                if self.offset == 0.0 { share(value) } else { format!("{}×", ratio(value)) };
            let (column, row, columns) = (x(vnodes) as i32, y(value) as i32, canvas.width(&text));
            canvas.put(column, row, '◆', theme.chip(theme.text));
            let left = if column + 2 + columns <= plot.right() {
                column + 2
            } else {
                column - 1 - columns
            };
            canvas.text(left, (row - 2).max(plot.y), &text, theme.chip(theme.text));
        }
    }
}
