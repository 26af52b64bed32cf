/// A prefix followed by a decimal counter, advanced in place. Formatting each of ten million
/// keys afresh would take longer than hashing them.
pub(crate) struct Label {
    bytes: Vec<u8>,
    prefix: usize,
}

impl Label {
    pub fn new(prefix: &str, first: u32) -> Self {
        Self { bytes: format!("{prefix}{first}").into_bytes(), prefix: prefix.len() }
    }

    /// Calls `read` with the current label, then counts one up.
    #[inline]
    pub fn next<T>(&mut self, read: impl FnOnce(&[u8]) -> T) -> T {
        let value = read(&self.bytes);
        for digit in self.bytes[self.prefix..].iter_mut().rev() {
            if *digit < b'9' {
                *digit += 1;
                return value;
            }
            *digit = b'0';
        }
        self.bytes.insert(self.prefix, b'1');
        value
    }
}
