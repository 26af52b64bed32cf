//! The things that can be done to the state, in the words of a lesson file.

use serde::de::value::EnumAccessDeserializer;
use serde::de::{self, DeserializeSeed, EnumAccess, IntoDeserializer, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use strum::VariantNames;

use crate::app::Start;
use crate::app::{NodeSpec, Zoom};
use crate::engine::{Feature, HashFn, PoolHash, Scheme, Settings};

/// One exact step. Keys become commands, and a list of commands replays a session.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Command {
    Edit(Edit),
    Travel(Travel),
    Show(Show),
}

/// Changes the cluster or its keys, and can be undone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum Edit {
    Add(NodeSpec),
    Kill(String),
    Revive(String),
    Remove(String),
    Weight(String, u32),
    /// The old name, and the new.
    Replace(String, String),
    /// Gives a node exactly these points.
    Move(String, Vec<u32>),
    /// Takes the nodes of another cluster, and the settings that it gives.
    To(Box<Start>),
    /// Starts afresh on a small circle of this size, or with 0 on the usual one.
    Circle(u64),
    Vnodes(u32),
    Seed(u64),
    Hash(HashFn),
    Scheme(Scheme),
    Replicas(u32),
    Factor(f64),
    Eject(bool),
    Distribution(Distribution),
    PoolHash(PoolHash),
    TableSize(u32),
    Keys(u64),
    /// Makes these the keys, as if they were the lines of a key file.
    Names(Vec<String>),
    Clustered(bool),
    /// Makes the points that were placed by hand each node's first ones, so that more can be hashed.
    Loosen,
    /// Puts a key at a position of a small circle.
    Key(String, u32),
}

/// Moves in the history, or ends the change that is on screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum Travel {
    /// Begins again, with another cluster and a clear screen.
    Start(Box<Start>),
    Undo,
    Redo,
    /// Goes back to the first cluster and a clear screen, as one step of undo.
    Reset,
    /// Forgets the last change, so that no panel shows it.
    Settle,
    /// Shows the last change of nodes again, as if a setting had been so before it.
    With(Box<Edit>),
}

/// Decides what is shown of the cluster, and leaves it and its history alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum Show {
    Replay,
    View(View),
    Select(String),
    Trace(String),
    /// Selects a node, and opens the Chord view on its table.
    Fingers(String),
    /// Marks a key on the ring without showing its walk.
    Pin(String),
    Unpin,
    Zoom(Zoom),
    /// Closes the zoom strip, or else the trace, or else Chord.
    Close,
    Highlight(Region),
    Figure(Figure),
    /// Zipf's exponent for the requests; 0 is uniform.
    Skew(f64),
    /// Requests follow the key file's repeats.
    Recorded,
    /// What a node can bear, as a multiple of its fair share of the traffic; 0 is no limit.
    Capacity(f64),
    Clients(u32),
    Stale(u32),
}

impl Command {
    pub fn as_edit(&self) -> Option<&Edit> {
        match self {
            Self::Edit(edit) => Some(edit),
            Self::Travel(_) | Self::Show(_) => None,
        }
    }

    /// The setting of a what-if.
    pub fn as_supposed(&self) -> Option<&Edit> {
        if let Self::Travel(Travel::With(edit)) = self { Some(edit) } else { None }
    }
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<Travel> for Command {
    fn from(travel: Travel) -> Self {
        Self::Travel(travel)
    }
}

impl From<Show> for Command {
    fn from(show: Show) -> Self {
        Self::Show(show)
    }
}

/// A file names a command but not its kind. `serde(untagged)` would try each kind in turn, and lose
/// the cause of an error, so this reads the name and hands the rest to the kind that knows it.
impl<'de> Deserialize<'de> for Command {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Command", &[], ByName)
    }
}

struct ByName;

