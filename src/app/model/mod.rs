//! What commands decide: a setup, its history, the state and the session. None of it knows of keys
//! that are pressed, or of time.

pub(super) mod account;
pub(super) mod change;
pub(super) mod command;
pub(super) mod compared;
pub(super) mod edit;
pub(super) mod error;
pub(super) mod history;
pub(super) mod open_files;
pub(super) mod session;
pub(super) mod setup;
pub(super) mod stack;
pub(super) mod state;
pub(super) mod zoom;
