//! A scene while it is being laid out.

use super::{Align, Cut, Ink, LINE, Mark, Rect, Scene, Shape, Size, Surface, Text};
use crate::text::{Lang, shorten, width};

pub struct Board<'a> {
    pub surface: &'a dyn Surface,
    pub lang: Lang,
    pub scene: Scene,
    /// Where labels stand, and whatever else a label must keep clear of.
    taken: Vec<Rect>,
}

impl<'a> Board<'a> {
    pub fn new(surface: &'a dyn Surface, bounds: Rect, lang: Lang) -> Self {
        Self { surface, lang, scene: Scene { bounds, ..Scene::default() }, taken: vec![] }
    }

    pub fn add(&mut self, shape: Shape, ink: Ink) -> &mut Mark {
        let index = self.scene.marks.len();
        self.scene.marks.push(Mark { shape, ink, meaning: None, action: None });
        &mut self.scene.marks[index]
    }

    /// A place that can be pointed at.
    pub fn region(&mut self, rect: Rect) -> &mut Mark {
        self.add(Shape::Region(rect), Ink::TEXT)
    }

    /// Adds to the description what the picture shows with no one mark.
    pub fn tell(&mut self, words: String) {
        self.region(Rect::ZERO).means_alone(words).spoken(true);
    }

    pub fn reserve(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// Whether a label could stand here without touching another.
    pub fn is_free(&self, rect: Rect) -> bool {
        let padded = rect.inflate(0.45, -0.01);
        !self.taken.iter().any(|other| other.overlaps(padded))
    }

    pub fn is_coarse(&self) -> bool {
        self.surface.is_coarse()
    }

    pub fn has_grid(&self) -> bool {
        self.surface.has_grid()
    }

    pub fn measure(&self, text: &Text) -> Size {
        self.surface.measure(&text.words, text.lettering)
    }

    pub fn width(&self, text: &Text) -> f64 {
        self.surface.width(text)
    }

    /// The width of the widest of these.
    pub fn widest<'t>(&self, texts: impl IntoIterator<Item = &'t Text>) -> f64 {
        texts.into_iter().map(|text| self.width(text)).fold(0.0, f64::max)
    }

    /// One line, half way down an area. It is cut short with `…` if it does not fit.
    pub fn write(&mut self, area: Rect, align: Align, text: Text) -> &mut Mark {
        if area.height() < 1.0 && !text.words.is_empty() || self.width(&text) > area.width() + 1e-6
        {
            self.scene.cut.push(text.words.clone());
        }
        let text = self.fitted(text, area.width());
        if area.height() < 1.0 || text.words.is_empty() {
            return self.region(Rect::ZERO);
        }
        let size = self.measure(&text);
        let left = match align {
            Align::Left => area.x0,
            Align::Centre => area.center().x - size.width / 2.0,
            Align::Right => area.x1 - size.width,
        };
        let top = area.center().y - size.height / 2.0;
        let rect = self.surface.snap(Rect::from_origin_size((left, top), size));
        self.reserve(rect);
        self.add(
            Shape::Label { rect, words: text.words, lettering: text.lettering, align },
            text.ink,
        )
    }

    /// For a user's own text, which may be of any length.
    pub fn fitted(&self, text: Text, room: f64) -> Text {
        if self.width(&text) <= room + 1e-6 {
            return text;
        }
        let longest = width(&text.words).min(2 * room as usize);
        let mut shorter =
            (0..longest).rev().map(|columns| text.reworded(shorten(&text.words, columns)));
        shorter.find(|it| self.width(it) <= room).unwrap_or_else(|| text.reworded(""))
    }

    /// Writes in the first of `places` that is free, if any is.
    pub fn place(
        &mut self,
        text: Text,
        places: impl IntoIterator<Item = Rect>,
    ) -> Option<&mut Mark> {
        let bounds = self.scene.bounds.inflate(1e-6, 1e-6);
        let mut places = places.into_iter().map(|place| self.surface.snap(place));
        let place = places.find(|&place| bounds.contains_rect(place) && self.is_free(place))?;
        Some(self.write(place, Align::Centre, text))
    }

    /// The width of texts that stand one after another.
    pub fn row_width(&self, texts: &[Text]) -> f64 {
        (texts.iter().map(|text| self.width(text) + self.space()).sum::<f64>() - self.space())
            .max(0.0)
    }

    /// Texts one after another, from the left of a row.
    pub fn row(&mut self, mut row: Rect, texts: impl IntoIterator<Item = Text>) {
        for text in texts.into_iter().filter(|text| !text.words.is_empty()) {
            let own = row.take_left(self.width(&text));
            row.take_left(self.space());
            self.write(own, Align::Left, text);
        }
    }

    /// Takes the top row of an area for a title.
    pub fn title(&mut self, area: &mut Rect, title: impl ToString) {
        self.write(area.take_row(), Align::Left, Text::quiet(title));
    }

    /// Takes as many rows off the top of an area as the text needs.
    pub fn paragraph(&mut self, area: &mut Rect, align: Align, text: &Text) {
        for line in self.surface.wrap(text, area.width()) {
            let height = if self.has_grid() { LINE } else { LINE * text.lettering.size };
            self.write(area.take_top(height), align, line);
        }
    }

    /// Lays something out, and then fades it to point at the rest.
    pub fn faded_if(&mut self, is_faded: bool, lay_out: impl FnOnce(&mut Self)) {
        let first = self.scene.marks.len();
        lay_out(self);
        if is_faded {
            for mark in &mut self.scene.marks[first..] {
                mark.ink = mark.ink.faded_to(0.4);
            }
        }
    }

    /// The gap between two words.
    pub fn space(&self) -> f64 {
        if self.has_grid() { 1.0 } else { 0.55 }
    }
}
