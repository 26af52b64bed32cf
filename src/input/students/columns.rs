//! Which columns of a class list hold the students' names and IDs.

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
            _ => plain(title),
        }
    }

    fn is_header(candidate: &Header) -> bool {
        let is_short = |title: &String| SHORT_TITLES.contains(&&*title.to_lowercase());
        candidate.known() > 1 || !candidate.titles.iter().any(is_short)
    }
}

fn plain(title: &str) -> Option<Column> {
    Some(match title {
        "name" | "names" | "fullname" | "studentname" | "displayname" | "姓名" | "学生姓名" => {
            Column::Name
        }
        "student" | "students" | "学生" => Column::Student,
        "firstname" | "first" | "givenname" | "forename" | "名" | "名字" => Column::Given,
        "lastname" | "last" | "familyname" | "surname" | "姓" | "姓氏" => Column::Family,
        "firstnames" | "givennames" | "forenames" | "firstname(s)" | "givenname(s)"
        | "forename(s)" => Column::OtherGiven,
        "lastnames" | "familynames" | "surnames" => Column::OtherFamily,
        "id" | "studentid" | "studentnumber" | "idnumber" | "学号" => Column::Id,
        "username" | "login" | "email" | "emailaddress" | "邮箱" => Column::Login,
        "studentno"
        | "student#"
        | "userid"
        | "sisuserid"
        | "sisid"
        | "orgdefinedid"
        | "uid"
        | "matriculationnumber"
        | "学籍号" => Column::OtherId,
        "no" | "group" | "class" | "section" | "序号" | "班级" => Column::Other,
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
}

/// A roster that was laid out for printing repeats its columns, and has several students in a row.
/// `first_row` is the first row of data.
pub fn seats(header: &Header, first_row: &[String]) -> Option<Vec<Seat>> {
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

    let repeats = |column: usize| {
        (0..header.titles.len()).filter(move |&other| header.titles[other] == header.titles[column])
    };
    let seat = |(block, name)| Seat {
        name,
        family: family.and_then(|column| repeats(column).nth(block)),
        id: id.and_then(|column| repeats(column).nth(block)),
    };
    Some(repeats(name).enumerate().map(seat).collect())
}
