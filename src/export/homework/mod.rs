//! Homework: a puzzle for each student, as pages to print and as data to mark with.

mod answers;
mod data;
mod sheets;

use std::fmt::Display;

use crate::app::{Analysis, Passage, Setup};
use crate::engine::{Progress, Result, Settings};
use crate::exercise::{Dice, Puzzle, Shape};
use crate::input::Student;
use crate::paint::Theme;
use crate::text::{Lang, safe, shorten};

pub struct Homework {
    seed: u64,
    lang: Lang,
    sheets: Vec<Sheet>,
}

struct Sheet {
    student: String,
    id: Option<String>,
    puzzle: Puzzle,
}

impl Homework {
    pub fn new(students: Vec<Student>, seed: u64, lang: Lang) -> Self {
        let sheet = |student: Student| Sheet {
            puzzle: Puzzle::new(&Shape::HOMEWORK, &mut Dice::new(seed, &student.identity())),
            student: student.name,
            id: student.id,
        };
        Self { seed, lang, sheets: students.into_iter().map(sheet).collect() }
    }

    fn document(&self, title: &str, body: &str) -> String {
        format!(
            "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
            self.lang.tag(),
            include_str!("sheet.css"),
        )
    }
}

impl Sheet {
    fn is_numbered(&self) -> bool {
        self.student.len() <= 4 && self.student.bytes().all(|byte| byte.is_ascii_digit())
    }

    fn heading(&self, lang: Lang) -> String {
        let name = if self.is_numbered() {
            lang.sheet_number(&self.student)
        } else {
            self.student.clone()
        };
        let escaped = |text: &str| html_escape::encode_text(&safe(text)).into_owned();
        let id =
            self.id.as_ref().map(|id| format!(" <small>{}</small>", escaped(&shorten(id, 40))));
        format!("<h2>{}{}</h2>", escaped(&name), id.unwrap_or_default())
    }

    fn figure(&self, has_owners: bool, lang: Lang) -> Result<String> {
        let Puzzle { ring, keys, .. } = &self.puzzle;
        let after = Setup::of_paper(ring, keys, Settings::default())?;
        let passage = Passage { before: None, after, played: None, account: None };
        let analysis = Analysis::new(&passage, None, &Progress::new())?;
        let pins = Vec::from_iter(keys.iter().map(|key| key.to_string().into()));
        Ok(super::figure(&analysis, &pins, has_owners, &Theme::for_print(), lang))
    }

    /// A table with a column for each key, and for each row its title and its cells.
    fn table(&self, rows: &[(String, &dyn Fn(u32) -> String)], lang: Lang) -> String {
        let row = |title: &str, tag: &str, cell: &dyn Fn(u32) -> String| {
            let cells = self.puzzle.keys.iter().map(|&key| format!("<{tag}>{}</{tag}>", cell(key)));
            format!("<tr><th>{title}</th>{}</tr>\n", String::from_iter(cells))
        };
        let body = String::from_iter(rows.iter().map(|(title, cell)| row(title, "td", cell)));
        format!("<table>\n{}{body}</table>\n", row(&lang.sheet_key(), "th", &|key| key.to_string()))
    }
}

fn joined(items: impl IntoIterator<Item = impl Display>, joint: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(joint)
}
