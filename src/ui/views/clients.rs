//! View 5: Karger's four properties, measured over clients that disagree about the node list.

use std::ops::ControlFlow;

use crate::app::{Analysis, App, Results};
use crate::engine::{Progress, Survey};
use crate::text::{count, ratio, safe_bytes, share, shorten};
use crate::ui::canvas::span;
use crate::ui::names::tag;
use crate::ui::{Area, Canvas, Rgb};

type Rivals = [(String, Rgb); 2];

pub fn sentences(app: &App, results: &Results) -> Option<[String; 2]> {
    let (lang, audience, scheme) =
        (app.lang(), app.state().audience, results.analysis.after.cluster.scheme());
    let [ours, modulo] = results.surveys?.as_ref().ok().filter(|it| it.ours.max_load() > 0)?.each();
    Some([
        lang.clients_spread(scheme, ratio(ours.mean_spread()), ratio(modulo.mean_spread())),
        lang.clients_setting(audience.clients, audience.stale),
    ])
}

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, results: &Results) {
    let analysis = results.analysis;
    let lang = canvas.lang;
    let surveys = match results.surveys {
        None => return super::waiting(canvas, area),
        Some(Err(error)) => {
            return super::explain(canvas, area, &lang.clients_too_many(lang.engine_error(error)));
        }
        Some(Ok(surveys)) => &surveys.each(),
    };
    let rivals = super::rivals(canvas, analysis);
    let (table, rest) = area.split_top(if area.h >= 28 { 11 } else { 7 });
    properties(canvas, table, surveys, &rivals);
    let (left, right) = rest.split_left((rest.w * 2 / 5).max(27 + rivals[0].0.len().max(5) as i32));
    routes(canvas, left, app, analysis, surveys, &rivals);
    let (spread, load) = right.split_top(right.h / 2);

    let widest = surveys
        .iter()
        .filter_map(|survey| survey.spread.iter().rposition(|&keys| keys > 0))
        .max()
        .unwrap_or(1)
        .max(1);
    let keys = analysis.after.keys.len().max(1) as f64;
    let spreads = (1..=widest).map(|nodes| {
        (span(nodes, canvas.theme.plain()), surveys.map(|it| it.spread[nodes] as f64 / keys))
    });
    pairs(canvas, spread, &lang.spread_title(), &rivals, spreads.collect::<Vec<_>>());
    let mut loads: Vec<_> = analysis
        .after
        .cluster
        .up()
        .map(|(id, node)| (tag(canvas, node), surveys.map(|it| it.load[id.index()] as f64 / keys)))
        .collect();
    if loads.len() > 12 {
        loads.sort_by(|a, b| b.1[0].total_cmp(&a.1[0]));
    }
    pairs(canvas, load, &lang.load_title(), &rivals, loads);
}

fn properties(canvas: &mut Canvas, area: Area, surveys: &[&Survey; 2], rivals: &Rivals) {
    let (theme, lang) = (canvas.theme, canvas.lang);
    let inside = canvas.panel(area, &lang.properties_title());
    type Measure = fn(&Survey) -> (f64, String);
    let rows: [(String, String, Measure); 4] = [
        (lang.balance(), lang.balance_means(), |it| {
            it.balance.map_or((0.0, "-".into()), |b| (b.peak, format!("{}×", ratio(b.peak))))
        }),
        (lang.monotonicity(), lang.monotonicity_means(), |it| {
            (it.needless as f64, count(it.needless))
        }),
        (lang.spread(), lang.spread_means(), |it| (it.mean_spread(), ratio(it.mean_spread()))),
        (lang.load(), lang.load_means(), |it| (it.max_load() as f64, count(it.max_load()))),
    ];
    let words = (inside.w / 2 + 2).clamp(13, 42);
    for (half, (name, colour)) in inside.row(0).split_left(words).1.halves().into_iter().zip(rivals)
    {
        canvas.label(half, name, theme.bold(*colour));
    }
    let pitch = (inside.h - 1) / 4;
    for (index, (name, meaning, measure)) in (1..).zip(rows) {
        let (mut label, bars) = inside.row(index * pitch).split_left(words);
        canvas.label(label.take_left(13), name, theme.strong());
        if canvas.width(&meaning) + 1 < label.w {
            canvas.label(label, meaning, theme.quiet());
        }
        let values = surveys.map(measure);
        let scale = values[0].0.max(values[1].0).max(f64::MIN_POSITIVE);
        let digits = values.iter().map(|(_, text)| canvas.width(text)).max().unwrap_or(0).max(6);
        for ((mut half, (value, text)), (_, colour)) in
            bars.halves().into_iter().zip(values).zip(rivals)
        {
            canvas.label(half.take_left(digits + 1), text, theme.strong());
            canvas.gauge(half.split_right(1).0, value / scale, *colour);
        }
    }
}

