//! The words below the picture, and the prompt, laid out in cells.

use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;

use super::canvas::{Span, span};
use super::speech::{Speech, Standing, Tone, prompting};
use super::{Area, Canvas};
use crate::app::{Action, App, Layer, Prompt, Results};
use crate::text::{safe, shorten};

/// The rows kept for words, so that the picture does not jump as they change.
const ROWS: usize = 2;
const LESSON_ROWS: usize = 4;

#[derive(Default)]
pub struct Caption {
    lines: Vec<Vec<Span>>,
    /// Where each answer stands, relative to the caption.
    answers: Vec<Area>,
    least_rows: usize,
    columns: i32,
}

impl Caption {
    pub fn new(canvas: &Canvas, app: &App, results: Option<&Results>, columns: i32) -> Self {
        let least_rows = if app.is_exploring() {
            ROWS
        } else {
            LESSON_ROWS + usize::from(canvas.area().h >= 30)
        };
        // Narrow lines take more rows.
        let least_rows = if canvas.area().is_narrow() { 2 * least_rows - 1 } else { least_rows };
        let mut caption = Self { least_rows, columns, ..Self::default() };
        if let Layer::Prompt(prompt) = app.layer() {
            caption.prompt(canvas, app, prompt);
        } else {
            caption.speak(canvas, &Speech::of(app, results));
        }
        caption
    }

    pub fn height(&self) -> i32 {
        self.lines.len().max(self.least_rows) as i32
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Area) {
        for (row, line) in self.lines.iter().enumerate() {
            canvas.line(area.row(row as i32), line);
        }
        for (choice, at) in self.answers.iter().enumerate() {
            canvas
                .on_click(Area::new(area.x + at.x, area.y + at.y, at.w, 1), Action::Answer(choice));
        }
    }

    fn say(&mut self, canvas: &Canvas, text: &str, style: Style) {
        self.lines
            .extend(canvas.wrap(text, self.columns).into_iter().map(|line| vec![(line, style)]));
    }

    fn speak(&mut self, canvas: &Canvas, speech: &Speech) {
        let theme = canvas.theme;
        let style = |tone| match tone {
            Tone::Strong => theme.strong(),
            Tone::Plain => theme.plain(),
            Tone::Advice => theme.ink(theme.accent),
            Tone::Good => theme.bold(theme.good),
            Tone::Problem => theme.bold(theme.bad),
        };
        let mut rest = Self { columns: self.columns, ..Self::default() };
        rest.choices(canvas, speech);
        speech.verdict.iter().for_each(|(text, tone)| rest.say(canvas, text, style(*tone)));
        let revealed = speech.answers.iter().any(|(_, standing)| *standing == Standing::Right);
        for (text, tone) in &speech.lines {
            // The question stays up with its answer, but what led up to it makes way if it must.
            let crowded =
                canvas.wrap(text, self.columns).len() + rest.lines.len() > self.least_rows;
            self.say(
                canvas,
                if crowded && revealed { last_sentence(text) } else { text },
                style(*tone),
            );
        }
        self.answers.extend(
            rest.answers.iter().map(|at| Area { y: at.y + self.lines.len() as i32, ..*at }),
        );
        self.lines.extend(rest.lines);
    }

    fn choices(&mut self, canvas: &Canvas, speech: &Speech) {
        let (theme, mut x) = (canvas.theme, self.columns);
        for (number, (text, standing)) in (1..).zip(&speech.answers) {
            let (mark, chip, style) = match standing {
                Standing::Open => (number.to_string(), theme.chip(theme.accent), theme.plain()),
                Standing::Picked => (number.to_string(), theme.chip(theme.text), theme.strong()),
                Standing::Right => ("✓".into(), theme.chip(theme.good), theme.bold(theme.good)),
                Standing::Wrong => ("✗".into(), theme.chip(theme.bad), theme.bold(theme.bad)),
                Standing::Other => (number.to_string(), theme.quiet(), theme.quiet()),
            };
            let spans = match speech.numbered {
                true => vec![span(format!(" {mark} "), chip), span(format!(" {text}"), style)],
                // Not in a colour, which on a letter would pass for a node's.
                false if *standing == Standing::Open => {
                    vec![span(format!("[{text}]"), theme.strong())]
                }
                false => vec![span(format!(" {text} "), chip)],
            };
            let columns = canvas.spans_width(&spans);
            if x + 3 + columns > self.columns {
                self.lines.push(vec![]);
                x = -3;
            }
            self.answers.push(Area::new(x + 3, self.lines.len() as i32 - 1, columns, 1));
            let gap = (x >= 0).then(|| span("   ", theme.plain()));
            if let Some(line) = self.lines.last_mut() {
                line.extend(gap.into_iter().chain(spans));
            }
            x += 3 + columns;
        }
    }

    fn prompt(&mut self, canvas: &Canvas, app: &App, prompt: &Prompt) {
        let (theme, (label, advice)) = (canvas.theme, prompting(app, prompt));
        let (room, cursor) = (self.columns - canvas.width(&label), prompt.typed().len());
        let blamed = prompt.mistake.as_ref().map_or(0..0, |(bytes, _)| bytes.clone());
        let letter = |(at, c): (usize, char)| {
            let style = if blamed.contains(&at) {
                theme.bold(theme.bad).underlined()
            } else {
                theme.strong()
            };
            (
                at,
                span(
                    safe(&c.to_string()),
                    if at == cursor { theme.chip(theme.text) } else { style },
                ),
            )
        };
        let line = format!("{} ", prompt.input.value());
        let letters = Vec::from_iter(line.char_indices().map(letter));
        // The line scrolls to keep the mistake in sight, or else the cursor.
        let wanted = if blamed.is_empty() { cursor } else { blamed.end };
        let fitting = |letters: &mut dyn Iterator<Item = &(usize, Span)>| {
            let widths = letters.scan(0, |used, (_, (text, _))| {
                *used += canvas.width(text);
                Some(*used)
            });
            widths.take_while(|&used| used <= room).count()
        };
        let through = letters.partition_point(|(at, _)| *at <= wanted);
        let shown = &letters[through - fitting(&mut letters[..through].iter().rev())..];
        let shown = shown[..fitting(&mut shown.iter())].iter().map(|(_, span)| span.clone());
        self.lines.push([span(label, theme.bold(theme.accent))].into_iter().chain(shown).collect());
        match &prompt.mistake {
            Some((_, words)) => self.say(canvas, words, theme.bold(theme.bad)),
            None => self.say(canvas, &shorten(&advice, self.columns as usize), theme.quiet()),
        }
    }
}

fn last_sentence(text: &str) -> &str {
    text.unicode_sentences().last().unwrap_or(text)
}
