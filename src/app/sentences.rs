//! The sentence that says what happened, computed from the result.

use super::{Analysis, App, Change, Distribution, Labels, Replicas, Setup, Transition};
use crate::engine::{
    Census, Cluster, Feature, Node, Route, Settings, ShiftId, Stop, WhenDown, is_whole_number,
};
use crate::text::{Lang, circle_size, count, ratio, safe, safe_bytes, share, shorten};

/// A name in a sentence is cut to this many columns.
const NAME_WIDTH: usize = 24;

/// A name that has to be cut may no longer be the only one of its kind, so the picture's label for
/// it stands first.
fn called(node: &Node, labels: &Labels) -> String {
    let name = shorten(&node.name, NAME_WIDTH);
    let is_its_start = name.starts_with(labels.of(node).trim_end_matches('…'));
    if name == safe(&node.name) || is_its_start {
        name
    } else {
        format!("{} ({name})", labels.of(node))
    }
}

/// What stands below the picture before anything has changed.
pub fn opening(analysis: &Analysis, app: &App) -> [String; 2] {
    let lang = app.lang();
    let cluster = &analysis.after.cluster;
    let keys = lang.keys(analysis.after.keys.len() as u64);
    let nodes = lang.nodes(cluster.up().count() as u64);
    let has_vnodes = cluster.scheme().supports(Feature::Vnodes);
    let first = match analysis.ours.after.placement().ring() {
        _ if cluster.up().next().is_none() => none_up(cluster, lang),
        Some(_) => lang.opening(keys, nodes),
        None => lang.opening_plain(keys, nodes),
    };
    let invitation = match app
        .state()
        .selected()
        .filter(|node| node.up)
        .map(|node| called(node, &analysis.labels))
    {
        Some(_) if !app.has_keyboard() => lang.invitation_to_tap(),
        Some(name) if app.is_exploring() && has_vnodes => lang.invitation(name),
        Some(name) => lang.invitation_to_kill(name),
        None => String::new(),
    };
    [first, unowned(&analysis.ours.after, lang).or(caveat(cluster, lang)).unwrap_or(invitation)]
}

fn none_up(cluster: &Cluster, lang: Lang) -> String {
    if cluster.settings().falls_back() { lang.backups_serve() } else { lang.no_owner_at_all() }
}

/// On a small circle: `123 mod 100 = 23`.
pub fn sum(census: &Census, key: &str) -> String {
    let cluster = census.cluster();
    let position = census.position(key.as_bytes());
    let number = match is_whole_number(key.as_bytes()) {
        _ if position != cluster.key_hash().position(key.as_bytes()) => {
            return format!("{} = {position}", shorten(key, 12));
        }
        true => shorten(key, 12),
        false => cluster.settings().hash.position(key.as_bytes()).to_string(),
    };
    format!("{number} mod {} = {position}", cluster.key_hash().circle())
}

/// Where a key hashes.
pub fn place(census: &Census, key: &str, lang: Lang) -> String {
    let cluster = census.cluster();
    let name = shorten(key, NAME_WIDTH);
    let position = census.position(key.as_bytes());
    if position != cluster.key_hash().position(key.as_bytes()) {
        lang.key_placed(name, position)
    } else if let Some(size) = cluster.settings().circle {
        match sum(census, key) {
            sum if is_whole_number(key.as_bytes()) => lang.sentence(sum),
            _ => lang.key_hashes_small(
                name,
                cluster.settings().hash.position(key.as_bytes()),
                size,
                position,
            ),
        }
    } else if cluster.scheme().supports(Feature::Slots) {
        lang.key_slot(name, position)
    } else {
        lang.key_hashes(name, position)
    }
}

