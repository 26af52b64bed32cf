//! Each node, and each zone, killed alone.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::engine::{
    Balance, Census, Cluster, Error, HashedKeys, NodeId, Position, Progress, Result, WhenDown,
    threads,
};

/// What the loss of one node or zone would do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// The name of the node or zone.
    pub name: String,
    /// Whether it is a zone.
    pub is_zone: bool,
    /// The keys that would change owner.
    pub moved: u64,
    /// The keys that would have no owner.
    pub unowned: u64,
    /// See [`Census::unavailable`].
    pub unavailable: u64,
    /// The balance afterwards, if any key has an owner.
    pub balance: Option<Balance>,
}

/// For each node, how many of its keys each other node would take, or none would.
type Heirs = Vec<HashMap<Option<NodeId>, u64>>;

/// A node or a zone.
struct Victim<'a> {
    name: &'a str,
    is_zone: bool,
    nodes: Vec<NodeId>,
}

/// How things stand once a victim is down.
struct Aftermath {
    moved: u64,
    loads: Vec<u64>,
    is_stopped: bool,
}

/// The nodes that are up, and then their zones.
fn victims(cluster: &Cluster) -> Vec<Victim<'_>> {
    let mut victims = vec![];
    let mut zones: BTreeMap<&str, Vec<NodeId>> = BTreeMap::new();
    for (id, node) in cluster.up() {
        victims.push(Victim { name: &node.name, is_zone: false, nodes: vec![id] });
        if let Some(zone) = &node.zone {
            zones.entry(zone).or_default().push(id);
        }
    }
    victims.extend(zones.into_iter().map(|(name, nodes)| Victim { name, is_zone: true, nodes }));
    victims
}

impl Census {
    /// The loss of each node that is up, and of each zone, with the highest peak first. A loss that
    /// leaves no key an owner comes before all others.
    ///
    /// Where a kill moves only the dead node's keys, all the nodes together cost one pass over the
    /// arcs or the keys. Otherwise each costs a [`migrate`](Self::migrate), as each zone does.
    ///
    /// # Errors
    ///
    /// [`Error::WrongKeys`] unless these are the keys that were counted, and [`Error::Cancelled`].
    pub fn failures(&self, keys: &HashedKeys, progress: &Progress) -> Result<Vec<Failure>> {
        let cluster = self.cluster();
        if keys.keys() != self.keys() || keys.hash() != cluster.key_hash() {
            return Err(Error::WrongKeys);
        }
        let heirs = if self.placement().rule.keeps_preferences() {
            Some(self.heirs(keys, progress)?)
        } else {
            None
        };
        let victims = victims(cluster);
        let count = victims.len();
        let done = AtomicUsize::new(0);
        let mut failures = threads::try_map(victims, |victim| {
            progress.report(done.fetch_add(1, Relaxed), count)?;
            self.failure(victim, heirs.as_ref(), keys)
        })?;
        let peak = |failure: &Failure| failure.balance.map_or(f64::INFINITY, |it| it.peak);
        failures.sort_by(|a, b| peak(b).total_cmp(&peak(a)));
        Ok(failures)
    }

    fn failure(&self, victim: Victim, heirs: Option<&Heirs>, keys: &HashedKeys) -> Result<Failure> {
        let cluster = self.cluster();
        let mut smaller = cluster.clone();
        for &id in &victim.nodes {
            smaller.set_up(&cluster[id].name, false)?;
        }
        smaller.fail_over(cluster)?;
        let Aftermath { moved, loads, is_stopped } = match (heirs, &victim.nodes[..]) {
            (Some(heirs), &[id]) => self.handed_on(id, heirs, &smaller),
            _ => self.migrated(&smaller, keys)?,
        };
        let all = keys.keys().len() as u64;
        let unowned = all - loads.iter().sum::<u64>();
        Ok(Failure {
            name: victim.name.into(),
            is_zone: victim.is_zone,
            moved,
            unowned,
            unavailable: cluster.settings().when_down().unavailable(unowned, all, is_stopped),
            balance: Balance::among(&smaller, loads.iter().map(|&load| load as f64)),
        })
    }

    fn migrated(&self, smaller: &Cluster, keys: &HashedKeys) -> Result<Aftermath> {
        let (after, migration) = self.migrate(smaller, keys, &Progress::new())?;
        let is_stopped = after.placement().is_stopped();
        Ok(Aftermath { moved: migration.moved, loads: after.loads().to_vec(), is_stopped })
    }

    fn handed_on(&self, dead: NodeId, heirs: &Heirs, smaller: &Cluster) -> Aftermath {
        let mut moved = 0;
        let mut loads = self.loads().to_vec();
        loads[dead.index()] = 0;
        for (heir, &keys) in &heirs[dead.index()] {
            if let Some(heir) = heir {
                loads[heir.index()] += keys;
                if self.cluster()[*heir].machine() != self.cluster()[dead].machine() {
                    moved += keys;
                }
            }
        }
        let is_stopped = smaller.up().next().is_none() && !smaller.settings().falls_back();
        Aftermath { moved, loads, is_stopped }
    }

    fn heirs(&self, keys: &HashedKeys, progress: &Progress) -> Result<Heirs> {
        let placement = self.placement();
        let cluster = self.cluster();
        let mut heirs = vec![HashMap::new(); cluster.len()];
        let live = |position| placement.rule.preference(position, 2).filter(|&id| cluster[id].up);
        let (Some(arcs), Some(ring)) = (placement.arcs(), placement.ring()) else {
            let first_two = |&position: &u32| {
                let mut live = live(Position(position));
                Some((live.next()?, live.next()))
            };
            let positions = keys.positions();
            let part =
                |part: Range<usize>| Vec::from_iter(positions[part].iter().filter_map(first_two));
            threads::in_parts(positions.len(), progress, part, |pairs| {
                for (owner, heir) in pairs {
                    *heirs[owner.index()].entry(heir).or_default() += 1;
                }
            })?;
            return Ok(heirs);
        };
        // Neighbouring arcs of one owner share an heir, and walking to it again from each would be
        // quadratic on a ring that one node nearly fills. They do not share it if the walk may give
        // up early, or if another node has a point between them, hidden under one of the owner's.
        let walks_on = cluster.settings().when_down() == WhenDown::KeysMove;
        let mut previous_owner = None;
        let mut heir = None;
        for span in arcs.spans() {
            let Some(owner) = span.owner else { continue };
            if previous_owner != Some(owner) {
                heir = live(span.last).find(|&id| id != owner);
            }
            let count = keys.between(span.first, span.last).len() as u64;
            *heirs[owner.index()].entry(heir).or_default() += count;

            let mut at_its_end = ring.between(span.last, span.last).map(|index| ring.point(index));
            let heir_is_here = at_its_end.any(|point| Some(point.node) == heir);
            previous_owner = if walks_on && !heir_is_here { Some(owner) } else { None };
        }
        Ok(heirs)
    }
}
