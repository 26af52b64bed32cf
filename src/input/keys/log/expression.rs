//! Text with nginx's variables in it: the key of a `hash` directive, or a `log_format`.

use std::borrow::Cow;
use std::net::IpAddr;

use crate::input::FileError;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    /// Its name, in lower case and without the `$`.
    Variable(String),
}

/// No piece of text is empty.
pub fn pieces(text: &str) -> Vec<Piece> {
    let mut parts = text.split('$');
    let mut pieces = Vec::from_iter(parts.next().map(|text| Piece::Text(text.into())));
    for part in parts {
        let end = part.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(part.len());
        let braced = part.strip_prefix('{').and_then(|inside| inside.split_once('}'));
        let (name, rest) = braced.unwrap_or(part.split_at(end));
        let name = match &*name.to_ascii_lowercase() {
            "document_uri" => "uri".into(),
            "query_string" => "args".into(),
            name => name.into(),
        };
        pieces.extend([Piece::Variable(name), Piece::Text(rest.into())]);
    }
    pieces.retain(|piece| *piece != Piece::Text(String::new()));
    pieces
}

/// The key of nginx's `hash` directive, such as `$request_uri` or `$uri$is_args$args`.
#[derive(Clone, Debug)]
pub struct KeyExpression {
    text: String,
    pub(super) pieces: Vec<Piece>,
}

impl Default for KeyExpression {
    fn default() -> Self {
        Self::new("$request_uri")
    }
}

impl std::fmt::Display for KeyExpression {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.text.fmt(f)
    }
}

/// `$uri` and `${uri}` are the same expression.
impl PartialEq for KeyExpression {
    fn eq(&self, other: &Self) -> bool {
        self.pieces == other.pieces
    }
}

impl KeyExpression {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), pieces: pieces(text) }
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Variable(name) => Some(&**name),
            Piece::Text(_) => None,
        })
    }

    /// What is hashed for a key that someone has listed. An address is turned into the bytes of
    /// `$binary_remote_addr`, and a key that the expression could never give is refused.
    pub fn listed<'a>(&self, key: &'a [u8]) -> Result<Cow<'a, [u8]>, FileError> {
        let is_binary = self.variables().any(|name| name == "binary_remote_addr");
        if is_binary
            && self.pieces.len() == 1
            && let Some(bytes) = binary_address(key)
        {
            return Ok(bytes.into());
        }
        if is_binary || !self.could_give(key) {
            let key = String::from_utf8_lossy(key).into();
            return Err(FileError::NotWholeKey { key, expression: self.text.clone() });
        }
        Ok(key.into())
    }

    /// Whether a key has the expression's own text, in its places.
    fn could_give(&self, key: &[u8]) -> bool {
        let mut rest = key;
        for (index, piece) in self.pieces.iter().enumerate() {
            let Piece::Text(text) = piece else { continue };
            let text = text.as_bytes();
            let found = match index {
                0 => rest.starts_with(text).then_some(0),
                _ if index + 1 == self.pieces.len() => {
                    rest.ends_with(text).then(|| rest.len() - text.len())
                }
                _ => rest.windows(text.len()).position(|window| window == text),
            };
            let Some(start) = found else { return false };
            rest = &rest[start + text.len()..];
        }
        true
    }
}

pub fn address(text: &[u8]) -> Option<IpAddr> {
    str::from_utf8(text).ok()?.parse().ok()
}

pub fn binary_address(text: &[u8]) -> Option<Vec<u8>> {
    Some(match address(text)? {
        IpAddr::V4(address) => address.octets().into(),
        IpAddr::V6(address) => address.octets().into(),
    })
}
