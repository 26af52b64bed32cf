//! The flags that describe a cluster, its keys and a change. Every command shares them, so the
//! screen and the commands always agree.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::change::Change;
use super::parse::{self, Nodes};
use crate::app::{Edit, Setup};
use crate::engine::{Cluster, Factor, Feature, HashFn, Keys, Node, Scheme, Settings};
use crate::input::{self, FileError, Located};
use crate::text::Lang;

#[derive(clap::Args)]
#[command(next_help_heading = "The cluster and its keys")]
pub struct ClusterArgs {
    /// A count, which names them A, B, C…, or names with commas between [default: 5]
    #[arg(long, value_name = "N|a,b,c", value_parser = parse::nodes, allow_negative_numbers = true)]
    nodes: Option<Nodes>,
    /// A file with NAME [WEIGHT] [down] on each line; CSV works too
    #[arg(long, value_name = "FILE", conflicts_with = "nodes")]
    nodes_file: Option<PathBuf>,
    /// Virtual nodes for each unit of weight; a list for sweep [default: 8]
    #[arg(long, value_name = "V", value_delimiter = ',', value_parser = parse::count, allow_negative_numbers = true)]
    pub vnodes: Vec<u64>,
    /// The keys key:0 … key:K-1; also 10k, 1M or 10,000 [default: 10000]
    #[arg(long, value_name = "K", value_parser = parse::count, allow_negative_numbers = true)]
    pub keys: Option<u64>,
    /// A file with one key on each line; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "keys")]
    pub keys_file: Option<PathBuf>,
    /// Use only keys whose hashes fall in one eighth of the circle
    #[arg(long, conflicts_with = "keys_file")]
    clustered: bool,
    /// How keys are placed
    #[arg(long, default_value_t, ignore_case = true, value_parser = parse::choice::<Scheme>())]
    pub scheme: Scheme,
    /// The hash of keys and points, unless the scheme fixes its own [default: xxh3]
    #[arg(long, ignore_case = true, value_parser = parse::choice::<HashFn>())]
    hash: Option<HashFn>,
    /// Each seed gives another ring, and other random choices
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Copies of each key, on distinct nodes
    #[arg(long, value_name = "R", default_value_t = 1)]
    pub replicas: u32,
    /// bounded: no node holds more than this times its fair share [default: 1.25]
    #[arg(long, value_name = "C")]
    factor: Option<f64>,
    /// maglev: the entries in its table, a prime [default: 65537]
    #[arg(long, value_name = "M")]
    table_size: Option<u32>,
    /// ketama, twemproxy: drop a dead server from the ring, which by default they do not
    #[arg(long)]
    eject: bool,
    #[command(flatten)]
    change: Change,
}

/// What the flags are for, which decides how strictly the scheme is held to them.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Screen,
    OneScheme,
    /// Each scheme takes the settings that it supports.
    EveryScheme,
    Sweep,
}

impl ClusterArgs {
    /// The setups before and after the change.
    pub fn setups(&self, purpose: Purpose, lang: Lang) -> Result<(Setup, Setup)> {
        self.setups_with(purpose, lang, |path| read_file(path, lang, input::read_keys).map(Some))
    }

    /// As `setups`, with the caller's way of reading a key file, which may be not to.
    pub fn setups_with(
        &self,
        purpose: Purpose,
        lang: Lang,
        read_keys: impl FnOnce(&Path) -> Result<Option<Keys>>,
    ) -> Result<(Setup, Setup)> {
        let mut before = Setup {
            cluster: self.cluster(purpose, lang)?,
            keys: Keys::generated(self.keys.unwrap_or(Setup::KEYS))?,
        };
        before
            .edit(&[Edit::Clustered(self.clustered)])
            .map_err(|(_, error)| anyhow!(error.words(lang)))?;
        let mut after = before.clone();
        after.edit(&self.edits()).map_err(|(index, error)| {
            anyhow!(lang.flag_refused(format!("--{}", self.change.0[index].0), error.words(lang)))
        })?;
        // Last, so that a mistake in a flag is reported before a long read.
        if let Some(keys) = self.keys_file.as_deref().map(read_keys).transpose()?.flatten() {
            (before.keys, after.keys) = (keys.clone(), keys);
        }
        Ok((before, after))
    }

