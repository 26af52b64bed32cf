//! The one table of keys. Dispatch, the footer and the help all read it.

use crossterm::event::KeyCode::{self, Char};
use crossterm::event::{Event, KeyEvent, KeyEventKind, KeyModifiers};
use tui_input::backend::crossterm::to_input_request;

use super::Direction::{Back, Forward};
use super::{Action, App, Command, Dial, Effect, Overlay, Question, View};
use crate::engine::Feature;
use crate::text::Lang;

pub type Words = fn(Lang) -> String;

/// When a binding applies. Narrower scopes stand earlier in the table, and win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Question,
    Lesson,
    Zoomed,
    In(View),
    Bounded,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Group {
    Cluster,
    Looking,
    Settings,
    Experiments,
    Lessons,
    Program,
}

pub struct Binding {
    pub scope: Scope,
    pub group: Group,
    /// The keys as the footer and the help print them.
    pub label: &'static str,
    pub keys: Vec<(KeyCode, Action)>,
    pub help: Words,
    /// Its importance in the footer, 0 highest, and its word there.
    pub hint: Option<(u8, Words)>,
}

impl Binding {
    fn when(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    fn hint(self, rank: u8, words: Words) -> Self {
        Self { hint: Some((rank, words)), ..self }
    }

    fn or(mut self, more: Vec<(KeyCode, Action)>) -> Self {
        self.keys.extend(more);
        self
    }
}

fn bind(group: Group, label: &'static str, keys: Vec<(KeyCode, Action)>, help: Words) -> Binding {
    Binding { scope: Scope::Always, group, label, keys, help, hint: None }
}

fn key(key: char, action: Action) -> Vec<(KeyCode, Action)> {
    vec![(Char(key), action)]
}

fn dial(back: KeyCode, forward: KeyCode, dial: Dial) -> Vec<(KeyCode, Action)> {
    vec![(back, Action::Turn(dial, Back)), (forward, Action::Turn(dial, Forward))]
}

fn slides(back: KeyCode, forward: KeyCode) -> Vec<(KeyCode, Action)> {
    vec![(back, Action::Slide(Back)), (forward, Action::Slide(Forward))]
}

/// Presentation clickers also send `F5`, `.` and `b`, so those stay unbound.
#[rustfmt::skip]
pub fn bindings() -> Vec<Binding> {
    use Group::*;
    use KeyCode::{BackTab, Down, Esc, Left, PageDown, PageUp, Right, Tab, Up};
    let digit = |index: usize| Char(char::from(b'1' + index as u8));
    let views = <View as strum::VariantArray>::VARIANTS.iter().enumerate();
    let views = views.map(|(index, &view)| (digit(index), Action::Do(Command::View(view))));
    let answers = (0..super::lesson::MAX_CHOICES).map(|index| (digit(index), Action::Answer(index)));
    let chars = |back, forward, turned| dial(Char(back), Char(forward), turned);
    let turn = |char, turned| key(char, Action::Turn(turned, Forward));
    let (cache, clients) = (Scope::In(View::Cache), Scope::In(View::Clients));
    vec![
        bind(Lessons, "→ ←", slides(Left, Right), Lang::help_slide).or(slides(PageUp, PageDown)).when(Scope::Lesson).hint(0, Lang::hint_slide),
        bind(Lessons, "1-6", answers.collect(), Lang::help_answer).when(Scope::Question),
        bind(Looking, "h l", chars('h', 'l', Dial::Pan), Lang::help_pan).or(dial(Left, Right, Dial::Pan)).when(Scope::Zoomed).hint(1, Lang::hint_pan),
        bind(Experiments, "( )", chars('(', ')', Dial::Skew), Lang::help_skew).when(cache).hint(3, Lang::hint_skew),
        bind(Experiments, "{ }", chars('{', '}', Dial::Capacity), Lang::help_capacity).when(cache).hint(4, Lang::hint_capacity),
        bind(Experiments, "C", key('C', Action::PrepareCascade), Lang::help_cascade).when(cache).hint(4, Lang::hint_cascade),
        bind(Experiments, "( )", chars('(', ')', Dial::Clients), Lang::help_clients).when(clients).hint(1, Lang::hint_clients),
        bind(Experiments, "{ }", chars('{', '}', Dial::Stale), Lang::help_stale).when(clients).hint(1, Lang::hint_stale),
        bind(Cluster, "a", key('a', Action::AddNext), Lang::help_add).hint(2, Lang::hint_add),
        bind(Cluster, "A", key('A', Action::Ask(Question::NodeName)), Lang::help_add_named),
        bind(Cluster, "x", key('x', Action::KillSelected), Lang::help_kill).hint(1, Lang::hint_kill),
        bind(Cluster, "X", key('X', Action::KillRandom), Lang::help_kill_random),
        bind(Cluster, "r", key('r', Action::Revive), Lang::help_revive).hint(3, Lang::hint_revive),
        bind(Cluster, "d", key('d', Action::RemoveSelected), Lang::help_remove).hint(12, Lang::hint_remove),
        bind(Cluster, "↑ ↓", dial(Up, Down, Dial::Selection), Lang::help_select).or(chars('k', 'j', Dial::Selection)).hint(7, Lang::hint_select),
        bind(Cluster, "+ -", chars('-', '+', Dial::Vnodes), Lang::help_vnodes).or(chars('_', '=', Dial::Vnodes)).hint(4, Lang::hint_vnodes),
        bind(Cluster, "[ ]", chars('[', ']', Dial::Weight), Lang::help_weight).hint(13, Lang::hint_weight),
        bind(Looking, "/", key('/', Action::Ask(Question::Key)), Lang::help_trace).hint(5, Lang::hint_trace),
        bind(Looking, "p", key('p', Action::Do(Command::Unpin)), Lang::help_unpin),
        bind(Looking, "z Z", chars('Z', 'z', Dial::Magnify), Lang::help_zoom).hint(8, Lang::hint_zoom),
        bind(Cluster, "u U", key('u', Action::Do(Command::Undo)), Lang::help_undo).or(key('U', Action::Do(Command::Redo))).hint(6, Lang::hint_undo),
        bind(Looking, "Space", key(' ', Action::PlayPause), Lang::help_play).hint(10, Lang::hint_play),
        bind(Looking, "v", key('v', Action::CycleSpeed), Lang::help_speed),
        bind(Looking, "1-6", views.collect(), Lang::help_views).or(dial(BackTab, Tab, Dial::View)),
        bind(Settings, "s S", chars('S', 's', Dial::Scheme), Lang::help_scheme).hint(9, Lang::hint_scheme),
        bind(Settings, "< >", chars('<', '>', Dial::Keys), Lang::help_keys),
        bind(Settings, "c", key('c', Action::ToggleClustered), Lang::help_clustered),
        bind(Settings, "n", turn('n', Dial::Seed), Lang::help_seed),
        bind(Settings, "H", turn('H', Dial::Hash), Lang::help_hash),
        bind(Settings, "R", turn('R', Dial::Replicas), Lang::help_replicas),
        bind(Settings, "f F", chars('f', 'F', Dial::Factor), Lang::help_factor).when(Scope::Bounded).hint(4, Lang::hint_factor),
        bind(Lessons, "L", key('L', Action::Menu), Lang::help_lessons).or(vec![(PageDown, Action::Menu)]).hint(2, Lang::hint_lessons),
        bind(Lessons, "w", key('w', Action::Effect(Effect::SaveLesson)), Lang::help_save_lesson),
        bind(Lessons, "e", key('e', Action::Effect(Effect::SaveScreen)), Lang::help_save_screen),
        bind(Program, "t", key('t', Action::CycleTheme), Lang::help_theme),
        bind(Program, "g", key('g', Action::CycleLanguage), Lang::help_language).hint(11, Lang::hint_language),
        bind(Program, "Esc", vec![(Esc, Action::Close)], Lang::help_close),
        bind(Program, "?", key('?', Action::Help), Lang::help_help).or(key('？', Action::Help)).hint(0, Lang::hint_help),
        bind(Program, "q", key('q', Action::Effect(Effect::Quit)), Lang::help_quit).hint(6, Lang::hint_quit),
    ]
}

impl App {
    pub fn is_in(&self, scope: Scope) -> bool {
        match scope {
            Scope::Question => self.player.as_ref().is_some_and(|player| player.takes_answers()),
            Scope::Lesson => self.player.is_some(),
            Scope::Zoomed => self.state.zoom.is_some() && self.state.view == View::Ring,
            Scope::In(view) => self.state.view == view,
            Scope::Bounded => self.state.setup().cluster.scheme().supports(Feature::Factor),
            Scope::Always => true,
        }
    }

