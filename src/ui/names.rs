//! Node names in little room.

use super::Canvas;
use super::canvas::{Span, span};
use crate::engine::{Migration, Node, Point};
use crate::text::{shorten, width};

/// What all of a cluster's names have in common, which is the first thing to leave out.
pub struct Names {
    prefix: usize,
    suffix: usize,
    /// The widest tag, and the widest name that is more than its tag.
    pub tag_width: i32,
    pub name_width: i32,
}

impl Names {
    pub fn new(migration: &Migration) -> Self {
        let nodes = || migration.nodes.iter().map(|shift| &shift.node);
        let named = || nodes().filter(|node| node.name != node.tag()).map(|node| &*node.name);
        let first = named().next().filter(|_| named().nth(1).is_some()).unwrap_or("");
        let same = |(a, b): &(char, char)| a == b;
        let prefix = named().map(|name| name.chars().zip(first.chars()).take_while(same).count());
        let suffix = named()
            .map(|name| name.chars().rev().zip(first.chars().rev()).take_while(same).count());
        Self {
            prefix: prefix.min().unwrap_or(0),
            suffix: suffix.min().unwrap_or(0),
            tag_width: nodes().map(|node| node.tag().len()).max().unwrap_or(1) as i32,
            name_width: named().map(width).max().unwrap_or(0) as i32,
        }
    }

    /// The name if it fits, or else the part that tells it from the others. Nothing if the tag
    /// already says it.
    pub fn short(&self, node: &Node, columns: i32) -> String {
        let columns = columns.max(0) as usize;
        if node.name == node.tag() {
            return String::new();
        }
        if width(&node.name) <= columns {
            return node.name.clone();
        }
        let chars: Vec<char> = node.name.chars().collect();
        let end = chars.len().saturating_sub(self.suffix).max(self.prefix + 1).min(chars.len());
        let piece = |start: usize| {
            let (before, after) =
                (if start > 0 { "…" } else { "" }, if end < chars.len() { "…" } else { "" });
            format!("{before}{}{after}", String::from_iter(&chars[start..end]))
        };
        let latest = self.prefix.min(end);
        let fitting = (latest.saturating_sub(columns)..=latest)
            .map(piece)
            .find(|text| width(text) <= columns);
        fitting.unwrap_or_else(|| shorten(&piece(latest), columns))
    }

    pub fn chip(&self, canvas: &Canvas, node: &Node) -> Span {
        span(format!(" {:<1$} ", node.tag(), self.tag_width as usize), canvas.theme.node_chip(node))
    }
}

/// A node's tag in its colour.
pub fn tag(canvas: &Canvas, node: &Node) -> Span {
    span(node.tag(), canvas.theme.node_ink(node))
}

/// `A3`, for the third point of A.
pub fn point_name(node: &Node, point: Point) -> String {
    format!("{}{}", node.tag(), point.number)
}
