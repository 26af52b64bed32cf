//! Which columns of a class list hold the students' names and IDs.

use crate::input::FileError;
use crate::input::table::{self, Column as _};

/// Each of these is a name too, or an answer, so one of them alone does not make a header.
const SHORT_TITLES: [&str; 7] = ["first", "last", "no", "group", "class", "名", "姓"];

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Name,
    /// A name in some lists, and a number in those that have a name besides.
    Student,
    Given,
    Family,
    /// Under a longer title, such as "Legal First Name". A column with the whole name is preferred.
    OtherGiven,
    OtherFamily,
    Id,
    Login,
    /// A course system's own number, which never stands for a name.
    OtherId,
    Other,
}

pub type Header = table::Header<Column>;

impl table::Column for Column {
    fn titled(title: &str) -> Option<Self> {
        let prefixes = ["student's", "student", "legal", "pupil", "official"];
        let unqualified = prefixes.iter().find_map(|prefix| title.strip_prefix(prefix));
        match unqualified.and_then(plain) {
            Some(Self::Given | Self::OtherGiven) => Some(Self::OtherGiven),
            Some(Self::Family | Self::OtherFamily) => Some(Self::OtherFamily),
            _ => plain(title).or_else(|| in_either_language(title)).or_else(|| numbered(title)),
        }
    }

    fn is_header(candidate: &Header) -> bool {
        let is_short = |title: &String| SHORT_TITLES.contains(&&*title.to_lowercase());
        candidate.known() > 1 || !candidate.titles.iter().any(is_short)
    }
}

/// As in `姓名 Name`.
fn in_either_language(title: &str) -> Option<Column> {
    let (latin, chinese): (String, String) =
        title.chars().filter(|&c| !"/()（）".contains(c)).partition(char::is_ascii);
    let is_both = !latin.is_empty() && !chinese.is_empty();
    if is_both && plain(&latin).is_some() { plain(&chinese) } else { None }
}

/// A spreadsheet or a script may number a title that is repeated.
fn numbered(title: &str) -> Option<Column> {
    plain(without_number(title)).filter(|column| matches!(column, Column::Name | Column::Id))
}

fn without_number(title: &str) -> &str {
    title.strip_suffix(|c: char| c.is_ascii_digit()).unwrap_or(title)
}

fn plain(title: &str) -> Option<Column> {
    Some(match title {
        "name" | "names" | "fullname" | "studentname" | "displayname" | "姓名" | "学生姓名"
        | "學生姓名" => Column::Name,
        "student" | "students" | "学生" => Column::Student,
        "firstname" | "first" | "givenname" | "forename" | "名" | "名字" => Column::Given,
        "lastname" | "last" | "familyname" | "surname" | "姓" | "姓氏" => Column::Family,
        "firstnames" | "givennames" | "forenames" | "firstname(s)" | "givenname(s)"
        | "forename(s)" => Column::OtherGiven,
        "lastnames" | "familynames" | "surnames" => Column::OtherFamily,
        "id" | "studentid" | "studentnumber" | "idnumber" | "学号" | "學號" => Column::Id,
        "username" | "login" | "email" | "emailaddress" | "邮箱" | "郵箱" => Column::Login,
        "studentno"
        | "student#"
        | "userid"
        | "sisuserid"
        | "sisid"
        | "orgdefinedid"
        | "uid"
        | "matriculationnumber"
        | "学籍号" => Column::OtherId,
        "no" | "group" | "class" | "section" | "序号" | "序號" | "班级" | "班級" => {
            Column::Other
        }
        _ => return None,
    })
}

/// A header that was typed with spaces, such as "学号 姓名", stands over whole lines. Returns its row.
pub fn spaced_header<'a>(rows: impl Iterator<Item = &'a str>) -> Option<usize> {
    rows.take(table::TITLE_ROWS).position(|row| {
        let words = Vec::from_iter(row.split_whitespace().map(Column::of));
        words.contains(&Some(Column::Name)) && !words.contains(&None)
    })
}

/// Where one student is in a row.
pub struct Seat {
    /// The whole name, or the given name if there is a family name too.
    pub name: usize,
    pub family: Option<usize>,
    pub id: Option<usize>,
    /// It stands in for an ID that is empty.
    pub login: Option<usize>,
}

/// A roster that was laid out for printing repeats its columns, and has several students in a row.
/// `first_row` is the first row of data.
pub fn seats(header: &Header, first_row: &[String]) -> Result<Vec<Seat>, FileError> {
    let first = first_seat(header, first_row).ok_or(FileError::WhichName)?;
    let titles = Vec::from_iter(header.titles.iter().map(|title| table::bare_title(title)));
    let repeats = |column: usize| {
        let is_same =
            |&other: &usize| without_number(&titles[other]) == without_number(&titles[column]);
        Vec::from_iter((0..titles.len()).filter(is_same))
    };
    let names = repeats(first.name);
    let has_blocks = first.id.is_some_and(|id| repeats(id).len() == names.len());
    // With no second ID, `Name 2` could as well be a part of the same name.
    if let Some(&other) = names.iter().find(|&&other| titles[other] != titles[first.name])
        && !has_blocks
    {
        return Err(FileError::TwoColumns(
            header.titles[first.name].clone(),
            header.titles[other].clone(),
        ));
    }
    let seat = |(block, &name)| {
        let own = |column: Option<usize>| repeats(column?).get(block).copied();
        Seat { name, family: own(first.family), id: own(first.id), login: own(first.login) }
    };
    Ok(names.iter().enumerate().map(seat).collect())
}

fn first_seat(header: &Header, first_row: &[String]) -> Option<Seat> {
    let any = |kinds: &[Column]| kinds.iter().find_map(|&kind| header.position(kind));
    let pair = |given, family| Some((any(given)?, Some(any(family)?)));
    let alone = |kinds| Some((any(kinds)?, None));
    let is_numbered =
        |column| first_row.get(column).is_some_and(|it: &String| it.contains(char::is_numeric));
    let in_parts =
        || pair(&[Column::Given, Column::OtherGiven], &[Column::Family, Column::OtherFamily]);
    let is_id = |column: &Option<Column>| matches!(column, Some(Column::Id | Column::Login));

    let (name, family) = pair(&[Column::Given, Column::Name], &[Column::Family])
        .or_else(|| alone(&[Column::Name]))
        .or_else(|| match header.position(Column::Student) {
            Some(column) if is_numbered(column) => in_parts().or(Some((column, None))),
            Some(column) => Some((column, None)),
            None => in_parts(),
        })
        .or_else(|| alone(&[Column::Given, Column::OtherGiven]))
        .or_else(|| Some((header.columns.iter().position(is_id)?, None)))?;
    let id = any(&[Column::Id, Column::OtherId, Column::Student, Column::Login]);
    let id = if id == Some(name) { any(&[Column::Login]) } else { id }.filter(|&id| id != name);
    Some(Seat { name, family, id, login: any(&[Column::Login]).filter(|&login| login != name) })
}
