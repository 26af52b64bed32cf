//! Names for the nodes that `a` and `nodes N` add.

use std::collections::HashSet;
use std::ops::Range;

use crate::engine::{Cluster, is_whole_number, letter_name};

/// Continues the list's pattern: `F` after `E`, and `10.0.0.4:11211` after `10.0.0.3:11211`.
pub fn next_names(cluster: &Cluster) -> impl Iterator<Item = String> {
    let mut names = cluster.nodes().rev().map(|(_, node)| &*node.name);
    let last = names.next().unwrap_or("");
    let previous = names.next();
    // On a small circle the next number would sit right beside the last.
    let is_position = cluster.settings().circle.is_some() && is_whole_number(last.as_bytes());
    let counter = if is_position { None } else { counter(last, previous) };
    let counted = counter.into_iter().flat_map(move |digits| counting_on(last, digits));

    let letter_of_last = (0..2 * cluster.len() + 26).find(|&index| letter_name(index) == last);
    let lettered = (letter_of_last.map_or(0, |index| index + 1)..).map(letter_name);

    let mut taken = HashSet::<&str>::from_iter(cluster.standbys().iter().map(|it| &*it.name));
    taken.extend(cluster.nodes().flat_map(|(_, node)| [&node.name, node.tag()]));
    counted.chain(lettered).filter(move |name| !taken.contains(&**name))
}

/// The number in a name that counts: the last that differs from the name before, or else the last.
fn counter(name: &str, previous: Option<&str>) -> Option<Range<usize>> {
    let own = numbers(name);
    let previous = previous.unwrap_or("");
    let mut pairs = own.iter().zip(numbers(previous));
    let differing = pairs.rfind(|(own, other)| name[(*own).clone()] != previous[other.clone()]);
    differing.map(|(own, _)| own).or(own.last()).cloned()
}

/// The name with each higher number in place of these digits, and as many of them.
fn counting_on(name: &str, digits: Range<usize>) -> impl Iterator<Item = String> {
    let start = name[digits.clone()].parse::<u32>().map_or(0, u64::from);
    let width = digits.len();
    let head = &name[..digits.start];
    let tail = &name[digits.end..];
    (start + 1..).map(move |number| format!("{head}{number:0width$}{tail}"))
}

/// Where the runs of digits are.
fn numbers(name: &str) -> Vec<Range<usize>> {
    let mut end = 0;
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.filter_map(|run| {
        end += run.len();
        run[0].is_ascii_digit().then_some(end - run.len()..end)
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Node, Settings};

    #[test]
    fn continues_the_pattern_of_the_list() {
        for (names, next) in [
            (&["A", "B", "E"][..], "F"),
            (&[], "A"),
            (&["10.0.0.2:11211", "10.0.0.3:11211"], "10.0.0.4:11211"),
            (&["h:7002", "h:7001"], "h:7003"),
            (&["web-08.eu1", "web-09.eu1"], "web-10.eu1"),
            (&["北京", "上海"], "C"),
        ] {
            let nodes = names.iter().copied().map(Node::new);
            assert_eq!(
                next_names(&Cluster::new(nodes, Settings::default()).unwrap()).next().unwrap(),
                next
            );
        }
    }
}
