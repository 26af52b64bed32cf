//! A state, written down.

pub(super) mod node_spec;
mod start;

pub use node_spec::{NodeSpec, at_its_number};
pub use start::{SideFiles, Start};
