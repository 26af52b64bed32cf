//! What each edit does to a cluster.

use super::{Edit, at_its_number};
use crate::engine::{self, Cluster, Factor, Feature, Node, Position, Settings};

impl Edit {
    /// Carries out, in order, the part of each edit that concerns the cluster.
    pub fn apply_all(edits: &[Self], cluster: &mut Cluster) -> engine::Result<()> {
        let circle = cluster.settings().circle;
        let added =
            |edit: &Self| if let Self::Add(node) = edit { Some(node.node(circle)) } else { None };
        Self::groups(edits).try_for_each(|together| match together {
            [single] => single.apply(cluster),
            adds => {
                cluster.add_all(adds.iter().filter_map(added).collect::<engine::Result<Vec<_>>>()?)
            }
        })
    }

    /// Nodes that are added one after another join together, in one Redis rebalance. Every other
    /// edit stands alone.
    pub(super) fn groups(edits: &[Self]) -> impl Iterator<Item = &[Self]> {
        edits.chunk_by(|a, b| matches!((a, b), (Self::Add(_), Self::Add(_))))
    }

    fn apply(&self, cluster: &mut Cluster) -> engine::Result<()> {
        let now = cluster.settings();
        let mut set = |feature: Feature, settings: Settings| {
            now.scheme.require(feature)?;
            cluster.configure(settings)
        };
        match *self {
            Self::Vnodes(vnodes) => set(Feature::Vnodes, Settings { vnodes, ..now }),
            Self::Hash(hash) => set(Feature::Hash, Settings { hash, ..now }),
            Self::Factor(factor) => {
                set(Feature::Factor, Settings { factor: Factor::new(factor)?, ..now })
            }
            Self::Eject(eject) => set(Feature::Eject, Settings { eject, ..now }),
            Self::PoolHash(pool_hash) => set(Feature::Pool, Settings { pool_hash, ..now }),
            Self::Distribution(distribution) => {
                let (feature, settings) = distribution.applied(now);
                set(feature, settings)
            }
            Self::Circle(size) => {
                let (usual, mut next) =
                    (Settings::on_circle(Some(size).filter(|&size| size > 0)), cluster.clone());
                next.set_nodes(cluster.nodes().map(|(_, node)| node.clone().at([])))?;
                next.configure(Settings { circle: usual.circle, vnodes: usual.vnodes, ..now })?;
                *cluster = next;
                Ok(())
            }
            Self::Replicas(replicas) => cluster.configure(Settings { replicas, ..now }),
            Self::Seed(seed) => cluster.configure(Settings { seed, ..now }),
            Self::Scheme(scheme) => cluster.configure(Settings { scheme, ..now }),
            Self::Add(ref node) => cluster.add(node.node(now.circle)?),
            Self::Replace(ref old, ref new) => replace(cluster, old, new),
            Self::Move(ref name, ref points) => {
                cluster.place(name, &Vec::from_iter(points.iter().copied().map(Position)))
            }
            Self::To(ref target) => target.impose(cluster),
            Self::Kill(ref name) => cluster.kill(name),
            Self::Revive(ref name) => cluster.revive(name),
            Self::Remove(ref name) => cluster.remove(name),
            Self::Weight(ref name, weight) => cluster.set_weight(name, weight),
            Self::Keys(_) | Self::Clustered(_) => Ok(()),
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
            | Self::Circle(_)
            | Self::Vnodes(_)
            | Self::Seed(_)
            | Self::Hash(_)
            | Self::Scheme(_)
            | Self::Replicas(_)
            | Self::Factor(_)
            | Self::Eject(_)
            | Self::Keys(_)
            | Self::Clustered(_) => None,
        }
    }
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
