//! One line of a log: the variables that it records, and those that follow from them.

use std::borrow::Cow;

use percent_encoding::percent_decode;

use super::expression::binary_address;

pub type Bytes<'a> = Cow<'a, [u8]>;

/// Why a variable has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
    NotLogged,
    /// nginx refused the request before any upstream saw it.
    BadRequest,
}

#[derive(Default)]
pub struct LogEntry<'a> {
    fields: Vec<(Cow<'a, str>, Bytes<'a>)>,
}

impl<'a> LogEntry<'a> {
    pub fn push(&mut self, name: impl Into<Cow<'a, str>>, value: Bytes<'a>) {
        self.fields.push((name.into(), value));
    }

    pub fn logged(&self, name: &str) -> Option<&[u8]> {
        self.fields.iter().find(|(own, _)| own == name).map(|(_, value)| &**value)
    }

    pub fn is_bad_request(&self) -> bool {
        self.logged("request").is_some_and(|line| RequestLine::of(line).is_none())
    }

    pub fn value(&self, name: &str) -> Result<Bytes<'_>, Missing> {
        if let Some(value) = self.logged(name) {
            return Ok(value.into());
        }
        let value = match name {
            "request_uri" => self.request()?.target,
            "request_method" => self.request()?.method,
            "server_protocol" => self.request()?.protocol,
            "uri" => return self.requested_path().map(Bytes::from),
            "args" => self.path_and_args()?.args,
            "is_args" => {
                if self.args()?.is_empty() {
                    &b""[..]
                } else {
                    b"?"
                }
            }
            "host" => return self.host(),
            "binary_remote_addr" => {
                let bytes = self.logged("remote_addr").and_then(binary_address);
                return Ok(bytes.ok_or(Missing::NotLogged)?.into());
            }
            _ => match name.split_once('_') {
                Some(("arg", name)) => argument(self.args()?, name),
                Some(("cookie", name)) => {
                    cookie(self.logged("http_cookie").ok_or(Missing::NotLogged)?, name)
                }
                _ => return Err(Missing::NotLogged),
            },
        };
        Ok(value.into())
    }

    /// `$uri` as it was when a location was first chosen. The one that is logged may have been rewritten.
    pub fn requested_path(&self) -> Result<Vec<u8>, Missing> {
        normalised(self.path_and_args()?.path).ok_or(Missing::BadRequest)
    }

    fn request(&self) -> Result<RequestLine<'_>, Missing> {
        RequestLine::of(self.logged("request").ok_or(Missing::NotLogged)?)
            .ok_or(Missing::BadRequest)
    }

    fn args(&self) -> Result<&[u8], Missing> {
        match self.logged("args") {
            Some(args) => Ok(args),
            None => Ok(self.path_and_args()?.args),
        }
    }

    /// A `#fragment` is part of `$request_uri`, and of neither of these.
    fn path_and_args(&self) -> Result<Target<'_>, Missing> {
        let target = match self.logged("request_uri") {
            Some(target) => target,
            None => self.request()?.target,
        };
        let (target, _) = split_at_byte(target, b'#');
        let (path, args) = split_at_byte(target, b'?');
        Ok(Target { path, args })
    }

    /// The host of the request line, or else of the `Host` header, in lower case and without a port.
    fn host(&self) -> Result<Bytes<'_>, Missing> {
        let header = self.logged("http_host").ok_or(Missing::NotLogged)?;
        let host = self.request().ok().and_then(|request| request.host).unwrap_or(header);
        let has_port = !host.ends_with(b"]");
        let colon = if has_port { host.iter().rposition(|&byte| byte == b':') } else { None };
        let host = &host[..colon.unwrap_or(host.len())];
        Ok(host.strip_suffix(b".").unwrap_or(host).to_ascii_lowercase().into())
    }
}

struct Target<'a> {
    path: &'a [u8],
    args: &'a [u8],
}

/// `GET /path HTTP/1.1`
pub struct RequestLine<'a> {
    method: &'a [u8],
    /// There is one if the target was a whole URL.
    host: Option<&'a [u8]>,
    /// Without any `https://host`.
    target: &'a [u8],
    /// HTTP/0.9 has none.
    protocol: &'a [u8],
}

impl<'a> RequestLine<'a> {
    pub fn of(line: &'a [u8]) -> Option<Self> {
        let mut words = line.split(|&byte| byte == b' ').filter(|word| !word.is_empty());
        let method = words.next()?;
        let target = words.next()?;
        let protocol = words.next().unwrap_or_default();
        let is_protocol = match protocol.strip_prefix(b"HTTP/") {
            Some(version) => version.first().is_some_and(u8::is_ascii_digit),
            None => protocol.is_empty() && method == b"GET",
        };
        if !is_protocol || words.next().is_some() {
            return None;
        }
        if target.starts_with(b"/") {
            return Some(Self { method, host: None, target, protocol });
        }
        let (scheme, rest) = split_at_byte(target, b':');
        let rest = rest.strip_prefix(b"//")?;
        let end = rest.iter().position(|&byte| byte == b'/' || byte == b'?').unwrap_or(rest.len());
        let (host, target) = rest.split_at(end);
        let target = if target.is_empty() { b"/" } else { target };
        let is_scheme = scheme.iter().all(u8::is_ascii_alphabetic);
        is_scheme.then_some(Self { method, host: Some(host), target, protocol })
    }
}

/// What stands before the first such byte, and what stands after it.
fn split_at_byte(text: &[u8], byte: u8) -> (&[u8], &[u8]) {
    match text.iter().position(|&other| other == byte) {
        Some(at) => (&text[..at], &text[at + 1..]),
        None => (text, &[]),
    }
}

/// `$uri`: the path decoded, with slashes merged and `.` and `..` resolved. nginx refuses a path
/// that climbs above the root.
fn normalised(path: &[u8]) -> Option<Vec<u8>> {
    let decoded = Vec::from_iter(percent_decode(path));
    let mut segments = vec![];
    let mut is_folder = true;
    for segment in decoded.split(|&byte| byte == b'/') {
        is_folder = matches!(segment, b"" | b"." | b"..");
        match segment {
            b".." => {
                segments.pop()?;
            }
            b"" | b"." => {}
            name => segments.push(name),
        }
    }
    let mut uri = vec![];
    for segment in segments {
        uri.push(b'/');
        uri.extend(segment);
    }
    if is_folder {
        uri.push(b'/');
    }
    Some(uri)
}

fn argument<'a>(args: &'a [u8], name: &str) -> &'a [u8] {
    let value = |pair: &'a [u8]| {
        let (first, rest) = pair.split_at_checked(name.len())?;
        if first.eq_ignore_ascii_case(name.as_bytes()) { rest.strip_prefix(b"=") } else { None }
    };
    args.split(|&b| b == b'&').find_map(value).unwrap_or_default()
}

fn cookie<'a>(header: &'a [u8], name: &str) -> &'a [u8] {
    let value = |pair: &'a [u8]| {
        let (own, value) = split_at_byte(pair, b'=');
        let is_it = pair.contains(&b'=') && own.trim_ascii().eq_ignore_ascii_case(name.as_bytes());
        is_it.then(|| value.trim_ascii_start())
    };
    header.split(|&byte| byte == b';').find_map(value).unwrap_or_default()
}
