//! A cluster and its keys, as a lesson file or a link writes them.

use serde::{Deserialize, Serialize};

use super::dormant::Dormant;
use super::hash_tag::HashTag;
use super::key_spec::{KeySpec, Places};
use crate::app::{CommandError, Distribution, Edit, NodeSpec, Setup};
use crate::engine::{
    self, Cluster, Factor, Feature, HashFn, KeySource, Keys, Limit, Node, PoolHash, Scheme,
    Settings, SlotTable, letter_name,
};
use crate::input::KeyFormat;

/// What is left out has its usual default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    scheme: Option<Scheme>,
    circle: Option<u64>,
    hash: Option<HashFn>,
    vnodes: Option<u32>,
    seed: Option<u64>,
    pub replicas: Option<u32>,
    factor: Option<f64>,
    table_size: Option<u32>,
    pub eject: Option<bool>,
    distribution: Option<Distribution>,
    pool_hash: Option<PoolHash>,
    hash_tag: Option<HashTag>,
    /// Whether an nginx upstream has `backup` servers.
    backups: Option<bool>,
    clustered: Option<bool>,
    nodes: Option<NodesSpec>,
    keys: Option<KeySpec>,
    /// Where some of a list's keys stand.
    placed_keys: Option<Places>,
    /// The keys 0, 1, 2, … where they are not the circle's usual number of them.
    numbered_keys: Option<u64>,
    /// Files in the lesson's own folder, and what tells each from another of the same name.
    pub nodes_file: Option<String>,
    pub nodes_checksum: Option<String>,
    pub keys_file: Option<String>,
    pub keys_checksum: Option<String>,
    pub keys_format: Option<KeyFormat>,
    /// Whether the keys are from a log whose requests were only taken to reach the nodes.
    keys_presumed: Option<bool>,
    /// Each node's tag and seat, where adding and removing nodes has left them out of order.
    tags: Option<Vec<(String, usize)>>,
    /// A Redis Cluster's, if it is not a fresh one.
    slots: Option<SlotTable>,
    /// Whether ringlab dealt those slots, and no running cluster gave them.
    slots_guessed: Option<bool>,
    dormant: Option<Dormant>,
}

/// What the files that a start names hold.
#[derive(Default)]
pub struct SideFiles {
    pub nodes: Option<Vec<NodeSpec>>,
    pub keys: Option<Keys>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[serde(
    expecting = "nodes is a count, or a list of names or of tables of name, weight, down and at"
)]
enum NodesSpec {
    Count(usize),
    List(Vec<NodeSpec>),
}

impl NodesSpec {
    fn nodes(&self, circle: Option<u64>) -> engine::Result<Vec<Node>> {
        match self {
            Self::List(nodes) => nodes.iter().map(|node| node.node(circle)).collect(),
            Self::Count(count) => {
                Limit::Nodes.check(*count as u64)?;
                Ok((0..*count).map(letter_name).map(Node::new).collect())
            }
        }
    }
}

impl Start {
    pub fn setup(&self, files: SideFiles) -> Result<Setup, CommandError> {
        self.check_features()?;
        let nodes = match &self.nodes_file {
            Some(_) => {
                NodesSpec::List(files.nodes.ok_or(CommandError::LateFile)?).nodes(self.circle)?
            }
            None => {
                self.nodes.as_ref().unwrap_or(&NodesSpec::Count(Setup::NODES)).nodes(self.circle)?
            }
        };
        let mut cluster =
            Cluster::new(nodes, Settings { circle: self.circle, ..Settings::for_any_list() })?;
        match self.slots.clone() {
            Some(slots) if self.slots_guessed == Some(true) => {
                cluster.set_guessed_slots(slots.ranges)?
            }
            Some(slots) => cluster.set_slots(slots)?,
            None => {}
        }
        if let Some(tags) = &self.tags {
            cluster.set_tags(tags)?;
        }
        cluster.configure(self.settings(Settings::on_circle(self.circle))?)?;
        let mut keys = match (&self.keys_file, &self.keys, self.numbered_keys) {
            (Some(_), ..) => files.keys.ok_or(CommandError::LateFile)?,
            (_, Some(keys), _) => keys.keys(self.circle)?,
            (.., Some(count)) => Keys::numbered(count)?,
            (None, None, None) => Setup::usual_keys(self.circle)?,
        };
        if let Some(places) = &self.placed_keys {
            Setup::check_can_place(&keys)?;
            keys = keys.with_placed(&places.positions(self.circle)?, cluster.key_hash())?;
        }
        let keys = if self.keys_presumed == Some(true) { keys.presumed() } else { keys };
        let mut setup = Setup { cluster, keys };
        if self.clustered == Some(true) {
            setup.edit(&[Edit::Clustered(true)])?;
        }
        setup.check_room()?;
        Ok(setup)
    }