/// Where a key hashes, and why it goes where it goes.
pub fn trace(analysis: &Analysis, key: &str, lang: Lang) -> [String; 2] {
    let census = &analysis.ours.after;
    if analysis.is_lost(key.as_bytes()) {
        return [place(census, key, lang), lang.key_is_lost()];
    }
    let cluster = census.cluster();
    let trace = census.trace(key.as_bytes());
    let place = place(census, key, lang);
    let position = trace.position;
    let Some(owner) = trace.nodes.first().map(|&id| called(&cluster[id], &analysis.labels)) else {
        let why = match trace.route {
            Route::Walk { ref stops, .. }
                if cluster.settings().when_down() == WhenDown::KeysFail =>
            {
                stops.first().map_or_else(
                    || none_up(cluster, lang),
                    |(point, _)| {
                        lang.route_not_ejected(called(&cluster[point.node], &analysis.labels))
                    },
                )
            }
            Route::Walk { .. } | Route::Draws { .. } => lang.route_round_robin(),
            Route::Remainder { .. } => lang.route_place_down(),
            Route::Slots { .. } => lang.route_master_down(),
            _ => none_up(cluster, lang),
        };
        return [place, why];
    };
    let why = match &trace.route {
        Route::Walk { stops, .. } => {
            let first = stops.iter().position(|(_, stop)| *stop == Stop::Taken).unwrap_or(0);
            let point = stops[first].0;
            let label = analysis.labels.of_point(&cluster[point.node], point.number);
            let small = cluster.settings().circle.is_some();
            match point.position.cmp(&position) {
                _ if small && first > 0 => lang.search_skipping(position, owner, point.position),
                std::cmp::Ordering::Less if small => {
                    lang.search_wrapping(position, owner, point.position)
                }
                _ if small => lang.search_finds(position, owner, point.position),
                _ if first > 0 => lang.route_skipping(label, owner),
                std::cmp::Ordering::Equal => lang.route_exact(label, owner),
                std::cmp::Ordering::Less => lang.route_wrapping(label, owner),
                std::cmp::Ordering::Greater => lang.route_clockwise(label, owner),
            }
        }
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

/// The same as a line of arithmetic.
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
        Route::Draws { totals, divisor } => format!(
            " → {0} % {divisor} = {1}",
            totals[totals.len() - 1],
            totals[totals.len() - 1] % divisor
        ),
        Route::Slots { range, .. } => format!(" → {}–{}", range.first, range.last),
        Route::Jumps(buckets) => format!(" → #{}", buckets[buckets.len() - 1]),
        Route::Scores(scores) => format!(" → {:.2}", scores[0].1),
        Route::Nowhere => String::new(),
    };
    format!("{}{step} → {}", trace.position, labels.of(&cluster[owner]))
}

/// What happened, and then what it did to the keys. There is none before the first change.
pub fn headline(analysis: &Analysis, lang: Lang) -> Option<String> {
    let change = analysis.change.as_ref()?;
    Some(lang.join(&[
        event(analysis.before.as_ref()?, &analysis.after, change, &analysis.labels, lang),
        outcome(analysis, change, lang),
    ]))
}

/// With replicas: what happened, and then what it did to the copies.
pub fn of_copies(analysis: &Analysis, lang: Lang) -> Option<[String; 2]> {
    let Replicas { outage, holdings, migration, .. } = analysis.replicas.as_ref()?;
    let event = event(
        analysis.before.as_ref()?,
        &analysis.after,
        analysis.change.as_ref()?,
        &analysis.labels,
        lang,
    );
    let copies = lang.copies(migration.moved);
    let takers = migration.nodes.iter().filter(|shift| shift.received > 0).count() as u64;
    let copied = if analysis.after.cluster.up().next().is_none() {
        none_up(&analysis.after.cluster, lang)
    } else if migration.moved == 0 {
        lang.nothing_copied()
    } else if outage.has_crash() {
        lang.copies_rebuilt(copies, lang.nodes(takers))
    } else if let Some(Change::Removed(_)) = analysis.change
        && outage.emptied().next().is_some()
    {
        lang.copies_handed_over(copies, lang.nodes(takers))
    } else {
        lang.copies_sent(copies, lang.nodes(takers))
    };
    let lost = match (holdings.newly_lost(), holdings.copies().lost) {
        (_, 0) if outage.emptied().next().is_none() => String::new(),
        (_, 0) => lang.none_lost(),
        (0, lost) => lang.still_lost(lang.keys(lost)),
        (newly, lost) if newly == lost => lang.all_copies_lost(lang.keys(lost)),
        (newly, lost) => lang.more_lost(lang.keys(newly), count(lost)),
    };
    Some(if outage.has_crash() {
        [lang.join(&[event, lost]), copied]
    } else {
        [lang.join(&[event, copied]), lost]
    })
}

