//! What the user does, and how each action changes the app.

pub(super) mod action;
pub(super) mod hold;
pub(super) mod key;
pub(super) mod mode;
pub(super) mod naming;
pub(super) mod offer;
pub(super) mod opening;
pub(super) mod prompt;
pub(super) mod resolve;
pub(super) mod slider;
pub(super) mod update;
