//! The shell that the live page and the recorded one share: a picture, ordinary text below it, and
//! buttons. Each page is one file that asks for nothing else.

mod recording;
mod words;

use std::io::Write;

use base64::Engine;
use serde_json::Value;

pub use recording::recording;
pub use words::{frame_of, words};

/// The document as far as its own scripts, which follow.
pub fn opening(title: &str) -> String {
    format!(
        include_str!("shell.html"),
        title = html_escape::encode_text(&crate::text::safe(title)),
        style = include_str!("shell.css"),
        script = include_str!("shell.js"),
    )
}

/// JSON that cannot end the script that it stands in.
pub fn in_script(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// Gzip in base 64, which the shell's `unpack` reads.
pub fn packed(bytes: &[u8]) -> String {
    let mut encoder = flate2::write::GzEncoder::new(vec![], flate2::Compression::default());
    let gzip =
        encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("a vector takes any bytes");
    base64::engine::general_purpose::STANDARD.encode(gzip)
}
