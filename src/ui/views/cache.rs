//! View 4: the nodes as caches in front of a database, and what a change does to that database.

use super::overload;
use crate::app::{Analysis, App, CacheReport, Change, Cue, Results};
use crate::engine::{Cluster, Second, Traffic};
use crate::text::{Lang, count, ratio, safe_bytes, share, shorten};
use crate::ui::canvas::span;
use crate::ui::headline::Headline;
use crate::ui::{Area, Canvas};

const AXIS: i32 = 5;

/// With a limit on the nodes, or hot keys and no change, the question is about the nodes instead.
fn is_about_nodes(app: &App, report: &CacheReport) -> bool {
    app.state().capacity.is_some() || app.state().traffic != Traffic::Uniform && !report.has_change
}

pub fn sentences(app: &App, results: &Results) -> Option<[String; 2]> {
    let (lang, state, analysis) = (app.lang(), app.state(), results.analysis);
    let (report, progress) =
        (results.cache.filter(|report| report.rate > 0)?, app.playback().progress(Cue::Traffic));
    let [ours, modulo] = [0, 1].map(|side| share(report.strain(side, progress)));
    let scheme = analysis.after.cluster.scheme();
    let first = if is_about_nodes(app, report) {
        overload::sentence(lang, report, progress)
    } else if !report.has_change {
        lang.cache_steady(count(report.rate.into()), count(report.database_capacity.into()))
    } else if analysis.has_rival() && !analysis.after.cluster.is_modulo() {
        lang.cache_peaks(scheme, ours, modulo)
    } else {
        lang.cache_peak_alone(scheme, ours)
    };
    let hottest = report.hottest.as_ref().filter(|_| state.traffic != Traffic::Uniform);
    let dials = [
        match state.traffic {
            Traffic::Uniform => None,
            Traffic::Zipf(skew) => Some(format!("Zipf {}", f64::from(skew) / 100.0)),
            Traffic::Recorded if analysis.after.keys.is_presumed() => Some(lang.traffic_presumed()),
            Traffic::Recorded => Some(lang.traffic_recorded()),
        },
        hottest.map(|(key, part)| lang.hottest_key(shorten(&safe_bytes(key), 12), share(*part))),
        state.capacity.map(|percent| lang.node_capacity(ratio(f64::from(percent) / 100.0))),
        (report.working_set < analysis.after.keys.len())
            .then(|| lang.cache_sample(count(report.working_set as u64))),
    ];
    let dials = Vec::from_iter(dials.into_iter().flatten()).join(" · ");
    Some([first, if dials.is_empty() { lang.cache_why() } else { dials }])
}

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, results: &Results) {
    let (lang, analysis) = (canvas.lang, results.analysis);
    let Some(report) = results.cache else { return super::waiting(canvas, area) };
    if report.rate == 0 {
        return super::explain(canvas, area, &lang.keys(0));
    } else if is_about_nodes(app, report) {
        return overload::draw(canvas, area, app, analysis, report);
    }
    let progress = app.playback().progress(Cue::Traffic);
    let alone = analysis.after.cluster.is_modulo();
    let halves = if alone {
        vec![area.centred((area.w * 3 / 4).max(59), area.h)]
    } else {
        area.pair().into()
    };
    for (side, (half, name)) in halves.into_iter().zip(super::rivals(analysis)).enumerate() {
        if side == 1 && report.has_change && !analysis.has_rival() {
            super::explain(canvas, half, &lang.no_rival());
            continue;
        }
        let (top, rest) = half.inset(1, 0).split_top(Headline::rows_in(area));
        let database = Database {
            report,
            seconds: report.until(progress),
            side,
            strain: report.strain(side, progress),
        };
        database.headline(canvas, name).draw_wide(canvas, top);
        let (story, chart) = rest.split_top((rest.h > 12).into()).1.split_top(2);
        caches(canvas, story, &analysis.after.cluster, app);
        database.draw(canvas, chart, &event(lang, analysis, report));
    }
}

/// Clients ask the caches, and what the caches miss falls to the database below.
fn caches(canvas: &mut Canvas, area: Area, cluster: &Cluster, app: &App) {
    let (theme, lang, mut row) = (canvas.theme, canvas.lang, area.row(0));
    let clients = format!("{} ─▶ ", lang.clients_word());
    canvas.label(row.take_left(canvas.width(&clients)), clients, theme.plain());
    let word = format!(" {}", lang.caches());
    let (start, widths) =
        (row.x, cluster.nodes().map(|(_, node)| node.tag().len() as i32 + 2).sum::<i32>());
    let room = row.w - canvas.width(&word);
    if widths <= room {
        let gap = i32::from(widths + cluster.len() as i32 <= room);
        for (index, (_, node)) in cluster.nodes().enumerate() {
            let own = row
                .take_left(node.tag().len() as i32 + 2 + gap * i32::from(index > 0))
                .split_left(gap * i32::from(index > 0))
                .1;
            let [left, right] = match (node.up, app.marked().is_some_and(|it| it.name == node.name))
            {
                (false, _) => ['×', '×'],
                (true, true) => ['[', ']'],
                (true, false) => [' ', ' '],
            };
            canvas.label(own, format!("{left}{}{right}", node.tag()), theme.node_chip(node));
            canvas.selects(own, node);
        }
    } else {
        let up = format!(" {} ", lang.nodes_up(cluster.up().count(), cluster.len()));
        canvas.label(row.take_left(canvas.width(&up)), up, theme.chip(theme.muted));
    }
    canvas.label(row, word, theme.plain());
    canvas.label(
        area.row(1).split_left((start + row.x) / 2 - area.x).1,
        format!("▼ {}", lang.misses()),
        theme.quiet(),
    );
    canvas.explain_one_of("story", area, |lang| lang.means_misses());
}

