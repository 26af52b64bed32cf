//! One question: its ring, what can be answered, and the commands that show it.

use crate::app::{Command, Edit, Figure, NodeSpec, Setup, Show, Travel};
use crate::engine::{Node, Scheme, Settings};
use crate::exercise::{CIRCLE, Lookup, PaperRing, Slip};
use crate::text::Lang;

/// How far from a key or a point a finger may land.
const REACH: u32 = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Owner {
        key: u32,
    },
    /// Which keys move when `node` dies or joins?
    Moves {
        keys: Vec<u32>,
        node: char,
        after: PaperRing,
        by_remainder: bool,
    },
    Copies {
        key: u32,
        count: usize,
    },
    /// Where does a new node's one point leave the busiest node with the least?
    Even {
        node: char,
        /// The positions that do, of which there is at least one.
        best: Vec<u32>,
    },
    /// What is a node's finger table?
    Fingers {
        node: char,
    },
    /// Which nodes does a look-up hop to?
    Route(Lookup),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    pub ring: PaperRing,
    pub task: Task,
}

fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

impl Exercise {
    pub fn wants_nodes(&self) -> bool {
        !matches!(self.task, Task::Moves { .. } | Task::Even { .. })
    }

    /// What an answer is made of.
    pub fn choices(&self) -> Vec<String> {
        match &self.task {
            Task::Owner { .. } | Task::Copies { .. } | Task::Fingers { .. } | Task::Route(_) => {
                texts(self.ring.nodes())
            }
            Task::Moves { keys, .. } => texts(keys),
            Task::Even { .. } => texts(0..CIRCLE),
        }
    }

    /// How many of those it has, unless that is part of the question.
    pub fn length(&self) -> Option<usize> {
        match self.task {
            Task::Owner { .. } | Task::Even { .. } => Some(1),
            Task::Copies { count, .. } => Some(count),
            Task::Fingers { .. } => Some(self.ring.size().ilog2() as usize),
            Task::Moves { .. } | Task::Route(_) => None,
        }
    }

    /// Numbers are put in order, and nodes keep theirs.
    pub(super) fn read(&self, typed: &str) -> Vec<String> {
        if self.wants_nodes() {
            return texts(typed.split_whitespace());
        }
        let numbers = typed.split_whitespace().filter_map(|word| word.parse::<u128>().ok());
        texts(std::collections::BTreeSet::from_iter(numbers))
    }

    /// What a press on the band means.
    pub(super) fn near(&self, position: u32) -> Option<String> {
        let places = match &self.task {
            Task::Owner { .. } | Task::Copies { .. } | Task::Fingers { .. } | Task::Route(_) => {
                Vec::from_iter(
                    self.ring.stakes().iter().map(|it| (it.position, it.node.to_string())),
                )
            }
            Task::Moves { keys, .. } => keys.iter().map(|&key| (key, key.to_string())).collect(),
            Task::Even { .. } => return Some(position.to_string()),
        };
        let away = places.into_iter().map(|(at, item)| (at.abs_diff(position), item));
        away.min().filter(|&(distance, _)| distance <= REACH).map(|(_, item)| item)
    }

    /// The right answer, or the one that a slip leads to. For a new point it is every best position.
    pub fn solution(&self, slip: Option<Slip>) -> Vec<String> {
        let ring = &self.ring;
        match &self.task {
            Task::Owner { key } => texts(ring.owner(*key, slip)),
            Task::Moves { keys, after, by_remainder: true, .. } => {
                texts(ring.moved_by_remainder(after, keys))
            }
            Task::Moves { keys, after, .. } => texts(ring.moved(after, keys, slip)),
            Task::Copies { key, count } => texts(ring.holders(*key, *count, slip)),
            Task::Even { best, .. } => texts(best),
            Task::Fingers { node } => texts(ring.fingers(*node, slip)),
            Task::Route(Lookup { from, key }) => texts(ring.route(*from, *key, None)),
        }
    }

