//! Node names in little room.

use super::Canvas;
use super::canvas::{Span, span};
use crate::engine::{Migration, Node, Point, Shift};
use crate::text::{safe, shorten, width};

/// The names of a cluster, which decide how each can be shortened.
pub struct Names<'a> {
    migration: &'a Migration,
    /// The widest tag, and the widest name that is more than its tag.
    pub tag_width: i32,
    pub name_width: i32,
}

impl<'a> Names<'a> {
    pub fn new(migration: &'a Migration) -> Self {
        let nodes = || migration.nodes.iter().map(|shift| &shift.node);
        let named = nodes().filter(|node| node.name != node.tag());
        Self {
            migration,
            tag_width: nodes().map(|node| node.tag().len()).max().unwrap_or(1) as i32,
            name_width: named.map(|node| width(&node.name)).max().unwrap_or(0) as i32,
        }
    }

    /// The name if it fits, or else the part that tells it from the name most like it. Nothing if
    /// the tag already says it.
    pub fn short(&self, node: &Node, columns: i32) -> String {
        let (name, columns) = (safe(&node.name), columns.max(0) as usize);
        if node.name == node.tag() {
            return String::new();
        }
        let others = self.migration.nodes.iter().filter(|other| other.node.name != node.name);
        let shared = |other: &Shift| {
            name.bytes().zip(other.node.name.bytes()).take_while(|(a, b)| a == b).count()
        };
        let telling = name.floor_char_boundary(others.map(shared).max().unwrap_or(0));
        // A number is shown to its end.
        let digits = name[telling..].bytes().take_while(u8::is_ascii_digit).count();
        let end = name.ceil_char_boundary(telling + digits.max(1));
        let after = if end < name.len() { "…" } else { "" };
        if width(&name) <= columns || width(&name[..end]) < columns {
            return shorten(&name, columns);
        }
        let pieces = name[..end]
            .char_indices()
            .rev()
            .map(|(start, _)| format!("…{}{after}", &name[start..end]));
        pieces.take_while(|piece| width(piece) <= columns).last().unwrap_or_default()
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
