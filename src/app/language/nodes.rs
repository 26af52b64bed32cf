//! The verbs that name nodes.

use std::collections::HashSet;

use super::words::Word;
use super::{Blamed, Problem, Result, SyntaxError, Verb};
use crate::app::controls::naming::next_names;
use crate::app::{Edit, Labels, NodeSpec, Travel, at_its_number};
use crate::engine::{Cluster, Feature, Limit, Node, is_whole_number};
use crate::input::{FileError, Spaces, is_address, server_list, with_own_points};
use crate::text::CountOrList;

/// The servers that someone names when asked for a name, so that a bare number is one.
pub fn named(text: &str, cluster: &Cluster) -> Result<Vec<Edit>> {
    match additions(text, cluster) {
        Err(SyntaxError { problem: Problem::CountOrName, .. }) => {
            Ok(vec![Edit::Add(NodeSpec::Name(text.trim().into()))])
        }
        edits => edits,
    }
}

/// The servers that `--add` names.
pub fn additions(text: &str, cluster: &Cluster) -> Result<Vec<Edit>> {
    let word = Word { text: text.into(), span: 0..text.len(), quoted: false };
    Ok(servers(&word, cluster)?.iter().map(|node| Edit::Add(node.into())).collect())
}

pub fn add(arguments: &[Word], cluster: &Cluster) -> Result<Vec<Blamed>> {
    let names = || arguments.iter().filter(|word| word.option().is_none());
    let is_option = |word: &&Word| !word.quoted && ["at", "weight", "zone"].contains(&&*word.text);
    if let Some(unjoined) = names().find(is_option) {
        return Err(unjoined.blame(Problem::Usage(Verb::Add)));
    }
    if let Some(stray) = names().find(|word| !word.quoted && !is_address(&word.text))
        && names().any(|word| is_address(&word.text))
    {
        return Err(stray.blame(Problem::Server(FileError::NotAServer(stray.text.clone()))));
    }
    // `add C 60` was meant to put C at 60, and not to add a node called 60 too.
    let is_number = |word: &Word| !word.quoted && is_whole_number(word.text.as_bytes());
    if let Some(number) = names().find(|word| is_number(word))
        && cluster.settings().circle.is_some()
        && names().any(|word| !is_number(word) && !word.text.contains('@'))
    {
        return Err(number.blame(Problem::Usage(Verb::Add)));
    }
    let mut nodes = vec![];
    for word in names() {
        nodes.extend(servers(word, cluster)?.into_iter().map(|node| (node, word)));
    }
    for word in arguments {
        let Some((option, value)) = word.option() else { continue };
        if nodes.is_empty() || value.text.is_empty() {
            return Err(word.blame(Problem::Usage(Verb::Add)));
        }
        for (node, _) in &mut nodes {
            set_option(node, &option, &value, cluster)?;
        }
    }
    Ok(nodes.iter().map(|(node, word)| word.means(Edit::Add(node.into()))).collect())
}

fn set_option(node: &mut Node, option: &str, value: &Word, cluster: &Cluster) -> Result<()> {
    match option {
        "weight" => node.weight = value.within(Limit::Weight)?,
        "zone" => node.zone = Some(value.text.clone()),
        "at" => {
            let allowed = cluster.scheme().require(Feature::Positions);
            allowed.map_err(|error| value.blame(Problem::Refused(error)))?;
            *node = node.clone().only_at(value.positions()?);
        }
        _ => return Err(value.blame(Problem::Usage(Verb::Add))),
    }
    Ok(())
}

pub fn weight(arguments: &[Word], _: &Cluster) -> Result<Vec<Blamed>> {
    let [name, weight] = arguments else { return Err(misuse(Verb::Weight, arguments)) };
    Ok(vec![name.means(Edit::Weight(name.text.clone(), weight.within(Limit::Weight)?))])
}

