use super::{Feature, Limit, Scheme};

/// Why the engine refused. A refused edit leaves the cluster as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Two nodes would have the same name.
    #[error("duplicate name: there is already a node called \"{0}\"")]
    DuplicateName(String),
    /// The name is empty, or is `-`, which stands for "no owner".
    #[error("a node needs a name, and \"-\" is kept for \"no owner\"")]
    NoName,
    /// No node has this name.
    #[error("there is no node called \"{0}\"")]
    UnknownNode(String),
    /// The node to kill is down.
    #[error("\"{0}\" is already down")]
    AlreadyDown(String),
    /// The node to revive is up.
    #[error("\"{0}\" is already up")]
    AlreadyUp(String),
    /// An old Redis master cannot be revived, because it is not known which node took its slots.
    #[error(
        "the dump cannot tell which node took the slots of \"{0}\", and so whose replica it would be"
    )]
    UnknownMaster(String),
    /// A count that starts at 1 was given as 0.
    #[error("{0} must be a whole number from 1 up")]
    Zero(Feature),
    /// The request would pass one of the stated limits.
    #[error("over the limit of {0}")]
    Over(Limit),
    /// The scheme cannot honour a setting.
    #[error("the {0} scheme does not support {1}")]
    Unsupported(Scheme, Feature),
    /// Redis Cluster cannot be created with fewer than three masters.
    #[error("a Redis Cluster needs at least 3 masters")]
    TooFewMasters,
    /// A slot is past the last one or is given twice, or the table is not one for these nodes.
    #[error("a slot table needs an entry for each node, and each slot once and below 16,384")]
    SlotTable,
    /// The tags or seats are not one for each node, or one is given twice or is not valid.
    #[error(
        "each node needs a tag of one to three letters or digits, and a seat below 8,192, that no other has"
    )]
    Tags,
    /// The hash does not reach the stretch of the circle that clustered keys are picked from.
    #[error("this hash puts no keys in the circle's second eighth, so none can be clustered there")]
    CannotCluster,
    /// Maglev's table size is not a prime, or is smaller than the number of nodes.
    #[error("the Maglev table size must be a prime no smaller than the node count; {0} is not")]
    TableSize(u32),
    /// The size of a small circle is outside 2 to 2^32.
    #[error("a circle has from 2 to 4,294,967,296 positions")]
    Circle,
    /// A position, as it was written, is not on the circle, whose last position is given.
    #[error("the position {0} is off the circle, which runs from 0 to {1}")]
    OffCircle(String, u64),
    /// The load factor is outside 1 to 100.
    #[error("the load factor must be a number from 1 to 100")]
    Factor,
    /// Bounded loads depend on the keys; use [`Census::new`](super::Census::new).
    #[error("the bounded scheme places a whole key set, so it needs the keys")]
    NeedsKeys,
    /// The keys were hashed for another scheme, or are not the keys that were counted before.
    #[error("these keys are not the ones that this cluster was counted with or hashes to")]
    WrongKeys,
    /// No count of virtual nodes within the point limit meets the target peak.
    #[error("no virtual-node count within the limit of {} reaches that peak", Limit::Points)]
    PeakOutOfReach,
    /// [`Progress::cancel`](super::Progress::cancel) was called.
    #[error("cancelled")]
    Cancelled,
}

/// The engine's result type.
pub type Result<T> = std::result::Result<T, Error>;
