//! Count each node's load, and exactly what a change moves.
//!
//! A [`Census`] has the loads and their [`Balance`]. A [`Migration`] has a [`Shift`] for each node,
//! and the [`Flow`]s between them.
//!
//! ```
//! use ringlab::engine::{Census, Cluster, Keys, Settings};
//!
//! let keys = Keys::generated(10_000)?;
//! let mut cluster = Cluster::lettered(5, Settings::default())?;
//! let ring = Census::count(&cluster, &keys)?;
//! let modulo = Census::count(&cluster.as_modulo(), &keys)?;
//! assert_eq!(ring.loads(), [1229, 2204, 2738, 1620, 2209]);
//!
//! cluster.kill("C")?;
//! let migration = ring.moves_to(&cluster)?;
//! assert_eq!((migration.moved, migration.needless_moves()), (2738, Some(0)));
//! let migration = modulo.moves_to(&cluster.as_modulo())?;
//! assert_eq!((migration.moved, migration.needless_moves()), (7987, Some(5938)));
//! # Ok::<(), ringlab::engine::Error>(())
//! ```
//!
//! With replicas, the order in which nodes go matters. An [`Outage`] records it, [`Holdings`] follows
//! the copies through it, and [`Losses`] carries what was lost from one outage to the next.

pub(super) mod balance;
pub(super) mod census;
pub(super) mod copies;
mod expected;
mod fates;
pub(super) mod holdings;
mod last_copies;
mod ledger;
pub(super) mod losses;
pub(super) mod migration;
pub(super) mod outage;
mod stretches;

pub use balance::Balance;
pub use census::Census;
pub use copies::Copies;
pub use holdings::{Holdings, Whereabouts};
pub use losses::Losses;
pub use migration::{Flow, Migration, Shift, ShiftId};
pub use outage::Outage;
