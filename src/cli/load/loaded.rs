//! What the flags and their files have come to: a cluster, its keys and the steps that follow.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow};

use crate::app::language::{self, Instruction};
use crate::app::{
    Command, CommandError, Edit, NodeSpec, Passage, Refused, Session, Setup, Show, Snapshot, Start,
};
use crate::cli::change::Flag;
use crate::cli::cluster_args::{ClusterArgs, Purpose};
use crate::cli::files::{self, STANDARD_INPUT};
use crate::cli::progress::{Metered, with_progress};
use crate::engine::{self, Scheme, Settings};
use crate::input::{Config, KeyReader, NodeFile, Proxy, RequestCounts, Spaces, server_list};
use crate::text::Lang;

pub struct Loaded<'a> {
    pub(super) args: &'a ClusterArgs,
    pub(super) lang: Lang,
    /// Under `compare`, the scheme that the flags name. The cluster itself then has none yet.
    pub(super) own_scheme: Option<Scheme>,
    /// What comes before the change: the cluster of the flags, or the whole of `--open`.
    pub(super) earlier: Snapshot,
    /// The two ends of the change, and its edits.
    pub before: Setup,
    pub changed: Setup,
    pub edits: Vec<Edit>,
    /// Every step, with those of `--then`.
    pub session: Session,
    /// What has been said on standard error, for a screen that would hide it.
    pub notes: Vec<String>,
    /// What nginx hashes, and so what to take from a log.
    pub proxy: Option<Proxy>,
    /// If the keys are from a log.
    pub traffic: Option<RequestCounts>,
}