/// Why keys fail or moved needlessly, or else what `hash % N` would have done.
pub fn remark(analysis: &Analysis, modulo: Option<&Transition>, lang: Lang) -> Option<String> {
    let change = analysis.change.as_ref()?;
    let ours = &analysis.ours;
    let settings = analysis.after.cluster.settings();
    if *change == Change::Scheme {
        return Some(lang.scheme_summary(settings));
    }
    if analysis.after.cluster.up().next().is_none() || *change == Change::Replicas {
        return None;
    }
    let is_hashing = matches!(change, Change::Vnodes | Change::Seed | Change::Weight { .. });
    if is_hashing
        && settings.scheme.supports(Feature::Positions)
        && analysis.after.cluster.nodes().any(|(_, node)| node.placed_only)
    {
        return Some(lang.placed_stay());
    }
    if let Some(remedy) = remedy(&ours.after, lang) {
        return Some(remedy);
    }
    let ejected = settings.eject
        && settings.scheme.supports(Feature::Eject)
        && matches!(change, Change::Killed(_) | Change::Eject);
    let otherwise = if ejected { lang.ejection_is_on() } else { String::new() };
    let remark = match (ours.migration.needless, change) {
        (needless @ 1.., _) => lang.moved_needlessly(count(needless), lang.why_needless(settings)),
        _ if ejected => String::new(),
        (
            _,
            Change::Killed(_)
            | Change::Revived(_)
            | Change::Added(_)
            | Change::Removed(_)
            | Change::Several(_),
        ) if analysis.has_rival() => lang.with_modulo(lang.keys(modulo?.migration.moved)),
        _ => balance_change(ours, lang)?,
    };
    Some(lang.join(&[otherwise, remark]))
}

fn balance_change(transition: &Transition, lang: Lang) -> Option<String> {
    let after = transition
        .after
        .balance()
        .filter(|_| transition.after.cluster().settings().replicas == 1)?;
    Some(match transition.before.as_ref().and_then(|census| census.balance()) {
        Some(before) if ratio(before.peak) != ratio(after.peak) => {
            lang.balance_changed(ratio(before.peak), ratio(after.peak))
        }
        _ => lang.busiest_now(ratio(after.peak)),
    })
}

/// What becomes of the keys that have no owner, if there are any and a node is up.
pub fn unowned(census: &Census, lang: Lang) -> Option<String> {
    census.cluster().up().next()?;
    let keys = lang.keys(census.unowned());
    match census.cluster().settings().when_down() {
        _ if census.placement().is_stopped() => {
            Some(lang.cluster_down(lang.keys(census.unavailable())))
        }
        _ if census.unowned() == 0 => None,
        WhenDown::KeysMoveOrRoundRobin => Some(lang.round_robin(keys)),
        WhenDown::KeysMove | WhenDown::KeysFail | WhenDown::ClusterFails => {
            Some(lang.keys_fail(keys))
        }
    }
}

/// The setting of the real program that would make fewer keys fail.
pub fn remedy(census: &Census, lang: Lang) -> Option<String> {
    census.cluster().up().next()?;
    match census.cluster().settings().when_down() {
        WhenDown::ClusterFails if !census.cluster().has_majority() => Some(lang.no_majority()),
        WhenDown::ClusterFails if census.placement().is_stopped() => {
            Some(lang.partial_coverage(lang.keys(census.unowned())))
        }
        WhenDown::KeysFail if census.unowned() > 0 => Some(lang.ejection_is_off()),
        _ => None,
    }
}

