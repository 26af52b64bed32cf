//! Karger's four properties, measured over clients that disagree about the node list.

use std::ops::Range;

use crate::engine::keys::mix::salted;
use crate::engine::{
    Balance, Cluster, Feature, HashedKeys, Limit, NodeId, Placement, Position, Progress, Result,
    threads,
};

/// How many clients there are, and how much each has missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Audience {
    /// The number of clients.
    pub clients: u32,
    /// The chance, in percent, that a client has not heard of a node.
    pub stale: u32,
}

impl Default for Audience {
    fn default() -> Self {
        Self { clients: 8, stale: 10 }
    }
}

impl Audience {
    /// The list that one client holds. It follows from the seed and the names alone, and always
    /// has a node that is up if the cluster does.
    pub fn view(self, cluster: &Cluster, client: u32) -> Cluster {
        let luck = |name: &str| salted(name, cluster.settings().seed, 100 + u64::from(client));
        let surest = cluster.up().map(|(_, node)| luck(&node.name)).max();
        let missed = u128::from(self.stale) * (1 << 64) / 100;
        let mut view = cluster.clone();
        view.retain(|node| {
            let luck = luck(&node.name);
            u128::from(luck) >= missed || Some(luck) == surest
        });
        view
    }
}

/// One client's idea of the cluster.
#[derive(Debug)]
pub struct Client {
    placement: Placement,
    /// For each node on the client's list, its id in the true cluster.
    known: Vec<NodeId>,
    /// For each node of the true cluster, whether it is on that list.
    has_heard_of: Vec<bool>,
}

impl Client {
    fn new(
        truth: &Cluster,
        view: &Cluster,
        keys: &HashedKeys,
        progress: &Progress,
    ) -> Result<Self> {
        // The view keeps the order of the true list.
        let mut listed = view.nodes().map(|(_, node)| &node.name).peekable();
        let mut known = vec![];
        let mut has_heard_of = vec![false; truth.len()];
        for (id, node) in truth.nodes() {
            if listed.next_if_eq(&&node.name).is_some() {
                known.push(id);
                has_heard_of[id.index()] = true;
            }
        }
        Ok(Self { placement: Placement::for_keys(view, keys, progress)?, known, has_heard_of })
    }

    /// Whether the client has heard of a node of the true cluster.
    pub fn knows(&self, node: NodeId) -> bool {
        self.has_heard_of.get(node.index()) == Some(&true)
    }

    /// The node of the true cluster to which this client sends a key.
    pub fn sends(&self, key: &[u8], position: Position) -> Option<NodeId> {
        self.placement.locate(key, position).map(|id| self.known[id.index()])
    }
}

/// Where all the clients send all the keys.
#[derive(Debug)]
#[non_exhaustive]
pub struct Survey {
    /// The clients.
    pub clients: Vec<Client>,
    /// Balance: that of the true list.
    pub balance: Option<Balance>,
    /// Monotonicity: the needless moves, summed over the clients, if each learned the true list.
    pub needless: u64,
    /// Spread: at index `n`, the keys that are sent to exactly `n` different nodes.
    pub spread: Vec<u64>,
    /// Load: for each node, the keys that at least one client sends to it.
    pub load: Vec<u64>,
}

impl Survey {
    /// Asks every client about every key.
    ///
    /// # Errors
    ///
    /// If the clients, or their points together, pass a [`Limit`]; if `keys` are not hashed for the
    /// cluster; and [`Error::Cancelled`](crate::engine::Error::Cancelled).
    pub fn new(
        truth: &Placement,
        audience: Audience,
        keys: &HashedKeys,
        progress: &Progress,
    ) -> Result<Self> {
        let cluster = truth.cluster();
        Limit::Clients.check(audience.clients.into())?;
        // The other schemes store one entry a node, or a table of a small and fixed size.
        let has_points = truth.ring().is_some() || cluster.scheme().supports(Feature::TableSize);
        let points = if has_points { truth.table_size() as u64 } else { 0 };
        Limit::Points.check(points * u64::from(audience.clients))?;

        let mut clients = vec![];
        for number in 0..audience.clients {
            progress.report(number as usize, audience.clients as usize)?;
            clients.push(Client::new(cluster, &audience.view(cluster, number), keys, progress)?);
        }

        let Answers { owned, needless, spread, load, .. } = ask(truth, &clients, keys, progress)?;
        let balance = Balance::among(cluster, owned.into_iter().map(|keys| keys as f64));
        Ok(Self { clients, balance, needless, spread, load })
    }

