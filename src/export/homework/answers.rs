//! What the marker gets: each answer, and the working.

use super::{Homework, Sheet, joined};
use crate::engine::Result;
use crate::exercise::{PaperRing, Puzzle};
use crate::text::Lang;

impl Homework {
    pub fn answers_html(&self) -> Result<String> {
        let (lang, title) = (self.lang, self.lang.answers_title());
        let parts: Result<String> = self.sheets.iter().map(|sheet| part(sheet, lang)).collect();
        let head = format!("<p><b>{title}</b><br>{}</p>\n", lang.answers_seed(self.seed));
        Ok(self.document(&title, &(head + &parts?)))
    }
}

fn part(sheet: &Sheet, lang: Lang) -> Result<String> {
    Ok(format!(
        "<section class=\"answers\">\n<header>{}</header>\n\
         <div class=\"ring\">{}<div><ol>\n<li>{}</li>\n</ol></div></div>\n{}</section>\n",
        sheet.heading(lang),
        sheet.figure(true, lang)?,
        answers(&sheet.puzzle, lang).join("</li>\n<li>"),
        working(sheet, lang),
    ))
}

fn answers(puzzle: &Puzzle, lang: Lang) -> [String; 5] {
    let Puzzle { ring, keys, victim, newcomer, copied, copies, .. } = puzzle;
    let owner = |ring: &PaperRing, key| String::from_iter(ring.owner(key, None));
    let moves = |after: &PaperRing| {
        let of =
            |key| format!("<b>{key}</b> ({}&nbsp;→&nbsp;{})", owner(ring, key), owner(after, key));
        joined(ring.moved(after, keys, None).into_iter().map(of), ", ")
    };
    let owners = keys.iter().map(|&key| format!("{key}&nbsp;<b>{}</b>", owner(ring, key)));
    let those =
        |is: fn(&PaperRing, u32) -> bool| joined(keys.iter().filter(|&&key| is(ring, key)), ", ");
    let traps = lang.answers_traps(those(PaperRing::is_on_a_point), those(PaperRing::wraps));
    let stop = |((position, node), takes)| match format!("{node}&nbsp;{position}") {
        point if takes => point,
        point => lang.answers_skipped(point),
    };
    let walk = joined(ring.copy_walk(*copied, *copies, None).into_iter().map(stop), " → ");
    [
        format!("{}<br>{traps}", joined(owners, ", ")),
        format!("{}: {}", lang.sheet_without(victim), moves(&puzzle.killed())),
        format!(
            "hash % N: <b>{}</b>",
            joined(ring.moved_by_remainder(&puzzle.killed(), keys), ", ")
        ),
        format!("{}: {}", lang.sheet_with(newcomer), moves(&puzzle.joined)),
        format!(
            "<b>{}</b><br>{copied} → {walk}",
            joined(ring.holders(*copied, *copies, None), ", ")
        ),
    ]
}

/// Each key's point or remainder under each change. Those that moved are marked.
fn working(sheet: &Sheet, lang: Lang) -> String {
    let (Puzzle { ring, victim, newcomer, joined, .. }, killed) =
        (&sheet.puzzle, sheet.puzzle.killed());
    let marked =
        |text: String, moved: bool| if moved { format!("<mark>{text}</mark>") } else { text };
    let point = |after: &PaperRing, key| {
        let (position, node) = after.walk(key, None)[0];
        marked(format!("{node} {position}"), Some(node) != ring.owner(key, None))
    };
    let remainder = |after: &PaperRing, key| {
        let (remainder, node) = after.by_remainder(key);
        marked(format!("{remainder}: {node}"), node != ring.by_remainder(key).1)
    };
    let nodes = ring.nodes().len();
    sheet.table(
        &[
            (format!("1. {}", lang.sheet_point()), &|key| point(ring, key)),
            (format!("2. {}", lang.sheet_without(victim)), &|key| point(&killed, key)),
            (format!("3. mod {nodes}"), &|key| remainder(ring, key)),
            (format!("3. mod {}", nodes - 1), &|key| remainder(&killed, key)),
            (format!("4. {}", lang.sheet_with(newcomer)), &|key| point(joined, key)),
        ],
        lang,
    )
}
