//! One key's way to its node, in the terms of the scheme; and the list of pinned keys.

use crate::app::{App, Transition};
use crate::engine::{Cluster, Route, Stop, Trace};
use crate::text::{count, safe_bytes, share, shorten};
use crate::ui::canvas::{Span, span};
use crate::ui::names::{Names, point_name, tag};
use crate::ui::{Area, Canvas};

/// The widest word in the left column.
const LABELS: i32 = 6;
const TAKEN: &str = "✓";

pub fn draw(canvas: &mut Canvas, area: Area, side: &Transition, key: &str) {
    let (theme, lang, cluster) = (canvas.theme, canvas.lang, side.after.cluster());
    let trace = side.after.trace(key.as_bytes());
    let inside = canvas.panel(area, &lang.trace_title());
    let room = inside.w - LABELS;
    let hash = cluster.key_hash();
    let round = share(f64::from(trace.position.0) / hash.circle() as f64);

    let mut head =
        vec![(lang.trace_key(), vec![span(shorten(key, room.max(0) as usize), theme.strong())])];
    if hash.hashed_part(key.as_bytes()) != key.as_bytes() {
        let tag = shorten(&safe_bytes(hash.hashed_part(key.as_bytes())), room.max(0) as usize);
        head.push((lang.trace_tag(), vec![span(tag, theme.plain())]));
    }
    let placed = trace.position != hash.position(key.as_bytes());
    let word = if placed {
        lang.trace_placed()
    } else if matches!(trace.route, Route::Slots { .. }) {
        lang.trace_slot()
    } else {
        lang.trace_hash()
    };
    let place = [lang.of_the_circle(&round), round]
        .into_iter()
        .find(|text| canvas.width(text) + 12 <= room);
    head.push((
        word,
        vec![
            span(trace.position, theme.plain()),
            span(format!("  {}", place.unwrap_or_default()), theme.quiet()),
        ],
    ));

    let names = Names::new(&side.migration);
    let mut tail = vec![];
    let describe = |id| {
        vec![
            names.chip(canvas, &cluster[id]),
            span(
                format!(" {}", names.with_zone(&cluster[id], room - names.tag_width - 3)),
                theme.plain(),
            ),
        ]
    };
    tail.push((
        lang.trace_node(),
        trace
            .nodes
            .first()
            .map_or(vec![span(lang.no_owner(), theme.bold(theme.bad))], |&id| describe(id)),
    ));
    if trace.nodes.len() > 1 {
        let copies = trace.nodes[1..].iter().take((room / (names.tag_width + 1)).max(0) as usize);
        tail.push((
            lang.trace_copies(),
            copies.flat_map(|&id| [tag(canvas, &cluster[id]), span(" ", theme.plain())]).collect(),
        ));
    }

    let mut steps = steps(canvas, cluster, &trace, room);
    let spare = (inside.h as usize).saturating_sub(head.len() + tail.len());
    if steps.len() > spare && matches!(trace.route, Route::Walk { .. }) {
        // The points that take the key must stay, so skipped ones make way, from the last.
        let is_taken =
            |(_, spans): &(String, Vec<Span>)| spans.last().is_some_and(|(note, _)| note == TAKEN);
        let skipped: Vec<usize> =
            (0..steps.len()).filter(|&index| !is_taken(&steps[index])).collect();
        let hidden = &skipped[skipped.len().saturating_sub(steps.len() + 1 - spare)..];
        hidden.iter().rev().for_each(|&index| drop(steps.remove(index)));
        if let Some(&first) = hidden.first().filter(|_| steps.len() < spare) {
            steps.insert(first, (String::new(), vec![span("…", theme.quiet())]));
        }
        steps.iter_mut().take(1).for_each(|line| line.0 = lang.trace_walk());
    }
    steps.truncate(spare);
    for (mut row, (word, spans)) in inside.rows().zip(head.into_iter().chain(steps).chain(tail)) {
        canvas.label(row.take_left(LABELS), word, theme.quiet());
        canvas.line(row, &spans);
    }
}

