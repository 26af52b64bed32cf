//! A snapshot as a lesson file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{FORMAT, MAX_BYTES, Start};
use crate::app::{Command, NodeSpec, Session, Snapshot, checksum};
use crate::engine::{KeyList, KeySource};
use crate::input::KeyFormat;
use crate::text::Lang;

/// A lesson, and the files that must be written beside it.
pub struct Recording {
    pub text: String,
    /// The text of a `.nodes` file, for nodes that do not fit in the lesson.
    pub nodes: Option<String>,
    /// For a `.keys` file: keys that do not fit in the lesson, or are not text.
    pub keys: Option<Arc<KeyList>>,
    /// The steps were too many for one lesson, so it begins later.
    pub shortened: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NodeSideFile {
    pub nodes: Vec<NodeSpec>,
}

impl NodeSideFile {
    fn text(&self) -> String {
        toml::to_string_pretty(self).expect("nodes are a table")
    }

    /// Of the names, which no release writes differently.
    pub fn checksum(&self) -> String {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        for node in &self.nodes {
            hasher.update(node.name().as_bytes());
            hasher.update(b"\n");
        }
        format!("{:08x}", hasher.digest() as u32)
    }
}

impl Recording {
    /// Side files are called `stem` and their extension. There is no recording only if the pinned
    /// keys alone pass the limit of a lesson.
    pub fn of(session: &Session, stem: &str, lang: Lang) -> Option<Self> {
        let state = session.committed();
        let fit = |snapshot| Self::fitting(&snapshot, stem, lang);
        fit(Snapshot::of_log(session)).or_else(|| {
            let short = fit(Snapshot::shortest(state)).or_else(|| fit(Snapshot::of_cluster(state)));
            Some(Self { shortened: true, ..short? })
        })
    }

    /// Moves first the keys and then the nodes to files of their own, until the lesson fits.
    fn fitting(snapshot: &Snapshot, stem: &str, lang: Lang) -> Option<Self> {
        let setup = &snapshot.start;
        let steps = steps_text(&snapshot.steps);
        let list =
            if let KeySource::Listed(list) = setup.keys.source() { Some(list) } else { None };
        let mut starts = vec![];
        if list.is_none_or(|list| can_embed(list)) {
            starts.push((Start::of(setup), None));
        }
        if let Some(list) = list {
            let mut start = Start::without_keys(setup);
            start.keys_file = Some(format!("{stem}.keys"));
            start.keys_format = Some(KeyFormat::Saved);
            start.keys_checksum = Some(checksum(list));
            starts.push((start, Some(list.clone())));
        }
        let within_limit = |start: &Start, nodes, keys: &Option<Arc<KeyList>>| {
            let text = head_text(start, lang) + &steps;
            let recording = Self { text, nodes, keys: keys.clone(), shortened: false };
            (recording.text.len() <= MAX_BYTES).then_some(recording)
        };
        starts.iter().find_map(|(start, keys)| within_limit(start, None, keys)).or_else(|| {
            let nodes = NodeSideFile { nodes: NodeSpec::list(&setup.cluster) };
            starts.iter().find_map(|(start, keys)| {
                let mut start = start.clone().without_nodes();
                start.nodes_file = Some(format!("{stem}.nodes"));
                start.nodes_checksum = Some(nodes.checksum());
                within_limit(&start, Some(nodes.text()), keys)
            })
        })
    }
}

/// With a first step that shows the start.
fn head_text(start: &Start, lang: Lang) -> String {
    #[derive(Serialize)]
    struct Head<'a> {
        format: u32,
        title: String,
        start: &'a Start,
    }
    let head = Head { format: FORMAT, title: lang.recording_title(), start };
    let head = toml::to_string_pretty(&head).expect("a start is a table");
    format!("# {}\n{head}\n[[step]]\n", lang.recording_note())
}

fn steps_text(steps: &[Vec<Command>]) -> String {
    String::from_iter(steps.iter().map(|step| format!("\n[[step]]\ndo = {}\n", inline(step))))
}

/// A value as TOML, on one line.
pub fn inline(value: &impl Serialize) -> String {
    let mut text = String::new();
    value.serialize(toml::ser::ValueSerializer::new(&mut text)).expect("it is a TOML value");
    text
}

fn can_embed(list: &KeyList) -> bool {
    let mut size = 0;
    list.iter().all(|(key, _)| {
        size += key.len();
        size < MAX_BYTES && str::from_utf8(key).is_ok()
    })
}
