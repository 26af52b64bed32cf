//! A running Redis Cluster: its own slot table, and the standbys that take over from its masters.

use std::collections::HashSet;
use std::sync::Arc;

use super::slots::SlotMap;
use crate::engine::{Cluster, Error, Feature, Limit, Node, NodeId, Result, SlotTable, Standby};

impl Cluster {
    /// Gives the nodes the slots that a running cluster has, in place of a fresh cluster's. The
    /// table lies dormant under other schemes.
    ///
    /// # Errors
    ///
    /// [`Error::SlotTable`], or a standby's name is not valid or its master is unknown.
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
        self.edit(|next| {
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
    pub fn set_guessed_slots(&mut self, ranges: Vec<Vec<(u16, u16)>>) -> Result<()> {
        self.set_slots(SlotTable { ranges, standbys: vec![] })?;
        self.standbys = None;
        Ok(())
    }

    /// The slots as they now stand, if the cluster has any.
    pub fn slot_table(&self) -> Option<SlotTable> {
        Some(SlotTable {
            ranges: self.slots()?.ranges(self.len()),
            standbys: self.standbys().to_vec(),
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
        if self.standbys()[index].up == up {
            return Err(if up {
                Error::AlreadyUp(name.into())
            } else {
                Error::AlreadyDown(name.into())
            });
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

    /// Gives each dead master's slots to a standby that is up, which joins the list.
    pub(super) fn fail_over(&mut self) {
        while self.scheme().supports(Feature::Slots)
            && let Some((index, dead)) = self.next_takeover()
        {
            let (old, new) = (self[dead].name.clone(), self.standbys()[index].name.clone());
            self.edit_standbys(|standbys| {
                standbys[index] = Standby { name: old.clone(), master: old.clone(), up: false };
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
    }

    fn next_takeover(&self) -> Option<(usize, NodeId)> {
        let down: HashSet<&str> =
            self.nodes().filter(|(_, node)| !node.up).map(|(_, node)| &*node.name).collect();
        let index = self.standbys().iter().position(|it| it.up && down.contains(&*it.master))?;
        Some((index, self.find(&self.standbys()[index].master).ok()?))
    }
}
