//! An nginx `upstream`: its servers, and how it hashes.

pub mod syntax;

use std::net::{IpAddr, SocketAddr};

use super::{Config, Listing, NodeFile, Result, choose_pool, template_in};
use crate::engine::{Node, Scheme, Settings};
use crate::input::{FileError, KeyExpression, Note, without_passwords};
use syntax::{Includes, Outline, Statement, outline};

/// The balancing methods of nginx and its usual modules. Of two in one block, the later holds.
const METHODS: [&str; 9] = [
    "hash",
    "ip_hash",
    "least_conn",
    "least_time",
    "random",
    "fair",
    "consistent_hash",
    "balancer_by_lua_block",
    "balancer_by_lua_file",
];

pub fn read(text: &str, wanted: Option<&str>, includes: &dyn Includes) -> Result<NodeFile> {
    let Outline { mut upstreams, loose, unread } = outline(text, includes)?;
    let is_bare = upstreams.is_empty()
        && loose.iter().any(|it| it.words.len() > 1 && it.words[0] == "server");
    if is_bare {
        upstreams.push((String::new(), loose));
    }
    let mut notes =
        Vec::from_iter(unread.iter().map(|(path, _)| Note::UnreadInclude(path.clone())));
    // The file that is missing may be the one with the upstream, or with some of the bare servers.
    let found = upstreams.iter().any(|(name, _)| wanted.is_none_or(|wanted| wanted == name));
    if (is_bare || !found)
        && let Some((path, error)) = unread.into_iter().next_back()
    {
        return Err(FileError::Included(path, Box::new(FileError::Io(error).into())).into());
    }
    let (name, statements) = choose_pool(upstreams, wanted)?;

    let mut listing = Listing::default();
    for statement in
        statements.iter().filter(|it| it.words.first().is_some_and(|word| word == "server"))
    {
        match server(&statement.words).map_err(|error| statement.blame(error.into()))? {
            Server::Primary(node) => {
                listing.push(node, statement.line).map_err(|error| statement.blame(error))?
            }
            Server::Backup(name) => notes.push(Note::Backup(name)),
        }
    }
    let (key, plain_hash) = match method(&statements)? {
        Some((key, plain)) => (Some(key), plain),
        None if is_bare => {
            notes.push(Note::AssumedConsistent);
            (None, false)
        }
        None => return Err(FileError::RoundRobin(name).into()),
    };
    let unresolved = listing.nodes.iter().find(|node| plain_hash && is_host_name(&node.name));
    notes.extend(unresolved.map(|node| Note::Unresolved(node.name.clone())));
    let settings = Settings { scheme: Scheme::Nginx, plain_hash, ..Settings::default() };
    Ok(NodeFile {
        nodes: listing.nodes,
        config: Some(Config { settings, key, pool: Some(name), slots: None }),
        notes,
    })
}

/// What is hashed, and whether the hash is the plain one.
fn method(statements: &[Statement]) -> Result<Option<(KeyExpression, bool)>> {
    let named = |names: &[&str]| {
        statements.iter().rfind(|it| it.words.first().is_some_and(|word| names.contains(&&**word)))
    };
    // `sticky` overrules any method once a client has a cookie.
    let Some(statement) = named(&["sticky"]).or_else(|| named(&METHODS)) else { return Ok(None) };
    match &Vec::from_iter(statement.words.iter().map(String::as_str))[..] {
        ["hash", key] => Ok(Some((KeyExpression::new(key), true))),
        ["hash", key, "consistent"] => Ok(Some((KeyExpression::new(key), false))),
        ["hash", rest @ ..] => {
            Err(statement
                .blame(FileError::BadSetting { name: "hash", value: rest.join(" ") }.into()))
        }
        words => Err(statement.blame(FileError::NotModelled(words[0].into()).into())),
    }
}

enum Server {
    Primary(Node),
    Backup(String),
}

fn server(words: &[String]) -> std::result::Result<Server, FileError> {
    let placing = |word: &&String| !word.contains('=') || word.starts_with("weight=");
    if let Some(word) =
        words.iter().filter(placing).find(|word| word.contains('$') || template_in(word).is_some())
    {
        return Err(FileError::Template(word.clone()));
    }
    let [_, address, parameters @ ..] = words else {
        return Err(FileError::Unexpected(";".into()));
    };
    let (mut node, mut backup) = (Node::new(without_passwords(address)), false);
    for parameter in parameters {
        match parameter.split_once('=').unwrap_or((parameter, "")) {
            ("weight", weight) => {
                let number = weight.parse().ok().filter(|&number| number > 0);
                node.weight = number.ok_or_else(|| FileError::BadSetting {
                    name: "weight",
                    value: weight.into(),
                })?;
            }
            ("down", "") => node.up = false,
            ("backup", "") => backup = true,
            // DNS gives these servers, so the file does not say what they are.
            ("resolve" | "service", _) => return Err(FileError::NotModelled(parameter.clone())),
            // A bare word is most likely the next statement, after a semicolon that was forgotten.
            (word, "") if word != "drain" => return Err(FileError::Unexpected(word.into())),
            (
                "drain" | "max_conns" | "max_fails" | "fail_timeout" | "slow_start" | "route"
                | "id" | "sid",
                _,
            ) => {}
            (name, _) => return Err(FileError::UnknownSetting(name.into())),
        }
    }
    Ok(if backup { Server::Backup(node.name) } else { Server::Primary(node) })
}

fn is_host_name(address: &str) -> bool {
    let numeric = address.parse::<SocketAddr>().is_ok()
        || address.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    !numeric && !address.to_lowercase().starts_with("unix:")
}
