use std::collections::BTreeMap;

use super::edit::Editor;
use crate::app::Start;
use crate::app::snapshot::node_spec::on_circle;
use crate::app::{CommandError, Edit, Refused};
use crate::engine::{
    self, Cluster, Feature, KeySource, Keys, KeysBuilder, Node, Outage, Position, Settings,
};
use crate::exercise::PaperRing;
use crate::input::is_nearly_a_position;

/// What undo restores: the cluster and its keys.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub cluster: Cluster,
    pub keys: Keys,
}

impl Setup {
    /// The default cluster and keys.
    pub const NODES: usize = 5;
    pub const KEYS: u64 = 10_000;
    /// So many keys, or fewer, are drawn by name.
    pub const MOST_NAMES: usize = 40;
    pub const KEYS_IN_A_PAGE: u64 = 10_000_000;
    pub const POINTS_IN_A_PAGE: u64 = 2_000_000;

    pub fn usual() -> Self {
        Start::default().setup(Default::default()).expect("the default cluster is valid")
    }

    /// On a small circle the usual keys are its positions.
    pub fn usual_keys(circle: Option<u64>) -> engine::Result<Keys> {
        circle.map_or(Keys::generated(Self::KEYS), |size| Keys::numbered(size.min(Self::KEYS)))
    }

    /// An exercise's ring and keys.
    pub fn of_paper(ring: &PaperRing, keys: &[u32], settings: Settings) -> engine::Result<Self> {
        let node = |letter| Node::new(letter).only_at(ring.positions(letter));
        let settings = Settings { circle: Some(ring.size()), vnodes: 1, ..settings };
        let mut list = KeysBuilder::default();
        keys.iter().try_for_each(|key| list.push(key.to_string().as_bytes(), 1))?;
        let cluster = Cluster::new(ring.nodes().into_iter().map(node), settings)?;
        Ok(Self { cluster, keys: list.finish()? })
    }