    /// What a key does now, if anything.
    pub fn action_for(&self, event: KeyEvent) -> Option<Action> {
        if event.kind == KeyEventKind::Release {
            return None;
        }
        // Windows reports AltGr, which some layouts need for brackets, as Ctrl+Alt.
        let mut event = event;
        if event.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT) {
            event.modifiers = KeyModifiers::NONE;
        }
        let control = event.modifiers.contains(KeyModifiers::CONTROL);
        match (&self.overlay, event.code) {
            (_, Char('c')) if control => Some(Action::Effect(Effect::Quit)),
            (_, Char('z')) if control => Some(Action::Effect(Effect::Suspend)),
            (_, Char('l')) if control => Some(Action::Effect(Effect::Repaint)),
            (Some(_), KeyCode::Esc) => Some(Action::Close),
            (Some(_), KeyCode::Enter) => Some(Action::Confirm),
            (Some(Overlay::Prompt { .. }), _) => {
                to_input_request(&Event::Key(event)).map(Action::Edit)
            }
            _ if control => None,
            (Some(overlay), code) => match (overlay, code) {
                (Overlay::Menu { .. }, KeyCode::PageDown | KeyCode::Right) => Some(Action::Confirm),
                (Overlay::Menu { .. }, Char(digit @ '1'..='9')) => {
                    Some(Action::Choose(digit as usize - '1' as usize))
                }
                (_, KeyCode::Up | KeyCode::PageUp | KeyCode::Left | Char('k')) => {
                    Some(Action::Scroll(Back))
                }
                (_, KeyCode::Down | KeyCode::PageDown | KeyCode::Right | Char('j' | ' ')) => {
                    Some(Action::Scroll(Forward))
                }
                (Overlay::Help { .. }, Char('?')) | (Overlay::Menu { .. }, Char('L')) => {
                    Some(Action::Close)
                }
                _ => self.look_up(code, |binding| binding.group == Group::Program),
            },
            (None, code) => self.look_up(code, |binding| self.is_in(binding.scope)).or_else(|| {
                let mut elsewhere = bindings()
                    .into_iter()
                    .filter(|it| matches!(it.scope, Scope::In(_) | Scope::Bounded));
                let binding = elsewhere.find(|it| it.keys.iter().any(|(key, _)| *key == code))?;
                Some(Action::Explain(self.lang.not_here(code, (binding.help)(self.lang))))
            }),
        }
    }

    fn look_up(&self, code: KeyCode, applies: impl FnMut(&Binding) -> bool) -> Option<Action> {
        let mut keys = bindings().into_iter().filter(applies).flat_map(|binding| binding.keys);
        keys.find(|(key, _)| *key == code).map(|(_, action)| action)
    }
}