fn event(lang: Lang, analysis: &Analysis, report: &CacheReport) -> String {
    let who = |names: &[String]| match names {
        [name] => analysis
            .ours
            .migration
            .find(name)
            .map_or(String::new(), |id| analysis.ours.migration[id].node.tag().into()),
        names => lang.nodes(names.len() as u64),
    };
    match analysis.change.as_ref().filter(|_| report.has_change) {
        None => String::new(),
        Some(Change::Killed(names)) => lang.event_dies(who(names)),
        Some(Change::Removed(names)) => lang.event_leaves(who(names)),
        Some(Change::Added(names) | Change::Revived(names)) => lang.event_joins(who(names)),
        Some(Change::Restarted(names)) => lang.event_restarts(who(names)),
        Some(_) => lang.event_change(),
    }
}

/// One side's database, up to some second.
struct Database<'a> {
    report: &'a CacheReport,
    seconds: &'a [Second],
    side: usize,
    strain: f64,
}

impl Database<'_> {
    fn headline(&self, canvas: &Canvas, name: String) -> Headline {
        let (theme, lang, holds) = (canvas.theme, canvas.lang, self.strain <= 1.0);
        let capacity = self.report.database_capacity;
        let meaning = lang.means_strain(
            count((self.strain * f64::from(capacity)).round() as u64),
            count(capacity.into()),
            share(self.strain),
        );
        let verdict = if holds {
            span(lang.it_holds(), theme.bold(theme.good))
        } else {
            span(format!(" {} ", lang.it_is_overloaded()), theme.chip(theme.bad))
        };
        Headline::new(share(self.strain), theme.verdict(holds), name, meaning)
            .note([span(lang.peak_load(), theme.plain()), verdict])
    }

    /// A vessel whose rim is the capacity, with the load of each second standing in it.
    fn draw(&self, canvas: &mut Canvas, area: Area, event: &str) {
        let (theme, lang, report) = (canvas.theme, canvas.lang, self.report);
        let (plot, mut below) = area.split_left(AXIS).1.split_bottom(2);
        let (plot, capacity) = (plot.inset(1, 0), f64::from(report.database_capacity.max(1)));
        // The scale never changes: the chart has room for every request to miss.
        let depth = ((f64::from(plot.h) * capacity / f64::from(report.rate)) as i32).max(1);
        let (limit, total) =
            (f64::from(depth) / f64::from(plot.h.max(1)), report.seconds.len() as i32);
        // The change falls on the edge of a column.
        let lead = CacheReport::LEAD_IN as i32 * plot.w / total;
        let second = |column: i32| match column - lead {
            after @ 0.. => {
                CacheReport::LEAD_IN
                    + (after * CacheReport::AFTERMATH as i32 / (plot.w - lead).max(1)) as usize
            }
            _ => (column * CacheReport::LEAD_IN as i32 / lead) as usize,
        };
        for column in (0..plot.w).take_while(|&column| second(column) < self.seconds.len()) {
            let seconds = &self.seconds[second(column)
                ..second(column + 1).max(second(column) + 1).min(self.seconds.len())];
            let misses = seconds.iter().map(|it| it.sides[self.side].misses).max().unwrap_or(0);
            let own = Area::new(plot.x + column, plot.y, 1, plot.h);
            canvas.column(own, f64::from(misses) / capacity * limit, |height| {
                if height > limit { theme.bad } else { theme.accent }
            });
            if column >= lead {
                canvas.explain_one_of("load", own, |lang| {
                    lang.means_load(
                        second(column) + 1 - CacheReport::LEAD_IN,
                        count(misses.into()),
                        share(f64::from(misses) / capacity),
                    )
                });
            }
        }
        let style = if self.strain > 1.0 { theme.bold(theme.bad) } else { theme.quiet() };
        self.vessel(canvas, plot.split_bottom(depth).1.inset(-1, 0), below.take_row(), style);
        if !event.is_empty() {
            canvas.label(below.split_left(lead + 1).1, format!("▲ {event}"), theme.strong());
        }
        let end = below.split_right(canvas.width(&lang.seconds(CacheReport::AFTERMATH))).1;
        if canvas.is_free(end) && !event.is_empty() {
            canvas.label(end, lang.seconds(CacheReport::AFTERMATH), theme.quiet());
        }
    }

    fn vessel(&self, canvas: &mut Canvas, walls: Area, floor: Area, style: ratatui::style::Style) {
        let (theme, lang) = (canvas.theme, canvas.lang);
        for y in walls.y..walls.bottom() {
            canvas.put(walls.x, y, '┃', style);
            canvas.put(walls.right() - 1, y, '┃', style);
        }
        let inside = "━".repeat((floor.w - 2).max(0) as usize);
        canvas.label(floor, format!("┗{inside}┛"), style);
        canvas.label_centred(floor, &format!(" {} ", lang.database()), style.bold());
        // An underscore lies at the bottom of its row, and so exactly on the rim.
        let rim = Area { y: walls.y - 1, h: 1, ..walls };
        for (x, y) in rim.cells() {
            if canvas.is_blank(x, y) {
                canvas.put(x, y, '_', theme.ink(theme.muted));
            }
        }
        let (mark, word) = (
            Area::new(rim.x - AXIS, rim.y, AXIS, 1),
            rim.split_right(canvas.width(&lang.capacity())).1,
        );
        canvas.label(mark, "100%", theme.quiet());
        canvas.label(word, lang.capacity(), theme.quiet().underlined());
        canvas.explain_one_of("rim", word, |lang| {
            lang.means_capacity(
                count(self.report.database_capacity.into()),
                count(self.report.rate.into()),
            )
        });
    }
}
