//! A ring as a sorted list, which can be read rightly or with one of the classic mistakes.

/// A point: its position, and its node's letter.
pub type Stake = (u32, char);

/// A wrong way to find a key's point. Where two would give the same answer, the earlier is likelier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Slip {
    /// Walks on past a point that the key is exactly on.
    ExactHit,
    /// Gives a key past the last point to that point.
    NoWrap,
    Nearest,
    Anticlockwise,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PaperRing {
    size: u64,
    /// In order of position and then of letter, so the smallest name owns a shared point.
    stakes: Vec<Stake>,
}

impl PaperRing {
    pub fn new(size: u64) -> Self {
        Self { size, stakes: vec![] }
    }

    pub fn with(mut self, node: char, positions: &[u32]) -> Self {
        self.stakes.extend(positions.iter().map(|&position| (position, node)));
        self.stakes.sort_unstable();
        self
    }

    pub fn without(mut self, node: char) -> Self {
        self.stakes.retain(|&(_, other)| other != node);
        self
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn stakes(&self) -> &[Stake] {
        &self.stakes
    }

    /// In alphabetical order.
    pub fn nodes(&self) -> Vec<char> {
        let nodes = self.stakes.iter().map(|&(_, node)| node);
        std::collections::BTreeSet::from_iter(nodes).into_iter().collect()
    }

    pub fn positions(&self, node: char) -> Vec<u32> {
        self.stakes.iter().filter(|stake| stake.1 == node).map(|stake| stake.0).collect()
    }

    pub fn is_on_a_point(&self, key: u32) -> bool {
        self.stakes.iter().any(|&(position, _)| position == key)
    }

    pub fn wraps(&self, key: u32) -> bool {
        self.stakes.last().is_some_and(|&(last, _)| key > last)
    }

    /// Every point, in the order in which a walk from a key meets them.
    pub fn walk(&self, key: u32, slip: Option<Slip>) -> Vec<Stake> {
        let distance =
            |from: u32, to: u32| (self.size + u64::from(to) - u64::from(from)) % self.size;
        let mut stakes = self.stakes.clone();
        stakes.sort_by_key(|&(position, _)| {
            let ahead = distance(key, position);
            let behind = distance(position, key);
            match slip {
                Some(Slip::ExactHit) if ahead == 0 => self.size,
                Some(Slip::NoWrap) if self.wraps(key) => behind,
                Some(Slip::Nearest) => (2 * ahead).min(2 * behind + 1),
                Some(Slip::Anticlockwise) => behind,
                Some(Slip::ExactHit | Slip::NoWrap) | None => ahead,
            }
        });
        stakes
    }

    pub fn owner(&self, key: u32, slip: Option<Slip>) -> Option<char> {
        self.walk(key, slip).first().map(|&(_, node)| node)
    }

    /// The walk until it has met so many different nodes, and whether each point takes a copy.
    pub fn copy_walk(&self, key: u32, count: usize, slip: Option<Slip>) -> Vec<(Stake, bool)> {
        let mut met = vec![];
        let mut walked = vec![];
        for stake @ (_, node) in self.walk(key, slip) {
            if met.len() < count {
                let is_new = !met.contains(&node);
                met.extend(is_new.then_some(node));
                walked.push((stake, is_new));
            }
        }
        walked
    }

    pub fn holders(&self, key: u32, count: usize, slip: Option<Slip>) -> Vec<char> {
        let walk = self.copy_walk(key, count, slip).into_iter();
        walk.filter(|&(_, takes)| takes).map(|((_, node), _)| node).collect()
    }

    /// Those of the keys that have another owner on the ring `after`.
    pub fn moved(&self, after: &Self, keys: &[u32], slip: Option<Slip>) -> Vec<u32> {
        keys.iter()
            .copied()
            .filter(|&key| self.owner(key, slip) != after.owner(key, slip))
            .collect()
    }

    /// A key's remainder under `hash % N`, and the node with that number.
    pub fn by_remainder(&self, key: u32) -> (usize, char) {
        let nodes = self.nodes();
        let remainder = key as usize % nodes.len();
        (remainder, nodes[remainder])
    }

    pub fn moved_by_remainder(&self, after: &Self, keys: &[u32]) -> Vec<u32> {
        let moves = |&key: &u32| self.by_remainder(key).1 != after.by_remainder(key).1;
        keys.iter().copied().filter(moves).collect()
    }

    /// How many positions a node owns.
    pub fn load(&self, node: char) -> u64 {
        let behind = self.stakes.iter().cycle().skip(self.stakes.len().saturating_sub(1));
        let arc = |(index, (&(end, owner), &(start, _))): (usize, (&Stake, &Stake))| {
            let turn = if index == 0 { self.size } else { 0 };
            if owner == node { turn + u64::from(end) - u64::from(start) } else { 0 }
        };
        self.stakes.iter().zip(behind).enumerate().map(arc).sum()
    }

    /// Where a new node's one point leaves the busiest node with the fewest positions. There is no
    /// such place if none would help.
    pub fn best_places(&self, node: char) -> Vec<u32> {
        let peak = |ring: &Self| ring.busiest().map(|(load, _)| load);
        let peaks = Vec::from_iter(
            (0..self.size as u32).map(|at| (peak(&self.clone().with(node, &[at])), at)),
        );
        let least = peaks.iter().map(|&(peak, _)| peak).min().filter(|&least| least < peak(self));
        peaks.into_iter().filter(|&(peak, _)| Some(peak) == least).map(|(_, at)| at).collect()
    }

    /// The most positions that any node owns, and that node.
    pub fn busiest(&self) -> Option<(u64, char)> {
        self.nodes().into_iter().map(|node| (self.load(node), node)).max()
    }
}
