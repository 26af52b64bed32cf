//! Sixel. A cell holds pixels or a letter, never both, so the picture has a hole for each letter, and
//! the letter gets the colour that was there for its background.
//!
//! The encoders in libraries are made for photographs. They take most of a frame's time to choose a
//! palette, which shifts flat colours, so that the picture's edge shows against the background.

use std::fmt::Write;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::palette::{CLEAR, Indexed};
use crate::export::cursor_to;
use crate::paint::pixels::Pixmap;
use crate::paint::{CellSize, Rgb};
use crate::text::width;

/// xterm cuts an image off at so many pixels each way, so a larger picture is sent in tiles.
const TILE: u16 = 1000;
/// One letter of sixel stands for a column of so many pixels.
const BAND: usize = 6;

pub struct Picture {
    image: Indexed,
    area: Rect,
    /// The size of a cell in the image, which may have fewer pixels than the screen.
    drawn: CellSize,
    /// For each cell, the colour of most of it.
    grounds: Vec<Rgb>,
}

impl Picture {
    pub fn new(pixmap: &Pixmap, area: Rect, drawn: CellSize, colours: usize) -> Self {
        let mut picture =
            Self { image: Indexed::new(pixmap, colours), area, drawn, grounds: vec![] };
        picture.grounds = area.positions().map(|cell| picture.ground(cell)).collect();
        picture
    }

    /// Where a cell's top left pixel is among the indices.
    fn corner(&self, cell: Position) -> usize {
        let top = usize::from(cell.y - self.area.y) * usize::from(self.drawn.height);
        top * self.image.width + usize::from(cell.x - self.area.x) * usize::from(self.drawn.width)
    }

    fn ground(&self, cell: Position) -> Rgb {
        let samples = [(1, 1), (3, 1), (2, 2), (1, 3), (3, 3)].map(|(across, down)| {
            let row = usize::from(self.drawn.height) * down / 4;
            let column = usize::from(self.drawn.width) * across / 4;
            self.image.indices[self.corner(cell) + row * self.image.width + column]
        });
        let votes = |index: &u8| samples.iter().filter(|other| *other == index).count();
        let commonest = samples.into_iter().max_by_key(votes).unwrap_or(0);
        let [red, green, blue, _] = self.image.colours[usize::from(commonest)];
        Rgb(red, green, blue)
    }

    pub fn colour_behind_letters(&self, frame: &mut Buffer, paper: Rgb) {
        for (position, &ground) in self.area.positions().zip(&self.grounds) {
            if frame[position].symbol() != " " && ground != paper {
                frame[position].set_bg(ground.into());
            }
        }
    }

    /// `cell` is the size of a cell on the screen.
    pub fn image(&mut self, frame: &Buffer, cell: CellSize) -> String {
        self.cut_holes(frame);
        let columns = TILE / cell.width;
        let rows = TILE / cell.height;
        let mut text = String::new();
        for top in (self.area.top()..self.area.bottom()).step_by(rows.into()) {
            for left in (self.area.left()..self.area.right()).step_by(columns.into()) {
                self.write_tile(
                    &mut text,
                    Rect::new(left, top, columns, rows).intersection(self.area),
                    cell,
                );
            }
        }
        text
    }

    fn cut_holes(&mut self, frame: &Buffer) {
        for position in self.area.positions().filter(|&it| frame[it].symbol() != " ") {
            let columns =
                width(frame[position].symbol()).min((self.area.right() - position.x).into());
            for row in 0..usize::from(self.drawn.height) {
                let start = self.corner(position) + row * self.image.width;
                self.image.indices[start..][..columns * usize::from(self.drawn.width)].fill(CLEAR);
            }
        }
    }

    fn write_tile(&self, text: &mut String, tile: Rect, cell: CellSize) {
        let height = usize::from(tile.height * cell.height);
        *text += &cursor_to(tile.as_position());
        // The 1 says that pixels which are not painted stay as they are.
        let _ = write!(text, "\x1bP0;1q\"1;1;{};{height}", tile.width * cell.width);
        for (index, colour) in self.image.colours.iter().enumerate() {
            let [red, green, blue, _] = colour.map(|part| (u32::from(part) * 100 + 127) / 255);
            let _ = write!(text, "#{index};2;{red};{green};{blue}");
        }
        let blank = vec![CLEAR; usize::from(tile.width * self.drawn.width)];
        let row = |y: usize| {
            if y >= height {
                return &blank[..];
            }
            let own = y * usize::from(self.drawn.height) / usize::from(cell.height);
            &self.image.indices[self.corner(tile.as_position()) + own * self.image.width..]
                [..blank.len()]
        };
        let on_screen = |x: usize| x * usize::from(cell.width) / usize::from(self.drawn.width);
        let mut passes = vec![Strip::default(); self.image.colours.len()];
        for top in (0..height).step_by(BAND) {
            if top > 0 {
                text.push('-');
            }
            split_by_colour(std::array::from_fn(|down| row(top + down)), &mut passes, on_screen);
            for (index, pass) in passes.iter_mut().enumerate().filter(|(_, pass)| pass.end > 0) {
                let _ = write!(text, "#{index}{}$", pass.text);
                pass.text.clear();
                pass.end = 0;
            }
        }
        *text += "\x1b\\";
    }
}

/// What one colour paints in one band.
#[derive(Clone, Default)]
struct Strip {
    text: String,
    /// The column that it has reached.
    end: usize,
}

impl Strip {
    /// Goes on to the column `end`, painting the rows that `bits` has.
    fn extend(&mut self, end: usize, bits: u8) {
        let letter = char::from(b'?' + bits);
        match end - self.end {
            count @ ..4 => self.text.extend(std::iter::repeat_n(letter, count)),
            count => drop(write!(self.text, "!{count}{letter}")),
        }
        self.end = end;
    }
}

fn split_by_colour(rows: [&[u8]; BAND], passes: &mut [Strip], on_screen: impl Fn(usize) -> usize) {
    let columns = Vec::from_iter((0..rows[0].len()).map(|x| rows.map(|row| row[x])));
    let mut start = 0;
    for alike in columns.chunk_by(|a, b| a == b) {
        let column = alike[0];
        for (down, &colour) in column.iter().enumerate() {
            if colour == CLEAR || column[..down].contains(&colour) {
                continue;
            }
            let bits = (down..BAND).filter(|&row| column[row] == colour).map(|row| 1 << row).sum();
            let pass = &mut passes[usize::from(colour)];
            pass.extend(on_screen(start), 0);
            pass.extend(on_screen(start + alike.len()), bits);
        }
        start += alike.len();
    }
}
