//! Kitty's graphics protocol. The picture is one image behind the text, and sending it again replaces it.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::export::cursor_to;
use crate::paint::pixels::Pixmap;
use crate::paint::{Rgb, Theme};

/// Takes the image off the screen, and out of the terminal's memory.
pub const DELETE: &str = "\x1b_Ga=d,d=I,i=32,q=2\x1b\\";
/// The protocol takes up to 4,096 letters of base64 at a time.
const CHUNK: usize = 3072;

/// Konsole draws the image beneath any cell that has a background, so the paper is left to the image.
pub fn clear_backgrounds(frame: &mut Buffer, area: Rect, theme: &Theme) {
    for position in area.positions() {
        if frame[position].bg == theme.background() {
            frame[position].set_bg(Color::Reset);
        }
    }
}

/// The terminal stretches it over `area`. Paper that is the terminal's own is left clear, so that the
/// image has no edge even in a window that can be seen through.
pub fn image(pixmap: &Pixmap, area: Rect, theme: &Theme) -> String {
    let Rgb(red, green, blue) = theme.paper;
    let mut pixels = pixmap.data().to_vec();
    if theme.keeps_background {
        let (whole_pixels, _) = pixels.as_chunks_mut::<4>();
        for pixel in whole_pixels {
            if *pixel == [red, green, blue, u8::MAX] {
                *pixel = [red, green, blue, 0];
            }
        }
    }
    let mut packer = ZlibEncoder::new(vec![], Compression::fast());
    let packed = packer.write_all(&pixels).and_then(|()| packer.finish());
    let packed = packed.expect("a vector takes any bytes");

    let mut text = cursor_to(area.as_position());
    let mut keys = format!(
        "a=T,i=32,p=1,f=32,o=z,z=-1,C=1,s={},v={},c={},r={},",
        pixmap.width(),
        pixmap.height(),
        area.width,
        area.height
    );
    let mut chunks = packed.chunks(CHUNK).peekable();
    while let Some(chunk) = chunks.next() {
        let has_more = u8::from(chunks.peek().is_some());
        text += &format!("\x1b_G{keys}q=2,m={has_more};{}\x1b\\", BASE64_STANDARD.encode(chunk));
        keys.clear();
    }
    text
}
