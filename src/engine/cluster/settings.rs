use crate::engine::{Error, HashFn, KeyHash, PoolHash, Result, Scheme, WhenDown};

/// The `c` of bounded loads. It is held in millionths, so that ⌈1.1 × 100 / 10⌉ is 11 and not
/// the 12 of floating point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "f64", into = "f64"))]
pub struct Factor(u32);

impl Factor {
    const ONE: u32 = 1_000_000;

    /// A factor from 1 to 100.
    ///
    /// # Errors
    ///
    /// [`Error::Factor`] for any other number.
    pub fn new(value: f64) -> Result<Self> {
        let valid = (1.0..=100.0).contains(&value);
        if !valid {
            return Err(Error::Factor);
        }
        Ok(Self((value * f64::from(Self::ONE)).round() as u32))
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

impl TryFrom<f64> for Factor {
    type Error = Error;

    fn try_from(value: f64) -> Result<Self> {
        Self::new(value)
    }
}

impl From<Factor> for f64 {
    fn from(factor: Factor) -> Self {
        factor.get()
    }
}

/// Everything besides the node list that decides a placement.
///
/// A setting that the scheme does not [support](Scheme::supports) lies dormant until the scheme
/// changes, except that `replicas` above 1 and a `circle` are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
pub struct Settings {
    /// The scheme; `ring` by default.
    pub scheme: Scheme,
    /// The hash of keys and of point labels; XXH3 by default.
    pub hash: HashFn,
    /// `ring` and `modulo`: the size of a [small circle](KeyHash::Small), from 2 to 2^32. Other
    /// schemes refuse one.
    pub circle: Option<u64>,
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
    /// Whether `ketama` and `twemproxy` drop a server that is down from the ring. By default they
    /// do not: nothing moves, and its keys fail.
    pub eject: bool,
    /// `twemproxy`: the pool's key hash.
    pub pool_hash: PoolHash,
    /// `twemproxy`: the two bytes between which the hashed part of a key stands.
    pub hash_tag: Option<[u8; 2]>,
    /// `twemproxy`: `distribution: modula`, a remainder in place of the ring.
    pub modula: bool,
    /// `nginx`: `hash` without `consistent`, a remainder in place of the ring.
    pub plain_hash: bool,
    /// `nginx`: the upstream has `backup` servers, which take the requests in turn once no node is up.
    pub backups: bool,
    /// `java-fnv`: labels hold the server's name, and not its place in the list.
    pub named_labels: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scheme: Scheme::Ring,
            hash: HashFn::Xxh3,
            circle: None,
            vnodes: 8,
            seed: 0,
            replicas: 1,
            factor: Factor(1_250_000),
            table_size: 65_537,
            eject: false,
            pool_hash: PoolHash::default(),
            hash_tag: None,
            modula: false,
            plain_hash: false,
            backups: false,
            named_labels: false,
        }
    }
}

impl Settings {
    /// The defaults on a small circle, where each node has one point; or else the usual ones.
    pub fn on_circle(circle: Option<u64>) -> Self {
        let usual = Self::default();
        Self { circle, vnodes: circle.map_or(usual.vnodes, |_| 1), ..usual }
    }

    /// Settings under which any list of nodes within the limits makes a cluster.
    #[doc(hidden)]
    pub fn for_any_list() -> Self {
        Self { scheme: Scheme::Modulo, ..Self::default() }
    }

    /// How keys are hashed under these settings.
    pub fn key_hash(&self) -> KeyHash {
        (self.scheme.description().key_hash)(self)
    }

    /// Whether the two place a key's first copy alike on nodes that are all up. A setting that
    /// lies dormant counts too, so that the answer does not depend on the scheme.
    pub fn is_same_rule(&self, other: &Self) -> bool {
        *self
            == Self { replicas: self.replicas, eject: self.eject, backups: self.backups, ..*other }
    }

    /// Whether requests are still served when no node is up.
    pub fn falls_back(&self) -> bool {
        self.backups && self.when_down() == WhenDown::KeysMoveOrRoundRobin
    }

    /// What becomes of a node's keys while it is down.
    pub fn when_down(&self) -> WhenDown {
        (self.scheme.description().when_down)(self)
    }
}
