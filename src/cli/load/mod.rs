//! From the flags and their files to a cluster, its keys and a change.

mod loaded;
mod surprises;

pub use loaded::Loaded;

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::change::Flag;
use super::cluster_args::{ClusterArgs, Purpose};
use super::files::{self, STANDARD_INPUT};
use crate::app::language::{self};
use crate::app::{Edit, Refused, Setup, Snapshot, at_its_number};
use crate::engine::{Cluster, Limit, Node, Settings, letter_name};
use crate::input::{FileError, KeyFormat, NodeFile, Proxy, Spaces, server_list, with_own_points};
use crate::text::Lang;

impl ClusterArgs {
    pub fn load(&self, purpose: Purpose, lang: Lang) -> Result<Loaded<'_>> {
        let mut loaded = self.load_without_keys(purpose, lang)?;
        if let Some(path) = &self.keys_file {
            let file = files::open(path).map_err(|error| files::blame(path, &error, lang))?;
            loaded.read_keys(file)?;
        }
        Ok(loaded)
    }

    /// Leaves the key file unread, so that a mistake in a flag is reported before a long read.
    pub fn load_without_keys(&self, purpose: Purpose, lang: Lang) -> Result<Loaded<'_>> {
        let files = self.node_files(lang)?;
        let first = self.nodes_file.as_deref().map(|path| &files[path]);
        // Without a configuration or a flag to say how keys are placed now, the new file says it.
        let configuring = if self.scheme.is_none() {
            self.node_paths()
        } else {
            Vec::from_iter(self.nodes_file.as_deref())
        };
        let config = configuring
            .into_iter()
            .find_map(|path| Some((path.to_string_lossy(), files[path].config.as_ref()?)));
        let configured = config.as_ref().map(|(name, config)| (&**name, config.settings));
        let settings = self.settings(configured, purpose, lang)?;
        let earlier = match &self.open {
            Some(path) => super::lesson::read(path, lang)?.snapshot(),
            None => {
                let start = self.with_keys(self.cluster(first, settings, purpose, lang)?, lang)?;
                Snapshot { start, steps: vec![] }
            }
        };
        let session = earlier.replay().map_err(|error| anyhow!(error.words(lang)))?;
        let before = session.state().setup().clone();

        let proxy = first_proxy(self.node_paths().into_iter().map(|path| &files[path]), lang)?;
        let mut loaded = Loaded {
            args: self,
            lang,
            own_scheme: (purpose == Purpose::EveryScheme).then_some(settings.scheme),
            earlier,
            changed: before.clone(),
            before,
            session,
            edits: vec![],
            notes: vec![],
            proxy,
            traffic: None,
        };
        for (flag, value) in self.change.0.iter().take_while(|(flag, _)| *flag != Flag::Then) {
            let refused = |cause| anyhow!(lang.flag_refused(format!("--{}", flag.name()), cause));
            let edits = loaded.edits_of(*flag, value, &files).map_err(refused)?;
            loaded.extend(edits, purpose).map_err(|error| refused(error.words(lang)))?;
        }
        loaded.replay()?;
        for path in self.node_paths() {
            for note in &files[path].notes {
                loaded.note(lang.in_file(path.display(), lang.file_note(note)));
            }
        }
        loaded.note_surprises(purpose, config.is_some());
        Ok(loaded)
    }

    fn with_keys(&self, cluster: Cluster, lang: Lang) -> Result<Setup> {
        let refused = |cause| anyhow!(lang.flag_refused("--keys", cause));
        let mut start = Setup { cluster, keys: Setup::usual_keys(self.circle)? };
        if let Some(text) = &self.keys {
            let line = format!("keys {}", language::quoted(text));
            let edits = language::changes(&line, &start.cluster);
            let edits = edits.map_err(|error| refused(error.words(&line, lang)))?;
            start.edit(&edits).map_err(|Refused { error, .. }| refused(error.words(lang)))?;
        }
        if !self.clustered {
            return Ok(start);
        }
        if start.has_own_keys() || !start.keys.by_hand().is_empty() {
            bail!(lang.flag_refused("--clustered", lang.own_keys()));
        }
        let clustered = start.edit(&[Edit::Clustered(true)]);
        clustered.map_err(|Refused { error, .. }| anyhow!(error.words(lang)))?;
        Ok(start)
    }

    /// Whether `apple@14` is the key `apple`, at 14.
    pub fn reads_positions(&self) -> bool {
        self.circle.is_some() && self.keys_format != KeyFormat::Lines
    }

    fn targets(&self) -> impl Iterator<Item = &Path> {
        self.change.0.iter().filter(|(flag, _)| *flag == Flag::To).map(|(_, path)| Path::new(path))
    }

    /// That of `--nodes-file`, and then those of `--to`.
    fn node_paths(&self) -> Vec<&Path> {
        self.nodes_file.as_deref().into_iter().chain(self.targets()).collect()
    }

    fn node_files(&self, lang: Lang) -> Result<HashMap<&Path, NodeFile>> {
        let paths = || self.node_paths().into_iter();
        let all = paths().chain(self.keys_file.as_deref());
        match all.filter(|&path| path == Path::new(STANDARD_INPUT)).count() {
            1 if io::stdin().is_terminal() => super::note(&lang.reading_keyboard()),
            0 | 1 => {}
            _ => bail!(lang.both_from_stdin()),
        }
        let read = |path| {
            let file = files::node_file(path, self.pool.as_deref(), lang)?;
            let nodes =
                self.placed(file.nodes).map_err(|error| files::blame(path, &error.into(), lang))?;
            Ok((path, NodeFile { nodes, ..file }))
        };
        let files: HashMap<_, _> = paths().map(read).collect::<Result<_>>()?;
        let has_pools =
            |file: &NodeFile| file.config.as_ref().is_some_and(|config| config.pool.is_some());
        if self.pool.is_some() && !files.values().any(has_pools) {
            bail!(lang.no_pools());
        }
        Ok(files)
    }

    fn named_nodes(&self, lang: Lang) -> Result<Vec<Node>> {
        let mut count = Setup::NODES as u64;
        if let Some(text) = &self.nodes {
            let Some(given) = language::node_count(text, self.circle) else {
                let nodes =
                    server_list(text, Spaces::PartNames).and_then(|nodes| self.placed(nodes));
                return nodes.map_err(|error| {
                    anyhow!(lang.flag_refused("--nodes", lang.file_cause(&error)))
                });
            };
            count = given;
        }
        Limit::Nodes.check(count)?;
        Ok((0..count as usize).map(letter_name).map(Node::new).collect())
    }

    /// On a small circle, a name may say where its node is.
    fn placed(&self, nodes: Vec<Node>) -> Result<Vec<Node>, FileError> {
        let place =
            |node| at_its_number(with_own_points(node)?, self.circle).map_err(FileError::Refused);
        if self.circle.is_some() { nodes.into_iter().map(place).collect() } else { Ok(nodes) }
    }

    fn cluster(
        &self,
        file: Option<&NodeFile>,
        settings: Settings,
        purpose: Purpose,
        lang: Lang,
    ) -> Result<Cluster> {
        let listed;
        let file = match file {
            Some(file) => file,
            None => {
                listed = NodeFile { nodes: self.named_nodes(lang)?, ..NodeFile::default() };
                &listed
            }
        };
        // Under `compare` each scheme is tried in turn later, and none may refuse the list for all.
        let scheme = Settings::for_any_list().scheme;
        let any = Settings { scheme, replicas: settings.replicas.min(1), ..settings };
        let cluster = file.cluster(if purpose == Purpose::EveryScheme { any } else { settings });
        cluster.map_err(|error| match &self.nodes_file {
            Some(path) => files::blame(path, &FileError::Refused(error).into(), lang),
            None => error.into(),
        })
    }
}

/// A log is taken to be of the first configuration. Two that hash different parts of a request have
/// no keys in common to compare.
fn first_proxy<'a>(files: impl Iterator<Item = &'a NodeFile>, lang: Lang) -> Result<Option<Proxy>> {
    let mut proxies = files.filter_map(NodeFile::proxy);
    let Some(first) = proxies.next() else { return Ok(None) };
    if let Some(other) = proxies.find(|other| other.key != first.key) {
        bail!(lang.different_keys(&first.key, &other.key));
    }
    Ok(Some(first.clone()))
}
