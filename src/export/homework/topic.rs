//! What a sheet can ask.

use super::{Sheet, joined};
use crate::exercise::{Lookup, Puzzle};

/// In the order in which they are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Topic {
    Owners,
    Kill,
    Modulo,
    Add,
    Replicas,
    Fingers,
    Route,
}

impl Topic {
    pub const USUAL: [Self; 5] =
        [Self::Owners, Self::Kill, Self::Modulo, Self::Add, Self::Replicas];

    pub fn is_about_chord(self) -> bool {
        matches!(self, Self::Fingers | Self::Route)
    }
}

/// A question and its answer, as a spreadsheet has them.
pub(super) struct Brief {
    pub question: String,
    pub answer: String,
}

impl Sheet {
    pub(super) fn lookup(&self) -> Lookup {
        self.lookup.expect("a sheet that asks about Chord has a look-up")
    }

    /// With the node that it starts from.
    pub(super) fn path(&self) -> Vec<char> {
        let Lookup { from, key } = self.lookup();
        [vec![from], self.puzzle.ring.route(from, key, None)].concat()
    }

    pub(super) fn in_brief(&self, topic: Topic) -> Brief {
        let Puzzle { ring, keys, victim, newcomer, copied, copies, .. } = &self.puzzle;
        let killed = self.puzzle.killed();
        let moved = |after| joined(ring.moved(after, keys, None), ", ");
        let (question, answer) = match topic {
            Topic::Owners => {
                let owners =
                    keys.iter().map(|&key| format!("{key}={}", joined(ring.owner(key, None), "")));
                ("owners".into(), joined(owners, ", "))
            }
            Topic::Kill => (format!("kill {victim}"), moved(&killed)),
            Topic::Modulo => (
                format!("kill {victim} under hash % N"),
                joined(ring.moved_by_remainder(&killed, keys), ", "),
            ),
            Topic::Add => {
                let at = joined(self.puzzle.joined.positions(*newcomer), "+");
                (format!("add {newcomer} at {at}"), moved(&self.puzzle.joined))
            }
            Topic::Replicas => (
                format!("{copies} copies of {copied}"),
                joined(ring.holders(*copied, *copies, None), ", "),
            ),
            Topic::Fingers => {
                let node = self.lookup().from;
                (format!("fingers of {node}"), joined(ring.fingers(node, None), ", "))
            }
            Topic::Route => {
                let Lookup { from, key } = self.lookup();
                (format!("route from {from} to {key}"), joined(self.path(), ", "))
            }
        };
        Brief { question, answer }
    }
}
