//! zlib's CRC-32. Long input goes to crc32fast. Up to 16 bytes we have a way of our own, since a
//! look-up through crc32fast would take half as long again.
//!
//! A CRC is linear: the checksum of a message is the checksum of as many zeros, XORed with the
//! *effect* of each of its bytes. An effect depends only on the byte and on how many bytes follow
//! it, and is one entry of a table. The processor can fetch all those entries at once, where the
//! usual loop must finish with one byte before it starts on the next.

use crc::{CRC_32_ISO_HDLC, Crc, Table};

const SHORT: usize = 16;

static CRC: Crc<u32, Table<SHORT>> = Crc::<u32, Table<SHORT>>::new(&CRC_32_ISO_HDLC);

/// For each length, the checksum of so many zeros.
static OF_ZEROS: [u32; SHORT + 1] = {
    let mut sums = [0; SHORT + 1];
    let mut length = 0;
    while length <= SHORT {
        let (zeros, _) = [0; SHORT].split_at(length);
        sums[length] = CRC.checksum(zeros);
        length += 1;
    }
    sums
};

#[inline(always)]
pub fn checksum(bytes: &[u8]) -> u32 {
    let length = bytes.len();
    let word_at =
        |start: usize| bytes[start..].first_chunk().map_or(0, |&it| u32::from_le_bytes(it));
    // The effect of the four bytes that have `followed_by` more after them.
    let word = |followed_by: usize| effect(word_at(length - followed_by - 4), followed_by);
    // The effect of all that stands before the last `followed_by` bytes, which is four bytes at most.
    // They are pushed to the end of a word, since the zeros that this puts before them have no
    // effect. It multiplies, because on x86 a shift by a variable waits for the one before it.
    let head = |followed_by: usize| {
        const PUSH: [u32; 5] = [0, 1 << 24, 1 << 16, 1 << 8, 1];
        effect(word_at(0).wrapping_mul(PUSH[length - followed_by]), followed_by)
    };
    match length {
        4..8 => OF_ZEROS[length] ^ word(0) ^ head(4),
        8..12 => OF_ZEROS[length] ^ word(0) ^ word(4) ^ head(8),
        12..=SHORT => OF_ZEROS[length] ^ word(0) ^ word(4) ^ word(8) ^ head(12),
        _ => crc32fast::hash(bytes),
    }
}

/// What four bytes, little-endian, add to a checksum in place of zeros, when `followed_by` more
/// bytes come after them.
#[inline(always)]
pub fn effect(word: u32, followed_by: usize) -> u32 {
    let entry =
        |byte: usize| CRC.table()[followed_by + 3 - byte][usize::from(word.to_le_bytes()[byte])];
    entry(0) ^ entry(1) ^ entry(2) ^ entry(3)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_length_agrees_with_the_library() {
        let text = "the quick brown 狐狸 jumps over".as_bytes();
        for length in 0..=text.len() {
            assert_eq!(super::checksum(&text[..length]), super::CRC.checksum(&text[..length]));
        }
    }
}
