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
    let runs = if is_position { vec![] } else { numbers(last) };
    let differs = |&(index, run): &(usize, &Range<usize>)| {
        previous.is_some_and(|name| {
            numbers(name).get(index).is_some_and(|other| name[other.clone()] != last[run.clone()])
        })
    };
    let counter = runs.iter().enumerate().rev().find(differs).map(|(_, run)| run).or(runs.last());

    let counted = counter.cloned().into_iter().flat_map(move |run| {
        let start = last[run.clone()].parse::<u32>().map_or(0, u64::from);
        let width = run.len();
        (start + 1..).map(move |n| format!("{}{n:0width$}{}", &last[..run.start], &last[run.end..]))
    });
    let after_last =
        (0..2 * cluster.len() + 26).find(|&i| letter_name(i) == last).map_or(0, |i| i + 1);
    let taken: HashSet<&str> = cluster
        .nodes()
        .flat_map(|(_, node)| [&node.name, node.tag()])
        .chain(cluster.standbys().iter().map(|it| &*it.name))
        .collect();
    counted.chain((after_last..).map(letter_name)).filter(move |name| !taken.contains(&**name))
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
