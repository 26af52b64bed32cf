//! What each edit does to a cluster.

use crate::app::{Edit, at_its_number};
use crate::engine::{self, Cluster, Factor, Feature, Node, Position, Settings};

/// Carries out the edits of one change, a group at a time. A Redis Cluster has no time to fail over
/// until the change is finished.
pub(in crate::app) struct Editor {
    /// The cluster when it last had that time.
    settled: Cluster,
}

impl Editor {
    pub fn new(cluster: &Cluster) -> Self {
        Self { settled: cluster.clone() }
    }

    /// `together` is one of [`Edit::groups`].
    pub fn apply(&mut self, together: &[Edit], cluster: &mut Cluster) -> engine::Result<()> {
        let is_down = |name| cluster.find(name).is_ok_and(|id| !cluster[id].up);
        match together {
            // Nobody can forget a dead master before its replica has had its chance.
            [edit @ (Edit::Remove(name) | Edit::Replace(name, _))] if is_down(name) => {
                self.finish(cluster)?;
                edit.apply(cluster)
            }
            // A dump of a running cluster is taken as it stands, with no failover added to it.
            [edit @ Edit::To(target)] if target.has_slots() => {
                edit.apply(cluster)?;
                self.settled = cluster.clone();
                Ok(())
            }
            [edit] => edit.apply(cluster),
            adds => {
                let circle = cluster.settings().circle;
                let mut nodes = vec![];
                for edit in adds {
                    if let Edit::Add(node) = edit {
                        nodes.push(node.node(circle)?);
                    }
                }
                cluster.add_all(nodes)
            }
        }
    }

    pub fn finish(&mut self, cluster: &mut Cluster) -> engine::Result<()> {
        cluster.fail_over(&self.settled)?;
        self.settled = cluster.clone();
        Ok(())
    }
}

impl Edit {
    /// Carries out, as one change, the part of each edit that concerns the cluster.
    pub fn apply_all(edits: &[Self], cluster: &mut Cluster) -> engine::Result<()> {
        let mut editor = Editor::new(cluster);
        Self::groups(edits).try_for_each(|together| editor.apply(together, cluster))?;
        editor.finish(cluster)
    }

    /// Nodes that are added one after another join together, in one Redis rebalance. Every other
    /// edit stands alone.
    pub(in crate::app) fn groups(edits: &[Self]) -> impl Iterator<Item = &[Self]> {
        edits.chunk_by(|a, b| matches!((a, b), (Self::Add(_), Self::Add(_))))
    }

    fn apply(&self, cluster: &mut Cluster) -> engine::Result<()> {
        let now = cluster.settings();
        if let Some(feature) = self.feature() {
            now.scheme.require(feature)?;
        }
        match *self {
            Self::Vnodes(vnodes) => cluster.configure(Settings { vnodes, ..now }),
            Self::Hash(hash) => cluster.configure(Settings { hash, ..now }),
            Self::Factor(factor) => {
                cluster.configure(Settings { factor: Factor::new(factor)?, ..now })
            }
            Self::Eject(eject) => cluster.configure(Settings { eject, ..now }),
            Self::PoolHash(pool_hash) => cluster.configure(Settings { pool_hash, ..now }),
            Self::TableSize(table_size) => cluster.configure(Settings { table_size, ..now }),
            Self::Distribution(distribution) => cluster.configure(distribution.applied(now)),
            Self::Circle(size) => start_afresh(cluster, (size > 0).then_some(size)),
            Self::Replicas(replicas) => cluster.configure(Settings { replicas, ..now }),
            Self::Seed(seed) => cluster.configure(Settings { seed, ..now }),
            Self::Scheme(scheme) => cluster.configure(Settings { scheme, ..now }),
            Self::Add(ref node) => cluster.add(node.node(now.circle)?),
            Self::Replace(ref old, ref new) => replace(cluster, old, new),
            Self::Move(ref name, ref points) => {
                cluster.place(name, &Vec::from_iter(points.iter().copied().map(Position)))
            }
            Self::To(ref target) => target.impose(cluster),
            Self::Kill(ref name) => cluster.set_up(name, false),
            Self::Revive(ref name) => cluster.set_up(name, true),
            Self::Remove(ref name) => cluster.remove(name),
            Self::Weight(ref name, weight) => cluster.set_weight(name, weight),
            Self::Loosen => {
                let loose = |(_, node): (_, &Node)| Node { placed_only: false, ..node.clone() };
                cluster.set_nodes(Vec::from_iter(cluster.nodes().map(loose)))
            }
            Self::Keys(_) | Self::Names(_) | Self::Clustered(_) | Self::Key(..) => Ok(()),
        }
    }

