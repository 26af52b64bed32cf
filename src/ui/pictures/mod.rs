//! The picture that suits a scene: most often the ring, but not everything is one.

mod site;
mod slots;

use super::ring::{self, Scene};
use super::{Area, Canvas};
use crate::app::Figure;
use crate::engine::Feature;

pub fn draw(canvas: &mut Canvas, area: Area, scene: Scene) {
    if scene.app.state().figure == Figure::Site && site::fits(area, scene) {
        site::draw(canvas, area, scene);
    } else if scene.side.after.cluster().scheme().supports(Feature::Slots) {
        slots::draw(canvas, area, scene);
    } else {
        ring::draw(canvas, area, scene);
    }
}
