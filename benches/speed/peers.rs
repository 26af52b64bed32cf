//! The engine beside pingora-ketama and hashring.

use std::hash::{BuildHasher, Hasher};
use std::hint::black_box;
use std::ops::RangeInclusive;
use std::process::Command;
use std::time::{Duration, Instant};

use hashring::HashRing;
use pingora_ketama::{Bucket, Continuum};
use ringlab::engine::{Census, HashFn, Keys, Placement, Progress, Scheme};
use ringlab::exercise::Dice;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{address, cluster, median, race};

/// XXH3 in one call. Its streaming hasher takes longer to set up than a look-up does, which would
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

/// Random printable keys, whose lengths are mixed so that no branch on them can be predicted.
fn random_keys(lengths: RangeInclusive<u32>) -> Vec<Vec<u8>> {
    let mut dice = Dice::new(0, "keys");
    let mut key =
        |_| (0..dice.within(lengths.clone())).map(|_| dice.within(33..=126) as u8).collect();
    (0..50_000).map(&mut key).collect()
}

/// Every side returns the server.
pub fn lookup() {
    let lengths = [5..=12, 20..=44, 45..=120, 200..=250].map(|lengths| (100, lengths));
    for (nodes, lengths) in lengths.into_iter().chain([(10, 20..=44), (1000, 20..=44)]) {
        let keys = random_keys(lengths.clone());
        let [nginx, ring] =
            [Scheme::Nginx, Scheme::Ring].map(|it| Placement::new(&cluster(nodes, it)).unwrap());
        let pingora = Continuum::new(&buckets(0..nodes));
        let mut hashring = HashRing::with_hasher(Xxh3(0));
        hashring.batch_add(Vec::from_iter(
            (0..nodes as u32).flat_map(|node| (0..160u32).map(move |point| (node, point))),
        ));
        for key in &keys {
            assert_eq!(nginx.node(key).unwrap().name, pingora.node(key).unwrap().to_string());
        }
        let [nginx, ring, pingora, hashring, crc] = race(
            60,
            [
                &mut || keys.iter().for_each(|key| _ = black_box(nginx.node(key))),
                &mut || keys.iter().for_each(|key| _ = black_box(ring.node(key))),
                &mut || keys.iter().for_each(|key| _ = black_box(pingora.node(key))),
                &mut || keys.iter().for_each(|key| _ = black_box(hashring.get(key))),
                &mut || keys.iter().for_each(|key| _ = black_box(HashFn::Crc32.position(key))),
            ],
        )
        .map(|time| time.as_nanos() as f64 / keys.len() as f64);
        println!(
            "{nodes:>5} nodes, {lengths:?} bytes: nginx {nginx:.1} ns, pingora-ketama {pingora:.1} ns ({:.2}×), the hash alone {crc:.1} ns ({:.2}×); ring {ring:.1} ns, hashring {hashring:.1} ns ({:.2}×)",
            pingora / nginx,
            pingora / crc,
            hashring / ring,
        );
    }
}

/// Each build is the first in its process, and so pays for every page that it touches.
pub fn build() {
    for nodes in [100, 1000] {
        let time = |side: &str| {
            let mut child = Command::new(std::env::current_exe().unwrap());
            let printed =
                child.args([BUILD_ONCE, side, &nodes.to_string()]).output().unwrap().stdout;
            Duration::from_nanos(String::from_utf8(printed).unwrap().trim().parse().unwrap())
        };
        let (ours, theirs): (Vec<_>, Vec<_>) =
            (0..101).map(|_| (time("ours"), time("theirs"))).unzip();
        let [ours, theirs] = [ours, theirs].map(median);
        println!(
            "{nodes:>5} nodes: {ours:.2?} ({:.2}×); pingora-ketama {theirs:.2?}",
            theirs.div_duration_f64(ours)
        );
    }
}

pub const BUILD_ONCE: &str = "build-once";

pub fn build_once(side: &str, nodes: usize) {
    let cluster = cluster(nodes, Scheme::Nginx);
    let buckets = buckets(0..nodes);
    let start = Instant::now();
    match side {
        "ours" => std::mem::forget(black_box(Placement::new(&cluster))),
        _ => std::mem::forget(black_box(Continuum::new(&buckets))),
    }
    println!("{}", start.elapsed().as_nanos());
}

/// Both sides start with the old ring built and its loads known. pingora-ketama is given each key's
/// text and old owner for nothing, and looks each key up once.
pub fn kill() {
    let progress = Progress::new();
    let before = cluster(100, Scheme::Nginx);
    let keys = Keys::generated(10_000_000).unwrap();
    let hashed = keys.hashed(before.key_hash(), &progress).unwrap();
    let census = Census::new(&before, &hashed, &progress).unwrap();
    let mut after = before.clone();
    after.kill(&address(99)).unwrap();

    let mut text = vec![];
    let mut known = vec![];
    let mut remember = |key: &[u8]| {
        text.extend(key);
        known.push((key.len() as u8, census.placement().owner(key).unwrap().index() as u8));
    };
    keys.for_each(&progress, &mut remember).unwrap();
    let mut our_count = 0;
    let mut their_count = 0;
    let mut recount = || {
        let ring = Continuum::new(&buckets(0..99));
        let mut flows = vec![[0u64; 100]; 100];
        let mut rest = &text[..];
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
