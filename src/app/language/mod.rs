//! The language of changes: `kill A B; add F weight=2`. `docs/commands.md` defines it.

mod completion;
mod order;
mod words;
mod writing;

use std::ops::Range;
use std::str::FromStr;

use strum::VariantNames;

use super::naming::next_names;
use super::{Distribution, Edit, NodeSpec, at_its_number};
use crate::engine::{self, Cluster, Feature, HashFn, Limit, Node, PoolHash, Scheme};
use crate::input::{FileError, Spaces, is_address, positions, server_list, with_own_points};
use crate::text::{Lang, parse_count, shorten};
pub use completion::{Completion, complete};
pub use order::{Order, order};
use words::Word;
pub use writing::{quoted, written};

#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Verb {
    Add,
    Kill,
    Revive,
    Remove,
    Weight,
    Replace,
    Move,
    Nodes,
    Scheme,
    Hash,
    Circle,
    Vnodes,
    Seed,
    Replicas,
    Factor,
    Keys,
    Eject,
    Distribution,
    Clustered,
}

impl Verb {
    fn usage(self) -> &'static str {
        match self {
            Self::Add => "add NAME… [weight=W] [zone=Z] [at=P,P…]",
            Self::Kill => "kill NAME… | zone=Z",
            Self::Revive => "revive NAME… | zone=Z",
            Self::Remove => "remove NAME… | zone=Z",
            Self::Weight => "weight NAME W",
            Self::Replace => "replace OLD NEW",
            Self::Move => "move NAME POSITION,POSITION…",
            Self::Nodes => "nodes N",
            Self::Scheme => "scheme S",
            Self::Hash => "hash H",
            Self::Circle => "circle M | circle 0",
            Self::Vnodes => "vnodes V",
            Self::Seed => "seed S",
            Self::Replicas => "replicas R",
            Self::Factor => "factor C",
            Self::Keys => "keys K",
            Self::Eject => "eject on|off",
            Self::Distribution => "distribution D",
            Self::Clustered => "clustered on|off",
        }
    }
}

#[derive(Debug)]
pub struct SyntaxError {
    /// The bytes of the word that is to blame.
    pub span: Range<usize>,
    problem: Problem,
}

#[derive(Debug)]
enum Problem {
    OpenQuote,
    Unknown,
    /// What a lesson's reader says of a command.
    Lesson(String),
    Alone,
    Usage(Verb),
    NotOneOf(&'static [&'static str]),
    NotANumber,
    NoZone,
    CountOrName,
    Server(FileError),
    Refused(engine::Error),
}

impl SyntaxError {
    pub fn words(&self, line: &str, lang: Lang) -> String {
        let word = shorten(&line[self.span.clone()], 60);
        match &self.problem {
            Problem::OpenQuote => lang.open_quote(),
            Problem::Unknown => {
                let alike = |verb: &&str| {
                    word.get(..1).is_some_and(|first| verb.starts_with(&first.to_lowercase()))
                };
                let near = Vec::from_iter(order::verbs().filter(alike));
                lang.no_such_command(
                    &word,
                    if near.is_empty() { Verb::VARIANTS[..4].join(", ") } else { near.join(", ") },
                )
            }
            Problem::Lesson(cause) => lang.flag_refused(word, cause),
            Problem::Alone => lang.stands_alone(word),
            Problem::Usage(verb) => lang.usage(word, verb.usage()),
            Problem::NotOneOf(known) => lang.not_one_of(word, known.join(", ")),
            Problem::NotANumber => lang.not_a_number(word),
            Problem::NoZone => lang.no_such_zone(word),
            Problem::CountOrName => lang.count_or_name(word),
            Problem::Server(error) => lang.file_cause(error),
            Problem::Refused(error) => lang.engine_error(error),
        }
    }
}

type Result<T> = std::result::Result<T, SyntaxError>;

/// An edit, and the bytes of the word to blame if it is refused.
pub type Spanned = (Edit, Range<usize>);

