//! What the user has done, as a lesson file.

use std::sync::Arc;

use serde::Serialize;

use super::{FORMAT, MAX_BYTES, Start};
use crate::app::{App, Command};
use crate::engine::{KeyList, KeySource};

pub struct Recording {
    pub text: String,
    /// Keys that are too many for the lesson file or are not text, and must be written beside it.
    pub keys: Option<Arc<KeyList>>,
}

impl App {
    /// `keys_file` is the name to use if the keys need a file of their own. There is no recording
    /// if it would pass the size limit of a lesson even so.
    pub fn record(&self, keys_file: &str) -> Option<Recording> {
        let fitting =
            |keys_file| Some(self.write(keys_file)).filter(|text| text.len() <= MAX_BYTES);
        let KeySource::Listed(list) = self.origin.keys.source() else {
            return fitting(None).map(|text| Recording { text, keys: None });
        };
        let mut size = 0;
        let embeddable = list.iter().all(|(key, _)| {
            size += key.len();
            size < MAX_BYTES && str::from_utf8(key).is_ok()
        });
        let embedded =
            embeddable.then(|| fitting(None)).flatten().map(|text| Recording { text, keys: None });
        embedded.or_else(|| {
            Some(Recording { text: fitting(Some(keys_file.into()))?, keys: Some(list.clone()) })
        })
    }

    fn write(&self, keys_file: Option<String>) -> String {
        #[derive(Serialize)]
        struct Head {
            format: u32,
            title: String,
            start: Start,
        }
        let head = Head {
            format: FORMAT,
            title: self.lang.recording_title(),
            start: Start::of(&self.origin, keys_file),
        };
        let head = toml::to_string_pretty(&head).expect("a start is a table");
        let mut text = format!("# {}\n{head}\n[[step]]\n", self.lang.recording_note());

        // A run of selections or of zooms is one step, which keeps its last.
        let same_kind = |a: &Vec<Command>, b: &Vec<Command>| {
            matches!(
                (&a[..], &b[..]),
                ([Command::Select(_)], [Command::Select(_)])
                    | ([Command::Zoom(_)], [Command::Zoom(_)])
            )
        };
        for commands in
            self.log.chunk_by(same_kind).filter_map(<[_]>::last).filter(|it| !it.is_empty())
        {
            text += "\n[[step]]\ndo = ";
            commands
                .serialize(toml::ser::ValueSerializer::new(&mut text))
                .expect("commands are values");
            text += "\n";
        }
        text
    }
}
