//! View 4: the nodes as caches in front of a database, and what a change does to that database.

use super::headline::Headline;
use super::layout;
use super::overload;
use super::subject::{ink, tag};
use crate::app::{Action, Analysis, App, CacheReport, Change, Cue, Results, Rival, Show};
use crate::engine::Traffic;
use crate::scene::{
    Align, Board, Cut, Ground, Ink, LINE, Rect, Shape, Spot, Standing, Stroke, Text, polyline,
};
use crate::text::{Lang, count, ratio, round_share, safe_bytes, share, shorten};

/// With a limit on the nodes, or hot keys and no change, the question is about the nodes instead.
fn is_about_nodes(app: &App, report: &CacheReport) -> bool {
    app.state().capacity.is_some() || app.state().traffic != Traffic::Uniform && !report.has_change
}

pub fn sentences(app: &App, results: &Results) -> Option<[String; 2]> {
    let lang = app.lang();
    let state = app.state();
    let analysis = results.analysis;
    let report = results.cache.filter(|report| report.rate > 0)?;
    let progress = app.playback().progress(Cue::Traffic);
    let [ours, modulo] = Rival::BOTH.map(|rival| share(report.strain(rival, progress)));
    let scheme = analysis.after.cluster.scheme();
    let first = if is_about_nodes(app, report) {
        overload::sentence(analysis, report, progress, lang)
    } else if !report.has_change {
        lang.cache_steady(count(report.rate.into()), count(report.database_capacity.into()))
    } else if analysis.has_rival() && !analysis.after.cluster.is_modulo() {
        lang.cache_peaks(scheme, ours, modulo)
    } else {
        lang.cache_peak_alone(scheme, ours)
    };
    let hottest = if state.traffic == Traffic::Uniform { None } else { report.hottest.as_ref() };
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

pub fn lay_out(board: &mut Board, area: Rect, app: &App, results: &Results) {
    let lang = board.lang;
    let analysis = results.analysis;
    let Some(report) = results.cache else { return layout::waiting(board, area) };
    if report.rate == 0 {
        return layout::explain(board, area, &lang.keys(0));
    } else if is_about_nodes(app, report) {
        return overload::lay_out(board, area, app, analysis, report);
    }
    let area = area.centred(area.height() * 3.0, area.height());
    let halves = if analysis.after.cluster.is_modulo() {
        vec![board.surface.snap(area.centred((area.width() * 0.7).max(59.0), area.height()))]
    } else {
        area.pair().into()
    };
    for ((half, name), rival) in halves.into_iter().zip(layout::rivals(analysis)).zip(Rival::BOTH) {
        if rival == Rival::Modulo && report.has_change && !analysis.has_rival() {
            layout::explain(board, half, &lang.no_rival());
            continue;
        }
        let mut rest = half.padded(if area.width() >= 100.0 { 3.0 } else { 1.0 }, 0.0);
        let database = Database { report, rival, progress: app.playback().progress(Cue::Traffic) };
        database
            .headline(name, lang)
            .lay_out_wide(board, rest.take_top(Headline::height_in(board, area)));
        if rest.rows() >= 12 {
            rest.take_top(if board.has_grid() { LINE } else { 1.0 });
            lay_out_caches(board, &mut rest, app, analysis);
        }
        database.lay_out(board, rest, &event(analysis, report, lang));
    }
}

/// The caches, and a line that gathers the misses of all of them and leads down to the database.
fn lay_out_caches(board: &mut Board, area: &mut Rect, app: &App, analysis: &Analysis) {
    let lang = board.lang;
    let cluster = &analysis.after.cluster;
    let mut row = area.take_top(if board.has_grid() { LINE } else { 3.0 });
    let below = area.take_top(2.0 * LINE);
    board.region(row.union(below)).means("story", lang.means_misses());
    let word = Text::quiet(lang.caches());
    board.write(row.take_left((board.width(&word) + 1.0).ceil()), Align::Left, word);

    let tags = Vec::from_iter(cluster.nodes().take(40).map(|(_, node)| tag(analysis, node)));
    let width = if board.has_grid() {
        board.widest(&tags) + 2.0
    } else {
        (board.widest(&tags) + 1.2).max(row.height())
    };
    let pitch = (row.width() / cluster.len().max(1) as f64).min(width + 2.0);
    let mut feet = vec![];
    if pitch < width + if board.has_grid() { 0.0 } else { 0.5 } {
        let all = Text::chip(lang.nodes_up(cluster.up().count(), cluster.len()), Ink::FAINT);
        feet.push(board.write(row, Align::Left, all).shape.bounds().center().x);
    } else {
        for ((_, node), tag) in cluster.nodes().zip(tags) {
            let rect = board.surface.snap(
                row.take_left(if board.has_grid() { pitch.floor() } else { pitch })
                    .take_left(width),
            );
            let standing = match app.marked() {
                _ if !node.up => Standing::Down,
                Some(marked) if marked.name == node.name => Standing::Selected,
                _ => Standing::Up,
            };
            let machine = Shape::Machine { rect, label: tag.words, size: 1.0, standing };
            board
                .add(machine, ink(analysis, node))
                .does(Action::run(Show::Select(node.name.clone())));
            if node.up {
                feet.push(rect.center().x);
            }
        }
    }
    let Some((&first, &last)) = feet.first().zip(feet.last()) else { return };
    let middle = first.midpoint(last);
    let bus = below.y0 + 1.0;
    for x in feet {
        let drop =
            [(x, below.y0 - if board.has_grid() { 0.5 } else { 0.0 }), (x, bus), (middle, bus)];
        board.add(Shape::line(drop.map(Spot::from), Stroke::Solid), Ink::MUTED);
    }
    board.add(
        Shape::line([(middle, bus), (middle, below.y1 - 1.0)].map(Spot::from), Stroke::Arrow),
        Ink::MUTED,
    );
    let beside = Rect { x0: middle + 1.4, y0: below.y0 + LINE, ..below };
    board.write(beside, Align::Left, Text::quiet(lang.misses()));
}

fn event(analysis: &Analysis, report: &CacheReport, lang: Lang) -> String {
    let who = |names: &[String]| match names {
        [name] => analysis.ours.migration.find(name).map_or(String::new(), |id| {
            analysis.labels.of(&analysis.ours.migration[id].node).into()
        }),
        names => lang.nodes(names.len() as u64),
    };
    if !report.has_change {
        return String::new();
    }
    match &analysis.change {
        None => String::new(),
        Some(Change::Killed(names)) => lang.event_dies(who(names)),
        Some(Change::Removed(names)) => lang.event_leaves(who(names)),
        Some(Change::Added(names) | Change::Revived(names)) => lang.event_joins(who(names)),
        Some(Change::Restarted(names)) => lang.event_restarts(who(names)),
        Some(_) => lang.event_change(),
    }
}

/// One side's database, at one moment.
struct Database<'a> {
    report: &'a CacheReport,
    rival: Rival,
    progress: f64,
}

