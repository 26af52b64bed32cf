//! What `redis-cli cluster nodes` prints, which is also what `nodes.conf` holds.

use std::collections::HashMap;

use super::{Config, Listing, NodeFile, Result};
use crate::engine::{Node, SLOTS, Scheme, Settings, SlotTable, Standby};
use crate::input::{FileError, Note};

/// A copied prompt or a title may stand in this many lines above the first node.
const TITLE_LINES: usize = 10;

struct Line<'a> {
    number: usize,
    id: &'a str,
    name: &'a str,
    flags: Vec<&'a str>,
    master: &'a str,
    epoch: u64,
    ranges: Vec<(u16, u16)>,
}

pub fn recognises(text: &str) -> bool {
    text.lines().filter(|line| !line.trim().is_empty()).take(TITLE_LINES).any(is_node)
}

fn is_node(line: &str) -> bool {
    let mut fields = line.split_whitespace();
    let is_id = |id: &str| id.len() == 40 && id.bytes().all(|b| b.is_ascii_hexdigit());
    fields.next().is_some_and(is_id) && fields.next().is_some_and(|address| address.contains(':'))
}

pub fn read(text: &str) -> Result<NodeFile> {
    let numbered = (1..).zip(text.lines()).skip_while(|(_, line)| !is_node(line));
    let is_aside = |line: &str| {
        line.is_empty()
            || line.starts_with(['#', '`'])
            || line.starts_with("vars ")
            || line.ends_with('>')
    };
    let mut lines = vec![];
    for (number, line) in numbered.filter(|(_, line)| !is_aside(line.trim())) {
        lines.push(parse(number, line).ok_or(FileError::BadClusterLine.at(number))?);
    }
    // Each node prints them in an order of its own.
    lines.sort_by_cached_key(|line| (line.name.parse::<std::net::SocketAddr>().ok(), line.name));
    lines.retain(|line| !(line.ranges.is_empty() && (line.has("handshake") || line.has("noaddr"))));

    let (mut listing, mut table) = (Listing::default(), SlotTable::default());
    let (masters, replicas): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.has("master"));
    for line in &masters {
        let mut node = Node::new(line.name);
        node.up = !line.has("fail");
        listing.push(node, line.number)?;
        table.ranges.push(line.ranges.clone());
    }
    let names: HashMap<&str, &str> = masters.iter().map(|line| (line.id, line.name)).collect();
    for line in replicas.into_iter().filter(|line| !line.has("nofailover")) {
        if let Some(&master) = names.get(line.master) {
            table.standbys.push(Standby {
                name: line.name.into(),
                master: master.into(),
                up: !line.has("fail"),
            });
        }
    }
    // A master that was taken over from comes back as a replica. A takeover has the highest epoch.
    if let Some(heir) =
        masters.iter().filter(|line| !line.has("fail")).max_by_key(|line| line.epoch)
    {
        let deposed = masters.iter().filter(|line| line.has("fail") && line.ranges.is_empty());
        table.standbys.extend(deposed.map(|line| Standby {
            name: line.name.into(),
            master: heir.name.into(),
            up: false,
        }));
    }
    let settings = Settings { scheme: Scheme::Redis, ..Settings::default() };
    let notes = successors(&table.standbys);
    Ok(NodeFile {
        nodes: listing.nodes,
        config: Some(Config { settings, slots: Some(table), ..Config::default() }),
        notes,
    })
}

/// One example, if any master has a choice of replicas.
fn successors(standbys: &[Standby]) -> Vec<Note> {
    let mut firsts = HashMap::new();
    let mut up = standbys.iter().filter(|standby| standby.up);
    let rivalled = up.find_map(|standby| firsts.insert(&standby.master, standby));
    Vec::from_iter(
        rivalled.map(|first| Note::Successor {
            master: first.master.clone(),
            standby: first.name.clone(),
        }),
    )
}

fn parse(number: usize, line: &str) -> Option<Line<'_>> {
    let [id, address, flags, master, _, _, epoch, _, ref slots @ ..] =
        Vec::from_iter(line.split_whitespace())[..]
    else {
        return None;
    };
    let range = |item: &&str| {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        Some((first.parse().ok()?, last.parse().ok()?))
            .filter(|&(first, last)| first <= last && usize::from(last) < SLOTS)
    };
    // A slot in brackets is migrating, and its source still lists it.
    let ranges =
        slots.iter().filter(|item| !item.starts_with('[')).map(range).collect::<Option<_>>()?;
    let name = address.split(['@', ',']).next().filter(|_| is_node(line))?;
    Some(Line {
        number,
        id,
        name,
        flags: flags.split(',').collect(),
        master,
        epoch: epoch.parse().ok()?,
        ranges,
    })
}

impl Line<'_> {
    fn has(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }
}