pub fn replace(arguments: &[Word], cluster: &Cluster) -> Result<Vec<Blamed>> {
    let [old, new] = arguments else { return Err(misuse(Verb::Replace, arguments)) };
    let node = match &servers(new, cluster)?[..] {
        [node] if node.weight == 1 => node.clone(),
        _ => return Err(misuse(Verb::Replace, arguments)),
    };
    at_its_number(node.clone(), cluster.settings().circle)
        .map_err(|error| new.blame(Problem::Refused(error)))?;
    let mut commands = vec![old.means(Edit::Replace(old.text.clone(), node.name.clone()))];
    if node.placed_only {
        let points = node.placed.iter().map(|position| position.0).collect();
        commands.push(new.means(Edit::Move(node.name, points)));
    }
    Ok(commands)
}

pub fn place(arguments: &[Word], _: &Cluster) -> Result<Vec<Blamed>> {
    let [name, _, ..] = arguments else { return Err(misuse(Verb::Move, arguments)) };
    let mut points = vec![];
    for word in &arguments[1..] {
        points.extend(word.positions()?);
    }
    Ok(vec![name.means(Edit::Move(name.text.clone(), points))])
}

/// There is none if the text is a list. A small circle's nodes are often called by numbers, and no
/// cluster has 5,300 nodes, so `5,300` is a list anywhere and `1,200` on a small circle.
pub fn node_count(text: &str, circle: Option<u64>) -> Option<u64> {
    match CountOrList::of(text) {
        CountOrList::Count(count) => Some(count),
        CountOrList::Either(count) if circle.is_none() && count <= Limit::Nodes.max() => {
            Some(count)
        }
        CountOrList::Either(_) | CountOrList::List => None,
    }
}

pub fn resize(arguments: &[Word], cluster: &Cluster) -> Result<Vec<Blamed>> {
    let word = Word::joined(arguments);
    if node_count(&word.text, cluster.settings().circle).is_none() {
        return relist(&word, cluster);
    }
    let count = word.within(Limit::Nodes)? as usize;
    let leavers =
        cluster.nodes().skip(count).rev().map(|(_, node)| Edit::Remove(node.name.clone()));
    let newcomers = next_names(cluster).take(count.saturating_sub(cluster.len()));
    let edits = leavers.chain(newcomers.map(|name| Edit::Add(NodeSpec::Name(name))));
    Ok(edits.map(|edit| word.means(edit)).collect())
}

/// Makes the list these nodes, in this order. Those that can keep their place stay as they are.
fn relist(word: &Word, cluster: &Cluster) -> Result<Vec<Blamed>> {
    let listed = server_list(&word.text, Spaces::PartNames);
    let mut wanted = listed.map_err(|error| word.blame(Problem::Server(error)))?;
    if let [only] = &wanted[..]
        && only.name.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        && !is_address(&only.name)
    {
        return Err(word.blame(Problem::NotACount));
    }
    if cluster.settings().circle.is_some() {
        let placed: std::result::Result<_, _> = wanted.into_iter().map(with_own_points).collect();
        wanted = placed.map_err(|error| word.blame(Problem::Server(error)))?;
    }
    let mut newcomers = wanted.iter().map(NodeSpec::from).peekable();
    let mut edits = vec![];
    for (_, node) in cluster.nodes() {
        if newcomers.next_if_eq(&NodeSpec::from(node)).is_none() {
            edits.push(Edit::Remove(node.name.clone()));
        }
    }
    let is_all_new = edits.len() == cluster.len();
    edits.extend(newcomers.map(Edit::Add));
    let mut commands = Vec::from_iter(edits.into_iter().map(|edit| word.means(edit)));
    // Where no node stays there is no change to watch, only another cluster.
    commands.extend(is_all_new.then(|| word.means(Travel::Settle)));
    Ok(commands)
}

