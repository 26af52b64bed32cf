//! Collecting keys, and merging those that are repeated.

use xxhash_rust::xxh3::xxh3_64;

use super::list::KeyList;
use super::set::Keys;
use crate::engine::{Error, Limit, Result};

/// Repeats are merged whenever the list has doubled, but not before it is this long.
const FIRST_MERGE: usize = 1 << 16;

/// Collects keys of the caller's own. A repeat is the same key, asked for again.
///
/// ```
/// let mut builder = ringlab::engine::KeysBuilder::default();
/// for key in ["a", "b", "a"] {
///     builder.push(key.as_bytes(), 1)?;
/// }
/// assert_eq!(builder.finish()?.len(), 2);
/// # Ok::<(), ringlab::engine::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct KeysBuilder {
    list: KeyList,
    /// The length of the list when its repeats were last merged, and its bytes then.
    merged: (usize, usize),
}

impl KeysBuilder {
    /// Records requests for a key. The empty key, or one asked for 0 times, is skipped.
    ///
    /// # Errors
    ///
    /// [`Error::Over`] past the limit on keys, or on one key's requests.
    pub fn push(&mut self, key: &[u8], requests: u32) -> Result<()> {
        if key.is_empty() || requests == 0 {
            return Ok(());
        }
        let list = &mut self.list;
        list.bytes.extend_from_slice(key);
        list.ends.push(list.bytes.len());
        list.requests.push(requests);
        let most = (2 * self.merged.0).clamp(FIRST_MERGE, Limit::Keys.max() as usize / 20 * 21);
        let most_bytes = (2 * self.merged.1).max(FIRST_MERGE * 64);
        if list.ends.len() > most || list.bytes.len() > most_bytes { self.merge() } else { Ok(()) }
    }

    /// The distinct keys.
    ///
    /// # Errors
    ///
    /// [`Error::Over`] past the limit on keys, or on one key's requests.
    pub fn finish(mut self) -> Result<Keys> {
        self.merge()?;
        Ok(Keys::listed(self.list))
    }

    /// Finds repeats by sorting hashes. A hash table of this size would miss the cache at every key.
    fn merge(&mut self) -> Result<()> {
        let list = &mut self.list;
        let index = |item: u64| item as u32 as usize;
        let mut hashed: Vec<u64> =
            list.iter().zip(0..).map(|((key, _), index)| xxh3_64(key) << 32 | index).collect();
        hashed.sort_unstable();
        for alike in hashed.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|alike| alike.len() > 1)
        {
            alike.sort_by_key(|&item| list.key(index(item)));
            let mut first = index(alike[0]);
            for next in alike[1..].iter().copied().map(index) {
                if list.key(next) == list.key(first) {
                    let repeats = std::mem::take(&mut list.requests[next]);
                    let total = list.requests[first].checked_add(repeats);
                    list.requests[first] = total.ok_or(Error::Over(Limit::Requests))?;
                } else {
                    first = next;
                }
            }
        }

        let mut start = 0;
        let mut kept = 0;
        let mut length = 0;
        for index in 0..list.ends.len() {
            let bytes = std::mem::replace(&mut start, list.ends[index])..list.ends[index];
            if list.requests[index] > 0 {
                list.bytes.copy_within(bytes.clone(), length);
                length += bytes.len();
                (list.ends[kept], list.requests[kept]) = (length, list.requests[index]);
                kept += 1;
            }
        }
        list.bytes.truncate(length);
        list.ends.truncate(kept);
        list.requests.truncate(kept);
        self.merged = (kept, length);
        Limit::Keys.check(kept as u64)
    }
}
