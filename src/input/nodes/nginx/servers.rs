//! The `server` lines of an upstream.

use std::net::{IpAddr, SocketAddr};

use super::syntax::Directive;
use crate::engine::{Listed, Node};
use crate::input::nodes::{Listing, Result, template_in};
use crate::input::{FileError, Note, without_passwords};

pub struct Servers {
    pub primaries: Vec<Node>,
    /// Whether a `backup` server is up.
    pub has_backups: bool,
}

pub fn read(upstream: &[Directive], is_plain: bool, notes: &mut Vec<Note>) -> Result<Servers> {
    let mut listing = Listing::default();
    let mut has_backups = false;
    let mut follows_hash = false;
    for (rank, directive) in (0..).zip(upstream) {
        follows_hash |= directive.name() == "hash";
        if directive.name() != "server" || directive.has_block {
            continue;
        }
        let Server { mut node, is_backup } =
            server(&directive.words).map_err(|error| directive.blame(error))?;
        if is_backup && follows_hash {
            return Err(directive.blame(FileError::BackupAfterHash));
        }
        if is_backup {
            has_backups |= node.up;
            notes.push(Note::Backup(node.name));
            continue;
        }
        node.listings = vec![Listed { rank, weight: node.weight }];
        match listing.nodes.iter_mut().find(|first| first.name == node.name) {
            Some(first) => merge(first, node, is_plain).map_err(|error| directive.blame(error))?,
            None => listing.push(node, directive.line).map_err(|error| directive.blame(error))?,
        }
    }
    let mut primaries = listing.nodes;
    if primaries.iter().all(|node| node.listings.len() == 1) {
        for node in &mut primaries {
            node.listings.clear();
        }
    }
    if is_plain && let Some(node) = primaries.iter().find(|node| is_host_name(&node.name)) {
        notes.push(Note::Unresolved(node.name.clone()));
    }
    Ok(Servers { primaries, has_backups })
}

/// Under plain `hash` each listing of a server has places of its own. On the ring they make the same
/// points, so the heaviest has them all, and any that is up takes their keys.
fn merge(first: &mut Node, again: Node, is_plain: bool) -> std::result::Result<(), FileError> {
    if !is_plain {
        first.weight = first.weight.max(again.weight);
        first.listings[0].weight = first.weight;
        first.up |= again.up;
    } else if first.up == again.up {
        first.weight = first.weight.saturating_add(again.weight);
        first.listings.extend(again.listings);
    } else {
        return Err(FileError::NotModelled(format!("{}, both up and down,", again.name)));
    }
    Ok(())
}

struct Server {
    node: Node,
    is_backup: bool,
}

fn server(words: &[String]) -> std::result::Result<Server, FileError> {
    // Only the address and the weight decide where keys go, so the rest may be templates.
    let decides = |word: &&String| !word.contains('=') || word.starts_with("weight=");
    if let Some(word) =
        words.iter().filter(decides).find(|word| word.contains('$') || template_in(word).is_some())
    {
        return Err(FileError::Template(word.clone()));
    }
    let [_, address, parameters @ ..] = words else {
        return Err(FileError::Unexpected(";".into()));
    };
    let mut node = Node::new(without_passwords(address));
    let mut is_backup = false;
    for parameter in parameters {
        match parameter.split_once('=').unwrap_or((parameter, "")) {
            ("weight", weight) => {
                let number = weight.parse().ok().filter(|&number| number > 0);
                node.weight = number.ok_or_else(|| FileError::BadSetting {
                    name: "weight",
                    value: weight.into(),
                })?;
            }
            ("down" | "drain", "") => node.up = false,
            ("backup", "") => is_backup = true,
            // DNS gives these servers, so the file does not say what they are.
            ("resolve" | "service", _) => return Err(FileError::NotModelled(parameter.clone())),
            // A bare word is most likely the next statement, after a semicolon that was forgotten.
            (word, "") => return Err(FileError::Unexpected(word.into())),
            (
                "max_conns" | "max_fails" | "fail_timeout" | "slow_start" | "route" | "id" | "sid",
                _,
            ) => {}
            (name, _) => return Err(FileError::UnknownSetting(name.into())),
        }
    }
    Ok(Server { node, is_backup })
}

fn is_host_name(address: &str) -> bool {
    let numeric = address.parse::<SocketAddr>().is_ok()
        || address.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    !numeric && !address.to_lowercase().starts_with("unix:")
}
