//! twemproxy's `nutcracker.yml`. It is read from the parser's events and not as a document, because
//! every value is text (`007` is not 7), and because an alias could expand without bound.

use yaml_rust2::parser::{Event, Parser};

use super::{Config, Listing, NodeFile, Result, choose_pool, template_in};
use crate::engine::{Node, Scheme, Settings};
use crate::input::{FileError, Note};

/// A pool's settings are three levels down. This leaves room for some that are not ours to read.
const MAX_DEPTH: usize = 16;

/// twemproxy's settings that move no key.
#[rustfmt::skip]
const OTHER_SETTINGS: [&str; 14] = [
    "listen", "timeout", "backlog", "client_connections", "redis", "redis_auth", "redis_db", "preconnect",
    "server_connections", "server_retry_timeout", "server_failure_limit", "tcpkeepalive", "reuseport", "servers",
];

enum Yaml {
    Text(String),
    List(Vec<Item>),
    Map(Vec<(String, Item)>),
}

struct Item {
    line: usize,
    value: Yaml,
}

pub fn recognises(text: &str) -> bool {
    text.lines().any(|line| {
        let Some((key, rest)) = line.split_once(':') else { return false };
        let is_key = rest.is_empty() || rest.starts_with([' ', '\t', '\r']);
        let is_list = rest.trim().is_empty() || rest.trim().starts_with(['#', '[', '{', '&', '*']);
        is_key && is_list && key.trim().trim_matches(['"', '\'']) == "servers"
    })
}

pub fn read(text: &str, wanted: Option<&str>) -> Result<NodeFile> {
    refuse_templates(text)?;
    let Yaml::Map(top) = document(text)?.value else { return Err(FileError::NoNodes.into()) };
    // A pool's own lines may have been copied without its name.
    let is_bare =
        top.iter().any(|(key, item)| key == "servers" && matches!(item.value, Yaml::List(_)));
    let pool = |(name, item): (String, Item)| {
        if let Yaml::Map(entries) = item.value { Some((name, entries)) } else { None }
    };
    let pools = if is_bare {
        vec![(String::new(), top)]
    } else {
        top.into_iter().filter_map(pool).collect()
    };
    let (name, entries) = choose_pool(pools, wanted)?;

    let mut settings = Settings { scheme: Scheme::Twemproxy, ..Settings::default() };
    let mut listing = Listing::default();
    let mut notes = vec![];
    for (key, item) in &entries {
        match (&**key, &item.value) {
            ("servers", Yaml::List(servers)) => {
                for item in servers {
                    listing.push(
                        server(item.text()?).map_err(|error| error.at(item.line))?,
                        item.line,
                    )?;
                }
            }
            ("hash" | "hash_tag" | "distribution" | "auto_eject_hosts", _) => {
                set(&mut settings, key, item.text()?).map_err(|error| error.at(item.line))?;
            }
            (key, _) if OTHER_SETTINGS.contains(&key) => {}
            (key, _) => notes.push(Note::IgnoredSetting(key.into())),
        }
    }
    let config = Config { settings, pool: Some(name), ..Config::default() };
    Ok(NodeFile { nodes: listing.nodes, config: Some(config), notes })
}

/// Settings that move no key may be templates, and one of them is a password that must not be quoted.
fn refuse_templates(text: &str) -> Result<()> {
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split(" #").next().unwrap_or_default().trim();
        let harmless =
            line.starts_with('#') || line.starts_with("listen") || line.contains("redis_auth");
        if !harmless && let Some(template) = template_in(line) {
            return Err(FileError::Template(template.into()).at(number));
        }
    }
    Ok(())
}

fn set(settings: &mut Settings, key: &str, value: &str) -> std::result::Result<(), FileError> {
    let bad = |name| FileError::BadSetting { name, value: value.into() };
    let not_modelled = || FileError::NotModelled(format!("{key}: {value}"));
    match (key, value) {
        ("hash", _) => settings.pool_hash = value.parse().map_err(|_| not_modelled())?,
        ("hash_tag", _) => {
            settings.hash_tag = Some(value.as_bytes().try_into().map_err(|_| bad("hash_tag"))?)
        }
        ("distribution", "ketama" | "modula") => settings.modula = value == "modula",
        ("distribution", _) => return Err(not_modelled()),
        _ => settings.eject = value.parse().map_err(|_| bad("auto_eject_hosts"))?,
    }
    Ok(())
}

/// `host:port:weight` or `/path:weight`, and perhaps a space and an alias.
fn server(text: &str) -> std::result::Result<Node, FileError> {
    let bad = || FileError::BadServer(text.into());
    let (rest, alias) = match text.rsplit_once(' ') {
        Some((rest, alias)) => (rest.trim_end(), Some(alias)),
        None => (text, None),
    };
    let (address, weight) = rest.rsplit_once(':').ok_or_else(bad)?;
    let weight: u32 = weight.parse().map_err(|_| bad())?;
    let has_port = address
        .rsplit_once(':')
        .is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok());
    if weight == 0 || !(has_port || address.starts_with('/')) {
        return Err(bad());
    }
    let mut node = Node::new(alias.unwrap_or(address)).weighted(weight);
    if alias.is_some() {
        node.address = Some(address.into());
    }
    Ok(node)
}

impl Item {
    fn text(&self) -> Result<&str> {
        match &self.value {
            Yaml::Text(text) => Ok(text),
            Yaml::List(_) => Err(FileError::Unexpected("[".into()).at(self.line)),
            Yaml::Map(_) => Err(FileError::Unexpected("{".into()).at(self.line)),
        }
    }
}

fn document(text: &str) -> Result<Item> {
    let mut parser = Parser::new_from_str(text);
    next(&mut parser, 0)?.ok_or(FileError::NoNodes.into())
}

/// The next item, or none at the end of a list or a map.
fn next(parser: &mut Parser<std::str::Chars>, depth: usize) -> Result<Option<Item>> {
    let (event, line) = loop {
        match parser
            .next_token()
            .map_err(|error| FileError::Yaml(error.info().into()).at(error.marker().line()))?
        {
            (Event::StreamStart | Event::DocumentStart | Event::Nothing, _) => {}
            (event, mark) => break (event, mark.line()),
        }
    };
    if depth > MAX_DEPTH {
        return Err(FileError::Unexpected("[".into()).at(line));
    }
    let value = match event {
        Event::Scalar(text, ..) => Yaml::Text(text),
        Event::SequenceStart(..) => {
            let items = std::iter::from_fn(|| next(parser, depth + 1).transpose());
            Yaml::List(items.collect::<Result<_>>()?)
        }
        Event::MappingStart(..) => {
            let mut entries = vec![];
            while let Some(key) = next(parser, depth + 1)? {
                let value = next(parser, depth + 1)?.ok_or(FileError::UnexpectedEnd)?;
                entries.push((key.text().unwrap_or_default().into(), value));
            }
            Yaml::Map(entries)
        }
        Event::Alias(_) => return Err(FileError::NotModelled("a YAML alias (*)".into()).at(line)),
        _ => return Ok(None),
    };
    Ok(Some(Item { line, value }))
}
