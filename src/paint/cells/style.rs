//! A theme's colours as the styles of cells.

use ratatui::style::{Color, Modifier, Style};

use crate::paint::{Rgb, Theme};

impl From<Rgb> for Color {
    fn from(Rgb(red, green, blue): Rgb) -> Self {
        Self::Rgb(red, green, blue)
    }
}

impl Theme {
    pub fn background(&self) -> Color {
        if self.keeps_background { Color::Reset } else { self.paper.into() }
    }

    /// The mono theme must use no colour at all: under `NO_COLOR` each would become a full reset.
    pub fn ink(&self, colour: Rgb) -> Style {
        if self.mono { Style::new() } else { Style::new().fg(colour.into()) }
    }

    pub fn ink_on(&self, colour: Rgb, ground: Rgb) -> Style {
        if self.mono { Style::new() } else { self.ink(colour).bg(ground.into()) }
    }

    pub fn plain(&self) -> Style {
        self.ink(self.text)
    }

    pub fn strong(&self) -> Style {
        self.bold(self.text)
    }

    pub fn bold(&self, colour: Rgb) -> Style {
        self.ink(colour).add_modifier(Modifier::BOLD)
    }

    pub fn quiet(&self) -> Style {
        self.ink(self.muted)
    }

    pub fn rule(&self) -> Style {
        if self.mono { Style::new().add_modifier(Modifier::DIM) } else { self.ink(self.faint) }
    }

    /// Text on a block of colour.
    pub fn chip(&self, colour: Rgb) -> Style {
        let solid = if self.mono { Modifier::REVERSED } else { Modifier::empty() };
        self.ink_on(colour.letters(), colour).add_modifier(Modifier::BOLD | solid)
    }
}
