//! Cells as SVG. Blocks, braille and lines are shapes, so that no font can leave gaps between them.

use std::collections::BTreeMap;
use std::ops::Range;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use crate::text::width;
use crate::ui::{Rgb, Theme};

/// A cell's size in SVG units. Both divide into eighths.
pub const CELL: (u32, u32) = (16, 32);

pub fn svg(buffer: &Buffer, theme: &Theme) -> String {
    let Buffer { area, .. } = buffer;
    let row = |y: u16| {
        format!(
            "<g transform=\"translate(0 {})\">{}</g>\n",
            u32::from(y) * CELL.1,
            piece(buffer, y, 0..area.width, theme)
        )
    };
    format!(
        "{}{}</svg>\n",
        opening((area.width, area.height), theme),
        (0..area.height).map(row).collect::<String>()
    )
}

/// How every picture of ours begins, and others are unlikely to.
pub const SIGNATURE: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-16 -12 ";

/// The `<svg>` tag, the font and the background.
pub fn opening((columns, rows): (u16, u16), theme: &Theme) -> String {
    let (width, height) = (u32::from(columns) * CELL.0, u32::from(rows) * CELL.1);
    format!(
        "{SIGNATURE}{} {}\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" font-size=\"26\" \
         font-family=\"'DejaVu Sans Mono',Menlo,Consolas,'Noto Sans Mono CJK SC','PingFang SC','Microsoft YaHei',monospace\">\n\
         <rect x=\"-16\" y=\"-12\" width=\"{0}\" height=\"{1}\" fill=\"{}\"/>\n",
        width + 32,
        height + 24,
        hex(theme.paper),
    )
}

