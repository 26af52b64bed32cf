//! What the students get. Nothing here may depend on an answer, or name the seed.

use super::{Homework, Sheet, Topic, joined};
use crate::engine::Result;
use crate::exercise::{Lookup, Puzzle};
use crate::text::Lang;

impl Homework {
    pub fn sheets_html(&self) -> Result<String> {
        let pages = self.for_each_sheet(page)?;
        Ok(self.document(&self.lang.sheet_title(), &pages))
    }
}

fn line(label: &str) -> String {
    format!("<p class=\"line\">{label}</p>")
}

fn page(homework: &Homework, sheet: &Sheet) -> Result<String> {
    let lang = homework.lang;
    let ring = &sheet.puzzle.ring;
    let keys = homework.keys_of(sheet);
    let points = ring
        .nodes()
        .into_iter()
        .map(|node| format!("<b>{node}</b>:&nbsp;{}", joined(ring.positions(node), ", ")));
    let mut givens = vec![
        lang.sheet_rule(ring.size() - 1),
        format!(
            "<b>{}</b><br>{}",
            lang.sheet_points(),
            joined(points, if sheet.lookup.is_some() { "&emsp;" } else { "<br>" })
        ),
    ];
    if !keys.is_empty() {
        givens.push(format!("<b>{}</b><br><i>{}</i>", lang.sheet_keys(), joined(keys, ", ")));
    }
    if sheet.lookup.is_some() && !homework.topics.contains(&Topic::Fingers) {
        givens.push(lang.sheet_finger_rule(ring.size()));
    }
    givens.push(lang.sheet_afresh());
    let is_long = sheet.lookup.is_some() && homework.topics.len() > 3;
    Ok(format!(
        "<section class=\"sheet{}\">\n<header><h1>{}</h1>{}{}</header>\n\
         <div class=\"ring\">{}<div><p>{}</p></div></div>\n<ol>\n<li>{}</li>\n</ol>\n</section>\n",
        if is_long { " long" } else { "" },
        lang.sheet_title(),
        if sheet.is_numbered() { line(&lang.sheet_name()) } else { String::new() },
        sheet.heading(lang),
        sheet.figure(keys, false, lang)?,
        givens.join("</p><p>"),
        joined(homework.topics.iter().map(|&topic| question(sheet, topic, lang)), "</li>\n<li>"),
    ))
}

fn question(sheet: &Sheet, topic: Topic, lang: Lang) -> String {
    let Puzzle { ring, victim, newcomer, joined, copied, copies, .. } = &sheet.puzzle;
    let blank: &dyn Fn(u32) -> String = &|_| String::new();
    let nodes = ring.nodes().len();
    let moved = line(&lang.sheet_moved());
    let remainders = [nodes, nodes - 1].map(|nodes| (format!("N = {nodes}"), blank));
    match topic {
        Topic::Owners => {
            lang.sheet_ask_owners() + &sheet.table(&[(lang.sheet_owner(), blank)], lang)
        }
        Topic::Kill => lang.sheet_ask_kill(victim) + &moved,
        Topic::Modulo => lang.sheet_ask_modulo(victim) + &sheet.table(&remainders, lang) + &moved,
        Topic::Add if sheet.lookup.is_some() => {
            lang.sheet_ask_join_at(newcomer, joined.positions(*newcomer)[0]) + &moved
        }
        Topic::Add => {
            lang.sheet_ask_join(newcomer, lang.list(&joined.positions(*newcomer))) + &moved
        }
        Topic::Replicas => lang.sheet_ask_copies(copied, copies) + &line(&lang.sheet_holders()),
        Topic::Fingers => {
            let bits = ring.size().ilog2();
            let heads = String::from_iter((0..bits).map(|index| format!("<th>{index}</th>")));
            let blanks = "<td></td>".repeat(bits as usize);
            let rows = [lang.sheet_start(), lang.sheet_finger()]
                .map(|title| format!("<tr><th>{title}</th>{blanks}</tr>\n"));
            let question = lang.sheet_ask_fingers(sheet.lookup().from, ring.size());
            format!("{question}<table>\n<tr><th>i</th>{heads}</tr>\n{}</table>\n", rows.concat())
        }
        Topic::Route => {
            let Lookup { from, key } = sheet.lookup();
            lang.sheet_ask_route(from, key) + &line(&lang.sheet_holders())
        }
    }
}
