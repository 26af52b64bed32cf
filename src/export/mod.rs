//! Files to take away: the screen as SVG, HTML or asciicast, and the ring as a drawing.

mod animated_svg;
mod ansi;
mod cast;
mod figure;
mod html;
mod output;
mod renderer;
mod slide_files;
mod svg;
mod tiles;

pub use animated_svg::animated_svg;
pub use ansi::Painter;
pub use cast::cast;
pub use figure::Figure;
pub use html::html;
pub use output::write_whole;
pub use renderer::LessonRenderer;
pub use slide_files::{leftover_slides, slide_paths};
pub use svg::svg;
