//! ringlab shows consistent hashing in a terminal. Its [`engine`] is a library with no user
//! interface; depend on it with `default-features = false`.
//!
//! The other modules are the program. They are visible to its tests and benchmarks, and are not
//! public API.

pub mod engine;
