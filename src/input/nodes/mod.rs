//! A node file in any of its forms: a list, a server string, or a real program's configuration.

mod address;
mod list;
mod nginx;
mod redis;
mod twemproxy;

use std::collections::HashMap;
use std::io::Read;

pub use address::{
    Spaces, is_address, is_nearly_a_position, positions, server_list, with_own_points,
};
pub use nginx::{ChangedVariable, Includes, NoIncludes, Reach, Routes, WILDCARDS};

use super::json::is_json;
use super::{FileError, Located, Note, Proxy, archives, prompts};
use crate::engine::{self, Cluster, Node, Settings, SlotTable};

/// For a file together with all that it includes.
const MAX_BYTES: usize = 32 << 20;

type Result<T> = std::result::Result<T, Located<FileError>>;

#[derive(Debug, Default)]
pub struct NodeFile {
    pub nodes: Vec<Node>,
    /// A plain list has none.
    pub config: Option<Config>,
    pub notes: Vec<Note>,
}

/// What a program's configuration says besides its servers.
#[derive(Debug, Default)]
pub struct Config {
    /// The scheme, and the options that it supports.
    pub settings: Settings,
    pub slots: Option<SlotTable>,
    /// What nginx hashes and logs.
    pub proxy: Option<Proxy>,
    /// The name of the upstream or pool.
    pub pool: Option<String>,
}

impl NodeFile {
    pub fn proxy(&self) -> Option<&Proxy> {
        self.config.as_ref()?.proxy.as_ref()
    }

    /// Its nodes and its slots, under these settings.
    pub fn cluster(&self, settings: Settings) -> engine::Result<Cluster> {
        let any = Settings { scheme: Settings::for_any_list().scheme, replicas: 1, ..settings };
        let mut cluster = Cluster::new(self.nodes.iter().cloned(), any)?;
        if let Some(slots) = self.config.as_ref().and_then(|config| config.slots.clone()) {
            cluster.set_slots(slots)?;
        }
        if settings.scheme != any.scheme && self.nodes.iter().any(|node| node.placed_only) {
            settings.scheme.require(engine::Feature::Positions)?;
        }
        cluster.configure(settings)?;
        Ok(cluster)
    }
}

/// `pool` picks one of several upstreams or pools.
pub fn read_nodes(
    source: impl Read,
    pool: Option<&str>,
    includes: &dyn Includes,
) -> Result<NodeFile> {
    let mut budget = MAX_BYTES;
    let bytes = read_whole(archives::unpacked(source)?.bytes, &mut budget)?;
    // A configuration's comments may be in any encoding. A list is read strictly.
    let pasted = as_saved(&String::from_utf8_lossy(&bytes));
    let text = without_prompts(&pasted);
    let file = if redis::recognises(&pasted) {
        redis::read(&pasted)?
    } else if let Some(stranger) = stranger(&text) {
        return Err(stranger.into());
    } else if twemproxy::recognises(&text) {
        twemproxy::read(&text, pool).map_err(|error| blame_json(&text, error))?
    } else if is_json(&text) {
        return Err(FileError::Json.into());
    } else if nginx::recognises(&text) {
        nginx::read(&text, pool, includes)?
    } else {
        list::read(&bytes)?
    };
    if file.nodes.is_empty() { Err(FileError::NoNodes.into()) } else { Ok(file) }
}

/// A file that could pass for a list or a configuration, and is neither.
fn stranger(text: &str) -> Option<FileError> {
    let has_line = |start: &str| text.lines().any(|line| line.trim_start().starts_with(start));
    let has_section = ["backend ", "frontend ", "listen "]
        .iter()
        .any(|start| text.lines().any(|line| line.starts_with(start) && !line.contains(';')));
    if has_line(">>> Performing Cluster Check") || has_line("slots:") || text.contains(" slots | ")
    {
        Some(FileError::ClusterCheck)
    } else if has_line("kind: ConfigMap") && !nginx::recognises(text) {
        Some(FileError::ConfigMap)
    } else if has_section && ["server ", "balance ", "bind ", "mode "].into_iter().any(has_line) {
        Some(FileError::Haproxy)
    } else {
        None
    }
}

