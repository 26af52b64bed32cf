//! What a picture calls each node, and which colour it gives it.

use std::collections::{HashMap, HashSet};

use crate::engine::Node;
use crate::text::{safe, shorten, width};

/// A name of up to so many columns is drawn as it is.
const SHORT: usize = 7;
/// No label is wider than this.
const WIDEST: usize = 10;
/// What stands between the words of a name.
const JOINTS: [char; 5] = ['.', ':', '-', '_', '/'];

/// The palette's colours in order, by the names that a node could have.
pub const COLOUR_NAMES: [&[&str]; 12] = [
    &["blue", "蓝"],
    &["orange", "橙"],
    &["green", "teal", "绿"],
    &["yellow", "gold", "黄"],
    &["pink", "粉"],
    &["indigo"],
    &["mint"],
    &["brown", "棕"],
    &["purple", "violet", "紫"],
    &["olive"],
    &["peach"],
    &["red", "红"],
];

#[derive(Debug, Default)]
pub struct Labels {
    /// For the names that are too long to draw.
    shortened: HashMap<String, String>,
    /// For each place in the palette, the colour that a node with that seat gets.
    colours: [usize; COLOUR_NAMES.len()],
}

impl Labels {
    pub fn new<'a>(nodes: impl Iterator<Item = &'a Node>) -> Self {
        let nodes = Vec::from_iter(nodes);
        Self { shortened: shortened(&nodes), colours: colours(&nodes) }
    }

    pub fn of<'a>(&'a self, node: &'a Node) -> &'a str {
        self.shortened.get(&node.name).unwrap_or(&node.name)
    }

    /// `A#3` for the third virtual node of A, as in the label that is hashed.
    pub fn of_point(&self, node: &Node, number: u32) -> String {
        format!("{}#{number}", self.of(node))
    }

    /// Its place in the palette.
    pub fn colour(&self, node: &Node) -> usize {
        named_colour(node).unwrap_or(self.colours[node.seat() % self.colours.len()])
    }
}

fn named_colour(node: &Node) -> Option<usize> {
    let name = node.name.trim_end_matches('色');
    COLOUR_NAMES.iter().position(|names| names.iter().any(|it| it.eq_ignore_ascii_case(name)))
}

/// A node that is called after a colour takes it, and gives its own to the seat that had that one.
fn colours(nodes: &[&Node]) -> [usize; COLOUR_NAMES.len()] {
    let mut colours = std::array::from_fn(|seat| seat);
    for node in nodes {
        if let Some(colour) = named_colour(node)
            && let Some(holder) = colours.iter().position(|&it| it == colour)
        {
            colours.swap(holder, node.seat() % COLOUR_NAMES.len());
        }
    }
    colours
}

fn shortened(nodes: &[&Node]) -> HashMap<String, String> {
    let (mut long, short): (Vec<&Node>, Vec<&Node>) =
        nodes.iter().partition(|node| width(&safe(&node.name)) > SHORT);
    long.sort_by_key(|node| &node.name);
    let names = Vec::from_iter(long.iter().map(|node| safe(&node.name).into_owned()));
    let stems = stems(&names);

    let mut taken = HashSet::<String>::from_iter(short.iter().map(|node| node.name.clone()));
    let mut labels = HashMap::new();
    for (index, node) in long.iter().enumerate() {
        let neighbours = stems[index.saturating_sub(1)..index].iter().chain(stems.get(index + 1));
        let mut label = telling_part(stems[index], neighbours.copied());
        if !taken.insert(label.clone()) {
            label = format!("{} {}", shorten(&label, WIDEST - 4), node.tag());
        }
        labels.insert(node.name.clone(), label);
    }
    labels
}