pub fn event(
    before: &Setup,
    after: &Setup,
    change: &Change,
    labels: &Labels,
    lang: Lang,
) -> String {
    let old = before.cluster.settings();
    let new = after.cluster.settings();
    let name = |name: &str| {
        let node = [&before.cluster, &after.cluster]
            .into_iter()
            .find_map(|it| Some(&it[it.find(name).ok()?]));
        node.map_or_else(|| shorten(name, NAME_WIDTH), |node| called(node, labels))
    };
    let who = match &change.subjects()[..] {
        names @ ([_] | [_, _] | [_, _, _]) => {
            lang.list(&Vec::from_iter(names.iter().map(|it| name(it))))
        }
        names => lang.nodes(names.len() as u64),
    };
    match change {
        Change::Killed(_) => lang.failed(who),
        Change::Revived(_) => lang.came_back(who),
        Change::Restarted(_) => lang.restarted(who),
        Change::Added(_) => lang.joined(who),
        Change::Removed(_) => lang.left(who),
        Change::Weight { from, to, .. } => lang.reweighted(who, from, to),
        Change::Circle => lang.circle_changed(circle_size(after.cluster.key_hash().circle())),
        Change::Vnodes => lang.vnodes_changed(old.vnodes, new.vnodes),
        Change::Seed if new.scheme.supports(Feature::Seed) => lang.reseeded(new.seed),
        Change::Seed => lang.reseeded_in_vain(new.seed, new.scheme),
        Change::Hash => lang.hash_changed(old.hash, new.hash),
        Change::Scheme => lang.scheme_changed(old.scheme, new.scheme),
        Change::Replicas => lang.replicas_changed(old.replicas, new.replicas),
        Change::Factor => lang.factor_changed(old.factor.get(), new.factor.get()),
        Change::Eject if new.eject => lang.eject_on(),
        Change::Eject => lang.eject_off(),
        Change::Keys if after.is_clustered() => lang.now_clustered(count(after.keys.len() as u64)),
        Change::Keys => lang.now_keys(lang.keys(after.keys.len() as u64)),
        Change::Moved(_) => lang.points_moved(who),
        Change::Readdressed(_) => lang.readdressed(who),
        Change::Renamed(_) => lang.renamed(who),
        Change::Failover { from, to } => lang.failed_over(name(from), name(to)),
        Change::Standby => lang.standby_changed(),
        Change::Options => lang.options_changed(options(old), options(new)),
        Change::Several(changes) if (1..=3).contains(&changes.len()) => lang.join(&Vec::from_iter(
            changes.iter().map(|change| event(before, after, change, labels, lang)),
        )),
        Change::Several(_) => lang.cluster_changed(),
    }
}

/// A real program's options, in its own words.
pub fn options(settings: Settings) -> String {
    let mut words = Vec::from_iter(Distribution::of(settings).map(|it| it.to_string()));
    if settings.scheme.supports(Feature::Pool) {
        words.push(settings.pool_hash.to_string());
        words.extend(settings.hash_tag.map(|tag| format!("hash_tag {}", safe_bytes(&tag))));
    }
    words.join(", ")
}

/// What the figures take for granted, where the user could give the truth.
pub fn caveat(cluster: &Cluster, lang: Lang) -> Option<String> {
    cluster.guesses_slots().then(|| lang.guessed_slots())
}

fn outcome(analysis: &Analysis, change: &Change, lang: Lang) -> String {
    let side = &analysis.ours;
    let migration = &analysis.ours.migration;
    let cluster = &analysis.after.cluster;
    let unowned = side.after.unowned();
    let moved = lang.keys(migration.moved);
    if cluster.up().next().is_none() {
        return none_up(cluster, lang);
    }
    if side.before.is_none() {
        return String::new();
    }
    let name = |id: ShiftId| called(&migration[id].node, &analysis.labels);
    let givers = migration.nodes.iter().filter(|shift| shift.sent > 0).count() as u64;
    let takers = migration.nodes.iter().filter(|shift| shift.received > 0).count() as u64;
    let flow = side
        .largest_flows
        .first()
        .filter(|_| migration.needless == 0 && unowned == 0 && change.subjects().len() == 1);
    let moves = match (change, flow) {
        _ if migration.moved == 0 && migration.regained > 0 => String::new(),
        _ if migration.moved == 0 => lang.nothing_moved(),
        (Change::Killed(_) | Change::Removed(_), Some(flow)) if takers == 1 => {
            lang.all_moved_to(moved, name(flow.to))
        }
        (Change::Killed(_) | Change::Removed(_), Some(_)) => {
            lang.only_its_moved(moved, lang.nodes(takers))
        }
        (Change::Added(_) | Change::Revived(_), Some(flow)) if givers == 1 => {
            lang.took_from_one(moved, name(flow.from))
        }
        (Change::Added(_) | Change::Revived(_), Some(_)) => {
            lang.took_from(moved, lang.nodes(givers))
        }
        _ => lang.moved(moved, share(side.share(migration.moved))),
    };
    let regained = (migration.regained > 0).then(|| lang.regained(lang.keys(migration.regained)));
    let strays = self::unowned(&side.after, lang).or(regained).unwrap_or_default();
    lang.join(&[moves, strays])
}
