//! Files to take away: the screen as SVG, HTML or asciicast, the ring as a drawing, and homework.

mod animated_svg;
#[cfg(feature = "app")]
mod ansi;
#[cfg(feature = "app")]
mod cast;
mod figure;
#[cfg(feature = "app")]
mod homework;
#[cfg(feature = "app")]
mod output;
pub mod page;
mod renderer;
#[cfg(feature = "app")]
mod slide_files;
mod svg;
mod tiles;

pub use animated_svg::animated_svg;
pub use figure::Figure;
pub use renderer::LessonRenderer;
pub use svg::svg;
#[cfg(feature = "app")]
pub use {
    ansi::Painter,
    cast::cast,
    homework::Homework,
    output::write_whole,
    slide_files::{leftover_slides, slide_paths},
};
