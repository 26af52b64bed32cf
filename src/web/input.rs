//! The page's messages, and the actions that its keys, pointer and buttons stand for.

use serde::Deserialize;
use strum::VariantArray;

use super::files::File;
use crate::app::keymap::Binding;
use crate::app::lesson::MenuEntry;
use crate::app::{
    Action, App, Dial, Direction, Effect, Grip, Key, Pointer, Pointing, Question, Shortcut, Show,
    Travel, View,
};
use crate::scene::Scene;
use crate::text::Lang;
use crate::views;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Message {
    Size(f64, f64),
    Tick(f64),
    Link(String),
    File(File),
    /// The files that came together have all been sent.
    Dropped(()),
    /// By its place among the built-in lessons and then the user's own.
    Lesson(usize),
    #[serde(untagged)]
    Input(Input),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Input {
    /// As `KeyboardEvent.key` names it.
    Key(String),
    /// A button, by its id.
    Press(String),
    Answer(usize),
    /// An entry of the app's own menu.
    Choose(usize),
    Line(String, usize),
    Down(f64, f64),
    Drag(f64, f64),
    Hover(f64, f64),
    Lift(()),
}

impl Input {
    pub fn action(self, app: &App, scene: &Scene) -> Option<Action> {
        match self {
            Self::Key(name) => app.action_for(key(&name)?),
            Self::Press(id) => button(&id, app),
            Self::Answer(choice) => Some(Action::Answer(choice)),
            Self::Choose(entry) => Some(Action::Choose(entry)),
            Self::Line(line, cursor) => Some(Action::Retype(line, cursor)),
            Self::Down(x, y) => Some(scene.click(Pointer { x, y })),
            Self::Drag(x, y) => scene.drag(Pointer { x, y }, app.is_sliding()),
            Self::Hover(x, y) => Some(Action::Point(Pointer { x, y })),
            Self::Lift(()) => Some(Action::Lift),
        }
    }
}

/// The shape of the pointer, which says what a press would do.
pub fn cursor(app: &App, scene: &Scene) -> &'static str {
    match app.pointing() {
        _ if app.hold().is_some() || app.is_sliding() => "grabbing",
        Some(Pointing::At(pointer)) => match scene.click(pointer) {
            Action::Point(_) => "default",
            Action::Grab(Grip::Place(_)) => "copy",
            Action::Grab(_) | Action::SetCount(_) => "grab",
            _ => "pointer",
        },
        Some(Pointing::Mark(_)) | None => "default",
    }
}

/// The keys that do something in a page.
pub fn help(lang: Lang) -> serde_json::Value {
    let needs_terminal = |action: &Action| {
        matches!(action, Action::Effect(Effect::Quit | Effect::Suspend | Effect::Repaint))
    };
    let has = |binding: &Binding| !binding.keys.iter().any(|(_, action)| needs_terminal(action));
    serde_json::json!(views::help(lang, has))
}

/// What the app's menu has besides lessons: each one's place there, and its name.
pub fn other_entries(app: &App) -> impl Iterator<Item = serde_json::Value> {
    app.menu().into_iter().enumerate().filter_map(|(index, entry)| match entry {
        MenuEntry::Lesson(_) => None,
        MenuEntry::Practice => Some(serde_json::json!([index, app.lang().practice()])),
        MenuEntry::Keep => Some(serde_json::json!([index, app.lang().keep_lesson()])),
        MenuEntry::Return => Some(serde_json::json!([index, app.lang().own_cluster()])),
    })
}

fn key(name: &str) -> Option<Key> {
    Some(match name {
        "Enter" => Key::Enter,
        "Escape" => Key::Esc,
        "Tab" => Key::Tab,
        "Backspace" => Key::Backspace,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        letter => Key::Char(letter.parse().ok()?),
    })
}

/// A button does the same whatever is open, where a key might be text.
fn button(id: &str, app: &App) -> Option<Action> {
    Some(match id {
        "add" => Action::Shortcut(Shortcut::AddNext),
        "kill" => Action::Shortcut(Shortcut::KillSelected),
        "revive" => Action::Shortcut(Shortcut::Revive),
        "fewer" => Action::Shortcut(Shortcut::Turn(Dial::Vnodes, Direction::Back)),
        "more" => Action::Shortcut(Shortcut::Turn(Dial::Vnodes, Direction::Forward)),
        "undo" => Action::run(Travel::Undo),
        "replay" => Action::PlayPause,
        "back" => Action::Slide(Direction::Back),
        "next" if app.is_exploring() => Action::Choose(0),
        "next" => Action::Slide(Direction::Forward),
        "cancel" => Action::Close,
        "trace" => Action::Ask(Question::Key),
        "command" => Action::Ask(Question::Command),
        "save_lesson" => Action::Effect(Effect::SaveLesson),
        "save_screen" => Action::Effect(Effect::SaveScreen),
        "theme" => Action::CycleTheme,
        "language" => Action::CycleLanguage,
        "help" => Action::Help,
        view => Action::run(Show::View(
            *View::VARIANTS.get(view.strip_prefix("view")?.parse::<usize>().ok()?)?,
        )),
    })
}
