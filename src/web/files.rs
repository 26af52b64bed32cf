//! Files that are opened in the page, and files that it gives for download.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde::Deserialize;

use crate::app::Start;
use crate::app::lesson::{Lesson, course};
use crate::app::{Action, App, NodeSpec, Notice, Setup, Show};
use crate::engine::Keys;
use crate::export::page::packed;
use crate::input::{KeyExpression, KeyFormat, KeyReader, NoIncludes, Note, read_nodes, write_keys};
use crate::ui::{self, Look, Theme};

#[derive(Deserialize)]
pub struct File {
    name: String,
    kind: Kind,
    pool: Option<String>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Lesson,
    /// A lesson that came inside the page, and waits in the menu.
    Kept,
    /// A lesson's `.keys` or `.nodes`.
    Beside,
    Nodes,
    Keys,
}

#[derive(Default)]
pub struct Files {
    lessons: Vec<(String, Lesson)>,
    beside: HashMap<String, Vec<u8>>,
    /// The last key file, which a link cannot carry.
    pub keys: Option<Keys>,
    /// What the last configuration hashes.
    expression: KeyExpression,
}

impl Files {
    pub fn lessons(&self) -> impl Iterator<Item = &Lesson> {
        self.lessons.iter().map(|(_, lesson)| lesson)
    }

    /// The file name of the user's lesson that is being presented.
    pub fn name_of(&self, lesson: &Lesson) -> Option<&str> {
        self.lessons.iter().find(|(_, own)| own.is_same_file(lesson)).map(|(name, _)| &**name)
    }

    pub fn named(&self, name: &str) -> Option<Action> {
        self.lesson(course().len() + self.lessons.iter().position(|(own, _)| own == name)?)
    }

    pub fn lesson(&self, index: usize) -> Option<Action> {
        match index.checked_sub(course().len()) {
            None => Some(Action::Choose(index)),
            Some(own) => Some(Action::Present(Box::new(self.lessons.get(own)?.1.clone()))),
        }
    }

    pub fn open(
        &mut self,
        File { name, kind, pool }: &File,
        bytes: &[u8],
        app: &App,
    ) -> Result<Vec<Action>, String> {
        let (lang, now) = (app.lang(), app.state().setup());
        let opened = |setup: Setup, notes: Vec<Note>| {
            let recorded = setup.keys.with_repeats().map(|_| Action::run(Show::Recorded));
            let notes = Vec::from_iter(
                notes.iter().take(3).map(|note| lang.in_file(name, lang.file_note(note))),
            );
            let notice =
                (!notes.is_empty()).then(|| Action::Notify(Notice::Info(notes.join("\n"))));
            Ok([Action::Open(Box::new(setup))].into_iter().chain(recorded).chain(notice).collect())
        };
        match kind {
            Kind::Beside => {
                self.beside.insert(name.clone(), bytes.into());
                Ok(vec![])
            }
            Kind::Lesson | Kind::Kept => {
                let beside = |file: &str| match self.beside.get(file) {
                    Some(bytes) => Ok(Box::new(Cursor::new(bytes.clone())) as Box<dyn Read>),
                    None => Err(io::ErrorKind::NotFound.into()),
                };
                let lesson = Lesson::read(bytes, &beside)
                    .map_err(|it| lang.located(name, it.line, it.error.words(lang)))?;
                self.lessons.retain(|(own, _)| own != name);
                self.lessons.push((name.clone(), lesson));
                Ok(Vec::from_iter(self.named(name).filter(|_| *kind == Kind::Lesson)))
            }
            Kind::Nodes => {
                let file = read_nodes(bytes, pool.as_deref(), &NoIncludes)
                    .map_err(|it| lang.file_error(name, &it))?;
                let config = file.config.unwrap_or_default();
                let start = Start::of_list(
                    file.nodes.iter().map(NodeSpec::from).collect(),
                    config.settings,
                    config.slots,
                );
                let setup = start
                    .setup(Default::default())
                    .map_err(|it| lang.in_file(name, it.words(lang)))?;
                self.expression = config.key.unwrap_or_default();
                opened(Setup { keys: self.keys.clone().unwrap_or(setup.keys), ..setup }, file.notes)
            }
            Kind::Keys => {
                let blame = |error| lang.file_error(name, &error);
                let mut reader = KeyReader::new(bytes, KeyFormat::Auto, self.expression.clone())
                    .map_err(blame)?;
                let keys = self.keys.insert(reader.keys().map_err(blame)?).clone();
                opened(Setup { cluster: now.cluster.clone(), keys }, reader.notes())
            }
        }
    }
}

pub fn lesson_of(app: &App) -> Result<Vec<(String, String)>, String> {
    const STEM: &str = "ringlab-lesson";
    let recording =
        app.record(STEM).ok_or_else(|| app.lang().not_saved(app.lang().lesson_too_large(1)))?;
    let keys = recording.keys.map(|keys| {
        let mut bytes = vec![];
        write_keys(&keys, &mut bytes).expect("a vector takes any bytes");
        bytes
    });
    let files = [
        ("toml", Some(recording.text.into_bytes())),
        ("nodes", recording.nodes.map(String::into_bytes)),
        ("keys", keys),
    ];
    Ok(files
        .into_iter()
        .filter_map(|(kind, bytes)| Some((format!("{STEM}.{kind}"), packed(&bytes?))))
        .collect())
}

/// The picture with its words, as the terminal would save it.
pub fn screen_of(app: &App, picture: Rect) -> Vec<(String, String)> {
    let mut buffer = Buffer::empty(Rect { height: picture.height + 8, ..picture });
    ui::draw(app, Look::default(), &mut buffer);
    let svg = crate::export::svg(&buffer, &Theme::new(app.shade(), Look::default()));
    vec![("ringlab-screen.svg".into(), packed(svg.as_bytes()))]
}
