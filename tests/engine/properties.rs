//! Random clusters and edits, against answers worked out one key at a time.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

use super::plain::{self, PlainRing};
use super::*;

#[derive(Clone, Debug)]
enum Edit {
    Add(usize),
    Remove(usize),
    Kill(usize),
    Revive(usize),
    Weight(usize, u32),
    Vnodes(u32),
    Seed(u64),
    Hash(HashFn),
    Scheme(Scheme),
}

fn membership() -> impl Strategy<Value = Edit> {
    let kinds: Vec<fn(usize) -> Edit> = vec![Edit::Add, Edit::Remove, Edit::Kill, Edit::Revive];
    (select(kinds), 0..7usize).prop_map(|(kind, node)| kind(node))
}

fn ring_edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        6 => membership(),
        1 => (0..7usize, 1..4u32).prop_map(|(node, weight)| Edit::Weight(node, weight)),
        1 => prop_oneof![1..12u32, Just(160)].prop_map(Edit::Vnodes),
        1 => (0..3u64).prop_map(Edit::Seed),
        1 => select(HashFn::VARIANTS).prop_map(Edit::Hash),
    ]
}

fn any_edit() -> impl Strategy<Value = Edit> {
    prop_oneof![3 => ring_edit(), 1 => select(Scheme::VARIANTS).prop_map(Edit::Scheme)]
}

/// A refused edit is part of the test: it must leave a cluster that still works.
fn apply(cluster: &Cluster, edit: &Edit) -> Cluster {
    let mut next = cluster.clone();
    let now = cluster.settings();
    let _ = match *edit {
        Edit::Add(node) => next.add(Node::new(letter_name(node))),
        Edit::Remove(node) => next.remove(&letter_name(node)),
        Edit::Kill(node) => next.kill(&letter_name(node)),
        Edit::Revive(node) => next.revive(&letter_name(node)),
        Edit::Weight(node, weight) => next.set_weight(&letter_name(node), weight),
        Edit::Vnodes(vnodes) => next.configure(Settings { vnodes, ..now }),
        Edit::Seed(seed) => next.configure(Settings { seed, ..now }),
        Edit::Hash(hash) => next.configure(Settings { hash, ..now }),
        Edit::Scheme(scheme) => next.configure(Settings { scheme, ..now }),
    };
    next
}

fn after_all(start: Settings, edits: &[Edit]) -> Cluster {
    edits.iter().fold(Cluster::lettered(4, start).unwrap(), |cluster, edit| apply(&cluster, edit))
}

fn key_names(count: usize) -> Vec<String> {
    let twins = ["user:31984", "user:157375"].map(String::from);
    (0..count).map(|i| format!("key:{i}")).chain(twins).collect()
}

/// The manual's rule: the first node of each zone, and then those that were skipped.
fn spread_over_zones(cluster: &Cluster, walk: Vec<String>, replicas: u32) -> Vec<String> {
    let mut zones = BTreeSet::new();
    let opens_a_zone = |name: &String| {
        cluster[cluster.find(name).unwrap()].zone.as_ref().is_none_or(|zone| zones.insert(zone))
    };
    let (firsts, skipped): (Vec<_>, Vec<_>) = walk.into_iter().partition(opens_a_zone);
    firsts.into_iter().chain(skipped).take(replicas as usize).collect()
}

fn is_up(cluster: &Cluster, name: &str) -> bool {
    cluster.find(name).is_ok_and(|id| cluster[id].up)
}

