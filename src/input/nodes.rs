use std::collections::HashMap;
use std::io::Read;

use super::cells::{cells, is_gap, separator};
use super::{FileError, Lines, Located};
use crate::engine::{self, Limit, Node};

/// A header is looked for in this many rows; what stands above it is a title.
const TITLE_ROWS: usize = 10;

/// A last row with one of these names, and the sum of the weights, is a spreadsheet's and no node.
const TOTALS: [&str; 4] = ["total", "sum", "合计", "总计"];

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Port,
    Weight,
    Status,
}

struct Row {
    line: usize,
    text: String,
}

struct Header {
    row: usize,
    separator: Option<char>,
    titles: Vec<String>,
}

/// `NAME [WEIGHT] [down]` a line, or a table with a header, as people and spreadsheets write them.
pub fn read_nodes(source: impl Read) -> Result<Vec<Node>, Located<FileError>> {
    let rows = rows(source)?;
    let header = find_header(&rows)?;
    let (mut nodes, mut first_lines) = (vec![], HashMap::new());
    for row in &rows[header.as_ref().map_or(0, |header| header.row + 1)..] {
        let node = match &header {
            Some(header) if row.text == rows[header.row].text && header.titles.len() > 1 => {
                continue;
            }
            Some(header) => under_header(&row.text, header),
            None => without_header(&row.text),
        };
        let node = node.map_err(|error| error.at(row.line))?;
        if let Some(first_line) = first_lines.insert(node.name.clone(), row.line) {
            return Err(FileError::Duplicate { name: node.name, first_line }.at(row.line));
        }
        let fits = Limit::Nodes.check(nodes.len() as u64 + 1).and_then(|()| node.check());
        fits.map_err(|error| FileError::Refused(error).at(row.line))?;
        nodes.push(node);
    }
    let sum: u64 = nodes.iter().map(|node: &Node| u64::from(node.weight)).sum();
    nodes.pop_if(|last| {
        TOTALS.contains(&&*last.name.to_lowercase()) && 2 * u64::from(last.weight) == sum
    });
    if nodes.is_empty() { Err(FileError::NoNodes.into()) } else { Ok(nodes) }
}

/// The rows that hold more than separators and comments.
fn rows(source: impl Read) -> Result<Vec<Row>, Located<FileError>> {
    let (mut lines, mut rows, mut returns) = (Lines::new(source), vec![], 0);
    while let Some((number, bytes)) = lines.read()? {
        let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        // A lone carriage return ends a row too: Excel for Mac saves them.
        for (index, text) in text.ok_or(FileError::NotText.at(number))?.split('\r').enumerate() {
            returns += usize::from(index > 0);
            let blank = text.chars().all(|c| is_gap(c) || c == '"');
            // A spreadsheet quotes a comment that has a comma in it; `"#7"` is still a name.
            let content = text.trim_start_matches(is_gap);
            if !(blank || ["#", "\"# ", "sep=", "```"].iter().any(|mark| content.starts_with(mark)))
            {
                rows.push(Row { line: number + returns, text: text.into() });
            }
        }
        if rows.len() > 2 * Limit::Nodes.max() as usize {
            return Err(FileError::Refused(engine::Error::Over(Limit::Nodes)).into());
        }
    }
    Ok(rows)
}

fn find_header(rows: &[Row]) -> Result<Option<Header>, Located<FileError>> {
    let candidates =
        rows.iter().take(TITLE_ROWS).enumerate().filter_map(|(row, Row { text, .. })| {
            let separator = separator(text);
            let titles = cells(text, separator).ok()?;
            let known = titles.iter().filter(|title| column(title).is_some()).count();
            let named = titles.iter().any(|title| column(title) == Some(Column::Name));
            // "server 2" is a node, and "Server list" is a title.
            let plausible = !titles.iter().any(|title| is_value(title))
                && (separator.is_some() || known > 1 || titles.len() == 1);
            (named && plausible).then_some((known, Header { row, separator, titles }))
        });
    let best =
        candidates.min_by_key(|(known, _)| std::cmp::Reverse(*known)).map(|(_, header)| header);
    if let Some(Header { row: row @ 1.., titles, .. }) = &best
        && let [word] = &titles[..]
        && rows[..*row].iter().all(|above| without_header(&above.text).is_ok())
    {
        return Err(FileError::HeaderOrNode(word.clone()).at(rows[*row].line));
    }
    Ok(best)
}