    /// Makes a cluster this one, as a change to it. What is not given stays as it was.
    pub fn impose(&self, cluster: &mut Cluster) -> engine::Result<()> {
        let mut next = cluster.clone();
        let settings = self.settings(cluster.settings())?;
        if self.slots.is_some() {
            // The old standbys' names must not stand in the way of the new list.
            next.set_slots(SlotTable { ranges: vec![vec![]; next.len()], ..SlotTable::default() })?;
        }
        // Only slots must live through the change. Any other scheme might refuse the new list.
        if !(settings.scheme == next.scheme() && settings.scheme.supports(Feature::Slots)) {
            next.configure(Settings { circle: settings.circle, ..Settings::for_any_list() })?;
        }
        if let Some(nodes) = &self.nodes {
            next.set_nodes(nodes.nodes(settings.circle)?)?;
        }
        if let Some(slots) = &self.slots {
            next.set_slots(slots.clone())?;
        }
        next.configure(settings)?;
        *cluster = next;
        Ok(())
    }

    pub fn has_slots(&self) -> bool {
        self.slots.is_some()
    }

    /// Only its nodes and their slots.
    pub fn without_settings(&self) -> Self {
        Self { nodes: self.nodes.clone(), slots: self.slots.clone(), ..Self::default() }
    }

    /// The same with no say in the scheme or the replicas.
    pub fn under_any_scheme(&self) -> Self {
        Self { scheme: None, replicas: None, ..self.clone() }
    }

    /// Refuses a setting that the scheme does not have. `eject` is let through, because the migration from
    /// format 1 turns it on under every scheme.
    fn check_features(&self) -> engine::Result<()> {
        let given = [
            self.vnodes.map(|_| Feature::Vnodes),
            self.hash.map(|_| Feature::Hash),
            self.factor.map(|_| Feature::Factor),
            self.table_size.map(|_| Feature::TableSize),
            self.pool_hash.map(|_| Feature::Pool),
            self.hash_tag.map(|_| Feature::Pool),
            self.distribution.map(Distribution::feature),
        ];
        given
            .into_iter()
            .flatten()
            .try_for_each(|feature| self.scheme.unwrap_or_default().require(feature))
    }

    fn settings(&self, rest: Settings) -> engine::Result<Settings> {
        let rest = self.dormant.as_ref().map_or(Ok(rest), |dormant| dormant.applied(rest))?;
        let rest = self.distribution.map_or(rest, |it| it.applied(rest));
        Ok(Settings {
            scheme: self.scheme.unwrap_or(rest.scheme),
            circle: self.circle.or(rest.circle),
            hash: self.hash.unwrap_or(rest.hash),
            vnodes: self.vnodes.unwrap_or(rest.vnodes),
            seed: self.seed.unwrap_or(rest.seed),
            replicas: self.replicas.unwrap_or(rest.replicas),
            factor: self.factor.map_or(Ok(rest.factor), Factor::new)?,
            table_size: self.table_size.unwrap_or(rest.table_size),
            eject: self.eject.unwrap_or(rest.eject),
            backups: self.backups.unwrap_or(rest.backups),
            pool_hash: self.pool_hash.unwrap_or(rest.pool_hash),
            hash_tag: self.hash_tag.map_or(rest.hash_tag, |tag| tag.0),
            modula: rest.modula,
            plain_hash: rest.plain_hash,
            named_labels: rest.named_labels,
        })
    }

