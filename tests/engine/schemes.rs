//! What each scheme promises. The recorded placements are checked through `ringlab lookup`.

use super::*;

fn recorded(file: &str) -> Vec<Vec<String>> {
    let path = format!("{}/tests/placement/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let rows: Vec<_> =
        text.lines().map(|row| row.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

fn lettered(count: usize, scheme: Scheme) -> Cluster {
    Cluster::lettered(count, settings(scheme, 8)).unwrap()
}

fn moved_share(before: &Cluster, after: &Cluster) -> f64 {
    migrate(before, after, &generated(200_000)).1.moved as f64 / 200_000.0
}

fn slot_ranges(cluster: &Cluster) -> Vec<[String; 3]> {
    let placement = Placement::new(cluster).unwrap();
    let spans = placement.arcs().unwrap().spans();
    spans
        .map(|s| [s.owner.unwrap().index() as u32, s.first.0, s.last.0].map(|n| n.to_string()))
        .collect()
}

#[test]
fn key_hashes_match_the_recordings() {
    for (file, hash) in
        [("java-fnv-hash.tsv", KeyHash::Java), ("redis-keyslot.tsv", KeyHash::RedisSlot)]
    {
        for row in recorded(file) {
            assert_eq!(hash.position(row[0].as_bytes()).to_string(), row[1], "{row:?}");
        }
    }
}

#[test]
fn jump_follows_the_paper() {
    for row in recorded("jump.tsv").into_iter().chain(recorded("jump-differs.tsv")) {
        let bucket = jumps(row[0].parse().unwrap(), row[1].parse().unwrap()).last().unwrap();
        assert_eq!(&bucket.to_string(), row.last().unwrap(), "{row:?}");
    }
}

#[test]
fn jump_drops_only_its_last_bucket_cheaply() {
    let ten = lettered(10, Scheme::Jump);
    assert!((moved_share(&ten, &edited(&ten, |c| c.kill("J"))) - 0.1).abs() < 0.01);
    // Buckets E to I are renumbered, and J's keys move unless they land on J's new number.
    assert!(
        (moved_share(&ten, &edited(&ten, |c| c.kill("E"))) - (0.5 + 0.1 * 8.0 / 9.0)).abs() < 0.01
    );
}

#[test]
fn modulo_moves_what_arithmetic_says() {
    for (from, to, share) in
        [(3, 2, 2.0 / 3.0), (4, 5, 0.8), (100, 101, 100.0 / 101.0), (4, 8, 0.5)]
    {
        let moved = moved_share(&lettered(from, Scheme::Modulo), &lettered(to, Scheme::Modulo));
        assert!((moved - share).abs() < 0.005, "{from} to {to}: {moved}");
    }
}

#[test]
fn what_had_to_move_is_what_the_dead_node_held() {
    let thirty = lettered(30, Scheme::Modulo);
    let keys = generated(10_000);
    assert_eq!(
        migrate(&thirty, &edited(&thirty, |c| c.kill("A")), &keys).1.least(),
        census(&thirty, &keys).loads()[0]
    );
}

#[test]
fn the_java_sample_renumbers_on_removal_but_not_on_a_kill() {
    let six = lettered(6, Scheme::JavaFnv);
    assert!((moved_share(&six, &edited(&six, |c| c.remove("A"))) - 0.97).abs() < 0.01);
    assert!((moved_share(&six, &edited(&six, |c| c.kill("A"))) - 0.16).abs() < 0.01);
    let shares = Placement::new(&six).unwrap().arcs().unwrap().shares(6);
    assert!(shares.iter().all(|share| (0.13..0.2).contains(share)), "measured on 2^31: {shares:?}");
}

#[test]
fn ketama_rounds_its_label_counts_in_single_precision() {
    for servers in 1..=100 {
        let short = [25, 47, 50, 55, 61, 71, 94, 100].contains(&servers);
        let points = Placement::new(&lettered(servers, Scheme::Ketama)).unwrap().table_size();
        assert_eq!(points, servers * if short { 156 } else { 160 }, "{servers} servers");
    }
    let grow = |from| {
        let [before, after] = [from, from + 1].map(|count| lettered(count, Scheme::Twemproxy));
        migrate(&before, &after, &generated(100_000)).1.needless_moves().unwrap()
    };
    assert_eq!(grow(23), 0);
    assert!(grow(24) > 0);
}

#[test]
fn nginx_gives_up_after_21_points_and_on_an_empty_key() {
    let nodes = [Node::new("big:1").weighted(20), Node::new("small:1")];
    let cluster = Cluster::new(nodes, settings(Scheme::Nginx, 8)).unwrap();
    let placement = Placement::new(&edited(&cluster, |c| c.kill("big:1"))).unwrap();
    let ring = placement.ring().unwrap();
    let mut unowned = 0;
    for point in ring.points() {
        let reachable = ring.walk(point.position).take(21).any(|p| p.node == NodeId::new(1));
        assert_eq!(placement.owner_at(point.position).is_some(), reachable);
        unowned += usize::from(!reachable);
    }
    assert!(unowned > 0);
    assert_eq!(Placement::new(&cluster).unwrap().owner(""), None);
}

#[test]
fn nginx_drops_shared_points_and_still_finds_every_other() {
    let nodes = (0..2000).map(|i| Node::new(format!("cache-{}.example:{}", i * 7919, 1000 + i)));
    let placement =
        Placement::new(&Cluster::new(nodes, settings(Scheme::Nginx, 8)).unwrap()).unwrap();
    let points: Vec<_> = placement.ring().unwrap().points().collect();
    assert!(points.len() < 2000 * 160 - 1 && points.is_sorted_by(|a, b| a.position < b.position));
    for pair in points.windows(2) {
        assert_eq!(placement.owner_at(pair[0].position), Some(pair[0].node));
        assert_eq!(placement.owner_at(Position(pair[0].position.0 + 1)), Some(pair[1].node));
    }
}

#[test]
fn redis_deals_and_rebalances_slots_as_recorded() {
    for (file, add) in [("redis-slots.tsv", false), ("redis-rebalance.tsv", true)] {
        for rows in recorded(file).chunk_by(|a, b| a[0] == b[0]) {
            let mut cluster = lettered(rows[0][0].parse().unwrap(), Scheme::Redis);
            if add {
                cluster.add(Node::new("new")).unwrap();
            }
            assert_eq!(slot_ranges(&cluster), rows.iter().map(|row| &row[1..]).collect::<Vec<_>>());
        }
    }
}

#[test]
fn redis_takes_one_master_from_each_host_in_turn() {
    let cluster = named(&["a:1", "a:2", "a:3", "b:1", "c:1", "b:2"], settings(Scheme::Redis, 8));
    let order: Vec<_> = slot_ranges(&cluster).into_iter().map(|[owner, ..]| owner).collect();
    assert_eq!(order, ["0", "3", "4", "1", "5", "2"]);
}

#[test]
fn a_killed_redis_master_leaves_its_keys_unowned_and_a_removed_one_hands_them_on() {
    let three = lettered(3, Scheme::Redis);
    let keys = generated(10_000);
    let held = census(&three, &keys).loads()[1];
    let (after, migration) = migrate(&three, &edited(&three, |c| c.kill("B")), &keys);
    assert_eq!((after.unowned(), migration.moved), (held, 0));
    let (after, migration) = migrate(&three, &edited(&three, |c| c.remove("B")), &keys);
    assert_eq!((after.unowned(), migration.moved, migration.needless_moves()), (0, held, Some(0)));
    assert_eq!(after.placement().arcs().unwrap().shares(2), [0.5, 0.5]);
}

#[test]
fn rendezvous_shares_follow_the_weights() {
    let nodes =
        [1, 2, 2, 5].into_iter().enumerate().map(|(i, w)| Node::new(letter_name(i)).weighted(w));
    let cluster = Cluster::new(nodes, settings(Scheme::Rendezvous, 8)).unwrap();
    assert!(census(&cluster, &generated(200_000)).balance().unwrap().sigma < 0.01);
}

#[test]
fn list_order_does_not_matter_to_maglev_or_rendezvous() {
    for scheme in [Scheme::Maglev, Scheme::Rendezvous] {
        let [one, other] =
            [["a", "b", "c"], ["c", "a", "b"]].map(|n| named(&n, settings(scheme, 8)));
        assert_eq!(moved_share(&one, &other), 0.0);
    }
}

#[test]
fn bounded_places_an_exact_fit_even_between_keys_that_share_a_position() {
    let tight = Settings { factor: Factor::new(1.0).unwrap(), ..settings(Scheme::Bounded, 8) };
    assert_eq!(census(&Cluster::lettered(5, tight).unwrap(), &generated(1000)).loads(), [200; 5]);

    let two = Cluster::lettered(2, tight).unwrap();
    let owners = |keys: [&str; 2]| {
        let census = census(&two, &listed(keys));
        assert_eq!(census.loads(), [1, 1]);
        ["user:31984", "user:157375"].map(|key| census.placement().owner(key))
    };
    let [first, second] = owners(["user:31984", "user:157375"]);
    assert_ne!(first, second);
    assert_eq!([first, second], owners(["user:157375", "user:31984"]));
    assert_eq!(Factor::new(1.1).unwrap().capacity(100, 1, 10), 11);
}

#[test]
fn a_scheme_refuses_what_it_cannot_do() {
    for scheme in [Scheme::JavaFnv, Scheme::Redis, Scheme::Jump, Scheme::Maglev] {
        let refusal = lettered(3, scheme).set_weight("A", 2);
        assert_eq!(refusal, Err(Error::Unsupported(scheme, Feature::Weights)));
    }
    let copies = Settings { replicas: 2, ..settings(Scheme::Nginx, 8) };
    assert_eq!(
        Cluster::lettered(3, copies),
        Err(Error::Unsupported(Scheme::Nginx, Feature::Replicas))
    );
    let composite = Settings { table_size: 65_536, ..settings(Scheme::Maglev, 8) };
    assert_eq!(Cluster::lettered(3, composite), Err(Error::TableSize(65_536)));
}
