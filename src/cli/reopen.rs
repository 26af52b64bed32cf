//! The line that is printed on quitting, which opens the same cluster again.

use clap::Parser;
use strum::VariantArray;

use super::Cli;
use super::change::Flag;
use super::cluster_args::Purpose;
use crate::app::language::written;
use crate::app::{App, Distribution, Edit, NodeSpec, Reopening, Setup};
use crate::engine::{Cluster, Feature, KeySource, Node, Placement, Settings, letter_name};
use crate::input::without_passwords;

/// A line for each cluster that is not as it was `opened`. There is `None` for one that no line can say.
pub fn lines(
    app: &App,
    first: &Setup,
    opened: &Setup,
    arguments: &[String],
) -> Vec<Option<String>> {
    let line = |it: Reopening| {
        let ((before, edits), is_own) = (it.last_step, it.first == first);
        let exact = |words: &Vec<String>| opens(words, &it.last.cluster, app);
        // Where flags can say it all, only the last change need be one, and it plays as it did.
        let short = || {
            let last = (!edits.is_empty()).then(|| change(edits, &before.cluster));
            Some([described(before)?, last.map_or(Some(vec![]), |it| it.map(Vec::from))?].concat())
                .filter(exact)
        };
        let names_files = is_own
            && arguments
                .iter()
                .any(|word| word.starts_with("--nodes-file") || word.starts_with("--keys-file"));
        let words = (if names_files { None } else { short() })
            .or_else(|| replayed(arguments, &it).filter(|_| is_own))
            .or_else(|| described(it.last).filter(exact))?;
        let line = shlex::try_join(["ringlab"].into_iter().chain(words.iter().map(String::as_str)))
            .ok()?;
        (!line.contains(char::is_control)).then_some(line)
    };
    app.reopenings().filter(|it| it.last != opened).map(line).collect()
}

/// The arguments that the screen was opened with, and in place of their change all the edits since.
fn replayed(arguments: &[String], it: &Reopening) -> Option<Vec<String>> {
    let (mut words, mut targets, mut rest) = (vec![], vec![], arguments.iter());
    while let Some(word) = rest.next() {
        let (name, value) =
            word.split_once('=').map_or((&**word, None), |(name, value)| (name, Some(value)));
        match Flag::VARIANTS.iter().find(|flag| name.strip_prefix("--") == Some(flag.name())) {
            Some(&flag) => targets
                .extend(value.or_else(|| rest.next().map(|it| &**it)).filter(|_| flag == Flag::To)),
            None => words.push(without_passwords(word).into_owned()),
        }
    }
    let mut targets = targets.into_iter();
    for run in it.edits.chunk_by(|a, b| !matches!(a, Edit::To(_)) && !matches!(b, Edit::To(_))) {
        words.extend(match run {
            [Edit::To(_)] => ["--to".into(), targets.next()?.into()],
            edits => change(edits, &it.first.cluster)?,
        });
    }
    Some(words)
}

fn change(edits: &[Edit], cluster: &Cluster) -> Option<[String; 2]> {
    let commands = Vec::from_iter(edits.iter().cloned().map(Into::into));
    Some(["--change".into(), written(&commands, cluster)?])
}

