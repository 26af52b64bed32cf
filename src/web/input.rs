//! The page's messages, and the actions that its keys, pointer and buttons stand for.

use serde::Deserialize;
use strum::VariantArray;

use super::files::File;
use crate::app::lesson::MenuEntry;
use crate::app::{
    Action, App, Dial, Direction, Effect, Key, Pointer, Question, Shortcut, Show, Travel, View,
};
use crate::ui::Drawn;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Message {
    Size(u16, u16),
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
    Down(u16, u16),
    Drag(u16, u16),
    Hover(u16, u16),
    Lift(()),
}

impl Input {
    pub fn action(self, app: &App, drawn: &Drawn) -> Option<Action> {
        match self {
            Self::Key(name) => app.action_for(key(&name)?),
            Self::Press(id) => button(&id, app),
            Self::Answer(choice) => Some(Action::Answer(choice)),
            Self::Choose(entry) => Some(Action::Choose(entry)),
            Self::Line(line, cursor) => Some(Action::Retype(line, cursor)),
            Self::Down(column, row) => Some(drawn.click(Pointer::on_cell(column, row))),
            Self::Drag(column, row) => drawn.drag(Pointer::on_cell(column, row)),
            Self::Hover(column, row) => Some(Action::Point(Pointer::on_cell(column, row))),
            Self::Lift(()) => Some(Action::Lift),
        }
    }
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
