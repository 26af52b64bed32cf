//! The one generator behind practice and homework. A student's sheet must be the same in every
//! release, so any change to what is drawn here, or in what order, is a fault that a test catches.

use std::ops::RangeInclusive;

use super::{Dice, PaperRing};

pub const CIRCLE: u32 = 100;

/// How hard a puzzle is.
#[derive(Clone, Debug)]
pub struct Difficulty {
    pub circle: u32,
    pub nodes: u8,
    /// For each node.
    pub points: usize,
    pub keys: usize,
    /// How many of the keys the kill moves, and the join.
    pub kill_moves: RangeInclusive<usize>,
    pub join_moves: RangeInclusive<usize>,
    /// How many the kill moves under `hash % N`.
    pub modulo_moves: RangeInclusive<usize>,
}

impl Difficulty {
    pub const HOMEWORK: Self = Self {
        circle: CIRCLE,
        nodes: 4,
        points: 2,
        keys: 10,
        kill_moves: 3..=3,
        join_moves: 2..=2,
        modulo_moves: 7..=8,
    };
    /// Chord gives each node one point.
    pub const CHORD_HOMEWORK: Self =
        Self { circle: 64, nodes: 7, points: 1, modulo_moves: 8..=9, ..Self::HOMEWORK };
}

/// A ring, keys, and three things to ask of them. One key is exactly on a point and one is past the
/// last point, and either changes owner if that is overlooked.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub ring: PaperRing,
    /// In ascending order.
    pub keys: Vec<u32>,
    pub victim: char,
    pub newcomer: char,
    /// The ring with the newcomer.
    pub joined: PaperRing,
    /// The key whose copies are asked for. If nodes have several points, its walk skips one.
    pub copied: u32,
    pub copies: usize,
}

impl Puzzle {
    pub fn new(difficulty: &Difficulty, dice: &mut Dice) -> Self {
        loop {
            if let Some(puzzle) = Self::attempt(difficulty, dice) {
                return puzzle;
            }
        }
    }

    pub fn killed(&self) -> PaperRing {
        self.ring.clone().without(self.victim)
    }

    fn attempt(difficulty: &Difficulty, dice: &mut Dice) -> Option<Self> {
        let ring = scattered(difficulty.circle, difficulty.nodes, difficulty.points, dice)?;
        let mut taken = Vec::from_iter(ring.stakes().iter().map(|stake| stake.position));
        let keys = keys(&ring, difficulty.keys, dice)?;

        let is_worth_killing = |&node: &char| {
            let after = ring.clone().without(node);
            let moved = ring.moved(&after, &keys, None);
            let by_remainder = ring.moved_by_remainder(&after, &keys);
            difficulty.kill_moves.contains(&moved.len())
                && difficulty.modulo_moves.contains(&by_remainder.len())
                && owners(&after, &moved) == difficulty.points.min(moved.len())
        };
        let victim =
            dice.pick(&Vec::from_iter(ring.nodes().into_iter().filter(is_worth_killing)))?;

        let newcomer = char::from(b'A' + difficulty.nodes);
        let joined = ring
            .clone()
            .with(newcomer, &scatter(difficulty.circle, difficulty.points, &mut taken, dice)?);
        let moved = ring.moved(&joined, &keys, None);
        let exact_hits = keys.iter().filter(|&&key| joined.is_on_a_point(key)).count();
        if exact_hits > 1
            || !difficulty.join_moves.contains(&moved.len())
            || owners(&ring, &moved) < difficulty.points.min(moved.len())
        {
            return None;
        }

        let copies = (usize::from(difficulty.nodes) - 1).min(3);
        let stops = copies + usize::from(difficulty.points > 1);
        let skipping = keys.iter().filter(|&&key| ring.copy_walk(key, copies, None).len() == stops);
        let copied = dice.pick(&Vec::from_iter(skipping.copied()))?;
        Some(Self { ring, keys, victim, newcomer, joined, copied, copies })
    }
}

/// A ring of nodes from A on, with so many points each.
pub fn scattered(circle: u32, nodes: u8, points: usize, dice: &mut Dice) -> Option<PaperRing> {
    let mut ring = PaperRing::new(circle.into());
    let mut taken = vec![];
    for node in (b'A'..).take(nodes.into()).map(char::from) {
        ring = ring.with(node, &scatter(circle, points, &mut taken, dice)?);
    }
    Some(ring)
}

/// Where points and keys may stand, clear of the mark at 0.
fn places(circle: u32) -> RangeInclusive<u32> {
    let margin = (circle * 3).div_ceil(100);
    margin..=circle - margin
}

/// How many different nodes own these keys.
fn owners(ring: &PaperRing, keys: &[u32]) -> usize {
    std::collections::BTreeSet::from_iter(keys.iter().map(|&key| ring.owner(key, None))).len()
}

fn keys(ring: &PaperRing, count: usize, dice: &mut Dice) -> Option<Vec<u32>> {
    let circle = ring.size() as u32;
    let stakes = ring.stakes();
    let first = stakes.first()?;
    let last = stakes.last()?;
    // A key on such a point has another owner for whoever walks past it.
    let telling =
        stakes.windows(2).filter(|pair| pair[0].node != pair[1].node).map(|pair| pair[0].position);
    let on_a_point = dice.pick(&Vec::from_iter(telling))?;
    let past_the_last = dice.pick(&Vec::from_iter(last.position + 1..=*places(circle).end()))?;
    let mut keys = vec![on_a_point, past_the_last];
    scatter(circle, count - 2, &mut keys, dice)?;
    keys.sort_unstable();
    let traps = keys.iter().filter(|&&key| ring.is_on_a_point(key) || ring.wraps(key));
    (traps.count() == 2 && first.node != last.node).then_some(keys)
}

/// New places that keep their distance from those taken, to which they are added.
fn scatter(circle: u32, count: usize, taken: &mut Vec<u32>, dice: &mut Dice) -> Option<Vec<u32>> {
    // At this distance each has room for its label.
    let gap = (circle * 6).div_ceil(100).max(2);
    let mut free = Vec::from_iter(places(circle));
    for &other in taken.iter() {
        free.retain(|place| place.abs_diff(other) >= gap);
    }
    for _ in 0..count {
        let picked = dice.pick(&free)?;
        free.retain(|place| place.abs_diff(picked) >= gap);
        taken.push(picked);
    }
    Some(taken[taken.len() - count..].to_vec())
}