/// A cluster's settings as flags, and what a list of names cannot say
/// as a change. Keys that a lesson listed are left out.
fn described(Setup { cluster, keys }: &Setup) -> Option<Vec<String>> {
    let (now, usual) = (cluster.settings(), Settings::on_circle(cluster.settings().circle));
    let has = |feature| now.scheme.supports(feature);
    let generated = matches!(keys.source(), KeySource::Generated(_) | KeySource::Clustered(..));
    let nodes = with_exact_points(cluster);
    let name = |node: &Node| match Vec::from_iter(node.placed.iter().map(ToString::to_string)) {
        points if now.circle.is_some() && !points.is_empty() => {
            format!("{}@{}", node.name, points.join("+"))
        }
        _ => node.name.clone(),
    };
    let names = Vec::from_iter(nodes.iter().map(name));
    let is_lettered = names.iter().enumerate().all(|(index, name)| *name == letter_name(index));
    let flags = [
        ("--circle", now.circle.map(|size| size.to_string())),
        ("--nodes", Some(if is_lettered { nodes.len().to_string() } else { names.join(",") })),
        ("--scheme", (now.scheme != usual.scheme).then(|| now.scheme.to_string())),
        (
            "--vnodes",
            (has(Feature::Vnodes) && now.vnodes != usual.vnodes).then(|| now.vnodes.to_string()),
        ),
        ("--hash", (has(Feature::Hash) && now.hash != usual.hash).then(|| now.hash.to_string())),
        ("--seed", (now.seed != 0).then(|| now.seed.to_string())),
        ("--replicas", (now.replicas > 1).then(|| now.replicas.to_string())),
        ("--factor", has(Feature::Factor).then(|| now.factor.get().to_string())),
        (
            "--keys",
            (generated && Ok(keys) != Setup::usual_keys(now.circle).as_ref())
                .then(|| keys.len().to_string()),
        ),
    ];
    let mut words = Vec::from_iter(
        flags.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten(),
    );
    let mut edits = vec![];
    if nodes.iter().any(|node| node.zone.is_some()) {
        edits.extend(nodes.iter().map(|node| Edit::Remove(node.name.clone())));
        edits.extend(nodes.iter().map(|node| Edit::Add(NodeSpec::from(&revived(node)))));
    }
    for node in nodes.iter().filter(|_| cluster.nodes().all(|(_, node)| node.zone.is_none())) {
        edits.extend((node.weight > 1).then(|| Edit::Weight(node.name.clone(), node.weight)));
        let points = Vec::from_iter(node.placed.iter().map(|position| position.0));
        edits.extend(
            (now.circle.is_none() && !points.is_empty())
                .then(|| Edit::Move(node.name.clone(), points)),
        );
    }
    edits.extend(
        Distribution::of(now).filter(|it| it.applied(usual).1 != usual).map(Edit::Distribution),
    );
    edits.extend((has(Feature::Eject) && now.eject).then_some(Edit::Eject(true)));
    edits
        .extend(matches!(keys.source(), KeySource::Clustered(..)).then_some(Edit::Clustered(true)));
    edits.extend(nodes.iter().filter(|node| !node.up).map(|node| Edit::Kill(node.name.clone())));
    if !edits.is_empty() {
        words.extend(change(&edits, cluster)?);
    }
    Some(words)
}

fn revived(node: &Node) -> Node {
    let mut node = node.clone();
    node.up = true;
    node
}

/// A lesson may place only a node's first points, which the command line cannot.
fn with_exact_points(cluster: &Cluster) -> Vec<Node> {
    let placement = Placement::new(cluster).ok();
    let exact = |(id, node): (_, &Node)| {
        let ring = placement.as_ref().and_then(Placement::ring).filter(|_| !node.placed.is_empty());
        let mut points = Vec::from_iter(ring.iter().flat_map(|ring| ring.points_of(id)));
        points.sort_by_key(|point| point.number);
        node.clone().only_at(points.iter().map(|point| point.position.0))
    };
    cluster.nodes().map(exact).collect()
}

/// Whether these arguments give the same points, slots and key hash as a cluster has.
fn opens(words: &[String], cluster: &Cluster, app: &App) -> bool {
    let cli = Cli::try_parse_from(["ringlab"].into_iter().chain(words.iter().map(String::as_str)));
    let Some(again) = cli
        .ok()
        .and_then(|cli| Some(cli.args.load(Purpose::Screen, app.lang()).ok()?.after.cluster))
    else {
        return false;
    };
    let essence = |it: &Cluster| {
        let nodes = with_exact_points(it).into_iter().map(|node| {
            (
                node.tag().to_owned(),
                node.name,
                node.weight,
                node.up,
                node.placed,
                node.zone,
                node.address,
            )
        });
        (Vec::from_iter(nodes), it.key_hash(), it.slot_table(), it.settings().table_size)
    };
    essence(&again) == essence(cluster)
}