fn steps(canvas: &Canvas, cluster: &Cluster, trace: &Trace, room: i32) -> Vec<(String, Vec<Span>)> {
    let (theme, lang) = (canvas.theme, canvas.lang);
    let plain = |word: String, text: String| (word, vec![span(text, theme.plain())]);
    match &trace.route {
        Route::Nowhere => vec![],
        Route::Walk { stops, unlisted } => {
            let (mut lines, mut last) = (vec![], trace.position);
            for &(point, stop) in stops {
                if std::mem::replace(&mut last, point.position) > point.position {
                    lines.push((
                        String::new(),
                        vec![span(lang.trace_wrap(), theme.ink(theme.accent))],
                    ));
                }
                let (node, note) = (
                    &cluster[point.node],
                    match stop {
                        Stop::Taken => TAKEN.into(),
                        Stop::Down => lang.down(),
                        Stop::Repeat => lang.trace_repeat(),
                        Stop::Full => lang.trace_full(),
                        Stop::SameZone => lang.trace_same_zone(),
                    },
                );
                let place = node
                    .zone
                    .as_deref()
                    .map_or(point.position.to_string(), |zone| shorten(zone, 10));
                let name = span(format!("{:<4} ", point_name(node, point)), theme.node_ink(node));
                let note =
                    span(note, theme.ink(if stop == Stop::Taken { theme.good } else { theme.bad }));
                let mut spans = vec![name, span(format!("{place} "), theme.plain()), note];
                if canvas.spans_width(&spans) > room {
                    spans.remove(1);
                }
                lines.push((String::new(), spans));
            }
            if *unlisted > 0 {
                lines.insert(
                    lines.len() - 1,
                    (String::new(), vec![span(lang.more_steps(*unlisted), theme.quiet())]),
                );
            }
            lines.iter_mut().take(1).for_each(|line| line.0 = lang.trace_walk());
            lines
        }
        Route::Remainder { divisor, remainder } => {
            vec![plain("% N".into(), format!("% {divisor} = {remainder}"))]
        }
        Route::Draws { totals, divisor } => totals
            .iter()
            .map(|total| {
                plain(lang.trace_draws(), format!("{total} % {divisor} = {}", total % divisor))
            })
            .collect(),
        Route::Slots { range, master } => {
            let down = master
                .filter(|&id| !cluster[id].up)
                .map(|id| plain(String::new(), format!("{} {}", cluster[id].tag(), lang.down())));
            [plain(lang.trace_range(), format!("{}–{}", range.first, range.last))]
                .into_iter()
                .chain(down)
                .collect()
        }
        Route::Jumps(buckets) => {
            let path = buckets.iter().map(u32::to_string).collect::<Vec<_>>().join(" → ");
            let words = std::iter::once(lang.trace_jumps()).chain(std::iter::repeat(String::new()));
            words.zip(canvas.wrap(&path, room)).map(|(word, line)| plain(word, line)).collect()
        }
        Route::Scores(scores) => {
            let line = |(rank, &(id, score)): (usize, &(_, f64))| {
                let mark = if rank < trace.nodes.len() { " ✓" } else { "" };
                let word = if rank == 0 { lang.trace_score() } else { String::new() };
                (
                    word,
                    vec![
                        tag(canvas, &cluster[id]),
                        span(format!(" {score:.3}"), theme.plain()),
                        span(mark, theme.ink(theme.good)),
                    ],
                )
            };
            scores.iter().enumerate().map(line).collect()
        }
        Route::Entry { index, size } => {
            vec![plain(lang.trace_entry(), format!("% {} = {index}", count((*size).into())))]
        }
    }
}

/// Each pinned key with its owner, and its old owner if the last change moved it.
pub fn pins(canvas: &mut Canvas, area: Area, app: &App, side: &Transition) {
    let theme = canvas.theme;
    let inside = canvas.panel(area, &canvas.lang.pins_title());
    for (mut row, key) in inside.rows().zip(app.state().pins.iter().rev()) {
        let owner = side.after.owner(key.as_bytes());
        let was = side.before.as_ref().and_then(|before| before.owner(key.as_bytes()));
        let mut route =
            vec![owner.map_or(span("-", theme.bold(theme.bad)), |node| tag(canvas, node))];
        if let Some(was) = was.filter(|was| Some(&was.name) != owner.map(|node| &node.name)) {
            route.insert(0, span(format!("{} → ", was.tag()), theme.quiet()));
        }
        canvas.line(row.take_right(canvas.spans_width(&route)), &route);
        canvas.label(
            row,
            format!("◉ {}", shorten(key, (row.w - 3).max(0) as usize)),
            theme.plain(),
        );
    }
}
