//! The files that a session was opened from. They are part of the session, so undo, links and copies
//! treat them as they do its cluster.

use std::sync::Arc;

use crate::input::{KeyFormat, Proxy};

#[derive(Clone, Debug, Default)]
pub struct OpenFiles {
    /// What the node file says of a log, if it is an nginx configuration.
    pub proxy: Option<Arc<Proxy>>,
    pub keys: KeyOrigin,
    /// The last key file that could not be read. It may be a log that waits for its configuration.
    pub unread: Option<KeyFile>,
    /// If the session is that of a link whose key file has since been opened, how many steps it then had.
    pub completed_at: Option<usize>,
}

/// Where the keys that a session begins with came from.
#[derive(Clone, Debug, Default)]
pub enum KeyOrigin {
    /// From no file: ringlab made them, or a lesson or a link listed them.
    #[default]
    Start,
    File(KeyFile),
    /// From inside a saved copy of the page, because its link left them out.
    Copy,
    /// They stand in for keys that a link left out, and knows by this name.
    Missing(String),
}

/// It is kept whole, because what its lines mean depends on the configuration, which may come later.
#[derive(Clone, Debug)]
pub struct KeyFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
    /// `Log` once it is known to be one, so that it is never read as anything else.
    pub format: KeyFormat,
}

impl OpenFiles {
    pub fn key_file(&self) -> Option<&KeyFile> {
        if let KeyOrigin::File(file) = &self.keys { Some(file) } else { None }
    }

    /// The name of the keys that a link left out, while others stand in for them.
    pub fn missing_keys(&self) -> Option<&str> {
        if let KeyOrigin::Missing(name) = &self.keys { Some(name) } else { None }
    }
}
