//! The flags that describe a cluster, its keys and a change. Every command shares them, so the
//! screen and the commands always agree.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use super::change::{ChangeArgs, Flag};
use super::parse;
use crate::engine::{Factor, Feature, HashFn, Limit, Scheme, Settings};
use crate::input::KeyFormat;
use crate::text::Lang;

#[derive(clap::Args)]
#[command(next_help_heading = "The cluster and its keys")]
pub struct ClusterArgs {
    /// A count, which names them A, B, C…, or names or a memcached server string [default: 5]
    #[arg(long, value_name = "N|a,b,c", value_parser = parse::nodes, allow_negative_numbers = true)]
    pub nodes: Option<String>,
    /// nginx.conf, nutcracker.yml, the output of `redis-cli cluster nodes`, a server string, or a list or CSV of NAME [WEIGHT] [down]
    #[arg(long, value_name = "FILE", conflicts_with = "nodes")]
    pub nodes_file: Option<PathBuf>,
    /// Begin where a saved lesson ends, with its cluster, keys and history
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "nodes", "nodes_file", "pool", "circle", "vnodes", "keys", "keys_file", "clustered", "scheme",
        "hash", "seed", "replicas", "factor", "table_size", "eject",
    ])]
    pub open: Option<PathBuf>,
    /// Which upstream or pool of a configuration file
    #[arg(long, value_name = "NAME")]
    pub pool: Option<String>,
    /// A small circle, with positions from 0 to M-1: key 23 is at 23, and --nodes A@10,B@40+90 places points
    #[arg(long, value_name = "M", value_parser = parse::count, allow_negative_numbers = true)]
    pub circle: Option<u64>,
    /// Virtual nodes for each unit of weight; a list for sweep [default: 8]
    #[arg(long, value_name = "V", value_delimiter = ',', value_parser = parse::count, allow_negative_numbers = true)]
    pub vnodes: Vec<u64>,
    /// The keys key:0 … key:K-1; also 10k, 1M or 10,000; or names, as in Ann,Bob,Chen; with --circle, also apple@14,pear@60 [default: 10000]
    #[arg(long, value_name = "K", value_parser = parse::keys, allow_negative_numbers = true)]
    pub keys: Option<String>,
    /// One key a line, an access log, a metadump, quoted redis-cli output or CSV, perhaps in gzip; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "keys")]
    pub keys_file: Option<PathBuf>,
    /// How to read the key file; lines is verbatim
    #[arg(long, value_name = "FORMAT", default_value_t, ignore_case = true, requires = "keys_file", value_parser = parse::choice::<KeyFormat>())]
    pub keys_format: KeyFormat,
    /// Use only keys whose hashes fall in one eighth of the circle
    #[arg(long, conflicts_with = "keys_file")]
    pub clustered: bool,
    /// How keys are placed [default: the configuration file's, or else ring]
    #[arg(long, ignore_case = true, value_parser = parse::choice::<Scheme>())]
    pub scheme: Option<Scheme>,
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
    pub change: ChangeArgs,
}

/// What the flags are for, which decides how strictly the scheme is held to them.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Screen,
    OneScheme,
    /// One scheme, for a list of owners that someone may act on.
    Owners,
    /// Each scheme takes the settings that it supports.
    EveryScheme,
    Sweep,
}

impl ClusterArgs {
    /// Whether there are steps besides the one change.
    pub fn has_history(&self) -> bool {
        self.open.is_some() || self.change.0.iter().any(|(flag, _)| *flag == Flag::Then)
    }

    /// `file` is the name and the settings of a configuration file, which the flags may not contradict.
    pub fn settings(
        &self,
        file: Option<(&str, Settings)>,
        purpose: Purpose,
        lang: Lang,
    ) -> Result<Settings> {
        let usual = Settings {
            scheme: self.scheme.unwrap_or_default(),
            eject: self.eject,
            ..Settings::on_circle(self.circle)
        };
        let base = file.map_or(usual, |(_, settings)| settings);
        let mut hash = self.hash;
        if let Some((name, _)) = file {
            if self.scheme.is_some_and(|scheme| scheme != base.scheme) {
                bail!(lang.contradicts("--scheme", name, format!("scheme {}", base.scheme)));
            }
            if base.scheme.supports(Feature::Eject) && self.eject && !base.eject {
                bail!(lang.contradicts("--eject", name, "auto_eject_hosts: false"));
            }
            // Naming the hash that the file names is no contradiction.
            hash.take_if(|hash| {
                base.scheme.supports(Feature::Pool)
                    && hash.to_string() == base.pool_hash.to_string()
            });
        }
        if purpose != Purpose::EveryScheme {
            self.check_support(base.scheme, hash, lang)?;
        }
        let vnodes = match self.vnodes[..] {
            _ if purpose == Purpose::Sweep => 1,
            [] => base.vnodes,
            [vnodes] => Limit::Points.check(vnodes).map(|()| vnodes as u32)?,
            _ => bail!(lang.one_vnodes()),
        };
        if matches!(purpose, Purpose::OneScheme | Purpose::Owners)
            && self.seed != 0
            && !base.scheme.supports(Feature::Seed)
        {
            super::note(&lang.seed_unused(base.scheme));
        }
        Ok(Settings {
            hash: hash.unwrap_or(base.hash),
            circle: self.circle,
            vnodes,
            seed: self.seed,
            replicas: self.replicas,
            factor: self.factor.map_or(Ok(base.factor), Factor::new)?,
            table_size: self.table_size.unwrap_or(base.table_size),
            eject: base.eject || self.eject,
            scheme: base.scheme,
            // Only a configuration file or a change gives these.
            pool_hash: base.pool_hash,
            hash_tag: base.hash_tag,
            modula: base.modula,
            plain_hash: base.plain_hash,
            backups: base.backups,
            named_labels: base.named_labels,
        })
    }

    fn check_support(&self, scheme: Scheme, hash: Option<HashFn>, lang: Lang) -> Result<()> {
        let flags = [
            ("--vnodes", !self.vnodes.is_empty(), Feature::Vnodes),
            ("--hash", hash.is_some(), Feature::Hash),
            ("--replicas", self.replicas > 1, Feature::Replicas),
            ("--circle", self.circle.is_some(), Feature::Circle),
            ("--eject", self.eject, Feature::Eject),
            ("--factor", self.factor.is_some(), Feature::Factor),
            ("--table-size", self.table_size.is_some(), Feature::TableSize),
        ];
        for (flag, _, feature) in flags.into_iter().filter(|&(_, given, _)| given) {
            scheme
                .require(feature)
                .map_err(|error| anyhow!(lang.flag_refused(flag, lang.engine_error(&error))))?;
        }
        Ok(())
    }
}
