//! Ask what takes many placements, or a simulation, to answer. Each is repeatable from the seed.
//!
//! | question | start from | what it gives |
//! |---|---|---|
//! | How many virtual nodes are enough? | [`Sweep`] | a [`SweepRow`] for each count |
//! | Was this ring lucky? | [`Luck`] | its peak among those of other seeds |
//! | Which scheme moves least? | [`Comparison`] | a [`Score`] for each |
//! | What does a failure do to the database? | [`CacheSim`], with some [`Traffic`] | for each [`Second`], an [`Outcome`] and each node's [`Burden`] |
//! | What if clients disagree? | [`Survey`] of an [`Audience`] | where each [`Client`] sends a key |
//! | Which single failure is worst? | [`Census::failures`](crate::engine::Census::failures) | a [`Failure`] for each node or zone |
//! | How does Chord find a key? | [`Chord`] | each [`Member`]'s [`Finger`]s, and the [`Hops`] |
//!
//! ```
//! use ringlab::engine::{Cluster, Comparison, Keys, Progress, Scheme, Settings};
//!
//! let before = Cluster::lettered(5, Settings::default())?;
//! let mut after = before.clone();
//! after.kill("C")?;
//! let keys = Keys::generated(10_000)?;
//!
//! let mut comparison = Comparison::new(&before, &after, &keys);
//! let mut moved = |scheme| comparison.score(scheme, &Progress::new()).map(|score| score.moved);
//! assert_eq!((moved(Scheme::Ring)?, moved(Scheme::Modulo)?), (2738, 7987));
//! # Ok::<(), ringlab::engine::Error>(())
//! ```

pub(super) mod cache;
pub(super) mod chord;
pub(super) mod clients;
pub(super) mod compare;
pub(super) mod failures;
mod growing;
pub(super) mod luck;
pub(super) mod sweep;
pub(super) mod traffic;

pub use cache::{Burden, CacheSim, Outcome, Second};
pub use chord::{Chord, ChordError, Finger, Hops, Member};
pub use clients::{Audience, Client, Survey};
#[cfg(feature = "screen")]
pub(crate) use compare::Hashings;
pub use compare::{Comparison, Score};
pub use failures::Failure;
pub use luck::Luck;
pub use sweep::{Percentiles, Sweep, SweepRow};
pub use traffic::Traffic;
