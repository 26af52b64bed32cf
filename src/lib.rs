//! ringlab shows consistent hashing in a terminal. Its [`engine`] is a library with no user
//! interface; depend on it with `default-features = false`.
//!
//! The other modules are the program. They are visible to its tests and benchmarks, and are not
//! public API.

pub mod engine;

#[cfg(feature = "screen")]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod check;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "screen")]
#[doc(hidden)]
pub mod exercise;
#[cfg(feature = "pages")]
#[doc(hidden)]
pub mod export;
#[cfg(feature = "screen")]
#[doc(hidden)]
pub mod input;
#[cfg(feature = "screen")]
#[doc(hidden)]
pub mod paint;
#[cfg(feature = "screen")]
#[doc(hidden)]
pub mod scene;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod terminal;
#[cfg(feature = "screen")]
#[doc(hidden)]
pub mod text;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod ui;
#[cfg(feature = "screen")]
#[doc(hidden)]
pub mod views;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
