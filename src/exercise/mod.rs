//! Rings that are worked with a pencil: what practice, homework and the lab's marking share.

mod dice;
mod paper_ring;
mod puzzle;
mod routing;

pub use dice::Dice;
pub use paper_ring::{Bucket, PaperRing, Slip, Stake};
pub use puzzle::{CIRCLE, Difficulty, Puzzle, scattered};
pub use routing::{Detour, Lookup};
