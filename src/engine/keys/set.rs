//! Key sets: generated, clustered, listed or placed by hand.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::hash::Position;
use super::key_hash::KeyHash;
use super::label::Label;
use super::list::KeyList;
use crate::engine::{Error, Limit, Progress, Result, threads};

/// A set of distinct keys. Generated keys take no memory, and a clone is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keys(KeySource);

/// Where a set of keys comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeySource {
    /// `key:0`, `key:1`, … up to this count.
    Generated(usize),
    /// `0`, `1`, … up to this count, for a small circle.
    Numbered(usize),
    /// The first so many of `key:0`, `key:1`, … that this hash puts in the circle's second eighth.
    Clustered(usize, KeyHash),
    /// Keys of the caller's own.
    Listed(Arc<KeyList>),
    /// Names with hand-picked positions on a circle of 2^32, for textbook figures.
    Placed(Arc<[(String, Position)]>),
}

impl Keys {
    /// `key:0` … `key:count-1`.
    ///
    /// # Errors
    ///
    /// [`Error::Over`] past the limit on keys.
    pub fn generated(count: u64) -> Result<Self> {
        Limit::Keys.check(count)?;
        Ok(Self(KeySource::Generated(count as usize)))
    }

    /// `0` … `count-1`.
    ///
    /// # Errors
    ///
    /// [`Error::Over`] past the limit on keys.
    pub fn numbered(count: u64) -> Result<Self> {
        Limit::Keys.check(count)?;
        Ok(Self(KeySource::Numbered(count as usize)))
    }

    /// Real keys whose hashes all fall between 1/8 and 1/4 of the way round the circle.
    ///
    /// # Errors
    ///
    /// [`Error::Over`] past the limit on keys, and [`Error::CannotCluster`].
    pub fn clustered(count: u64, hash: KeyHash) -> Result<Self> {
        Limit::Keys.check(count)?;
        let mut label = Label::new("key:", 0);
        if !(0..1_000_000).any(|_| label.next(|key| is_in_cluster(key, hash))) {
            return Err(Error::CannotCluster);
        }
        Ok(Self(KeySource::Clustered(count as usize, hash)))
    }

    /// Keys at hand-picked positions. A name that is given twice keeps its first position.
    pub fn placed(keys: impl IntoIterator<Item = (String, Position)>) -> Self {
        Self(KeySource::Placed(by_name(keys)))
    }

    /// These keys, and some more at hand-picked positions. One that is here already is moved. A
    /// caller's own list keeps its order and its requests; any other keys become
    /// [placed](Self::placed), where `hash` has them.
    ///
    /// # Errors
    ///
    /// [`Error::Over`] past the limit on keys.
    pub fn with_placed(&self, keys: &[(String, Position)], hash: KeyHash) -> Result<Self> {
        let KeySource::Listed(list) = &self.0 else {
            let known = self.sample(self.len()).into_iter().map(|key| {
                let position = self.position(&key, hash).widened(hash.circle());
                (String::from_utf8_lossy(&key).into_owned(), position)
            });
            return Ok(Self::placed(keys.iter().cloned().chain(known)));
        };
        let mut list = KeyList::clone(list);
        list.by_hand = by_name(keys.iter().chain(&*list.by_hand).cloned());
        let mut unlisted = BTreeSet::from_iter(keys.iter().map(|(name, _)| name.as_bytes()));
        for (key, _) in list.iter() {
            unlisted.remove(key);
        }
        for key in unlisted {
            list.push(key, 1);
        }
        Limit::Keys.check(list.iter().len() as u64)?;
        Ok(Self::listed(list))
    }

    /// The keys that stand at hand-picked positions on a circle of 2^32, in order of name.
    #[inline]
    pub fn by_hand(&self) -> &[(String, Position)] {
        match &self.0 {
            KeySource::Placed(keys) => keys,
            KeySource::Listed(list) => &list.by_hand,
            KeySource::Generated(_) | KeySource::Numbered(_) | KeySource::Clustered(..) => &[],
        }
    }

    pub(crate) fn listed(list: KeyList) -> Self {
        Self(KeySource::Listed(Arc::new(list)))
    }

    /// Where the keys come from.
    pub fn source(&self) -> &KeySource {
        &self.0
    }

    /// How many keys there are.
    pub fn len(&self) -> usize {
        match &self.0 {
            KeySource::Generated(count)
            | KeySource::Numbered(count)
            | KeySource::Clustered(count, _) => *count,
            KeySource::Listed(list) => list.iter().len(),
            KeySource::Placed(keys) => keys.len(),
        }
    }

    /// The caller's own list, if some of its keys were asked for more than once.
    pub fn with_repeats(&self) -> Option<&KeyList> {
        match &self.0 {
            KeySource::Listed(list) if list.iter().any(|(_, requests)| requests > 1) => Some(list),
            _ => None,
        }
    }

    /// Marks a caller's own list as one whose requests are only taken to reach the cluster, so that
    /// whatever shows them can say so.
    #[must_use]
    #[doc(hidden)]
    pub fn presumed(mut self) -> Self {
        if let KeySource::Listed(list) = &mut self.0 {
            Arc::make_mut(list).is_presumed = true;
        }
        self
    }

