//! A ring as a sorted list, which can be read rightly or with one of the classic mistakes.

/// A point of a paper ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stake {
    pub position: u32,
    pub node: char,
}

/// Where `hash % N` puts a key.
#[derive(Clone, Copy)]
pub struct Bucket {
    pub remainder: usize,
    pub node: char,
}

/// The node that owns the most positions. Of several, it is the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Busiest {
    pub load: u64,
    pub node: char,
}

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
        self.stakes.extend(positions.iter().map(|&position| Stake { position, node }));
        self.stakes.sort_unstable();
        self
    }

    pub fn without(mut self, node: char) -> Self {
        self.stakes.retain(|stake| stake.node != node);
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
        let mut nodes = Vec::from_iter(self.stakes.iter().map(|stake| stake.node));
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    pub fn positions(&self, node: char) -> Vec<u32> {
        self.stakes.iter().filter(|stake| stake.node == node).map(|stake| stake.position).collect()
    }

    pub fn is_on_a_point(&self, key: u32) -> bool {
        self.stakes.iter().any(|stake| stake.position == key)
    }

    pub fn wraps(&self, key: u32) -> bool {
        self.stakes.last().is_some_and(|last| key > last.position)
    }

    /// Every point, in the order in which a walk from a key meets them.
    pub fn walk(&self, key: u32, slip: Option<Slip>) -> Vec<Stake> {
        let mut stakes = self.stakes.clone();
        stakes.sort_by_key(|stake| self.remoteness(key, stake, slip));
        stakes
    }

    pub fn owner(&self, key: u32, slip: Option<Slip>) -> Option<char> {
        let nearest = self.stakes.iter().min_by_key(|stake| self.remoteness(key, stake, slip))?;
        Some(nearest.node)
    }

    /// How far from a key a point seems, to someone who makes this slip.
    fn remoteness(&self, key: u32, stake: &Stake, slip: Option<Slip>) -> u64 {
        let distance =
            |from: u32, to: u32| (self.size + u64::from(to) - u64::from(from)) % self.size;
        let ahead = distance(key, stake.position);
        let behind = distance(stake.position, key);
        match slip {
            Some(Slip::ExactHit) if ahead == 0 => self.size,
            Some(Slip::NoWrap) if self.wraps(key) => behind,
            Some(Slip::Nearest) => (2 * ahead).min(2 * behind + 1),
            Some(Slip::Anticlockwise) => behind,
            Some(Slip::ExactHit | Slip::NoWrap) | None => ahead,
        }
    }

    /// The walk until it has met so many different nodes, and whether each point takes a copy.
    pub fn copy_walk(&self, key: u32, count: usize, slip: Option<Slip>) -> Vec<(Stake, bool)> {
        let mut met = vec![];
        let mut walked = vec![];
        for stake in self.walk(key, slip) {
            if met.len() == count {
                break;
            }
            let is_new = !met.contains(&stake.node);
            if is_new {
                met.push(stake.node);
            }
            walked.push((stake, is_new));
        }
        walked
    }

    pub fn holders(&self, key: u32, count: usize, slip: Option<Slip>) -> Vec<char> {
        let walk = self.copy_walk(key, count, slip).into_iter();
        walk.filter(|&(_, takes)| takes).map(|(stake, _)| stake.node).collect()
    }

    /// Those of the keys that have another owner on the ring `after`.
    pub fn moved(&self, after: &Self, keys: &[u32], slip: Option<Slip>) -> Vec<u32> {
        keys.iter()
            .copied()
            .filter(|&key| self.owner(key, slip) != after.owner(key, slip))
            .collect()
    }

    /// A key's remainder under `hash % N`, and the node with that number.
    pub fn by_remainder(&self, key: u32) -> Bucket {
        let nodes = self.nodes();
        let remainder = key as usize % nodes.len();
        Bucket { remainder, node: nodes[remainder] }
    }

    pub fn moved_by_remainder(&self, after: &Self, keys: &[u32]) -> Vec<u32> {
        let moves = |&key: &u32| self.by_remainder(key).node != after.by_remainder(key).node;
        keys.iter().copied().filter(moves).collect()
    }

    /// How many positions a node owns.
    pub fn load(&self, node: char) -> u64 {
        let Some(last) = self.stakes.last() else { return 0 };
        // The first arc begins at the last point, one turn earlier.
        let mut behind = i64::from(last.position) - self.size as i64;
        let mut load = 0;
        for stake in &self.stakes {
            if stake.node == node {
                load += i64::from(stake.position) - behind;
            }
            behind = stake.position.into();
        }
        load as u64
    }

    /// Where a new node's one point leaves the busiest node with the fewest positions. There is no
    /// such place if none would help.
    pub fn best_places(&self, node: char) -> Vec<u32> {
        let places = 0..self.size as u32;
        let peaks = Vec::from_iter(places.clone().map(|at| self.clone().with(node, &[at]).peak()));
        let least = peaks.iter().copied().min().unwrap_or(0);
        if least >= self.peak() {
            return vec![];
        }
        places.filter(|&at| peaks[at as usize] == least).collect()
    }

    pub fn busiest(&self) -> Option<Busiest> {
        self.nodes().into_iter().map(|node| Busiest { load: self.load(node), node }).max()
    }

    /// The most positions that any node owns.
    pub fn peak(&self) -> u64 {
        self.busiest().map_or(0, |busiest| busiest.load)
    }
}