/// JSON is YAML too, so a pool may be written in it. Other JSON has no pool, whatever its `servers`.
fn blame_json(text: &str, error: Located<FileError>) -> Located<FileError> {
    let has_no_pool = matches!(
        error.error,
        FileError::NoNodes
            | FileError::Yaml(_)
            | FileError::BadServer(_)
            | FileError::Unexpected(_)
    );
    if has_no_pool && is_json(text) { FileError::Json.into() } else { error }
}

/// With line feeds for line ends, and without the fences of a block that was copied from Markdown.
fn as_saved(text: &str) -> String {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    lines.flat_map(|line| [if line.starts_with("```") { "" } else { line }, "\n"]).collect()
}

/// With an empty line in place of a prompt above the text, and of one below it.
fn without_prompts(text: &str) -> String {
    let numbered = || text.lines().enumerate();
    let prompts = prompts::around(numbered());
    let kept = |(index, line)| [if prompts.contains(&index) { "" } else { line }, "\n"];
    numbered().flat_map(kept).collect()
}

/// Takes what it reads out of `budget`.
fn read_whole(source: impl Read, budget: &mut usize) -> Result<Vec<u8>> {
    let decoder = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source);
    let mut bytes = vec![];
    decoder.take(*budget as u64 + 1).read_to_end(&mut bytes).map_err(FileError::Io)?;
    *budget = budget
        .checked_sub(bytes.len())
        .ok_or(FileError::TooLarge { mebibytes: MAX_BYTES >> 20 })?;
    Ok(bytes)
}

/// The pool that is asked for, or else the only one.
fn choose_pool<T>(mut pools: Vec<(String, T)>, wanted: Option<&str>) -> Result<(String, T)> {
    let names = Vec::from_iter(pools.iter().map(|(name, _)| name.clone()));
    if let Some(wanted) = wanted {
        pools.retain(|(name, _)| name == wanted || name.is_empty());
    }
    match wanted {
        _ if pools.len() == 1 => Ok(pools.remove(0)),
        _ if names.is_empty() => Err(FileError::NoNodes.into()),
        Some(wanted) if pools.is_empty() => Err(FileError::NoSuchPool(wanted.into(), names).into()),
        _ => Err(FileError::WhichPool(names).into()),
    }
}

/// The first placeholder of a template that has not been filled in.
fn template_in(text: &str) -> Option<&str> {
    let brackets = [("{{", "}}"), ("{%", "%}"), ("<%", "%>"), ("${", "}")];
    let bracketed = brackets.into_iter().find_map(|(open, close)| {
        let rest = &text[text.find(open)?..];
        Some(&rest[..rest[open.len()..].find(close)? + open.len() + close.len()])
    });
    bracketed.or_else(|| ["%", "@", "__"].into_iter().find_map(|mark| marked_name(text, mark)))
}

/// `%HOST%`, `@HOST@` or `__HOST__`, but not the `%C3%` of an escape or the `__b__` of `a__b__c`.
fn marked_name<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    text.match_indices(mark).find_map(|(start, _)| {
        let (name, _) = text[start + mark.len()..].split_once(mark)?;
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
            && !name.bytes().all(|b| b.is_ascii_hexdigit());
        let is_in_word = text[..start].ends_with(char::is_alphanumeric);
        let has_lower_case = name.contains(char::is_lowercase);
        (is_name && !(is_in_word && has_lower_case))
            .then(|| &text[start..start + name.len() + 2 * mark.len()])
    })
}

/// Collects nodes, and blames the line of one that no cluster would take.
#[derive(Default)]
struct Listing {
    nodes: Vec<Node>,
    first_lines: HashMap<String, usize>,
}

impl Listing {
    fn push(&mut self, node: Node, line: usize) -> Result<()> {
        if let Some(first_line) = self.first_lines.insert(node.name.clone(), line) {
            return Err(FileError::Duplicate { name: node.name, first_line }.at(line));
        }
        let blame = |error| FileError::Refused(error).at(line);
        engine::Limit::Nodes.check(self.nodes.len() as u64 + 1).map_err(blame)?;
        node.check().map_err(blame)?;
        self.nodes.push(node);
        Ok(())
    }
}

/// Whether a file that may be faulty is nginx's all the same.
pub fn is_nginx(bytes: &[u8]) -> bool {
    nginx::recognises(&String::from_utf8_lossy(bytes))
}
