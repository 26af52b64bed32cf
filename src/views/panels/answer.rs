//! The Ring view's headline: the one figure that answers what was last done.

use crate::app::{Analysis, Change, Replicas, Rival, Setup, Total, Transition};
use crate::engine::{Census, Node, NodeId, Whereabouts};
use crate::scene::{Ink, Text};
use crate::text::{Lang, count, ratio, round_share, share, shorten};
use crate::views::Subject;
use crate::views::headline::Headline;

/// A scheme that moves more than this share of the keys for no reason has done badly.
const WASTEFUL: f64 = 0.05;

pub fn headline(subject: &Subject, total: Option<Total>, lang: Lang) -> Headline {
    let Subject { analysis, transition, .. } = *subject;
    let change = transition.before.as_ref().and(analysis.change.as_ref());
    let replicas = analysis.replicas.as_ref();
    let at_risk = replicas.filter(|replicas| {
        let has_left = matches!(change, Some(Change::Removed(_)));
        replicas.outage.has_crash() || has_left || replicas.holdings.copies().lost > 0
    });
    match (subject.traced, change, at_risk) {
        (Some(key), ..) => owner(subject, key, lang),
        (.., Some(replicas)) => lost(replicas, lang),
        (_, None | Some(Change::Vnodes | Change::Seed | Change::Factor | Change::Replicas), _) => {
            match analysis.after.cluster.settings().replicas {
                1 => peak(subject, lang),
                _ => copies(transition, lang),
            }
        }
        _ if replicas.is_some() => copied(analysis, lang),
        _ if analysis.real.is_some() => peak(subject, lang),
        _ => {
            let whose = whose(subject, lang).map(Text::plain);
            let total = total.and_then(|total| in_all(subject, total, Rival::Ours, lang));
            moved(subject, disturbance(subject, lang), lang).note(whose).note(total)
        }
    }
}

/// Before anything has been done, what there is. The peak means little until the ring is understood.
pub fn opening(subject: &Subject, lang: Lang) -> Option<Headline> {
    if subject.traced.is_some() || subject.replicas.is_some() {
        return None;
    }
    let (balance, busiest) = subject.census().balance().zip(subject.transition.busiest())?;
    let nodes = subject.cluster().up().count();
    let keys = lang.keys(subject.census().keys().len() as u64);
    let name = if nodes == 1 { lang.node_has(keys) } else { lang.nodes_share(keys) };
    let meaning = lang.means_peak(ratio(balance.peak), share(balance.sigma));
    let most = lang.has_the_most(subject.label(&busiest.node), ratio(balance.peak));
    Some(Headline::new(nodes, Ink::TEXT, name, meaning).note([Text::quiet(most).optional()]))
}

/// Where one node gave or took all the keys that moved, which one.
pub fn whose(subject: &Subject, lang: Lang) -> Option<String> {
    let migration = subject.migration();
    let changed = subject.changed_nodes();
    let [id] = changed[..] else { return None };
    let label = subject.label(subject.node(id));
    match migration.moved {
        moved if moved == 0 || moved != subject.transition.disturbed() => None,
        moved if moved == migration[id].sent => Some(lang.all_from(label)),
        moved if moved == migration[id].received => Some(lang.all_to(label)),
        _ => None,
    }
}

/// A note of what the last few changes moved together.
pub fn in_all(subject: &Subject, total: Total, rival: Rival, lang: Lang) -> Option<Text> {
    let keys = if rival == Rival::Ours { total.moved } else { total.under_modulo? };
    let moved = round_share(subject.transition.share(keys));
    Some(Text::strong(lang.in_a_row(&moved, total.changes)).or(lang.in_all(moved)).optional())
}

/// What a change of nodes moves on average, where luck decides how much it really does.
fn expected(transition: &Transition) -> Option<f64> {
    // Next to nothing may be left of a mean of 0, by rounding.
    let is_luck = |share: &f64| transition.migration.same_rule && *share > 1e-9;
    transition.expected_share.filter(is_luck)
}

/// What became of the keys that a change disturbed, in words that follow their figure.
pub fn disturbance(subject: &Subject, lang: Lang) -> String {
    let transition = subject.transition;
    match (transition.migration.moved, transition.after.unavailable(), transition.after.unowned()) {
        (_, 0, 0) if are_few(transition) => lang.of_few_moved(transition.after.keys().len()),
        (_, 0, 0) => lang.of_keys_moved(),
        (0, 1.., _) => lang.of_keys_fail(),
        _ => lang.of_keys_disturbed(),
    }
}

/// Keys that have names are counted, where all of them can be reached.
fn are_few(transition: &Transition) -> bool {
    let after = &transition.after;
    after.keys().len() <= Setup::MOST_NAMES
        && after.cluster().settings().circle.is_none()
        && after.unavailable() + after.unowned() == 0
}

/// The share of the keys that one side disturbed.
pub fn moved(subject: &Subject, name: String, lang: Lang) -> Headline {
    let transition = subject.transition;
    let migration = &transition.migration;
    let failing = transition.disturbed() - migration.moved;
    let is_good = failing == 0 && transition.share(migration.needless) <= WASTEFUL;
    let ink = if migration.same_rule || !is_good { Ink::verdict(is_good) } else { Ink::TEXT };
    let moved = lang.keys(migration.moved);
    let exactly = share(transition.share(transition.disturbed()));
    let meaning = match migration.needless_moves() {
        _ if failing > 0 => lang.means_disturbed(moved, count(failing), exactly),
        Some(needless) => lang.means_moved(moved, count(needless), exactly),
        None => lang.means_moved_by_rule(moved, exactly),
    };
    let figure = if are_few(transition) {
        count(migration.moved)
    } else {
        round_share(transition.share(transition.disturbed()))
    };
    let average = expected(transition).map(|share| lang.average_is(round_share(share)));
    Headline::new(figure, ink, name, lang.join(&[meaning, average.unwrap_or_default()]))
}

