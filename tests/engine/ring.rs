//! The `ring` scheme's contract, and faults that other ring libraries have shipped.

use super::*;

fn owner_at(cluster: &Cluster, position: u32) -> Option<String> {
    let placement = Placement::new(cluster).unwrap();
    name(&placement, placement.owner_at(Position(position)))
}

#[test]
fn hashes_match_published_values() {
    for (hash, text, expected) in [
        (HashFn::Xxh3, "A#1", 2_652_817_861),
        (HashFn::Xxh3, "key:0", 3_026_513_531),
        (HashFn::Xxh3, "太阳", 2_459_081_844),
        (HashFn::Crc32, "123456789", 0xCBF4_3926),
        (HashFn::Fnv1a, "foobar", 0xBF9C_F968),
        (HashFn::Md5, "abc", 0x9850_0190),
    ] {
        assert_eq!(hash.position(text.as_bytes()), Position(expected), "{hash} of {text}");
    }
}

#[test]
fn with_every_node_down_no_key_has_an_owner_until_one_is_revived() {
    let up = named(&["A", "B"], Settings::default());
    let down = edited(&up, |cluster| cluster.kill("A").and(cluster.kill("B")));
    let (after, migration) = migrate(&up, &down, &generated(100));
    assert_eq!((after.unowned(), migration.moved, after.balance()), (100, 0, None));

    let (after, migration) = migrate(&down, &edited(&down, |c| c.revive("B")), &generated(100));
    assert_eq!((after.loads(), migration.regained, migration.moved), (&[0, 100][..], 100, 0));
}

#[test]
fn a_name_that_is_a_prefix_of_another_shares_no_points_with_it() {
    let placement = Placement::new(&named(&["n1", "n11"], settings(Scheme::Ring, 11))).unwrap();
    let mut positions: Vec<_> = placement.ring().unwrap().points().map(|p| p.position).collect();
    positions.dedup();
    assert_eq!(positions.len(), 22);
}

#[test]
fn a_shared_point_goes_to_the_smaller_name_and_then_to_the_other() {
    const SHARED: u32 = 1_343_700_252;
    for names in [["cache86", "cache313", "other"], ["other", "cache313", "cache86"]] {
        let cluster = named(&names, settings(Scheme::Ring, 160));
        let placement = Placement::new(&cluster).unwrap();
        assert_eq!(placement.ring().unwrap().between(Position(SHARED), Position(SHARED)).len(), 2);
        assert_eq!(owner_at(&cluster, SHARED).unwrap(), "cache313");
        for leave in [Cluster::kill, Cluster::remove] {
            let without = edited(&cluster, |cluster| leave(cluster, "cache313"));
            assert_eq!(owner_at(&without, SHARED).unwrap(), "cache86");
        }
    }
}

#[test]
fn keys_that_share_a_position_are_two_keys_and_a_repeat_is_one() {
    let cluster = named(&["A"], Settings::default());
    let keys = listed(["user:31984", "user:157375", "user:31984"]);
    assert_eq!(hashed(&keys, &cluster).positions(), [4_022_457_981; 2]);
    assert_eq!(census(&cluster, &keys).loads(), [2]);
}

#[test]
fn a_long_list_keeps_first_appearances_and_counts_repeats() {
    let keys = listed((0..450_000).map(|i| format!("k{}", i % 200_000)));
    let KeySource::Listed(list) = keys.source() else { panic!("these keys are listed") };
    let expected =
        (0..200_000).map(|i| (format!("k{i}").into_bytes(), if i < 50_000 { 3 } else { 2 }));
    assert!(list.iter().map(|(key, requests)| (key.to_vec(), requests)).eq(expected));
}

#[test]
fn a_key_on_a_point_belongs_to_it_and_the_ring_wraps() {
    let nodes = [Node::new("A").at([100]), Node::new("B").at([200])];
    let cluster = Cluster::new(nodes, settings(Scheme::Ring, 1)).unwrap();
    for (position, owner) in [(0, "A"), (100, "A"), (101, "B"), (200, "B"), (201, "A"), (!0, "A")] {
        assert_eq!(owner_at(&cluster, position).unwrap(), owner, "at {position}");
    }
}

#[test]
fn bad_edits_are_refused_with_their_cause_and_change_nothing() {
    let original = named(&["A", "B"], Settings::default());
    let mut cluster = original.clone();
    assert_eq!(cluster.add(Node::new("A")), Err(Error::DuplicateName("A".into())));
    assert_eq!(cluster.add(Node::new("-")), Err(Error::NoName));
    assert_eq!(cluster.set_weight("A", 0), Err(Error::Zero(Feature::Weights)));
    assert_eq!(cluster.set_weight("A", 1_250_000), Err(Error::Over(Limit::Points)));
    assert_eq!(cluster.set_weight("A", u32::MAX), Err(Error::Over(Limit::Points)));
    assert_eq!(cluster.revive("A"), Err(Error::AlreadyUp("A".into())));
    assert_eq!(cluster.kill("Z"), Err(Error::UnknownNode("Z".into())));
    assert_eq!(cluster.configure(settings(Scheme::Redis, 8)), Err(Error::TooFewMasters));
    assert_eq!(cluster, original);
    assert_eq!(cluster.set_weight("A", 1_249_999), Ok(()));
}

#[test]
fn a_node_keeps_its_tag_and_seat_for_life() {
    let mut cluster = named(&["10.0.0.1", "A", "10.0.0.3"], Settings::default());
    cluster.remove("10.0.0.1").unwrap();
    cluster.add(Node::new("C")).unwrap();
    let marks: Vec<_> = cluster.nodes().map(|(_, node)| (node.tag(), node.seat())).collect();
    assert_eq!(marks, [("A", 1), ("C", 2), ("B", 0)]);
    assert_eq!([25, 26, 701, 702].map(letter_name), ["Z", "AA", "ZZ", "AAA"]);
}

#[test]
fn replicas_go_to_distinct_nodes_and_the_walk_shows_what_it_skips() {
    for replicas in [2, 3] {
        let nodes = [Node::new("A").weighted(2).at([10, 20]), Node::new("B").at([30])];
        let cluster =
            Cluster::new(nodes, Settings { replicas, ..settings(Scheme::Ring, 1) }).unwrap();
        let trace = Placement::new(&cluster).unwrap().trace(b"k", Position(5));
        assert_eq!(trace.nodes, [NodeId::new(0), NodeId::new(1)]);
        let Route::Walk { stops, .. } = trace.route else { panic!("a ring is walked") };
        let stops: Vec<_> = stops.iter().map(|(point, stop)| (point.position.0, *stop)).collect();
        assert_eq!(stops, [(10, Stop::Taken), (20, Stop::Repeat), (30, Stop::Taken)]);
    }
}

#[test]
fn a_cancelled_pass_stops() {
    let progress = Progress::new();
    progress.cancel();
    let result = generated(100_000_000).hashed(Settings::default().key_hash(), &progress);
    assert_eq!(result.err(), Some(Error::Cancelled));
}

#[test]
#[should_panic(expected = "no cluster has so many nodes")]
fn an_index_that_does_not_fit_is_no_other_node() {
    NodeId::new(65_536);
}
