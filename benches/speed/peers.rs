//! The engine beside pingora-ketama and hashring.

use std::hash::{BuildHasher, Hasher};
use std::hint::black_box;

use hashring::HashRing;
use pingora_ketama::{Bucket, Continuum};
use ringlab::engine::{Census, Keys, Placement, Progress, Scheme};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{address, cluster, race};

/// XXH3 in one slide. Its streaming hasher takes longer to set up than a look-up does, which would
/// be unfair to hashring.
struct Xxh3(u64);

impl Hasher for Xxh3 {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxh3_64_with_seed(bytes, self.0);
    }

    fn write_usize(&mut self, length: usize) {
        self.0 ^= length as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl BuildHasher for Xxh3 {
    type Hasher = Self;

    fn build_hasher(&self) -> Self {
        Self(0)
    }
}

fn buckets(nodes: std::ops::Range<usize>) -> Vec<Bucket> {
    nodes.map(|index| Bucket::new(address(index).parse().unwrap(), 1)).collect()
}

pub fn lookup() {
    let keys: Vec<Vec<u8>> = (0..200_000).map(|i| format!("key:{i}").into_bytes()).collect();
    for nodes in [10, 100, 1000] {
        let [nginx, ring] =
            [Scheme::Nginx, Scheme::Ring].map(|it| Placement::new(&cluster(nodes, it)).unwrap());
        let pingora = Continuum::new(&buckets(0..nodes));
        let mut hashring = HashRing::with_hasher(Xxh3(0));
        hashring.batch_add(Vec::from_iter(
            (0..nodes as u32).flat_map(|node| (0..160u32).map(move |point| (node, point))),
        ));
        for key in &keys {
            assert_eq!(
                nginx.cluster()[nginx.owner(key).unwrap()].name,
                pingora.node(key).unwrap().to_string()
            );
        }
        let [nginx, ring, pingora, hashring] = race(
            25,
            [
                &mut || keys.iter().for_each(|key| _ = black_box(nginx.owner(key))),
                &mut || keys.iter().for_each(|key| _ = black_box(ring.owner(key))),
                &mut || keys.iter().for_each(|key| _ = black_box(pingora.node(key))),
                &mut || keys.iter().for_each(|key| _ = black_box(hashring.get(key))),
            ],
        )
        .map(|time| time.as_nanos() as f64 / keys.len() as f64);
        println!(
            "{nodes:>5} nodes: nginx {nginx:.1} ns ({:.1}×), ring {ring:.1} ns ({:.1}×); pingora-ketama {pingora:.1} ns, hashring {hashring:.1} ns",
            pingora / nginx,
            pingora.min(hashring) / ring,
        );
    }
}

pub fn build() {
    for nodes in [100, 1000] {
        let (cluster, buckets) = (cluster(nodes, Scheme::Nginx), buckets(0..nodes));
        let [ours, theirs] = race(
            60,
            [&mut || drop(black_box(Placement::new(&cluster))), &mut || {
                drop(black_box(Continuum::new(&buckets)))
            }],
        );
        println!(
            "{nodes:>5} nodes: {ours:.2?} ({:.1}×); pingora-ketama {theirs:.2?}",
            theirs.div_duration_f64(ours)
        );
    }
}

/// Both sides start with the old ring built and its loads known. pingora-ketama is given each key's
/// text and old owner for nothing, and looks each key up once.
pub fn kill() {
    let (progress, before) = (Progress::new(), cluster(100, Scheme::Nginx));
    let keys = Keys::generated(10_000_000).unwrap();
    let hashed = keys.hashed(before.key_hash(), &progress).unwrap();
    let census = Census::new(&before, &hashed, &progress).unwrap();
    let mut after = before.clone();
    after.kill(&address(99)).unwrap();

    let (mut text, mut known) = (vec![], vec![]);
    let mut remember = |key: &[u8]| {
        text.extend(key);
        known.push((key.len() as u8, census.placement().owner(key).unwrap().index() as u8));
    };
    keys.for_each(&progress, &mut remember).unwrap();
    let (mut our_count, mut their_count) = (0, 0);
    let mut recount = || {
        let (ring, mut flows, mut rest) =
            (Continuum::new(&buckets(0..99)), vec![[0u64; 100]; 100], &text[..]);
        for &(length, from) in &known {
            let Some(std::net::SocketAddr::V4(to)) =
                ring.node(rest.split_off(..length.into()).unwrap())
            else {
                panic!()
            };
            flows[usize::from(from)][usize::from(to.ip().octets()[3]) - 1] += 1;
        }
        their_count = known.len() as u64 - (0..100).map(|node| flows[node][node]).sum::<u64>();
    };
    let [ours, theirs] = race(
        5,
        [
            &mut || our_count = census.migrate(&after, &hashed, &progress).unwrap().1.moved,
            &mut recount,
        ],
    );
    assert_eq!(our_count, their_count);
    println!(
        "10M keys, 100 nodes: {ours:.2?} ({:.0}×); pingora-ketama {theirs:.2?}",
        theirs.div_duration_f64(ours)
    );
}
