//! The command line that is printed on quitting.

use strum::VariantArray;

use super::change::Flag;
use crate::app::language::written;
use crate::app::{
    Command, Distribution, Edit, NodeSpec, Session, Setup, Show, Snapshot, State, Travel,
};
use crate::engine::{Node, Settings};
use crate::input::without_passwords;
use crate::text::is_unsafe;

/// A longer line is no use to a person, and a file is saved instead.
const MOST_BYTES: usize = 1000;

/// How the screen was opened.
pub struct Opening {
    pub session: Session,
    /// There are none if one is not text.
    pub arguments: Option<Vec<String>>,
}

impl Opening {
    /// The line has the arguments that gave the first cluster, one change that brings it to where the
    /// picture's own steps begin, and those steps. There is none unless it opens exactly that picture.
    pub fn line_for(&self, session: &Session) -> Option<String> {
        let state = session.committed();
        let whole = state.history.whole();
        let needed = state.history.needed();
        let (mut line, mut edits) = match self.cluster_arguments() {
            Some(words) if whole.start == *self.session.origin() => {
                (Line::new(words, whole.start.clone()), vec![])
            }
            // The first cluster is a lesson's.
            _ => (Line::new(vec![], Setup::usual()), edits_from_usual(&whole.start)),
        };
        edits.extend(edits_until(&whole, &needed.start)?);
        line.step(&Vec::from_iter(without_overridden(edits).into_iter().map(Command::from)))?;
        if needed.steps.is_empty() && line.has_steps {
            line.step(&[Travel::Settle.into()])?;
        }
        needed.steps.iter().try_for_each(|step| line.step(step))?;
        line.step(&line.state.steps_to_show(state).concat())?;

        let words = line.words.iter().map(String::as_str);
        let text = shlex::try_join(["ringlab"].into_iter().chain(words)).ok()?;
        let is_usable = text.len() <= MOST_BYTES && !text.contains(is_unsafe);
        (is_usable && Snapshot::shortest(&line.state) == Snapshot::shortest(state)).then_some(text)
    }

    /// Without the change, the later steps and the trace. There are none beside `--open`.
    fn cluster_arguments(&self) -> Option<Vec<String>> {
        let mut kept = vec![];
        let mut words = self.arguments.as_ref()?.iter();
        while let Some(word) = words.next() {
            let name = word.strip_prefix("--").and_then(|flag| flag.split('=').next());
            let is_step =
                |name| name == "trace" || Flag::VARIANTS.iter().any(|flag| flag.name() == name);
            if name == Some("open") {
                return None;
            } else if !name.is_some_and(is_step) {
                kept.push(without_passwords(word).into());
            } else if !word.contains('=') {
                words.next();
            }
        }
        Some(kept)
    }
}

/// A line so far, and the state that it opens.
struct Line {
    words: Vec<String>,
    state: State,
    /// Whether its one `--change` has been given, so that further steps need `--then`.
    has_steps: bool,
}

impl Line {
    /// `start` is what the arguments are known to give.
    fn new(words: Vec<String>, start: Setup) -> Self {
        let has_repeats = start.keys.with_repeats().is_some();
        let mut state = State::new(start);
        if has_repeats {
            state.run(&[Show::Recorded.into()]).expect("it cannot be refused");
        }
        Self { words, state, has_steps: false }
    }

    fn step(&mut self, commands: &[Command]) -> Option<()> {
        if commands.is_empty() {
            return Some(());
        }
        let is_change =
            !self.has_steps && commands.iter().all(|command| command.as_edit().is_some());
        let flag = if is_change { "--change" } else { "--then" };
        self.words.extend([flag.into(), written(commands, &self.state.setup().cluster)?]);
        self.has_steps = true;
        self.state.run(commands).ok().map(drop)
    }
}

