//! The one door to the buffer. Everything is clipped here, control characters are escaped here,
//! and colours and glyphs are fitted to the terminal here.

use std::borrow::Cow;
use std::collections::BTreeMap;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier, Style};
use unicode_segmentation::UnicodeSegmentation;

use super::glyphs::to_ascii;
use super::marks::Marks;
use super::{Area, Drawn, Theme};
use crate::app::{Action, Grip, Show};
use crate::engine::Node;
use crate::text::{Lang, safe, shorten, width};

pub type Span = (String, Style);

pub fn span(text: impl ToString, style: Style) -> Span {
    (text.to_string(), style)
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    pub lang: Lang,
    pub(super) marks: Marks,
    drawn: Drawn,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme, lang: Lang) -> Self {
        let mut blank = Cell::EMPTY;
        blank.set_bg(theme.background());
        buffer.content.fill(blank);
        Self { buffer, theme, lang, marks: Marks::default(), drawn: Drawn::default() }
    }

    pub fn finish(self) -> Drawn {
        if !self.theme.look.truecolor {
            let mut known = BTreeMap::new();
            for colour in
                self.buffer.content.iter_mut().flat_map(|cell| [&mut cell.fg, &mut cell.bg])
            {
                if let Color::Rgb(red, green, blue) = *colour {
                    let nearest = || super::xterm::nearest(super::Rgb(red, green, blue));
                    *colour =
                        Color::Indexed(*known.entry((red, green, blue)).or_insert_with(nearest));
                }
            }
        }
        self.drawn
    }

    pub fn area(&self) -> Area {
        Area::new(0, 0, self.buffer.area.width.into(), self.buffer.area.height.into())
    }

    pub fn on_click(&mut self, area: Area, action: Action) {
        self.drawn.clicks.push((area, action));
    }

    pub fn selects(&mut self, area: Area, node: &Node) {
        self.on_click(area, Action::run(Show::Select(node.name.clone())));
    }

    /// What has been drawn so far is now behind something else.
    pub fn cover(&mut self) {
        self.drawn.clicks.clear();
        self.drawn.dial = None;
        self.marks = Marks::default();
    }

    pub fn offer(&mut self, dial: Option<super::ring::Dial>) {
        self.drawn.dial = dial;
    }

    /// A click takes hold of a point where the band allows that, and otherwise selects its node.
    pub fn grips(&mut self, area: Area, node: &Node, number: u32) {
        match self.drawn.dial {
            Some(_) => self
                .on_click(area.inset(-1, 0), Action::Grab(Grip::Point(node.name.clone(), number))),
            None => self.selects(area, node),
        }
    }

    pub fn announce(&mut self, headline: String, meaning: String) {
        self.drawn.meanings.push(meaning);
        self.drawn.headlines.push(headline);
    }

    pub fn width(&self, text: &str) -> i32 {
        width(&self.fitted(text)) as i32
    }

    pub fn spans_width(&self, spans: &[Span]) -> i32 {
        spans.iter().map(|(text, _)| self.width(text)).sum()
    }

    pub fn is_blank(&self, x: i32, y: i32) -> bool {
        let empty = |cell: &Cell| {
            cell.symbol() == " "
                && cell.bg == self.theme.background()
                && !cell.modifier.contains(Modifier::REVERSED)
        };
        self.cell(x, y).is_some_and(empty) && !self.is_wide(x - 1, y)
    }

    pub fn is_free(&self, area: Area) -> bool {
        area.h > 0 && area.cells().all(|(x, y)| self.is_blank(x, y))
    }

    /// A dashed line, behind what is already there.
    pub fn guide(&mut self, row: Area, style: Style) {
        for (x, y) in row.cells() {
            if self.is_blank(x, y) {
                self.put(x, y, '╌', style);
            }
        }
    }

    pub fn clear(&mut self, area: Area) {
        area.cells().for_each(|(x, y)| self.put(x, y, ' ', Style::new()));
    }

    /// Fades what has been drawn in an area, to point at the rest.
    pub fn dim(&mut self, area: Area) {
        let theme = self.theme;
        for (x, y) in area.cells() {
            let Some(cell) = self.cell_mut(x, y) else { continue };
            for colour in [&mut cell.fg, &mut cell.bg] {
                if let Color::Rgb(red, green, blue) = *colour {
                    *colour = theme.fade(super::Rgb(red, green, blue), 0.62).into();
                }
            }
            if theme.mono {
                cell.modifier = cell.modifier.difference(Modifier::BOLD) | Modifier::DIM;
            }
        }
    }

    /// One of our own glyphs, one cell wide.
    pub fn put(&mut self, x: i32, y: i32, glyph: char, style: Style) {
        let mut bytes = [0; 4];
        let symbol = &*glyph.encode_utf8(&mut bytes);
        if self.theme.look.ascii {
            self.set(x, y, &to_ascii(symbol), style)
        } else {
            self.set(x, y, symbol, style)
        }
    }

    /// Text that is known to fit. Returns the column after it.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str, style: Style) -> i32 {
        for grapheme in self.fitted(text).graphemes(true) {
            let columns = width(grapheme) as i32;
            if columns > 0 && x + columns <= self.area().w {
                (1..columns).for_each(|extra| self.set(x + extra, y, " ", style));
                self.set(x, y, grapheme, style);
            }
            x += columns;
        }
        x
    }

    /// Spans on the first row of an area, cut short with `…` if they do not fit.
    pub fn line(&mut self, area: Area, spans: &[Span]) {
        if area.h == 0 || self.spans_width(spans) > area.w {
            self.drawn.cut.push(spans.iter().map(|(text, _)| &**text).collect());
        }
        let mut x = area.x;
        for (text, style) in spans.iter().filter(|_| area.h > 0) {
            let room = (area.right() - x).max(0) as usize;
            x = self.text(x, area.y, &shorten(&self.fitted(text), room), *style);
        }
    }

    pub fn label(&mut self, area: Area, text: impl ToString, style: Style) {
        self.line(area, &[span(text, style)]);
    }

    pub fn label_right(&mut self, area: Area, text: impl ToString, style: Style) {
        let text = text.to_string();
        self.label(area.split_right(self.width(&text)).1, text, style);
    }

    pub fn label_centred(&mut self, area: Area, text: &str, style: Style) {
        self.label(area.centred(self.width(text), 1), text, style);
    }

    pub fn wrap(&self, text: &str, columns: i32) -> Vec<String> {
        let wrap_line = |line| {
            let options = textwrap::Options::new(columns.max(1) as usize)
                .word_splitter(textwrap::WordSplitter::NoHyphenation);
            // The name of the rival stays on one line.
            let line = self.fitted(line).replace("hash % N", "hash\u{a0}%\u{a0}N");
            Vec::from_iter(
                textwrap::wrap(&line, options).iter().map(|part| part.replace('\u{a0}', " ")),
            )
        };
        text.lines().flat_map(wrap_line).collect()
    }

    /// Wrapped text. Returns what is left of the area below it.
    pub fn paragraph(&mut self, mut area: Area, text: &str, style: Style) -> Area {
        for line in self.wrap(text, area.w) {
            self.label(area.take_row(), line, style);
        }
        area
    }

    /// Takes the top row of an area for a title.
    pub fn title(&mut self, area: &mut Area, title: impl ToString) {
        self.label(area.take_row(), title, self.theme.strong());
    }

    /// A frame with a title. Returns its inside, less a column of margin on each side.
    pub fn panel(&mut self, area: Area, title: &str) -> Area {
        if area.w < 4 || area.h < 2 {
            return Area::default();
        }
        let (style, right, bottom) = (self.theme.rule(), area.right() - 1, area.bottom() - 1);
        for x in area.x..right {
            self.put(x, area.y, '─', style);
            self.put(x, bottom, '─', style);
        }
        for y in area.y..bottom {
            self.put(area.x, y, '│', style);
            self.put(right, y, '│', style);
        }
        for (x, y, corner) in [
            (area.x, area.y, '╭'),
            (right, area.y, '╮'),
            (area.x, bottom, '╰'),
            (right, bottom, '╯'),
        ] {
            self.put(x, y, corner, style);
        }
        if !title.is_empty() {
            self.label(area.inset(1, 0), format!(" {title} "), self.theme.strong());
        }
        area.inset(2, 1)
    }

    fn fitted<'t>(&self, text: &'t str) -> Cow<'t, str> {
        match safe(text) {
            text if !self.theme.look.ascii => text,
            Cow::Borrowed(text) => to_ascii(text),
            Cow::Owned(text) => to_ascii(&text).into_owned().into(),
        }
    }

    fn set(&mut self, x: i32, y: i32, symbol: &str, style: Style) {
        // Half of a wide glyph cannot stay behind: it would cover this cell.
        if self.is_wide(x - 1, y) {
            self.cell_mut(x - 1, y).map(|cell| cell.set_symbol(" "));
        }
        let ground = self.theme.background();
        if let Some(cell) = self.cell_mut(x, y) {
            cell.reset();
            cell.set_symbol(symbol).set_bg(ground).set_style(style);
        }
    }

    fn is_wide(&self, x: i32, y: i32) -> bool {
        self.cell(x, y).is_some_and(|cell| cell.symbol().len() > 2 && width(cell.symbol()) > 1)
    }

    fn cell(&self, x: i32, y: i32) -> Option<&Cell> {
        self.buffer.cell((u16::try_from(x).ok()?, u16::try_from(y).ok()?))
    }

    fn cell_mut(&mut self, x: i32, y: i32) -> Option<&mut Cell> {
        self.buffer.cell_mut((u16::try_from(x).ok()?, u16::try_from(y).ok()?))
    }
}
