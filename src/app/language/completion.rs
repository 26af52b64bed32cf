//! What could come next in a line.

use std::collections::BTreeSet;

use super::quoted;
use super::verbs::{Syntax, Verb};
use super::words::split;
use crate::engine::{Cluster, Node};

pub struct Completion {
    /// The byte at which the word that is being typed starts.
    pub start: usize,
    pub choices: Vec<String>,
    /// The form of the command, once its first word is there.
    pub usage: Option<String>,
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
    // We split the line as if one more letter had been typed, so that after `kill ` the last word is
    // the empty name and not `kill`. If a quote is open, we close that too.
    let words =
        ["x", "x\"", "x'"].iter().find_map(|end| split(&format!("{typed}{end}")).ok()?.pop());
    let Some(words) = words else {
        return Completion { start: typed.len(), choices: vec![], usage: None };
    };
    let last = &words[words.len() - 1];
    let stem = last.text[..last.text.len() - 1].to_lowercase();
    let verb = if words.len() > 1 { Verb::called(&words[0].text) } else { None };
    let is_first_argument = words.len() == 2;
    let candidates = match verb.map(|verb| verb.syntax(cluster.scheme())) {
        None if words.len() == 1 => Verb::all().map(Verb::name).map(Candidate::plain).collect(),
        Some(Syntax::EachNode { applies, .. }) => {
            names(cluster, applies).chain(zones(cluster, applies)).collect()
        }
        Some(Syntax::NodeFirst(_)) if is_first_argument => names(cluster, |_| true).collect(),
        Some(Syntax::Choice(known, _)) if is_first_argument => {
            known.iter().copied().map(Candidate::plain).collect()
        }
        _ => vec![],
    };
    let fitting = candidates.into_iter().filter(|it| it.typed.to_lowercase().starts_with(&stem));
    Completion {
        start: last.span.start,
        choices: fitting.map(|candidate| candidate.written).collect(),
        usage: verb.map(Verb::usage),
    }
}

struct Candidate {
    /// As someone would begin to type it.
    typed: String,
    /// With the quotes that it needs.
    written: String,
}

impl Candidate {
    fn plain(word: &str) -> Self {
        Self { typed: word.into(), written: word.into() }
    }
}

fn names(cluster: &Cluster, wanted: fn(&Node) -> bool) -> impl Iterator<Item = Candidate> {
    let nodes = cluster.nodes().map(|(_, node)| node).filter(move |node| wanted(node));
    nodes.map(|node| Candidate { typed: node.name.clone(), written: quoted(&node.name) })
}

fn zones(cluster: &Cluster, wanted: fn(&Node) -> bool) -> impl Iterator<Item = Candidate> {
    let nodes = cluster.nodes().map(|(_, node)| node).filter(|node| wanted(node));
    let zones = BTreeSet::from_iter(nodes.filter_map(|node| node.zone.as_deref()));
    zones.into_iter().map(|zone| Candidate {
        typed: format!("zone={zone}"),
        written: format!("zone={}", quoted(zone)),
    })
}
