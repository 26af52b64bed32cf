//! The nodes as caches in front of a database, under a scheme and under `hash % N` at once.
//! `docs/figures.md` states the model's assumptions.

use std::collections::HashMap;
use std::sync::Arc;

use super::traffic::{Wanted, Workload};
use crate::engine::{Cluster, HashedKeys, Keys, NodeId, Placement, Progress, Result, Traffic};

/// On average a key is asked for once in this many seconds.
const SECONDS_BETWEEN_REQUESTS: usize = 10;
/// A value stays fresh for this many of those intervals on average, so about 1 request in 21 misses.
const REQUESTS_PER_LIFETIME: f64 = 20.0;
/// The percentage of all requests that the database can serve.
const DATABASE_PERCENT: u32 = 40;
/// A node fails after this many seconds over its capacity.
const ENDURANCE: u32 = 6;

/// What each node carries under one scheme.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Burden {
    /// The cluster, with the nodes that failed from overload marked down.
    pub cluster: Cluster,
    /// The nodes that failed from overload, in order.
    pub overloaded: Vec<NodeId>,
    /// Each node's share of the simulated keys.
    pub keys: Vec<f64>,
    /// Each node's share of the requests.
    pub traffic: Vec<f64>,
    /// The share of the requests above which one unit of weight fails, if there is a limit.
    pub capacity: Option<f64>,
}

/// One simulated second under one scheme.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The requests that went to the database.
    pub misses: u32,
    /// What the nodes carried.
    pub burden: Arc<Burden>,
}

/// One simulated second.
#[derive(Clone, Debug, PartialEq)]
pub struct Second {
    /// The cluster as it was last set.
    pub cluster: Cluster,
    /// Under the cluster's scheme, and under `hash % N`.
    pub sides: [Outcome; 2],
}

/// The simulation. Both sides get the same requests.
#[derive(Debug)]
pub struct CacheSim {
    workload: Workload,
    cluster: Cluster,
    sides: [Caches; 2],
    /// For each key, when its value next changes, which spoils its entries on both sides.
    fresh_until: Vec<u32>,
    now: u32,
}

#[derive(Debug)]
struct Caches {
    burden: Arc<Burden>,
    /// For each key, the cache that it is sent to. A cache gets a new number whenever it starts
    /// empty, which orphans what it held.
    routes: Vec<Option<u32>>,
    caches: HashMap<String, u32>,
    caches_started: u32,
    /// For each key, the caches that hold its present value.
    entries: Vec<Vec<u32>>,
    strained_for: u32,
}

impl CacheSim {
    /// Starts the simulation and runs it, unrecorded, to its steady state.
    ///
    /// # Errors
    ///
    /// [`Error::WrongKeys`](crate::engine::Error::WrongKeys) unless `keys` are hashed for
    /// `cluster`, and [`Error::Cancelled`](crate::engine::Error::Cancelled).
    pub fn new(
        cluster: &Cluster,
        keys: &HashedKeys,
        traffic: Traffic,
        progress: &Progress,
    ) -> Result<Self> {
        let workload = Workload::new(keys.keys(), traffic, cluster.settings().seed);
        let side = || Caches {
            burden: Arc::new(Burden {
                cluster: cluster.clone(),
                overloaded: vec![],
                keys: vec![],
                traffic: vec![],
                capacity: None,
            }),
            routes: vec![],
            caches: HashMap::new(),
            caches_started: 0,
            entries: vec![vec![]; workload.keys.len()],
            strained_for: 0,
        };
        let sides = [side(), side()];
        let fresh_until = vec![0; workload.keys.len()];
        let mut sim = Self { workload, cluster: cluster.clone(), sides, fresh_until, now: 0 };
        sim.set(cluster, None, keys, progress)?;
        for _ in 0..(3.0 * sim.lifetime()) as u32 {
            sim.serve();
        }
        Ok(sim)
    }

    /// Requests a second.
    pub fn rate(&self) -> u32 {
        match self.workload.keys.len() {
            0 => 0,
            keys => (keys / SECONDS_BETWEEN_REQUESTS).max(20) as u32,
        }
    }

    /// The requests a second that the database can serve.
    pub fn database_capacity(&self) -> u32 {
        self.rate() * DATABASE_PERCENT / 100
    }

    /// How many keys are simulated.
    pub fn working_set(&self) -> usize {
        self.workload.keys.len()
    }

    /// The most requested key, and its share of the requests.
    pub fn hottest(&self) -> Option<(&[u8], f64)> {
        let hottest = self.workload.keys.iter().rev().max_by(|a, b| a.share.total_cmp(&b.share));
        hottest.map(|wanted| (&wanted.key[..], wanted.share))
    }

    /// The node with the most traffic for its weight, and the least capacity, as
    /// [`set`](Self::set) takes it, that every node survives on both sides.
    ///
    /// # Errors
    ///
    /// [`Error::NeedsKeys`](crate::engine::Error::NeedsKeys) under `bounded`.
    pub fn least_capacity(
        cluster: &Cluster,
        keys: &Keys,
        traffic: Traffic,
    ) -> Result<(Option<NodeId>, u32)> {
        let workload = Workload::new(keys, traffic, 0);
        let busiest = |cluster: &Cluster| -> Result<Option<(NodeId, f64)>> {
            let placement = Placement::new(cluster)?;
            let mut strain = vec![0.0; cluster.len()];
            for Wanted { key, share } in &workload.keys {
                if let Some(id) = placement.locate(key, keys.position(key, cluster.key_hash())) {
                    strain[id.index()] += share / f64::from(cluster[id].weight);
                }
            }
            Ok(cluster
                .up()
                .map(|(id, _)| (id, strain[id.index()]))
                .max_by(|(_, a), (_, b)| a.total_cmp(b)))
        };
        let ours = busiest(cluster)?;
        let modulo = busiest(&cluster.as_modulo())?;
        let most = ours.iter().chain(&modulo).map(|&(_, strain)| strain).fold(0.0, f64::max);
        let percent = (most * cluster.listed_weight() as f64 * 100.0) as u32 + 1;
        Ok((ours.map(|(id, _)| id), percent))
    }

