//! One SVG element, and numbers and paths as SVG writes them.

use std::fmt::{Display, Write};

use kurbo::PathEl;

use crate::scene::{BezPath, Hue, Ink, Spot};

/// How many of SVG's units make one of a scene's.
pub const SCALE: f64 = 10.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub tag: &'static str,
    /// With the tag and the text, this tells which element of the next frame is the same one.
    pub hue: Hue,
    pub attributes: Vec<(&'static str, String)>,
    pub text: String,
}

impl Element {
    pub fn new(tag: &'static str, ink: Ink) -> Self {
        let opacity = (ink.opacity * 100.0).round() / 100.0;
        Self { tag, hue: ink.hue, attributes: vec![], text: String::new() }.with("opacity", opacity)
    }

    pub fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.attributes.push((name, value.to_string()));
        self
    }

    /// An attribute that is a length of the scene's.
    pub fn with_length(self, name: &'static str, length: f64) -> Self {
        self.with(name, Length(length))
    }

    pub fn is_visible(&self) -> bool {
        !self.attributes.iter().any(|(name, value)| *name == "opacity" && value == "0")
    }

    /// `children` are elements that have already been written.
    pub fn write(&self, out: &mut String, children: &str) {
        let _ = write!(out, "<{}", self.tag);
        for (name, value) in &self.attributes {
            if *name != "opacity" || value != "1" {
                let _ = write!(out, " {name}=\"{value}\"");
            }
        }
        let _ = if self.text.is_empty() && children.is_empty() {
            writeln!(out, "/>")
        } else {
            writeln!(out, ">{}{children}</{}>", html_escape::encode_text(&self.text), self.tag)
        };
    }
}

/// To a tenth of an SVG unit. It is written by way of whole numbers, which is several times faster.
pub struct Length(pub f64);

impl Display for Length {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let tenths = (self.0 * SCALE * 10.0).round() as i64;
        let sign = if tenths < 0 { "-" } else { "" };
        match tenths.abs() % 10 {
            0 => write!(f, "{}", tenths / 10),
            last => write!(f, "{sign}{}.{last}", tenths.abs() / 10),
        }
    }
}

/// Where a spot is once it has been written.
pub fn rounded(spot: Spot) -> Spot {
    ((spot.to_vec2() * SCALE * 10.0).round() / (SCALE * 10.0)).to_point()
}

pub struct Pair(pub Spot);

impl Display for Pair {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", Length(self.0.x), Length(self.0.y))
    }
}

pub fn path_data(path: &BezPath) -> String {
    let mut data = String::new();
    for step in path.iter() {
        let _ = match step {
            PathEl::MoveTo(to) => write!(data, "M{}", Pair(to)),
            PathEl::LineTo(to) => write!(data, "L{}", Pair(to)),
            PathEl::QuadTo(via, to) => write!(data, "Q{} {}", Pair(via), Pair(to)),
            PathEl::CurveTo(first, second, to) => {
                write!(data, "C{} {} {}", Pair(first), Pair(second), Pair(to))
            }
            PathEl::ClosePath => write!(data, "z"),
        };
    }
    data
}
