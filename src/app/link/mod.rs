//! A snapshot in a page's address: `#change=kill C&view=cache`, or `#lesson=ring&step=5`.
//! `docs/links.md` lists the parts.

mod keys;
pub(super) mod reading;
mod shelf;

use std::sync::Arc;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use serde::de::DeserializeOwned;

pub(super) use keys::names_keys;
pub use shelf::Shelf;

use super::language::{quoted, written};
use super::lesson::{COURSE, Player, inline};
use super::{
    Action, App, Command, CommandError, KeyOrigin, Mode, Session, Setup, Show, Snapshot, Start,
    State, View, condensed,
};
use crate::engine::Keys;
use crate::text::{Lang, shorten};

/// What a browser would escape itself, what parts the parts, and what mail programs stumble on.
const ESCAPED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'`')
    .add(b'&')
    .add(b'#')
    .add(b'%')
    .add(b'\\')
    .add(b'{')
    .add(b'}')
    .add(b'[')
    .add(b']');
/// A longer history is cut to the steps that the picture depends on.
const MOST_STEPS: usize = 20;

type Parameter = (&'static str, String);

pub fn of(app: &App, shelf: &mut Shelf) -> String {
    let mut parts = vec![];
    if app.lang() == Lang::Zh {
        parts.push(("lang", "zh".into()));
    }
    // What is only previewed is no part of a link, so a held slider must not hide the exercise.
    if let Mode::Practising(practice) = app.mode()
        && !app.session().has_left_script()
    {
        parts.push(("practice", practice.seed.to_string()));
    } else if let Some(lesson) = app.player().and_then(|player| of_lesson(app, player, shelf)) {
        parts.extend(lesson);
    } else {
        parts.extend(of_session(app.session(), shelf));
    }
    let escaped =
        |(name, value): &Parameter| format!("{name}={}", utf8_percent_encode(value, ESCAPED));
    Vec::from_iter(parts.iter().map(escaped)).join("&")
}

/// The slide, and then whatever has been done since.
fn of_lesson(app: &App, player: &Player, shelf: &Shelf) -> Option<Vec<Parameter>> {
    let name = match player.number {
        Some(number) => COURSE[number].0.into(),
        None => shelf.name_of(&player.lesson)?,
    };
    let mut parts = vec![("lesson", name), ("step", (player.at + 1).to_string())];
    if let Some(picked) = player.picked()
        && player.slide().revealed
    {
        parts.push(("answer", (picked + 1).to_string()));
    }
    let session = app.session();
    parts.extend(of_steps(session.as_scripted().clone(), &condensed(session.unscripted())));
    Some(parts)
}

fn of_session(session: &Session, shelf: &mut Shelf) -> Vec<Parameter> {
    let snapshot = snapshot_of(session);
    let files = session.files();
    let mut parts = of_start(&snapshot.start, &files.keys, shelf);
    parts.extend(files.proxy.as_ref().map(|proxy| ("read", reading::written(proxy))));
    let mut steps = of_steps(State::new(snapshot.start), &snapshot.steps);
    // The one step that only changes the view has a part of its own, which people can edit.
    for (part, step) in steps.iter_mut().zip(&snapshot.steps) {
        if let [Command::Show(Show::View(view))] = step[..] {
            *part = ("view", view.to_string());
        }
    }
    parts.extend(steps);
    parts
}

fn snapshot_of(session: &Session) -> Snapshot {
    let state = session.committed();
    if state.history.len() > MOST_STEPS {
        let shortest = Snapshot::shortest(state);
        // Placing a key by hand turns all the keys into ones that a start would spell out.
        let first_keys = &session.origin().keys;
        if shortest.start.keys == *first_keys || keys::is_carried(first_keys, &session.files().keys)
        {
            return shortest;
        }
    }
    Snapshot::of_history(state)
}

fn of_start(setup: &Setup, origin: &KeyOrigin, shelf: &mut Shelf) -> Vec<Parameter> {
    let is_carried = keys::is_carried(&setup.keys, origin);
    let usual = Setup::usual();
    let keys = if is_carried { setup.keys.clone() } else { usual.keys.clone() };
    let told = Setup { cluster: setup.cluster.clone(), keys };
    let mut parts = vec![];
    if told != usual {
        parts.push(("start", inline(&Start::of(&told))));
    }
    if let KeyOrigin::Missing(name) = origin {
        parts.push(("keys", name.clone()));
    } else if !is_carried {
        parts.extend(shelf.add_keys(&setup.keys, origin.clone()).map(|name| ("keys", name)));
    }
    parts
}

/// A part for each step from `state`: in the prompt's words, or else as a lesson would have it.
fn of_steps(mut state: State, steps: &[Vec<Command>]) -> Vec<Parameter> {
    let mut parts = vec![];
    for step in steps {
        let only_shows = step.iter().all(|command| matches!(command, Command::Show(_)));
        parts.push(match written(step, &state.setup().cluster) {
            Some(line) if only_shows => ("show", line),
            Some(line) => ("change", line),
            None => ("do", inline(step)),
        });
        state.run(step).expect("these steps have been run before");
    }
    parts
}

/// The value of a link's part, as it is written.
fn part<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    link.split('&').find_map(|part| part.strip_prefix(name)?.strip_prefix('='))
}

