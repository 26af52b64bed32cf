//! The small circle, against the sums that a student would do.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A name, its points, and whether it is up.
type Spec = (String, Vec<u64>, bool);

/// The nodes that a position meets, one step at a time. The smallest name owns a shared point.
fn met(nodes: &[Spec], size: u64, from: u64) -> Vec<&str> {
    let mut met = vec![];
    for position in (from..size).chain(0..from) {
        for (name, ..) in nodes.iter().filter(|(_, points, up)| *up && points.contains(&position)) {
            if !met.contains(&&**name) {
                met.push(name);
            }
        }
    }
    met
}

fn build(nodes: &[Spec], settings: Settings) -> Cluster {
    let node = |(name, points, up): &Spec| {
        let mut node = Node::new(name).only_at(points.iter().map(|&point| point as u32));
        node.up = *up;
        node
    };
    Cluster::new(nodes.iter().map(node), settings).unwrap()
}

fn circles() -> impl Strategy<Value = (u64, Vec<Spec>)> {
    prop_oneof![2..6u64, 2..130u64].prop_flat_map(|size| {
        let node = (prop::collection::vec(0..size, 1..4), prop::bool::weighted(0.85));
        let named = |nodes: Vec<_>| {
            Vec::from_iter(
                (0..).zip(nodes).map(|(index, (points, up))| (letter_name(index), points, up)),
            )
        };
        (Just(size), prop::collection::vec(node, 1..7).prop_map(named))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_failure_equals_that_kill_alone_where_nodes_share_points((size, nodes) in circles()) {
        let cluster = build(&nodes, Settings::on_circle(Some(size)));
        let keys = Keys::numbered(size).unwrap();
        let failures = census(&cluster, &keys).failures(&hashed(&keys, &cluster), &Progress::new());
        for failure in failures.unwrap() {
            let smaller = edited(&cluster, |cluster| cluster.kill(&failure.name));
            let (after, migration) = migrate(&cluster, &smaller, &keys);
            prop_assert_eq!(failure.moved, migration.moved);
            prop_assert_eq!(failure.unowned, after.unowned());
            prop_assert_eq!(failure.balance, after.balance());
        }
    }

    #[test]
    fn loads_flows_copies_and_remainders_are_exact((size, nodes) in circles(), count in 1..300u64, replicas in 1..4u32, victim in 0..7usize) {
        let settings = Settings { replicas, ..Settings::on_circle(Some(size)) };
        let mut changed = nodes.clone();
        let keys = Keys::numbered(count).unwrap();
        changed[victim % nodes.len()].2 ^= true;
        let before = build(&nodes, settings);
        let after = build(&changed, settings);

        let mut loads = vec![0; nodes.len()];
        let mut stored = vec![0; nodes.len()];
        let mut moved = [0, 0];
        let mut lost = 0;
        let (census, migration) = migrate(&before, &after, &keys);
        for key in 0..count {
            let [was, now] = [&nodes, &changed].map(|nodes| Vec::from_iter(met(nodes, size, key % size).into_iter().take(replicas as usize)));
            let found = census.placement().replicas(key.to_string());
            prop_assert_eq!(&Vec::from_iter(found.iter().map(|node| &*node.name)), &now);
            for (rank, name) in now.iter().enumerate() {
                let index = after.find(name).unwrap().index();
                loads[index] += u64::from(rank == 0);
                stored[index] += 1;
            }
            moved[0] += u64::from(was.first().zip(now.first()).is_some_and(|(a, b)| a != b));
            lost += u64::from(!was.is_empty() && was.iter().all(|name| !after[after.find(name).unwrap()].up));
            let remainder = |nodes: &[Spec]| {
                let up = Vec::from_iter(nodes.iter().filter(|node| node.2));
                (key % size).checked_rem(up.len() as u64).map(|place| up[place as usize].0.clone())
            };
            moved[1] += u64::from(remainder(&nodes).zip(remainder(&changed)).is_some_and(|(a, b)| a != b));
        }
        let keys_at = hashed(&keys, &after);
        let progress = Progress::new();
        prop_assert_eq!(census.loads(), loads);
        prop_assert_eq!(census.placement().stored(&keys_at, &progress).unwrap(), stored);
        prop_assert_eq!([migration.moved, migrate(&before.as_modulo(), &after.as_modulo(), &keys).1.moved], moved);
        let copies = Copies::between(&Placement::new(&before).unwrap(), census.placement(), &keys_at, &progress);
        prop_assert_eq!(copies.unwrap().lost, lost);
        prop_assert_eq!(census.placement().arcs().unwrap().spans().map(|span| span.width()).sum::<u64>(), size);
    }
}

#[test]
fn other_keys_and_labels_are_at_their_usual_position_modulo_the_size() {
    for size in [2, 100, 1_000_003, 1 << 32] {
        let cluster =
            Cluster::lettered(3, Settings { vnodes: 200, ..Settings::on_circle(Some(size)) })
                .unwrap();
        let usual = |text: &str| u64::from(HashFn::Xxh3.position(text.as_bytes()).0) % size;
        let placement = Placement::new(&cluster).unwrap();
        let at = |text: &str| u64::from(cluster.key_hash().position(text.as_bytes()).0);
        assert_eq!([at("alice"), at("-5"), at("007")], [usual("alice"), usual("-5"), 7 % size]);
        assert_eq!(
            u128::from(at("123456789012345678901234567890")),
            123_456_789_012_345_678_901_234_567_890 % u128::from(size)
        );
        let points = Vec::from_iter(placement.ring().unwrap().points());
        assert!(points.is_sorted_by_key(|point| point.position));
        assert!(
            points.iter().all(
                |&point| u64::from(point.position.0) == usual(&placement.label(point).unwrap())
            )
        );
    }
}

#[test]
fn a_position_off_the_circle_a_bad_size_and_another_scheme_are_refused() {
    let on = |size| Settings::on_circle(Some(size));
    assert_eq!(
        Cluster::new([Node::new("A").only_at([100])], on(100)),
        Err(Error::OffCircle("100".into(), 99))
    );
    for size in [0, 1, (1 << 32) + 1] {
        assert_eq!(Cluster::lettered(1, on(size)), Err(Error::Circle));
    }
    let jump = Settings { scheme: Scheme::Jump, ..on(100) };
    assert_eq!(Cluster::lettered(1, jump), Err(Error::Unsupported(Scheme::Jump, Feature::Circle)));
}
