//! Consistent hashing, exactly and fast, with no terminal, clock or I/O.
//!
//! A [`Cluster`] is a list of nodes and the [`Settings`] that place keys on them. A [`Placement`]
//! answers look-ups. A [`Census`] adds the exact load of each node for a set of [`Keys`], and
//! gives the [`Migration`] to any other cluster. All of this works for every [`Scheme`].
//!
//! # Find a key's node
//!
//! ```
//! use ringlab::engine::{Cluster, Node, Placement, Scheme, Settings};
//!
//! let nodes = (7001..=7006).map(|port| Node::new(format!("127.0.0.1:{port}")));
//! let cluster = Cluster::new(nodes, Settings { scheme: Scheme::JavaFnv, ..Settings::default() })?;
//! let placement = Placement::new(&cluster)?;
//!
//! let node = placement.node("太阳").expect("a node is up");
//! assert_eq!(node.name, "127.0.0.1:7004");
//! # Ok::<(), ringlab::engine::Error>(())
//! ```
//!
//! # Count loads, and see what a failure moves
//!
//! ```
//! use ringlab::engine::{Census, Cluster, Keys, Progress, Settings};
//!
//! let progress = Progress::new();
//! let mut cluster = Cluster::lettered(5, Settings::default())?;
//! let keys = Keys::generated(10_000)?.hashed(cluster.key_hash(), &progress)?;
//! let ring = Census::new(&cluster, &keys, &progress)?;
//! let modulo = Census::new(&cluster.as_modulo(), &keys, &progress)?;
//! assert_eq!(ring.loads(), [1229, 2204, 2738, 1620, 2209]);
//!
//! cluster.kill("C")?;
//! let (_, migration) = ring.migrate(&cluster, &keys, &progress)?;
//! assert_eq!((migration.moved, migration.needless_moves()), (2738, Some(0)));
//! let (_, migration) = modulo.migrate(&cluster.as_modulo(), &keys, &progress)?;
//! assert_eq!((migration.moved, migration.needless_moves()), (7987, Some(5938)));
//! # Ok::<(), ringlab::engine::Error>(())
//! ```
//!
//! # Find a key's replicas
//!
//! ```
//! use ringlab::engine::{Cluster, Placement, Settings};
//!
//! let cluster = Cluster::lettered(5, Settings { replicas: 3, ..Settings::default() })?;
//! let placement = Placement::new(&cluster)?;
//!
//! let nodes = placement.replicas("user:42");
//! assert_eq!((nodes.len(), Some(nodes[0])), (3, placement.node("user:42")));
//! # Ok::<(), ringlab::engine::Error>(())
//! ```
//!
//! # Run an experiment
//!
//! [`Sweep`] measures balance against the number of virtual nodes, [`CacheSim`] puts a database
//! behind the nodes, [`Survey`] asks clients that disagree, [`Holdings`] follows replicas through an
//! [`Outage`], and [`Comparison`] tries every scheme. Each is repeatable from the seed.
//!
//! # Features
//!
//! With `default-features = false` the crate is this module alone. The `serde` feature adds
//! `Serialize` and `Deserialize` to [`Settings`], [`Node`] and the types that they hold. The
//! `threads` feature shares long work among the cores, with the same results.
//!
//! # Costs
//!
//! Keys are hashed and sorted once, into [`HashedKeys`]. For a scheme with [`Arcs`], a load is then
//! a difference of ranks and a migration is a merge of two sets of arcs, so a change costs in
//! proportion to the points. The other schemes need a pass over the keys, which a [`Progress`] can
//! watch and cancel. Input past a [`Limit`] is refused before anything is allocated.

#![deny(missing_docs, clippy::missing_errors_doc, clippy::missing_panics_doc)]

mod cluster;
mod counting;
mod error;
mod experiments;
mod keys;
mod limits;
mod placement;
mod progress;
pub(crate) mod threads;

pub use cluster::Cluster;
pub use cluster::node::{Listed, Node, NodeId, letter_name};
pub use cluster::settings::{Factor, Settings};
pub use cluster::slots::{SLOTS, SlotTable, Standby};
pub use counting::balance::Balance;
pub use counting::census::Census;
pub use counting::copies::Copies;
pub use counting::holdings::{Holdings, Whereabouts};
pub use counting::losses::Losses;
pub use counting::migration::{Flow, Migration, Shift, ShiftId};
pub use counting::outage::Outage;
pub use error::{Error, Result};
pub use experiments::cache::{Burden, CacheSim, Outcome, Second};
pub use experiments::chord::{Chord, ChordError, Finger, Hops, Member};
pub use experiments::clients::{Audience, Client, Survey};
#[cfg(feature = "screen")]
pub(crate) use experiments::compare::Hashings;
pub use experiments::compare::{Comparison, Score};
pub use experiments::failures::Failure;
pub use experiments::luck::Luck;
pub use experiments::sweep::{Percentiles, Sweep, SweepRow};
pub use experiments::traffic::Traffic;
pub use keys::builder::KeysBuilder;
pub use keys::hash::{HashFn, Position};
pub use keys::hashed::HashedKeys;
pub use keys::key_hash::{KeyHash, hash_tag, is_whole_number};
pub use keys::list::KeyList;
pub use keys::pool_hash::PoolHash;
pub use keys::set::{KeySource, Keys};
pub use limits::Limit;
pub use placement::Placement;
pub use placement::arcs::{Arcs, Span};
pub use placement::ring::{Point, Ring};
pub use placement::schemes::jump::jumps;
pub use placement::schemes::{Feature, Scheme, WhenDown};
pub use placement::trace::{Route, Stop, Trace};
pub use progress::Progress;
