//! What the marker gets: each answer, and the working.

use super::{CellText, Homework, Sheet, Topic, joined};
use crate::engine::Result;
use crate::exercise::{Bucket, PaperRing, Puzzle, Stake};
use crate::text::Lang;

impl Homework {
    pub fn answers_html(&self) -> Result<String> {
        let lang = self.lang;
        let title = self.lang.answers_title();
        let parts = self.for_each_sheet(part)?;
        let head = format!("<p><b>{title}</b><br>{}</p>\n", lang.answers_seed(self.seed));
        Ok(self.document(&title, &(head + &parts)))
    }
}

fn part(homework: &Homework, sheet: &Sheet) -> Result<String> {
    let lang = homework.lang;
    Ok(format!(
        "<section class=\"answers\">\n<header>{}</header>\n\
         <div class=\"ring\">{}<div><ol>\n<li>{}</li>\n</ol></div></div>\n{}</section>\n",
        sheet.heading(lang),
        sheet.figure(homework.keys_of(sheet), true, lang)?,
        joined(homework.topics.iter().map(|&topic| answer(sheet, topic, lang)), "</li>\n<li>"),
        working(sheet, &homework.topics, lang),
    ))
}

fn answer(sheet: &Sheet, topic: Topic, lang: Lang) -> String {
    let puzzle = &sheet.puzzle;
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
    let stop = |(Stake { position, node }, takes)| {
        let point = format!("{node}&nbsp;{position}");
        if takes { point } else { lang.answers_skipped(point) }
    };
    let walk = joined(ring.copy_walk(*copied, *copies, None).into_iter().map(stop), " → ");
    match topic {
        Topic::Owners => format!("{}<br>{traps}", joined(owners, ", ")),
        Topic::Kill => format!("{}: {}", lang.sheet_without(victim), moves(&puzzle.killed())),
        Topic::Modulo => format!("hash % N: <b>{}</b>", sheet.in_brief(topic).answer),
        Topic::Add => format!("{}: {}", lang.sheet_with(newcomer), moves(&puzzle.joined)),
        Topic::Replicas => format!("<b>{}</b><br>{copied} → {walk}", sheet.in_brief(topic).answer),
        Topic::Fingers => {
            let node = sheet.lookup().from;
            let rows = ring.starts(node).into_iter().zip(ring.fingers(node, None));
            joined(rows.map(|(start, finger)| format!("{start}&nbsp;<b>{finger}</b>")), ", ")
        }
        Topic::Route => {
            let path = sheet.path();
            let table = |&node: &char| {
                format!("<br>{}: {}", lang.fingers_of(node), joined(ring.fingers(node, None), ", "))
            };
            format!(
                "<b>{}</b>{}",
                joined(&path, " → "),
                String::from_iter(path[..path.len() - 1].iter().map(table))
            )
        }
    }
}

/// Each key's point or remainder under each change. Those that moved are marked.
fn working(sheet: &Sheet, topics: &[Topic], lang: Lang) -> String {
    let Puzzle { ring, victim, newcomer, joined, .. } = &sheet.puzzle;
    let killed = sheet.puzzle.killed();
    let marked =
        |text: String, moved: bool| if moved { format!("<mark>{text}</mark>") } else { text };
    let point = |after: &PaperRing, key| {
        let Stake { position, node } = after.walk(key, None)[0];
        marked(format!("{node} {position}"), Some(node) != ring.owner(key, None))
    };
    let remainder = |after: &PaperRing, key| {
        let Bucket { remainder, node } = after.by_remainder(key);
        marked(format!("{remainder}: {node}"), node != ring.by_remainder(key).node)
    };
    let nodes = ring.nodes().len();
    let all: [(Topic, String, CellText); 5] = [
        (Topic::Owners, lang.sheet_point(), &|key| point(ring, key)),
        (Topic::Kill, lang.sheet_without(victim), &|key| point(&killed, key)),
        (Topic::Modulo, format!("mod {nodes}"), &|key| remainder(ring, key)),
        (Topic::Modulo, format!("mod {}", nodes - 1), &|key| remainder(&killed, key)),
        (Topic::Add, lang.sheet_with(newcomer), &|key| point(joined, key)),
    ];
    let mut rows = vec![];
    for (topic, title, cell) in all {
        if let Some(index) = topics.iter().position(|&asked| asked == topic) {
            rows.push((format!("{}. {title}", index + 1), cell));
        }
    }
    if rows.is_empty() { String::new() } else { sheet.table(&rows, lang) }
}
