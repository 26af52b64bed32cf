//! One screen, laid out. It holds nothing of the app, so another thread can make its image.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::graphics::Protocol;
use crate::app::{App, Shade};
use crate::paint::{CellSize, Look, Rgb, Theme};
use crate::scene::{Ink, LINE, Scene, Shape};
use crate::ui;

/// A larger picture is drawn smaller and stretched, so that no window costs more than these.
const MOST_PIXELS_MOVING: f64 = 1e6;
const MOST_PIXELS_AT_REST: f64 = 2.5e6;

/// How a frame is drawn: by a protocol with cells of this size, or else in cells.
pub type Pixels = Option<(Protocol, CellSize)>;

pub struct Frame {
    pub(super) cells: Buffer,
    pub(super) scene: Arc<Scene>,
    pub(super) theme: Theme,
    pub(super) source: Option<ImageSource>,
}

impl Frame {
    pub fn new(app: &App, mut look: Look, (columns, rows): (u16, u16), pixels: Pixels) -> Self {
        let pixels = if look.ascii || app.shade() == Shade::Mono { None } else { pixels };
        look.pixels = pixels.map(|(_, cell)| cell);
        // A terminal that shows images has 24-bit colour, and its text must match them.
        look.truecolor |= pixels.is_some();
        let mut cells = Buffer::empty(Rect::new(0, 0, columns, rows));
        let scene = ui::draw(app, look, &mut cells);
        let theme = Theme::new(app.shade(), look);
        let source = pixels
            .and_then(|(protocol, cell)| ImageSource::new(&scene, app, &theme, protocol, cell));
        Self { cells, scene: Arc::new(scene), theme, source }
    }
}

/// All that an image depends on.
#[derive(PartialEq)]
pub(super) struct ImageSource {
    pub protocol: Protocol,
    pub area: Rect,
    pub cell: CellSize,
    pub drawn: CellSize,
    pub shade: Shade,
    pub paper: Rgb,
    pub covered: Option<crate::scene::Rect>,
    pub marks: Vec<(Shape, Ink)>,
}

impl ImageSource {
    /// There is none on a screen that is too small for a picture.
    fn new(
        scene: &Scene,
        app: &App,
        theme: &Theme,
        protocol: Protocol,
        cell: CellSize,
    ) -> Option<Self> {
        let bounds = scene.bounds;
        let rows = |units: f64| (units / LINE) as u16;
        let area = Rect::new(
            bounds.x0 as u16,
            rows(bounds.y0),
            bounds.width() as u16,
            rows(bounds.height()),
        );
        if area.is_empty() {
            return None;
        }
        let is_moving = app.playback().is_playing() || app.holds_slider() || app.hold().is_some();
        let most = if is_moving { MOST_PIXELS_MOVING } else { MOST_PIXELS_AT_REST };
        let all = f64::from(area.area()) * f64::from(cell.width) * f64::from(cell.height);
        let scaled = |side: u16| (f64::from(side) * (most / all).sqrt().min(1.0)).max(1.0) as u16;
        let marks = scene.marks.iter().filter(|mark| !matches!(mark.shape, Shape::Region(_)));
        Some(Self {
            protocol,
            area,
            cell,
            drawn: CellSize { width: scaled(cell.width), height: scaled(cell.height) },
            shade: app.shade(),
            paper: theme.paper,
            covered: scene.covered,
            marks: marks.map(|mark| (mark.shape.clone(), mark.ink)).collect(),
        })
    }
}
