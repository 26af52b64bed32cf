//! View 5: clients whose lists differ send one key to different places.

use crate::app::{App, Poll, Results};
use crate::engine::{Client, Cluster, NodeId, Position, Survey};
use crate::text::{Lang, count, ratio, safe_bytes, share, shorten};
use crate::ui::canvas::span;
use crate::ui::headline::Headline;
use crate::ui::names::tag;
use crate::ui::{Area, Canvas};

/// The least height at which Karger's four properties are listed too.
const ROOMY: i32 = 28;
const LIST_WIDTH: i32 = 22;

pub fn sentences(app: &App, results: &Results) -> Option<[String; 2]> {
    let (lang, audience, scheme) =
        (app.lang(), app.state().audience, results.analysis.after.cluster.scheme());
    let [ours, modulo] =
        results.poll?.as_ref().ok().filter(|it| it.surveys.ours.max_load() > 0)?.surveys.each();
    Some([
        lang.clients_spread(scheme, ratio(ours.mean_spread()), ratio(modulo.mean_spread())),
        lang.clients_setting(audience.clients, audience.stale),
    ])
}

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, results: &Results) {
    let (theme, lang, analysis) = (canvas.theme, canvas.lang, results.analysis);
    let poll = match results.poll {
        None => return super::waiting(canvas, area),
        Some(Err(error)) => {
            return super::explain(
                canvas,
                area,
                &lang.clients_too_many(app.state().audience.clients, lang.engine_error(error)),
            );
        }
        Some(Ok(poll)) => poll,
    };
    let (places, rest) = Headline::pair_in(area);
    let surveys = poll.surveys.each();
    let least = surveys[0].mean_spread().min(surveys[1].mean_spread());
    for ((half, survey), name) in places.into_iter().zip(surveys).zip(super::rivals(analysis)) {
        let spread = survey.mean_spread();
        let notes = [
            span(lang.nodes_a_key(), theme.plain()),
            span(lang.worst_load(count(survey.max_load())), theme.quiet()),
        ];
        let meaning = lang.means_spread(ratio(spread), count(survey.max_load()));
        Headline::new(ratio(spread), theme.verdict(spread <= 1.25 * least), name, meaning)
            .note(notes)
            .draw_wide(canvas, half.inset(1, 0));
    }
    let (picture, table) = rest
        .split_top(1)
        .1
        .inset(1, 0)
        .split_bottom(if area.h >= ROOMY && area.w >= 84 { 5 } else { 0 });
    let key = app.state().pins.last().map_or(&poll.example[..], |key| key.as_bytes());
    let position = analysis.keys.position(key);
    Routes {
        cluster: &analysis.after.cluster,
        key,
        position,
        owner: analysis.ours.after.placement().locate(key, position),
    }
    .draw(canvas, picture, surveys);
    properties(canvas, table.split_top(1).1, surveys, analysis.after.keys.len());
}

/// Where the clients send one key.
struct Routes<'a> {
    cluster: &'a Cluster,
    key: &'a [u8],
    position: Position,
    owner: Option<NodeId>,
}

