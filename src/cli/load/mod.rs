//! From the flags and their files to a cluster, its keys and a change.

mod surprises;

use std::collections::HashMap;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::change::Flag;
use super::cluster_args::{ClusterArgs, Purpose};
use super::files::{self, STANDARD_INPUT};
use super::parse::{self, Nodes};
use crate::app::language::{self, Instruction};
use crate::app::{
    Command, CommandError, Edit, NodeSpec, Passage, Refused, Session, Setup, Show, Snapshot, Start,
    at_its_number,
};
use crate::engine::{self, Cluster, Keys, Limit, Node, Scheme, Settings, letter_name};
use crate::input::{
    Config, FileError, KeyFormat, KeyReader, NodeFile, Proxy, Spaces, Traffic, server_list,
    with_own_points,
};
use crate::text::Lang;

pub struct Loaded<'a> {
    args: &'a ClusterArgs,
    lang: Lang,
    own_scheme: Option<Scheme>,
    /// What comes before the change: the cluster of the flags, or the whole of `--open`.
    earlier: Snapshot,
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
    pub traffic: Option<Traffic>,
}

impl ClusterArgs {
    pub fn load(&self, purpose: Purpose, lang: Lang) -> Result<Loaded<'_>> {
        let mut loaded = self.load_without_keys(purpose, lang)?;
        if let Some(path) = &self.keys_file {
            loaded
                .read_keys(files::open(path).map_err(|error| files::blame(path, &error, lang))?)?;
        }
        Ok(loaded)
    }

    /// Leaves the key file unread, so that a mistake in a flag is reported before a long read.
    pub fn load_without_keys(&self, purpose: Purpose, lang: Lang) -> Result<Loaded<'_>> {
        let files = self.node_files(lang)?;
        let first = self.nodes_file.as_deref().map(|path| &files[path]);
        // Without a configuration or a flag to say how keys are placed now, the new file says it.
        let targets = self.targets().filter(|_| self.scheme.is_none());
        let config = self
            .nodes_file
            .as_deref()
            .into_iter()
            .chain(targets)
            .find_map(|path| Some((path.to_string_lossy(), files[path].config.as_ref()?)));
        let settings = self.settings(
            config.as_ref().map(|(name, config)| (&**name, config.settings)),
            purpose,
            lang,
        )?;
        let earlier = match &self.open {
            Some(path) => super::lesson::read(path, lang)?.snapshot(),
            None => {
                let start = self.with_keys(self.cluster(first, settings, purpose, lang)?, lang)?;
                Snapshot { start, steps: vec![] }
            }
        };
        let session = earlier.replay().map_err(|error| anyhow!(error.words(lang)))?;
        let before = session.state().setup().clone();

        let paths = self.nodes_file.as_deref().into_iter().chain(self.targets());
        let proxy = first_proxy(paths.map(|path| &files[path]), lang)?;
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
        for path in self.nodes_file.as_deref().into_iter().chain(self.targets()) {
            files[path]
                .notes
                .iter()
                .for_each(|note| loaded.note(lang.in_file(path.display(), lang.file_note(note))));
        }
        if purpose != Purpose::Reopening {
            loaded.note_surprises(purpose, config.is_some());
        }
        Ok(loaded)
    }

    fn with_keys(&self, cluster: Cluster, lang: Lang) -> Result<Setup> {
        let refused = |cause| anyhow!(lang.flag_refused("--keys", cause));
        let mut start = Setup { cluster, keys: Setup::usual_keys(self.circle)? };
        match &self.keys {
            None => {}
            Some(parse::Keys::Count(count)) => start.keys = Keys::generated(*count)?,
            Some(parse::Keys::Placed(_)) if self.circle.is_none() => {
                return Err(refused(CommandError::NeedsSmallCircle.words(lang)));
            }
            Some(parse::Keys::Placed(list)) => {
                let line = format!("keys {}", language::quoted(list));
                let edits = language::changes(&line, &start.cluster);
                let edits = edits.map_err(|error| refused(error.words(&line, lang)))?;
                start.edit(&edits).map_err(|Refused { error, .. }| refused(error.words(lang)))?;
                return Ok(start);
            }
        }
        let clustered = start.edit(&[Edit::Clustered(self.clustered)]);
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

    fn node_files(&self, lang: Lang) -> Result<HashMap<&Path, NodeFile>> {
        let paths = || self.nodes_file.as_deref().into_iter().chain(self.targets());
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
        let count = match &self.nodes {
            None => Setup::NODES as u64,
            Some(Nodes::Count(count, text)) if self.circle.is_none() || !text.contains(',') => {
                *count
            }
            Some(Nodes::Count(_, text) | Nodes::Servers(text)) => {
                let nodes =
                    server_list(text, Spaces::PartNames).and_then(|nodes| self.placed(nodes));
                return nodes.map_err(|error| {
                    anyhow!(lang.flag_refused("--nodes", lang.file_cause(&error)))
                });
            }
        };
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
            super::note(&words);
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
        reader
            .notes()
            .iter()
            .for_each(|note| self.note(lang.in_file(path.display(), lang.file_note(note))));
        Ok(outcome)
    }

    pub fn read_keys(&mut self, source: impl Read) -> Result<()> {
        let path = self.args.keys_file.clone().unwrap_or_default();
        let lang = self.lang;
        let keys = self.with_key_reader(source, |reader| {
            reader.keys().map_err(|error| files::blame(&path, &error, lang))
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

    fn edits_of(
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
        let name = || match server_list(value, Spaces::BelongToName)
            .map_err(|error| self.lang.file_cause(&error))
        {
            _ if cluster.find(value).is_ok() => Ok(vec![value.to_owned()]),
            nodes => nodes.map(|nodes| nodes.into_iter().map(|node| node.name).collect()),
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

    fn extend(&mut self, edits: Vec<Edit>, purpose: Purpose) -> Result<(), CommandError> {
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
    fn replay(&mut self) -> Result<()> {
        if self.own_scheme.is_some() {
            return Ok(());
        }
        let lang = self.lang;
        let mut snapshot = self.earlier.clone();
        let mut change = Vec::from_iter(self.edits.iter().cloned().map(Command::from));
        if self.args.open.is_none() && snapshot.start.keys.with_repeats().is_some() {
            change.insert(0, Show::Recorded.into());
        }
        snapshot.steps.extend((!change.is_empty()).then_some(change));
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
