//! The figures in `docs/performance.md`. `cargo bench -- NAME` runs one section.

mod commands;
mod latency;
mod peers;
mod scaling;
mod screen;

use std::time::{Duration, Instant};

use ringlab::engine::{Cluster, Node, Scheme, Settings};

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    if let [peers::BUILD_ONCE, side, nodes] =
        Vec::from_iter(arguments.iter().map(String::as_str))[..]
    {
        return peers::build_once(side, nodes.parse().unwrap());
    }
    let wanted = arguments.first();
    // Memory is first, because a process's peak never comes down.
    let sections: [(&str, fn()); 11] = [
        ("memory", screen::memory),
        ("lookup", peers::lookup),
        ("build", peers::build),
        ("kill", peers::kill),
        ("frame", screen::frame),
        ("views", screen::views),
        ("pixels", screen::pixels),
        ("latency", latency::latency),
        ("commands", commands::commands),
        ("scaling", scaling::scaling),
        ("lessons", scaling::lessons),
    ];
    for (name, run) in sections.into_iter().filter(|(name, _)| wanted.is_none_or(|it| it == name)) {
        println!("\n{name}");
        run();
    }
}

/// The best time of each contender. They take turns, so that a busy machine slows them alike.
fn race<const N: usize>(rounds: u32, mut contenders: [&mut dyn FnMut(); N]) -> [Duration; N] {
    let mut best = [Duration::MAX; N];
    for _ in 0..rounds {
        for (best, run) in best.iter_mut().zip(&mut contenders) {
            let start = Instant::now();
            run();
            *best = start.elapsed().min(*best);
        }
    }
    best
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// The most memory that this process has had so far.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok()
    });
    kib.map_or("not measured on this system".into(), |kib| format!("{:.0} MiB", kib / 1024.0))
}

fn address(index: usize) -> String {
    format!("10.0.{}.{}:11211", index / 250, index % 250 + 1)
}

fn cluster(nodes: usize, scheme: Scheme) -> Cluster {
    let settings = Settings { scheme, vnodes: 160, ..Settings::default() };
    Cluster::new((0..nodes).map(address).map(Node::new), settings).unwrap()
}
