//! Access logs in the common and combined formats, and the part of a request that nginx hashes.

use std::net::IpAddr;

use percent_encoding::percent_decode;

use super::dumps::hex_escape;
use crate::input::FileError;

/// The key of nginx's `hash` directive, such as `$request_uri` or `$uri$is_args$args`.
#[derive(Clone, Debug)]
pub struct KeyExpression {
    text: String,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Text(String),
    RequestUri,
    Uri,
    Args,
    IsArgs,
    Arg(String),
    Method,
    Address,
    BinaryAddress,
    NotLogged(String),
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
        let mut parts = text.split('$');
        let mut pieces = Vec::from_iter(parts.next().map(|text| Piece::Text(text.into())));
        for part in parts {
            let end =
                part.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(part.len());
            let (name, rest) = part
                .strip_prefix('{')
                .and_then(|it| it.split_once('}'))
                .unwrap_or(part.split_at(end));
            pieces.extend([variable(&name.to_ascii_lowercase()), Piece::Text(rest.into())]);
        }
        Self { text: text.into(), pieces }
    }

    /// Refuses an expression that needs more than a log records.
    pub(super) fn check(&self) -> Result<(), FileError> {
        let missing = |piece: &Piece| {
            if let Piece::NotLogged(name) = piece { Some(format!("${name}")) } else { None }
        };
        self.pieces.iter().find_map(missing).map_or(Ok(()), |name| Err(FileError::NotInLog(name)))
    }

    /// Appends a line's key to `key`, and returns 1, or 0 if the line is no request.
    pub(super) fn key(&self, line: &[u8], key: &mut Vec<u8>) -> Result<u32, FileError> {
        let Some((method, target)) = request(line) else { return Ok(0) };
        let target = unescaped(target);
        let (path, query) =
            target.split_at(target.iter().position(|&b| b == b'?').unwrap_or(target.len()));
        let args = query.get(1..).unwrap_or_default();
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => key.extend(text.as_bytes()),
                Piece::RequestUri => key.extend(&target),
                Piece::Uri => match normalised(path) {
                    Some(uri) => key.extend(uri),
                    None => return Ok(0),
                },
                Piece::Args => key.extend(args),
                Piece::IsArgs => key.extend(args.first().map(|_| b'?')),
                Piece::Arg(name) => key.extend(argument(args, name)),
                Piece::Method => key.extend(method),
                Piece::Address => key.extend(address(line)?.0.as_bytes()),
                Piece::BinaryAddress => match address(line)?.1 {
                    IpAddr::V4(address) => key.extend(address.octets()),
                    IpAddr::V6(address) => key.extend(address.octets()),
                },
                Piece::NotLogged(name) => return Err(FileError::NotInLog(format!("${name}"))),
            }
        }
        Ok(1)
    }
}

fn variable(name: &str) -> Piece {
    match name {
        "request_uri" => Piece::RequestUri,
        "uri" | "document_uri" => Piece::Uri,
        "args" | "query_string" => Piece::Args,
        "is_args" => Piece::IsArgs,
        "request_method" => Piece::Method,
        "remote_addr" => Piece::Address,
        "binary_remote_addr" => Piece::BinaryAddress,
        _ => name
            .strip_prefix("arg_")
            .map_or_else(|| Piece::NotLogged(name.into()), |name| Piece::Arg(name.into())),
    }
}

/// Whether a line is a log's, even if what it records was no valid request.
pub fn is_entry(line: &[u8]) -> bool {
    let mut fields = line.split(|&b| b == b'"');
    let (before, after) = (fields.next().unwrap_or_default(), fields.nth(1));
    let has_status = matches!(after, Some([b' ', b'1'..=b'5', b'0'..=b'9', b'0'..=b'9', ..]));
    before.ends_with(b"] ") && has_status || !before.is_empty() && request(line).is_some()
}

/// The method and target of the first quoted field, without any `http://host`.
fn request(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut fields = line.split(|&b| b == b'"');
    // Where there is no user name, a client may have sent an empty one, which Apache logs as "".
    let field = fields.nth(1).filter(|field| !field.is_empty()).or_else(|| fields.nth(1))?;
    fields.next()?;
    let mut words = field.split(|&b| b == b' ').filter(|word| !word.is_empty());
    let (method, target, version) = (words.next()?, words.next()?, words.next()?);
    let is_version =
        version.strip_prefix(b"HTTP/").is_some_and(|it| it.first().is_some_and(u8::is_ascii_digit));
    if !is_version || words.next().is_some() {
        return None;
    }
    match target.strip_prefix(b"http://") {
        Some(rest) => Some((
            method,
            rest.iter().position(|&b| b == b'/' || b == b'?').map_or(b"/", |at| &rest[at..]),
        )),
        None => target.starts_with(b"/").then_some((method, target)),
    }
}

fn address(line: &[u8]) -> Result<(&str, IpAddr), FileError> {
    let field = line.split(|&b| b == b' ').next().and_then(|field| str::from_utf8(field).ok());
    field
        .and_then(|text| Some((text, text.parse().ok()?)))
        .ok_or_else(|| FileError::NotInLog("$remote_addr".into()))
}

fn unescaped(mut text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    while let Some(&first) = text.first() {
        let (byte, length) = hex_escape(text).map_or((first, 1), |byte| (byte, 4));
        bytes.push(byte);
        text = &text[length..];
    }
    bytes
}

/// `$uri`: the path decoded, with slashes merged and `.` and `..` resolved. nginx refuses a path
/// that climbs above the root.
fn normalised(path: &[u8]) -> Option<Vec<u8>> {
    let decoded = Vec::from_iter(percent_decode(path.split(|&b| b == b'#').next()?));
    let (mut segments, mut is_folder) = (vec![], true);
    for segment in decoded.split(|&b| b == b'/') {
        is_folder = matches!(segment, b"" | b"." | b"..");
        match segment {
            b".." => {
                segments.pop()?;
            }
            b"" | b"." => {}
            name => segments.push(name),
        }
    }
    let ending = is_folder.then_some(&b""[..]);
    Some(
        segments
            .into_iter()
            .chain(ending)
            .flat_map(|segment| [b"/", segment])
            .flatten()
            .copied()
            .collect(),
    )
}

fn argument<'a>(args: &'a [u8], name: &str) -> &'a [u8] {
    let value = |pair: &'a [u8]| {
        let (first, rest) = pair.split_at_checked(name.len())?;
        rest.strip_prefix(b"=").filter(|_| first.eq_ignore_ascii_case(name.as_bytes()))
    };
    args.split(|&b| b == b'&').find_map(value).unwrap_or_default()
}