    /// The mean number of nodes that one key is sent to, of the keys that any client can send.
    pub fn mean_spread(&self) -> f64 {
        let sent: u64 = self.spread[1..].iter().sum();
        self.load.iter().sum::<u64>() as f64 / sent.max(1) as f64
    }

    /// The most keys that reach any one node.
    pub fn max_load(&self) -> u64 {
        self.load.iter().copied().max().unwrap_or(0)
    }
}

/// Asks as few questions as the scheme allows: about each arc, each position, or each key.
fn ask(
    truth: &Placement,
    clients: &[Client],
    keys: &HashedKeys,
    progress: &Progress,
) -> Result<Answers> {
    let placements = || clients.iter().map(|client| &client.placement).chain([truth]);
    let none_yet = || Answers::new(truth.cluster().len(), clients.len());
    let mut answers = none_yet();

    if placements().any(|it| it.hashes_again() || it.exceptions().next().is_some()) {
        keys.keys().for_each(progress, |key| {
            let position = keys.position(key);
            answers.add(truth, clients, 1, |placement| placement.locate(key, position));
        })?;
    } else if let Some(arcs) = placements().map(Placement::arcs).collect::<Option<Vec<_>>>() {
        let mut done = 0;
        while let Some(&next) = keys.positions().get(done) {
            progress.report(done, keys.positions().len())?;
            // Up to the nearest end of anyone's arc, every key gets the same answers.
            let first = Position(next);
            let last = arcs.iter().map(|arcs| arcs.span_at(first).last).min().unwrap_or(first);
            let alike = keys.between(first, last).len();
            answers.add(truth, clients, alike as u64, |placement| placement.owner_at(first));
            done += alike;
        }
    } else {
        let part = |part: Range<usize>| {
            let mut answers = none_yet();
            for &position in &keys.positions()[part] {
                answers.add(truth, clients, 1, |placement| placement.owner_at(Position(position)));
            }
            answers
        };
        threads::in_parts(keys.positions().len(), progress, part, |part| answers.merge(&part))?;
    }
    Ok(answers)
}

/// A survey's counts while they are being added up.
struct Answers {
    /// For each node, the keys that it truly owns.
    owned: Vec<u64>,
    needless: u64,
    spread: Vec<u64>,
    load: Vec<u64>,
    questions: u64,
    /// For each node, the number of the last question to which it was some client's answer.
    last_named: Vec<u64>,
}

impl Answers {
    fn new(nodes: usize, clients: usize) -> Self {
        Self {
            owned: vec![0; nodes],
            needless: 0,
            spread: vec![0; clients + 1],
            load: vec![0; nodes],
            questions: 0,
            last_named: vec![0; nodes],
        }
    }

    /// Puts one question to everyone, on behalf of so many `keys`.
    fn add(
        &mut self,
        truth: &Placement,
        clients: &[Client],
        keys: u64,
        question: impl Fn(&Placement) -> Option<NodeId>,
    ) {
        self.questions += 1;
        let owner = question(truth);
        if let Some(owner) = owner {
            self.owned[owner.index()] += keys;
        }
        let mut different = 0;
        for client in clients {
            let Some(id) = question(&client.placement) else { continue };
            let target = client.known[id.index()];
            if owner.is_some_and(|owner| owner != target && client.knows(owner)) {
                self.needless += keys;
            }
            if self.last_named[target.index()] != self.questions {
                self.last_named[target.index()] = self.questions;
                self.load[target.index()] += keys;
                different += 1;
            }
        }
        self.spread[different] += keys;
    }

    fn merge(&mut self, other: &Self) {
        let add = |totals: &mut [u64], more: &[u64]| {
            for (total, more) in totals.iter_mut().zip(more) {
                *total += more;
            }
        };
        add(&mut self.owned, &other.owned);
        add(&mut self.spread, &other.spread);
        add(&mut self.load, &other.load);
        self.needless += other.needless;
    }
}
