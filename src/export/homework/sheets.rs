//! What the students get. Nothing here may depend on an answer, or name the seed.

use super::{Homework, Sheet, joined};
use crate::engine::Result;
use crate::exercise::{CIRCLE, Puzzle};
use crate::text::Lang;

impl Homework {
    pub fn sheets_html(&self) -> Result<String> {
        let pages: Result<String> =
            self.sheets.iter().map(|sheet| page(sheet, self.lang)).collect();
        Ok(self.document(&self.lang.sheet_title(), &pages?))
    }
}

fn line(label: &str) -> String {
    format!("<p class=\"line\">{label}</p>")
}

fn page(sheet: &Sheet, lang: Lang) -> Result<String> {
    let Puzzle { ring, keys, .. } = &sheet.puzzle;
    let points = ring
        .nodes()
        .into_iter()
        .map(|node| format!("<b>{node}</b>: {}", joined(ring.positions(node), ", ")));
    let givens = [
        lang.sheet_rule(CIRCLE - 1),
        format!("<b>{}</b><br>{}", lang.sheet_points(), joined(points, "<br>")),
        format!("<b>{}</b><br><i>{}</i>", lang.sheet_keys(), joined(keys, ", ")),
        lang.sheet_afresh(),
    ];
    Ok(format!(
        "<section class=\"sheet\">\n<header><h1>{}</h1>{}{}</header>\n\
         <div class=\"ring\">{}<div><p>{}</p></div></div>\n<ol>\n<li>{}</li>\n</ol>\n</section>\n",
        lang.sheet_title(),
        if sheet.is_numbered() { line(&lang.sheet_name()) } else { String::new() },
        sheet.heading(lang),
        sheet.figure(false, lang)?,
        givens.join("</p><p>"),
        questions(sheet, lang).join("</li>\n<li>"),
    ))
}

fn questions(sheet: &Sheet, lang: Lang) -> [String; 5] {
    let Puzzle { ring, victim, newcomer, joined, copied, copies, .. } = &sheet.puzzle;
    let blank: &dyn Fn(u32) -> String = &|_| String::new();
    let (nodes, moved) = (ring.nodes().len(), line(&lang.sheet_moved()));
    let remainders = [nodes, nodes - 1].map(|nodes| (format!("N = {nodes}"), blank));
    [
        lang.sheet_ask_owners() + &sheet.table(&[(lang.sheet_owner(), blank)], lang),
        lang.sheet_ask_kill(victim) + &moved,
        lang.sheet_ask_modulo(victim) + &sheet.table(&remainders, lang) + &moved,
        lang.sheet_ask_join(newcomer, lang.list(&joined.positions(*newcomer))) + &moved,
        lang.sheet_ask_copies(copied, copies) + &line(&lang.sheet_holders()),
    ]
}
