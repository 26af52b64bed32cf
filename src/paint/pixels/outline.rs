//! Each form as a path in pixels. A cell is seldom exactly twice as tall as it is wide, so whatever
//! must look round is made here, where a pixel is square.

use kurbo::{Affine, Circle, PathEl, Shape as _};
use tiny_skia::{Path, PathBuilder, Transform};

use super::font;
use crate::paint::CellSize;
use crate::paint::stamps::Form;
use crate::scene::{BezPath, LINE, Rect, Spot};

/// How far a curve may stray, in pixels.
const TOLERANCE: f64 = 0.1;

/// From a scene's units to pixels.
pub struct Projection {
    to_pixels: Affine,
    /// The pixels in a unit across.
    pub scale: f64,
}

impl Projection {
    pub fn new(origin: Spot, cell: CellSize) -> Self {
        let scale = f64::from(cell.width);
        let stretch = Affine::scale_non_uniform(scale, f64::from(cell.height) / LINE);
        Self { to_pixels: stretch * Affine::translate(-origin.to_vec2()), scale }
    }

    /// There is none for the terminal's text, or for a form with no size.
    pub fn outline(&self, form: &Form) -> Option<Path> {
        let path = match *form {
            Form::Disc { centre, radius } => {
                Circle::new(self.to_pixels * centre, radius * self.scale).to_path(TOLERANCE)
            }
            Form::Box { rect, corner } => {
                self.rectangle(rect)?.to_rounded_rect(corner * self.scale).to_path(TOLERANCE)
            }
            Form::Sectors { band, turns } => self.to_pixels * band.sectors(turns, 0.4),
            Form::Path(ref path) => self.to_pixels * path,
            Form::Headline { rect, words } if rect.height() > LINE => {
                let rect = self.to_pixels.transform_rect_bbox(rect);
                let size = rect.height() as f32;
                let place = Transform::from_translate(rect.x0 as f32, rect.center().y as f32);
                return font::outline(words)?.transform(place.pre_scale(size, size));
            }
            Form::Headline { .. } | Form::Words { .. } => return None,
        };
        for_skia(&path)
    }

    /// A square stays a square.
    fn rectangle(&self, rect: Rect) -> Option<Rect> {
        if rect.width() <= 0.0 || rect.height() <= 0.0 {
            return None;
        }
        if (rect.width() - rect.height()).abs() < 1e-6 {
            let centre = self.to_pixels * rect.center();
            return Some(Rect::from_center_size(centre, rect.size() * self.scale));
        }
        Some(self.to_pixels.transform_rect_bbox(rect))
    }
}

fn for_skia(path: &BezPath) -> Option<Path> {
    let mut builder = PathBuilder::new();
    kurbo::flatten(path, TOLERANCE, |step| match step {
        PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
        PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
        PathEl::ClosePath => builder.close(),
        PathEl::QuadTo(..) | PathEl::CurveTo(..) => unreachable!("the path is flat"),
    });
    builder.finish()
}