impl Database<'_> {
    fn headline(&self, name: String, lang: Lang) -> Headline {
        let strain = self.report.strain(self.rival, self.progress);
        let holds = strain <= 1.0;
        let peak = count(self.report.peak(self.rival, self.progress).into());
        let meaning =
            lang.means_strain(peak, count(self.report.database_capacity.into()), share(strain));
        let verdict = if holds {
            Text::bold(lang.it_holds(), Ink::GOOD)
        } else {
            Text::chip(lang.it_is_overloaded(), Ink::BAD)
        };
        Headline::new(round_share(strain), Ink::verdict(holds), name, meaning)
            .note([Text::plain(lang.peak_load()), verdict])
    }

    /// The load of each second, against a line for what the database can serve. Both sides have
    /// one scale, with room for twice that at least.
    fn lay_out(&self, board: &mut Board, mut area: Rect, event: &str) {
        let lang = board.lang;
        let report = self.report;
        let below = area.take_bottom(LINE);
        let margin = area.take_left(5.0);
        let plot = area;
        let capacity = f64::from(report.database_capacity.max(1));
        let [ours, modulo] = Rival::BOTH.map(|rival| report.peak(rival, 1.0));
        let most = f64::from(ours.max(modulo)).max(2.0 * capacity);
        let y_of = |misses: f64| plot.y1 - plot.height() * misses / most;
        let x_of = |second: f64| plot.x0 + plot.width() * second / report.seconds.len() as f64;
        let misses = |second: usize| f64::from(self.rival.outcome(&report.seconds[second]).misses);

        // Seconds that are yet to come lie flat, so that the outline has the same corners in every frame.
        let gone_by = report.until(self.progress).len();
        let between = |floor: f64, ceiling: f64| {
            let top = |second: usize| {
                let y = y_of(if second < gone_by {
                    misses(second).clamp(floor, ceiling)
                } else {
                    floor
                });
                [second, second + 1].map(|edge| Spot::new(x_of(edge as f64), y))
            };
            let feet = [plot.x1, plot.x0].map(|x| Spot::new(x, y_of(floor)));
            Shape::Area(polyline((0..report.seconds.len()).flat_map(top).chain(feet)))
        };
        board.add(
            Shape::bar(Rect { y0: y_of(capacity), ..plot }),
            Ink::FAINT.faded_to(if board.is_coarse() { 0.0 } else { 0.22 }),
        );
        board.add(between(0.0, capacity), Ink::ACCENT.receded(0.15));
        board.add(between(capacity, f64::MAX), Ink::BAD);
        for second in CacheReport::LEAD_IN..gone_by {
            let load = misses(second);
            let meaning = lang.means_load(
                second + 1 - CacheReport::LEAD_IN,
                count(load as u64),
                share(load / capacity),
            );
            board
                .region(Rect { x0: x_of(second as f64), x1: x_of(second as f64 + 1.0), ..plot })
                .means("load", meaning);
        }

        let limit = y_of(capacity);
        board.add(
            Shape::line([plot.x0, plot.x1 - 0.1].map(|x| Spot::new(x, limit)), Stroke::Dashed),
            Ink::TEXT,
        );
        let row_at = |y: f64, area: Rect| Rect { y0: y - LINE / 2.0, y1: y + LINE / 2.0, ..area };
        board.write(
            row_at(limit, Rect { x1: margin.x1 - 0.5, ..margin }),
            Align::Right,
            Text::quiet("100%"),
        );
        let meaning =
            lang.means_capacity(count(report.database_capacity.into()), count(report.rate.into()));
        let lift = if board.has_grid() { LINE } else { 1.2 };
        let text = Text::plain(lang.database_capacity()).on(Ground::Paper);
        board
            .write(row_at(limit - lift, plot), Align::Right, text)
            .means("capacity", meaning)
            .spoken(true);
        if !event.is_empty() {
            let start = Rect { x0: x_of(CacheReport::LEAD_IN as f64) - 0.5, ..below };
            board.write(start, Align::Left, Text::strong(format!("▲ {event}")));
            let end = Text::quiet(lang.seconds(CacheReport::AFTERMATH));
            let place = Rect { x0: below.x1 - board.width(&end), ..below };
            board.place(end, [place]);
        }
    }
}
