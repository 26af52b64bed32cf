//! Passwords in addresses, which must not reach a name, a message or a saved file.

use std::borrow::Cow;
use std::ops::Range;

/// The text without the `user:password@` of any URL in it.
pub fn without_passwords(text: &str) -> Cow<'_, str> {
    if !text.contains("://") {
        return text.into();
    }
    let clean = |piece: &str| {
        let mut parts = piece.split_inclusive("://");
        let mut clean = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            clean += &part[credentials(part).end..];
        }
        clean
    };
    text.split_inclusive(['\n', '\r']).map(clean).collect()
}

/// The credentials at the start of what follows a `://`. A password may hold an `@`, so they run to
/// the last one in the word where they end.
fn credentials(rest: &str) -> Range<usize> {
    let Some((user, _)) = rest.split_once('@') else { return 0..0 };
    let Some((name, password)) = user.split_once(':') else { return 0..0 };
    // `host:80/a@b` and `host:80 # ask me@here` have a port, and no password.
    let after_port = password.trim_start_matches(|c: char| c.is_ascii_digit());
    let has_port = after_port.len() < password.len() && after_port.starts_with(['/', ' ', '\t']);
    if has_port || name.contains(['/', '[', ' ', '\t']) {
        return 0..0;
    }
    let word_end =
        rest[user.len()..].find(char::is_whitespace).map_or(rest.len(), |end| user.len() + end);
    0..rest[..word_end].rfind('@').map_or(0, |at| at + 1)
}

/// Whether a word is `user:password@host`, with no `://` to make that certain. Digits alone after
/// the `@` are a position or a bus port.
pub(super) fn may_hold_password(word: &str) -> bool {
    word.rsplit_once('@').is_some_and(|(user, host)| {
        let numbers = host
            .split(',')
            .next()
            .is_some_and(|it| it.bytes().all(|b| b.is_ascii_digit() || b == b'+'));
        user.rsplit("://").next().is_some_and(|user| user.contains(':')) && !numbers
    })
}
