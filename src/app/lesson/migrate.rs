//! What keeps a lesson in an older format meaning what it meant.

use super::{Start, Step};
use crate::app::{Command, Travel};
use crate::engine::{Cluster, Feature};

/// The figures whose definition or model has been corrected since format 1.
const CORRECTED: [&str; 14] = [
    "needless",
    "fair",
    "peak",
    "sigma",
    "served",
    "rebuild",
    "lost",
    "spread",
    "db_load",
    "db_peak",
    "most_keys",
    "most_traffic",
    "survivors",
    "hot_share",
];

/// In format 1, `ketama` and `twemproxy` always ejected a server that was killed.
pub fn from_format_1<'a>(start: &mut Start, steps: impl Iterator<Item = &'a mut Step>) {
    start.eject.get_or_insert(true);
    for command in steps.flat_map(|step| step.commands.iter_mut().chain(&mut step.reveal)) {
        if let Command::Travel(Travel::Start(start)) = command.get_mut() {
            start.eject.get_or_insert(true);
        }
    }
}

/// Whether a figure that a format-1 lesson quotes may have had another value when it was written.
/// Such a lesson opens whatever the value is now.
pub fn may_have_changed(placeholder: &str, cluster: &Cluster) -> bool {
    let name = placeholder.split(':').next().unwrap_or_default();
    // Masters that join a Redis Cluster together are now one rebalance, which moves other slots.
    let rebalanced = cluster.scheme().supports(Feature::Slots);
    rebalanced
        || name.starts_with("scheme_")
        || CORRECTED.contains(&name.trim_start_matches("modulo_"))
}
