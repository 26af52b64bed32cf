//! The words below the picture: the sentence, a lesson's caption, a question, or a prompt.

use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;

use super::canvas::{Span, span};
use super::{Area, Canvas, views};
use crate::app::language::{self, Completion};
use crate::app::lesson::{Player, Words, fill};
use crate::app::{Action, App, Hold, Notice, Overlay, Prompt, Question, Results};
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
            (Some(Overlay::Prompt(prompt)), ..) => caption.prompt(canvas, app, prompt),
            (_, Some(Notice::Info(text)), _) => caption.say(canvas, text, theme.ink(theme.accent)),
            (_, Some(Notice::Problem(text)), _) => caption.say(canvas, text, theme.bold(theme.bad)),
            _ if let Some(hold) = app.hold() => caption.holding(canvas, app, hold, results),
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

    fn prompt(&mut self, canvas: &Canvas, app: &App, prompt: &Prompt) {
        let (theme, lang) = (canvas.theme, canvas.lang);
        let (label, advice) = match prompt.question {
            Question::Key => (lang.ask_key(), lang.ask_key_advice()),
            Question::NodeName => (lang.ask_name(), lang.ask_name_advice()),
            Question::Command if prompt.input.value().is_empty() => {
                (":".into(), lang.ask_command_advice())
            }
            Question::Command => {
                (":".into(), hint(language::complete(prompt.typed(), &app.state().setup().cluster)))
            }
        };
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

    fn holding(&mut self, canvas: &Canvas, app: &App, hold: &Hold, results: Option<&Results>) {
        let (theme, lang, name) = (canvas.theme, canvas.lang, shorten(&hold.name, 12));
        let outcome = results.map(|results| match results.analysis.ours.migration.moved {
            moved if hold.is_new => lang.would_take(&name, lang.keys(moved)),
            _ => views::sentences(app, results)[0].clone(),
        });
        self.say(
            canvas,
            &shorten(&outcome.unwrap_or_default(), self.columns as usize),
            theme.strong(),
        );
        let advice = if hold.is_new {
            lang.placing(name, hold.position())
        } else {
            lang.holding(name, hold.position())
        };
        self.say(canvas, &advice, theme.ink(theme.accent));
    }
}

/// What could be typed next, or else the form of the command.
fn hint(completion: Completion) -> String {
    let choices = completion.choices[..completion.choices.len().min(40)].join("  ");
    Vec::from_iter(completion.usage.into_iter().chain([&*choices]).filter(|part| !part.is_empty()))
        .join("    ")
}

fn last_sentence(text: &str) -> &str {
    text.unicode_sentences().last().unwrap_or(text)
}
