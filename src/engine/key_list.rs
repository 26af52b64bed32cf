use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_64;

use super::{Limit, Result};

/// Keys of the caller's own, in order of first appearance. A repeat is the same key asked for
/// again. Turn the finished list into [`Keys`](super::Keys) with `into`.
#[derive(Clone, Debug, Default)]
pub struct KeyList {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    requests: Vec<u32>,
    /// Each key's index and 32 bits of its hash, so that growing never reads the keys again.
    seen: HashTable<(u32, u32)>,
}

impl KeyList {
    /// Records `requests` requests for a key. The empty key is not a key, and is skipped.
    pub fn push(&mut self, key: &[u8], requests: u32) -> Result<()> {
        if key.is_empty() {
            return Ok(());
        }
        if self.seen.len() < self.len() {
            self.unseal();
        }
        let hash = xxh3_64(key) as u32;
        let same = |&(index, other): &(u32, u32)| other == hash && self.key(index as usize) == key;
        if let Some(&(index, _)) = self.seen.find(widen(hash), same) {
            let count = &mut self.requests[index as usize];
            *count = count.saturating_add(requests);
            return Ok(());
        }
        Limit::Keys.check(self.len() as u64 + 1)?;
        self.remember(self.len(), hash);
        self.bytes.extend_from_slice(key);
        self.ends.push(self.bytes.len());
        self.requests.push(requests);
        Ok(())
    }

    /// How many distinct keys there are.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Each key, and how often it was asked for.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], u32)> {
        self.requests.iter().enumerate().map(|(index, &requests)| (self.key(index), requests))
    }

    /// Frees the table of repeats, which only `push` needs.
    pub(super) fn sealed(self) -> Self {
        Self { seen: HashTable::new(), ..self }
    }

    fn unseal(&mut self) {
        for index in 0..self.len() {
            self.remember(index, xxh3_64(self.key(index)) as u32);
        }
    }

    fn remember(&mut self, index: usize, hash: u32) {
        self.seen.insert_unique(widen(hash), (index as u32, hash), |&(_, hash)| widen(hash));
    }

    fn key(&self, index: usize) -> &[u8] {
        &self.bytes[index.checked_sub(1).map_or(0, |last| self.ends[last])..self.ends[index]]
    }
}

fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl PartialEq for KeyList {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for KeyList {}
