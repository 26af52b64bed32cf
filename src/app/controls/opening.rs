//! Opening a node file or a key file in the page. A file that is accepted begins a session, over the
//! one that undo returns to. A file that is refused changes nothing on screen.

use std::sync::Arc;

use crate::app::model::open_files::{KeyFile, KeyOrigin, OpenFiles};
use crate::app::{App, Layer, Notice, Session, Setup, Show, Snapshot, link};
use crate::input::{FileError, KeyFormat, KeyReader, NoIncludes, Note, Proxy, read_nodes};
use crate::text::Lang;

/// More notes on how files were read would crowd out the picture.
const MOST_NOTES: usize = 3;

#[derive(Clone, Debug)]
pub struct NewFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
    pub holds: Holds,
}

#[derive(Clone, Debug)]
pub enum Holds {
    /// `pool` picks one of several upstreams or pools.
    Nodes {
        pool: Option<String>,
    },
    Keys,
}

/// What files have been read as, before it is put on screen.
#[derive(Clone)]
struct Opening {
    setup: Setup,
    files: OpenFiles,
    notes: Vec<String>,
}

impl Opening {
    fn of_nodes(name: &str, bytes: &[u8], pool: Option<&str>, lang: Lang) -> Result<Self, String> {
        let file = read_nodes(bytes, pool, &NoIncludes).map_err(|error| match &error.error {
            FileError::Included(_, cause) if matches!(cause.error, FileError::Io(_)) => {
                lang.located(name, error.line, lang.page_has_no_includes())
            }
            _ => lang.file_error(name, &error),
        })?;
        let settings = file.config.as_ref().map(|config| config.settings).unwrap_or_default();
        let cluster = file
            .cluster(settings)
            .map_err(|error| lang.in_file(name, lang.engine_error(&error)))?;
        let setup = Setup { cluster, ..Setup::usual() };
        setup.check_room().map_err(|error| lang.in_file(name, error.words(lang)))?;
        let files =
            OpenFiles { proxy: file.proxy().cloned().map(Arc::new), ..OpenFiles::default() };
        Ok(Self { setup, files, notes: worded(name, &file.notes, lang) })
    }

    /// The same cluster, with the keys that this file gives under its configuration.
    fn with_keys(&self, file: &KeyFile, lang: Lang) -> Result<Self, String> {
        let name = &file.name;
        let blame = |error| lang.file_error(name, &error);
        let proxy = self.files.proxy.clone();
        let mut reader =
            KeyReader::new(&file.bytes[..], file.format, proxy.as_deref()).map_err(blame)?;
        let mut setup =
            Setup { cluster: self.setup.cluster.clone(), keys: reader.keys().map_err(blame)? };
        let mut file = file.clone();
        if reader.format() == KeyFormat::Log {
            file.format = KeyFormat::Log;
        } else {
            setup.place_listed_keys().map_err(|error| lang.in_file(name, error.words(lang)))?;
        }
        setup.check_room().map_err(|error| lang.in_file(name, error.words(lang)))?;
        let files = OpenFiles { proxy, keys: KeyOrigin::File(file), ..OpenFiles::default() };
        let notes = [worded(name, &reader.notes(), lang), self.notes.clone()].concat();
        Ok(Self { setup, files, notes })
    }
}

fn worded(file: &str, notes: &[Note], lang: Lang) -> Vec<String> {
    notes.iter().map(|note| lang.in_file(file, lang.file_note(note))).collect()
}

impl App {
    pub(in crate::app) fn open(&mut self, NewFile { name, bytes, holds }: NewFile) {
        let outcome = match holds {
            Holds::Nodes { pool } => Opening::of_nodes(&name, &bytes, pool.as_deref(), self.lang)
                .and_then(|opening| self.open_nodes(opening)),
            Holds::Keys => self.open_keys(KeyFile { name, bytes, format: KeyFormat::Auto }),
        };
        if let Err(words) = outcome {
            self.notice = Some(Notice::Problem(words));
        }
    }

    fn open_keys(&mut self, file: KeyFile) -> Result<(), String> {
        let setup = self.state().setup().clone();
        let files = self.own_session().files().clone();
        let mut notes = vec![];
        if files.missing_keys().is_some() {
            notes.push(self.lang.other_keys_than_link());
        }
        match (Opening { setup, files, notes: vec![] }).with_keys(&file, self.lang) {
            Ok(mut opening) => {
                opening.notes.splice(..0, notes);
                self.show_opening(opening);
                Ok(())
            }
            Err(words) => {
                self.own_session().files_mut().unread = Some(file);
                Err(words)
            }
        }
    }