/// The edits that a line stands for, where `cluster` is the one that it will be applied to.
pub fn parse(line: &str, cluster: &Cluster) -> Result<Vec<Spanned>> {
    let (mut cluster, mut edits) = (cluster.clone(), vec![]);
    for words in words::split(line)? {
        edits.extend(advance(&words, &mut cluster)?);
    }
    Ok(edits)
}

/// A later command may name a zone or count the list as this one leaves it. Whether its edits are
/// allowed is for the caller to find out.
fn advance(words: &[Word], cluster: &mut Cluster) -> Result<Vec<Spanned>> {
    let edits = command(words, cluster)?;
    let _ = Edit::apply_all(&Vec::from_iter(edits.iter().map(|(edit, _)| edit.clone())), cluster);
    Ok(edits)
}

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

fn command(words: &[Word], cluster: &Cluster) -> Result<Vec<Spanned>> {
    let (verb, arguments) = (words[0].choice::<Verb>()?, &words[1..]);
    let is_up = |node: &Node| node.up;
    let (edit, blamed) = match (verb, arguments) {
        (Verb::Add, [_, ..]) => return add(arguments, cluster),
        (Verb::Kill, [_, ..]) => return each(arguments, cluster, Edit::Kill, is_up),
        (Verb::Revive, [_, ..]) => return each(arguments, cluster, Edit::Revive, |node| !node.up),
        (Verb::Remove, [_, ..]) => return each(arguments, cluster, Edit::Remove, |_| true),
        (Verb::Nodes, [count]) => return resize(count, cluster),
        (Verb::Weight, [name, weight]) => (Edit::Weight(name.text.clone(), weight.number()?), name),
        (Verb::Replace, [old, new]) => return replace(old, new, cluster),
        (Verb::Move, [name, first, rest @ ..]) => {
            let points = [first].into_iter().chain(rest).map(|word| word.positions(&word.text));
            (Edit::Move(name.text.clone(), points.collect::<Result<Vec<_>>>()?.concat()), name)
        }
        (Verb::Scheme, [scheme]) => (Edit::Scheme(scheme.choice::<Scheme>()?), scheme),
        (Verb::Hash, [hash]) if cluster.scheme().supports(Feature::Pool) => {
            (Edit::PoolHash(hash.choice::<PoolHash>()?), hash)
        }
        (Verb::Hash, [hash]) => (Edit::Hash(hash.choice::<HashFn>()?), hash),
        (Verb::Distribution, [it]) => (Edit::Distribution(it.choice::<Distribution>()?), it),
        (Verb::Eject, [it]) => (Edit::Eject(it.choice::<Switch>()? == Switch::On), it),
        (Verb::Clustered, [it]) => (Edit::Clustered(it.choice::<Switch>()? == Switch::On), it),
        (Verb::Vnodes, [count]) => (Edit::Vnodes(count.number()?), count),
        (Verb::Replicas, [count]) => (Edit::Replicas(count.number()?), count),
        (Verb::Circle, [size]) => (Edit::Circle(size.count()?), size),
        (Verb::Seed, [seed]) => (Edit::Seed(seed.count()?), seed),
        (Verb::Keys, [count]) => (Edit::Keys(count.count()?), count),
        (Verb::Factor, [it]) => {
            (Edit::Factor(it.text.parse().map_err(|_| it.blame(Problem::NotANumber))?), it)
        }
        (verb, _) => return Err(words[words.len() - 1].blame(Problem::Usage(verb))),
    };
    Ok(vec![(edit, blamed.span.clone())])
}

#[derive(Clone, Copy, PartialEq, strum::EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Switch {
    On,
    Off,
}

fn add(arguments: &[Word], cluster: &Cluster) -> Result<Vec<Spanned>> {
    let mut nodes = vec![];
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
    for word in names() {
        nodes.extend(servers(word, cluster)?.into_iter().map(|node| (node, word.span.clone())));
    }
    for (word, (name, value)) in arguments.iter().filter_map(|word| Some((word, word.option()?))) {
        if nodes.is_empty() || value.is_empty() {
            return Err(word.blame(Problem::Usage(Verb::Add)));
        }
        for (node, _) in &mut nodes {
            match &*name {
                "weight" => node.weight = Word { text: value.into(), ..word.clone() }.number()?,
                "zone" => node.zone = Some(value.into()),
                "at" => {
                    cluster
                        .scheme()
                        .require(Feature::Positions)
                        .map_err(|error| word.blame(Problem::Refused(error)))?;
                    *node = node.clone().only_at(word.positions(value)?);
                }
                _ => return Err(word.blame(Problem::Usage(Verb::Add))),
            }
        }
    }
    Ok(nodes.iter().map(|(node, span)| (Edit::Add(node.into()), span.clone())).collect())
}

