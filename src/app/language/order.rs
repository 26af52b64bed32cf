//! What the prompt takes: changes, and the commands of a lesson file in the same plain form.

use std::ops::Range;

use strum::VariantNames;

use super::words::{self, Word};
use super::{Problem, Result, Verb, advance};
use crate::app::{Command, Show, Travel};
use crate::engine::Cluster;

pub enum Order {
    /// Each with the bytes to blame if it is refused.
    Commands(Vec<(Command, Range<usize>)>),
    /// A lesson's step, from 1.
    Step(usize, Range<usize>),
    Help,
    Quit,
}

/// A lesson's `start` is left out, because it could not be undone.
pub fn verbs() -> impl Iterator<Item = &'static str> {
    [Verb::VARIANTS, Show::VARIANTS, Travel::VARIANTS, &["step", "help", "quit"]]
        .into_iter()
        .flatten()
        .copied()
        .filter(|&verb| verb != "start")
}

pub fn order(line: &str, cluster: &Cluster) -> Result<Order> {
    let (mut cluster, mut commands, all) = (cluster.clone(), vec![], words::split(line)?);
    let alone = all.len() == 1;
    for mut words in all {
        let verb = words[0].text.to_lowercase();
        let names = match &*verb {
            "kill" | "revive" | "remove" => words.len(),
            "weight" | "replace" | "move" | "select" => 1,
            _ => 0,
        };
        words.iter_mut().skip(1).take(names).for_each(|word| name_in_full(word, &cluster));
        match (&*verb, &words[1..]) {
            ("q" | "quit", []) if alone => return Ok(Order::Quit),
            ("help", []) if alone => return Ok(Order::Help),
            ("step", [number]) if alone => {
                return Ok(Order::Step(number.number()? as usize, number.span.clone()));
            }
            ("q" | "quit" | "help" | "step", _) => return Err(words[0].blame(Problem::Alone)),
            _ if Verb::VARIANTS.contains(&&*verb) => commands.extend(
                advance(&words, &mut cluster)?.into_iter().map(|(edit, span)| (edit.into(), span)),
            ),
            ("pin", keys @ [_, ..]) => commands.extend(
                keys.iter().map(|key| (Show::Pin(key.text.clone()).into(), key.span.clone())),
            ),
            (_, arguments) if verbs().any(|known| known == verb) => {
                let span = arguments.first().unwrap_or(&words[0]).span.start
                    ..words[words.len() - 1].span.end;
                let blamed = Word { span: span.clone(), ..words[0].clone() };
                let command = of_lesson(&verb, arguments, &line[span.clone()])
                    .map_err(|cause| blamed.blame(Problem::Lesson(cause)))?;
                commands.push((command, span));
            }
            _ => return Err(words[0].blame(Problem::Unknown)),
        }
    }
    Ok(Order::Commands(commands))
}

/// On the screen a node is also known by its tag or its address, in either letter case.
fn name_in_full(word: &mut Word, cluster: &Cluster) {
    let is_standby = cluster.standbys().iter().any(|standby| standby.name == word.text);
    let mut alike = cluster.nodes().map(|(_, node)| node).filter(|node| {
        [Some(&*node.name), Some(node.tag()), node.address.as_deref()]
            .into_iter()
            .flatten()
            .any(|it| it.eq_ignore_ascii_case(&word.text))
    });
    if let (Some(only), None, false) =
        (alike.next(), alike.next(), is_standby || cluster.find(&word.text).is_ok())
    {
        word.text.clone_from(&only.name);
    }
}

/// `view cache` is a lesson's `{ view = "cache" }`. What is not text is read as TOML.
fn of_lesson(verb: &str, arguments: &[Word], raw: &str) -> std::result::Result<Command, String> {
    let read = |value: toml::Value| {
        value.try_into::<Command>().map_err(|error| error.message().to_owned())
    };
    let with = |value| read(toml::Value::Table([(verb.to_owned(), value)].into_iter().collect()));
    let text = Vec::from_iter(arguments.iter().map(|word| &*word.text)).join(" ");
    if arguments.is_empty() {
        return read(verb.into());
    }
    with(text.clone().into())
        .or_else(|cause| with(text.to_lowercase().into()).map_err(|_| cause))
        .or_else(|cause| raw.parse().map_or(Err(cause), with))
}