/// With what it was before the change, or else without the what-if.
fn peak(subject: &Subject, lang: Lang) -> Headline {
    let other = subject.analysis.real.as_ref().or(subject.transition.before.as_ref());
    let was = other.and_then(|census| {
        let busiest = subject.label(busiest_in(census)?);
        Some(Text::quiet(lang.peak_was(busiest, ratio(census.balance()?.peak))).optional())
    });
    peak_now(subject, lang).note(was)
}

pub fn peak_now(subject: &Subject, lang: Lang) -> Headline {
    let transition = subject.transition;
    let Some((balance, busiest)) = transition.after.balance().zip(transition.busiest()) else {
        let why =
            if transition.after.keys().is_empty() { lang.keys(0) } else { lang.no_owner_short() };
        return Headline::new("–", Ink::BAD, why.clone(), lang.sentence(why));
    };
    let meaning = lang.means_peak(ratio(balance.peak), share(balance.sigma));
    let label = subject.label(&busiest.node);
    Headline::new(format!("{}×", ratio(balance.peak)), Ink::TEXT, lang.a_fair_share(), meaning)
        .note([Text::plain(lang.is_on_the_busiest(label)).optional()])
}

fn busiest_in(census: &Census) -> Option<&Node> {
    let strain =
        |&(id, node): &(NodeId, &Node)| census.loads()[id.index()] as f64 / f64::from(node.weight);
    let (_, busiest) = census.cluster().up().max_by(|a, b| strain(a).total_cmp(&strain(b)))?;
    Some(busiest)
}

fn copies(transition: &Transition, lang: Lang) -> Headline {
    let cluster = transition.after.cluster();
    let copies = cluster.up().count().min(cluster.settings().replicas as usize);
    Headline::new(copies, Ink::TEXT, lang.copies_of_each(), lang.means_replicas(copies))
        .note([Text::plain(lang.different_machines())])
}

/// The copies that a change makes, when it has lost none.
fn copied(analysis: &Analysis, lang: Lang) -> Headline {
    let made = analysis.stock().moved;
    let all: u64 = analysis.stock().nodes.iter().map(|shift| shift.keys).sum();
    let part = Text::plain(lang.of_all_copies(share(made as f64 / all.max(1) as f64)));
    let meaning = lang.means_copies(lang.copies(made), count(all));
    Headline::new(count(made), Ink::GOOD, lang.copies_to_make(), meaning).note([part.optional()])
}

fn lost(replicas: &Replicas, lang: Lang) -> Headline {
    let copies = replicas.holdings.copies();
    let note = if replicas.outage.has_crash() {
        lang.served_count(count(copies.served_by_copy))
    } else if copies.lost > replicas.holdings.newly_lost() {
        lang.lost_earlier()
    } else {
        lang.handed_over(count(copies.to_rebuild))
    };
    let to_make = (replicas.outage.has_crash() && copies.to_rebuild > 0)
        .then(|| Text::plain(lang.to_rebuild(count(copies.to_rebuild))).optional());
    let meaning = lang.means_lost(lang.keys(copies.lost));
    Headline::new(count(copies.lost), Ink::verdict(copies.lost == 0), lang.keys_lost(), meaning)
        .note([Text::plain(note).optional()])
        .note(to_make)
}

fn owner(subject: &Subject, key: &str, lang: Lang) -> Headline {
    let Subject { analysis, transition, .. } = *subject;
    let name = shorten(key, 14);
    let key = key.as_bytes();
    let cluster = transition.after.cluster();
    let whereabouts = analysis.whereabouts(key);
    if whereabouts == Some(Whereabouts::Lost) {
        return Headline::new(
            lang.lost_in_large(),
            Ink::BAD,
            lang.is_lost(name),
            lang.key_is_lost(),
        );
    }
    let holders =
        Vec::from_iter(transition.after.trace(key).nodes.into_iter().map(|id| &cluster[id]));
    if holders.is_empty() || transition.after.placement().is_stopped() {
        let words = lang.reaches_no_node(name);
        return Headline::new("×", Ink::BAD, words.clone(), lang.sentence(words));
    }
    let first = holders[0];
    let has_crash = analysis.replicas.as_ref().is_some_and(|replicas| replicas.outage.has_crash());
    let note = match whereabouts {
        Some(Whereabouts::Held { kept, owed })
            if has_crash && !owed.is_empty() && !kept.is_empty() =>
        {
            let labels = Vec::from_iter(kept.iter().take(3).map(|&id| subject.label(&cluster[id])));
            Some(lang.only_on(lang.list(&labels)))
        }
        _ => (first.name != subject.label(first)).then(|| shorten(&first.name, 30)),
    };
    Headline {
        figure: holders
            .iter()
            .take(5)
            .map(|node| Text::new(subject.label(node), subject.ink(node)))
            .collect(),
        title: None,
        name: if holders.len() > 1 { lang.store_the_key(name) } else { lang.owns_the_key(name) },
        notes: Vec::from_iter(note.map(|words| Text::plain(words).optional())),
        meaning: lang.means_owner(shorten(&first.name, 24)),
    }
}
