//! Chord: finding a key's owner when each node knows only a few others.

use crate::engine::{Census, Cluster, Node, NodeId, Placement, Position, Progress, Result, Scheme};

/// The finger tables of a ring, once they have settled, and the look-ups that they give.
///
/// ```
/// use ringlab::engine::{Chord, Cluster, Node, Position, Settings};
///
/// let nodes = [2, 7, 13, 20, 27].map(|at| Node::new(at.to_string()).only_at([at]));
/// let settings = Settings { circle: Some(32), vnodes: 1, ..Settings::default() };
/// let cluster = Cluster::new(nodes, settings)?;
/// let chord = Chord::new(&cluster)?;
/// let seven = chord.member(cluster.find("7")?).expect("it is up");
/// let owners = Vec::from_iter(chord.fingers(seven).map(|finger| finger.owner.position.0));
/// assert_eq!(owners, [13, 13, 13, 20, 27]);
/// assert_eq!(chord.route(seven, Position(30)).len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chord {
    cluster: Cluster,
    /// In order of position.
    members: Vec<Member>,
}

/// A node that is up, and where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// Its id in the cluster.
    pub node: NodeId,
    /// That of its one point.
    pub position: Position,
}

/// One row of a node's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finger {
    /// The node whose table it is in.
    pub from: Member,
    /// From 0.
    pub index: u32,
    /// The node's position, plus 2 to the power of the index, round the circle.
    pub start: Position,
    /// The owner of the start.
    pub owner: Member,
}

/// The hops that look-ups take, from every node that is up to every key.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hops {
    /// It is 0 if there are no keys.
    pub mean: f64,
    /// The most that any one takes.
    pub most: u32,
}

/// Why Chord cannot run on a cluster.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChordError {
    /// It needs the scheme `ring`.
    #[error("Chord needs the scheme ring, and not {0}")]
    Scheme(Scheme),
    /// The circle's size is no power of two.
    #[error("Chord needs a circle whose size is a power of two, and not {0}")]
    Circle(u64),
    /// This node has several points.
    #[error("Chord needs one point for each node, but {} has more", .0.name)]
    Points(Box<Node>),
    /// Two nodes have the same position.
    #[error("Chord needs each node at a position of its own, but {0} and {1} share one")]
    Shared(String, String),
}

impl Chord {
    /// # Errors
    ///
    /// Unless the scheme is `ring`, the circle's size is a power of two, and each node that is up has
    /// one point, at a position of its own.
    pub fn new(cluster: &Cluster) -> std::result::Result<Self, ChordError> {
        let wrong_scheme = || ChordError::Scheme(cluster.scheme());
        let circle = cluster.key_hash().circle();
        if cluster.scheme() != Scheme::Ring {
            return Err(wrong_scheme());
        }
        if !circle.is_power_of_two() {
            return Err(ChordError::Circle(circle));
        }
        let vnodes = cluster.settings().vnodes;
        if let Some((_, node)) = cluster.up().find(|(_, node)| node.points(vnodes) != 1) {
            return Err(ChordError::Points(Box::new(node.clone())));
        }
        let placement = Placement::new(cluster).map_err(|_| wrong_scheme())?;
        let points = placement.ring().ok_or_else(wrong_scheme)?.points();
        let up = points.filter(|point| cluster[point.node].up);
        let members =
            Vec::from_iter(up.map(|point| Member { node: point.node, position: point.position }));
        if let Some(pair) = members.windows(2).find(|pair| pair[0].position == pair[1].position) {
            let name = |member: Member| cluster[member.node].name.clone();
            return Err(ChordError::Shared(name(pair[0]), name(pair[1])));
        }
        Ok(Self { cluster: cluster.clone(), members })
    }

    /// The cluster that it runs on.
    pub fn cluster(&self) -> &Cluster {
        &self.cluster
    }

    /// In order of position.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// There is none for a node that is down.
    pub fn member(&self, node: NodeId) -> Option<Member> {
        self.members.iter().copied().find(|member| member.node == node)
    }

    /// How many rows each table has.
    pub fn bits(&self) -> u32 {
        self.cluster.key_hash().circle().ilog2()
    }

    /// A node's table, from row 0.
    pub fn fingers(&self, from: Member) -> impl Iterator<Item = Finger> {
        (0..self.bits()).map(move |index| self.finger(from, index))
    }

