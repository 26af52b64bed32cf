//! The outlines of a headline's letters. The unit of length is the height of the headline.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, OutlineBuilder};

/// The rest of a headline's height is air.
const CAPITAL: f32 = 0.72;

static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(notosans::BOLD_TTF, 0).expect("the font is built in"));

/// The length of one of the font's own units.
fn unit() -> f32 {
    CAPITAL / f32::from(FACE.capital_height().unwrap_or(FACE.ascender()))
}

/// There is none if a letter is not in the font.
pub fn width(words: &str) -> Option<f64> {
    let advance = |letter| FACE.glyph_hor_advance(FACE.glyph_index(letter)?).map(f64::from);
    Some(words.chars().map(advance).sum::<Option<f64>>()? * f64::from(unit()))
}

/// It begins at the origin, which is half way up its capitals.
pub fn outline(words: &str) -> Option<Path> {
    let mut pen = Tracer { path: PathBuilder::new(), left: 0.0, unit: unit() };
    for letter in words.chars() {
        let glyph = FACE.glyph_index(letter)?;
        FACE.outline_glyph(glyph, &mut pen);
        pen.left += f32::from(FACE.glyph_hor_advance(glyph)?);
    }
    pen.path.finish()
}

struct Tracer {
    path: PathBuilder,
    /// Where the letter begins, in the font's units.
    left: f32,
    unit: f32,
}

impl Tracer {
    fn x(&self, x: f32) -> f32 {
        (self.left + x) * self.unit
    }

    fn y(&self, y: f32) -> f32 {
        CAPITAL / 2.0 - y * self.unit
    }
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x(x), self.y(y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x(x), self.y(y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x(x1), self.y(y1), self.x(x), self.y(y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x(x1), self.y(y1), self.x(x2), self.y(y2), self.x(x), self.y(y));
    }

    fn close(&mut self) {
        self.path.close();
    }
}
