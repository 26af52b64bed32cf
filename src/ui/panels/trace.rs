//! One key's way to its node, in the terms of the scheme.

use crate::app::Analysis;
use crate::engine::{Cluster, Placement, Point, Position, Route, Stop, Trace};
use crate::text::{count, safe_bytes, shorten};
use crate::ui::canvas::{Span, span};
use crate::ui::names::{point_name, tag};
use crate::ui::{Area, Canvas};

/// The widest word in the left column.
const LABELS: i32 = 6;
const TAKEN: &str = "✓";

/// A word for the left column, and the rest of the row.
type Line = (String, Vec<Span>);

/// Returns the rows used.
pub fn draw(canvas: &mut Canvas, area: Area, analysis: &Analysis, key: &str) -> i32 {
    let placement = analysis.ours.after.placement();
    let trace = analysis.trace(key.as_bytes());
    let room = area.w - LABELS;
    let (head, tail) = (
        head(canvas, placement.cluster(), &trace, key, room),
        label(canvas, placement, &trace, room),
    );
    let mut steps = steps(canvas, placement.cluster(), &trace, room);
    let spare = (area.h as usize).saturating_sub(head.len());
    if steps.len() > spare && matches!(trace.route, Route::Walk { .. }) {
        shorten_walk(canvas, &mut steps, spare);
    }
    let lines = Vec::from_iter(head.into_iter().chain(steps).chain(tail).take(area.h as usize));
    let used = area.split_top(lines.len() as i32).0;
    for (mut row, (word, spans)) in used.rows().zip(lines) {
        canvas.label(row.take_left(LABELS), word, canvas.theme.quiet());
        canvas.line(row, &spans);
    }
    canvas.explain(used, |lang| lang.scheme_summary(placement.cluster().settings()));
    used.h
}

/// From the key to its position.
fn head(canvas: &Canvas, cluster: &Cluster, trace: &Trace, key: &str, room: i32) -> Vec<Line> {
    let (theme, lang, hash, key) = (canvas.theme, canvas.lang, cluster.key_hash(), key.as_bytes());
    let tag = (hash.hashed_part(key) != key).then(|| {
        (
            lang.trace_tag(),
            vec![span(
                shorten(&safe_bytes(hash.hashed_part(key)), room.max(0) as usize),
                theme.plain(),
            )],
        )
    });
    let word = match trace.route {
        _ if trace.position != hash.position(key) => lang.trace_placed(),
        Route::Slots { .. } => lang.trace_slot(),
        _ => lang.trace_hash(),
    };
    tag.into_iter().chain([(word, vec![span(trace.position, theme.strong())])]).collect()
}

/// What was hashed to make the owner's point.
fn label(canvas: &Canvas, placement: &Placement, trace: &Trace, room: i32) -> Option<Line> {
    let Route::Walk { stops, .. } = &trace.route else { return None };
    let (point, _) =
        stops.iter().find(|(_, stop)| *stop == Stop::Taken).filter(|_| trace.nodes.len() == 1)?;
    let label = shorten(&placement.label(*point)?, room.max(0) as usize);
    Some((canvas.lang.trace_label(), vec![span(label, canvas.theme.plain())]))
}

/// The points that take the key must stay, so skipped ones make way, from the last.
fn shorten_walk(canvas: &Canvas, steps: &mut Vec<Line>, spare: usize) {
    let is_taken = |(_, spans): &Line| spans.last().is_some_and(|(note, _)| note == TAKEN);
    let skipped = Vec::from_iter((0..steps.len()).filter(|&index| !is_taken(&steps[index])));
    let hidden = &skipped[skipped.len().saturating_sub(steps.len() + 1 - spare)..];
    hidden.iter().rev().for_each(|&index| drop(steps.remove(index)));
    if let Some(&first) = hidden.first().filter(|_| steps.len() < spare) {
        steps.insert(first, (String::new(), vec![span("…", canvas.theme.quiet())]));
    }
    steps.iter_mut().take(1).for_each(|line| line.0 = canvas.lang.trace_walk());
}

fn walk(
    canvas: &Canvas,
    cluster: &Cluster,
    from: Position,
    stops: &[(Point, Stop)],
    room: i32,
) -> Vec<Line> {
    let (theme, lang, mut lines, mut last) = (canvas.theme, canvas.lang, vec![], from);
    for &(point, stop) in stops {
        if std::mem::replace(&mut last, point.position) > point.position {
            lines.push((String::new(), vec![span(lang.trace_wrap(), theme.ink(theme.accent))]));
        }
        let node = &cluster[point.node];
        let place =
            node.zone.as_deref().map_or(point.position.to_string(), |zone| shorten(zone, 10));
        let name = span(format!("{:<4} ", point_name(node, point)), theme.node_ink(node));
        let mut spans = vec![name, span(format!("{place} "), theme.plain()), verdict(canvas, stop)];
        if canvas.spans_width(&spans) > room {
            spans.remove(1);
        }
        lines.push((String::new(), spans));
    }
    lines.iter_mut().take(1).for_each(|line| line.0 = lang.trace_walk());
    lines
}

/// Whether a point took the key, or why it did not.
pub fn verdict(canvas: &Canvas, stop: Stop) -> Span {
    let (theme, lang) = (canvas.theme, canvas.lang);
    let note = match stop {
        Stop::Taken => TAKEN.into(),
        Stop::Down => lang.down(),
        Stop::Repeat => lang.trace_repeat(),
        Stop::Full => lang.trace_full(),
        Stop::SameZone => lang.trace_same_zone(),
    };
    span(note, theme.ink(theme.verdict(stop == Stop::Taken)))
}

fn steps(canvas: &Canvas, cluster: &Cluster, trace: &Trace, room: i32) -> Vec<Line> {
    let (theme, lang) = (canvas.theme, canvas.lang);
    let plain = |word: String, text: String| (word, vec![span(text, theme.plain())]);
    match &trace.route {
        Route::Nowhere => vec![],
        Route::Walk { stops, unlisted } => {
            let mut lines = walk(canvas, cluster, trace.position, stops, room);
            if *unlisted > 0 && !lines.is_empty() {
                lines.insert(lines.len() - 1, plain(String::new(), lang.more_steps(*unlisted)));
            }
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
