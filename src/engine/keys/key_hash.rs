//! Each scheme's way from a key to a position, and the size of the circle that it reaches.

use crc::{CRC_16_XMODEM, Crc};

use super::hash::{FNV_PRIME, FNV_START, HashFn, Position, fnv1a};
use super::pool_hash::PoolHash;

static CRC16: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);

/// How a scheme turns a key into a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyHash {
    /// One of the general hash functions, over all 2^32 positions.
    Plain(HashFn),
    /// The Java sample's mixed FNV over UTF-16, which fills only 2^31.
    Java,
    /// twemproxy's `fnv1a_64`: 32-bit arithmetic over sign-extended bytes.
    Twemproxy,
    /// Redis Cluster's slot: CRC-16 of the key or its hash tag, modulo 16,384.
    RedisSlot,
    /// A twemproxy pool's hash and the two bytes of its hash tag, where they are not the defaults.
    Pool(PoolHash, Option<[u8; 2]>),
    /// A circle of so many positions, to be worked by hand. A key that is a whole number is at that
    /// number, and any other at its usual position, both modulo the size.
    Small(HashFn, u64),
}

impl std::fmt::Display for KeyHash {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Plain(hash) | Self::Small(hash, _) => hash.fmt(f),
            Self::Java => f.pad("java-fnv"),
            Self::Twemproxy => PoolHash::Fnv1a64.fmt(f),
            Self::RedisSlot => f.pad("crc16"),
            Self::Pool(hash, _) => hash.fmt(f),
        }
    }
}

impl KeyHash {
    /// Where this key falls.
    #[inline(always)]
    pub fn position(self, key: &[u8]) -> Position {
        match self {
            Self::Plain(hash) => hash.position(key),
            Self::Small(hash, size) => small(hash, size, key),
            Self::Java => Position(java(key)),
            Self::Twemproxy => Position(PoolHash::Fnv1a64.of(key)),
            Self::Pool(hash, _) => Position(hash.of(self.hashed_part(key))),
            Self::RedisSlot => Position(u32::from(CRC16.checksum(hash_tag(key)) % 16_384)),
        }
    }

    /// The part of a key that is hashed: its hash tag, or all of it.
    pub fn hashed_part(self, key: &[u8]) -> &[u8] {
        match self {
            Self::Plain(_)
            | Self::Small(..)
            | Self::Java
            | Self::Twemproxy
            | Self::Pool(_, None) => key,
            Self::Pool(_, Some(marks)) => between(marks, key),
            Self::RedisSlot => hash_tag(key),
        }
    }

    /// Whether keys that differ only at their end fall side by side, so that even arcs may get
    /// uneven loads.
    pub fn clumps(self) -> bool {
        matches!(self, Self::Twemproxy | Self::Pool(PoolHash::Fnv1a64 | PoolHash::Crc32, _))
    }

    /// The bits of a position. Unless it is a small one, the circle has 2 to this power positions.
    pub fn bits(self) -> u32 {
        self.circle().next_power_of_two().ilog2()
    }

    /// How many positions the circle has.
    pub fn circle(self) -> u64 {
        match self {
            Self::Plain(_) | Self::Twemproxy | Self::Pool(..) => 1 << 32,
            Self::Java => 1 << 31,
            Self::RedisSlot => 16_384,
            Self::Small(_, size) => size,
        }
    }
}

/// Whether a key or a name is a whole number, which on a small circle is its own hash.
#[doc(hidden)]
pub fn is_whole_number(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

#[inline(never)]
fn small(hash: HashFn, size: u64, key: &[u8]) -> Position {
    let remainder = if is_whole_number(key) {
        key.iter().fold(0, |rest, digit| (rest * 10 + u64::from(digit - b'0')) % size)
    } else {
        u64::from(hash.position(key).0) % size
    };
    Position(remainder as u32)
}

/// The part of a key that Redis Cluster hashes: what is between the first `{` and the next `}`
/// if that is not empty, or else the whole key.
pub fn hash_tag(key: &[u8]) -> &[u8] {
    between(*b"{}", key)
}

fn between([open, close]: [u8; 2], key: &[u8]) -> &[u8] {
    let tag = key.iter().position(|&b| b == open).and_then(|start| {
        let rest = &key[start + 1..];
        Some(&rest[..rest.iter().position(|&b| b == close)?])
    });
    tag.filter(|tag| !tag.is_empty()).unwrap_or(key)
}

#[inline(never)]
fn java(key: &[u8]) -> u32 {
    let text = String::from_utf8_lossy(key);
    let mut hash = fnv1a(FNV_START, FNV_PRIME, text.encode_utf16().map(u32::from)) as i32;
    hash = hash.wrapping_mul(8193);
    hash = (hash ^ (hash >> 7)).wrapping_mul(9);
    hash = (hash ^ (hash >> 17)).wrapping_mul(33);
    hash.unsigned_abs()
}
