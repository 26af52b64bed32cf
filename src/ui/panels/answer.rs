//! The Ring view's headline: the one figure that answers what was last done.

use crate::app::{Analysis, App, Change, Replicas, Results, Transition};
use crate::engine::Whereabouts;
use crate::text::{count, ratio, share, shorten};
use crate::ui::canvas::span;
use crate::ui::headline::Headline;
use crate::ui::{Area, Canvas};

/// The rows besides the figure's own: a title, a name and a note.
pub const WORDS: i32 = 3;

/// A scheme that moves more than this share of the keys for no reason has done badly.
const WASTEFUL: f64 = 0.05;

pub fn draw(canvas: &mut Canvas, mut area: Area, app: &App, results: &Results) {
    let (lang, analysis, side) = (canvas.lang, results.analysis, &results.analysis.ours);
    let change = analysis.change.as_ref().filter(|_| side.before.is_some());
    let replicas = analysis.replicas.as_ref();
    let at_risk = replicas.filter(|replicas| {
        let has_left = matches!(change, Some(Change::Removed(_)));
        replicas.outage.has_crash() || has_left || replicas.holdings.copies().lost > 0
    });
    let (title, headlines) = match (app.state().traced(), change, at_risk) {
        (Some(key), ..) => (
            format!("“{}”", shorten(key, (area.w - 2).max(0) as usize)),
            vec![owner(canvas, analysis, key)],
        ),
        (.., Some(replicas)) => (lang.keys_lost(), vec![lost(canvas, side, replicas)]),
        (_, None | Some(Change::Vnodes | Change::Seed | Change::Factor | Change::Replicas), _) => {
            match analysis.after.cluster.settings().replicas {
                1 => (lang.busiest_node(), vec![peak(canvas, side)]),
                _ => (lang.each_key(), vec![copies(canvas, side)]),
            }
        }
        _ if replicas.is_some() => (lang.copies_to_make(), vec![copied(canvas, analysis)]),
        (_, Some(_), _) => {
            // Keys that fail and keys that move do not belong under one title.
            let alike =
                side.disturbed() == side.migration.moved && !analysis.after.cluster.is_modulo();
            let rival = results.modulo.filter(|_| alike && analysis.has_rival());
            let sides = [Some(side), rival].into_iter().flatten();
            (disturbance(side).0(lang), sides.map(|side| moved(canvas, analysis, side)).collect())
        }
    };
    canvas.title(&mut area, title);
    Headline::draw_row(canvas, area, &headlines);
}

type Words = fn(crate::text::Lang) -> String;

/// What became of the keys that a change disturbed: as a title, and after a share.
pub fn disturbance(side: &Transition) -> (Words, Words) {
    use crate::text::Lang;
    match (side.migration.moved, side.after.unavailable(), side.after.unowned()) {
        (_, 0, 0) => (Lang::keys_that_moved, Lang::of_keys_moved),
        (0, 1.., _) => (Lang::keys_that_fail, Lang::of_keys_fail),
        _ => (Lang::keys_disturbed, Lang::of_keys_disturbed),
    }
}

/// The share of the keys that one side disturbed.
pub fn moved(canvas: &Canvas, analysis: &Analysis, side: &Transition) -> Headline {
    let (theme, lang, migration) = (canvas.theme, canvas.lang, &side.migration);
    let failing = side.disturbed() - migration.moved;
    let good = failing == 0 && side.share(migration.needless) <= WASTEFUL;
    let colour = if migration.same_rule || !good { theme.verdict(good) } else { theme.text };
    let name = if side.after.cluster().is_modulo() {
        "hash % N".into()
    } else {
        analysis.after.cluster.scheme().to_string()
    };
    let (note, meaning) = match migration.needless_moves() {
        _ if failing > 0 => (
            Some(lang.keys(side.disturbed())),
            lang.means_disturbed(
                count(migration.moved),
                count(failing),
                share(side.share(side.disturbed())),
            ),
        ),
        Some(needless) => (
            Some(lang.needless_count(count(needless))),
            lang.means_moved(
                count(migration.moved),
                count(needless),
                share(side.share(side.disturbed())),
            ),
        ),
        None => (
            None,
            lang.means_moved_by_rule(
                lang.keys(migration.moved),
                share(side.share(side.disturbed())),
            ),
        ),
    };
    let style = if good { theme.quiet() } else { theme.ink(colour) };
    Headline::new(share(side.share(side.disturbed())), colour, name, meaning)
        .note(note.map(|it| span(it, style)))
}

