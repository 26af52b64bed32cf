//! Chord against its definition, worked one position at a time.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ringlab::engine::{
    Census, Chord, ChordError, Cluster, Keys, Node, Position, Progress, Settings,
};

#[derive(Debug)]
struct Plain {
    size: u32,
    up: BTreeSet<u32>,
}

impl Plain {
    fn owner(&self, position: u32) -> u32 {
        (position..).map(|at| at % self.size).find(|at| self.up.contains(at)).unwrap()
    }

    fn fingers(&self, node: u32) -> Vec<u32> {
        (0..self.size.ilog2()).map(|index| self.owner(node + (1 << index))).collect()
    }

    fn route(&self, mut here: u32, key: u32) -> Vec<u32> {
        let mut path = vec![];
        while here != self.owner(key) {
            let between =
                Vec::from_iter((here + 1..).map(|at| at % self.size).take_while(|&at| at != key));
            let fingers = self.fingers(here);
            here = between.into_iter().rfind(|at| fingers.contains(at)).unwrap_or(fingers[0]);
            path.push(here);
        }
        path
    }

    fn cluster(&self) -> Cluster {
        let nodes = self.up.iter().map(|&at| Node::new(at.to_string()).only_at([at]));
        Cluster::new(
            nodes,
            Settings { circle: Some(self.size.into()), vnodes: 1, ..Settings::default() },
        )
        .unwrap()
    }
}

fn rings() -> impl Strategy<Value = Plain> {
    (1..=6u32).prop_flat_map(|bits| {
        let size = 1 << bits;
        prop::collection::btree_set(0..size, 1..=size.min(12) as usize)
            .prop_map(move |up| Plain { size, up })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn fingers_routes_and_hops_are_as_defined(plain in rings(), keys in 1..90u64) {
        let cluster = plain.cluster();
        let chord = Chord::new(&cluster).unwrap();
        let keys = Keys::generated(keys).unwrap().hashed(cluster.key_hash(), &Progress::new()).unwrap();
        let mut lengths = vec![];
        for &member in chord.members() {
            let at = member.position.0;
            prop_assert_eq!(Vec::from_iter(chord.fingers(member).map(|it| it.owner.position.0)), plain.fingers(at));
            for key in 0..plain.size {
                let route = chord.route(member, Position(key));
                prop_assert_eq!(Vec::from_iter(route.iter().map(|it| it.owner.position.0)), plain.route(at, key));
            }
            lengths.extend(keys.positions().iter().map(|&key| plain.route(at, key).len() as u32));
        }
        let census = Census::new(&cluster, &keys, &Progress::new()).unwrap();
        let hops = chord.hops(&census, &Progress::new()).unwrap();
        prop_assert_eq!(Some(&hops.most), lengths.iter().max());
        prop_assert_eq!(hops.mean, f64::from(lengths.iter().sum::<u32>()) / lengths.len() as f64);
    }

    #[test]
    fn a_failure_changes_the_rows_that_pointed_at_the_node(plain in rings()) {
        let before = plain.cluster();
        let dead = *plain.up.first().unwrap();
        let mut after = before.clone();
        after.kill(&dead.to_string()).unwrap();
        let changes = Chord::new(&after).unwrap().changes_from(&Chord::new(&before).unwrap());
        let rows = plain.up.iter().skip(1).flat_map(|&node| plain.fingers(node));
        prop_assert_eq!(changes.len(), rows.filter(|&owner| owner == dead).count());
    }
}

#[test]
fn the_mean_on_the_full_ring_is_near_one_and_half_the_logarithm() {
    let cluster = Cluster::lettered(1024, Settings { vnodes: 1, ..Settings::default() }).unwrap();
    let keys =
        Keys::generated(10_000).unwrap().hashed(cluster.key_hash(), &Progress::new()).unwrap();
    let census = Census::new(&cluster, &keys, &Progress::new()).unwrap();
    let hops = Chord::new(&cluster).unwrap().hops(&census, &Progress::new()).unwrap();
    assert!((hops.mean - 6.0).abs() < 0.3, "{hops:?}");
    assert!(matches!(
        Chord::new(&Cluster::lettered(3, Settings::default()).unwrap()),
        Err(ChordError::Points(_))
    ));
}