impl Routes<'_> {
    /// The clients stand in the middle, and each side has its own copy of the nodes.
    fn draw(&self, canvas: &mut Canvas, mut area: Area, surveys: [&Survey; 2]) {
        let (theme, lang, clients) = (canvas.theme, canvas.lang, &surveys[0].clients);
        canvas.label_centred(
            area.take_row(),
            &lang.routes_title(shorten(&safe_bytes(self.key), 20)),
            theme.strong(),
        );
        let shown = if clients.len() as i32 > area.h { area.h - 1 } else { clients.len() as i32 };
        let list = area.centred(LIST_WIDTH, area.h);
        let rows = spaced(list.split_bottom((shown < clients.len() as i32).into()).0, shown);
        for (number, (row, client)) in (1..).zip(rows.iter().zip(clients)) {
            self.client(canvas, *row, number, client);
        }
        if shown < clients.len() as i32 {
            canvas.label_centred(
                list.row(list.h - 1),
                &lang.more_steps(clients.len() as i32 - shown),
                theme.quiet(),
            );
        }
        let wings =
            [area.split_left(list.x - area.x - 1).0, area.split_left(list.right() + 1 - area.x).1];
        for (side, (wing, survey)) in wings.into_iter().zip(surveys).enumerate() {
            self.wing(canvas, wing, side == 0, survey, &rows);
        }
    }

    fn client(&self, canvas: &mut Canvas, row: Area, number: usize, client: &Client) {
        let (theme, lang) = (canvas.theme, canvas.lang);
        let mut missed = Vec::from_iter(self.cluster.up().filter(|&(id, _)| !client.knows(id)));
        // The node that the others send the key to comes first, since its lack is the cause.
        missed.sort_by_key(|&(id, _)| Some(id) != self.owner);
        let mut spans = vec![span(lang.client_number(number), theme.strong())];
        spans.push(span(
            format!(" {}", if missed.is_empty() { lang.knows_all() } else { lang.lacks() }),
            theme.quiet(),
        ));
        for (index, (_, node)) in missed.iter().enumerate() {
            let more = if index + 1 < missed.len() { 2 } else { 0 };
            if canvas.spans_width(&spans) + 1 + node.tag().len() as i32 + more > row.w {
                spans.push(span(" …", theme.quiet()));
                break;
            }
            spans.extend([span(" ", theme.plain()), tag(canvas, node)]);
        }
        canvas.line(row.centred(LIST_WIDTH, 1), &spans);
        canvas.explain_one_of("client", row, |lang| {
            lang.means_client(
                number,
                self.cluster.up().count() - missed.len(),
                self.cluster.up().count(),
            )
        });
    }

    /// Each node has a column. A line runs from each client to the column of the node that it picks.
    fn wing(&self, canvas: &mut Canvas, area: Area, left: bool, survey: &Survey, rows: &[Area]) {
        let theme = canvas.theme;
        let width =
            self.cluster.up().map(|(_, node)| node.tag().len() as i32).max().unwrap_or(1) + 2;
        let mut nodes = Vec::from_iter(self.cluster.up().map(|(id, _)| id));
        if nodes.len() as i32 * width > area.w - 2 {
            nodes = Poll::reached(survey, self.key, self.position);
        }
        for (row, client) in rows.iter().zip(&survey.clients) {
            let Some(id) = client.sends(self.key, self.position) else { continue };
            let (node, place) =
                (&self.cluster[id], nodes.iter().position(|&it| it == id).unwrap_or(0) as i32);
            let x = area.x
                + 2 * i32::from(!left)
                + place * (area.w - 2 - width) / (nodes.len() as i32 - 1).max(1);
            let chip = Area::new(x, row.y, width, 1);
            let line = if left { chip.right()..area.right() } else { area.x..x };
            line.for_each(|x| canvas.put(x, row.y, '─', theme.ink(theme.colour(node))));
            canvas.put(
                if left { chip.right() } else { x - 1 },
                row.y,
                if left { '◀' } else { '▶' },
                theme.node_ink(node),
            );
            canvas.label(
                chip,
                format!("{:^1$}", node.tag(), width as usize),
                theme.node_chip(node),
            );
            canvas.selects(chip, node);
            canvas.explain_one_of("target", chip, |lang| {
                let senders = survey
                    .clients
                    .iter()
                    .filter(|it| it.sends(self.key, self.position) == Some(id));
                lang.means_target(senders.count(), node.tag(), lang.keys(survey.load[id.index()]))
            });
        }
    }
}

/// So many rows, evenly spaced about the middle of an area.
fn spaced(area: Area, count: i32) -> Vec<Area> {
    let pitch = ((area.h - 1) / (count - 1).max(1)).clamp(1, 2);
    area.centred(area.w, pitch * (count - 1) + 1)
        .rows()
        .step_by(pitch as usize)
        .take(count.max(0) as usize)
        .collect()
}

/// Karger's four properties, with one side's value at each end of the row.
fn properties(canvas: &mut Canvas, area: Area, surveys: [&Survey; 2], keys: usize) {
    type Property = (fn(Lang) -> String, fn(&Survey, f64) -> String);
    let rows: [Property; 4] = [
        (Lang::balance_means, |it, _| {
            it.balance.map_or("-".into(), |balance| format!("{}×", ratio(balance.peak)))
        }),
        (Lang::monotonicity_means, |it, keys| {
            share(it.needless as f64 / it.clients.len() as f64 / keys)
        }),
        (Lang::spread_means, |it, _| ratio(it.mean_spread())),
        (Lang::load_means, |it, _| count(it.max_load())),
    ];
    for (row, (words, measure)) in area.centred(84, area.h).rows().zip(rows) {
        canvas.label_centred(row, &words(canvas.lang), canvas.theme.quiet());
        canvas.label(row, measure(surveys[0], keys.max(1) as f64), canvas.theme.strong());
        canvas.label_right(row, measure(surveys[1], keys.max(1) as f64), canvas.theme.strong());
    }
}