fn peak(canvas: &Canvas, side: &Transition) -> Headline {
    let (theme, lang) = (canvas.theme, canvas.lang);
    let (Some(balance), Some(busiest)) = (side.after.balance(), side.busiest()) else {
        let why = if side.after.keys().is_empty() { lang.keys(0) } else { lang.no_owner_short() };
        return Headline::new("-", theme.bad, why.clone(), why);
    };
    let was = side.before.as_ref().and_then(|census| census.balance());
    let note = was.map_or(lang.its_fair_share(), |was| lang.its_fair_share_was(ratio(was.peak)));
    let meaning = lang.means_peak(ratio(balance.peak), share(balance.sigma));
    Headline::new(
        format!("{}×", ratio(balance.peak)),
        theme.colour(&busiest.node),
        lang.node_holds(busiest.node.tag()),
        meaning,
    )
    .note([span(note, theme.plain())])
}

fn copies(canvas: &Canvas, side: &Transition) -> Headline {
    let (theme, lang, cluster) = (canvas.theme, canvas.lang, side.after.cluster());
    let copies = cluster.up().count().min(cluster.settings().replicas as usize);
    Headline::new(copies, theme.text, lang.is_stored_on(), lang.means_replicas(copies))
        .note([span(lang.different_machines(), theme.plain())])
}

/// The copies that a change makes, when it has lost none.
fn copied(canvas: &Canvas, analysis: &Analysis) -> Headline {
    let lang = canvas.lang;
    let made = analysis.stock().moved;
    let all: u64 = analysis.stock().nodes.iter().map(|shift| shift.keys).sum();
    let name = lang.of_all_copies(share(made as f64 / all.max(1) as f64));
    let meaning = lang.means_copies(lang.copies(made), count(all));
    Headline::new(count(made), canvas.theme.good, name, meaning)
}

fn lost(canvas: &Canvas, side: &Transition, replicas: &Replicas) -> Headline {
    let theme = canvas.theme;
    let lang = canvas.lang;
    let cluster = side.after.cluster();
    let copies = replicas.holdings.copies();
    let down = cluster.len() - cluster.up().count();
    let name = lang.copies_and_down(cluster.settings().replicas, down);
    let note = if replicas.outage.has_crash() {
        lang.served_count(count(copies.served_by_copy))
    } else if copies.lost > replicas.holdings.newly_lost() {
        lang.lost_earlier()
    } else {
        lang.handed_over(count(copies.to_rebuild))
    };
    let meaning = lang.means_lost(lang.keys(copies.lost));
    Headline::new(count(copies.lost), theme.verdict(copies.lost == 0), name, meaning)
        .note([span(note, theme.plain())])
}

fn owner(canvas: &Canvas, analysis: &Analysis, key: &str) -> Headline {
    let theme = canvas.theme;
    let lang = canvas.lang;
    let side = &analysis.ours;
    let cluster = side.after.cluster();
    let whereabouts = analysis.whereabouts(key.as_bytes());
    if whereabouts == Some(Whereabouts::Lost) {
        return Headline::new(lang.lost_in_large(), theme.bad, lang.is_lost(), lang.key_is_lost());
    }
    let holders =
        Vec::from_iter(side.after.trace(key.as_bytes()).nodes.into_iter().map(|id| &cluster[id]));
    let Some(first) = holders.first().filter(|_| !side.after.placement().is_stopped()) else {
        return Headline::new("X", theme.bad, lang.reaches_no_node(), lang.reaches_no_node());
    };
    let name = if holders.len() > 1 { lang.is_stored_on() } else { lang.belongs_to() };
    let shown = holders.iter().take(5).enumerate();
    let tags = shown.map(|(index, node)| {
        (format!("{}{}", " ".repeat(index.min(1)), node.tag()), theme.colour(node))
    });
    let has_crash = analysis.replicas.as_ref().is_some_and(|replicas| replicas.outage.has_crash());
    let note = match whereabouts {
        Some(Whereabouts::Held { kept, owed })
            if has_crash && !owed.is_empty() && !kept.is_empty() =>
        {
            let tags = Vec::from_iter(kept.iter().take(3).map(|&id| cluster[id].tag()));
            Some(lang.only_on(lang.list(&tags)))
        }
        _ => (first.name != first.tag()).then(|| shorten(&first.name, 30)),
    };
    Headline {
        figure: tags.collect(),
        name,
        notes: Vec::from_iter(note.map(|note| span(note, theme.plain()))),
        meaning: lang.means_owner(shorten(&first.name, 24)),
    }
}
