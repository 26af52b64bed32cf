//! The real binary, on pipes and on a terminal.
#![cfg(feature = "app")]

mod commands;
#[cfg(unix)]
mod terminal;

const BINARY: &str = env!("CARGO_BIN_EXE_ringlab");
