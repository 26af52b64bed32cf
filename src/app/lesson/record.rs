//! What the user has done, as a lesson file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{FORMAT, MAX_BYTES, Start};
use crate::app::{App, Command, NodeSpec, Setup, Show};
use crate::engine::{KeyList, KeySource};

/// A lesson, and the files that must be written beside it.
pub struct Recording {
    pub text: String,
    /// The text of a `.nodes` file, for nodes that do not fit in the lesson.
    pub nodes: Option<String>,
    /// For a `.keys` file: keys that do not fit in the lesson, or are not text.
    pub keys: Option<Arc<KeyList>>,
    /// The steps were too many for one lesson, so only the last change and the screen were kept.
    pub shortened: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NodeFile {
    pub nodes: Vec<NodeSpec>,
}

impl App {
    /// Side files are called `stem` and their extension. There is no recording only if the pinned
    /// keys alone pass the limit of a lesson.
    pub fn record(&self, stem: &str) -> Option<Recording> {
        let (state, history) = (self.state(), &self.state().history);
        let whole =
            self.session.log().chunk_by(replaces).filter_map(<[_]>::last).cloned().collect();
        let shown = || state.shown().into_iter().map(Command::from);
        let last_change = || {
            let before = history.before().filter(|_| !history.undone())?;
            let edits = history.edits().iter().cloned().map(Command::from);
            self.fit(stem, before, vec![edits.chain(shown()).collect()])
        };
        self.fit(stem, self.session.origin(), whole).or_else(|| {
            let short =
                last_change().or_else(|| self.fit(stem, state.setup(), vec![shown().collect()]))?;
            Some(Recording { shortened: true, ..short })
        })
    }

    /// Moves first the keys and then the nodes to files of their own, until the lesson fits.
    fn fit(&self, stem: &str, origin: &Setup, steps: Vec<Vec<Command>>) -> Option<Recording> {
        let list =
            if let KeySource::Listed(list) = origin.keys.source() { Some(list) } else { None };
        let embeddable = list.is_none_or(|list| can_embed(list));
        let tries = [(false, false), (false, true), (true, false), (true, true)].into_iter();
        tries
            .filter(|&(_, keys_apart)| if keys_apart { list.is_some() } else { embeddable })
            .find_map(|(nodes_apart, keys_apart)| {
                let file = |apart: bool, kind: &str| apart.then(|| format!("{stem}.{kind}"));
                let text = self.write(
                    Start::of(origin, file(nodes_apart, "nodes"), file(keys_apart, "keys")),
                    &steps,
                );
                let nodes =
                    || toml::to_string_pretty(&NodeFile { nodes: NodeSpec::list(&origin.cluster) });
                (text.len() <= MAX_BYTES).then(|| Recording {
                    text,
                    nodes: nodes_apart.then(|| nodes().expect("nodes are a table")),
                    keys: if keys_apart { list.cloned() } else { None },
                    shortened: false,
                })
            })
    }

    fn write(&self, start: Start, steps: &[Vec<Command>]) -> String {
        #[derive(Serialize)]
        struct Head {
            format: u32,
            title: String,
            start: Start,
        }
        let head = Head { format: FORMAT, title: self.lang.recording_title(), start };
        let head = toml::to_string_pretty(&head).expect("a start is a table");
        let mut text = format!("# {}\n{head}\n[[step]]\n", self.lang.recording_note());
        for commands in steps.iter().filter(|commands| !commands.is_empty()) {
            text += "\n[[step]]\ndo = ";
            commands
                .serialize(toml::ser::ValueSerializer::new(&mut text))
                .expect("commands are values");
            text += "\n";
        }
        text
    }
}

/// A run of selections or of zooms is one step, which keeps its last.
#[expect(clippy::ptr_arg, reason = "chunk_by passes the log's own items")]
fn replaces(earlier: &Vec<Command>, later: &Vec<Command>) -> bool {
    matches!(
        (&earlier[..], &later[..]),
        ([Command::Show(Show::Select(_))], [Command::Show(Show::Select(_))])
            | ([Command::Show(Show::Zoom(_))], [Command::Show(Show::Zoom(_))])
    )
}

fn can_embed(list: &KeyList) -> bool {
    let mut size = 0;
    list.iter().all(|(key, _)| {
        size += key.len();
        size < MAX_BYTES && str::from_utf8(key).is_ok()
    })
}
