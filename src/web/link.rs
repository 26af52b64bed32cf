//! The state in the page's address: `#change=kill C&view=cache`, or `#lesson=ring&step=5`.
//! `docs/page.md` lists the parts.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::files::Files;
use crate::app::Start;
use crate::app::language::{quoted, written};
use crate::app::lesson::COURSE;
use crate::app::{Action, App, Command, Edit, Focus, Notice, Setup, Show, State, Travel, View};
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
/// A longer history is cut to its last change.
const MOST_STEPS: usize = 20;

type Part = (&'static str, String);

pub fn of(app: &App, files: &Files) -> String {
    let scripted =
        app.player().filter(|_| app.improvised().len() <= MOST_STEPS).and_then(|player| {
            let name = player
                .number
                .map(|number| COURSE[number].0)
                .or_else(|| files.name_of(&player.lesson))?;
            let since = app
                .improvised()
                .iter()
                .filter(|_| app.is_improvising())
                .map(|step| Some(("change", written(step, &app.state().setup().cluster)?)));
            [("lesson", name.into()), ("step", (player.at + 1).to_string())]
                .map(Some)
                .into_iter()
                .chain(since)
                .collect()
        });
    let mut parts = Vec::from_iter((app.lang() == Lang::Zh).then(|| ("lang", "zh".into())));
    let practice = app.practice().map(|practice| vec![("practice", practice.seed.to_string())]);
    parts.extend(
        practice
            .or(scripted)
            .unwrap_or_else(|| [history(app.state()), shown(app.state())].concat()),
    );
    Vec::from_iter(
        parts.iter().map(|(name, value)| format!("{name}={}", utf8_percent_encode(value, ESCAPED))),
    )
    .join("&")
}

fn word(value: &toml::Value) -> String {
    value.as_str().map_or(value.to_string(), quoted)
}

/// The whole history if it is short and can be written, or else as much of its end as can.
fn history(state: &State) -> Vec<Part> {
    let from = |first: &Setup, steps: &[&[Edit]]| {
        let commands = |edits: &[Edit]| Vec::from_iter(edits.iter().cloned().map(Command::from));
        let change = |edits: &&[Edit]| Some(("change", written(&commands(edits), &first.cluster)?));
        let changes = steps.iter().filter(|edits| !edits.is_empty()).map(change);
        Some([start(first), Option::from_iter(changes)?].concat())
    };
    let ((first, steps), (before, last)) = (state.history.path(), state.history.last_step());
    let steps = Vec::from_iter(steps.take(MOST_STEPS + 1));
    let whole = (steps.len() <= MOST_STEPS).then(|| from(first, &steps)).flatten();
    whole.or_else(|| from(before, &[last])).unwrap_or_else(|| start(state.setup()))
}

fn start(setup: &Setup) -> Vec<Part> {
    let is_file = setup.has_own_keys() && setup.keys.len() > 100;
    let told = if is_file {
        Setup { cluster: setup.cluster.clone(), ..Setup::usual() }
    } else {
        setup.clone()
    };
    let table = (told != Setup::usual())
        .then(|| toml::Value::try_from(Start::of(&told, None, None)).ok())
        .flatten();
    table
        .map(|table| ("start", table.to_string()))
        .into_iter()
        .chain(is_file.then(|| ("keys", "file".into())))
        .collect()
}

/// The view, and then whatever else is not as it would be anyway.
fn shown(state: &State) -> Vec<Part> {
    let usual = State::new(state.setup().clone()).shown();
    let matters = |show: &Show| match show {
        Show::Select(_) => state.focus == Focus::Selection,
        Show::View(_) => false,
        show => !usual.contains(show),
    };
    let is_settled = state.history.before().is_none() && !state.history.last_step().1.is_empty();
    let shows = state.shown().into_iter().filter(matters).map(Command::from);
    let commands =
        Vec::from_iter(is_settled.then(|| Travel::Settle.into()).into_iter().chain(shows));
    let view = toml::Value::try_from(state.view).ok().filter(|_| state.view != View::Ring);
    view.map(|view| ("view", word(&view)))
        .into_iter()
        .chain(
            written(&commands, &state.setup().cluster)
                .filter(|line| !line.is_empty())
                .map(|line| ("show", line)),
        )
        .collect()
}

/// A link that is damaged leaves the app as it was.
pub fn open(link: &str, app: &mut App, files: &Files) -> Result<(), String> {
    let (mut next, lang) = (App::new(Setup::usual(), app.lang(), app.shade()), app.lang());
    let (mut view, mut lacks_keys) = (None, false);
    for part in link.split('&').filter(|part| !part.is_empty()) {
        let (name, value) = part.split_once('=').unwrap_or((part, ""));
        let unknown = || {
            lang.damaged_link(
                lang.unknown_part(shorten(&percent_decode_str(part).decode_utf8_lossy(), 40)),
            )
        };
        let value = percent_decode_str(value).decode_utf8().map_err(|_| unknown())?;
        let action = match name {
            "start" => {
                next = App::new(
                    setup_of(&value, lang).map_err(|cause| lang.damaged_link(cause))?,
                    next.lang(),
                    next.shade(),
                );
                continue;
            }
            "keys" => {
                lacks_keys = files.keys.is_none();
                let now = next.state().setup().clone();
                next = App::new(
                    Setup { keys: files.keys.clone().unwrap_or(now.keys), ..now },
                    next.lang(),
                    next.shade(),
                );
                continue;
            }
            "view" => {
                view = Some(format!("view {}", quoted(&value)));
                Action::Line(format!("view {}", quoted(&value)))
            }
            "lang" => Action::SetLanguage(value.parse().map_err(|_| unknown())?),
            "lesson" => COURSE
                .iter()
                .position(|(name, _)| *name == value)
                .map(Action::Choose)
                .or_else(|| files.named(&value))
                .ok_or_else(|| lang.link_lacks_lesson(shorten(&value, 40)))?,
            "practice" => Action::Practise(value.parse().map_err(|_| unknown())?),
            "step" => Action::Line(format!("step {}", quoted(&value))),
            "change" | "show" => Action::Line(value.into()),
            _ => return Err(unknown()),
        };
        next.update(action);
        if let Some(Notice::Problem(cause)) = next.notice() {
            return Err(lang.damaged_link(cause));
        }
    }
    // A trace would have left some views.
    if let Some(line) = view.filter(|_| next.state().traced().is_some()) {
        next.update(Action::Line(line));
    }
    if lacks_keys {
        next.update(Action::Notify(Notice::Info(next.lang().link_lacks_keys())));
    }
    *app = next;
    Ok(())
}

fn setup_of(table: &str, lang: Lang) -> Result<Setup, String> {
    let start = table.parse::<toml::Value>().and_then(toml::Value::try_into::<Start>);
    start
        .map_err(|error| error.message().to_owned())?
        .setup(Default::default())
        .map_err(|error| error.words(lang))
}
