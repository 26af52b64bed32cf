//! The words below the picture: the sentence, a lesson's caption, a question, or a prompt.

use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;

use super::canvas::{Span, span};
use super::{Area, Canvas, views};
use crate::app::lesson::{Player, Words, fill};
use crate::app::{Action, App, Notice, Overlay, Question, Results};
use crate::text::{safe, shorten, width};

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
        let theme = canvas.theme;
        let least_rows = if app.player().is_some() {
            LESSON_ROWS + usize::from(canvas.area().h >= 30)
        } else {
            ROWS
        };
        let mut caption = Self { least_rows, columns, ..Self::default() };
        let captioned =
            app.player().filter(|player| !player.improvising && player.step().say.is_some());
        match (app.overlay(), app.notice(), captioned) {
            (Some(Overlay::Prompt { question, input }), ..) => {
                caption.prompt(canvas, *question, input)
            }
            (_, Some(Notice::Info(text)), _) => caption.say(canvas, text, theme.ink(theme.accent)),
            (_, Some(Notice::Problem(text)), _) => caption.say(canvas, text, theme.bold(theme.bad)),
            (.., Some(player)) => caption.lesson(canvas, results, player),
            _ => {
                let [first, second] =
                    results.map(|results| views::sentences(app, results)).unwrap_or_default();
                caption.say(canvas, &first, theme.strong());
                caption.say(canvas, &second, theme.plain());
                if app.player().is_some_and(|player| player.improvising) {
                    caption.say(canvas, &canvas.lang.improvising(), theme.ink(theme.accent));
                }
            }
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

    fn lesson(&mut self, canvas: &Canvas, results: Option<&Results>, player: &Player) {
        let (theme, lang, step) = (canvas.theme, canvas.lang, player.step());
        let words = |words: &Words| fill(words.get(lang), lang, results);
        let say = step.say.as_ref().map(words).unwrap_or_default();
        if step.choices.is_empty() {
            return self.say(canvas, &say, theme.plain());
        }
        let mut rest = Self { columns: self.columns, ..Self::default() };
        rest.choices(canvas, player, &Vec::from_iter(step.choices.iter().map(|it| words(&it.say))));
        rest.verdict(canvas, results, player);
        // The question stays up with its answer, but what led up to it makes way if it must.
        let crowded = canvas.wrap(&say, self.columns).len() + rest.lines.len() > self.least_rows;
        self.say(
            canvas,
            if crowded && player.slide().revealed { last_sentence(&say) } else { &say },
            theme.strong(),
        );
        self.answers.extend(
            rest.answers.iter().map(|at| Area { y: at.y + self.lines.len() as i32, ..*at }),
        );
        self.lines.extend(rest.lines);
    }

    fn choices(&mut self, canvas: &Canvas, player: &Player, texts: &[String]) {
        let (theme, mut x) = (canvas.theme, self.columns);
        for (index, (choice, text)) in player.step().choices.iter().zip(texts).enumerate() {
            let (mark, chip, style) = match (player.slide().revealed, choice.right) {
                (false, _) => ((index + 1).to_string(), theme.chip(theme.accent), theme.plain()),
                (true, true) => ("✓".into(), theme.chip(theme.good), theme.bold(theme.good)),
                (true, false) if player.picked == Some(index) => {
                    ("✗".into(), theme.chip(theme.bad), theme.bold(theme.bad))
                }
                (true, false) => ((index + 1).to_string(), theme.quiet(), theme.quiet()),
            };
            let spans = [span(format!(" {mark} "), chip), span(format!(" {text}"), style)];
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

    fn verdict(&mut self, canvas: &Canvas, results: Option<&Results>, player: &Player) {
        let (theme, lang, step) = (canvas.theme, canvas.lang, player.step());
        if !player.slide().revealed {
            let warning = step.outdated.as_ref().map(|_| lang.outdated_question());
            return self.say(canvas, &warning.unwrap_or_default(), theme.ink(theme.bad));
        }
        let right = step.choices.iter().position(|choice| choice.right).unwrap_or(0);
        let verdict = match player.picked.filter(|_| step.outdated.is_none()) {
            None => String::new(),
            Some(picked) if picked == right => lang.answer_right(),
            Some(_) => lang.answer_wrong(),
        };
        let why = fill(step.choices[player.picked.unwrap_or(right)].why.get(lang), lang, results);
        self.say(canvas, &lang.join(&[verdict, why]), theme.plain());
        if let Some((figure, value)) = step.check.as_ref().zip(step.outdated.as_ref()) {
            self.say(canvas, &lang.outdated_answer(figure, value), theme.bold(theme.bad));
        }
    }

    fn prompt(&mut self, canvas: &Canvas, question: Question, input: &tui_input::Input) {
        let (theme, lang) = (canvas.theme, canvas.lang);
        let (label, advice) = match question {
            Question::Key => (lang.ask_key(), lang.ask_key_advice()),
            Question::NodeName => (lang.ask_name(), lang.ask_name_advice()),
        };
        let room = (self.columns - canvas.width(&label) - 3).max(0) as usize;
        let typed: Vec<String> =
            input.value().chars().map(|c| safe(&c.to_string()).into_owned()).collect();
        let (before, rest) = typed.split_at(input.cursor().min(typed.len()));
        let mut used = 0;
        let shown = before.iter().rev().take_while(|piece| {
            used += width(piece);
            used <= room
        });
        let before = before[before.len() - shown.count()..].concat();
        let (cursor, after) =
            rest.split_first().map_or((" ", String::new()), |(at, after)| (at, after.concat()));
        let after = shorten(&after, room - width(&before));
        self.lines.push(vec![
            span(label, theme.bold(theme.accent)),
            span(before, theme.strong()),
            span(cursor, theme.chip(theme.text)),
            span(after, theme.strong()),
        ]);
        self.say(canvas, &advice, theme.quiet());
    }
}

fn last_sentence(text: &str) -> &str {
    text.unicode_sentences().last().unwrap_or(text)
}