impl Loaded<'_> {
    /// The cluster and keys after every step.
    pub fn after(&self) -> &Setup {
        if self.own_scheme.is_some() { &self.changed } else { self.session.state().setup() }
    }

    /// The last change, as the screen would have it.
    pub fn passage(&self) -> Passage {
        self.session.state().history.passage()
    }

    /// For commands that say where keys belong, whether or not they still exist.
    pub fn note_losses(&mut self) {
        let has_replicas = self.after().cluster.settings().replicas > 1;
        if has_replicas && !self.session.state().history.losses().is_empty() {
            self.note(self.lang.some_may_be_lost());
        }
    }

    pub fn note(&mut self, words: String) {
        if !self.notes.contains(&words) {
            crate::cli::note(&words);
            self.notes.push(words);
        }
    }

    /// Gives the key file's reader to `read`, and then says how the file was read.
    pub fn with_key_reader<T>(
        &mut self,
        source: impl Read,
        read: impl FnOnce(&mut KeyReader) -> Result<T>,
    ) -> Result<T> {
        let path = self.args.keys_file.as_deref().unwrap_or(Path::new(STANDARD_INPUT));
        let lang = self.lang;
        let reader = KeyReader::new(source, self.args.keys_format, self.proxy.as_ref());
        let mut reader = reader.map_err(|error| files::blame(path, &error, lang))?;
        let outcome = read(&mut reader)?;
        self.traffic = reader.traffic();
        for note in &reader.notes() {
            self.note(lang.in_file(path.display(), lang.file_note(note)));
        }
        Ok(outcome)
    }

    pub fn read_keys(&mut self, source: impl Read) -> Result<()> {
        let path = self.args.keys_file.clone().unwrap_or_default();
        let lang = self.lang;
        let keys = with_progress(|progress| {
            self.with_key_reader(Metered::new(source, &path, progress), |reader| {
                reader.keys().map_err(|error| files::blame(&path, &error, lang))
            })
        })?;
        self.before.keys = keys;
        if self.args.reads_positions() {
            let placed = self.before.place_listed_keys();
            placed.map_err(|error| anyhow!(lang.in_file(path.display(), error.words(lang))))?;
        }
        self.changed.keys = self.before.keys.clone();
        self.earlier.start.keys = self.before.keys.clone();
        self.replay()
    }

    pub(super) fn edits_of(
        &self,
        flag: Flag,
        value: &str,
        files: &HashMap<&Path, NodeFile>,
    ) -> Result<Vec<Edit>, String> {
        // Under `compare` the cluster has no scheme yet, but the words mean what they do under its own.
        let mut cluster = self.changed.cluster.clone();
        if let Some(scheme) = self.own_scheme {
            let _ = cluster.configure(Settings { scheme, ..cluster.settings() });
        }
        let cluster = &cluster;
        let words = |error: language::SyntaxError| error.words(value, self.lang);
        // A node may be named as it was in `--nodes`, by a URL or with a weight.
        let name = || -> Result<Vec<String>, String> {
            if cluster.find(value).is_ok() {
                return Ok(vec![value.to_owned()]);
            }
            let nodes = server_list(value, Spaces::BelongToName)
                .map_err(|error| self.lang.file_cause(&error))?;
            Ok(nodes.into_iter().map(|node| node.name).collect())
        };
        Ok(match flag {
            Flag::Kill | Flag::Remove | Flag::Revive
                if value.starts_with("zone=") && cluster.find(value).is_err() =>
            {
                return self.edits_of(Flag::Change, &format!("{} {value}", flag.name()), files);
            }
            Flag::Kill => name()?.into_iter().map(Edit::Kill).collect(),
            Flag::Remove => name()?.into_iter().map(Edit::Remove).collect(),
            Flag::Revive => name()?.into_iter().map(Edit::Revive).collect(),
            Flag::Add => language::additions(value, cluster).map_err(words)?,
            Flag::Change => language::changes(value, cluster).map_err(words)?,
            Flag::Then => unreachable!("the change ends at the first --then"),
            Flag::To => {
                vec![Edit::To(Box::new(target(&files[Path::new(value)], cluster.settings())))]
            }
        })
    }

    pub(super) fn extend(
        &mut self,
        edits: Vec<Edit>,
        purpose: Purpose,
    ) -> Result<(), CommandError> {
        if self.args.keys_file.is_some() && edits.iter().any(|edit| matches!(edit, Edit::Keys(_))) {
            return Err(CommandError::OwnKeys);
        }
        if purpose == Purpose::EveryScheme {
            // What one scheme cannot do, another may.
            for edit in edits.chunks(1) {
                match self.changed.edit(edit).map_err(CommandError::from) {
                    Ok(_) | Err(CommandError::Engine(engine::Error::Unsupported(..))) => {}
                    Err(error) => return Err(error),
                }
            }
        } else {
            self.changed.edit(&edits)?;
        }
        self.edits.extend(edits);
        Ok(())
    }

    /// Runs every step. Each flag of the change was tried alone, to blame the right one, and now they
    /// run as one, so that nodes which several flags add join together.
    pub(super) fn replay(&mut self) -> Result<()> {
        if self.own_scheme.is_some() {
            return Ok(());
        }
        let lang = self.lang;
        let mut snapshot = self.earlier.clone();
        let mut change = Vec::from_iter(self.edits.iter().cloned().map(Command::from));
        if self.args.open.is_none() && snapshot.start.keys.with_repeats().is_some() {
            change.insert(0, Show::Recorded.into());
        }
        if !change.is_empty() {
            snapshot.steps.push(change);
        }
        self.session = snapshot.replay().map_err(|error| anyhow!(error.words(lang)))?;
        for (flag, line) in self.args.change.0.iter().skip_while(|(flag, _)| *flag != Flag::Then) {
            let refused = |cause| anyhow!(lang.flag_refused(format!("--{}", flag.name()), cause));
            if *flag != Flag::Then {
                return Err(refused(lang.change_comes_first()));
            }
            let order = language::instruction(line, &self.session.state().setup().cluster);
            let Instruction::Commands(commands) =
                order.map_err(|error| refused(error.words(line, lang)))?
            else {
                return Err(refused(lang.only_on_screen(line)));
            };
            let commands = commands.into_iter().map(|blamed| blamed.command).collect();
            self.session
                .run(commands)
                .map_err(|Refused { error, .. }| refused(error.words(lang)))?;
        }
        Ok(())
    }
}

/// The change to the cluster in a file. A plain list leaves the settings as they are.
fn target(file: &NodeFile, now: Settings) -> Start {
    let nodes = file.nodes.iter().map(NodeSpec::from).collect();
    match &file.config {
        Some(Config { settings, slots, .. }) => {
            Start::of_list(nodes, Settings { seed: now.seed, ..*settings }, slots.clone())
        }
        None => Start::only_list(nodes),
    }
}
