//! An access log: which of its requests reached the upstream, and what was hashed for each.

mod entry;
mod expression;
mod format;
mod stock;

use std::collections::HashMap;
use std::net::SocketAddr;

pub use expression::KeyExpression;
pub use format::LogFormat;

use super::most;
use crate::engine::{Cluster, NodeId, Placement};
use crate::input::nodes::{Routes, Verdict};
use crate::input::{FileError, Note};
use entry::{Entry, Missing};
use expression::Piece;

/// What an nginx configuration says about the requests of one upstream.
#[derive(Clone, Debug)]
pub struct Proxy {
    pub key: KeyExpression,
    pub formats: Vec<LogFormat>,
    /// The variables that the configuration changes, each with the directive that does.
    pub changes: Vec<(String, String)>,
    pub routes: Routes,
    pub upstream: String,
    pub cluster: Cluster,
}

/// A way to read a line.
#[derive(Clone)]
enum Shape {
    Declared(LogFormat),
    Stock,
    Json,
}

impl Shape {
    fn read<'a>(&'a self, line: &'a [u8]) -> Option<Entry<'a>> {
        match self {
            Self::Declared(format) => format.read(line),
            Self::Stock => stock::text(line),
            Self::Json => stock::json(line),
        }
    }
}

/// What a log's requests came to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    /// Those that never reached the upstream.
    pub elsewhere: u64,
    /// Those that may not have, and are counted.
    pub presumed: u64,
    /// Those whose server the log names, and those among them for which ringlab names the same.
    pub compared: u64,
    pub agreed: u64,
}

pub struct Log {
    /// The first that fits a line reads it.
    shapes: Vec<Shape>,
    key: KeyExpression,
    upstream: Option<Upstream>,
    pub traffic: Traffic,
}

struct Upstream {
    name: String,
    routes: Routes,
    /// Whether the configuration may change `$uri`.
    changes_path: bool,
    placement: Placement,
    /// By what `$upstream_addr` calls them. It is empty if any is a host name, which nginx resolves.
    servers: HashMap<String, NodeId>,
}

/// Whether most of these lines are in one of the configuration's own formats.
pub fn is_declared(lines: &[&[u8]], proxy: Option<&Proxy>) -> bool {
    let formats = proxy.map_or(&[][..], |proxy| &proxy.formats);
    // A format of one bare variable would fit any file.
    let formats = Vec::from_iter(formats.iter().filter(|format| format.has_text()));
    most(lines, |line| formats.iter().any(|format| format.read(line).is_some()))
}

/// Whether most of them can be read without one.
pub fn is_stock(lines: &[&[u8]]) -> bool {
    most(lines, |line| stock::json(line).or_else(|| stock::text(line)).is_some())
}

impl Log {
    /// `sample` is the file's first lines. A log that cannot give the key is refused.
    pub fn new(sample: &[&[u8]], proxy: Option<&Proxy>) -> Result<Self, FileError> {
        let shapes = match proxy {
            Some(proxy) if is_declared(sample, Some(proxy)) => {
                let fits =
                    |format: &&LogFormat| sample.iter().any(|line| format.read(line).is_some());
                proxy.formats.iter().filter(fits).cloned().map(Shape::Declared).collect()
            }
            _ if most(sample, |line| stock::json(line).is_some()) => vec![Shape::Json],
            _ => vec![Shape::Stock],
        };
        let log = Self {
            shapes,
            key: proxy.map(|proxy| proxy.key.clone()).unwrap_or_default(),
            upstream: proxy.map(Upstream::new).transpose()?,
            traffic: Traffic::default(),
        };
        log.check_variables(sample, proxy.map_or(&[], |proxy| &proxy.changes))?;
        log.check_shapes_agree(sample)?;
        Ok(log)
    }

    /// Appends a line's key to `key`. Returns whether it has one, and reached the upstream.
    pub fn key(&mut self, line: &[u8], key: &mut Vec<u8>) -> bool {
        let Some(entry) = self.shapes.iter().find_map(|shape| shape.read(line)) else {
            return false;
        };
        if entry.is_bad_request() || self.key.append(&entry, key).is_err() {
            return false;
        }
        let tried = entry.logged("upstream_addr").map(first_server);
        let verdict = match &self.upstream {
            _ if tried == Some("") => Verdict::Elsewhere,
            _ if tried.is_none() && entry.logged("status") == Some(b"400") => Verdict::Elsewhere,
            Some(upstream) => upstream.verdict(&entry, tried),
            None => Verdict::Reaches,
        };
        match verdict {
            Verdict::Elsewhere => self.traffic.elsewhere += 1,
            Verdict::Unknown => self.traffic.presumed += 1,
            Verdict::Reaches => {}
        }
        if let Some(upstream) = &self.upstream
            && let Some(tried) = tried
            && verdict != Verdict::Elsewhere
            && !upstream.servers.is_empty()
            && let Some(owner) = upstream.placement.owner(&key)
        {
            self.traffic.compared += 1;
            self.traffic.agreed += u64::from(upstream.servers.get(tried) == Some(&owner));
        }
        verdict != Verdict::Elsewhere
    }

