//! The painters. Each draws a scene's marks in its own way, and knows nothing of hashing.

#[cfg(feature = "app")]
pub mod cells;
#[cfg(feature = "app")]
pub mod pixels;
#[cfg(feature = "pages")]
mod stamps;
#[cfg(feature = "pages")]
pub mod svg;
mod theme;

pub use theme::{CellSize, Look, Rgb, Theme};