    /// Whether they are [`presumed`](Self::presumed).
    #[doc(hidden)]
    pub fn is_presumed(&self) -> bool {
        matches!(&self.0, KeySource::Listed(list) if list.is_presumed)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Where a key falls: where it was placed if it was, or else where it hashes.
    #[inline]
    pub fn position(&self, key: &[u8], hash: KeyHash) -> Position {
        let keys = self.by_hand();
        if let Ok(index) = keys.binary_search_by(|(name, _)| name.as_bytes().cmp(key)) {
            let (_, Position(on_the_whole_circle)) = keys[index];
            return Position(((u64::from(on_the_whole_circle) * hash.circle()) >> 32) as u32);
        }
        hash.position(key)
    }

    /// Visits the keys in order until `visit` breaks, and returns what it broke with.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`].
    pub fn scan<B>(
        &self,
        progress: &Progress,
        mut visit: impl FnMut(&[u8]) -> ControlFlow<B>,
    ) -> Result<Option<B>> {
        let mut done = 0;
        let total = self.len();
        let mut visit = |key: &[u8]| {
            if done % 256 == 0
                && let Err(cancelled) = progress.report(done, total)
            {
                return ControlFlow::Break(Err(cancelled));
            }
            done += 1;
            visit(key).map_break(Ok)
        };
        let mut label = Label::new(self.prefix(), 0);
        let stopped = match &self.0 {
            KeySource::Generated(count) | KeySource::Numbered(count) => {
                (0..*count).try_for_each(|_| label.next(&mut visit))
            }
            KeySource::Clustered(count, hash) => {
                let inside = |key: &[u8]| is_in_cluster(key, *hash);
                std::iter::repeat_with(|| label.next(|key| inside(key).then(|| visit(key))))
                    .flatten()
                    .take(*count)
                    .try_for_each(|flow| flow)
            }
            KeySource::Listed(list) => list.iter().try_for_each(|(key, _)| visit(key)),
            KeySource::Placed(keys) => keys.iter().try_for_each(|(key, _)| visit(key.as_bytes())),
        };
        stopped.break_value().transpose()
    }

    /// Visits every key in order.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`].
    pub fn for_each(&self, progress: &Progress, mut visit: impl FnMut(&[u8])) -> Result<()> {
        let visit = |key: &[u8]| {
            visit(key);
            ControlFlow::<()>::Continue(())
        };
        self.scan(progress, visit).map(drop)
    }

    /// At most `most` keys, evenly spaced through the set. The cost follows `most`, not the set.
    pub fn sample(&self, most: usize) -> Vec<Vec<u8>> {
        let indices = (0..self.len()).step_by(self.len().div_ceil(most.max(1)).max(1)).take(most);
        match &self.0 {
            KeySource::Generated(_) => indices.map(|index| format!("key:{index}").into()).collect(),
            KeySource::Numbered(_) => indices.map(|index| index.to_string().into()).collect(),
            KeySource::Listed(list) => indices.map(|index| list.key(index).into()).collect(),
            KeySource::Placed(keys) => indices.map(|index| keys[index].0.clone().into()).collect(),
            // The hash has already picked these at random, so the first are as good as any.
            KeySource::Clustered(_, hash) => clustered(*hash).take(indices.len()).collect(),
        }
    }

    /// Gives `take` what `work` makes of each key, in order. The work is shared among the cores.
    pub(crate) fn map<T: Send>(
        &self,
        progress: &Progress,
        work: impl Fn(&[u8]) -> T + Send + Sync,
        mut take: impl FnMut(T),
    ) -> Result<()> {
        let part = |indices: Range<usize>| -> Vec<T> {
            if let KeySource::Listed(list) = &self.0 {
                return indices.map(|index| work(list.key(index))).collect();
            }
            let mut label = Label::new(self.prefix(), indices.start as u32);
            indices.map(|_| label.next(&work)).collect()
        };
        match self.0 {
            KeySource::Generated(_) | KeySource::Numbered(_) | KeySource::Listed(_) => {
                threads::in_parts(self.len(), progress, part, |results| {
                    for result in results {
                        take(result);
                    }
                })
            }
            // The first can be found only one after another, and the second are few.
            KeySource::Clustered(..) | KeySource::Placed(_) => {
                self.for_each(progress, |key| take(work(key)))
            }
        }
    }

    /// Fills `positions` with those of the keys from index `first` on, for keys that have an index.
    /// Every run hashes its keys, and in place that is a fifth faster than by `map`.
    pub(super) fn hash_from(&self, first: usize, hash: KeyHash, positions: &mut [u32]) {
        if let KeySource::Listed(list) = &self.0 {
            for (index, position) in (first..).zip(positions) {
                *position = hash.position(list.key(index)).0;
            }
        } else {
            let mut label = Label::new(self.prefix(), first as u32);
            positions.fill_with(|| label.next(|key| hash.position(key).0));
        }
    }

    /// What stands before the number of a generated key.
    fn prefix(&self) -> &'static str {
        if matches!(self.0, KeySource::Numbered(_)) { "" } else { "key:" }
    }
}

/// A name that is given twice keeps its first position.
fn by_name(keys: impl IntoIterator<Item = (String, Position)>) -> Arc<[(String, Position)]> {
    let mut keys = Vec::from_iter(keys);
    keys.sort_by(|(a, _), (b, _)| a.cmp(b));
    keys.dedup_by(|(a, _), (b, _)| a == b);
    keys.into()
}

fn clustered(hash: KeyHash) -> impl Iterator<Item = Vec<u8>> {
    let mut label = Label::new("key:", 0);
    std::iter::repeat_with(move || label.next(|key| is_in_cluster(key, hash).then(|| key.into())))
        .flatten()
}

fn is_in_cluster(key: &[u8], hash: KeyHash) -> bool {
    let eighth = 8 * u64::from(hash.position(key).0) / hash.circle();
    eighth == 1
}
