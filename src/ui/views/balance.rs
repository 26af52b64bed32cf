//! View 3: how many virtual nodes are enough, measured over many seeds.

use crate::app::{Analysis, App, Results, SweepChart};
use crate::engine::{Ring, SweepRow};
use crate::text::{Lang, bytes, count, ratio, share};
use crate::ui::canvas::span;
use crate::ui::headline::Headline;
use crate::ui::{Area, Canvas, Rgb};

/// The least height at which σ has a chart too.
const ROOMY: i32 = 28;

pub fn sentences(lang: Lang, results: &Results) -> Option<[String; 2]> {
    let (cluster, chart) = (&results.analysis.after.cluster, results.sweep?.as_ref().ok()?);
    let (vnodes, peak) =
        (cluster.settings().vnodes, ratio(results.analysis.ours.after.balance()?.peak));
    if !cluster.scheme().is_plain_ring() {
        return Some([lang.balance_uncapped(cluster.scheme(), peak), String::new()]);
    }
    Some([
        lang.balance_luck(lang.vnodes(vnodes.into()), peak, ratio(chart.row(vnodes)?.peaks.p95)),
        if cluster.settings().circle.is_some() {
            lang.points_collide()
        } else {
            lang.balance_advice()
        },
    ])
}

pub fn draw(canvas: &mut Canvas, area: Area, _: &App, results: &Results) {
    let (lang, analysis) = (canvas.lang, results.analysis);
    let chart = match results.sweep {
        None => return super::waiting(canvas, area),
        Some(Err(error)) => {
            return super::explain(
                canvas,
                area,
                &lang.balance_needs_ring(lang.sentence(lang.engine_error(error))),
            );
        }
        Some(Ok(chart)) if chart.rows.is_empty() => {
            return super::explain(canvas, area, &lang.no_owner_at_all());
        }
        Some(Ok(chart)) => chart,
    };
    let (top, rest) = area.inset(1, 0).split_top(Headline::rows_in(area));
    let (mut headline, mut rest) = (headline(canvas, chart, analysis), rest);
    if area.is_narrow() {
        let notes = Vec::from_iter(headline.notes.drain(..).map(|(text, _)| text)).join(" ");
        rest = canvas.paragraph(rest, &notes, canvas.theme.plain());
    }
    headline.draw_wide(canvas, top);
    let (charts, axis) = rest.split_top(1).1.split_bottom(2);
    let (peaks, sigmas) =
        charts.split_bottom(if area.h >= ROOMY && !area.is_narrow() { charts.h / 3 } else { 0 });
    let bars = Bars { chart, analysis, pitch: (axis.w / chart.rows.len() as i32).max(1) };
    bars.peaks(canvas, peaks);
    if sigmas.h > 0 {
        bars.sigmas(canvas, sigmas.split_top(1).1);
    }
    bars.axis(canvas, axis);
}

fn cost(lang: Lang, analysis: &Analysis, vnodes: u32) -> String {
    let points = analysis.after.cluster.up_weight() * u64::from(vnodes);
    lang.cost(lang.points(points), bytes(points * Ring::BYTES_PER_POINT))
}

fn headline(canvas: &Canvas, chart: &SweepChart, analysis: &Analysis) -> Headline {
    let (theme, lang, target) = (canvas.theme, canvas.lang, SweepChart::TARGET);
    let (figure, colour, name) = match chart.enough() {
        Some(row) => (count(row.vnodes.into()), theme.good, lang.are_enough()),
        None => (
            count(chart.rows[chart.rows.len() - 1].vnodes.into()),
            theme.bad,
            lang.are_not_enough(),
        ),
    };
    let meaning = lang.means_enough(count(chart.trials().into()), target);
    let notes = [
        lang.to_keep_under(target),
        lang.in_19_of_20(lang.nodes(analysis.after.cluster.up().count() as u64)),
    ];
    Headline::new(figure, colour, name, meaning).note(notes.map(|it| span(it, theme.plain())))
}

/// A column for each count of virtual nodes.
struct Bars<'a> {
    chart: &'a SweepChart,
    analysis: &'a Analysis,
    pitch: i32,
}

