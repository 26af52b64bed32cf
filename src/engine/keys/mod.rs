//! Keys, and where they fall.
//!
//! A `set` of keys is generated or is a `list` that a `builder` has made. A `key_hash`, built on a
//! general `hash`, puts each on the circle, and `hashed` keeps those positions `sorted`.

pub(super) mod builder;
pub(super) mod crc32;
pub(super) mod hash;
pub(super) mod hashed;
pub(super) mod key_hash;
pub(super) mod label;
pub(super) mod list;
pub(super) mod mix;
pub(super) mod pool_hash;
pub(super) mod set;
pub(super) mod sorted;
