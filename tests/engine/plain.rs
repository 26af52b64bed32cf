//! The schemes as their papers and the manual word them, one key at a time.

use std::collections::BTreeSet;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::*;

/// The ring as the manual words it, sharing nothing with the engine but the hash function.
pub struct PlainRing(Vec<(u32, String)>, HashFn);

impl PlainRing {
    pub fn new(cluster: &Cluster) -> Self {
        let Settings { hash, vnodes, seed, .. } = cluster.settings();
        let prefix = if seed == 0 { String::new() } else { format!("{seed}/") };
        let mut points = vec![];
        for (_, node) in cluster.up() {
            for k in 1..=vnodes * node.weight {
                let label = format!("{prefix}{}#{k}", node.name);
                points.push((hash.position(label.as_bytes()).0, node.name.clone()));
            }
        }
        points.sort();
        Self(points, hash)
    }

    /// Every node that is up, in the order in which the key meets them.
    pub fn walk(&self, key: &str) -> Vec<String> {
        let at = self.1.position(key.as_bytes()).0;
        let ahead = self.0.iter().filter(|p| p.0 >= at);
        let behind = self.0.iter().filter(|p| p.0 < at);
        let mut seen = BTreeSet::new();
        ahead.chain(behind).filter(|p| seen.insert(&p.1)).map(|p| p.1.clone()).collect()
    }

    /// A node's share of the circle.
    pub fn share(&self, node: &str) -> f64 {
        let behind = self.0.iter().cycle().skip(self.0.len() - 1);
        let arcs = self.0.iter().zip(behind).filter(|(point, _)| point.1 == node);
        arcs.map(|(point, behind)| f64::from(point.0.wrapping_sub(behind.0))).sum::<f64>()
            / 2f64.powi(32)
    }
}

/// The schemes that `owners` knows. The real systems have recordings, and `bounded` a test of its own.
pub const SCHEMES: [Scheme; 4] = [Scheme::Ring, Scheme::Modulo, Scheme::Jump, Scheme::Rendezvous];

pub fn owners(cluster: &Cluster, keys: &[String]) -> Vec<Option<String>> {
    let Settings { scheme, hash, seed, .. } = cluster.settings();
    let ring = PlainRing::new(cluster);
    let up = Vec::from_iter(cluster.up().map(|(_, node)| node));
    let listed = Vec::from_iter(up.iter().flat_map(|&node| vec![node; node.weight as usize]));
    let owner = |key: &String| {
        let at = hash.position(key.as_bytes()).0;
        let node = match scheme {
            _ if up.is_empty() => return None,
            Scheme::Ring => return ring.walk(key).into_iter().next(),
            Scheme::Modulo => listed[at as usize % listed.len()],
            Scheme::Jump => up[jump(at.into(), up.len())],
            Scheme::Rendezvous => {
                up.iter().max_by(|a, b| score(a, at, seed).total_cmp(&score(b, at, seed)))?
            }
            other => panic!("there is no plain {other}"),
        };
        Some(node.name.clone())
    };
    keys.iter().map(owner).collect()
}

fn jump(mut key: u64, buckets: usize) -> usize {
    let mut bucket = 0;
    let mut next = 0;
    while next < buckets {
        bucket = next;
        key = key.wrapping_mul(2_862_933_555_777_941_757).wrapping_add(1);
        next = ((bucket + 1) as f64 * (2f64.powi(31) / ((key >> 33) + 1) as f64)) as usize;
    }
    bucket
}

fn score(node: &Node, position: u32, seed: u64) -> f64 {
    let splitmix = |x: u64| {
        let x = (x ^ x >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let x = (x ^ x >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        x ^ x >> 31
    };
    let salt = xxh3_64_with_seed(node.name.as_bytes(), splitmix(splitmix(seed)));
    let uniform = splitmix(splitmix(position.into()) ^ salt) as f64 / 2f64.powi(64);
    -f64::from(node.weight) / uniform.ln()
}
