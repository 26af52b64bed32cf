//! Changing a cluster. Each edit is made on a copy, which replaces it only if it is still valid.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::slots::SlotMap;
use super::{Cluster, own_tag, spell_zones_alike};
use crate::engine::{Error, Feature, Limit, Node, NodeId, Position, Result, Settings, letter_name};

impl Cluster {
    /// Changes the settings. Turning to `redis` creates a fresh Redis Cluster from the list, unless
    /// its slots were [given](Self::set_slots).
    ///
    /// # Errors
    ///
    /// If a count is 0, a [`Limit`] is passed, or the scheme cannot run these nodes.
    pub fn configure(&mut self, settings: Settings) -> Result<()> {
        self.edit(|next| {
            next.settings = settings;
            next.key_hash = settings.key_hash();
            if !settings.scheme.supports(Feature::Slots) {
                // Slots that were given lie dormant. Guessed ones are dealt afresh next time.
                if next.guesses_slots() {
                    next.slots = None;
                }
            } else if next.slots.is_none() {
                next.slots = Some(Arc::new(SlotMap::create(next)?));
            }
            Ok(())
        })
    }

    /// Adds a node at the end of the list.
    ///
    /// # Errors
    ///
    /// If the name is empty or taken, a [`Limit`] is passed, or the scheme cannot honour the
    /// weight.
    pub fn add(&mut self, node: Node) -> Result<()> {
        self.add_all([node])
    }

    /// Adds nodes at the end of the list. Under `redis` they get their slots in one rebalance.
    ///
    /// # Errors
    ///
    /// As for [`add`](Self::add).
    pub fn add_all(&mut self, nodes: impl IntoIterator<Item = Node>) -> Result<()> {
        let nodes = Vec::from_iter(nodes.into_iter().take(Limit::Nodes.max() as usize + 1));
        if nodes.is_empty() {
            return Ok(());
        }
        self.check_newcomers(&nodes)?;
        Limit::Nodes.check((self.len() + nodes.len()) as u64)?;
        self.edit(|next| {
            next.append(nodes);
            next.slots = next.slots().map(|slots| Arc::new(slots.rebalanced(next)));
            Ok(())
        })
    }

    /// Puts a new, empty machine in a node's place, with its weight, zone and slots.
    ///
    /// # Errors
    ///
    /// If the old name is unknown, or the new one is empty or taken.
    pub fn replace(&mut self, old: &str, new: &str) -> Result<()> {
        let id = self.find(old)?;
        let node = Node { name: new.into(), up: true, address: None, ..self[id].clone() };
        self.check_newcomers(std::slice::from_ref(&node))?;
        let last = self.len();
        self.edit(|next| {
            // Appending gives the newcomer its tag and seat. It then moves up into the old node's place.
            next.append(vec![node]);
            *next.nodes.get_mut(id.index()) = next.nodes.get(last).clone();
            next.nodes.retain(&Vec::from_iter((0..=last).map(|index| index < last)));
            next.edit_standbys(|standbys| {
                standbys.retain(|standby| standby.name != old);
                for standby in standbys.iter_mut().filter(|standby| standby.master == old) {
                    standby.master = new.into();
                }
            });
            Ok(())
        })
    }

    /// Gives a node exactly these points. With none, its points are hashed again.
    ///
    /// # Errors
    ///
    /// If the node is unknown, or the scheme cannot place points by hand.
    pub fn place(&mut self, name: &str, positions: &[Position]) -> Result<()> {
        self.scheme().require(Feature::Positions)?;
        self.edit_node(name, |node| {
            *node = node.clone().only_at(positions.iter().map(|position| position.0));
            Ok(())
        })
    }

