//! What layout needs to know of the thing that will be painted on.

use unicode_linebreak::linebreaks;
use unicode_segmentation::UnicodeSegmentation;

use super::{Lettering, Measures, Size, Text};

pub trait Surface {
    fn measures(&self) -> Measures;

    /// The room that one line of text takes.
    fn measure(&self, words: &str, lettering: Lettering) -> Size;

    /// The room that a large figure takes when it is as large as fits in `room`.
    fn measure_headline(&self, words: &str, room: Size) -> Size;

    fn width(&self, text: &Text) -> f64 {
        self.measure(&text.words, text.lettering).width
    }

    /// The text in lines that are no wider than `width`.
    fn wrap(&self, text: &Text, width: f64) -> Vec<Text> {
        let fits = |line: &str| self.measure(line.trim_end(), text.lettering).width <= width;
        // The name of the rival stays on one line.
        let words = text.words.replace("hash % N", "hash\u{a0}%\u{a0}N");
        let mut lines: Vec<String> = vec![];
        for word in unbroken(&words) {
            // Only a word that is longer than a line is broken.
            let pieces = if fits(word) { vec![word] } else { word.graphemes(true).collect() };
            for piece in pieces {
                let piece = piece.replace('\u{a0}', " ");
                match lines.last_mut() {
                    Some(line) if fits(&format!("{line}{piece}")) => *line += &piece,
                    _ => lines.push(piece),
                }
            }
        }
        lines.iter().map(|line| text.reworded(line.trim_end())).collect()
    }
}

/// The parts between which a line may break. A name with a hyphen in it stays whole.
fn unbroken(text: &str) -> impl Iterator<Item = &str> {
    let ends = linebreaks(text).map(|(end, _)| end);
    let mut start = 0;
    ends.filter(|&end| end == text.len() || !text[..end].ends_with('-'))
        .map(move |end| &text[std::mem::replace(&mut start, end)..end])
}