    /// Under `hash % N`, the answer of a student who moves only the keys of the node that changed.
    pub(super) fn as_on_a_ring(&self) -> Option<Vec<String>> {
        let Task::Moves { keys, node, after, by_remainder: true } = &self.task else { return None };
        let is_its = |key: &&u32| {
            [&self.ring, after].iter().any(|ring| ring.by_remainder(**key).node == *node)
        };
        Some(texts(keys.iter().filter(is_its)))
    }

    pub(super) fn is_right(&self, given: &[String]) -> bool {
        match (&self.task, given) {
            (Task::Even { .. }, [position]) => self.solution(None).contains(position),
            // A path may be written with the node that it starts from.
            (Task::Route(lookup), [first, hops @ ..]) if *first == lookup.from.to_string() => {
                self.solution(None) == hops
            }
            _ => self.solution(None) == given,
        }
    }

    pub(super) fn not_a_choice(&self, item: &str, lang: Lang) -> String {
        match self.task {
            Task::Owner { .. } | Task::Copies { .. } | Task::Fingers { .. } | Task::Route(_) => {
                lang.answer_no_node(item)
            }
            Task::Moves { .. } => lang.answer_no_key(item),
            Task::Even { .. } => lang.answer_no_position(item, CIRCLE - 1),
        }
    }

    pub(super) fn setup(&self) -> Setup {
        let usual = Settings::default();
        let (keys, settings) = match &self.task {
            Task::Owner { key } | Task::Route(Lookup { key, .. }) => (vec![*key], usual),
            Task::Fingers { .. } => ((0..self.ring.size() as u32).collect(), usual),
            Task::Moves { keys, by_remainder: true, .. } => {
                (keys.clone(), Settings { scheme: Scheme::Modulo, ..usual })
            }
            Task::Moves { keys, .. } => (keys.clone(), usual),
            Task::Copies { key, count } => {
                (vec![*key], Settings { replicas: *count as u32, ..usual })
            }
            Task::Even { .. } => ((0..CIRCLE).collect(), usual),
        };
        Setup::of_paper(&self.ring, &keys, settings).expect("a puzzle is a valid cluster")
    }

    /// A change has already happened in the picture, but nothing shows what it did.
    pub(super) fn asking(&self) -> Vec<Command> {
        let given = match self.task {
            Task::Owner { key } | Task::Copies { key, .. } | Task::Route(Lookup { key, .. }) => {
                vec![Show::Pin(key.to_string()).into()]
            }
            Task::Moves { .. } => [self.playing(&[]), vec![Travel::Settle.into()]].concat(),
            Task::Even { .. } | Task::Fingers { .. } => vec![],
        };
        [given, vec![Show::Figure(Figure::Blank).into()]].concat()
    }

    pub(super) fn playing(&self, given: &[String]) -> Vec<Command> {
        let add = |node: char, points| Edit::Add(NodeSpec::from(&Node::new(node).only_at(points)));
        vec![match &self.task {
            Task::Fingers { node } => Show::Fingers(node.to_string()).into(),
            Task::Route(Lookup { from, key }) => {
                return vec![
                    Show::Fingers(from.to_string()).into(),
                    Show::Trace(key.to_string()).into(),
                ];
            }
            Task::Owner { key } | Task::Copies { key, .. } => Show::Trace(key.to_string()).into(),
            Task::Moves { node, after, .. } => match after.positions(*node) {
                points if points.is_empty() => Edit::Kill(node.to_string()).into(),
                points => add(*node, points).into(),
            },
            Task::Even { node, best } => add(*node, vec![place(best, given)]).into(),
        }]
    }
}

/// A new point goes where the student put it, or else in the middle of the best places.
pub(super) fn place(best: &[u32], given: &[String]) -> u32 {
    given.first().and_then(|it| it.parse().ok()).unwrap_or(best[best.len() / 2])
}