/// What each client knows, and where it sends the traced key, or else the first key.
fn routes(
    canvas: &mut Canvas,
    area: Area,
    app: &App,
    analysis: &Analysis,
    surveys: &[&Survey; 2],
    rivals: &Rivals,
) {
    let (theme, lang, cluster) = (canvas.theme, canvas.lang, &analysis.after.cluster);
    let first = || {
        analysis
            .after
            .keys
            .scan(&Progress::new(), |key| ControlFlow::Break(key.to_vec()))
            .ok()
            .flatten()
    };
    let key = app
        .state()
        .pins
        .last()
        .map(|key| key.clone().into_bytes())
        .or_else(first)
        .unwrap_or_default();
    let position = analysis.keys.position(&key);
    let mut inside = canvas
        .panel(area, &lang.routes_title(shorten(&safe_bytes(&key), (area.w - 18).max(4) as usize)));
    let widths = rivals.each_ref().map(|(name, _)| name.len().max(3) as i32 + 1);
    let columns = |row: &mut Area| {
        let modulo = row.take_right(widths[1]);
        [row.take_right(widths[0]), modulo]
    };

    let mut heading = inside.take_row();
    for (column, (name, colour)) in columns(&mut heading).into_iter().zip(rivals) {
        canvas.label_right(column, name, theme.bold(*colour));
    }
    canvas.label(heading, lang.client_knows(), theme.quiet());
    let clients = surveys[0].clients.len() as i32;
    let pitch = if inside.h >= 2 * clients { 2 } else { 1 };
    let shown = if clients > inside.h { inside.h - 1 } else { clients };
    for index in 0..shown {
        let (mut row, client) =
            (inside.row((index + 1) * pitch - 1), &surveys[0].clients[index as usize]);
        for (column, survey) in columns(&mut row).into_iter().zip(surveys) {
            match survey.clients[index as usize].sends(&key, position) {
                Some(id) => canvas.label_right(
                    column,
                    format!(" {} ", cluster[id].tag()),
                    theme.node_chip(&cluster[id]),
                ),
                None => canvas.label_right(column, "- ", theme.quiet()),
            }
        }
        canvas.label(row.take_left(3), index + 1, theme.quiet());
        let mark = |(id, node): (_, &crate::engine::Node)| match client.knows(id) {
            true => span(format!("{} ", node.tag()), theme.node_ink(node)),
            false => span(format!("{:<1$} ", "·", node.tag().len()), theme.rule()),
        };
        let marks: Vec<_> = cluster.nodes().take(row.w as usize).map(mark).collect();
        if canvas.spans_width(&marks) <= row.w {
            canvas.line(row, &marks);
        } else {
            canvas.label(
                row,
                format!(
                    "{}/{}",
                    cluster.nodes().filter(|&(id, _)| client.knows(id)).count(),
                    cluster.len()
                ),
                theme.plain(),
            );
        }
    }
    if shown < clients && inside.h > 0 {
        canvas.label(inside.row(shown), lang.more_steps((clients - shown) as usize), theme.quiet());
    }
}

/// Shares of all the keys, as a pair of bars for each entry: in rows if they fit, or else columns.
fn pairs(
    canvas: &mut Canvas,
    area: Area,
    title: &str,
    rivals: &Rivals,
    entries: Vec<(crate::ui::canvas::Span, [f64; 2])>,
) {
    let theme = canvas.theme;
    let inside = canvas.panel(area, title);
    let scale = entries.iter().flat_map(|entry| entry.1).fold(f64::MIN_POSITIVE, f64::max);
    if entries.len() as i32 <= inside.h {
        let pitch = (inside.h as usize / entries.len().max(1)).min(2);
        for (mut row, (label, parts)) in
            inside.rows().skip(pitch.saturating_sub(1)).step_by(pitch.max(1)).zip(entries)
        {
            canvas.line(row.take_left(3), &[label]);
            for ((mut half, part), (_, colour)) in row.halves().into_iter().zip(parts).zip(rivals) {
                canvas.label_right(
                    half.take_left(7).split_right(1).0,
                    share(part),
                    theme.ink(*colour),
                );
                canvas.gauge(half, part / scale, *colour);
            }
        }
        return;
    }
    let (plot, labels) = inside.split_bottom(1);
    let (axis, plot) = plot.split_left(6);
    if plot.h == 0 {
        return;
    }
    canvas.label(axis, share(scale), theme.quiet());
    let widest = entries.iter().map(|(label, _)| canvas.width(&label.0)).max().unwrap_or(0);
    let pitch = (plot.w / entries.len() as i32).clamp(3, 7).max(widest + 1);
    let slots = (plot.w / pitch).min(entries.len() as i32);
    for slot in 0..slots {
        let (label, parts) = &entries[slot as usize * entries.len() / slots as usize];
        let (x, width) = (plot.x + slot * pitch, (pitch - 1) / 2);
        for (side, (part, (_, colour))) in (0..).zip(parts.iter().zip(rivals)) {
            canvas.column(Area::new(x + side * width, plot.y, width, plot.h), part / scale, |_| {
                *colour
            });
        }
        canvas.text(x, labels.y, &label.0, label.1);
    }
}