/// Those of a snapshot's steps that come before it first reaches `end`.
fn edits_until(snapshot: &Snapshot, end: &Setup) -> Option<Vec<Edit>> {
    let mut edits = vec![];
    let mut reached = State::new(snapshot.start.clone());
    for step in &snapshot.steps {
        if reached.setup() == end {
            break;
        }
        reached.run(step).ok()?;
        if step.contains(&Travel::Reset.into()) {
            edits.clear();
        }
        edits.extend(step.iter().filter_map(|it| it.as_edit().or(it.as_supposed())).cloned());
    }
    Some(edits)
}

/// The edits that make the usual setup into this one, as far as edits can.
fn edits_from_usual(setup: &Setup) -> Vec<Edit> {
    let Setup { cluster, keys } = setup;
    let usual = Setup::usual().cluster;
    let old = Vec::from_iter(usual.nodes().map(|(_, node)| node));
    let new = Vec::from_iter(cluster.nodes().map(|(_, node)| node));
    let shared = old.iter().zip(&new).take_while(|(old, new)| old.name == new.name).count();

    let mut edits = Vec::from_iter(cluster.settings().circle.map(Edit::Circle));
    edits.extend(old[shared..].iter().map(|node| Edit::Remove(node.name.clone())));
    edits.extend(new[shared..].iter().map(|node| Edit::Add(NodeSpec::Name(node.name.clone()))));
    edits.extend(unusual_settings(cluster.settings()));
    for Node { name, weight, up, placed, placed_only, .. } in new {
        let points = placed.iter().map(|position| position.0).collect();
        edits.extend((*weight > 1).then(|| Edit::Weight(name.clone(), *weight)));
        edits.extend(placed_only.then(|| Edit::Move(name.clone(), points)));
        edits.extend((!up).then(|| Edit::Kill(name.clone())));
    }
    if Setup::usual_keys(cluster.settings().circle).as_ref() != Ok(keys) {
        edits.push(Edit::Keys(keys.len() as u64));
    }
    edits.extend(setup.is_clustered().then_some(Edit::Clustered(true)));
    edits
}

fn unusual_settings(now: Settings) -> impl Iterator<Item = Edit> {
    let usual = edits_of(Settings { scheme: now.scheme, ..Settings::on_circle(now.circle) });
    let scheme = (now.scheme != Settings::default().scheme).then_some(Edit::Scheme(now.scheme));
    scheme.into_iter().chain(edits_of(now).into_iter().filter(move |edit| !usual.contains(edit)))
}

fn edits_of(settings: Settings) -> Vec<Edit> {
    let Settings {
        hash,
        vnodes,
        seed,
        replicas,
        factor,
        table_size,
        eject,
        pool_hash,
        // These two are set first.
        circle: _,
        scheme: _,
        // These three are the distribution.
        modula: _,
        plain_hash: _,
        named_labels: _,
        // Only a file says these.
        hash_tag: _,
        backups: _,
    } = settings;
    let mut edits = vec![
        Edit::Hash(hash),
        Edit::Vnodes(vnodes),
        Edit::Seed(seed),
        Edit::Replicas(replicas),
        Edit::Factor(factor.get()),
        Edit::TableSize(table_size),
        Edit::Eject(eject),
        Edit::PoolHash(pool_hash),
    ];
    edits.extend(Distribution::of(settings).map(Edit::Distribution));
    edits
}

/// A setting that is turned twice in a row needs only its last value.
fn without_overridden(edits: Vec<Edit>) -> Vec<Edit> {
    let mut kept: Vec<Edit> = vec![];
    for edit in edits {
        kept.pop_if(|earlier| match (&edit, &*earlier) {
            (Edit::Move(a, _), Edit::Move(b, _)) | (Edit::Weight(a, _), Edit::Weight(b, _)) => {
                a == b
            }
            _ => {
                edit.subject().is_none()
                    && !matches!(edit, Edit::Remove(_))
                    && std::mem::discriminant(&edit) == std::mem::discriminant(earlier)
            }
        });
        kept.push(edit);
    }
    kept
}
