//! The menu of settings. It covers nothing, so the picture follows as one is turned.

mod table;
mod turning;

use strum::VariantArray;

pub use table::{Setting, SettingWords};

use super::controls::resolve::by_hand;
use super::language::{self, Instruction};
use super::{App, Command, CommandError, Direction, Layer, Prompt, PromptKind};

impl App {
    /// Those that apply to this view and this scheme.
    pub fn settings(&self) -> Vec<Setting> {
        Setting::VARIANTS.iter().copied().filter(|setting| setting.applies(self)).collect()
    }

    /// The setting that the keys turn, while the menu is open.
    pub fn chosen_setting(&self) -> Option<Setting> {
        let chosen = self.setting?;
        if chosen.applies(self) { Some(chosen) } else { self.settings().first().copied() }
    }

    pub(super) fn toggle_settings(&mut self) {
        self.setting = if self.setting.is_some() { None } else { self.settings().first().copied() };
    }

    pub(super) fn choose_next_setting(&mut self, direction: Direction) {
        let listed = self.settings();
        if let Some(place) = listed.iter().position(|&it| Some(it) == self.chosen_setting()) {
            self.setting = Some(listed[direction.around(place, listed.len())]);
        }
    }

    /// Asks for a value, if one can be typed. Any other setting is turned.
    pub(super) fn adjust(&mut self, setting: Setting) -> Result<(), CommandError> {
        if setting.verb().is_none() {
            return self.turn(setting, Direction::Forward);
        }
        self.keep_chosen(setting);
        self.layer = Layer::Prompt(Prompt::new(PromptKind::Setting(setting)));
        Ok(())
    }

    /// `value` is read as the prompt would read it after the setting's verb.
    pub(super) fn set(&mut self, setting: Setting, value: &str) -> Result<(), CommandError> {
        let value = value.trim();
        let value = if value.starts_with('"') { value.into() } else { language::quoted(value) };
        let line = format!("{} {value}", setting.verb().unwrap_or_default());
        let instruction = language::instruction(&line, &self.state().setup().cluster)
            .map_err(|error| CommandError::Text(error.words(&line, self.lang)))?;
        let Instruction::Commands(read) = instruction else { return Ok(()) };
        self.perform_by_hand(read.into_iter().map(|blamed| blamed.command))
    }

    fn perform_by_hand(
        &mut self,
        commands: impl IntoIterator<Item = Command>,
    ) -> Result<(), CommandError> {
        let mut step = vec![];
        for command in commands {
            match command {
                Command::Edit(edit) => step.extend(by_hand(edit, self.state())),
                Command::Travel(_) | Command::Show(_) => step.push(command),
            }
        }
        self.perform(step)
    }

    /// A click on a setting chooses it too.
    fn keep_chosen(&mut self, setting: Setting) {
        if let Some(chosen) = &mut self.setting {
            *chosen = setting;
        }
    }
}
