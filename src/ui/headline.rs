//! The answer of a screen, large enough for the back row.

use super::canvas::{Span, span};
use super::font::glyph;
use super::pixels::Pixels;
use super::{Area, Canvas, Rgb};

/// The rows of a figure at its usual size.
const ROWS: i32 = 4;

pub struct Headline {
    /// Its parts, each in a colour.
    pub figure: Vec<(String, Rgb)>,
    /// What it is a figure of.
    pub name: String,
    pub notes: Vec<Span>,
    /// One line that explains it.
    pub meaning: String,
}

/// A character of a figure, and whether it is drawn large.
type Piece = (char, Rgb, bool);

impl Headline {
    pub fn new(figure: impl ToString, colour: Rgb, name: String, meaning: String) -> Self {
        Self { figure: vec![(figure.to_string(), colour)], name, notes: vec![], meaning }
    }

    pub fn note(mut self, note: impl IntoIterator<Item = Span>) -> Self {
        self.notes.extend(note);
        self
    }

    /// The rows of a figure in a view of this height.
    pub fn rows_in(view: Area) -> i32 {
        if view.h >= 28 && view.w >= 116 { 2 * ROWS } else { ROWS }
    }

    /// The places of two headlines at the top of a view, and the rest of it.
    pub fn pair_in(view: Area) -> ([Area; 2], Area) {
        let (top, rest) = view.split_top(Self::rows_in(view) * (1 + i32::from(view.is_narrow())));
        (top.pair(), rest)
    }

    /// The figure on the left of an area, and its words on the right.
    pub fn draw_wide(&self, canvas: &mut Canvas, area: Area) {
        let lines =
            Vec::from_iter([self.name_span(canvas)].into_iter().chain(self.notes.iter().cloned()));
        let words = lines.iter().map(|(text, _)| canvas.width(text)).max().unwrap_or(0);
        let used = self.draw_figure(canvas, area.split_right(words.min(area.w / 2) + 1).0);
        let rest = area.split_left(used + 2).1;
        let wrap = |(text, style): Span| {
            canvas.wrap(&text, rest.w).into_iter().map(move |line| (line, style))
        };
        let lines =
            if lines.len() == 1 { lines.into_iter().flat_map(wrap).collect() } else { lines };
        let rest = rest.split_bottom((lines.len() as i32).max(3)).1;
        for (row, line) in rest.rows().zip(lines) {
            canvas.line(row, &[line]);
        }
        canvas.explain_headline(area, &self.meaning);
    }

    /// Headlines side by side, each with its name above and its first note below.
    pub fn draw_row(canvas: &mut Canvas, mut area: Area, headlines: &[Self]) {
        let needs = Vec::from_iter(headlines.iter().map(|it| width(&it.pieces(true), 1) + 1));
        let spare = area.w + 1 - needs.iter().sum::<i32>();
        let even = spare < 0 || needs.iter().all(|&need| need <= (area.w + 1) / needs.len() as i32);
        let (count, whole) = (needs.len() as i32, area.w + 1);
        for (index, (headline, need)) in (1..).zip(headlines.iter().zip(needs)) {
            let columns = if even { whole / count } else { need + spare / count };
            let mut own =
                if index == count { area } else { area.take_left(columns).split_right(1).0 };
            canvas.explain_headline(own, &headline.meaning);
            canvas.line(own.take_row(), &[headline.name_span(canvas)]);
            let (figure, note) = own.split_bottom(1);
            headline.draw_figure(canvas, figure);
            canvas.line(note, &headline.notes[..headline.notes.len().min(1)]);
        }
    }

    fn name_span(&self, canvas: &Canvas) -> Span {
        span(&self.name, canvas.theme.bold(self.figure[0].1))
    }

    /// The tenths of a percentage stay small, so that it is exact and still reads at a glance.
    fn pieces(&self, large_unit: bool) -> Vec<Piece> {
        let mut pieces = vec![];
        for (text, colour) in &self.figure {
            let tenths = text.find('.').filter(|_| text.ends_with('%'));
            pieces.extend(text.char_indices().map(|(at, c)| {
                let large = if matches!(c, '%' | '×') {
                    large_unit
                } else {
                    tenths.is_none_or(|dot| at < dot)
                };
                (c, *colour, large && glyph(c).is_some())
            }));
        }
        pieces
    }

    /// As large as fits, standing on the bottom of the area. Returns its width.
    fn draw_figure(&self, canvas: &mut Canvas, area: Area) -> i32 {
        let small = || {
            Vec::from_iter(self.pieces(false).into_iter().map(|(c, colour, _)| (c, colour, false)))
        };
        let sizes = [(2, true), (2, false), (1, true), (1, false)]
            .map(|(scale, unit)| (scale, self.pieces(unit)));
        let fits = |(scale, pieces): &(i32, Vec<Piece>)| {
            scale * ROWS <= area.h && width(pieces, *scale) <= area.w
        };
        let (scale, pieces) = sizes.into_iter().find(fits).unwrap_or_else(|| (1, small()));
        let mut pixels = Pixels::default();
        for (index, &(c, colour, large)) in pieces.iter().enumerate() {
            let (x, top) = (
                area.x + width(&pieces[..=index], scale) - width(&pieces[index..=index], scale),
                2 * area.bottom() - 7 * scale,
            );
            if !large {
                canvas.put(x, area.bottom() - 1, c, canvas.theme.bold(colour));
                continue;
            }
            for (row, bits) in (0..).zip(glyph(c).into_iter().flatten()) {
                for (column, _) in (0..).zip(bits.bytes()).filter(|(_, bit)| *bit == b'#') {
                    let block = Area::new(x + column * scale, top + row * scale, scale, scale);
                    block.cells().for_each(|(x, half)| pixels.set(x, half, colour));
                }
            }
        }
        pixels.draw_behind(canvas);
        let figure = self.figure.iter().map(|(text, _)| &**text).collect();
        canvas.announce(figure, format!("{}: {}", self.name, self.meaning));
        width(&pieces, scale)
    }
}

/// A pixel stands between two large glyphs.
fn width(pieces: &[Piece], scale: i32) -> i32 {
    let own = |&(c, _, large): &Piece| match glyph(c).and_then(|mut rows| rows.next()) {
        Some(row) if large => row.len() as i32 * scale,
        _ => 1,
    };
    let gaps = pieces.windows(2).filter(|pair| pair[0].2 && pair[1].2).count() as i32;
    pieces.iter().map(own).sum::<i32>() + gaps * scale
}
