//! The cells while they are being painted. Shapes pile up in each, and at the end it gets the glyph
//! and the two colours that come nearest.

use kurbo::PathEl;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Modifier, Style};

use super::blocks::{self, Mask};
use super::glyphs::to_ascii;
use crate::paint::{Rgb, Theme};
use crate::scene::{BezPath, LINE, Spot};
use crate::text::width;

/// A cell's samples, across and down.
const SAMPLES: i64 = 8;
const HALF: u32 = 32;
/// A cell with so many samples covered shows no paper.
const WHOLE: u32 = 56;

/// What a shape is filled with.
#[derive(Clone, Copy, PartialEq)]
pub struct Paint {
    pub colour: Rgb,
    /// A glyph that stands for it, where a block of colour cannot.
    pub texture: Option<(char, Style)>,
}

pub enum Glyph {
    /// `ground` is for text that has a background of its own.
    Text {
        symbol: String,
        style: Style,
        ground: Option<Rgb>,
    },
    /// The directions in which straight lines leave the cell: up, down, left and right, from bit 0.
    Lines {
        ends: u8,
        is_dashed: bool,
        style: Style,
    },
    Braille {
        dots: u8,
        style: Style,
    },
}

#[derive(Default)]
pub struct Pile {
    /// From the bottom up.
    fills: Vec<(Mask, Paint)>,
    pub glyph: Option<Glyph>,
}

pub struct Grid {
    columns: i64,
    rows: i64,
    piles: Vec<Pile>,
}

/// The column and the row that a spot is in.
pub fn cell_of(spot: Spot) -> (i64, i64) {
    (spot.x.floor() as i64, (spot.y / LINE).floor() as i64)
}

impl Grid {
    pub fn new(columns: i64, rows: i64) -> Self {
        Self { columns, rows, piles: (0..columns * rows).map(|_| Pile::default()).collect() }
    }

    pub fn pile(&mut self, (column, row): (i64, i64)) -> Option<&mut Pile> {
        let is_inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        is_inside.then(|| &mut self.piles[(row * self.columns + column) as usize])
    }

    /// Fills what a path encloses, a row of samples at a time.
    pub fn fill(&mut self, path: &BezPath, paint: Paint) {
        let mut crossings = crossings(path, self.rows * SAMPLES);
        crossings.sort_unstable();
        let mut winding = 0;
        let mut entered = 0;
        for Crossing { row, column, direction } in crossings {
            if winding != 0 {
                self.fill_run(row, entered.max(0), column.min(self.columns * SAMPLES), paint);
            }
            winding += direction;
            entered = column;
        }
    }

    /// The samples from `from` up to `to`, on one row of them.
    fn fill_run(&mut self, row: i64, mut from: i64, to: i64, paint: Paint) {
        while from < to {
            let column = from / SAMPLES;
            let count = to.min((column + 1) * SAMPLES) - from;
            let run: Mask = ((1 << count) - 1) << (row % SAMPLES * SAMPLES + from % SAMPLES);
            if let Some(pile) = self.pile((column, row / SAMPLES)) {
                pile.cover(run, paint);
            }
            from += count;
        }
    }

    pub fn finish(self, theme: &Theme, buffer: &mut Buffer) {
        let mut is_covered = false;
        for (pile, cell) in self.piles.iter().zip(&mut buffer.content) {
            cell.reset();
            cell.set_bg(theme.background());
            if !is_covered {
                pile.show(theme, cell);
            }
            if theme.look.ascii && !cell.symbol().is_ascii() {
                let symbol = to_ascii(cell.symbol()).into_owned();
                cell.set_symbol(&symbol);
            }
            // A wide letter covers the next cell too.
            is_covered = cell.symbol().len() > 2 && width(cell.symbol()) > 1;
        }
    }
}

/// Where an edge of a path crosses a row of samples. They sort in reading order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    row: i64,
    column: i64,
    /// 1 for an edge that runs down, and -1 for one that runs up.
    direction: i8,
}

fn crossings(path: &BezPath, rows: i64) -> Vec<Crossing> {
    let mut crossings = vec![];
    let mut cross = |from: Spot, to: Spot| {
        let row_of = |y: f64| ((y / LINE * SAMPLES as f64).round() as i64).clamp(0, rows);
        for row in row_of(from.y.min(to.y))..row_of(from.y.max(to.y)) {
            let y = (row as f64 + 0.5) * LINE / SAMPLES as f64;
            let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            let column = (x * SAMPLES as f64).round() as i64;
            let direction = if to.y > from.y { 1 } else { -1 };
            crossings.push(Crossing { row, column, direction });
        }
    };
    let mut start = Spot::ZERO;
    let mut pen = Spot::ZERO;
    kurbo::flatten(path, 0.04, |step| match step {
        PathEl::MoveTo(to) => {
            cross(pen, start);
            start = to;
            pen = to;
        }
        PathEl::LineTo(to) => {
            cross(pen, to);
            pen = to;
        }
        PathEl::ClosePath | PathEl::QuadTo(..) | PathEl::CurveTo(..) => {}
    });
    cross(pen, start);
    crossings
}

