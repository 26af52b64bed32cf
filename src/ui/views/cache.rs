//! View 4: the nodes as caches in front of a database.

use crate::app::{Analysis, App, Change, Cue, Results, Setup};
use crate::engine::{Second, Traffic};
use crate::text::{count, ratio, safe_bytes, share, shorten};
use crate::ui::canvas::span;
use crate::ui::panels::traffic;
use crate::ui::{Area, Canvas};

const AXIS: i32 = 6;

pub fn sentences(app: &App, results: &Results) -> Option<[String; 2]> {
    let (lang, analysis, report) =
        (app.lang(), results.analysis, results.cache.filter(|report| report.rate > 0)?);
    let progress = app.playback().progress(Cue::Traffic);
    let failed =
        report.until(progress).last()?.sides.each_ref().map(|side| side.burden.overloaded.len());
    let peaks = [0, 1].map(|side| {
        share(f64::from(report.peak(side, progress)) / f64::from(report.database_capacity))
    });
    let scheme = analysis.after.cluster.scheme();
    let first = match failed {
        [0, 0] if !report.has_change() => {
            lang.cache_steady(count(report.rate.into()), count(report.database_capacity.into()))
        }
        [0, 0] if !analysis.has_rival() => lang.cache_peak_alone(scheme, &peaks[0]),
        [0, 0] => lang.cache_peaks(scheme, &peaks[0], &peaks[1]),
        [ours, modulo] => lang.cache_overloaded(scheme, ours, modulo),
    };
    let sampled = (report.working_set < analysis.after.keys.len())
        .then(|| lang.cache_sample(count(report.working_set as u64)));
    let hottest = report.hottest.as_ref().filter(|_| app.state().traffic != Traffic::Uniform);
    let dials = [
        Some(match app.state().traffic {
            Traffic::Uniform => lang.traffic_uniform(),
            Traffic::Zipf(skew) => format!("Zipf {}", f64::from(skew) / 100.0),
            Traffic::Recorded => lang.traffic_recorded(),
        }),
        hottest.map(|(key, part)| lang.hottest_key(shorten(&safe_bytes(key), 12), share(*part))),
        app.state().capacity.map(|percent| lang.node_capacity(ratio(f64::from(percent) / 100.0))),
        (app.state().capacity.is_some() && failed == [0, 0]).then(|| lang.none_overloaded()),
        sampled,
    ];
    Some([first, dials.into_iter().flatten().collect::<Vec<_>>().join(" · ")])
}

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, results: &Results) {
    let analysis = results.analysis;
    let Some(report) = results.cache else { return super::waiting(canvas, area) };
    let (theme, lang, seconds) =
        (canvas.theme, canvas.lang, report.until(app.playback().progress(Cue::Traffic)));
    let Some(last) = seconds.last().filter(|_| report.rate > 0) else {
        return super::explain(canvas, area, &lang.keys(0));
    };
    let (rate, capacity) = (f64::from(report.rate), f64::from(report.database_capacity));
    let node_rows = (last.cluster.len() as i32).clamp(1, (area.h / 3).max(5)).min(area.h - 11);

    for (side, (half, (name, colour))) in
        area.halves().into_iter().zip(super::rivals(canvas, analysis)).enumerate()
    {
        if side == 1 && report.has_change() && !analysis.has_rival() {
            super::explain(canvas, half, &lang.no_rival());
            continue;
        }
        let (charts, nodes) = half.split_bottom(node_rows + 2);
        let misses = last.sides[side].misses;
        let inside = canvas.panel(charts, &lang.database_load(name));
        let (database, hits) = inside.split_bottom((inside.h / 4).max(2));

        let per_column = report.seconds.len().div_ceil((inside.w - AXIS).max(1) as usize);
        let columns: Vec<&[Second]> = seconds.chunks(per_column).collect();
        let load = |column: &[Second]| {
            column.iter().map(|second| f64::from(second.sides[side].misses)).fold(0.0, f64::max)
                / rate
        };

        let (labels, plot) = database.split_left(AXIS);
        let limit = capacity / rate;
        for (x, column) in (plot.x..).zip(&columns) {
            let over = |height: f64| {
                if height > limit && load(column) > limit { theme.bad } else { theme.accent }
            };
            canvas.column(Area::new(x, plot.y, 1, plot.h), load(column), over);
        }
        let line = plot.row(plot.h - 1 - (limit * f64::from(plot.h)) as i32);
        for (x, y) in line.cells().filter(|&(x, y)| canvas.is_blank(x, y)).collect::<Vec<_>>() {
            canvas.put(x, y, '╌', theme.ink(theme.bad));
        }
        let word = Area { y: line.y - 1, ..line }.split_right(canvas.width(&lang.capacity())).1;
        if plot.holds(word) && word.cells().all(|(x, y)| canvas.is_blank(x, y)) {
            canvas.label(word, lang.capacity(), theme.ink(theme.bad));
        }
        canvas.label_right(
            labels.row(0).split_right(1).0,
            count(report.rate.into()),
            theme.quiet(),
        );
        canvas.label_right(
            Area { x: labels.x, w: AXIS - 1, ..line },
            count(report.database_capacity.into()),
            theme.ink(theme.bad),
        );
        marks(canvas, plot, &columns, analysis, side);
        let now = lang.per_second(count(misses.into()));
        canvas.label_right(
            charts.inset(1, 0).row(0),
            format!(" {now} "),
            theme.bold(if f64::from(misses) > capacity { theme.bad } else { theme.text }),
        );

        let (heading, hits) = hits.split_top(1);
        canvas.line(
            heading,
            &[
                span(lang.hit_rate(), theme.quiet()),
                span(format!(" {}", share(1.0 - f64::from(misses) / rate)), theme.strong()),
            ],
        );
        for (x, column) in (hits.x + AXIS..).zip(&columns) {
            canvas.column(Area::new(x, hits.y, 1, hits.h), 1.0 - load(column), |_| {
                theme.fade(colour, 0.25)
            });
        }
        canvas.label_right(hits.row(0).split_left(AXIS - 1).0, "100%", theme.quiet());
        traffic::draw(canvas, nodes, app, &last.sides[side].burden);
    }
}

