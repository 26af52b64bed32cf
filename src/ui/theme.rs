//! Colours by role. Node colours begin with the Okabe-Ito set, which stays distinct under the
//! common kinds of colour blindness, nudged so that it stays distinct in 256 colours too.

use ratatui::style::{Color, Modifier, Style};

use crate::app::Shade;
use crate::engine::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    const fn hex(value: u32) -> Self {
        Self((value >> 16) as u8, (value >> 8) as u8, value as u8)
    }

    /// `amount` of the way to `other`.
    pub fn towards(self, other: Self, amount: f64) -> Self {
        let mix =
            |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * amount).round() as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    pub fn is_dark(self) -> bool {
        299 * u32::from(self.0) + 587 * u32::from(self.1) + 114 * u32::from(self.2) < 128_000
    }
}

impl From<Rgb> for Color {
    fn from(Rgb(red, green, blue): Rgb) -> Self {
        Self::Rgb(red, green, blue)
    }
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub truecolor: bool,
    pub ascii: bool,
    /// Its own background, if it told us. A theme that suits it leaves it alone.
    pub background: Option<Rgb>,
}

impl Default for Look {
    fn default() -> Self {
        Self { truecolor: true, ascii: false, background: None }
    }
}

const DARK_NODES: [u32; 12] = [
    0x5AB4F0, 0xF59414, 0x14B98C, 0xF2EE5A, 0xD98CB8, 0x6F7FF0, 0xE0404F, 0xB8E6D0, 0xA8805A,
    0xC9B8FF, 0x8FA82E, 0xFFC9B0,
];
const LIGHT_NODES: [u32; 12] = [
    0x2A93D5, 0xD55E00, 0x00916A, 0x947700, 0xC4619A, 0x3340A8, 0x8F2A08, 0x2E6570, 0x7A5230,
    0x8A63D2, 0x4F6B10, 0x8C2450,
];

pub struct Theme {
    pub look: Look,
    pub mono: bool,
    pub paper: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    pub faint: Rgb,
    pub accent: Rgb,
    pub good: Rgb,
    pub bad: Rgb,
    nodes: [u32; 12],
    paints_paper: bool,
}

impl Theme {
    pub fn new(shade: Shade, look: Look) -> Self {
        let (roles, nodes) = match shade {
            Shade::Light => (
                [0xFFFFFF, 0x1C1F26, 0x5F6672, 0xB4BAC4, 0x0B66C2, 0x00806C, 0xD03A20],
                LIGHT_NODES,
            ),
            _ => {
                ([0x14161B, 0xE8ECF3, 0x949CAB, 0x4A515E, 0x6CB8FF, 0x4FD6BE, 0xFF6B57], DARK_NODES)
            }
        };
        let [paper, text, muted, faint, accent, good, bad] = roles.map(Rgb::hex);
        let own = look.background.filter(|own| own.is_dark() == paper.is_dark());
        let (mono, paper) = (shade == Shade::Mono, own.unwrap_or(paper));
        Self {
            look,
            mono,
            paper,
            text,
            muted,
            faint,
            accent,
            good,
            bad,
            nodes,
            paints_paper: own.is_none() && !mono,
        }
    }

    /// Greys on white.
    pub fn for_print() -> Self {
        let light = Self::new(Shade::Light, Look::default());
        Self { mono: true, text: Rgb(0, 0, 0), muted: Rgb(100, 100, 100), ..light }
    }

    pub fn background(&self) -> Color {
        if self.paints_paper { self.paper.into() } else { Color::Reset }
    }

    /// A node's colour for life, whether it is up or not.
    pub fn colour(&self, node: &Node) -> Rgb {
        Rgb::hex(self.nodes[node.seat() % self.nodes.len()])
    }

    /// `amount` of the way from a colour to the background.
    pub fn fade(&self, colour: Rgb, amount: f64) -> Rgb {
        colour.towards(self.paper, amount)
    }

    /// The mono theme must use no colour at all: under `NO_COLOR` each would become a full reset.
    pub fn ink(&self, colour: Rgb) -> Style {
        if self.mono { Style::new() } else { Style::new().fg(colour.into()) }
    }

    pub fn ink_on(&self, colour: Rgb, ground: Rgb) -> Style {
        if self.mono { Style::new() } else { self.ink(colour).bg(ground.into()) }
    }

    pub fn plain(&self) -> Style {
        self.ink(self.text)
    }

    pub fn strong(&self) -> Style {
        self.bold(self.text)
    }

    pub fn bold(&self, colour: Rgb) -> Style {
        self.ink(colour).add_modifier(Modifier::BOLD)
    }

    pub fn quiet(&self) -> Style {
        self.ink(self.muted)
    }

    pub fn rule(&self) -> Style {
        if self.mono { Style::new().add_modifier(Modifier::DIM) } else { self.ink(self.faint) }
    }

    /// Green for an outcome that is as it should be, and red for one that is not.
    pub fn verdict(&self, good: bool) -> Rgb {
        if good { self.good } else { self.bad }
    }

    /// Text on a block of colour.
    pub fn chip(&self, colour: Rgb) -> Style {
        let letters = if colour.is_dark() { Rgb::hex(0xFFFFFF) } else { Rgb::hex(0x101216) };
        let solid = if self.mono { Modifier::REVERSED } else { Modifier::empty() };
        self.ink_on(letters, colour).add_modifier(Modifier::BOLD | solid)
    }

    /// A chip that steps back.
    pub fn aside(&self, colour: Rgb) -> Style {
        self.ink_on(colour, self.fade(colour, 0.82))
    }

    pub fn node_chip(&self, node: &Node) -> Style {
        match (node.up, self.mono) {
            (true, _) => self.chip(self.colour(node)),
            (false, false) => self.chip(self.faint),
            (false, true) => self.rule(),
        }
    }

    pub fn node_ink(&self, node: &Node) -> Style {
        if node.up { self.bold(self.colour(node)) } else { self.quiet() }
    }
}
