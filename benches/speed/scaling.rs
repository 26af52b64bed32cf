//! Ten times the input should cost about ten times as much.

use ringlab::engine::{Census, Progress, Scheme};
use ringlab::input::{KeyFormat, NoIncludes, read_keys, read_nodes};

use super::{address, cluster, race};

fn compare(what: &str, small: &mut dyn FnMut(), large: &mut dyn FnMut()) {
    let [small, large] = race(3, [small, large]);
    println!("{what}: {small:.1?} → {large:.1?} ({:.1}×)", large.div_duration_f64(small));
}

pub fn scaling() {
    let progress = Progress::new();
    let [few, many] = [2_000_000, 20_000_000]
        .map(|keys| String::from_iter((0..keys).map(|i| format!("user:{i}\n"))));
    let hash = cluster(1, Scheme::Ring).key_hash();
    let load = |file: &str| {
        drop(read_keys(file.as_bytes(), KeyFormat::Auto).unwrap().hashed(hash, &progress))
    };
    compare("key file, 2M → 20M lines", &mut || load(&few), &mut || load(&many));

    let keys = ringlab::engine::Keys::generated(100_000).unwrap();
    let files = [400, 4000].map(|nodes| String::from_iter((0..nodes).map(|i| address(i) + "\n")));
    for &scheme in <Scheme as strum::VariantArray>::VARIANTS {
        let settings = cluster(3, scheme).settings();
        let hashed = keys.hashed(settings.key_hash(), &progress).unwrap();
        let fail = |file: &str| {
            let mut cluster = ringlab::engine::Cluster::new(
                read_nodes(file.as_bytes(), None, &NoIncludes).map(|file| file.nodes).unwrap(),
                settings,
            )
            .unwrap();
            let census = Census::new(&cluster, &hashed, &progress).unwrap();
            cluster.kill(&address(7)).unwrap();
            census.migrate(&cluster, &hashed, &progress).unwrap();
        };
        compare(&format!("{scheme}, 400 → 4,000 nodes"), &mut || fail(&files[0]), &mut || {
            fail(&files[1])
        });
    }
}