    /// Describes a list of nodes, and every setting that its scheme supports.
    pub fn of_list(nodes: Vec<NodeSpec>, settings: Settings, slots: Option<SlotTable>) -> Self {
        let Settings {
            scheme,
            hash,
            circle,
            vnodes,
            seed,
            replicas,
            factor,
            table_size,
            eject,
            pool_hash,
            hash_tag,
            backups,
            // These three are the distribution.
            modula: _,
            plain_hash: _,
            named_labels: _,
        } = settings;
        let has = |feature| scheme.supports(feature);
        Self {
            scheme: Some(scheme),
            circle,
            hash: has(Feature::Hash).then_some(hash),
            vnodes: has(Feature::Vnodes).then_some(vnodes),
            seed: Some(seed),
            replicas: Some(replicas),
            factor: has(Feature::Factor).then_some(factor.get()),
            table_size: has(Feature::TableSize).then_some(table_size),
            eject: (has(Feature::Eject) || eject).then_some(eject),
            backups: (has(Feature::PlainHash) || backups).then_some(backups),
            distribution: Distribution::of(settings),
            pool_hash: has(Feature::Pool).then_some(pool_hash),
            hash_tag: has(Feature::Pool).then_some(HashTag(hash_tag)),
            nodes: Some(NodesSpec::List(nodes)),
            slots,
            ..Self::default()
        }
    }

    /// Only a list of nodes, for a change that leaves the settings alone.
    pub fn only_list(nodes: Vec<NodeSpec>) -> Self {
        Self { nodes: Some(NodesSpec::List(nodes)), ..Self::default() }
    }

    /// Describes a setup exactly.
    pub fn of(setup: &Setup) -> Self {
        Self { keys: KeySpec::of(setup), ..Self::without_keys(setup) }
    }

    /// For keys that go into a file of their own.
    pub fn without_keys(setup: &Setup) -> Self {
        let cluster = &setup.cluster;
        let settings = cluster.settings();
        let nodes = || cluster.nodes().map(|(_, node)| node.clone());
        let fresh = Cluster::new(nodes(), settings).ok();
        let has_fresh_slots = cluster.guesses_slots()
            && fresh.as_ref().is_some_and(|fresh| fresh.slot_table() == cluster.slot_table());
        let slots = if has_fresh_slots { None } else { cluster.slot_table() };
        let numbered_keys = match *setup.keys.source() {
            KeySource::Numbered(count) => Some(count as u64),
            _ => None,
        };
        let has_usual_keys = Setup::usual_keys(settings.circle).as_ref() == Ok(&setup.keys);
        let has_places =
            matches!(setup.keys.source(), KeySource::Listed(_)) && !setup.keys.by_hand().is_empty();
        Self {
            placed_keys: has_places.then(|| Places::of(setup)),
            clustered: setup.is_clustered().then_some(true),
            numbered_keys: if has_usual_keys { None } else { numbered_keys },
            tags: (fresh.as_ref().map(tags) != Some(tags(cluster))).then(|| tags(cluster)),
            slots_guessed: (slots.is_some() && cluster.guesses_slots()).then_some(true),
            keys_presumed: setup.keys.is_presumed().then_some(true),
            dormant: Dormant::of(settings),
            ..Self::of_list(NodeSpec::list(cluster), settings, slots)
        }
    }

    /// Takes the list of nodes out, for a file of their own.
    pub fn without_nodes(self) -> Self {
        Self { nodes: None, ..self }
    }
}

fn tags(cluster: &Cluster) -> Vec<(String, usize)> {
    cluster.nodes().map(|(_, node)| (node.tag().to_owned(), node.seat())).collect()
}
