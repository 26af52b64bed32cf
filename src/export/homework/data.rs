//! The answers for a script or a spreadsheet. `docs/marking.md` gives the fields.

use serde_json::{Value, json};

use super::{Homework, Sheet, Topic};
use crate::exercise::{Lookup, PaperRing, Puzzle};

impl Homework {
    pub fn answers_json(&self) -> Value {
        self.sheets.iter().map(|sheet| self.entry(sheet)).collect()
    }

    pub(super) fn entry(&self, sheet: &Sheet) -> Value {
        let Puzzle { ring, keys, victim, newcomer, joined, copied, copies } = &sheet.puzzle;
        let killed = sheet.puzzle.killed();
        let mut entry = json!({
            "student": sheet.student,
            "id": sheet.id,
            "seed": self.seed,
            "circle": ring.size(),
            "nodes": nodes(ring),
            "keys": self.keys_of(sheet),
        });
        for topic in &self.topics {
            let (name, answer) = match topic {
                Topic::Owners => {
                    let owner = |&key: &u32| (key.to_string(), json!(ring.owner(key, None)));
                    ("owners", keys.iter().map(owner).collect())
                }
                Topic::Kill | Topic::Modulo => {
                    let moved = ring.moved(&killed, keys, None);
                    let modulo_moved = ring.moved_by_remainder(&killed, keys);
                    (
                        "kill",
                        json!({ "node": victim, "moved": moved, "modulo_moved": modulo_moved }),
                    )
                }
                Topic::Add => {
                    let moved = ring.moved(joined, keys, None);
                    (
                        "add",
                        json!({ "node": newcomer, "at": joined.positions(*newcomer), "moved": moved }),
                    )
                }
                Topic::Replicas => {
                    let nodes = ring.holders(*copied, *copies, None);
                    ("replicas", json!({ "key": copied, "count": copies, "nodes": nodes }))
                }
                Topic::Fingers => {
                    let node = sheet.lookup().from;
                    let nodes = ring.fingers(node, None);
                    (
                        "fingers",
                        json!({ "node": node, "starts": ring.starts(node), "nodes": nodes }),
                    )
                }
                Topic::Route => {
                    let Lookup { from, key } = sheet.lookup();
                    ("route", json!({ "from": from, "key": key, "path": sheet.path() }))
                }
            };
            entry[name] = answer;
        }
        entry
    }

    /// A row for each student and question.
    pub fn answer_rows(&self) -> Vec<Value> {
        let mut rows = vec![];
        for sheet in &self.sheets {
            for (question, &topic) in (1..).zip(&self.topics) {
                let brief = sheet.in_brief(topic);
                rows.push(json!({
                    "student": sheet.student,
                    "question": question,
                    "topic": brief.question,
                    "answer": brief.answer,
                    "seed": self.seed,
                    "id": sheet.id,
                }));
            }
        }
        rows
    }
}

/// Each node's points.
pub fn nodes(ring: &PaperRing) -> Value {
    ring.nodes().into_iter().map(|node| (node, ring.positions(node))).collect()
}
