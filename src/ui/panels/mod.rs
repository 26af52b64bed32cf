//! Panels that stand beside the ring.

pub mod histogram;
pub mod moved;
mod profile;
pub mod strip;
pub mod trace;
pub mod traffic;
