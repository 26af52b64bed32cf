//! Where one key hashes, and why it goes where it goes.

use std::cmp::Ordering;

use super::{NAME_WIDTH, called, none_up};
use crate::app::{Analysis, Labels};
use crate::engine::{Census, Feature, Point, Position, Route, Stop, WhenDown, is_whole_number};
use crate::text::{Lang, shorten};

/// Whether a lesson or the user put the key where it is, and not its hash.
fn is_placed(census: &Census, key: &str) -> bool {
    census.position(key.as_bytes()) != census.cluster().key_hash().position(key.as_bytes())
}

/// On a small circle: `123 mod 100 = 23`.
pub fn sum(census: &Census, key: &str) -> String {
    let cluster = census.cluster();
    let position = census.position(key.as_bytes());
    if is_placed(census, key) {
        return format!("{} = {position}", shorten(key, 12));
    }
    let number = if is_whole_number(key.as_bytes()) {
        shorten(key, 12)
    } else {
        cluster.settings().hash.position(key.as_bytes()).to_string()
    };
    format!("{number} mod {} = {position}", cluster.key_hash().circle())
}

/// Where a key hashes.
pub fn place(census: &Census, key: &str, lang: Lang) -> String {
    let settings = census.cluster().settings();
    let name = shorten(key, NAME_WIDTH);
    let position = census.position(key.as_bytes());
    if is_placed(census, key) {
        return lang.key_placed(name, position);
    }
    match settings.circle {
        Some(_) if is_whole_number(key.as_bytes()) => lang.sentence(sum(census, key)),
        Some(size) => {
            lang.key_hashes_small(name, settings.hash.position(key.as_bytes()), size, position)
        }
        None if settings.scheme.supports(Feature::Slots) => lang.key_slot(name, position),
        None => lang.key_hashes(name, position),
    }
}

/// Where a key hashes, and why it goes where it goes.
pub fn trace(analysis: &Analysis, key: &str, lang: Lang) -> [String; 2] {
    let census = &analysis.ours.after;
    let place = place(census, key, lang);
    if analysis.is_lost(key.as_bytes()) {
        return [place, lang.key_is_lost()];
    }
    let cluster = census.cluster();
    let trace = census.trace(key.as_bytes());
    let Some(&owner) = trace.nodes.first() else {
        return [place, why_unowned(analysis, &trace.route, lang)];
    };
    let owner = called(&cluster[owner], &analysis.labels);
    let why = match &trace.route {
        Route::Walk { stops, .. } => why_this_point(analysis, trace.position, stops, lang),
        Route::Remainder { divisor, remainder } => lang.route_remainder(divisor, remainder, owner),
        Route::Draws { totals, divisor } => {
            lang.route_draws(totals.len(), totals[totals.len() - 1] % divisor, owner)
        }
        Route::Slots { range, .. } => lang.route_slots(range.first, range.last, owner),
        Route::Jumps(buckets) => lang.route_jumps(buckets[buckets.len() - 1], owner),
        Route::Scores(_) => lang.route_score(owner),
        Route::Entry { index, .. } => lang.route_entry(index, owner),
        Route::Nowhere => String::new(),
    };
    let wanted = cluster.settings().replicas as usize;
    let found = trace.nodes.len();
    let short =
        if found < wanted { lang.too_few_for_replicas(wanted, found) } else { String::new() };
    let stopped =
        if census.placement().is_stopped() { lang.route_cluster_down() } else { String::new() };
    [lang.join(&[place, short]), lang.join(&[why, stopped])]
}

fn why_unowned(analysis: &Analysis, route: &Route, lang: Lang) -> String {
    let cluster = &analysis.after.cluster;
    let keys_fail = cluster.settings().when_down() == WhenDown::KeysFail;
    match route {
        Route::Walk { stops, .. } if keys_fail => match stops.first() {
            Some((point, _)) => {
                lang.route_not_ejected(called(&cluster[point.node], &analysis.labels))
            }
            None => none_up(cluster, lang),
        },
        Route::Walk { .. } | Route::Draws { .. } => lang.route_round_robin(),
        Route::Remainder { .. } => lang.route_place_down(),
        Route::Slots { .. } => lang.route_master_down(),
        Route::Nowhere | Route::Jumps(_) | Route::Scores(_) | Route::Entry { .. } => {
            none_up(cluster, lang)
        }
    }
}

/// A small circle tells the walk as the search of a table, and the large one as a walk.
fn why_this_point(
    analysis: &Analysis,
    key: Position,
    stops: &[(Point, Stop)],
    lang: Lang,
) -> String {
    let cluster = &analysis.after.cluster;
    let skipped = stops.iter().position(|(_, stop)| *stop == Stop::Taken).unwrap_or(0);
    let (point, _) = stops[skipped];
    let owner = called(&cluster[point.node], &analysis.labels);
    if cluster.settings().circle.is_some() {
        return if skipped > 0 {
            lang.search_skipping(key, owner, point.position)
        } else if point.position < key {
            lang.search_wrapping(key, owner, point.position)
        } else {
            lang.search_finds(key, owner, point.position)
        };
    }
    let label = analysis.labels.of_point(&cluster[point.node], point.number);
    if skipped > 0 {
        return lang.route_skipping(label, owner);
    }
    match point.position.cmp(&key) {
        Ordering::Equal => lang.route_exact(label, owner),
        Ordering::Less => lang.route_wrapping(label, owner),
        Ordering::Greater => lang.route_clockwise(label, owner),
    }
}

/// A key's way as one line of arithmetic: `1234 % 5 = 4 → E`.
pub fn arithmetic(census: &Census, key: &[u8], labels: &Labels, lang: Lang) -> String {
    let cluster = census.cluster();
    let trace = census.trace(key);
    let Some(&owner) = trace.nodes.first() else {
        return format!("{} → {}", trace.position, lang.no_owner());
    };
    let step = match trace.route {
        Route::Walk { stops, .. } => match stops.iter().find(|(_, stop)| *stop == Stop::Taken) {
            Some((point, _)) if cluster.settings().circle.is_some() => {
                format!(" → {}", point.position)
            }
            Some((point, _)) => format!(" → {}", labels.of_point(&cluster[owner], point.number)),
            None => String::new(),
        },
        Route::Remainder { divisor, remainder: index } | Route::Entry { index, size: divisor } => {
            format!(" % {divisor} = {index}")
        }
        Route::Draws { totals, divisor } => {
            let total = totals[totals.len() - 1];
            format!(" → {total} % {divisor} = {}", total % divisor)
        }
        Route::Slots { range, .. } => format!(" → {}–{}", range.first, range.last),
        Route::Jumps(buckets) => format!(" → #{}", buckets[buckets.len() - 1]),
        Route::Scores(scores) => format!(" → {:.2}", scores[0].1),
        Route::Nowhere => String::new(),
    };
    format!("{}{step} → {}", trace.position, labels.of(&cluster[owner]))
}
