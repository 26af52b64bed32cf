//! Bytes in, a place on the circle out.

use crc::{CRC_16_XMODEM, Crc};
use md5::{Digest, Md5};
use xxhash_rust::xxh3::xxh3_64;

use super::pool_hash::PoolHash;

static CRC16: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);

pub(super) const FNV_START: u32 = 0x811C_9DC5;
pub(super) const FNV_PRIME: u32 = 16_777_619;

/// A place on the circle: 0 at the top, growing clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position(pub u32);

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// The hash functions offered to schemes that do not fix their own.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum HashFn {
    /// The high 32 bits of XXH3-64 with seed 0.
    #[default]
    Xxh3,
    /// The first four bytes of MD5, little-endian.
    Md5,
    /// zlib's CRC-32. It is linear, so similar labels fall into patterns.
    Crc32,
    /// 32-bit FNV-1a. Its last byte barely moves it, so similar labels clump.
    Fnv1a,
}

impl HashFn {
    /// Where these bytes fall.
    #[inline(always)]
    pub fn position(self, bytes: &[u8]) -> Position {
        Position(match self {
            Self::Xxh3 => (xxh3_64(bytes) >> 32) as u32,
            Self::Md5 => md5_words(bytes)[0],
            Self::Crc32 => super::crc32::checksum(bytes),
            Self::Fnv1a => fnv1a(FNV_START, FNV_PRIME, bytes.iter().map(|&b| u32::from(b))),
        })
    }
}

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
pub fn is_whole_number(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

#[inline(never)]
fn small(hash: HashFn, size: u64, key: &[u8]) -> Position {
    Position(if is_whole_number(key) {
        key.iter().fold(0, |rest, digit| (rest * 10 + u64::from(digit - b'0')) % size)
    } else {
        u64::from(hash.position(key).0) % size
    } as u32)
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

pub(crate) fn md5_words(bytes: &[u8]) -> [u32; 4] {
    let digest = u128::from_le_bytes(Md5::digest(bytes).into());
    std::array::from_fn(|i| (digest >> (32 * i)) as u32)
}

/// A 64-bit value for a name, different for each seed and each `purpose`.
pub(crate) fn salted(name: &str, seed: u64, purpose: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(name.as_bytes(), mix(mix(seed) ^ purpose))
}

/// SplitMix64's finaliser: every input bit affects every output bit.
#[inline]
pub(crate) fn mix(x: u64) -> u64 {
    mix_end(mix_middle(mix_start(x)))
}

/// It is linear over XOR, so the two halves of a pair can go through it apart.
#[inline]
pub(crate) fn mix_start(x: u64) -> u64 {
    x ^ (x >> 30)
}

#[inline]
pub(crate) fn mix_middle(x: u64) -> u64 {
    let x = x.wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB)
}

/// It leaves the top 31 bits as they are.
#[inline]
pub(crate) fn mix_end(x: u64) -> u64 {
    x ^ (x >> 31)
}

#[inline]
pub(super) fn fnv1a(start: u32, prime: u32, units: impl Iterator<Item = u32>) -> u32 {
    units.fold(start, |hash, unit| (hash ^ unit).wrapping_mul(prime))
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
