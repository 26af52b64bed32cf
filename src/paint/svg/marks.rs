//! Each kind of mark as SVG elements.

use std::fmt::Write;
use std::ops::Range;

use super::element::{Element, Length, Pair, path_data};
use super::type_size::{CAPITAL, EM};
use crate::paint::{Rgb, Theme};
use crate::scene::{
    Align, Band, BezPath, Cut, Fill, Ground, Ink, Lettering, Mark, Rect, Scene, Shape, Sign, Spot,
    Standing, Stroke, Text, Vec2, arrowhead, polyline,
};

const CODE_FONTS: &str = "'DejaVu Sans Mono',Menlo,Consolas,monospace";
const DASHES: &str = "4 4";
/// An arc of less than so many turns is as good as straight.
const SLIVER: f64 = 0.006;

pub fn elements(scene: &Scene, theme: &Theme) -> Vec<Element> {
    let mut elements = vec![];
    for Mark { shape, ink, .. } in &scene.marks {
        Pen { elements: &mut elements, theme, ink: *ink, colour: theme.colour(*ink) }.draw(shape);
    }
    elements
}

/// Draws one mark.
struct Pen<'a> {
    elements: &'a mut Vec<Element>,
    theme: &'a Theme,
    ink: Ink,
    colour: Rgb,
}

