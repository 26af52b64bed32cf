//! An edit in the language of changes.

use crate::app::Edit;

/// A name as a word that reads back the same.
pub fn quoted(name: &str) -> String {
    let plain = |c: char| c.is_alphanumeric() || "._-:/".contains(c);
    if name.chars().all(plain) && name.parse::<f64>().is_err()
        || name.bytes().all(|b| b.is_ascii_digit())
    {
        name.into()
    } else {
        in_quotes(name)
    }
}

fn in_quotes(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}

/// There is none for what only a file can say. `circle` is the cluster's.
pub fn written(edit: &Edit, circle: Option<u64>) -> Option<String> {
    let switch = |on: bool| if on { "on" } else { "off" };
    // Not with commas, since `1,000` would be ambiguous.
    let list = |points: Vec<u32>| Vec::from_iter(points.iter().map(u32::to_string)).join("+");
    Some(match edit {
        Edit::Add(node) => {
            let node = node.node(circle).ok().filter(|it| {
                it.up && it.address.is_none() && it.placed_only != it.placed.is_empty()
            })?;
            // A bare number would be taken for a count.
            let name = if node.name.parse::<u64>().is_ok() {
                in_quotes(&node.name)
            } else {
                quoted(&node.name)
            };
            let options = [
                (node.weight != 1).then(|| format!(" weight={}", node.weight)),
                node.zone.as_deref().map(|zone| format!(" zone={}", quoted(zone))),
                node.placed_only
                    .then(|| format!(" at={}", list(node.placed.iter().map(|it| it.0).collect()))),
            ];
            format!("add {name}{}", String::from_iter(options.into_iter().flatten()))
        }
        Edit::Kill(name) => format!("kill {}", quoted(name)),
        Edit::Revive(name) => format!("revive {}", quoted(name)),
        Edit::Remove(name) => format!("remove {}", quoted(name)),
        Edit::Weight(name, weight) => format!("weight {} {weight}", quoted(name)),
        Edit::Replace(old, new) => format!("replace {} {}", quoted(old), in_quotes(new)),
        Edit::Move(name, points) if !points.is_empty() => {
            format!("move {} {}", quoted(name), list(points.clone()))
        }
        Edit::Move(..) | Edit::To(_) => return None,
        Edit::Vnodes(count) => format!("vnodes {count}"),
        Edit::Circle(size) => format!("circle {size}"),
        Edit::Seed(seed) => format!("seed {seed}"),
        Edit::Hash(hash) => format!("hash {hash}"),
        Edit::PoolHash(hash) => format!("hash {hash}"),
        Edit::Scheme(scheme) => format!("scheme {scheme}"),
        Edit::Replicas(count) => format!("replicas {count}"),
        Edit::Factor(factor) => format!("factor {factor}"),
        Edit::Eject(on) => format!("eject {}", switch(*on)),
        Edit::Distribution(distribution) => format!("distribution {distribution}"),
        Edit::Keys(count) => format!("keys {count}"),
        Edit::Clustered(on) => format!("clustered {}", switch(*on)),
    })
}
