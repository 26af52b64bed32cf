//! A class list: a name a line, or a table as a spreadsheet or a course system saves it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Read;

use unicode_normalization::UnicodeNormalization;

use super::lines::Lines;
use super::{FileError, Located, MAX_LINE, TITLE_ROWS, is_total};

pub const MAX_STUDENTS: usize = 5000;
/// In characters. A longer name would push a sheet onto a second page.
const MAX_NAME: usize = 80;
const MAX_BYTES: usize = 16 << 20;
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    /// A name in some lists, and a number in those that have a name besides.
    Student,
    Given,
    Family,
    /// What stands for a student in a list that has no names.
    Id,
    Other,
}

/// Where a name may be, best first.
const NAME_COLUMNS: [&[Column]; 6] = [
    &[Column::Given, Column::Family],
    &[Column::Name, Column::Family],
    &[Column::Name],
    &[Column::Student],
    &[Column::Given],
    &[Column::Id],
];
/// Rows that Canvas adds to every class.
const NOT_STUDENTS: [&str; 3] = ["Points Possible", "Student, Test", "Test Student"];

/// A line number, and the cells.
type Row = (usize, Vec<String>);

/// Each name is trimmed, has single spaces within it, and has its accents composed.
pub fn read_students(source: impl Read) -> Result<Vec<String>, Located<FileError>> {
    let text = text(source)?;
    let tables = SEPARATORS.map(|separator| rows(&text, separator));
    let headed = tables.iter().filter_map(|rows| {
        let (index, titles) = header(rows)?;
        Some((titles, &rows[index..]))
    });
    let names = match headed.min_by_key(|(titles, _)| Reverse(*titles)) {
        Some((_, rows)) => under_header(rows, text.matches('"').count() % 2 == 1)?,
        None => without_header(&text)?,
    };
    let mut seen = HashMap::new();
    for (line, name) in &names {
        if name.chars().count() > MAX_NAME {
            return Err(FileError::LongName { most: MAX_NAME }.at(*line));
        }
        if let Some(first_line) = seen.insert(name.to_lowercase(), *line) {
            return Err(FileError::Namesake { name: name.clone(), first_line }.at(*line));
        }
    }
    match names.len() {
        0 => Err(FileError::NoStudents.into()),
        1..=MAX_STUDENTS => Ok(names.into_iter().map(|(_, name)| name).collect()),
        _ => Err(FileError::TooManyStudents { most: MAX_STUDENTS }.into()),
    }
}

/// With one kind of line end and of separator, and with comments emptied. Lines keep their numbers.
fn text(source: impl Read) -> Result<String, Located<FileError>> {
    let (mut lines, mut text, mut last) = (Lines::new(source, MAX_LINE), String::new(), 1);
    while let Some((number, bytes)) = lines.read()? {
        let line = str::from_utf8(bytes).ok().filter(|line| !line.contains('\0'));
        let line = line.ok_or(FileError::NotText.at(number))?;
        if text.len() + number > MAX_BYTES {
            return Err(FileError::TooLarge { mebibytes: MAX_BYTES >> 20 }.into());
        }
        text += &"\n".repeat(number - std::mem::replace(&mut last, number));
        let is_comment =
            |part: &str| ["# ", "\"# ", "sep=", "```"].iter().any(|it| part.starts_with(it));
        let parts = line.split('\r').map(|part| if is_comment(part) { "" } else { part });
        text += &Vec::from_iter(parts).join("\n").replace('，', ",").replace('；', ";");
    }
    Ok(text)
}

