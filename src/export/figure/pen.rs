//! Shapes round one centre. Angles are in turns, clockwise from the top.

use std::f64::consts::TAU;

use crate::text::safe;

#[derive(Default)]
pub struct Pen {
    pub svg: String,
}

pub fn at(turn: f64, radius: f64) -> (f64, f64) {
    let (sin, cos) = (turn * TAU).sin_cos();
    (radius * sin, -radius * cos)
}

impl Pen {
    pub fn path(&mut self, data: &str, style: &str) {
        self.svg += &format!("<path d=\"{data}\" {style}/>\n");
    }

    /// Path data. It is drawn in two halves, since one arc command cannot make a full circle.
    fn curve(from: f64, to: f64, radius: f64) -> String {
        let sweep = u8::from(to > from);
        let leg = |turn| {
            let (x, y) = at(turn, radius);
            format!("A{radius} {radius} 0 0 {sweep} {x:.2} {y:.2}")
        };
        let (x, y) = at(from, radius);
        format!("{x:.2} {y:.2}{}{}", leg((from + to) / 2.0), leg(to))
    }

    /// A stretch of a band between two radii.
    pub fn sector(&mut self, (from, to): (f64, f64), (inner, outer): (f64, f64), style: &str) {
        self.path(
            &format!("M{}L{}z", Self::curve(from, to, outer), Self::curve(to, from, inner)),
            style,
        );
    }

    pub fn circle(&mut self, (x, y): (f64, f64), radius: f64, style: &str) {
        self.svg += &format!("<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius}\" {style}/>\n");
    }

    pub fn line(&mut self, from: (f64, f64), to: (f64, f64), colour: &str, width: f64) {
        let data = format!("M{:.2} {:.2}L{:.2} {:.2}", from.0, from.1, to.0, to.1);
        self.path(&data, &format!("stroke=\"{colour}\" stroke-width=\"{width}\""));
    }

    /// Clockwise. Its head is a shape and not a marker, which viewers scale differently.
    pub fn arrow(&mut self, (from, to): (f64, f64), radius: f64, colour: &str) {
        let neck = to - 11.0 / (TAU * radius);
        if neck > from {
            let stroke = format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.8\"");
            self.path(&format!("M{}", Self::curve(from, neck, radius)), &stroke);
            let corners = [at(to, radius), at(neck, radius + 4.5), at(neck, radius - 4.5)];
            let corners = corners.map(|(x, y)| format!("{x:.2} {y:.2}")).join("L");
            self.path(&format!("M{corners}z"), &format!("fill=\"{colour}\""));
        }
    }

    /// Text whose middle is at a height, and whose `anchor` is at a place along it.
    pub fn text(&mut self, (x, y): (f64, f64), anchor: &str, size: f64, text: &str, style: &str) {
        self.svg += &format!(
            "<text x=\"{x:.2}\" y=\"{:.2}\" text-anchor=\"{anchor}\" font-size=\"{size}\" {style}>{}</text>\n",
            y + 0.35 * size,
            html_escape::encode_text(&safe(text)),
        );
    }

    /// Text that stands clear of a circle: outside it if `side` is 1, and inside if it is -1.
    pub fn label(&mut self, turn: f64, radius: f64, side: f64, size: f64, text: &str, style: &str) {
        let ((x, y), (across, down)) = (at(turn, radius), at(turn, side));
        let half = 0.3 * size * crate::text::width(text) as f64;
        self.text(
            (x + half * (2.0 * across).clamp(-1.0, 1.0), y + 0.55 * size * down),
            "middle",
            size,
            text,
            style,
        );
    }
}

/// Pushes ascending angles apart until each has the room that `gap` asks for there.
pub fn spread(turns: &mut [f64], gap: impl Fn(f64) -> f64) {
    for _ in 0..400 {
        for index in 1..turns.len() {
            let (a, b) = (turns[index - 1], turns[index]);
            let lack = (gap((a + b) / 2.0) - (b - a)).max(0.0) / 2.0;
            (turns[index - 1], turns[index]) = (a - lack, b + lack);
        }
        turns.iter_mut().for_each(|turn| *turn = turn.clamp(gap(0.0) / 2.0, 1.0 - gap(0.0) / 2.0));
    }
}
