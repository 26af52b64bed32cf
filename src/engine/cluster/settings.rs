use crate::engine::{Error, HashFn, KeyHash, Result};

/// A way to decide which node owns a key.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[cfg_attr(feature = "app", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "app", serde(rename_all = "kebab-case"))]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Scheme {
    /// Consistent hashing with `vnodes × weight` points a node.
    #[default]
    Ring,
    /// `hash % N` over the nodes that are up.
    Modulo,
    /// The Jedis-style Java sample: 160 points a node, named by list position.
    JavaFnv,
    /// libmemcached's weighted ketama.
    Ketama,
    /// twemproxy's ketama, with its default key hash.
    Twemproxy,
    /// nginx's `hash … consistent`.
    Nginx,
    /// Redis Cluster's 16,384 slots.
    Redis,
    /// Jump consistent hash.
    Jump,
    /// Weighted rendezvous (highest random weight) hashing.
    Rendezvous,
    /// Maglev's lookup table.
    Maglev,
    /// The ring with bounded loads.
    Bounded,
}

/// Something that only some schemes can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Feature {
    /// A chosen number of points a node.
    #[strum(to_string = "a virtual-node count")]
    Vnodes,
    /// Weights other than 1.
    #[strum(to_string = "a weight")]
    Weights,
    /// More than one copy of a key.
    #[strum(to_string = "a replica count")]
    Replicas,
    /// A chosen hash function.
    #[strum(to_string = "a choice of hash")]
    Hash,
    /// A placement that changes with the seed.
    #[strum(to_string = "a seed")]
    Seed,
    /// A cap on each node's load.
    #[strum(to_string = "a load factor")]
    Factor,
    /// A chosen size of lookup table.
    #[strum(to_string = "a table size")]
    TableSize,
}

impl Scheme {
    /// Whether the scheme honours a setting.
    pub fn supports(self, feature: Feature) -> bool {
        use Scheme::*;
        match feature {
            Feature::Vnodes => matches!(self, Ring | Bounded),
            Feature::Weights => !matches!(self, JavaFnv | Redis | Jump | Maglev),
            Feature::Replicas => matches!(self, Ring | Rendezvous),
            Feature::Hash => !matches!(self, JavaFnv | Ketama | Twemproxy | Nginx | Redis),
            Feature::Seed => matches!(self, Ring | Bounded | Rendezvous | Maglev),
            Feature::Factor => self == Bounded,
            Feature::TableSize => self == Maglev,
        }
    }

    /// Refuses a setting that the scheme would not honour.
    pub fn require(self, feature: Feature) -> Result<()> {
        if self.supports(feature) { Ok(()) } else { Err(Error::Unsupported(self, feature)) }
    }
}

/// The `c` of bounded loads. It is held in millionths, so that ⌈1.1 × 100 / 10⌉ is 11 and not
/// the 12 of floating point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Factor(u32);

impl Factor {
    const ONE: u32 = 1_000_000;

    /// A factor from 1 to 100.
    pub fn new(value: f64) -> Result<Self> {
        let valid = (1.0..=100.0).contains(&value);
        valid.then(|| Self((value * f64::from(Self::ONE)).round() as u32)).ok_or(Error::Factor)
    }

    /// The factor as a number.
    pub fn get(self) -> f64 {
        f64::from(self.0) / f64::from(Self::ONE)
    }

    /// ⌈c × keys × weight / total weight⌉: the most keys that a node may hold.
    pub fn capacity(self, keys: u64, weight: u32, total_weight: u64) -> u64 {
        let scaled = u128::from(self.0) * u128::from(keys) * u128::from(weight);
        scaled.div_ceil(u128::from(Self::ONE) * u128::from(total_weight.max(1))) as u64
    }
}

/// Everything besides the node list that decides a placement.
///
/// A setting that the scheme does not [support](Scheme::supports) lies dormant until the scheme
/// changes, except that `replicas` above 1 is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The scheme; `ring` by default.
    pub scheme: Scheme,
    /// The hash of keys and of point labels; XXH3 by default.
    pub hash: HashFn,
    /// Points for each unit of weight; 8 by default.
    pub vnodes: u32,
    /// Each seed gives another ring; 0 by default.
    pub seed: u64,
    /// Copies of each key, the first included; 1 by default.
    pub replicas: u32,
    /// The cap of `bounded`; 1.25 by default.
    pub factor: Factor,
    /// Entries in Maglev's table, a prime; 65,537 by default.
    pub table_size: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scheme: Scheme::Ring,
            hash: HashFn::Xxh3,
            vnodes: 8,
            seed: 0,
            replicas: 1,
            factor: Factor(1_250_000),
            table_size: 65_537,
        }
    }
}

impl Settings {
    /// How keys are hashed under these settings.
    pub fn key_hash(&self) -> KeyHash {
        match self.scheme {
            Scheme::JavaFnv => KeyHash::Java,
            Scheme::Ketama => KeyHash::Plain(HashFn::Md5),
            Scheme::Twemproxy => KeyHash::Twemproxy,
            Scheme::Nginx => KeyHash::Plain(HashFn::Crc32),
            Scheme::Redis => KeyHash::RedisSlot,
            _ => KeyHash::Plain(self.hash),
        }
    }
}
