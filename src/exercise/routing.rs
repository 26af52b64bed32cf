//! Chord with a pencil: tables and look-ups, worked rightly or with a classic mistake.

use super::{Dice, PaperRing, Slip};

/// A wrong way to look a key up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Detour {
    /// Takes the first finger that is at or past the key.
    Overshoot,
    /// Uses no finger but the first.
    Successors,
    /// Reads tables in which each finger is the node before its start.
    NodeBefore,
}

/// On a circle whose size is a power of two, with one point for each node.
impl PaperRing {
    /// Where each of a node's fingers starts.
    pub fn starts(&self, node: char) -> Vec<u32> {
        let start =
            |index: u32| (u64::from(self.positions(node)[0]) + (1u64 << index)) % self.size();
        (0..self.size().ilog2()).map(|index| start(index) as u32).collect()
    }

    /// A student who forgets to wrap answers with the last node. That happens both when a finger's start
    /// passes the end of the circle, and when only the walk from it does.
    pub fn fingers(&self, node: char, slip: Option<Slip>) -> Vec<char> {
        let finger = |start: u32| match slip {
            Some(Slip::NoWrap) if start < self.positions(node)[0] => {
                self.stakes().last().map(|stake| stake.node)
            }
            _ => self.owner(start, slip),
        };
        self.starts(node).into_iter().filter_map(finger).collect()
    }

    /// The nodes that a look-up hops to.
    pub fn route(&self, from: char, key: u32, detour: Option<Detour>) -> Vec<char> {
        let mut hops = vec![];
        let mut here = from;
        while Some(here) != self.owner(key, None) && hops.len() < self.stakes().len() {
            here = self.next_hop(here, key, detour);
            hops.push(here);
        }
        hops
    }

    fn next_hop(&self, here: char, key: u32, detour: Option<Detour>) -> char {
        let origin = u64::from(self.positions(here)[0]);
        let distance = |to: u32| (u64::from(to) + self.size() - origin) % self.size();
        let reach = |node: &char| distance(self.positions(*node)[0]);
        let successor = self.fingers(here, None)[0];
        let slip = (detour == Some(Detour::NodeBefore)).then_some(Slip::Anticlockwise);
        let fingers = self.fingers(here, slip).into_iter().filter(|&node| node != here);
        let (before, past): (Vec<char>, Vec<char>) =
            fingers.partition(|node| reach(node) < distance(key));
        match (detour, past.into_iter().min_by_key(reach)) {
            (Some(Detour::Successors), _) => successor,
            (Some(Detour::Overshoot), Some(node)) => node,
            _ => before.into_iter().max_by_key(reach).unwrap_or(successor),
        }
    }
}

/// A node and a key that are worth asking about. The node's table wraps, and has three different
/// nodes or more. The look-up skips a node, and goes wrong for whoever overshoots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lookup {
    pub from: char,
    pub key: u32,
}

impl Lookup {
    /// There is none if the ring has no such look-up of so many hops.
    pub fn on(ring: &PaperRing, hops: usize, dice: &mut Dice) -> Option<Self> {
        let is_telling = |&node: &char| {
            let mut fingers = ring.fingers(node, None);
            let wraps = ring.starts(node).iter().any(|&start| start < ring.positions(node)[0]);
            fingers.dedup();
            wraps && fingers.len() >= 3 && !fingers.contains(&node)
        };
        let from = dice.pick(&Vec::from_iter(ring.nodes().into_iter().filter(is_telling)))?;
        let is_worth_it = |&key: &u32| {
            let route = ring.route(from, key, None);
            let differs = |detour| ring.route(from, key, Some(detour)) != route;
            route.len() == hops
                && !ring.is_on_a_point(key)
                && differs(Detour::Overshoot)
                && differs(Detour::Successors)
        };
        let tries = std::iter::repeat_with(|| dice.within(1..=ring.size() as u32 - 1));
        Some(Self { from, key: tries.take(20).find(is_worth_it)? })
    }
}