impl Pen<'_> {
    fn draw(&mut self, shape: &Shape) {
        match shape {
            Shape::Arcs { band, turns, fill } => {
                self.filled(self.path(sectors(*band, turns)), *fill)
            }
            Shape::Bar { rect, fill } => {
                let is_part_of_a_row = matches!(fill, Fill::Lettered(_));
                let corner = if is_part_of_a_row { 0.0 } else { rect.width().min(1.0) * 0.28 };
                self.filled(self.rectangle(*rect, corner), *fill);
                if *fill == Fill::Edged {
                    self.edge(*rect, corner);
                }
            }
            Shape::Area(path) => self.filled(self.path(path_data(path)), Fill::Solid),
            Shape::Line { path, width, stroke } => self.line(path, *width, *stroke),
            Shape::Dot { centre, radius, sign } => self.dot(*centre, *radius, *sign),
            Shape::Machine { rect, label, size, standing } => {
                self.machine(*rect, label, *size, *standing)
            }
            Shape::Label { rect, words, lettering, align } => {
                self.label(*rect, words, *lettering, *align)
            }
            Shape::Headline { rect, text } => {
                let size = rect.height() / CAPITAL / EM;
                let lettering = Text::strong("").sized(size).lettering;
                let text = self.text(*rect, text, lettering, Align::Left, self.colour);
                self.elements.push(text.with_length("letter-spacing", -0.02 * size * EM));
            }
            Shape::Region(_) => {}
        }
    }

    fn filled(&mut self, element: Element, fill: Fill) {
        self.elements.push(match fill {
            Fill::Solid | Fill::Edged | Fill::Lettered(_) => element.with("fill", self.colour),
            Fill::Outline => element
                .with("fill", "none")
                .stroked(self.colour, 0.13)
                .with("stroke-dasharray", DASHES),
            Fill::Crossed => element.with("fill", "url(#cross)").stroked(self.colour, 0.1),
            Fill::Hatched => element.with("fill", "url(#hatch)").stroked(self.colour, 0.06),
        });
    }

    fn edge(&mut self, rect: Rect, corner: f64) {
        let colour = self.theme.colour(self.ink.receded(self.ink.recess * 0.3));
        let edge = self.rectangle(rect.padded(0.05, 0.05), corner).with("fill", "none");
        self.elements.push(edge.stroked(colour, 0.1));
    }

    fn line(&mut self, path: &BezPath, width: f64, stroke: Stroke) {
        let line = self.path(path_data(path)).with("fill", "none").stroked(self.colour, width);
        self.elements.push(match stroke {
            Stroke::Dashed => line.with("stroke-dasharray", DASHES),
            Stroke::Solid | Stroke::Arrow => line,
        });
        if stroke == Stroke::Arrow
            && let Some(corners) = arrowhead(path, width)
        {
            self.filled(self.path(path_data(&polyline(corners))), Fill::Solid);
        }
    }

    fn dot(&mut self, centre: Spot, radius: f64, sign: Sign) {
        let paper = self.theme.paper;
        let disc = self.disc(centre, radius);
        match sign {
            Sign::Plain => self.elements.push(disc.with("fill", self.colour)),
            Sign::Bead => self.elements.push(disc.with("fill", self.colour).stroked(paper, 0.16)),
            Sign::Handle => {
                self.elements.push(disc.with("fill", self.colour).stroked(paper, 0.16));
                self.elements
                    .push(self.disc(centre, radius * 0.45).with("fill", Rgb(255, 255, 255)));
            }
            Sign::Pin => {
                self.elements.push(disc.with("fill", paper).stroked(self.colour, 0.16));
                self.elements.push(self.disc(centre, radius * 0.5).with("fill", self.colour));
            }
            Sign::Cross => {
                self.elements.push(disc.with("fill", paper).stroked(self.colour, radius * 0.18));
                self.cross(centre, radius, self.colour);
            }
        }
    }

    fn cross(&mut self, centre: Spot, radius: f64, colour: Rgb) {
        let [down, up] = [Vec2::new(1.0, 1.0), Vec2::new(1.0, -1.0)].map(|arm| arm * radius * 0.4);
        let arms = [down, up].map(|arm| format!("M{}L{}", Pair(centre - arm), Pair(centre + arm)));
        let cross = self.path(arms.concat()).stroked(colour, radius * 0.26);
        self.elements.push(cross.with("stroke-linecap", "round"));
    }

    fn machine(&mut self, rect: Rect, label: &str, size: f64, standing: Standing) {
        let theme = self.theme;
        let radius = rect.height() / 2.0;
        let body = self.rectangle(rect, radius);
        let (body, letters) = match standing {
            Standing::Up | Standing::Selected => {
                (body.with("fill", self.colour), self.colour.letters())
            }
            Standing::Down => {
                (body.with("fill", theme.paper).stroked(theme.muted, 0.2), theme.text)
            }
            Standing::Gone => {
                let body = body.with("fill", theme.paper).stroked(theme.muted, 0.14);
                (body.with("stroke-dasharray", DASHES), theme.muted)
            }
        };
        self.elements.push(body);
        let lettering = Text::strong("").sized(size).lettering;
        self.elements.push(self.text(rect, label, lettering, Align::Centre, letters));
        if standing == Standing::Selected {
            let halo = self.rectangle(rect.inflate(0.35, 0.35), radius + 0.35);
            self.elements.push(halo.with("fill", "none").stroked(theme.text, 0.16));
        }
        if standing == Standing::Down {
            let corner = Spot::new(rect.x1 - radius * 0.22, rect.y1 - radius * 0.3);
            let badge = (radius * 0.38).max(0.55);
            self.elements.push(self.disc(corner, badge).with("fill", theme.colour(Ink::BAD)));
            self.cross(corner, badge, theme.paper);
        }
    }

    fn label(&mut self, rect: Rect, words: &str, lettering: Lettering, align: Align) {
        let text = match lettering.ground {
            Ground::Clear => self.text(rect, words, lettering, align, self.colour),
            Ground::Ink => self.text(rect, words, lettering, align, self.colour.letters()),
            Ground::Paper => {
                let ground = self.rectangle(rect.inflate(0.15, -0.1), 0.5);
                self.elements.push(ground.with("fill", self.theme.paper));
                self.text(rect, words, lettering, align, self.colour)
            }
            Ground::Chip => {
                self.elements.push(self.rectangle(rect, 0.45).with("fill", self.colour));
                self.text(rect, words, lettering, Align::Centre, self.colour.letters())
            }
        };
        self.elements.push(text);
    }

    fn text(
        &self,
        rect: Rect,
        words: &str,
        lettering: Lettering,
        align: Align,
        colour: Rgb,
    ) -> Element {
        let size = EM * lettering.size;
        let mut text = Element::new("text", self.ink);
        text = match align {
            Align::Left => text.with_length("x", rect.x0),
            Align::Centre => text.with_length("x", rect.center().x).with("text-anchor", "middle"),
            Align::Right => text.with_length("x", rect.x1).with("text-anchor", "end"),
        };
        text = text.with_length("y", rect.center().y + size * CAPITAL / 2.0).with("fill", colour);
        if lettering.size != 1.0 {
            text = text.with_length("font-size", size);
        }
        if lettering.is_bold {
            text = text.with("font-weight", "bold");
        }
        if lettering.is_code {
            text = text.with("font-family", CODE_FONTS).with("xml:space", "preserve");
        }
        Element { text: words.into(), ..text }
    }

    fn path(&self, data: String) -> Element {
        Element::new("path", self.ink).with("d", data)
    }

    fn disc(&self, centre: Spot, radius: f64) -> Element {
        let disc = Element::new("circle", self.ink);
        disc.with_length("cx", centre.x).with_length("cy", centre.y).with_length("r", radius)
    }

    fn rectangle(&self, rect: Rect, corner: f64) -> Element {
        Element::new("rect", self.ink)
            .with_length("x", rect.x0)
            .with_length("y", rect.y0)
            .with_length("width", rect.width().max(0.0))
            .with_length("height", rect.height().max(0.0))
            .with_length("rx", corner.max(0.0))
    }
}

/// Each edge is drawn in three parts, since one arc command cannot make a full circle, and one of
/// half a circle is thrown off by rounding.
fn sectors(band: Band, turns: &[Range<f64>]) -> String {
    let mut data = String::new();
    for &Range { start, end } in turns {
        let is_straight = turns.len() > 1 && end - start < SLIVER;
        for (joint, radius, from, to) in
            [('M', band.outer, start, end), ('L', band.inner, end, start)]
        {
            let _ = write!(data, "{joint}{}", Pair(band.at(from, radius)));
            if is_straight {
                let _ = write!(data, " {}", Pair(band.at(to, radius)));
                continue;
            }
            for third in [1.0, 2.0, 3.0] {
                let reached = Pair(band.at(from + (to - from) * third / 3.0, radius));
                let is_clockwise = u8::from(joint == 'M');
                let _ = write!(data, "A{0} {0} 0 0 {is_clockwise} {reached}", Length(radius));
            }
        }
        data.push('z');
    }
    data
}
