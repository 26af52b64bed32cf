//! Each node, and each zone, killed alone.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::engine::{
    Balance, Census, Error, HashedKeys, NodeId, Position, Progress, Result, WhenDown, threads,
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
        let mut zones: BTreeMap<&str, Vec<NodeId>> = BTreeMap::new();
        for (id, node) in cluster.up() {
            if let Some(zone) = &node.zone {
                zones.entry(zone).or_default().push(id);
            }
        }
        let nodes = cluster.up().map(|(id, node)| (&*node.name, false, vec![id]));
        let victims =
            Vec::from_iter(nodes.chain(zones.into_iter().map(|(zone, ids)| (zone, true, ids))));
        let done = AtomicUsize::new(0);
        let count = victims.len();
        let failures = threads::map(victims, |(name, is_zone, ids)| {
            progress.report(done.fetch_add(1, Relaxed), count)?;
            let mut smaller = cluster.clone();
            ids.iter().try_for_each(|&id| smaller.set_up(&cluster[id].name, false))?;
            smaller.fail_over(cluster)?;
            let ((moved, loads), stopped) = match (&heirs, &ids[..]) {
                (Some(heirs), &[id]) => {
                    let is_stopped =
                        smaller.up().next().is_none() && !smaller.settings().falls_back();
                    (self.handed_on(id, &heirs[id.index()]), is_stopped)
                }
                _ => {
                    let (after, migration) = self.migrate(&smaller, keys, &Progress::new())?;
                    ((migration.moved, after.loads().to_vec()), after.placement().is_stopped())
                }
            };
            let all = keys.keys().len() as u64;
            let owned = loads.iter().sum::<u64>();
            Ok(Failure {
                name: name.to_string(),
                is_zone,
                moved,
                unowned: all - owned,
                unavailable: cluster.settings().when_down().unavailable(all - owned, all, stopped),
                balance: Balance::among(&smaller, loads.iter().map(|&load| load as f64)),
            })
        });
        let mut failures = failures.into_iter().collect::<Result<Vec<_>>>()?;
        let peak = |failure: &Failure| failure.balance.map_or(f64::INFINITY, |it| it.peak);
        failures.sort_by(|a, b| peak(b).total_cmp(&peak(a)));
        Ok(failures)
    }

    /// The keys that move, and the loads afterwards.
    fn handed_on(&self, dead: NodeId, heirs: &HashMap<Option<NodeId>, u64>) -> (u64, Vec<u64>) {
        let mut moved = 0;
        let mut loads = self.loads().to_vec();
        loads[dead.index()] = 0;
        for (heir, &keys) in heirs {
            if let Some(heir) = heir {
                loads[heir.index()] += keys;
                if self.cluster()[*heir].machine() != self.cluster()[dead].machine() {
                    moved += keys;
                }
            }
        }
        (moved, loads)
    }

    fn heirs(&self, keys: &HashedKeys, progress: &Progress) -> Result<Heirs> {
        let placement = self.placement();
        let cluster = self.cluster();
        let mut heirs = vec![HashMap::new(); cluster.len()];
        let live = |position| placement.rule.preference(position, 2).filter(|&id| cluster[id].up);
        let (Some(arcs), Some(ring)) = (placement.arcs(), placement.ring()) else {
            for (done, &position) in keys.positions().iter().enumerate() {
                progress.report(done, keys.positions().len())?;
                let mut live = live(Position(position));
                if let Some(owner) = live.next() {
                    *heirs[owner.index()].entry(live.next()).or_default() += 1;
                }
            }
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
