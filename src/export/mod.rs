//! A rendered buffer in; SVG, HTML or asciicast out.

mod ansi;
mod cast;
mod film;
mod html;
mod movie;
mod output;
mod svg;
mod tiles;

pub use ansi::Painter;
pub use cast::cast;
pub use film::Studio;
pub use html::html;
pub use movie::movie;
pub use output::write_whole;
pub use svg::svg;
