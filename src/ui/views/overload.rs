//! View 4 when the question is about the nodes: hot keys, and a cascade that travels round the ring.

use crate::app::{Analysis, App, CacheReport, Cue};
use crate::engine::{Burden, Migration, NodeId};
use crate::text::{Lang, share};
use crate::ui::canvas::span;
use crate::ui::headline::Headline;
use crate::ui::panels::{answer, traffic};
use crate::ui::pixels::Pixels;
use crate::ui::ring::{self, Beats, Machine, Scene};
use crate::ui::{Area, Canvas};

/// The simulated seconds that one failure takes to play on the ring.
const BEAT: f64 = 6.0;

fn burden(report: &CacheReport, progress: f64) -> &Burden {
    &report.seconds[report.until(progress).len() - 1].sides[0].burden
}

fn most(shares: &[f64]) -> f64 {
    shares.iter().copied().fold(0.0, f64::max)
}

pub fn sentence(lang: Lang, report: &CacheReport, progress: f64) -> String {
    let burden = burden(report, progress);
    let fallen = Vec::from_iter(burden.overloaded.iter().map(|&id| burden.cluster[id].tag()));
    match burden.capacity {
        None => lang.hot_node(share(most(&burden.keys)), share(most(&burden.traffic))),
        Some(_) if fallen.is_empty() => lang.none_overloaded(),
        Some(_) => lang.cascaded(lang.list(&fallen)),
    }
}

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, analysis: &Analysis, report: &CacheReport) {
    let progress = app.playback().progress(Cue::Traffic);
    let (burden, (picture, side)) = (burden(report, progress), super::picture_and_side(area, 0));
    let now = CacheReport::LEAD_IN as f64 + progress * CacheReport::AFTERMATH as f64;
    let latest = report.cascade[..burden.overloaded.len().min(report.cascade.len())].last();
    let (since, transition) =
        latest.map_or((CacheReport::LEAD_IN, &analysis.ours), |(second, it)| (*second, it));
    let beats = Beats::at(if progress < 1.0 { (now - since as f64) / BEAT } else { 1.0 });
    let machines = ring::draw(
        canvas,
        picture,
        Scene { app, analysis, side: transition, beats, labelled: false },
    );
    let subjects = analysis.change.iter().flat_map(|it| it.subjects());
    let first = subjects
        .filter_map(|name| burden.cluster.find(name).ok())
        .find(|id| !burden.overloaded.contains(id));
    trail(canvas, &machines, &transition.migration, first, burden);

    let (mut top, rest) = side.split_top(Headline::rows_in(area) + answer::WORDS);
    let (title, headlines) = headlines(canvas, burden);
    canvas.title(&mut top, title);
    Headline::draw_row(canvas, top, &headlines);
    let highest =
        report.seconds.iter().map(|it| most(&it.sides[0].burden.traffic)).fold(0.0, f64::max);
    let scale = highest.max(burden.capacity.unwrap_or(0.0) * 1.25).clamp(f64::MIN_POSITIVE, 1.0);
    let rest = rest.split_top(1).1;
    traffic::draw(
        canvas,
        rest.split_top(2 * burden.cluster.len() as i32 + 1).0,
        burden,
        app.marked(),
        scale,
    );
}

fn headlines(canvas: &Canvas, burden: &Burden) -> (String, Vec<Headline>) {
    let (theme, lang, cluster) = (canvas.theme, canvas.lang, &burden.cluster);
    if burden.capacity.is_some() {
        let fallen = burden.overloaded.len();
        let name = if fallen == 0 { lang.it_holds() } else { lang.a_cascade() };
        let note = span(lang.still_up(cluster.up().count()), theme.plain());
        return (
            lang.felled_by_overload(),
            vec![
                Headline::new(fallen, theme.verdict(fallen == 0), name, lang.means_cascade())
                    .note([note]),
            ],
        );
    }
    let (keys, requests) = (most(&burden.keys), most(&burden.traffic));
    let meaning = lang.hot_node(share(keys), share(requests));
    let headlines = vec![
        Headline::new(share(keys), theme.text, lang.of_the_keys(), meaning.clone()),
        Headline::new(
            share(requests),
            theme.verdict(requests < 1.25 * keys),
            lang.of_the_requests(),
            meaning,
        ),
    ];
    (lang.most_on_a_node(), headlines)
}

/// A line from the machine that set it off to each that failed in turn, and their order.
fn trail(
    canvas: &mut Canvas,
    machines: &[Machine],
    migration: &Migration,
    first: Option<NodeId>,
    burden: &Burden,
) {
    let theme = canvas.theme;
    let overloaded = (1..).zip(burden.overloaded.iter().copied());
    let ordered = first.map(|id| (0, id)).into_iter().chain(overloaded);
    let machine_of = |id: NodeId| {
        let id = migration.find(&burden.cluster[id].name)?;
        machines.iter().find(|machine| machine.id == id)
    };
    let fallen = Vec::from_iter(ordered.filter_map(|(order, id)| Some((order, machine_of(id)?))));
    let mut line = Pixels::default();
    for pair in fallen.windows(2) {
        let (from, to) = (pair[0].1.centre(), pair[1].1.centre());
        line.path(theme.bad, |t| (from.0 + (to.0 - from.0) * t, from.1 + (to.1 - from.1) * t));
    }
    for (order, machine) in fallen.into_iter().filter(|&(order, _)| order > 0) {
        machine.area.cells().for_each(|(x, y)| canvas.put(x, y, ' ', theme.chip(theme.bad)));
        let both = format!("{order} {}", migration[machine.id].node.tag());
        let text = if canvas.width(&both) <= machine.area.w { both } else { order.to_string() };
        canvas.label_centred(machine.area, &text, theme.chip(theme.bad));
        canvas.explain_one_of("order", machine.area, |lang| lang.means_order(order));
    }
    line.draw_behind(canvas);
}
