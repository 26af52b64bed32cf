//! The figures in `docs/performance.md`. `cargo bench -- NAME` runs one section.

mod peers;
mod scaling;
mod screen;

use std::time::{Duration, Instant};

use ringlab::engine::{Cluster, Node, Scheme, Settings};

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    // Memory is first, because a process's peak never comes down.
    let sections: [(&str, fn()); 7] = [
        ("memory", screen::memory),
        ("lookup", peers::lookup),
        ("build", peers::build),
        ("kill", peers::kill),
        ("frame", screen::frame),
        ("latency", screen::latency),
        ("scaling", scaling::scaling),
    ];
    for (name, run) in
        sections.into_iter().filter(|(name, _)| wanted.as_ref().is_none_or(|it| it == name))
    {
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

fn address(index: usize) -> String {
    format!("10.0.{}.{}:11211", index / 250, index % 250 + 1)
}

fn cluster(nodes: usize, scheme: Scheme) -> Cluster {
    let settings = Settings { scheme, vnodes: 160, ..Settings::default() };
    Cluster::new((0..nodes).map(address).map(Node::new), settings).unwrap()
}
