//! A running Redis Cluster: its own slot table, and the standbys that take over from its masters.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::edits::check_health_changes;
use super::slots::SlotMap;
use crate::engine::{Cluster, Error, Feature, Limit, Node, NodeId, Result, SlotTable, Standby};

impl Cluster {
    /// Gives the nodes the slots that a running cluster has, in place of a fresh cluster's. The
    /// table lies dormant under other schemes.
    ///
    /// # Errors
    ///
    /// [`Error::SlotTable`], a standby's name is not valid, or a master that is named is unknown.
    pub fn set_slots(&mut self, table: SlotTable) -> Result<()> {
        if table.ranges.len() != self.len() {
            return Err(Error::SlotTable);
        }
        Limit::Nodes.check((self.len() + table.standbys.len()) as u64)?;
        let mut names: HashSet<&str> = self.up().map(|(_, node)| &*node.name).collect();
        for standby in &table.standbys {
            Node::new(&standby.name).check()?;
            self.find(&standby.master)?;
            if !names.insert(&standby.name) || standby.up && self.find(&standby.name).is_ok() {
                return Err(Error::DuplicateName(standby.name.clone()));
            }
        }
        for name in &table.suspected {
            self.find(name)?;
        }
        self.edit(|next| {
            next.suspected = table.suspected.into();
            next.slots = Some(Arc::new(SlotMap::from_ranges(&table.ranges)?));
            next.standbys = Some(Arc::new(table.standbys));
            Ok(())
        })
    }

    /// As [`set_slots`](Self::set_slots), for slots that ringlab dealt itself, and that are still
    /// [a guess](Self::guesses_slots).
    ///
    /// # Errors
    ///
    /// [`Error::SlotTable`].
    #[doc(hidden)]
    pub fn set_guessed_slots(&mut self, ranges: Vec<Vec<(u16, u16)>>) -> Result<()> {
        self.set_slots(SlotTable { ranges, ..SlotTable::default() })?;
        self.standbys = None;
        Ok(())
    }

    /// The slots as they now stand, if the cluster has any.
    pub fn slot_table(&self) -> Option<SlotTable> {
        Some(SlotTable {
            ranges: self.slots()?.ranges(self.len()),
            standbys: self.standbys().to_vec(),
            suspected: self.suspected.to_vec(),
        })
    }

    /// Whether the scheme has slots, and they were dealt by ringlab and not [given](Self::set_slots).
    pub fn guesses_slots(&self) -> bool {
        self.slots.is_some() && self.standbys.is_none()
    }

    /// The machines that wait to take over from a master.
    pub fn standbys(&self) -> &[Standby] {
        self.standbys.as_deref().map_or(&[], |standbys| standbys)
    }

    /// Kills or revives a standby. Returns whether the name is one. A master that has been taken
    /// over from stays listed while it is down, and comes back as a standby.
    pub(super) fn set_standby(&mut self, name: &str, up: bool) -> Result<bool> {
        let Some(index) = self.standbys().iter().position(|standby| standby.name == name) else {
            return Ok(false);
        };
        check_health_changes(name, self.standbys()[index].up, up)?;
        if up && self.standbys()[index].master == name {
            return Err(Error::UnknownMaster(name.into()));
        }
        self.edit(|next| {
            next.edit_standbys(|standbys| standbys[index].up = up);
            next.unlist(|node| node.name != name);
            Ok(true)
        })
    }

    pub(super) fn edit_standbys(&mut self, change: impl FnOnce(&mut Vec<Standby>)) {
        if let Some(standbys) = &mut self.standbys {
            change(Arc::make_mut(standbys));
        }
    }

    /// Whether more than half of the masters that have slots are up, which an election needs.
    pub fn has_majority(&self) -> bool {
        let masters = self.masters();
        2 * masters.iter().filter(|&&id| self[id].up).count() > masters.len()
    }

    /// Whether a Redis Cluster answers CLUSTERDOWN for every key: a slot has no master, or one that
    /// has failed, or too few masters are up. A master that is only suspected has not failed.
    pub(crate) fn is_down_as_a_whole(&self) -> bool {
        let has_failed = |id: NodeId| !self[id].up && !self.suspected.contains(&self[id].name);
        let mut runs = self.slots().into_iter().flat_map(SlotMap::runs);
        runs.any(|(_, master)| master.is_none_or(has_failed)) || !self.has_majority()
    }

