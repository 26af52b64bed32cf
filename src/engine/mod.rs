//! Consistent hashing, exactly and fast, with no terminal, clock or I/O.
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
//! Each task has a module, with an example. Every name can also be imported from here.
//!
//! | to | see |
//! |---|---|
//! | describe a cluster, and kill, add or weigh its nodes | [`cluster`] |
//! | find a key's node and replicas, under any [`Scheme`] | [`placement`] |
//! | generate keys, or bring your own | [`keys`] |
//! | count loads, and see what a change moves | [`counting`] |
//! | sweep virtual nodes, compare schemes, simulate a cache | [`experiments`] |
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

pub mod cluster;
pub mod counting;
mod error;
pub mod experiments;
pub mod keys;
mod limits;
pub mod placement;
mod progress;
pub(crate) mod threads;

pub use cluster::*;
pub use counting::*;
pub use error::{Error, Result};
pub use experiments::*;
pub use keys::*;
pub use limits::Limit;
pub use placement::*;
pub use progress::Progress;
