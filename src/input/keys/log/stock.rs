//! Lines that can be read with no `log_format`: the stock formats, and JSON with nginx's own names.

use super::entry::{Bytes, LogEntry, RequestLine};
use super::expression::address;
use super::format::Escape;

/// The common format, and whatever adds to its end: `combined`, and the `main` of nginx's packages.
/// A virtual host may stand first. Any other line with a quoted request gives only that.
pub fn text(line: &[u8]) -> Option<LogEntry<'_>> {
    let mut parts = Vec::from_iter(line.split(|&byte| byte == b'"'));
    // Where there is no user name, a client may have sent an empty one, which Apache logs as "".
    if let [start, b"", _, _, _, ..] = parts[..] {
        parts.splice(..3, [&line[..start.len() + 2 + parts[2].len()]]);
    }
    let [start, request, numbers, rest @ ..] = &parts[..] else { return None };
    let status = numbers.get(1..4).filter(|status| status.iter().all(u8::is_ascii_digit));
    let is_common = start.ends_with(b"] ") && status.is_some();
    if !is_common && (start.is_empty() || RequestLine::of(request).is_none()) {
        return None;
    }
    let mut entry = LogEntry::default();
    entry.push("request", Escape::Default.undo(request));
    if !is_common {
        return Some(entry);
    }
    entry.push("status", status?.into());
    let mut words = start.split(|&byte| byte == b' ');
    match [words.next()?, words.next()?, words.next().unwrap_or_default()] {
        [client, b"-", _] if address(client).is_some() => entry.push("remote_addr", client.into()),
        [host, client, b"-"] if address(client).is_some() && is_host(host) => {
            entry.push("http_host", host.into());
            entry.push("remote_addr", client.into());
        }
        _ => return Some(entry),
    }
    if let [referer, b" ", agent, later @ ..] = rest {
        entry.push("http_referer", Escape::Default.undo(referer));
        entry.push("http_user_agent", Escape::Default.undo(agent));
        if let [b" ", forwarded, b""] = later
            && forwarded.split(|&byte| byte == b',').all(is_forwarded_for)
        {
            entry.push("http_x_forwarded_for", Escape::Default.undo(forwarded));
        }
    }
    Some(entry)
}

/// An address in that place could as well be a proxy's.
fn is_host(word: &[u8]) -> bool {
    word.iter().any(u8::is_ascii_alphabetic) && address(word).is_none() && !word.ends_with(b":")
}

fn is_forwarded_for(hop: &[u8]) -> bool {
    matches!(hop.trim_ascii(), b"-" | b"unknown") || address(hop.trim_ascii()).is_some()
}

/// Each field is taken for the variable of its name. `uri` is left out, since as many logs put
/// `$request_uri` there as `$uri`.
pub fn json(line: &[u8]) -> Option<LogEntry<'static>> {
    if !line.starts_with(b"{") {
        return None;
    }
    let fields: serde_json::Map<_, _> =
        serde_json::from_str(&String::from_utf8_lossy(line)).ok()?;
    let mut entry = LogEntry::default();
    for (name, value) in fields.into_iter().filter(|(name, _)| name != "uri") {
        let text = match value {
            serde_json::Value::String(text) if text == "-" => String::new(),
            serde_json::Value::String(text) => text,
            serde_json::Value::Number(number) => number.to_string(),
            _ => continue,
        };
        entry.push(name, Bytes::Owned(text.into()));
    }
    Some(entry)
}