    /// Makes the list these nodes, in this order. A node that was already listed keeps its tag and
    /// seat. Under `redis`, the leavers hand their slots over and then the newcomers are given some.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn set_nodes(&mut self, nodes: impl IntoIterator<Item = Node>) -> Result<()> {
        let wanted = Self::new(nodes, Settings::for_any_list())?;
        let places: HashMap<&str, NodeId> =
            wanted.nodes().map(|(id, node)| (&*node.name, id)).collect();
        self.edit(|next| {
            next.retain(|node| places.contains_key(&*node.name));
            let stayers: HashSet<String> =
                next.nodes.iter().map(|node| node.name.clone()).collect();
            // A machine that is now listed, or is now up, is no standby.
            let is_new = |name: &str| places.contains_key(name) && !stayers.contains(name);
            let is_up = |name: &str| places.get(name).is_some_and(|&id| wanted[id].up);
            next.edit_standbys(|standbys| standbys.retain(|standby| !is_new(&standby.name)));
            next.add_all(wanted.nodes.iter().filter(|node| is_new(&node.name)).cloned())?;
            next.rearrange(&wanted, &places);
            next.edit_standbys(|standbys| standbys.retain(|standby| !is_up(&standby.name)));
            Ok(())
        })
    }

    /// Takes the order and the details of `wanted`, which has the same names, at these `places`.
    fn rearrange(&mut self, wanted: &Self, places: &HashMap<&str, NodeId>) {
        let moves: Vec<NodeId> = self.nodes.iter().map(|node| places[&*node.name]).collect();
        let mut nodes = wanted.nodes.clone();
        for (listed, place) in self.nodes.iter().zip(&moves) {
            let node = nodes.get_mut(place.index());
            node.tag = listed.tag.clone();
            node.seat = listed.seat;
        }
        self.slots = self.slots().map(|slots| Arc::new(slots.reassigned(|id| moves[id.index()])));
        self.nodes = nodes;
    }

    /// Takes a node off the list.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownNode`].
    pub fn remove(&mut self, name: &str) -> Result<()> {
        if !self.standbys().iter().any(|standby| standby.name == name) {
            self.find(name)?;
        }
        self.retain(|node| node.name != name);
        self.edit_standbys(|standbys| standbys.retain(|standby| standby.name != name));
        Ok(())
    }

    /// Takes off the list, all at once, every node that `keep` rejects.
    pub fn retain(&mut self, keep: impl FnMut(&Node) -> bool) {
        let gone = self.unlist(keep);
        self.edit_standbys(|standbys| {
            standbys.retain(|it| !gone.contains(&it.master) && !gone.contains(&it.name))
        });
    }

    /// Marks a node down. It keeps its place in the list. Under `redis`, the cluster then has time
    /// to [fail over](Self::fail_over).
    ///
    /// # Errors
    ///
    /// [`Error::UnknownNode`] and [`Error::AlreadyDown`].
    pub fn kill(&mut self, name: &str) -> Result<()> {
        self.edit_in_time(|next| next.set_up(name, false))
    }

    /// Brings a killed node back, and gives the cluster the same time.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownNode`], [`Error::AlreadyUp`] and [`Error::UnknownMaster`].
    pub fn revive(&mut self, name: &str) -> Result<()> {
        self.edit_in_time(|next| next.set_up(name, true))
    }

    /// Kills or revives a node and leaves no time to fail over, so that several can die at once.
    ///
    /// # Errors
    ///
    /// As for [`kill`](Self::kill) and [`revive`](Self::revive).
    pub fn set_up(&mut self, name: &str, up: bool) -> Result<()> {
        if self.set_standby(name, up)? {
            return Ok(());
        }
        // No rule of a cluster depends on which nodes are up, so there is nothing else to check.
        let id = self.find(name)?;
        check_health_changes(name, self[id].up, up)?;
        self.nodes.get_mut(id.index()).up = up;
        self.drop_settled_suspicions();
        Ok(())
    }

    /// Makes a change, and then gives a Redis Cluster time to fail over.
    fn edit_in_time(&mut self, change: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mut next = self.clone();
        change(&mut next)?;
        next.fail_over(self)?;
        *self = next;
        Ok(())
    }

    /// Changes a node's weight.
    ///
    /// # Errors
    ///
    /// If the node is unknown, or the weight is 0, past a [`Limit`] or not honoured by the scheme.
    pub fn set_weight(&mut self, name: &str, weight: u32) -> Result<()> {
        self.edit_node(name, |node| {
            node.weight = weight;
            node.check()
        })
    }

    /// Gives the nodes, in list order, the [tags](Node::tag) and [seats](Node::seat) that they had
    /// in a cluster with a history.
    ///
    /// # Errors
    ///
    /// [`Error::Tags`].
    #[doc(hidden)]
    pub fn set_tags(&mut self, tags: &[(String, usize)]) -> Result<()> {
        let is_valid = |(tag, seat): &(String, usize)| {
            (1..=3).contains(&tag.len())
                && tag.bytes().all(|byte| byte.is_ascii_alphanumeric())
                && (*seat as u64) < 2 * Limit::Nodes.max()
        };
        let distinct_tags = HashSet::<_>::from_iter(tags.iter().map(|(tag, _)| tag)).len();
        let distinct_seats = HashSet::<_>::from_iter(tags.iter().map(|(_, seat)| seat)).len();
        if [tags.len(), distinct_tags, distinct_seats] != [self.len(); 3]
            || !tags.iter().all(is_valid)
        {
            return Err(Error::Tags);
        }
        for (index, (tag, seat)) in tags.iter().enumerate() {
            let node = self.nodes.get_mut(index);
            node.tag.clone_from(tag);
            node.seat = *seat;
        }
        Ok(())
    }

    fn edit_node(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Node) -> Result<()>,
    ) -> Result<()> {
        let index = self.find(name)?.index();
        self.edit(|next| change(next.nodes.get_mut(index)))
    }

    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut next = self.clone();
        let outcome = change(&mut next)?;
        next.check()?;
        next.drop_settled_suspicions();
        *self = next;
        Ok(outcome)
    }

    fn check_newcomers(&self, nodes: &[Node]) -> Result<()> {
        let mut names = BTreeSet::new();
        for node in nodes {
            node.check()?;
            if !names.insert(&node.name) {
                return Err(Error::DuplicateName(node.name.clone()));
            }
        }
        let listed = self.nodes.iter().map(|node| &node.name);
        let taken = listed
            .chain(self.standbys().iter().map(|it| &it.name))
            .find(|name| names.contains(name));
        taken.map_or(Ok(()), |name| Err(Error::DuplicateName(name.clone())))
    }

    /// Lists nodes at the end, each with the first tag and seat that are free.
    pub(super) fn append(&mut self, mut nodes: Vec<Node>) {
        let listed = self.nodes.clone();
        spell_zones_alike(listed.iter(), &mut nodes);
        let mut tags = HashSet::<Cow<str>>::with_capacity(self.len() + nodes.len());
        tags.extend(listed.iter().map(|node| Cow::from(&node.tag)));
        let mut is_taken = vec![false; self.len() + nodes.len()];
        for node in listed.iter().filter(|node| node.seat < self.len() + nodes.len()) {
            is_taken[node.seat] = true;
        }
        let mut letters = (0..).map(letter_name);
        let mut free_seats = (0..is_taken.len()).filter(|&seat| !is_taken[seat]);
        for mut node in nodes {
            let mut wanted = own_tag(&node, self.settings).into_iter().chain(&mut letters);
            node.tag = wanted
                .find(|tag| !tags.contains(&**tag) && tags.insert(tag.clone().into()))
                .unwrap_or_default();
            node.seat = free_seats.next().unwrap_or_default();
            self.nodes.push(node);
        }
    }

    /// Takes nodes off the list and hands their slots on. Returns their names.
    pub(super) fn unlist(&mut self, keep: impl FnMut(&Node) -> bool) -> HashSet<String> {
        let kept: Vec<bool> = self.nodes.iter().map(keep).collect();
        let gone = self.nodes.iter().zip(&kept).filter(|&(_, &kept)| !kept);
        let gone: HashSet<String> = gone.map(|(node, _)| node.name.clone()).collect();
        self.nodes.retain(&kept);
        if !gone.is_empty() {
            self.slots = self.slots().map(|slots| Arc::new(slots.keeping(&kept, self)));
            self.drop_settled_suspicions();
        }
        gone
    }

    fn check(&self) -> Result<()> {
        let Settings { scheme, vnodes, replicas, .. } = self.settings;
        Limit::Nodes.check(self.len() as u64)?;
        if vnodes == 0 {
            return Err(Error::Zero(Feature::Vnodes));
        }
        if replicas == 0 {
            return Err(Error::Zero(Feature::Replicas));
        }
        Limit::Replicas.check(replicas.into())?;
        if replicas > 1 {
            scheme.require(Feature::Replicas)?;
        }
        if !scheme.supports(Feature::Weights) && self.listed_weight() > self.len() as u64 {
            return scheme.require(Feature::Weights);
        }
        self.check_circle()?;
        (scheme.description().check)(self)
    }

    fn check_circle(&self) -> Result<()> {
        let Some(size) = self.settings.circle else { return Ok(()) };
        self.scheme().require(Feature::Circle)?;
        if !(2..=1 << 32).contains(&size) {
            return Err(Error::Circle);
        }
        let mut points = self.nodes.iter().flat_map(|node| &node.placed);
        match points.find(|position| u64::from(position.0) >= size) {
            Some(position) => Err(Error::OffCircle(position.to_string(), size - 1)),
            None => Ok(()),
        }
    }
}

pub(super) fn check_health_changes(name: &str, is_up: bool, will_be_up: bool) -> Result<()> {
    match (is_up, will_be_up) {
        (true, true) => Err(Error::AlreadyUp(name.into())),
        (false, false) => Err(Error::AlreadyDown(name.into())),
        (true, false) | (false, true) => Ok(()),
    }
}