    /// Changes the cluster, and the traffic that a node can bear as a percentage of its fair share
    /// with every listed node up. Nodes that failed from overload come back, empty.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn set(
        &mut self,
        cluster: &Cluster,
        node_capacity: Option<u32>,
        keys: &HashedKeys,
        progress: &Progress,
    ) -> Result<()> {
        let weight = cluster.listed_weight() as f64;
        let capacity = node_capacity.map(|percent| f64::from(percent) / 100.0 / weight);
        for (side, cluster) in self.sides.iter_mut().zip([cluster.clone(), cluster.as_modulo()]) {
            let placement = Placement::for_keys(&cluster, keys, progress)?;
            side.route(&placement, vec![], capacity, &self.workload, keys);
        }
        self.cluster = cluster.clone();
        Ok(())
    }

    /// Makes a node start empty at the next [`set`](Self::set), as one that has restarted does.
    pub fn empty(&mut self, name: &str) {
        let Ok(id) = self.cluster.find(name) else { return };
        for side in &mut self.sides {
            side.caches.remove(self.cluster[id].machine());
        }
    }

    /// Simulates one second.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn step(&mut self, keys: &HashedKeys, progress: &Progress) -> Result<Second> {
        for side in &mut self.sides {
            side.fail_if_overloaded(&self.workload, keys, progress)?;
        }
        let misses = self.serve();
        let sides =
            [0, 1].map(|i| Outcome { misses: misses[i], burden: self.sides[i].burden.clone() });
        Ok(Second { cluster: self.cluster.clone(), sides })
    }

    /// The mean time between changes of a value, in seconds.
    fn lifetime(&self) -> f64 {
        REQUESTS_PER_LIFETIME * self.workload.keys.len() as f64 / f64::from(self.rate().max(1))
    }

    fn serve(&mut self) -> [u32; 2] {
        self.now += 1;
        let mut misses = [0; 2];
        let lifetime = self.lifetime();
        for _ in 0..self.rate() {
            let key = self.workload.request();
            // Values change at random moments, whatever the caches do. With a fixed lifetime, entries
            // that were refilled together would expire together, and flatter the side that lost most.
            if self.fresh_until[key] <= self.now {
                let wait = -lifetime * (1.0 - self.workload.uniform()).ln();
                self.fresh_until[key] = self.now + wait.ceil() as u32;
                self.sides.iter_mut().for_each(|side| side.entries[key].clear());
            }
            for (side, misses) in self.sides.iter_mut().zip(&mut misses) {
                *misses += u32::from(!side.hit(key));
            }
        }
        misses
    }
}

impl Caches {
    fn hit(&mut self, key: usize) -> bool {
        let Some(cache) = self.routes[key] else { return false };
        let entries = &mut self.entries[key];
        let hit = entries.contains(&cache);
        if !hit {
            entries.push(cache);
        }
        hit
    }

    fn route(
        &mut self,
        placement: &Placement,
        overloaded: Vec<NodeId>,
        capacity: Option<f64>,
        workload: &Workload,
        hashed: &HashedKeys,
    ) {
        let cluster = placement.cluster().clone();
        let running = std::mem::take(&mut self.caches);
        for (_, node) in cluster.up() {
            self.caches_started += 1;
            // A standby that takes over has its master's data.
            let was_standby =
                self.burden.cluster.standbys().iter().find(|it| it.up && it.name == node.name);
            let source = was_standby.map_or(node.machine(), |standby| &standby.master);
            let number = running.get(source).copied().unwrap_or(self.caches_started);
            self.caches.insert(node.machine().into(), number);
        }
        let mut keys = vec![0.0; cluster.len()];
        let mut traffic = vec![0.0; cluster.len()];
        let serving = !placement.is_stopped();
        self.routes.clear();
        for Wanted { key, share } in &workload.keys {
            let owner = placement.locate(key, hashed.position(key));
            if let Some(owner) = owner {
                keys[owner.index()] += 1.0 / workload.keys.len() as f64;
                traffic[owner.index()] += share;
            }
            self.routes.push(match owner {
                Some(id) if serving => Some(self.caches[cluster[id].machine()]),
                _ => None,
            });
        }
        self.burden = Arc::new(Burden { cluster, overloaded, keys, traffic, capacity });
        self.strained_for = 0;
    }

    /// Fails the most overloaded node, once it has held out for long enough.
    fn fail_if_overloaded(
        &mut self,
        workload: &Workload,
        keys: &HashedKeys,
        progress: &Progress,
    ) -> Result<()> {
        let Burden { cluster, overloaded, traffic, capacity, .. } = &*self.burden.clone();
        let strain =
            cluster.up().map(|(id, node)| (id, traffic[id.index()] / f64::from(node.weight)));
        let worst = strain.max_by(|(_, a), (_, b)| a.total_cmp(b));
        let (Some((id, load)), Some(most)) = (worst, *capacity) else { return Ok(()) };
        if load <= most {
            return Ok(());
        }
        if self.strained_for < ENDURANCE {
            self.strained_for += 1;
            return Ok(());
        }
        let mut smaller = cluster.clone();
        smaller.kill(&cluster[id].name)?;
        let placement = Placement::for_keys(&smaller, keys, progress)?;
        self.route(&placement, [&overloaded[..], &[id]].concat(), *capacity, workload, keys);
        Ok(())
    }
}
