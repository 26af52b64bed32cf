//! Karger's four properties, measured over clients that disagree about the node list.

use crate::engine::keys::mix::salted;
use crate::engine::{
    Balance, Cluster, Feature, HashedKeys, Limit, NodeId, Placement, Position, Progress, Result,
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
}

impl Client {
    /// Whether the client has heard of a node of the true cluster.
    pub fn knows(&self, node: NodeId) -> bool {
        self.known.binary_search(&node).is_ok()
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
            let view = audience.view(cluster, number);
            let mut listed = view.nodes().map(|(_, node)| &node.name).peekable();
            let known =
                cluster.nodes().filter(|(_, node)| listed.next_if_eq(&&node.name).is_some());
            let known = known.map(|(id, _)| id).collect();
            clients.push(Client { placement: Placement::for_keys(&view, keys, progress)?, known });
        }

        let mut spread = vec![0; clients.len() + 1];
        let mut load = vec![0; cluster.len()];
        let mut owned = vec![0.0; cluster.len()];
        let mut needless = 0;
        let mut targets = vec![];
        keys.keys().for_each(progress, |key| {
            let position = keys.position(key);
            let owner = truth.locate(key, position);
            if let Some(owner) = owner {
                owned[owner.index()] += 1.0;
            }
            targets.clear();
            for client in &clients {
                let Some(target) = client.sends(key, position) else { continue };
                needless +=
                    u64::from(owner.is_some_and(|owner| owner != target && client.knows(owner)));
                if !targets.contains(&target) {
                    targets.push(target);
                    load[target.index()] += 1;
                }
            }
            spread[targets.len()] += 1;
        })?;
        let balance = Balance::among(cluster, owned);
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
