//! Every scheme on the same cluster, keys and change.

use std::collections::HashMap;

use crate::engine::{
    Balance, Census, Cluster, Error, Feature, HashedKeys, Keys, Progress, Result, Scheme, Settings,
};

/// How one scheme fares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// Keys that went from one owner to another.
    pub moved: u64,
    /// Those that moved between nodes that stayed up.
    pub needless: u64,
    /// Keys left with no owner.
    pub unowned: u64,
    /// The balance afterwards.
    pub balance: Option<Balance>,
    /// See [`Placement::table_size`](crate::engine::Placement::table_size).
    pub table_size: usize,
}

/// Scores one scheme after another, hashing the keys again only when the key hash changes.
#[derive(Debug)]
pub struct Comparison<'a> {
    before: &'a Cluster,
    after: &'a Cluster,
    keys: &'a Keys,
    hashed: Option<HashedKeys>,
}

impl<'a> Comparison<'a> {
    /// A comparison on the change from `before` to `after`. Both states are judged with the hash
    /// function of `after`, and with one copy of each key.
    pub fn new(before: &'a Cluster, after: &'a Cluster, keys: &'a Keys) -> Self {
        Self { before, after, keys, hashed: None }
    }

    /// The score of a scheme, or why it cannot run this cluster.
    pub fn score(&mut self, scheme: Scheme, progress: &Progress) -> Result<Score> {
        let (before, after) = self.states(scheme)?;
        let keys = match self.hashed.take().filter(|keys| keys.hash() == after.key_hash()) {
            Some(keys) => keys,
            None => self.keys.hashed(after.key_hash(), progress)?,
        };
        let keys = self.hashed.insert(keys);
        let (census, migration) =
            Census::new(&before, keys, progress)?.migrate(&after, keys, progress)?;
        Ok(Score {
            moved: migration.moved,
            needless: migration.needless,
            unowned: census.unowned(),
            balance: census.balance(),
            table_size: census.placement().table_size(),
        })
    }

    fn states(&self, scheme: Scheme) -> Result<(Cluster, Cluster)> {
        let hash = self.after.settings().hash;
        let under = |cluster: &Cluster| {
            let mut cluster = cluster.clone();
            cluster.configure(Settings { scheme, hash, replicas: 1, ..cluster.settings() })?;
            Ok::<_, Error>(cluster)
        };
        let before = under(self.before)?;
        if !scheme.supports(Feature::Slots) || self.after.scheme() == scheme {
            return Ok((before, under(self.after)?));
        }
        // A running Redis Cluster is rebalanced, not created again, so the change is replayed on it.
        let mut after = before.clone();
        let [was_up, is_up] = [self.before, self.after].map(|cluster| -> HashMap<&str, bool> {
            cluster.nodes().map(|(_, node)| (&*node.name, node.up)).collect()
        });
        after.retain(|node| is_up.contains_key(&*node.name));
        for (_, node) in self.after.nodes() {
            if node.weight != 1 {
                return Err(Error::Unsupported(scheme, Feature::Weights));
            }
            match (was_up.get(&*node.name), node.up) {
                (None, _) => after.add(node.clone())?,
                (Some(true), false) => after.kill(&node.name)?,
                (Some(false), true) => after.revive(&node.name)?,
                _ => {}
            }
        }
        Ok((before, after))
    }
}
