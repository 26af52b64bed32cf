//! What could come next in a line.

use strum::VariantNames;

use super::order::verbs;
use super::words::split;
use super::{Switch, Verb, quoted};
use crate::app::{Distribution, Figure, Part, View};
use crate::engine::{Cluster, HashFn, Node, Scheme};

pub struct Completion {
    /// The byte at which the word that is being typed starts.
    pub start: usize,
    pub choices: Vec<String>,
    /// The form of the command, once its first word is there.
    pub usage: Option<&'static str>,
}

impl Completion {
    /// As much as all the choices agree on, and a space if there is only one.
    pub fn agreed(&self) -> Option<String> {
        let (first, rest) = self.choices.split_first()?;
        let ends = first.char_indices().map(|(at, c)| at + c.len_utf8());
        let shared = ends
            .take_while(|&end| rest.iter().all(|other| other.starts_with(&first[..end])))
            .last()?;
        Some(if rest.is_empty() { format!("{first} ") } else { first[..shared].into() })
    }
}

/// `typed` is the line up to the cursor.
pub fn complete(typed: &str, cluster: &Cluster) -> Completion {
    // A letter more shows which word, or which new one, the cursor is in.
    let words =
        ["x", "x\"", "x'"].iter().find_map(|end| split(&format!("{typed}{end}")).ok()?.pop());
    let Some(words) = words else {
        return Completion { start: typed.len(), choices: vec![], usage: None };
    };
    let (last, verb) = (&words[words.len() - 1], words[0].text.to_lowercase());
    let stem = last.text[..last.text.len() - 1].to_lowercase();
    let names = |wanted: fn(&Node) -> bool, zoned: bool| {
        let nodes = || cluster.nodes().map(|(_, node)| node).filter(|node| wanted(node));
        let mut zones =
            Vec::from_iter(nodes().filter(|_| zoned).filter_map(|node| node.zone.as_deref()));
        zones.sort_unstable();
        zones.dedup();
        let zones = zones
            .into_iter()
            .map(|zone| (format!("zone={zone}"), format!("zone={}", quoted(zone))));
        Vec::from_iter(nodes().map(|node| (node.name.clone(), quoted(&node.name))).chain(zones))
    };
    let plain = |known: &[&str]| {
        Vec::from_iter(known.iter().map(|word| (word.to_string(), word.to_string())))
    };
    let choices = match (words.len(), &*verb) {
        (1, _) => plain(&Vec::from_iter(verbs())),
        (_, "kill") => names(|node| node.up, true),
        (_, "revive") => names(|node| !node.up, true),
        (_, "remove") => names(|_| true, true),
        (2, "weight" | "replace" | "move" | "select") => names(|_| true, false),
        (2, "scheme") => plain(Scheme::VARIANTS),
        (2, "hash") => plain(HashFn::VARIANTS),
        (2, "distribution") => plain(Distribution::VARIANTS),
        (2, "eject" | "clustered") => plain(Switch::VARIANTS),
        (2, "view") => plain(<View as VariantNames>::VARIANTS),
        (2, "figure") => plain(Figure::VARIANTS),
        (2, "highlight") => plain(Part::VARIANTS),
        _ => vec![],
    };
    let fitting = choices.into_iter().filter(|(word, _)| word.to_lowercase().starts_with(&stem));
    Completion {
        start: last.span.start,
        choices: fitting.map(|(_, written)| written).collect(),
        usage: verb.parse().ok().filter(|_| words.len() > 1).map(Verb::usage),
    }
}