impl Bars<'_> {
    /// Each row with its column, those that matter most first, so that their labels find room.
    fn columns(&self, area: Area) -> Vec<(Area, &SweepRow)> {
        let column = |(index, row)| {
            (
                Area::new(
                    area.x + index * self.pitch,
                    area.y,
                    if self.pitch > 2 { self.pitch - 1 } else { self.pitch },
                    area.h,
                ),
                row,
            )
        };
        let mut columns = Vec::from_iter((0..).zip(&self.chart.rows).map(column));
        columns.sort_by_key(|(_, row)| self.rank(row));
        columns
    }

    fn rank(&self, row: &SweepRow) -> usize {
        let setups = [Some(&self.analysis.after), self.analysis.before.as_ref()];
        let [now, was] = setups.map(|it| it.map(|setup| setup.cluster.settings().vnodes));
        let notable = [now, self.chart.enough().map(|it| it.vnodes), was, Some(1)];
        notable.iter().position(|&vnodes| vnodes == Some(row.vnodes)).unwrap_or(notable.len())
    }

    fn colour(&self, canvas: &Canvas, row: &SweepRow) -> Rgb {
        match canvas.theme {
            theme if SweepChart::is_even(row) => theme.good,
            theme if self.rank(row) == 0 => theme.text,
            theme => theme.accent,
        }
    }

    /// Columns from 0, each with its value above it where there is room.
    fn plot(&self, canvas: &mut Canvas, area: Area, read: fn(&SweepRow) -> (f64, String)) {
        let plot = area.split_top(1).1;
        let scale = self.chart.rows.iter().map(|row| read(row).0).fold(0.1, f64::max);
        for (column, row) in self.columns(plot) {
            let colour = self.colour(canvas, row);
            canvas.column(column, read(row).0 / scale, |_| colour);
            canvas.explain_one_of("trial", column, |lang| {
                lang.means_trials(
                    row.vnodes,
                    ratio(row.peaks.median),
                    ratio(row.peaks.p95),
                    share(row.sigma),
                )
            });
        }
        for (column, row) in self.columns(plot) {
            let (height, text) = read(row);
            let y = plot.bottom()
                - 1
                - ((height / scale * f64::from(plot.h) * 8.0).round().max(1.0) / 8.0).ceil() as i32;
            let place = |y| {
                Area::new(
                    column.x.min(area.right() - canvas.width(&text)),
                    y,
                    canvas.width(&text),
                    1,
                )
            };
            let is_clear = |own: &Area| {
                canvas.is_free(Area { w: own.w + 1, ..*own })
                    || own.right() == area.right() && canvas.is_free(*own)
            };
            let wanted = self.rank(row) < 4 || self.pitch > canvas.width(&text);
            if let Some(own) = [y, y - 1]
                .map(place)
                .into_iter()
                .find(is_clear)
                .filter(|own| wanted && area.holds(*own))
            {
                canvas.label(own, text, canvas.theme.bold(self.colour(canvas, row)));
            }
        }
    }

    fn peaks(&self, canvas: &mut Canvas, area: Area) {
        let (theme, lang, cluster) = (canvas.theme, canvas.lang, &self.analysis.after.cluster);
        self.plot(canvas, area, |row| (row.peaks.p95 - 1.0, format!("{}×", ratio(row.peaks.p95))));
        let vnodes = cluster.settings().vnodes;
        // The columns fall away to the right, which leaves that corner free.
        let mut corner = area.split_top(1).1.split_left(3 * self.pitch + 2).1;
        for (text, style) in [
            (lang.chart_peak(), theme.quiet()),
            (lang.now_set_to(vnodes, cost(lang, self.analysis, vnodes)), theme.plain()),
        ] {
            canvas
                .wrap(&text, corner.w)
                .iter()
                .for_each(|line| canvas.label_right(corner.take_row(), line, style));
        }
    }

    fn sigmas(&self, canvas: &mut Canvas, area: Area) {
        self.plot(canvas, area, |row| (row.sigma, share(row.sigma)));
        let Some(row) = self.chart.row(self.analysis.after.cluster.settings().vnodes) else {
            return;
        };
        canvas.label_right(area.row(0), canvas.lang.chart_sigma(), canvas.theme.quiet());
        canvas.label_right(
            area.row(1),
            canvas.lang.theory_at(row.vnodes, share(row.sigma_theory)),
            canvas.theme.quiet(),
        );
    }

    fn axis(&self, canvas: &mut Canvas, area: Area) {
        let theme = canvas.theme;
        for (column, row) in self.columns(area.row(0)) {
            let text = row.vnodes.to_string();
            let own = Area::new(
                column.x + ((column.w - text.len() as i32) / 2).max(0),
                column.y,
                text.len() as i32,
                1,
            );
            let style = match self.rank(row) {
                0 => theme.chip(theme.text),
                1 => theme.chip(theme.good),
                _ => theme.quiet(),
            };
            if canvas.is_free(own.inset(-1, 0)) {
                canvas.label(own, text, style);
            }
        }
        canvas.label_centred(area.row(1), &canvas.lang.vnodes_axis(), theme.quiet());
    }
}
