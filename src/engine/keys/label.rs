//! Numbered texts such as `key:0`, `key:1`, … Formatting each of ten million afresh would take
//! longer than hashing them, so they are counted up in place.

/// A prefix followed by a decimal counter.
///
/// It holds the next ten labels, and a label that has been read is advanced by ten. One label that
/// was advanced by one would be simpler, but a processor stalls when it reads a whole word just
/// after writing one byte of it, and that doubles the cost of a hash.
pub(crate) struct Label {
    prefix: String,
    first: u32,
    /// Each is made when its turn first comes.
    upcoming: Vec<Vec<u8>>,
    turn: usize,
}

impl Label {
    pub fn new(prefix: impl Into<String>, first: u32) -> Self {
        Self { prefix: prefix.into(), first, upcoming: vec![], turn: 0 }
    }

    /// Calls `read` with the current label, then counts one up.
    #[inline]
    pub fn next<T>(&mut self, read: impl FnOnce(&[u8]) -> T) -> T {
        if self.turn == self.upcoming.len() {
            self.make_another();
        }
        let label = &mut self.upcoming[self.turn];
        let value = read(label);
        add_ten(label, self.prefix.len());
        self.turn = if self.turn == 9 { 0 } else { self.turn + 1 };
        value
    }

    #[cold]
    fn make_another(&mut self) {
        let number = u64::from(self.first) + self.upcoming.len() as u64;
        self.upcoming.push(format!("{}{number}", self.prefix).into_bytes());
    }
}

#[inline]
fn add_ten(label: &mut Vec<u8>, prefix: usize) {
    let units = label.len() - 1;
    for digit in label[prefix..units].iter_mut().rev() {
        if *digit < b'9' {
            *digit += 1;
            return;
        }
        *digit = b'0';
    }
    label.insert(prefix, b'1');
}

#[cfg(test)]
mod tests {
    #[test]
    fn counts_as_formatting_does_from_any_start() {
        for first in [0, 1, 7, 95, 65_536, 999_990] {
            let mut label = super::Label::new("n9#", first);
            for number in first..first + 1200 {
                assert_eq!(label.next(<[u8]>::to_vec), format!("n9#{number}").as_bytes());
            }
        }
    }
}