    pub fn edits(&self) -> Vec<Edit> {
        self.change.0.iter().map(|(_, command)| command.clone()).collect()
    }

    fn cluster(&self, purpose: Purpose, lang: Lang) -> Result<Cluster> {
        let settings = self.settings(purpose, lang)?;
        if self.nodes_file.as_deref() == Some(Path::new("-")) && self.keys_file == self.nodes_file {
            bail!(lang.both_from_stdin());
        }
        Ok(
            match (
                &self.nodes_file,
                self.nodes.as_ref().unwrap_or(&Nodes::Count(Setup::NODES as u64)),
            ) {
                (Some(path), _) => read_file(path, lang, |file| {
                    Cluster::new(input::read_nodes(file)?, settings)
                        .map_err(|error| FileError::Refused(error).into())
                })?,
                (None, Nodes::Count(count)) => {
                    Cluster::lettered(usize::try_from(*count).unwrap_or(usize::MAX), settings)?
                }
                (None, Nodes::Names(names)) => Cluster::new(names.iter().map(Node::new), settings)?,
            },
        )
    }

    fn settings(&self, purpose: Purpose, lang: Lang) -> Result<Settings> {
        let given = [
            ("--vnodes", !self.vnodes.is_empty(), Feature::Vnodes),
            ("--hash", self.hash.is_some(), Feature::Hash),
            ("--replicas", self.replicas > 1, Feature::Replicas),
            ("--eject", self.eject, Feature::Eject),
            ("--factor", self.factor.is_some(), Feature::Factor),
            ("--table-size", self.table_size.is_some(), Feature::TableSize),
        ];
        for (flag, _, feature) in
            given.into_iter().filter(|&(_, given, _)| given && purpose != Purpose::EveryScheme)
        {
            self.scheme
                .require(feature)
                .map_err(|error| anyhow!(lang.flag_refused(flag, lang.engine_error(&error))))?;
        }
        if purpose == Purpose::OneScheme && self.seed != 0 && !self.scheme.supports(Feature::Seed) {
            super::note(&lang.seed_unused(self.scheme));
        }
        let usual = Settings::default();
        let vnodes = match self.vnodes[..] {
            _ if purpose == Purpose::Sweep => 1,
            [] => usual.vnodes,
            [vnodes] => vnodes.try_into().unwrap_or(u32::MAX),
            _ => bail!(lang.one_vnodes()),
        };
        Ok(Settings {
            // Each scheme is tried in turn later. This one can hold any list of nodes.
            scheme: if purpose == Purpose::EveryScheme { Scheme::Modulo } else { self.scheme },
            eject: self.eject,
            hash: self.hash.unwrap_or(usual.hash),
            vnodes,
            seed: self.seed,
            replicas: if purpose == Purpose::EveryScheme {
                self.replicas.min(1)
            } else {
                self.replicas
            },
            factor: self.factor.map_or(Ok(usual.factor), Factor::new)?,
            table_size: self.table_size.unwrap_or(usual.table_size),
        })
    }
}

/// Reads a file, or standard input for `-`. An error names the file.
pub fn read_file<T>(
    path: &Path,
    lang: Lang,
    read: impl FnOnce(Box<dyn Read>) -> Result<T, Located<FileError>>,
) -> Result<T> {
    open(path).and_then(read).map_err(|error| blame(path, &error, lang))
}

pub fn open(path: &Path) -> Result<Box<dyn Read>, Located<FileError>> {
    Ok(if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(FileError::Io)?)
    })
}

pub fn blame(path: &Path, error: &Located<FileError>, lang: Lang) -> anyhow::Error {
    anyhow!(lang.file_error(&path.to_string_lossy(), error))
}
