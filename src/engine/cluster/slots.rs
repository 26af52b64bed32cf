//! Redis Cluster's 16,384 slots, dealt as `redis-cli` deals them.

use std::collections::HashMap;

use crate::engine::{Cluster, Error, NodeId, Result};

pub const SLOTS: usize = 16_384;

/// Runs of slots, as (last slot, master). It has no runs once the last master is removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlotMap(Vec<(u16, NodeId)>);

impl SlotMap {
    /// `redis-cli --cluster create`: one master from each host in turn, in equal ranges.
    pub fn create(cluster: &Cluster) -> Result<Self> {
        if cluster.len() < 3 {
            return Err(Error::TooFewMasters);
        }
        let mut hosts: HashMap<&str, (usize, NodeId)> = HashMap::new();
        let mut order = vec![];
        for (id, node) in cluster.nodes() {
            let host = node.host_and_port().0;
            let (turn, first_of_host) = hosts.entry(host).or_insert((0, id));
            order.push((*turn, *first_of_host, id));
            *turn += 1;
        }
        order.sort_unstable();

        let step = SLOTS as f32 / order.len() as f32;
        let (mut cursor, mut slots) = (0f32, vec![]);
        for (dealt, &(_, _, id)) in order.iter().enumerate() {
            cursor += step;
            let last = (cursor - 1.0).round() as usize;
            slots.resize(if dealt + 1 == order.len() { SLOTS } else { SLOTS.min(last + 1) }, id);
        }
        Ok(Self::from_slots(&slots))
    }

    /// `add-node`, then `rebalance`: each of the `masters` keeps its highest slots, up to the new
    /// equal share, and the newcomer takes the rest.
    pub fn with_newcomer(&self, masters: usize) -> Self {
        let newcomer = NodeId::new(masters);
        let mut room = vec![SLOTS / (masters + 1); masters];
        let mut slots = self.slots();
        for owner in slots.iter_mut().rev() {
            match &mut room[owner.index()] {
                0 => *owner = newcomer,
                left => *left -= 1,
            }
        }
        slots.resize(SLOTS, newcomer);
        Self::from_slots(&slots)
    }

    /// A model, not a recording: the leavers' slots top up the other masters, in list order, to an
    /// equal share. No other slot moves.
    pub fn keeping(&self, kept: &[bool]) -> Self {
        let mut ids = (0..).map(NodeId::new);
        let renumbered: Vec<_> = kept.iter().map(|&keep| keep.then(|| ids.next())?).collect();
        let masters = renumbered.iter().flatten().count();
        let slots: Vec<_> = self.slots().iter().map(|owner| renumbered[owner.index()]).collect();

        let mut room: Vec<usize> =
            (0..masters).map(|i| SLOTS / masters + usize::from(i < SLOTS % masters)).collect();
        for owner in slots.iter().flatten() {
            room[owner.index()] = room[owner.index()].saturating_sub(1);
        }
        let mut takers = room
            .iter()
            .enumerate()
            .flat_map(|(i, &room)| std::iter::repeat_n(NodeId::new(i), room));
        let dealt: Vec<_> =
            slots.iter().filter_map(|owner| owner.or_else(|| takers.next())).collect();
        Self::from_slots(&dealt)
    }

    /// The same table after each master has gone to the place in the list that `places` gives.
    pub fn renumbered(&self, places: &[NodeId]) -> Self {
        Self(self.runs().map(|(last, id)| (last, places[id.index()])).collect())
    }

    /// Each run's last slot, and its master.
    pub fn runs(&self) -> impl Iterator<Item = (u16, NodeId)> {
        self.0.iter().copied()
    }

    /// The master that a slot is assigned to, up or down.
    pub fn master(&self, slot: u32) -> Option<NodeId> {
        self.0.get(self.0.partition_point(|&(last, _)| u32::from(last) < slot)).map(|run| run.1)
    }

    fn slots(&self) -> Vec<NodeId> {
        let mut slots = vec![];
        for &(last, id) in &self.0 {
            slots.resize(usize::from(last) + 1, id);
        }
        slots
    }

    fn from_slots(slots: &[NodeId]) -> Self {
        let ends = (0..slots.len()).filter(|&slot| slots.get(slot + 1) != Some(&slots[slot]));
        Self(ends.map(|slot| (slot as u16, slots[slot])).collect())
    }
}