impl<'de> Visitor<'de> for ByName {
    type Value = Command;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a command")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Command, A::Error> {
        let (name, rest): (String, _) = access.variant()?;
        let named = EnumAccessDeserializer::new(Named(&name, rest));
        if Edit::VARIANTS.contains(&&*name) {
            Edit::deserialize(named).map(Command::Edit)
        } else if Travel::VARIANTS.contains(&&*name) {
            Travel::deserialize(named).map(Command::Travel)
        } else if Show::VARIANTS.contains(&&*name) {
            Show::deserialize(named).map(Command::Show)
        } else {
            let known = [Edit::VARIANTS, Travel::VARIANTS, Show::VARIANTS].concat().join(", ");
            Err(de::Error::custom(format!("unknown variant `{name}`, expected one of {known}")))
        }
    }
}

/// An enum whose variant's name has already been read.
struct Named<'a, V>(&'a str, V);

impl<'de, V: VariantAccess<'de>> EnumAccess<'de> for Named<'_, V> {
    type Error = V::Error;
    type Variant = V;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, V), V::Error> {
        Ok((seed.deserialize(self.0.into_deserializer())?, self.1))
    }
}

/// A real program's variants: the ring or a remainder, in twemproxy's words and in nginx's, and what
/// the Java sample's labels are made from.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Distribution {
    Ketama,
    Modula,
    Consistent,
    Plain,
    Numbered,
    Named,
}

impl Distribution {
    /// There is none under a scheme that has no such choice.
    pub fn of(settings: Settings) -> Option<Self> {
        if settings.scheme.supports(Feature::Pool) {
            Some(if settings.modula { Self::Modula } else { Self::Ketama })
        } else if settings.scheme.supports(Feature::PlainHash) {
            Some(if settings.plain_hash { Self::Plain } else { Self::Consistent })
        } else if settings.scheme.supports(Feature::Labels) {
            Some(if settings.named_labels { Self::Named } else { Self::Numbered })
        } else {
            None
        }
    }

    /// What a scheme must support to have this choice.
    pub fn feature(self) -> Feature {
        match self {
            Self::Ketama | Self::Modula => Feature::Pool,
            Self::Consistent | Self::Plain => Feature::PlainHash,
            Self::Numbered | Self::Named => Feature::Labels,
        }
    }

    /// The settings with it chosen.
    pub fn applied(self, mut settings: Settings) -> Settings {
        match self {
            Self::Ketama | Self::Modula => settings.modula = self == Self::Modula,
            Self::Consistent | Self::Plain => settings.plain_hash = self == Self::Plain,
            Self::Numbered | Self::Named => settings.named_labels = self == Self::Named,
        }
        settings
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::VariantArray,
    VariantNames,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum View {
    #[default]
    Ring,
    Versus,
    Balance,
    Cache,
    Clients,
    Schemes,
    Chord,
}

impl View {
    /// Whether its picture is the ring, on which points can be moved.
    pub fn has_ring(self) -> bool {
        matches!(self, Self::Ring | Self::Chord)
    }

    /// Whether a lecture needs it. The others are behind "More".
    pub fn is_main(self) -> bool {
        matches!(self, Self::Ring | Self::Versus | Self::Balance | Self::Cache)
    }
}

/// A part of the Ring view that a lesson can point at.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    VariantNames,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Region {
    Ring,
    Histogram,
    Details,
}

/// How much of the ring is drawn.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    VariantNames,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Figure {
    /// A number line, with points and pinned keys but no owners.
    Line,
    /// The same, bent into a circle.
    Circle,
    /// The ring with its points and keys, and nothing that says who owns what.
    Blank,
    #[default]
    Full,
    /// The ring with no headline and no bars.
    Bare,
    /// All 2^32 positions, even where the scheme's hash reaches only some.
    Whole,
    /// No circle at all: clients, a row of caches, and a database.
    Site,
}

impl Figure {
    pub fn has_owners(self) -> bool {
        !matches!(self, Self::Line | Self::Circle | Self::Blank)
    }
}
