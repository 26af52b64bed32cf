//! The terminal's answer to the question of its background. It comes among the keys, at any time
//! and in any number of pieces, so it is picked out of them here and never read as keys.

use crossterm::event::{Event as Input, KeyCode, KeyEventKind, KeyModifiers};

use super::events::Event;
use crate::paint::Rgb;

pub const QUESTION: &str = "\x1b]11;?\x07";
/// What follows `ESC ]` in an answer, before the colour.
const OPENING: &str = "11;";

pub struct Sieve {
    /// While an answer is due, an `Esc` and then a `]` may be its start, cut in two on the way.
    is_due: bool,
    after_escape: bool,
    /// The text since `ESC ]`, and the input to hand on if it turns out to have been typed.
    held: Option<(String, Vec<Input>)>,
}

impl Sieve {
    pub fn new(is_due: bool) -> Self {
        Self { is_due, after_escape: false, held: None }
    }

    pub fn sift(&mut self, input: Input) -> Vec<Event> {
        let Some(key) = input.as_key_event().filter(|key| key.kind != KeyEventKind::Release) else {
            return vec![Event::Input(input)];
        };
        let after_escape = std::mem::replace(&mut self.after_escape, key.code == KeyCode::Esc);
        let (alt, control) = (
            key.modifiers.contains(KeyModifiers::ALT),
            key.modifiers.contains(KeyModifiers::CONTROL),
        );
        let Some((mut text, mut inputs)) = self.held.take() else {
            if key.code == KeyCode::Char(']') && (alt && !control || after_escape && self.is_due) {
                self.held = Some((String::new(), vec![input]));
                return vec![];
            }
            return vec![Event::Input(input)];
        };
        match (key.code, control, text.strip_prefix(OPENING)) {
            // It ends in a bell, or in `ESC \`.
            (KeyCode::Char('g'), true, Some(colour)) | (KeyCode::Char('\\'), _, Some(colour)) => {
                self.is_due = false;
                return Vec::from_iter(parse(colour).map(Event::Background));
            }
            (KeyCode::Esc, _, Some(_)) => {}
            (KeyCode::Char(letter), false, Some(_))
                if letter.is_ascii_hexdigit() || "rg:/#".contains(letter) =>
            {
                text.push(letter)
            }
            // The rest of the answer was lost, and this is a key.
            (_, _, Some(_)) => return vec![Event::Input(input)],
            (KeyCode::Char(letter), false, None) if OPENING[text.len()..].starts_with(letter) => {
                text.push(letter);
                inputs.push(input);
            }
            (_, _, None) => return inputs.into_iter().chain([input]).map(Event::Input).collect(),
        }
        self.held = Some((text, inputs));
        vec![]
    }
}

fn parse(colour: &str) -> Option<Rgb> {
    let colour = xterm_color::Color::parse(colour.as_bytes()).ok()?;
    let [red, green, blue] = [colour.red, colour.green, colour.blue].map(|it| (it >> 8) as u8);
    Some(Rgb(red, green, blue))
}
