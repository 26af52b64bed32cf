//! Keys of the caller's own, stored end to end.

/// Distinct keys of the caller's own, in order of first appearance. See
/// [`KeysBuilder`](crate::engine::KeysBuilder).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyList {
    pub(super) bytes: Vec<u8>,
    /// For each key, where its bytes end.
    pub(super) ends: Vec<usize>,
    pub(super) requests: Vec<u32>,
    pub(super) is_presumed: bool,
}

impl KeyList {
    /// Each key, and how often it was asked for.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[u8], u32)> {
        self.requests.iter().enumerate().map(|(index, &requests)| (self.key(index), requests))
    }

    pub(super) fn key(&self, index: usize) -> &[u8] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.bytes[start..self.ends[index]]
    }
}