    /// The user's keys go with the new nodes. If their file cannot be read under the new
    /// configuration, the nodes open without it, and the error says why.
    fn open_nodes(&mut self, mut opening: Opening) -> Result<(), String> {
        let lang = self.lang;
        let is_exploring = self.is_exploring();
        let own = self.own_session();
        if let Some(proxy) = &opening.files.proxy
            && is_exploring
            && is_being_completed_by(own, proxy)
        {
            own.files_mut().proxy = Some(proxy.clone());
            return Ok(());
        }
        let files = own.files().clone();
        if opening.files.proxy.is_some()
            && let Some(unread) = &files.unread
            && let Ok(opening) = opening.with_keys(unread, lang)
        {
            self.show_opening(opening);
            return Ok(());
        }
        let mut outcome = Ok(());
        match files.keys {
            KeyOrigin::File(file) => match opening.with_keys(&file, lang) {
                Ok(with_keys) => opening = with_keys,
                Err(words) => {
                    opening.files.unread = Some(file);
                    outcome = Err(words);
                }
            },
            KeyOrigin::Start | KeyOrigin::Copy if has_keys_to_keep(own.origin()) => {
                opening.setup.keys = own.origin().keys.clone();
                opening.files.keys = files.keys;
            }
            KeyOrigin::Start | KeyOrigin::Copy | KeyOrigin::Missing(_) => {
                opening.files.unread = files.unread;
            }
        }
        self.show_opening(opening);
        outcome
    }

    /// The session that a file is opened over. While a lesson or an exercise is on screen, it is
    /// the one that was set aside.
    fn own_session(&mut self) -> &mut Session {
        let is_exploring = self.is_exploring();
        match self.set_aside.front_mut() {
            Some(session) if !is_exploring => session,
            Some(_) | None => &mut self.session,
        }
    }

    fn show_opening(&mut self, Opening { setup, files, mut notes }: Opening) {
        if !self.is_exploring() {
            self.return_to_own();
        }
        self.layer = Layer::Picture;
        if let Some(completed) = completed(&self.session, &setup, &files) {
            self.playback.cue(completed.cue());
            self.session = completed;
            return;
        }
        let has_repeats = setup.keys.with_repeats().is_some();
        self.session.open(setup, files);
        if has_repeats {
            self.session.run(vec![Show::Recorded.into()]).expect("any keys can be shown so");
        }
        self.playback.cue(None);
        notes.truncate(MOST_NOTES);
        if !notes.is_empty() {
            self.notice = Some(Notice::Info(notes.join("\n")));
        }
    }
}

/// The listed keys of a small circle, such as an exercise's, are places on that circle alone.
fn has_keys_to_keep(setup: &Setup) -> bool {
    setup.has_own_keys() && setup.cluster.settings().circle.is_none()
}

/// If these are the keys that a link left out, all that was done with their stand-ins, done with them.
fn completed(session: &Session, setup: &Setup, files: &OpenFiles) -> Option<Session> {
    files.key_file()?;
    let waiting = session.waiting_for_keys()?;
    if !link::names_keys(waiting.files().missing_keys()?, &setup.keys) {
        return None;
    }
    let mut snapshot = Snapshot::of_log(waiting);
    snapshot.start.keys = setup.keys.clone();
    let mut completed = snapshot.replay().ok()?;
    *completed.files_mut() =
        OpenFiles { completed_at: Some(completed.log().len()), ..files.clone() };
    Some(completed)
}

/// Whether this is a link's own configuration, opened just before its log or just after. It then
/// belongs to the link's picture, and must not start afresh without the link's changes.
fn is_being_completed_by(session: &Session, proxy: &Proxy) -> bool {
    let files = session.files();
    let is_from_link =
        files.missing_keys().is_some() || files.completed_at == Some(session.log().len());
    let is_same = |own: &Arc<Proxy>| link::reading::written(own) == link::reading::written(proxy);
    is_from_link && files.unread.is_none() && files.proxy.as_ref().is_some_and(is_same)
}
