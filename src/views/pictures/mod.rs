//! The picture that suits a subject: most often the ring, but not everything is one.

pub mod legend;
pub mod line;
pub mod ring;
mod site;
mod slots;
pub mod travel;
pub mod unrolled;

use super::Subject;
use crate::app::Figure;
use crate::engine::Feature;
use crate::scene::{Board, Rect};

pub fn lay_out(board: &mut Board, area: Rect, subject: &Subject) {
    if subject.figure == Figure::Site && site::fits(area, subject) {
        site::lay_out(board, area, subject);
    } else if subject.cluster().scheme().supports(Feature::Slots) {
        slots::lay_out(board, area, subject);
    } else {
        ring::lay_out(board, area, subject);
    }
}