/// The keys that a link names and leaves out, if they are here.
pub fn keys_left_out<'a>(link: &str, shelf: &'a Shelf) -> Option<&'a Keys> {
    Some(&shelf.keys(part(link, "keys")?)?.keys)
}

/// What someone who passes a link on should know: what it leaves out, and what it gives away.
pub fn caveats(link: &str, lang: Lang) -> Vec<String> {
    let mut caveats = vec![];
    if part(link, "keys").is_some() {
        caveats.push(lang.link_leaves_keys_out());
    }
    if part(link, "lesson").is_some_and(|name| COURSE.iter().all(|(own, _)| *own != name)) {
        caveats.push(lang.link_leaves_lesson_out());
    }
    if part(link, "read").is_some() {
        caveats.push(lang.link_has_configuration());
    }
    caveats
}

/// The app that a link describes, with the language and the theme of the one that is running.
pub fn open(link: &str, running: &App, shelf: &Shelf) -> Result<App, String> {
    let app = running.renewed(Setup::usual());
    let mut reader = LinkReader { app, shelf, view: None };
    for part in link.split('&').filter(|part| !part.is_empty()) {
        let lang = reader.app.lang();
        reader.take(part).map_err(|refusal| match refusal {
            Refusal::NoLesson(name) => lang.link_lacks_lesson(shorten(&name, 40)),
            Refusal::Unknown => {
                let part = percent_decode_str(part).decode_utf8_lossy();
                lang.damaged_link(lang.unknown_part(shorten(&part, 40)))
            }
            Refusal::Command(error @ CommandError::TooMuchForAPage) => {
                lang.sentence(error.words(lang))
            }
            Refusal::Command(error) => lang.damaged_link(lang.sentence(error.words(lang))),
        })?;
    }
    let LinkReader { mut app, view, .. } = reader;
    // A trace that comes after the view may have left it.
    if let Some(view) = view
        && app.state().traced().is_some()
        && ![view, View::Chord].contains(&app.state().view)
    {
        app.update(Action::run(Show::View(view)));
    }
    Ok(app)
}

struct LinkReader<'a> {
    app: App,
    shelf: &'a Shelf,
    view: Option<View>,
}

enum Refusal {
    Unknown,
    NoLesson(String),
    Command(CommandError),
}

impl From<CommandError> for Refusal {
    fn from(error: CommandError) -> Self {
        Self::Command(error)
    }
}

impl LinkReader<'_> {
    fn take(&mut self, part: &str) -> Result<(), Refusal> {
        let (name, value) = part.split_once('=').unwrap_or((part, ""));
        let value = percent_decode_str(value).decode_utf8().map_err(|_| Refusal::Unknown)?;
        let action = match name {
            "start" => {
                self.begin(from_toml::<Start>(&value)?.setup(Default::default())?);
                return Ok(());
            }
            "keys" => {
                self.begin_with_keys(&value);
                return Ok(());
            }
            "read" => {
                let proxy = reading::read(&value).ok_or(Refusal::Unknown)?;
                self.app.session.files_mut().proxy = Some(Arc::new(proxy));
                return Ok(());
            }
            "lang" => Action::SetLanguage(value.parse().map_err(|_| Refusal::Unknown)?),
            "lesson" => match COURSE.iter().position(|(name, _)| *name == value) {
                Some(number) => Action::Choose(number),
                None => match self.shelf.lesson(&value) {
                    Some(lesson) => Action::Present(Box::new(lesson.clone())),
                    None => return Err(Refusal::NoLesson(value.into())),
                },
            },
            "practice" => Action::Practise(value.parse().map_err(|_| Refusal::Unknown)?),
            "answer" => match value.parse::<usize>() {
                Ok(number @ 1..) => Action::Answer(number - 1),
                _ => return Err(Refusal::Unknown),
            },
            // A link begins in the Ring view, so this part never means to leave Chord for it.
            "view"
                if value.eq_ignore_ascii_case("ring") && self.app.state().view == View::Chord =>
            {
                return Ok(());
            }
            "step" | "view" => Action::Line(format!("{name} {}", quoted(&value))),
            "change" | "show" => Action::Line(value.into()),
            "do" => Action::Do(from_toml(&value)?),
            _ => return Err(Refusal::Unknown),
        };
        self.app.act(action)?;
        if name == "view" {
            self.view = Some(self.app.state().view);
        }
        Ok(())
    }

    fn begin_with_keys(&mut self, name: &str) {
        let (keys, origin) = match self.shelf.keys(name) {
            Some(shelved) => (shelved.keys.clone(), shelved.origin.clone()),
            None => (keys::stand_ins(), KeyOrigin::Missing(name.into())),
        };
        self.begin(Setup { cluster: self.app.state().setup().cluster.clone(), keys });
        self.app.session.files_mut().keys = origin;
    }

    fn begin(&mut self, setup: Setup) {
        self.app = self.app.renewed(setup);
    }
}

fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, CommandError> {
    let value = toml::de::ValueDeserializer::parse(text).and_then(T::deserialize);
    value.map_err(|error| CommandError::Text(error.message().into()))
}
