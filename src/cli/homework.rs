use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};

use super::{files, output};
use crate::export;
use crate::input::{MAX_STUDENTS, Student, read_students};
use crate::text::{Lang, count, parse_count, shorten};

/// A seed of our own choosing has 15 digits, the most that a spreadsheet keeps.
const SEEDS: std::ops::Range<u64> = 100_000_000_000_000..1_000_000_000_000_000;

#[derive(clap::Args)]
pub struct Homework {
    /// How many sheets to number, or a class list: a name a line, or CSV with a header
    #[arg(long, value_name = "N|FILE")]
    students: PathBuf,
    /// With the same seed, a name always gets the same sheet [default: a new, secret one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The folder for sheets.html, answers.html, answers.csv and answers.json
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Replace those files if they exist
    #[arg(long)]
    force: bool,
}

impl Homework {
    pub fn run(&self, lang: Lang) -> Result<()> {
        // The sheets come last, so that they never exist without their answers.
        let paths = ["answers.json", "answers.csv", "answers.html", "sheets.html"]
            .map(|name| self.output.join(name));
        paths
            .iter()
            .try_for_each(|path| files::refuse_to_replace(path, self.force, lang))
            .map_err(|cause| anyhow!(lang.homework_exists(cause)))?;
        let students = self.students(lang)?;
        let seed = self.seed.map_or_else(|| super::random(SEEDS), Ok)?;
        let sheets = count(students.len() as u64);
        let first = &students[0].name;
        let last = &students[students.len() - 1].name;
        let summary = lang.wrote_homework(self.output.display(), sheets, first, last, seed);

        let homework = export::Homework::new(students, seed, lang);
        let (mut json, mut csv) = (vec![], vec![]);
        output::json(&mut json, &homework.answers_json())?;
        output::csv(&mut csv, &homework.answer_rows())?;
        // Excel reads UTF-8 only after a byte-order mark.
        let mark = if csv.is_ascii() { "" } else { "\u{feff}" };
        let texts = [
            String::from_utf8(json)?,
            format!("{mark}{}", String::from_utf8(csv)?),
            homework.answers_html()?,
            homework.sheets_html()?,
        ];
        for (path, text) in paths.iter().zip(texts) {
            files::write(path, &text, self.force, lang)?;
        }
        super::note(&summary);
        Ok(())
    }

    fn students(&self, lang: Lang) -> Result<Vec<Student>> {
        if let Some(sheets) = self.students.to_str().and_then(parse_count) {
            let most = MAX_STUDENTS as u64;
            ensure!((1..=most).contains(&sheets), lang.students_out_of_range(count(most)));
            return Ok((1..=sheets).map(Student::numbered).collect());
        }
        let class = files::open(&self.students).and_then(read_students);
        let class = class.map_err(|error| files::blame(&self.students, &error, lang))?;
        for row in &class.passed_over {
            super::note(
                &lang.in_file(self.students.display(), lang.not_a_student(shorten(row, 60))),
            );
        }
        Ok(class.students)
    }
}
