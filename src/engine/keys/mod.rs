//! Choose the keys to count.
//!
//! [`Keys`] are generated, or collected by a [`KeysBuilder`]. A cluster's [`KeyHash`] gives each a
//! [`Position`]. [`HashedKeys`] keeps those, so that many counts can share one hashing.
//!
//! ```
//! use ringlab::engine::{Census, Cluster, KeysBuilder, Progress, Settings};
//!
//! let mut keys = KeysBuilder::default();
//! for key in ["/", "/cart", "/"] {
//!     keys.push(key.as_bytes(), 1)?;
//! }
//! let cluster = Cluster::lettered(3, Settings::default())?;
//! let progress = Progress::new();
//! let hashed = keys.finish()?.hashed(cluster.key_hash(), &progress)?;
//!
//! let census = Census::new(&cluster, &hashed, &progress)?;
//! assert_eq!(census.loads().iter().sum::<u64>(), 2);
//! assert_eq!(census.requests().map(|each| each.iter().sum()), Some(3));
//! # Ok::<(), ringlab::engine::Error>(())
//! ```

pub(super) mod builder;
pub(super) mod crc32;
pub(super) mod hash;
pub(super) mod hashed;
pub(super) mod key_hash;
pub(super) mod label;
pub(super) mod list;
pub(super) mod mix;
pub(super) mod pool_hash;
pub(super) mod set;
pub(super) mod sorted;

pub use builder::KeysBuilder;
pub use hash::{HashFn, Position};
pub use hashed::HashedKeys;
pub use key_hash::{KeyHash, hash_tag, is_whole_number};
pub use list::KeyList;
pub use pool_hash::PoolHash;
pub use set::{KeySource, Keys};