fn replace(old: &Word, new: &Word, cluster: &Cluster) -> Result<Vec<Spanned>> {
    let [node] = &servers(new, cluster)?[..] else {
        return Err(new.blame(Problem::Usage(Verb::Replace)));
    };
    if node.weight != 1 {
        return Err(new.blame(Problem::Usage(Verb::Replace)));
    }
    at_its_number(node.clone(), cluster.settings().circle)
        .map_err(|error| new.blame(Problem::Refused(error)))?;
    let mut edits = vec![(Edit::Replace(old.text.clone(), node.name.clone()), old.span.clone())];
    if node.placed_only {
        let points = node.placed.iter().map(|position| position.0).collect();
        edits.push((Edit::Move(node.name.clone(), points), new.span.clone()));
    }
    Ok(edits)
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

/// An edit for each name, and for each node of each zone that `applies` to.
fn each(
    arguments: &[Word],
    cluster: &Cluster,
    edit: fn(String) -> Edit,
    applies: fn(&Node) -> bool,
) -> Result<Vec<Spanned>> {
    let (mut edits, mut named) = (vec![], std::collections::HashSet::new());
    for word in arguments {
        let names = match word.option() {
            Some((option, zone)) if option == "zone" => {
                let members =
                    || cluster.nodes().map(|(_, node)| node).filter(|node| node.is_in(zone));
                let first = members().next().ok_or_else(|| word.blame(Problem::NoZone))?;
                // If the edit applies to none of them, trying it on one says why.
                let chosen = members()
                    .filter(|node| applies(node))
                    .chain((!members().any(applies)).then_some(first));
                chosen.map(|node| node.name.clone()).collect()
            }
            _ => vec![word.text.clone()],
        };
        let new = names.into_iter().filter(|name| named.insert(name.clone()));
        edits.extend(new.map(|name| (edit(name), word.span.clone())));
    }
    Ok(edits)
}

fn resize(word: &Word, cluster: &Cluster) -> Result<Vec<Spanned>> {
    let count = word.count()?;
    Limit::Nodes.check(count).map_err(|error| word.blame(Problem::Refused(error)))?;
    let leavers =
        cluster.nodes().skip(count as usize).rev().map(|(_, node)| Edit::Remove(node.name.clone()));
    let newcomers = next_names(cluster).take((count as usize).saturating_sub(cluster.len()));
    let edits = leavers.chain(newcomers.map(|name| Edit::Add(NodeSpec::Name(name))));
    Ok(edits.map(|edit| (edit, word.span.clone())).collect())
}

impl Word {
    fn blame(&self, problem: Problem) -> SyntaxError {
        SyntaxError { span: self.span.clone(), problem }
    }

    /// `name=value`, with the name in lower case.
    fn option(&self) -> Option<(String, &str)> {
        let (name, value) = self.text.split_once('=')?;
        let is_option =
            !self.quoted && !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphabetic());
        is_option.then(|| (name.to_ascii_lowercase(), value))
    }

    fn choice<T: FromStr + VariantNames>(&self) -> Result<T> {
        self.text.to_lowercase().parse().map_err(|_| self.blame(Problem::NotOneOf(T::VARIANTS)))
    }

    fn count(&self) -> Result<u64> {
        parse_count(&self.text).ok_or_else(|| self.blame(Problem::NotANumber))
    }

    fn number(&self) -> Result<u32> {
        self.count()?
            .try_into()
            .map_err(|_| self.blame(Problem::Refused(engine::Error::Over(Limit::Weight))))
    }

    fn positions(&self, text: &str) -> Result<Vec<u32>> {
        positions(text).map_err(|error| self.blame(Problem::Server(error)))
    }
}