    /// What a scheme must support for this to be one of its settings.
    pub fn feature(&self) -> Option<Feature> {
        match self {
            Self::Vnodes(_) => Some(Feature::Vnodes),
            Self::Hash(_) => Some(Feature::Hash),
            Self::Factor(_) => Some(Feature::Factor),
            Self::Eject(_) => Some(Feature::Eject),
            Self::PoolHash(_) => Some(Feature::Pool),
            Self::TableSize(_) => Some(Feature::TableSize),
            Self::Distribution(distribution) => Some(distribution.feature()),
            Self::Loosen => Some(Feature::Positions),
            Self::Add(_)
            | Self::Kill(_)
            | Self::Revive(_)
            | Self::Remove(_)
            | Self::Weight(..)
            | Self::Replace(..)
            | Self::Move(..)
            | Self::To(_)
            | Self::Circle(_)
            | Self::Seed(_)
            | Self::Scheme(_)
            | Self::Replicas(_)
            | Self::Keys(_)
            | Self::Names(_)
            | Self::Clustered(_)
            | Self::Key(..) => None,
        }
    }

    /// Whether it leaves the list of nodes and the circle as they are.
    pub fn is_setting(&self) -> bool {
        self.subject().is_none() && !matches!(self, Self::Remove(_) | Self::To(_) | Self::Circle(_))
    }

    /// Without whatever it says of the settings.
    pub(in crate::app) fn of_nodes_alone(&self) -> Option<Self> {
        if let Self::To(target) = self {
            Some(Self::To(Box::new(target.without_settings())))
        } else {
            (!self.is_setting()).then(|| self.clone())
        }
    }

    /// The node that the edit leaves selected.
    pub fn subject(&self) -> Option<&str> {
        match self {
            Self::Add(node) => Some(node.name()),
            Self::Kill(name)
            | Self::Revive(name)
            | Self::Weight(name, _)
            | Self::Replace(_, name)
            | Self::Move(name, _) => Some(name),
            Self::Remove(_)
            | Self::To(_)
            | Self::Distribution(_)
            | Self::PoolHash(_)
            | Self::TableSize(_)
            | Self::Circle(_)
            | Self::Vnodes(_)
            | Self::Seed(_)
            | Self::Hash(_)
            | Self::Scheme(_)
            | Self::Replicas(_)
            | Self::Factor(_)
            | Self::Eject(_)
            | Self::Keys(_)
            | Self::Names(_)
            | Self::Clustered(_)
            | Self::Loosen
            | Self::Key(..) => None,
        }
    }
}

/// The same nodes on another circle, with none of the points that were placed by hand. A node that is
/// called by a number sits at that number, if the circle has room for it.
fn start_afresh(cluster: &mut Cluster, circle: Option<u64>) -> engine::Result<()> {
    let hashed = Vec::from_iter(cluster.nodes().map(|(_, node)| node.clone().at([])));
    let mut next = cluster.clone();
    next.set_nodes(hashed.clone())?;
    let vnodes = Settings::on_circle(circle).vnodes;
    next.configure(Settings { circle, vnodes, ..cluster.settings() })?;
    let seated = |node: Node| at_its_number(node.clone(), circle).unwrap_or(node);
    next.set_nodes(hashed.into_iter().map(seated))?;
    *cluster = next;
    Ok(())
}

/// The new machine takes the old one's points, unless its name is a position on a small circle.
fn replace(cluster: &mut Cluster, old: &str, new: &str) -> engine::Result<()> {
    cluster.replace(old, new)?;
    if cluster.scheme().supports(Feature::Positions)
        && let Ok(numbered) = at_its_number(Node::new(new), cluster.settings().circle)
        && numbered.placed_only
    {
        cluster.place(new, &numbered.placed)?;
    }
    Ok(())
}
