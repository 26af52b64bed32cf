//! What layout needs to know of the thing that will be painted on.

use textwrap::WordSeparator;

use super::{Lettering, Rect, Size, Text};

pub trait Surface {
    /// The size of the smallest detail that it can show.
    fn grain(&self) -> f64;

    /// The room that one line of text takes.
    fn measure(&self, words: &str, lettering: Lettering) -> Size;

    /// The room that a large figure takes when it is as large as fits in `room`.
    fn measure_headline(&self, words: &str, room: Size) -> Size;

    /// Where text that is meant for `place` will really stand.
    fn snap(&self, place: Rect) -> Rect;

    /// Whether it can be pointed at, as a slide cannot.
    fn is_live(&self) -> bool;

    /// Whether its text stands in cells, all of one size.
    fn has_grid(&self) -> bool {
        false
    }

    /// How many units down are as long as one across. A circle must be so much flatter to look round.
    fn squash(&self) -> f64 {
        1.0
    }

    /// Whether its details are as large as letters, so that a picture must be simple.
    fn is_coarse(&self) -> bool {
        self.grain() >= 0.5
    }

    fn width(&self, text: &Text) -> f64 {
        self.measure(&text.words, text.lettering).width
    }

    /// The text in lines that are no wider than `width`.
    fn wrap(&self, text: &Text, width: f64) -> Vec<Text> {
        let fits = |line: &str| self.measure(line.trim_end(), text.lettering).width <= width;
        // The name of the rival stays on one line.
        let words = text.words.replace("hash % N", "hash\u{a0}%\u{a0}N");
        let mut lines: Vec<String> = vec![];
        for word in WordSeparator::UnicodeBreakProperties.find_words(&words) {
            // Only a word that is longer than a line is broken.
            let longest =
                if fits(word.word) { usize::MAX } else { (width * 0.7).max(2.0) as usize };
            for piece in word.break_apart(longest) {
                let piece = format!("{}{}", piece.word, piece.whitespace).replace('\u{a0}', " ");
                match lines.last_mut() {
                    Some(line) if fits(&format!("{line}{piece}")) => *line += &piece,
                    _ => lines.push(piece),
                }
            }
        }
        lines.iter().map(|line| text.reworded(line.trim_end())).collect()
    }
}
