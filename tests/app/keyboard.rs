//! The keys by what they do, so that a row of presses can be read.

use ringlab::app::View;
use strum::VariantArray;

/// Each view, with the key that opens it.
pub fn view_keys() -> impl Iterator<Item = (char, View)> {
    ('1'..).zip(View::VARIANTS.iter().copied())
}

pub const ADD: &str = "a";
pub const ADD_NAMED: &str = "A";
pub const KILL: &str = "x";
pub const KILL_RANDOM: &str = "X";
pub const REVIVE: &str = "r";
pub const REMOVE: &str = "d";
pub const NEXT_NODE: &str = "j";
pub const PREVIOUS_NODE: &str = "k";
pub const MORE_VNODES: &str = "+";
pub const HEAVIER: &str = "]";
pub const UNDO: &str = "u";
pub const REDO: &str = "U";
pub const ZOOM_IN: &str = "z";
pub const CLOCKWISE: &str = "l";
pub const HOLD_POINT: &str = "m";
pub const PAUSE: &str = " ";
pub const ENTER: &str = "\n";
pub const RING: &str = "1";
pub const VERSUS: &str = "2";
pub const CACHE: &str = "4";
pub const CLIENTS: &str = "5";
pub const SCHEMES: &str = "6";
pub const TRACE: &str = "/";