    /// Carries out edits in order, and returns what they did to the nodes on the way.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<Outage, Refused> {
        let mut outage = Outage::new(&self.cluster);
        let mut editor = Editor::new(&self.cluster);
        let mut index = 0;
        for together in Edit::groups(edits) {
            let blame = |error: CommandError| error.at(index);
            editor.apply(together, &mut self.cluster).map_err(|error| blame(error.into()))?;
            // Only additions come in groups, and they leave the keys alone.
            self.edit_keys(&together[0]).map_err(blame)?;
            if self.cluster.settings().circle == outage.start().settings().circle {
                outage.then(&self.cluster);
            } else {
                // A new circle starts afresh.
                outage = Outage::new(&self.cluster);
            }
            index += together.len();
        }
        let last = edits.len().saturating_sub(1);
        editor.finish(&mut self.cluster).map_err(|error| CommandError::from(error).at(last))?;
        outage.then(&self.cluster);
        self.check_room().map_err(|error| error.at(last))?;
        Ok(outage)
    }

    /// In a web page, refuses more than a phone's tab can be trusted to hold.
    pub fn check_room(&self) -> Result<(), CommandError> {
        if !cfg!(target_family = "wasm") {
            return Ok(());
        }
        let cluster = &self.cluster;
        let settings = cluster.settings();
        let points = if settings.scheme.supports(Feature::TableSize) {
            settings.table_size.into()
        } else if settings.scheme.supports(Feature::Vnodes) {
            cluster.nodes().map(|(_, node)| node.points(settings.vnodes)).sum()
        } else if settings.scheme.supports(Feature::PlainHash) {
            160 * cluster.listed_weight()
        } else {
            0
        };
        if self.keys.len() as u64 > Self::KEYS_IN_A_PAGE || points > Self::POINTS_IN_A_PAGE {
            return Err(CommandError::TooMuchForAPage);
        }
        Ok(())
    }

    /// The cluster has had the edit already.
    fn edit_keys(&mut self, edit: &Edit) -> Result<(), CommandError> {
        let count = self.keys.len() as u64;
        let is_named = matches!(self.keys.source(), KeySource::Numbered(_) | KeySource::Listed(_));
        match *edit {
            Edit::Key(ref name, position) => self.place_keys([(name.clone(), position)]),
            Edit::Names(ref names) => {
                let mut list = KeysBuilder::default();
                names.iter().try_for_each(|name| list.push(name.as_bytes(), 1))?;
                self.keys = list.finish()?;
                Ok(())
            }
            Edit::Keys(count) => self.generate(count, self.is_clustered()),
            Edit::Clustered(true) => self.generate(count, true),
            Edit::Clustered(false) if !is_named => self.generate(count, false),
            Edit::Circle(_) if !self.has_own_keys() => {
                self.keys = Self::usual_keys(self.cluster.settings().circle)?;
                Ok(())
            }
            // Keys cluster under one hash only, so whatever may have changed the hash needs other keys.
            _ if self.is_clustered() => self.generate(count, true),
            _ => Ok(()),
        }
    }

    /// Adds keys at positions of a small circle. One that is there already is moved.
    pub fn place_keys(
        &mut self,
        keys: impl IntoIterator<Item = (String, u32)>,
    ) -> Result<(), CommandError> {
        let size = self.cluster.settings().circle.ok_or(CommandError::NeedsSmallCircle)?;
        Self::check_can_place(&self.keys)?;
        let mut placed = vec![];
        for (name, position) in keys {
            placed.push((name, Position(on_circle(position.into(), size)?).widened(size)));
        }
        self.keys = self.keys.with_placed(&placed, self.cluster.key_hash())?;
        Ok(())
    }

    /// Generated keys are all written out once one is placed among them, so they must be few.
    pub(in crate::app) fn check_can_place(keys: &Keys) -> Result<(), CommandError> {
        let is_list = matches!(keys.source(), KeySource::Listed(_));
        if !is_list && keys.len() as u64 > Self::KEYS {
            return Err(CommandError::NeedsSmallCircle);
        }
        Ok(())
    }

    /// On a small circle, reads a listed `apple@14` as the key `apple`, at 14.
    pub fn place_listed_keys(&mut self) -> Result<(), CommandError> {
        if self.cluster.settings().circle.is_none() {
            return Ok(());
        }
        let KeySource::Listed(list) = self.keys.source() else { return Ok(()) };
        let mut named = KeysBuilder::default();
        let mut placed = BTreeMap::new();
        for (key, requests) in list.iter() {
            check_key_on_circle(key)?;
            let Some((name, position)) = str::from_utf8(key).ok().and_then(placed_key) else {
                named.push(key, requests)?;
                continue;
            };
            named.push(name.as_bytes(), requests)?;
            if *placed.entry(name.to_owned()).or_insert(position) != position {
                return Err(CommandError::TwoPlaces(name.into()));
            }
        }
        if !placed.is_empty() {
            self.keys = named.finish()?;
            self.place_keys(placed)?;
        }
        Ok(())
    }

    pub fn is_clustered(&self) -> bool {
        matches!(self.keys.source(), KeySource::Clustered(..))
    }

    /// Keys that were placed by hand belong to their circle, and are replaced as freely as generated ones.
    pub fn has_own_keys(&self) -> bool {
        matches!(self.keys.source(), KeySource::Listed(_)) && self.keys.by_hand().is_empty()
    }

    /// Whether any point or key stands where a lesson put it, and not where it hashes.
    pub fn is_placed(&self) -> bool {
        let points = self.cluster.scheme().supports(Feature::Positions)
            && self.cluster.nodes().any(|(_, node)| !node.placed.is_empty());
        // On a small circle that goes without saying.
        self.cluster.settings().circle.is_none() && (points || !self.keys.by_hand().is_empty())
    }

    fn generate(&mut self, count: u64, clustered: bool) -> Result<(), CommandError> {
        // A few names are soon typed again, but a file's keys may be the point of the whole session.
        if self.has_own_keys() && (clustered || self.keys.len() > Self::MOST_NAMES) {
            return Err(CommandError::OwnKeys);
        }
        self.keys = if clustered {
            Keys::clustered(count, self.cluster.key_hash())?
        } else {
            Keys::generated(count)?
        };
        Ok(())
    }
}

/// The name and the position in `apple@14`.
pub fn placed_key(key: &str) -> Option<(&str, u32)> {
    let (name, position) = key.rsplit_once('@')?;
    let is_placed = !name.is_empty() && engine::is_whole_number(position.as_bytes());
    is_placed.then(|| (name, position.parse().unwrap_or(u32::MAX)))
}

/// Refuses a key that would be hashed as text, and was plainly meant as a position: `23,`, or `apple@D`.
pub fn check_key_on_circle(key: &[u8]) -> Result<(), CommandError> {
    let Ok(key) = str::from_utf8(key) else { return Ok(()) };
    let is_domain = |text: &str| text.contains('.') && text.ends_with(char::is_alphabetic);
    match key.rsplit_once('@') {
        Some((_, after)) if placed_key(key).is_none() && !is_domain(after) => {
            Err(CommandError::NotAPosition(key.into()))
        }
        None if is_nearly_a_position(key) => Err(CommandError::NearlyAPosition(key.into())),
        _ => Ok(()),
    }
}