/// A flag at each change, and at each failure from overload.
fn marks(canvas: &mut Canvas, plot: Area, columns: &[&[Second]], analysis: &Analysis, side: usize) {
    let theme = canvas.theme;
    let setup = |second: &Second| Setup {
        cluster: second.cluster.clone(),
        keys: analysis.after.keys.clone(),
    };
    for (x, pair) in (plot.x + 1..).zip(columns.windows(2)) {
        let (Some(was), Some(now)) = (pair[0].last(), pair[1].last()) else { continue };
        let burden = &now.sides[side].burden;
        let tag = |name: &str| {
            [now, was]
                .iter()
                .find_map(|it| Some(it.cluster[it.cluster.find(name).ok()?].tag().to_owned()))
                .unwrap_or_default()
        };
        let flag = if was.cluster != now.cluster {
            match Change::between(&setup(was), &setup(now)) {
                Change::Killed(names) => format!("×{}", tag(&names[0])),
                Change::Removed(names) => format!("−{}", tag(&names[0])),
                Change::Added(names) | Change::Revived(names) => format!("+{}", tag(&names[0])),
                _ => "◆".into(),
            }
        } else if let Some(&id) = burden.overloaded.get(was.sides[side].burden.overloaded.len()) {
            format!("×{}", burden.cluster[id].tag())
        } else {
            continue;
        };
        for y in (plot.y..plot.bottom()).filter(|&y| canvas.is_blank(x, y)).collect::<Vec<_>>() {
            canvas.put(x, y, '┊', theme.quiet());
        }
        canvas.text(
            x.min(plot.right() - canvas.width(&flag)),
            plot.y,
            &flag,
            theme.chip(theme.text),
        );
    }
}
