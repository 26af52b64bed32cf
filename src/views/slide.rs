//! A picture that stands by itself: with its title, and its caption.

use super::{AnswerState, Heading, Speech, Tone};
use crate::app::App;
use crate::scene::{Align, Board, Cut, Ink, LINE, Scene, Size, Surface, Text};

/// A caption is read from as far off as the picture is.
const CAPTION: f64 = 1.2;
const LEADING: f64 = 1.08 * LINE * CAPTION;

pub fn slide(app: &App, surface: &dyn Surface, size: Size) -> Scene {
    let mut area = size.to_rect();
    let mut board = Board::new(surface, area, app.lang());
    let mut row = area.take_top(3.3).take_top(2.6);
    if let Some(Heading { title, place, .. }) = Heading::of(app) {
        row = row.padded(1.0, 0.0);
        let place = Text::plain(place);
        board.write(row.take_right(board.width(&place) + 1.0), Align::Right, place);
        let title = board.fitted(Text::strong(title).sized(1.3), row.width() - 1.0);
        board.write(row.take_left(board.width(&title) + 1.0), Align::Left, title);
    }
    super::status::lay_out(&mut board, row.padded(1.0, 0.0), Align::Right, app);
    let speech = Speech::of(app, app.results().as_ref());
    let lines = caption(&board, &speech, area.width() - 2.0);
    // So many lines are kept free, so that the picture does not jump as the words change.
    let least = if app.is_exploring() { 2 } else { 3 };
    let height = lines.len().max(least) as f64 * LEADING + 1.0;
    let mut below = area.take_bottom(height.min(area.height() / 2.0)).padded(1.0, 0.0);
    below.take_top(1.0);
    let leading = LEADING.min(below.height() / lines.len().max(1) as f64);
    for line in lines {
        board.row(below.take_top(leading), Align::Left, line);
    }
    super::lay_out(&mut board, area, app);
    board.finish()
}

fn caption(board: &Board, speech: &Speech, width: f64) -> Vec<Vec<Text>> {
    let wrapped = |said: &[(String, Tone)]| {
        let texts =
            said.iter().flat_map(|(words, tone)| words.lines().map(|line| in_tone(line, *tone)));
        Vec::from_iter(
            texts.flat_map(|text| board.surface.wrap(&text, width)).map(|line| vec![line]),
        )
    };
    let mut answers: Vec<Vec<Text>> = vec![];
    for (number, (words, verdict)) in (1..).zip(&speech.answers) {
        let (mark, ink, tone) = match verdict {
            AnswerState::Open | AnswerState::Picked => {
                (number.to_string(), Ink::ACCENT, Tone::Plain)
            }
            AnswerState::Right => ("✓".into(), Ink::GOOD, Tone::Good),
            AnswerState::Wrong => ("✗".into(), Ink::BAD, Tone::Problem),
            AnswerState::Other => (number.to_string(), Ink::FAINT, Tone::Plain),
        };
        let words = board.fitted(in_tone(&format!("{words}     "), tone), width - 4.0);
        let answer = vec![Text::chip(mark, ink), words];
        match answers.last_mut() {
            Some(line) if board.row_width(line) + board.row_width(&answer) + 1.0 <= width => {
                line.extend(answer)
            }
            _ => answers.push(answer),
        }
    }
    [wrapped(&speech.lines), answers, wrapped(&speech.verdict)].concat()
}

fn in_tone(words: &str, tone: Tone) -> Text {
    let text = match tone {
        Tone::Strong => Text::strong(words),
        Tone::Plain => Text::plain(words),
        Tone::Advice => Text::new(words, Ink::ACCENT),
        Tone::Good => Text::bold(words, Ink::GOOD),
        Tone::Problem => Text::bold(words, Ink::BAD),
    };
    text.sized(CAPTION)
}