fn weight(cluster: &Cluster, name: &str) -> u32 {
    if is_up(cluster, name) { cluster[cluster.find(name).unwrap()].weight } else { 0 }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_change_in_a_row_gives_the_plain_schemes_owners_loads_and_moves(
        scheme in select(&plain::SCHEMES[..]),
        nodes in select(&[4usize, 70][..]),
        edits in prop::collection::vec(ring_edit(), 1..10),
    ) {
        let names = key_names(if nodes > 4 { 1100 } else { 100 });
        let progress = Progress::new();
        let keys = listed(&names);
        let first = Cluster::lettered(nodes, settings(scheme, 2)).unwrap();
        let mut now = census(&first, &keys);
        let mut were = plain::owners(&first, &names);
        for edit in edits.iter().filter(|edit| nodes == 4 || !matches!(edit, Edit::Vnodes(_))) {
            let next = apply(now.cluster(), edit);
            let (after, migration) = now.migrate(&next, &hashed(&keys, &next), &progress).unwrap();
            let are = plain::owners(&next, &names);
            let found = names.iter().map(|key| name(after.placement(), after.placement().owner(key)));
            prop_assert_eq!(&Vec::from_iter(found), &are);
            let load = |(_, node): (_, &Node)| are.iter().flatten().filter(|it| **it == node.name).count() as u64;
            prop_assert_eq!(after.loads(), Vec::from_iter(next.nodes().map(load)));
            let moved = were.iter().zip(&are).filter(|(from, to)| from.is_some() && to.is_some() && from != to);
            prop_assert_eq!(migration.moved, moved.count() as u64);
            now = after;
            were = are;
        }
    }

    #[test]
    fn a_long_list_is_edited_as_a_plain_one_is_and_its_clones_stay_as_they_were(
        edits in prop::collection::vec((0..4u8, any::<prop::sample::Index>(), 1..90usize), 1..25),
    ) {
        let listed = |cluster: &Cluster| Vec::from_iter(cluster.nodes().map(|(id, _)| (cluster[id].name.clone(), cluster[id].up)));
        let mut cluster = Cluster::lettered(200, Settings::default()).unwrap();
        let mut plain = Vec::from_iter((0..200).map(|index| (letter_name(index), true)));
        let mut kept = vec![];
        for (step, (kind, at, count)) in edits.into_iter().enumerate() {
            let at = at.index(plain.len());
            let new = |index| format!("{step}.{index}");
            let old = plain[at].0.clone();
            match kind {
                0 => {
                    let gone = Vec::from_iter(plain.drain(at..(at + count).min(plain.len() - 1)));
                    cluster.retain(|node| gone.iter().all(|it| it.0 != node.name));
                }
                1 => {
                    plain.extend((0..count).map(|index| (new(index), true)));
                    cluster.add_all((0..count).map(new).map(Node::new)).unwrap();
                }
                2 => {
                    plain[at] = (new(0), true);
                    cluster.replace(&old, &new(0)).unwrap();
                }
                _ => prop_assert_eq!(cluster.kill(&old).is_ok(), std::mem::take(&mut plain[at].1)),
            }
            kept.push((cluster.clone(), plain.clone()));
        }
        prop_assert!(kept.iter().all(|(cluster, plain)| listed(cluster) == *plain));
    }

    /// Counting by arcs and batches against single look-ups, which other tests hold to outside answers.
    #[test]
    fn loads_and_flows_equal_a_count_by_key(
        scheme in select(Scheme::VARIANTS),
        history in prop::collection::vec(any_edit(), 0..5),
        change in prop::collection::vec(any_edit(), 1..4),
    ) {
        let names = key_names(400);
        let keys = listed(&names);
        let start = Settings { table_size: 251, factor: Factor::new(1.0).unwrap(), ..settings(scheme, 8) };
        let old = after_all(start, &history);
        let new = change.iter().fold(old.clone(), |cluster, edit| apply(&cluster, edit));
        let before = census(&old, &keys);
        let fresh = census(&new, &keys);
        let (after, migration) = migrate(&old, &new, &keys);

        let mut flows = BTreeMap::new();
        let mut loads = vec![0; new.len()];
        let mut needless = 0;
        for key in &names {
            let owner = fresh.placement().owner(key);
            owner.inspect(|id| loads[id.index()] += 1);
            let trace = fresh.placement().trace(key.as_bytes(), new.key_hash().position(key.as_bytes()));
            prop_assert_eq!(trace.nodes.first().copied(), owner);
            let from = name(before.placement(), before.placement().owner(key));
            if let (Some(from), Some(to)) = (from, name(fresh.placement(), owner)) && from != to {
                needless += u64::from(weight(&new, &from) >= weight(&old, &from) && weight(&new, &to) <= weight(&old, &to));
                *flows.entry((from, to)).or_insert(0) += 1;
            }
        }
        let called = |id| migration[id].node.name.clone();
        let found = migration.flows.iter().map(|f| ((called(f.from), called(f.to)), f.keys));
        prop_assert_eq!(found.collect::<BTreeMap<_, _>>(), flows.clone());
        prop_assert_eq!(migration.moved, u64::from(flows.values().sum::<u32>()));
        prop_assert_eq!(migration.needless_moves(), (old.settings() == new.settings()).then_some(needless));
        prop_assert!(after.balance().is_none_or(|balance| balance.peak > 1.0 - 1e-12));
        prop_assert_eq!(after.loads(), &loads);
        prop_assert_eq!(fresh.loads(), &loads);
    }

    #[test]
    fn a_node_coming_or_going_causes_no_needless_move(
        scheme in select(&[Scheme::Ring, Scheme::Rendezvous][..]),
        history in prop::collection::vec(ring_edit(), 0..8),
        edit in membership(),
    ) {
        let before = after_all(settings(scheme, 8), &history);
        prop_assert_eq!(migrate(&before, &apply(&before, &edit), &generated(2000)).1.needless_moves().unwrap_or(0), 0);
    }

    #[test]
    fn modulo_is_a_remainder(history in prop::collection::vec(ring_edit(), 0..8), heavy: bool, at: u32) {
        let cluster = after_all(settings(Scheme::Modulo, 8), &history);
        let cluster = if heavy { apply(&cluster, &Edit::Weight(1, 70_000)) } else { cluster };
        let list: Vec<_> = cluster.up().flat_map(|(id, node)| vec![id; node.weight as usize]).collect();
        let expected = (at as usize).checked_rem(list.len()).map(|index| list[index]);
        prop_assert_eq!(Placement::new(&cluster).unwrap().owner_at(Position(at)), expected);
    }

    #[test]
    fn bounded_equals_placing_keys_one_at_a_time(
        history in prop::collection::vec(ring_edit(), 0..8),
        percent in select(&[100u64, 101, 110, 125][..]),
        count in 0..200usize,
    ) {
        let factor = Factor::new(percent as f64 / 100.0).unwrap();
        let cluster = after_all(Settings { factor, ..settings(Scheme::Bounded, 8) }, &history);
        let mut names = key_names(count);
        let census = census(&cluster, &listed(&names));
        names.sort_by_key(|key| (cluster.key_hash().position(key.as_bytes()), key.clone()));
        let plain = PlainRing::new(&cluster);
        let mut held = BTreeMap::new();
        for key in &names {
            let owner = plain.walk(key).into_iter().find(|node| {
                let share = percent * names.len() as u64 * u64::from(cluster[cluster.find(node).unwrap()].weight);
                *held.entry(node.clone()).or_insert(0) < share.div_ceil(100 * cluster.up_weight())
            });
            owner.iter().for_each(|node| *held.get_mut(node).unwrap() += 1);
            prop_assert_eq!(name(census.placement(), census.placement().owner(key)), owner);
        }
    }

    #[test]
    fn copies_equal_a_count_by_key(
        replicas in 1..5u32,
        history in prop::collection::vec(ring_edit(), 0..5),
        change in prop::collection::vec(ring_edit(), 1..5),
        zones in prop::collection::vec(prop::option::of("[xyz]"), 7),
    ) {
        let mut old = after_all(Settings { replicas, ..Settings::default() }, &history);
        let zoned = old.nodes().zip(zones).map(|((_, node), zone)| zone.map_or(node.clone(), |zone| node.clone().in_zone(zone)));
        old.set_nodes(Vec::from_iter(zoned)).unwrap();
        let new = change.iter().fold(old.clone(), |cluster, edit| apply(&cluster, edit));
        let names = key_names(150);
        let rings = [&old, &new].map(PlainRing::new);
        let mut expected = Copies::default();
        let mut stored = vec![0; new.len()];
        let [before, after] = [&old, &new].map(|cluster| Placement::new(cluster).unwrap());
        for key in &names {
            let [were, are] = [0, 1].map(|i| spread_over_zones([&old, &new][i], rings[i].walk(key), replicas));
            are.iter().for_each(|node| stored[new.find(node).unwrap().index()] += 1);
            prop_assert_eq!(&Vec::from_iter(after.replicas(key).iter().map(|node| node.name.clone())), &are);
            if were.iter().any(|node| is_up(&new, node) || new.find(node).is_err()) {
                expected.served_by_copy += u64::from(!is_up(&new, &were[0]) && were.iter().any(|node| is_up(&new, node)));
                expected.to_rebuild += are.iter().filter(|node| !were.contains(node)).count() as u64;
            } else {
                expected.lost += u64::from(!were.is_empty());
            }
        }
        prop_assert_eq!(after.stored(&hashed(&listed(&names), &new), &Progress::new()), Ok(stored));
        let found = Copies::between(&before, &after, &hashed(&listed(&names), &new), &Progress::new());
        prop_assert_eq!(found, Ok(expected));
    }

    #[test]
    fn spread_and_load_equal_a_count_by_key(
        history in prop::collection::vec(ring_edit(), 0..6),
        clients in 1..6u32,
        stale in 0..=100u32,
    ) {
        let cluster = after_all(Settings::default(), &history);
        let audience = Audience { clients, stale };
        let names = key_names(80);
        let rings: Vec<_> = (0..clients).map(|c| PlainRing::new(&audience.view(&cluster, c))).collect();
        let mut spread = vec![0; clients as usize + 1];
        let mut load = vec![0; cluster.len()];
        for key in &names {
            let targets: BTreeSet<_> = rings.iter().filter_map(|ring| ring.walk(key).into_iter().next()).collect();
            spread[targets.len()] += 1;
            targets.iter().for_each(|node| load[cluster.find(node).unwrap().index()] += 1);
        }
        let truth = Placement::new(&cluster).unwrap();
        let keys = hashed(&listed(&names), &cluster);
        let survey = Survey::new(&truth, audience, &keys, &Progress::new()).unwrap();
        prop_assert_eq!((survey.spread, survey.load, survey.needless), (spread, load, 0));
    }
}
