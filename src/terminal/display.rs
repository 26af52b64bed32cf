//! What the terminal shows, and the text that brings it up to date.

use ratatui::buffer::Buffer;

use super::frame::{Frame, ImageSource};
use super::graphics::{Protocol, kitty, sixel};
use crate::export::{Painter, as_one_update};
use crate::paint::Theme;
use crate::paint::pixels::rasterise;
use crate::scene::Scene;

#[derive(Default)]
pub struct Display {
    cells: Buffer,
    painter: Painter,
    /// What the image on the screen was made from, if there is one.
    source: Option<ImageSource>,
    sixels: Option<sixel::Picture>,
}

/// Text for the terminal. It is empty if nothing has changed.
pub struct Update {
    pub text: String,
    pub has_image: bool,
}

impl Display {
    /// The next update draws everything.
    pub fn forget(&mut self) {
        self.painter = Painter::default();
    }

    pub fn update(&mut self, Frame { cells, scene, theme, source }: Frame) -> Update {
        self.cells = cells;
        let mut text = self.change_protocol(source.as_ref().map(|source| source.protocol));
        let is_stale = source != self.source || self.painter.starts_afresh(&self.cells);
        self.source = source;
        let image = if is_stale { self.image(&scene, &theme) } else { None };

        self.fit_text_to_image(&theme);
        text += &self.painter.changes(&self.cells);
        text += image.as_deref().unwrap_or_default();
        Update { text: as_one_update(text), has_image: image.is_some() }
    }

    /// Returns the text that takes the old protocol's image away.
    fn change_protocol(&mut self, protocol: Option<Protocol>) -> String {
        let old = self.source.as_ref().map(|source| source.protocol);
        if old == protocol {
            return String::new();
        }
        self.sixels = None;
        self.forget();
        match old {
            Some(Protocol::Kitty) => kitty::DELETE.into(),
            // Sixels go when the screen is cleared.
            Some(Protocol::Sixel { .. }) | None => String::new(),
        }
    }

    /// Gives the cells over the image the backgrounds that its protocol needs.
    fn fit_text_to_image(&mut self, theme: &Theme) {
        let Some(source) = &self.source else { return };
        match (source.protocol, &self.sixels) {
            (Protocol::Kitty, _) => kitty::clear_backgrounds(&mut self.cells, source.area, theme),
            (Protocol::Sixel { .. }, Some(picture)) => {
                picture.colour_behind_letters(&mut self.cells, theme.paper)
            }
            (Protocol::Sixel { .. }, None) => {}
        }
    }

    fn image(&mut self, scene: &Scene, theme: &Theme) -> Option<String> {
        let source = self.source.as_ref()?;
        let pixmap = rasterise(scene, theme, source.cell, source.drawn)?;
        let image = match source.protocol {
            Protocol::Kitty => kitty::image(&pixmap, source.area, theme),
            Protocol::Sixel { colours } => {
                let picture = sixel::Picture::new(&pixmap, source.area, source.drawn, colours);
                let picture = self.sixels.insert(picture);
                picture.colour_behind_letters(&mut self.cells, theme.paper);
                picture.image(&self.cells, source.cell)
            }
        };
        self.fit_text_to_image(theme);
        // Some terminals erase the text under an image, or its wide letters, and all keep the pixels of
        // an old sixel image where the new one has holes. So the text is written again on top.
        let area = self.source.as_ref()?.area;
        Some(image + &Painter::all_but_blanks_of(&self.cells, area))
    }
}