fn under_header(text: &str, header: &Header) -> Result<Node, FileError> {
    // A row typed in by hand may not use the header's separator.
    let spaced = header.separator.is_none() && header.titles.len() > 1;
    let separator = header.separator.filter(|&it| text.contains(it)).or_else(|| separator(text));
    let words = cells(text, None)?;
    if !spaced && separator.is_none() && words.iter().skip(1).any(|word| is_value(word)) {
        return Err(FileError::NameOrFields(text.trim().into()));
    }
    let cells = if spaced { words } else { cells(text, separator.or(Some('\t')))? };
    let index = |wanted| header.titles.iter().position(|title| column(title) == Some(wanted));
    let cell = |wanted| cells.get(index(wanted)?).filter(|cell| !cell.is_empty());

    let mut node = Node::new(cell(Column::Name).cloned().unwrap_or_default());
    if let Some(port) = cell(Column::Port) {
        node.name = format!("{}:{port}", node.name);
    }
    let (mut weight_cell, mut status_cell) = (cell(Column::Weight), cell(Column::Status));
    if status_cell.is_none() && weight_cell.is_some_and(|cell| status(cell).is_ok()) {
        status_cell = weight_cell.take();
    }
    node.weight = weight_cell.map_or(Ok(1), |cell| weight(cell))?;
    node.up = status_cell.map_or(Ok(true), |cell| status(cell))?;

    for (position, value) in cells.iter().enumerate().filter(|(_, value)| !value.is_empty()) {
        let lost_status = index(Column::Status).is_none() && status(value).is_ok();
        let lost_weight = index(Column::Weight).is_none()
            && index(Column::Name) < Some(position)
            && weight(value).is_ok();
        match header.titles.get(position) {
            None if lost_status => node.up = status(value)?,
            None => return Err(FileError::ExtraField(value.clone())),
            Some(title) if column(title).is_none() && (lost_status || lost_weight) => {
                return Err(FileError::UnknownColumn(title.clone()));
            }
            Some(_) => {}
        }
    }
    Ok(node)
}

fn without_header(text: &str) -> Result<Node, FileError> {
    let mut fields = cells(text, None)?;
    // "cache one,2" has a name with a space in it, but "cache 1,5" may have a decimal comma.
    let celled = cells(text, separator(text))?;
    if fields.get(1).is_some_and(|second| !is_value(second))
        && celled.iter().any(|cell| is_value(cell))
    {
        fields = celled;
    } else if celled.first().is_some_and(String::is_empty)
        && fields.first().is_some_and(|first| is_value(first))
    {
        return Err(FileError::Refused(engine::Error::NoName));
    }
    let mut fields = fields.into_iter().filter(|field| !field.is_empty()).peekable();
    let mut node = Node::new(fields.next().unwrap_or_default());
    if let Some(field) = fields.next_if(|field| status(field).is_err()) {
        node.weight = weight(&field)?;
    }
    node.up = fields.next().map_or(Ok(true), |field| status(&field))?;
    fields.next().map_or(Ok(node), |extra| Err(FileError::ExtraField(extra)))
}

fn column(title: &str) -> Option<Column> {
    match &*title.to_lowercase() {
        "name" | "node" | "host" | "server" | "hostname" | "address" | "名称" | "节点" => {
            Some(Column::Name)
        }
        "port" | "端口" => Some(Column::Port),
        "weight" | "权重" => Some(Column::Weight),
        "status" | "状态" => Some(Column::Status),
        _ => None,
    }
}

fn is_value(field: &str) -> bool {
    field.parse::<f64>().is_ok() || status(field).is_ok()
}

/// A spreadsheet may write 2 as `2.0`, `2,00` or `2E+00`. Three zeros could as well mean two thousand.
fn weight(field: &str) -> Result<u32, FileError> {
    let plain = [",0", ",00"].iter().find_map(|zeros| field.strip_suffix(zeros)).unwrap_or(field);
    match plain.parse::<f64>() {
        Ok(number) if number >= 1.0 && number.fract() == 0.0 && !plain.ends_with(".000") => {
            Limit::Weight.check(number as u64).map(|()| number as u32).map_err(FileError::Refused)
        }
        _ => Err(FileError::BadWeight(field.into())),
    }
}

fn status(field: &str) -> Result<bool, FileError> {
    match &*field.to_lowercase() {
        "up" | "在线" => Ok(true),
        "down" | "宕机" => Ok(false),
        _ => Err(FileError::BadStatus(field.into())),
    }
}