/// After a line that makes a new small circle, no node may be hashed whose name says where it is.
/// `cluster` is what the whole line leaves, so that `circle 16; nodes 1,8` can shrink a larger ring.
pub fn check_new_circle(commands: &[Blamed], cluster: &Cluster) -> Result<()> {
    let circle = cluster.settings().circle;
    let makes_it = |it: &&Blamed| it.command.as_edit() == circle.map(Edit::Circle).as_ref();
    let Some(Blamed { span, .. }) = circle.and(commands.iter().rfind(makes_it)) else {
        return Ok(());
    };
    let blame = |problem| SyntaxError { span: span.clone(), problem };
    for (_, node) in cluster.nodes().filter(|(_, node)| node.placed.is_empty()) {
        at_its_number(node.clone(), circle).map_err(|error| blame(Problem::Refused(error)))?;
        if with_own_points(node.clone()).is_ok_and(|placed| placed.placed_only) {
            return Err(blame(Problem::NamedTooEarly(node.name.clone())));
        }
    }
    Ok(())
}

/// An edit for each name, and for each node of each zone that it `applies` to.
pub fn each(
    arguments: &[Word],
    cluster: &Cluster,
    edit: fn(String) -> Edit,
    applies: fn(&Node) -> bool,
) -> Result<Vec<Blamed>> {
    let mut commands = vec![];
    let mut named = HashSet::new();
    for word in arguments {
        let names = match word.option() {
            Some((option, zone)) if option == "zone" => members(&zone, cluster, applies)?,
            _ => vec![word.text.clone()],
        };
        for name in names {
            if named.insert(name.clone()) {
                commands.push(word.means(edit(name)));
            }
        }
    }
    Ok(commands)
}

fn members(zone: &Word, cluster: &Cluster, applies: fn(&Node) -> bool) -> Result<Vec<String>> {
    let nodes = cluster.nodes().map(|(_, node)| node);
    let members = Vec::from_iter(nodes.filter(|node| node.is_in(&zone.text)));
    let first = *members.first().ok_or_else(|| zone.blame(Problem::NoZone))?;
    let mut chosen = Vec::from_iter(members.into_iter().filter(|node| applies(node)));
    if chosen.is_empty() {
        // Trying the edit on one of them says why it applies to none.
        chosen.push(first);
    }
    Ok(chosen.into_iter().map(|node| node.name.clone()).collect())
}

/// On the screen a node is also known by its label, its tag or its address, in either letter case.
pub fn name_in_full(word: &mut Word, cluster: &Cluster) {
    let is_standby = cluster.standbys().iter().any(|standby| standby.name == word.text);
    if is_standby || cluster.find(&word.text).is_ok() {
        return;
    }
    let labels = Labels::new(cluster.nodes().map(|(_, node)| node));
    let is_meant = |node: &&Node| {
        let known = [&*node.name, labels.of(node), node.tag()];
        let mut names = known.into_iter().chain(node.address.as_deref());
        names.any(|name| name.eq_ignore_ascii_case(&word.text))
    };
    if let [only] = Vec::from_iter(cluster.nodes().map(|(_, node)| node).filter(is_meant))[..] {
        word.text.clone_from(&only.name);
    }
}

/// A bare number is a name only among other such names. Elsewhere it was more likely meant as a count.
fn servers(word: &Word, cluster: &Cluster) -> Result<Vec<Node>> {
    if word.quoted && !word.text.contains(['@', ':']) {
        return Ok(vec![Node::new(&word.text)]);
    }
    let nodes = server_list(&word.text, Spaces::BelongToName)
        .map_err(|error| word.blame(Problem::Server(error)))?;
    if cluster.settings().circle.is_some() {
        let placed = nodes.into_iter().map(with_own_points);
        return placed
            .collect::<std::result::Result<_, _>>()
            .map_err(|error| word.blame(Problem::Server(error)));
    }
    let is_number = |name: &str| name.parse::<u64>().is_ok();
    if nodes.iter().any(|node| is_number(&node.name))
        && !cluster.nodes().any(|(_, node)| is_number(&node.name))
    {
        return Err(word.blame(Problem::CountOrName));
    }
    Ok(nodes)
}

fn misuse(verb: Verb, arguments: &[Word]) -> SyntaxError {
    arguments[arguments.len() - 1].blame(Problem::Usage(verb))
}