    /// A master that has come back, or has left the list, is suspected no longer. If it dies again,
    /// it fails as any other does.
    pub(super) fn drop_settled_suspicions(&mut self) {
        if self.suspected.is_empty() {
            return;
        }
        let down = self.nodes().filter(|(_, node)| !node.up).map(|(_, node)| &node.name);
        let down: HashSet<&String> = down.collect();
        let left = self.suspected.iter().filter(|name| down.contains(name)).cloned().collect();
        self.suspected = left;
    }

    /// Gives a Redis Cluster time to answer what has happened since it was `before`. If it has a
    /// majority, a standby takes over from each master that has died, and joins the list. Then a
    /// master with standbys to spare gives one to each master that has none.
    ///
    /// If a takeover was already possible in `before` and had not happened, something that we cannot
    /// see must prevent it, such as `cluster-replica-no-failover`. So it does not happen now either,
    /// and the same goes for the move of a spare standby. A master that was only suspected for want
    /// of a majority fails once there is one.
    ///
    /// # Errors
    ///
    /// [`Error::Over`] if the list is full.
    pub fn fail_over(&mut self, before: &Self) -> Result<()> {
        if !self.scheme().supports(Feature::Slots) {
            return Ok(());
        }
        if !self.suspected.is_empty() && !before.has_majority() && self.has_majority() {
            self.suspected = Arc::default();
        }
        if self.standbys().is_empty() {
            return Ok(());
        }
        let mut given_up: HashSet<&str> = HashSet::new();
        if before.has_majority() {
            given_up
                .extend(before.nodes().filter(|(_, node)| !node.up).map(|(_, node)| &*node.name));
        }
        self.edit(|next| {
            while next.has_majority()
                && let Some((standby, dead)) = next.next_takeover(&given_up)
            {
                next.take_over(standby, dead);
            }
            while before.next_migration().is_none()
                && let Some((standby, orphan)) = next.next_migration()
            {
                let orphan = next[orphan].name.clone();
                next.edit_standbys(|standbys| standbys[standby].master = orphan);
            }
            Ok(())
        })
    }

    /// The nodes that have slots.
    fn masters(&self) -> Vec<NodeId> {
        let ranges = self.slots().map_or(vec![], |slots| slots.ranges(self.len()));
        (0..ranges.len()).filter(|&index| !ranges[index].is_empty()).map(NodeId::new).collect()
    }

    /// A standby, by its index, and the dead master that it takes over from.
    fn next_takeover(&self, given_up: &HashSet<&str>) -> Option<(usize, NodeId)> {
        let dead = self.masters().into_iter().filter(|&id| !self[id].up);
        let mut dead: HashMap<&str, NodeId> = dead.map(|id| (&*self[id].name, id)).collect();
        dead.retain(|name, _| !given_up.contains(name));
        let mut ready = self.standbys().iter().enumerate().filter(|(_, standby)| standby.up);
        ready.find_map(|(index, standby)| Some((index, *dead.get(&*standby.master)?)))
    }

    fn take_over(&mut self, standby: usize, dead: NodeId) {
        let old = self[dead].name.clone();
        let new = self.standbys()[standby].name.clone();
        self.edit_standbys(|standbys| {
            standbys[standby] = Standby { name: old.clone(), master: old.clone(), up: false };
            for standby in standbys.iter_mut().filter(|standby| standby.master == old) {
                standby.master.clone_from(&new);
            }
        });
        let heir = NodeId::new(self.len());
        self.append(vec![Node::new(new)]);
        self.slots = self
            .slots()
            .map(|slots| Arc::new(slots.reassigned(|id| if id == dead { heir } else { id })));
    }

    /// The first standby of a master that has the most, by its index, and a master with none. Redis
    /// moves one only while every slot is served.
    fn next_migration(&self) -> Option<(usize, NodeId)> {
        let masters = self.masters();
        if masters.iter().any(|&id| !self[id].up) {
            return None;
        }
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for standby in self.standbys().iter().filter(|standby| standby.up) {
            *counts.entry(&standby.master).or_default() += 1;
        }
        let orphan = masters.into_iter().find(|&id| !counts.contains_key(&*self[id].name))?;
        let most = counts.values().copied().max().filter(|&most| most >= 2)?;
        let is_spare = |standby: &Standby| standby.up && counts[&*standby.master] == most;
        Some((self.standbys().iter().position(is_spare)?, orphan))
    }
}
