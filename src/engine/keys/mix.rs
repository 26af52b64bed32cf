//! Scrambling numbers, for the schemes and experiments that draw lots by name.

/// A 64-bit value for a name, different for each seed and each `purpose`.
pub(crate) fn salted(name: &str, seed: u64, purpose: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(name.as_bytes(), mix(mix(seed) ^ purpose))
}

/// SplitMix64's finaliser: every input bit affects every output bit. It comes in three steps, because
/// rendezvous hashing mixes `key ^ salt` for every node, and can skip the first and the last.
#[inline]
pub(crate) fn mix(x: u64) -> u64 {
    mix_end(mix_middle(mix_start(x)))
}

/// `mix_start(a ^ b)` equals `mix_start(a) ^ mix_start(b)`, so it can be done once for each key and
/// once for each node, and not for each pair.
#[inline]
pub(crate) fn mix_start(x: u64) -> u64 {
    x ^ (x >> 30)
}

#[inline]
pub(crate) fn mix_middle(x: u64) -> u64 {
    let x = x.wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB)
}

/// This step leaves the top 31 bits as they are, so most pairs of values can be compared before it.
#[inline]
pub(crate) fn mix_end(x: u64) -> u64 {
    x ^ (x >> 31)
}