    /// The finger that is taken at each node, until the key's owner is reached. That is the farthest
    /// one that lies strictly between the node and the key, or else finger 0.
    pub fn route(&self, from: Member, key: Position) -> Vec<Finger> {
        let owner = self.rank_of_owner(key);
        let last_before = self.members[self.rank_before(owner)];
        let mut here = from;
        let mut hops = vec![];
        while here != self.members[owner] {
            let finger = self.finger(here, self.row_towards(here, last_before));
            here = finger.owner;
            hops.push(finger);
        }
        hops
    }

    /// The hops that it would take to go from each node to the next, with no fingers.
    pub fn walk(&self, from: Member, key: Position) -> usize {
        let count = self.members.len();
        (self.rank_of_owner(key) + count - self.rank_of_owner(from.position)) % count
    }

    /// Each row that has another owner than it had `before`, as it was and as it is. The tables of
    /// nodes that have come, gone or moved are left out.
    pub fn changes_from(&self, before: &Self) -> Vec<[Finger; 2]> {
        let mut changes = vec![];
        if before.bits() != self.bits() || before.members.is_empty() {
            return changes;
        }
        let is_same = |was: Member, now: Member| {
            was.position == now.position
                && before.cluster[was.node].name == self.cluster[now.node].name
        };
        for &member in &self.members {
            let earlier = before.members[before.rank_of_owner(member.position)];
            if is_same(earlier, member) {
                let rows = before.fingers(earlier).zip(self.fingers(member));
                changes.extend(
                    rows.filter(|(was, now)| !is_same(was.owner, now.owner)).map(<[_; 2]>::from),
                );
            }
        }
        changes
    }

    /// How many tables have a row among the [`changes_from`](Self::changes_from) another ring.
    #[doc(hidden)]
    pub fn tables_among(changes: &[[Finger; 2]]) -> usize {
        changes.chunk_by(|[_, a], [_, b]| a.from == b.from).count()
    }

    /// Exactly, for the keys of a census of the same cluster. All the keys of one owner take the same
    /// route, so the time grows with the square of the nodes, and not with the keys.
    ///
    /// # Errors
    ///
    /// If it is cancelled.
    pub fn hops(&self, census: &Census, progress: &Progress) -> Result<Hops> {
        let count = self.members.len();
        let ranks = |&member: &Member| {
            Vec::from_iter(
                self.fingers(member).map(|finger| self.rank_of_owner(finger.start) as u16),
            )
        };
        let tables = Vec::from_iter(self.members.iter().map(ranks));
        let mut hops = vec![0; count];
        let mut total = 0;
        let mut most = 0;
        for (owner, member) in self.members.iter().enumerate() {
            progress.report(owner, count)?;
            let keys = census.loads()[member.node.index()];
            if keys == 0 {
                continue;
            }
            let last_before = self.members[self.rank_before(owner)];
            hops[owner] = 0;
            // Backwards from the owner, since each hop leads to a node that is nearer to it.
            for rank in (0..owner).rev().chain((owner + 1..count).rev()) {
                let row = self.row_towards(self.members[rank], last_before);
                hops[rank] = 1 + hops[usize::from(tables[rank][row as usize])];
                total += keys * u64::from(hops[rank]);
                most = most.max(hops[rank]);
            }
        }
        let lookups = count as f64 * census.keys().len() as f64;
        Ok(Hops { mean: total as f64 / lookups.max(1.0), most })
    }

    fn finger(&self, from: Member, index: u32) -> Finger {
        let start = Position(from.position.0.wrapping_add(1 << index) & self.last_position());
        Finger { from, index, start, owner: self.members[self.rank_of_owner(start)] }
    }

    /// The last row that does not start beyond `target`, so that its owner is not beyond it either.
    fn row_towards(&self, from: Member, target: Member) -> u32 {
        let distance = target.position.0.wrapping_sub(from.position.0) & self.last_position();
        distance.checked_ilog2().unwrap_or(0)
    }

    fn last_position(&self) -> u32 {
        (self.cluster.key_hash().circle() - 1) as u32
    }

    fn rank_of_owner(&self, position: Position) -> usize {
        self.members.partition_point(|member| member.position < position) % self.members.len()
    }

    fn rank_before(&self, rank: usize) -> usize {
        (rank + self.members.len() - 1) % self.members.len()
    }
}
