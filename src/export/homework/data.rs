//! The answers for a script or a spreadsheet. `docs/teaching.md` gives the fields.

use serde_json::{Value, json};

use super::{Homework, Sheet, joined};
use crate::exercise::{CIRCLE, Puzzle};

impl Homework {
    pub fn answers_json(&self) -> Value {
        let entry = |Sheet { student, id, puzzle }: &Sheet| {
            let Puzzle { ring, keys, victim, newcomer, joined, copied, copies } = puzzle;
            let (nodes, killed) = (ring.nodes().into_iter(), puzzle.killed());
            json!({
                "student": student,
                "id": id,
                "seed": self.seed,
                "circle": CIRCLE,
                "nodes": Value::from_iter(nodes.map(|node| (node, ring.positions(node)))),
                "keys": keys,
                "owners": Value::from_iter(keys.iter().map(|&key| (key.to_string(), json!(ring.owner(key, None))))),
                "kill": { "node": victim, "moved": ring.moved(&killed, keys, None), "modulo_moved": ring.moved_by_remainder(&killed, keys) },
                "add": { "node": newcomer, "at": joined.positions(*newcomer), "moved": ring.moved(joined, keys, None) },
                "replicas": { "key": copied, "count": copies, "nodes": ring.holders(*copied, *copies, None) },
            })
        };
        self.sheets.iter().map(entry).collect()
    }

    /// A row for each student and question.
    pub fn answer_rows(&self) -> Vec<Value> {
        let rows = |Sheet { student, id, puzzle }: &Sheet| {
            let Puzzle { ring, keys, victim, newcomer, copied, copies, .. } = puzzle;
            let owners =
                keys.iter().map(|&key| format!("{key}={}", joined(ring.owner(key, None), "")));
            let at = joined(puzzle.joined.positions(*newcomer), "+");
            let (killed, moved) =
                (puzzle.killed(), |after| joined(ring.moved(after, keys, None), ", "));
            let answers = [
                ("owners".into(), joined(owners, ", ")),
                (format!("kill {victim}"), moved(&killed)),
                (
                    format!("kill {victim} under hash % N"),
                    joined(ring.moved_by_remainder(&killed, keys), ", "),
                ),
                (format!("add {newcomer} at {at}"), moved(&puzzle.joined)),
                (
                    format!("{copies} copies of {copied}"),
                    joined(ring.holders(*copied, *copies, None), ", "),
                ),
            ];
            let row = |(question, (topic, answer)): (u32, (String, String))| json!({ "student": student, "question": question, "topic": topic, "answer": answer, "seed": self.seed, "id": id });
            Vec::from_iter((1..).zip(answers).map(row))
        };
        self.sheets.iter().flat_map(rows).collect()
    }
}