impl Pile {
    fn cover(&mut self, run: Mask, paint: Paint) {
        match self.fills.last_mut() {
            Some((mask, last)) if *last == paint => *mask |= run,
            _ => self.fills.push((run, paint)),
        }
        if self.fills.last().is_some_and(|(mask, _)| mask.count_ones() >= HALF) {
            self.glyph = None;
        }
    }

    /// Whether a shape's edge runs through it, which any other glyph would break.
    pub fn has_edge(&self) -> bool {
        (8..WHOLE).contains(&self.covered().count_ones())
    }

    pub fn is_empty(&self) -> bool {
        self.fills.is_empty() && self.glyph.is_none()
    }

    fn covered(&self) -> Mask {
        self.fills.iter().fold(0, |covered, (mask, _)| covered | mask)
    }

    /// What can be seen of each paint, the largest first.
    fn visible(&self) -> Vec<(Mask, Paint)> {
        let mut visible: Vec<(Mask, Paint)> = vec![];
        let mut hidden = 0;
        for &(mask, paint) in self.fills.iter().rev() {
            match visible.iter_mut().find(|(_, other)| *other == paint) {
                Some((own, _)) => *own |= mask & !hidden,
                None => visible.push((mask & !hidden, paint)),
            }
            hidden |= mask;
        }
        visible.sort_by_key(|(mask, _)| mask.count_zeros());
        visible
    }

    fn show(&self, theme: &Theme, cell: &mut Cell) {
        let visible = self.visible();
        let covered = self.covered();
        let Some(glyph) = &self.glyph else { return show_fills(&visible, covered, theme, cell) };
        let is_mostly_covered = covered.count_ones() >= HALF;
        let mut ground =
            if is_mostly_covered { visible.first().map(|(_, paint)| paint.colour) } else { None };
        match glyph {
            Glyph::Text { symbol, style, ground: own } => {
                cell.set_symbol(symbol).set_style(*style);
                ground = own.or(ground).filter(|&ground| ground != theme.paper);
            }
            Glyph::Lines { ends, is_dashed, style } => {
                cell.set_char(junction(*ends, *is_dashed)).set_style(*style);
            }
            Glyph::Braille { dots, style } => {
                cell.set_char(char::from_u32(0x2800 + u32::from(*dots)).unwrap_or(' '))
                    .set_style(*style);
            }
        }
        if let Some(ground) = ground
            && !theme.mono
        {
            cell.set_bg(ground.into());
        }
    }
}

fn show_fills(visible: &[(Mask, Paint)], covered: Mask, theme: &Theme, cell: &mut Cell) {
    let Some(&(mask, paint)) = visible.first() else { return };
    let is_mostly_covered = covered.count_ones() >= HALF - 4;
    if let Some((glyph, style)) = paint.texture {
        if is_mostly_covered {
            cell.set_char(glyph).set_style(style);
        }
        return;
    }
    let second = visible.get(1).filter(|(mask, _)| mask.count_ones() > covered.count_zeros());
    if theme.look.ascii || covered.count_ones() >= WHOLE && second.is_none() {
        if is_mostly_covered && theme.mono {
            cell.set_char('█');
        } else if is_mostly_covered {
            // A background fills the cell whatever the font, where a full block may leave gaps.
            cell.set_style(theme.chip(paint.colour));
        }
        return;
    }
    let (block, style) = match second {
        Some(&(other_mask, other)) if !theme.mono => {
            (blocks::best(mask, other_mask), theme.ink_on(paint.colour, other.colour))
        }
        _ => (blocks::best(covered, !covered), theme.ink(paint.colour)),
    };
    let reversed = if block.is_reversed { Modifier::REVERSED } else { Modifier::empty() };
    cell.set_char(block.glyph).set_style(style.add_modifier(reversed));
}

fn junction(ends: u8, is_dashed: bool) -> char {
    match ends {
        0b0001..=0b0011 if is_dashed => '┊',
        0b0001..=0b0011 => '│',
        0b0101 => '╯',
        0b0110 => '╮',
        0b0111 => '┤',
        0b1001 => '╰',
        0b1010 => '╭',
        0b1011 => '├',
        0b1101 => '┴',
        0b1110 => '┬',
        0b1111 => '┼',
        _ if is_dashed => '╌',
        _ => '─',
    }
}
