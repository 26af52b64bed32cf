//! The answer of a screen, large enough for the back row.

use crate::scene::{Align, Board, Cut, Ink, LINE, Rect, Shape, Size, Text};

pub struct Headline {
    /// Its parts, each in a colour.
    pub figure: Vec<Text>,
    /// What it is a figure of.
    pub name: String,
    pub notes: Vec<Text>,
    /// One line that explains it.
    pub meaning: String,
}

impl Headline {
    pub fn new(figure: impl ToString, ink: Ink, name: String, meaning: String) -> Self {
        Self { figure: vec![Text::new(figure, ink)], name, notes: vec![], meaning }
    }

    pub fn note(mut self, notes: impl IntoIterator<Item = Text>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// The height of a figure in a view of this size.
    pub fn height_in(board: &Board, view: Rect) -> f64 {
        if !board.has_grid() {
            (view.height().min(view.width() * 0.7) * 0.18).clamp(6.4, 13.0)
        } else if view.height() >= 70.0 && view.width() >= 140.0 {
            8.0 * LINE
        } else {
            4.0 * LINE
        }
    }

    /// Takes the places of two headlines off the top of a view.
    pub fn pair_in(board: &Board, view: &mut Rect) -> [Rect; 2] {
        let height = Self::height_in(board, *view);
        if view.is_narrow() {
            [view.take_top(height), view.take_top(height)]
        } else {
            view.take_top(height).pair()
        }
    }

    /// The figure on the left of an area, and its words on the right.
    pub fn lay_out_wide(&self, board: &mut Board, mut area: Rect) {
        let name = self.name_text();
        let words = board.widest(self.notes.iter().chain([&name])).min(area.width() * 0.55);
        let beside =
            |words: f64| self.measure(board, Size::new(area.width() - words - 2.0, area.height()));
        // The words wrap sooner than let the figure shrink to ordinary text.
        let size = if beside(words).height > LINE { beside(words) } else { beside(11.0) };
        self.lay_out_figure(board, area.take_left(size.width + 2.0), size.height);
        let mut lines = board.surface.wrap(&name, area.width());
        lines.extend(self.notes.iter().flat_map(|note| board.surface.wrap(note, area.width())));
        let height = lines.len() as f64 * LINE;
        let mut block = if board.has_grid() {
            area.take_bottom(height.max(3.0 * LINE))
        } else {
            area.centred(area.width(), height)
        };
        for line in lines {
            board.write(block.take_row(), Align::Left, line);
        }
    }

    /// Headlines side by side and of one size, each with its name above and its first note below.
    pub fn lay_out_row(board: &mut Board, mut area: Rect, headlines: &[Self]) {
        let gap = if board.is_coarse() { 1.0 } else { 3.0 };
        let tallest = area.height() - 2.0 * LINE;
        let even = (area.width() / headlines.len() as f64).floor();
        let unbounded = Size::new(f64::INFINITY, tallest);
        let wishes = Vec::from_iter(headlines.iter().map(|it| it.measure(board, unbounded).width));
        let room = area.width() - gap * (headlines.len() as f64 - 1.0);
        let part = room / wishes.iter().sum::<f64>();
        let sizes = headlines
            .iter()
            .zip(&wishes)
            .map(|(headline, wish)| headline.measure(board, Size::new(wish * part, tallest)));
        let height = sizes.map(|size| size.height).fold(f64::INFINITY, f64::min);
        let width_of = |headline: &Self| {
            board.surface.measure_headline(&headline.words(), Size::new(room, height)).width
        };
        let widths = Vec::from_iter(headlines.iter().map(width_of));
        for (index, headline) in headlines.iter().enumerate() {
            let mut own = area;
            if let Some(next) = widths.get(index + 1) {
                own = area.take_left(
                    even.max(widths[index] + 2.0 * gap).min(area.width() - next).floor(),
                );
            }
            board.write(own.take_row(), Align::Left, headline.name_text());
            let below = own.take_bottom(LINE);
            headline.lay_out_figure(board, own, height);
            board.row(below, headline.notes.first().cloned());
        }
    }

    fn name_text(&self) -> Text {
        Text::bold(&self.name, self.figure[0].ink).sized(1.1)
    }

    fn words(&self) -> String {
        Vec::from_iter(self.figure.iter().map(|part| &*part.words)).join(" ")
    }

    /// Digits of a real font need air above and below. The large font of cells has its own.
    fn measure(&self, board: &Board, room: Size) -> Size {
        let air = if board.has_grid() { 0.0 } else { 2.2 };
        board
            .surface
            .measure_headline(&self.words(), Size::new(room.width, (room.height - air).max(0.0)))
    }

    fn lay_out_figure(&self, board: &mut Board, mut area: Rect, height: f64) {
        area = if board.has_grid() {
            area.take_bottom(height)
        } else {
            area.centred(area.width(), height)
        };
        for (index, Text { words, ink, .. }) in self.figure.iter().enumerate() {
            let size = board.surface.measure_headline(words, Size::new(f64::INFINITY, height));
            let rect = Rect::from_origin_size(area.origin(), size);
            area.take_left(size.width + (height * 0.3).ceil());
            board.reserve(rect);
            let mark = board.add(Shape::Headline { rect, text: words.clone() }, *ink);
            if index == 0 {
                mark.means_alone(self.meaning.clone());
            }
        }
        let lang = board.lang;
        let notes = self.notes.iter().map(|note| &*note.words);
        let figure = Vec::from_iter([&*self.words()].into_iter().chain(notes)).join(", ");
        board.tell(lang.join(&[lang.means_headline(&self.name, figure), self.meaning.clone()]));
    }
}