/// Each name without the words that all of them begin and end with. A bare number keeps the mark
/// before it, as in `.11` or `:7001`, so that it cannot be taken for a position.
fn stems(names: &[String]) -> Vec<&str> {
    let [first, _, ..] = names else { return names.iter().map(String::as_str).collect() };
    let joints = || first.match_indices(JOINTS).map(|(at, _)| at);
    let is_shared_ending = |&at: &usize| {
        names.iter().all(|name| name.len() > first.len() - at && name.ends_with(&first[at..]))
    };
    let ending =
        joints().rev().take_while(is_shared_ending).last().map_or(0, |at| first.len() - at);
    let is_shared_start = |&at: &usize| {
        names.iter().all(|name| name.len() > at + 1 + ending && name.starts_with(&first[..=at]))
    };
    let mut start = joints().take_while(is_shared_start).last().map_or(0, |at| at + 1);
    let is_number = |name: &String| name[start..].starts_with(|c: char| c.is_ascii_digit());
    if start > 0 && first[..start].ends_with(['.', ':']) && names.iter().any(is_number) {
        start -= 1;
    }
    names.iter().map(|name| &name[start..name.len() - ending]).collect()
}

/// The stem if it fits, or else the piece that ends where it first differs from those most like it.
fn telling_part<'a>(stem: &str, neighbours: impl Iterator<Item = &'a str>) -> String {
    let shared = |other: &str| stem.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    let alike = neighbours.map(shared).max().unwrap_or(0);
    let differs_at = (0..=alike).rfind(|&at| stem.is_char_boundary(at)).unwrap_or(0);
    // A number is shown to its end.
    let digits = stem[differs_at..].bytes().take_while(u8::is_ascii_digit).count();
    let letter = stem[differs_at..].chars().next().map_or(0, char::len_utf8);
    let end = differs_at + digits.max(letter);
    if width(stem) <= WIDEST || width(&stem[..end]) < WIDEST {
        return shorten(stem, WIDEST);
    }
    let starts = stem[..end].char_indices().map(|(at, _)| at);
    let start = starts.into_iter().find(|&at| width(&stem[at..end]) < SHORT).unwrap_or(differs_at);
    // It begins with a whole word, if that leaves enough to read.
    let word =
        stem[..differs_at].rfind(JOINTS).map(|at| at + 1).filter(|&at| at > start && end - at > 1);
    format!("…{}", &stem[word.unwrap_or(start)..end])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Cluster, Settings};

    fn drawn<const N: usize>(names: [&str; N]) -> [(String, usize); N] {
        let cluster = Cluster::new(names.map(Node::new), Settings::default()).unwrap();
        let labels = Labels::new(cluster.nodes().map(|(_, node)| node));
        let node = |name| &cluster[cluster.find(name).unwrap()];
        names.map(|name| (labels.of(node(name)).into(), labels.colour(node(name))))
    }

    fn labels<const N: usize>(names: [&str; N]) -> [String; N] {
        drawn(names).map(|(label, _)| label)
    }

    #[test]
    fn a_label_is_the_name_or_the_part_that_tells_it_apart() {
        assert_eq!(labels(["B1", "A1", "s0", "N8"]), ["B1", "A1", "s0", "N8"]);
        assert_eq!(labels(["10.0.1.11:11211", "10.0.1.2:11211", "F"]), [".11", ".2", "F"]);
        assert_eq!(labels(["127.0.0.1:7001", "127.0.0.1:7002"]), [":7001", ":7002"]);
        assert_eq!(labels(["cache-east.example.com", "cache-west.example.com"]), ["east", "west"]);
        assert_eq!(labels(["北京缓存服务器一号", "北京缓存服务器二号"]), ["…务器一", "…务器二"]);
        assert_eq!(labels(["pool-one-a", "pool-one-b", "a"]), ["a A", "b", "a"]);
    }

    #[test]
    fn a_node_that_is_called_after_a_colour_has_it_alone() {
        let colours = drawn(["red", "A", "Blue", "orange"]).map(|(_, colour)| colour);
        assert_eq!([colours[0], colours[2], colours[3]], [11, 0, 1]);
        assert!(![11, 0, 1].contains(&colours[1]));
    }
}
