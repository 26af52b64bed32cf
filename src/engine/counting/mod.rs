//! Exact loads, and exactly what a change moves.

pub(super) mod balance;
pub(super) mod census;
pub(super) mod copies;
pub(super) mod migration;