pub fn hex(Rgb(red, green, blue): Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Some cells of one row, with the first at the origin.
pub fn piece(buffer: &Buffer, y: u16, columns: Range<u16>, theme: &Theme) -> String {
    let mut piece = Piece::default();
    for column in columns.clone() {
        if column == 0 || width(buffer[(column - 1, y)].symbol()) < 2 {
            piece.add(&buffer[(column, y)], u32::from(column - columns.start) * CELL.0, theme);
        }
    }
    let mut out = String::new();
    for (layer, extra) in [(piece.square, " shape-rendering=\"crispEdges\""), (piece.round, "")] {
        let visible =
            layer.into_iter().filter(|(colour, data)| *colour != theme.paper && !data.is_empty());
        out.extend(
            visible.map(|(colour, data)| {
                format!("<path fill=\"{}\"{extra} d=\"{data}\"/>", hex(colour))
            }),
        );
    }
    for Run { style, letters } in piece.runs {
        out += &format!("<text y=\"25\" {style}>{}</text>", letters.trim_end());
    }
    out
}

#[derive(Default)]
struct Piece {
    /// Path data by colour.
    square: BTreeMap<Rgb, String>,
    round: BTreeMap<Rgb, String>,
    runs: Vec<Run>,
}

/// Text in one style. Each letter is put in its own cell, whatever the font's widths are, and by a
/// `tspan` of its own, because librsvg reads only the first of a list of positions.
struct Run {
    style: String,
    letters: String,
}

impl Piece {
    fn add(&mut self, cell: &Cell, x: u32, theme: &Theme) {
        let (symbol, (ink, ground)) = (cell.symbol(), colours(cell, theme));
        let glyph = symbol.parse().unwrap_or(' ');
        let whole = vec![(0, 0, 8 * width(symbol).max(1) as u32, 8)];
        let mut fill = |colour: Rgb, eighths: Eighths| {
            self.square.entry(colour).or_default().extend(eighths.into_iter().map(
                |(left, top, right, bottom)| {
                    format!(
                        "M{} {}h{}v{}H{0}z",
                        x + 2 * left,
                        4 * top,
                        2 * (right - left),
                        4 * (bottom - top)
                    )
                },
            ));
        };
        match (glyph, blocks(glyph)) {
            ('▒', _) => fill(ground.towards(ink, 0.35), whole),
            ('░', _) => fill(ground.towards(ink, 0.22), whole),
            // Both colours are drawn edge to edge, so neither shows round the other.
            (_, Some((inked, rest))) => {
                fill(ink, inked);
                fill(ground, rest);
            }
            _ => {
                fill(ground, whole);
                match mark(glyph, x) {
                    Some(data) => *self.round.entry(ink).or_default() += &data,
                    None => self.write(symbol, x, ink, cell.modifier.contains(Modifier::BOLD)),
                }
            }
        }
    }

    fn write(&mut self, symbol: &str, x: u32, ink: Rgb, bold: bool) {
        let wide = width(symbol) > 1;
        let (weight, size) = (
            if bold { " font-weight=\"bold\"" } else { "" },
            if wide { " font-size=\"29\"" } else { "" },
        );
        let style = format!("fill=\"{}\"{weight}{size}", hex(ink));
        let letter = format!("<tspan x=\"{x}\">{}</tspan>", html_escape::encode_text(symbol));
        match (self.runs.last_mut(), symbol.trim().is_empty()) {
            // One space between words keeps the text searchable.
            (Some(run), true) if !run.letters.ends_with(' ') => run.letters.push(' '),
            (_, true) => {}
            (Some(run), false) if run.style == style => run.letters += &letter,
            (_, false) => self.runs.push(Run { style, letters: letter }),
        }
    }
}

fn colours(cell: &Cell, theme: &Theme) -> (Rgb, Rgb) {
    let rgb = |colour, usual| {
        if let Color::Rgb(red, green, blue) = colour { Rgb(red, green, blue) } else { usual }
    };
    let (ink, ground) = (rgb(cell.fg, theme.text), rgb(cell.bg, theme.paper));
    let ink = if cell.modifier.contains(Modifier::DIM) { ink.towards(ground, 0.5) } else { ink };
    if cell.modifier.contains(Modifier::REVERSED) { (ground, ink) } else { (ink, ground) }
}

/// Rectangles as (left, top, right, bottom), in eighths of a cell.
type Eighths = Vec<(u32, u32, u32, u32)>;

/// What a block glyph covers, and what it leaves.
fn blocks(glyph: char) -> Option<(Eighths, Eighths)> {
    let swap = |(a, b)| (b, a);
    let level = |top| (vec![(0, top, 8, 8)], vec![(0, 0, 8, top)]);
    let upright = |right| (vec![(0, 0, right, 8)], vec![(right, 0, 8, 8)]);
    let quarter = |x: u32, y: u32| {
        (vec![(x, y, x + 4, y + 4)], vec![(4 - x, y, 8 - x, y + 4), (0, 4 - y, 8, 8 - y)])
    };
    Some(match glyph {
        '█' => (vec![(0, 0, 8, 8)], vec![]),
        '▁'..='▇' => level('█' as u32 - glyph as u32),
        '▉'..='▏' => upright('▐' as u32 - glyph as u32),
        '▀' => swap(level(4)),
        '▐' => swap(upright(4)),
        '▘' => quarter(0, 0),
        '▝' => quarter(4, 0),
        '▖' => quarter(0, 4),
        '▗' => quarter(4, 4),
        '▟' => swap(quarter(0, 0)),
        '▙' => swap(quarter(4, 0)),
        '▜' => swap(quarter(0, 4)),
        '▛' => swap(quarter(4, 4)),
        _ => return None,
    })
}

/// The outline of a dot, line or marker in the cell that starts at `x`.
fn mark(glyph: char, x: u32) -> Option<String> {
    let disc = |x: u32, y: u32, r: u32| {
        format!("M{} {y}a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0-{d} 0", x - r, d = 2 * r)
    };
    let outline = match glyph {
        '\u{2800}'..='\u{28FF}' => {
            const DOTS: [(u32, u32); 8] =
                [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
            let raised = DOTS.iter().enumerate().filter(|(bit, _)| glyph as u32 >> bit & 1 == 1);
            return Some(
                raised.map(|(_, (column, row))| disc(x + 4 + 8 * column, 4 + 8 * row, 2)).collect(),
            );
        }
        '●' => return Some(disc(x + 8, 16, 7)),
        '•' => return Some(disc(x + 8, 16, 4)),
        '◉' => {
            return Some(
                disc(x + 8, 16, 8) + "m2 0a6 6 0 1 1 12 0a6 6 0 1 1-12 0" + &disc(x + 8, 16, 4),
            );
        }
        '◆' => "m8 8l8 8-8 8-8-8z",
        '▲' => "m8 9l7 14h-14z",
        '▼' => "m8 25l7-14h-14z",
        '▶' => "m2 9l12 7-12 7z",
        '◀' => "m14 9l-12 7 12 7z",
        '┗' => "m5 0h6v13h5v6h-11z",
        '┛' => "m11 0h-6v13h-5v6h11z",
        '┬' => "m0 15h16v2h-7v15h-2v-15h-7z",
        '┴' => "m0 17h16v-2h-7v-15h-2v15h-7z",
        '┼' => "m0 15h7v-15h2v15h7v2h-7v15h-2v-15h-7z",
        '─' => "m0 15h16v2h-16z",
        '━' => "m0 13h16v6h-16z",
        '╌' => "m2 15h10v2h-10z",
        '│' => "m7 0h2v32h-2z",
        '┃' => "m5 0h6v32h-6z",
        '┊' => "m7 3h2v10h-2zm0 16h2v10h-2z",
        '╭' => "m7 32v-8q0-9 9-9v2q-7 0-7 7v8z",
        '╮' => "m9 32v-8q0-9-9-9v2q7 0 7 7v8z",
        '╰' => "m7 0v8q0 9 9 9v-2q-7 0-7-7v-8z",
        '╯' => "m9 0v8q0 9-9 9v-2q7 0 7-7v-8z",
        _ => return None,
    };
    Some(format!("M{x} 0{outline}"))
}
