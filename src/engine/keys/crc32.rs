//! zlib's CRC-32. That is crc32fast's work, except for short input, where a look-up through it takes
//! half as long again. A CRC is linear, so the checksum of a message is that
//! of as many zeros, XORed with one table entry for each byte. Those look-ups do not wait for one
//! another, where the usual loop takes its bytes one at a time.

use crc::{CRC_32_ISO_HDLC, Crc, Table};

const SHORT: usize = 16;

static CRC: Crc<u32, Table<SHORT>> = Crc::<u32, Table<SHORT>>::new(&CRC_32_ISO_HDLC);

static OF_ZEROS: [u32; SHORT + 1] = {
    let mut sums = [0; SHORT + 1];
    let mut length = 0;
    while length <= SHORT {
        sums[length] = CRC.checksum([0; SHORT].split_at(length).0);
        length += 1;
    }
    sums
};

#[inline(always)]
pub fn checksum(bytes: &[u8]) -> u32 {
    let length = bytes.len();
    // The bytes before a whole word are read as a word too, and pushed to its end: zeros have no
    // effect. A shift by a variable would chain one look-up to the last on x86, so this multiplies.
    const PUSH: [u32; 5] = [0, 1 << 24, 1 << 16, 1 << 8, 1];
    let head = |count: usize| {
        bytes.first_chunk().map_or(0, |&word| u32::from_le_bytes(word).wrapping_mul(PUSH[count]))
    };
    let word = |from_end: usize| {
        effect(
            bytes[length - from_end - 4..]
                .first_chunk()
                .map_or(0, |&word| u32::from_le_bytes(word)),
            from_end,
        )
    };
    match length {
        4..8 => OF_ZEROS[length] ^ word(0) ^ effect(head(length - 4), 4),
        8..12 => OF_ZEROS[length] ^ word(0) ^ word(4) ^ effect(head(length - 8), 8),
        12..=SHORT => {
            OF_ZEROS[length] ^ word(0) ^ word(4) ^ word(8) ^ effect(head(length - 12), 12)
        }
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
