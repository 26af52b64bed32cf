use serde::{Deserialize, Serialize};

/// Two characters, or none for a pool with no hash tag.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct HashTag(pub Option<[u8; 2]>);

impl TryFrom<String> for HashTag {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match *text.as_bytes() {
            [] => Ok(Self(None)),
            [open, close] => Ok(Self(Some([open, close]))),
            _ => Err("a hash tag is two characters"),
        }
    }
}

impl From<HashTag> for String {
    fn from(tag: HashTag) -> Self {
        tag.0.map(|bytes| Self::from_utf8_lossy(&bytes).into()).unwrap_or_default()
    }
}