    pub fn notes(&self) -> impl Iterator<Item = Note> {
        let Traffic { elsewhere, presumed, compared, agreed } = self.traffic;
        let notes = [
            (elsewhere > 0).then_some(Note::Elsewhere(elsewhere)),
            (presumed > 0).then_some(Note::Presumed(presumed)),
            (compared > 0).then_some(Note::Agreement { agreed, compared }),
        ];
        notes.into_iter().flatten()
    }

    /// A variable that the configuration changes must itself have been logged, by a format of the
    /// configuration's. One that is only worked out would have the value that the client sent.
    fn check_variables(
        &self,
        sample: &[&[u8]],
        changes: &[(String, String)],
    ) -> Result<(), FileError> {
        let read = |line| self.shapes.iter().find_map(|shape| shape.read(line));
        let entries = Vec::from_iter(sample.iter().copied().filter_map(read));
        for name in self.key.variables() {
            let lacking =
                entries.iter().filter(|entry| entry.value(name) == Err(Missing::NotLogged));
            if 2 * lacking.count() > entries.len() {
                let expression = self.key.to_string();
                return Err(FileError::NotInLog { variable: format!("${name}"), expression });
            }
            let source = if name == "is_args" || name.starts_with("arg_") { "args" } else { name };
            let is_logged = matches!(self.shapes[..], [Shape::Declared(_), ..])
                && entries
                    .iter()
                    .all(|entry| entry.logged(name).or(entry.logged(source)).is_some());
            if let Some((_, directive)) = changes.iter().find(|(it, _)| it == name || it == source)
                && !is_logged
            {
                return Err(FileError::ChangedKey {
                    variable: format!("${name}"),
                    directive: directive.clone(),
                });
            }
        }
        Ok(())
    }

    fn check_shapes_agree(&self, sample: &[&[u8]]) -> Result<(), FileError> {
        for line in sample {
            let mut readings = self.shapes.iter().filter_map(|shape| {
                let Shape::Declared(format) = shape else { return None };
                let mut key = vec![];
                Some((&format.name, self.key.append(&format.read(line)?, &mut key).map(|()| key)))
            });
            if let Some((first, key)) = readings.next()
                && let Some((second, _)) = readings.find(|(_, other)| *other != key)
            {
                return Err(FileError::TwoLogFormats(first.clone(), second.clone()));
            }
        }
        Ok(())
    }
}

impl KeyExpression {
    fn append(&self, entry: &Entry, key: &mut Vec<u8>) -> Result<(), Missing> {
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => key.extend(text.as_bytes()),
                Piece::Variable(name) => key.extend_from_slice(&entry.value(name)?),
            }
        }
        Ok(())
    }
}

impl Upstream {
    fn new(proxy: &Proxy) -> Result<Self, FileError> {
        let logged = |(id, node): (NodeId, &crate::engine::Node)| {
            let with_port = [node.name.clone(), format!("{}:80", node.name)];
            let socket = with_port.iter().find_map(|name| name.parse::<SocketAddr>().ok());
            let unix = node.name.starts_with("unix:").then(|| node.name.clone());
            Some((socket.map(|socket| socket.to_string()).or(unix)?, id))
        };
        Ok(Self {
            name: proxy.upstream.clone(),
            routes: proxy.routes.clone(),
            changes_path: proxy.changes.iter().any(|(variable, _)| variable == "uri"),
            placement: Placement::new(&proxy.cluster).map_err(FileError::Refused)?,
            servers: Option::from_iter(proxy.cluster.nodes().map(logged)).unwrap_or_default(),
        })
    }

    /// `tried` is the first server that nginx tried, if the log says.
    fn verdict(&self, entry: &Entry, tried: Option<&str>) -> Verdict {
        let logged = if self.changes_path { None } else { entry.logged("uri").map(<[u8]>::to_vec) };
        let by_location = entry.requested_path().ok().or(logged).map_or(Verdict::Unknown, |path| {
            let host = entry.value("host").ok();
            self.routes.verdict(host.as_deref().and_then(|host| str::from_utf8(host).ok()), &path)
        });
        match (by_location, tried) {
            // With no live server, nginx logs the upstream's name.
            (Verdict::Unknown, Some(tried))
                if tried == self.name || self.servers.contains_key(tried) =>
            {
                Verdict::Reaches
            }
            (Verdict::Unknown, Some(_)) if !self.servers.is_empty() => Verdict::Elsewhere,
            // nginx itself refuses a body that is too large, but so may the upstream.
            (Verdict::Reaches, None) if entry.logged("status") == Some(b"413") => Verdict::Unknown,
            (verdict, _) => verdict,
        }
    }
}

/// `$upstream_addr` lists every server that was tried, as in `a, b : c`.
fn first_server(tried: &[u8]) -> &str {
    str::from_utf8(tried).unwrap_or_default().split([',', ' ']).next().unwrap_or_default()
}
