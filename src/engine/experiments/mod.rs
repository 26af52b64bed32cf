//! Questions that take many placements, or a simulation, to answer.

pub(super) mod cache;
pub(super) mod chord;
pub(super) mod clients;
pub(super) mod compare;
pub(super) mod failures;
mod growing;
pub(super) mod luck;
pub(super) mod sweep;
pub(super) mod traffic;