/// Those that are not empty.
fn rows(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(separator).has_headers(false).flexible(true);
    let row = |record: csv::StringRecord| {
        // A record's place is that of the empty lines before it.
        let place = record.position()?;
        let empty = text[place.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
        let cells = Vec::from_iter(record.iter().map(|cell| cell.trim().to_owned()));
        cells.iter().any(|cell| !cell.is_empty()).then_some((place.line() as usize + empty, cells))
    };
    reader.from_reader(text.as_bytes()).into_records().flatten().filter_map(row).collect()
}

/// The row with the most titles that are known, and how many those are. Of two such rows, a title has
/// fewer cells than the header, and a student whose role is "Student" comes later.
fn header(rows: &[Row]) -> Option<(usize, usize)> {
    let rank = |(index, (_, cells)): (usize, &Row)| {
        let known = cells.iter().filter(|cell| column(cell).is_some()).count();
        (known, cells.iter().filter(|cell| !cell.is_empty()).count(), Reverse(index))
    };
    let (known, _, Reverse(index)) = rows.iter().take(TITLE_ROWS).enumerate().map(rank).max()?;
    (known > 0).then_some((index, known))
}

/// `rows` begin with the header.
fn under_header(
    rows: &[Row],
    odd_quotes: bool,
) -> Result<Vec<(usize, String)>, Located<FileError>> {
    let ((header_line, titles), body) = (&rows[0], &rows[1..]);
    let find = |kind| titles.iter().position(|title| column(title) == Some(kind));
    let wanted = NAME_COLUMNS
        .into_iter()
        .find_map(|kinds| Option::<Vec<_>>::from_iter(kinds.iter().map(|&kind| find(kind))))
        .ok_or(FileError::WhichName.at(*header_line))?;
    let mut names = vec![];
    for (line, cells) in body.iter().filter(|(_, cells)| cells != titles) {
        let swallows = |cell: &String| cell.contains('\n');
        let name = match wanted[..] {
            _ if odd_quotes && cells.iter().any(swallows) => {
                return Err(FileError::OpenQuote.at(*line));
            }
            // An unquoted "Smith, John" would shift the cells, and cut the name.
            _ if cells.iter().skip(titles.len()).any(|cell| !cell.is_empty()) => {
                return Err(FileError::ExtraField(cells[cells.len() - 1].clone()).at(*line));
            }
            [given, family] => full_name(cell(cells, given), cell(cells, family)),
            _ => tidy(cell(cells, wanted[0])),
        };
        // Notes stand above and below a class: a total, or a place to sign.
        let is_note = |cell: &str| {
            is_total(cell) || cell.ends_with([':', '：']) || NOT_STUDENTS.contains(&cell)
        };
        let id = find(Column::Id).map_or("", |index| cell(cells, index));
        let has_id = id.is_ascii() && !id.is_empty() && !id.contains(' ');
        // "Sum" is a given name too.
        let first = if wanted.contains(&0) { "" } else { &cells[0] };
        let is_title = titles.len() == 1 && column(&name) == Some(Column::Name);
        if is_note(&name) || is_note(id) || is_note(first) || is_title || name.is_empty() && !has_id
        {
            continue;
        }
        if name.is_empty() {
            return Err(FileError::Nameless.at(*line));
        }
        names.push((*line, name));
    }
    Ok(names)
}

/// In each row, the name is the one cell that is no number and no e-mail address.
fn without_header(text: &str) -> Result<Vec<(usize, String)>, Located<FileError>> {
    // "Smith, John" is one name.
    let is_used = |&separator: &u8| text.replace(", ", "").contains(char::from(separator));
    let separator = SEPARATORS.into_iter().find(is_used).unwrap_or(b'\t');
    let name = |(line, mut cells): Row| {
        cells.retain(|cell| !cell.is_empty());
        if cells.len() > 1 {
            cells.retain(|cell| !cell.contains(|c: char| c == '@' || c.is_ascii_digit()));
        }
        match &cells[..] {
            [name] if name.contains('\n') => Err(FileError::OpenQuote.at(line)),
            [name] => Ok((line, tidy(name))),
            _ => Err(FileError::WhichName.at(line)),
        }
    };
    rows(&text.replace('、', "\n"), separator).into_iter().map(name).collect()
}

fn cell(cells: &[String], index: usize) -> &str {
    cells.get(index).map_or("", String::as_str)
}

fn tidy(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join(" ").nfc().collect()
}

/// A column called "name" may have the family in it already. A Chinese name has that first.
fn full_name(given: &str, family: &str) -> String {
    let is_chinese =
        given.chars().chain(family.chars()).all(|c| ('\u{3400}'..='\u{9FFF}').contains(&c));
    tidy(&if given.ends_with(&format!(" {family}")) {
        given.into()
    } else if is_chinese {
        format!("{family}{given}")
    } else {
        format!("{given} {family}")
    })
}

fn column(title: &str) -> Option<Column> {
    // A header that was typed with spaces, such as "学号 姓名", stands over whole lines.
    let words = Vec::from_iter(title.split_whitespace().map(plain_column));
    let is_spaced = words.contains(&Some(Column::Name)) && !words.contains(&None);
    plain_column(title).or(is_spaced.then_some(Column::Name))
}

fn plain_column(title: &str) -> Option<Column> {
    Some(
        match &*title.to_lowercase().replace([' ', '\u{a0}', '\u{3000}', '_', '-', '.', ':'], "") {
            "name" | "names" | "fullname" | "studentname" | "displayname" | "姓名" | "学生姓名" => {
                Column::Name
            }
            "student" | "students" | "学生" => Column::Student,
            "firstname" | "first" | "givenname" | "forename" | "名" | "名字" => Column::Given,
            "lastname" | "last" | "familyname" | "surname" | "姓" | "姓氏" => Column::Family,
            "id" | "studentid" | "studentnumber" | "idnumber" | "username" | "login" | "email"
            | "emailaddress" | "学号" | "邮箱" => Column::Id,
            "no" | "group" | "class" | "section" | "序号" | "班级" => Column::Other,
            _ => return None,
        },
    )
}
