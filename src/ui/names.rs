//! Node names in little room.

use super::Canvas;
use super::canvas::{Span, span};
use super::ring::Scene;
use crate::engine::{Migration, Node, Placement, Point, Shift, ShiftId};
use crate::text::{Lang, count, safe, share, shorten, width};

/// The names of a cluster, which decide how each can be shortened.
pub struct Names<'a> {
    migration: &'a Migration,
    /// The bytes that all the names share at their start and at their end, in whole words.
    shared: (usize, usize),
    pub tag_width: i32,
}

impl<'a> Names<'a> {
    pub fn new(migration: &'a Migration) -> Self {
        let tag_width =
            migration.nodes.iter().map(|shift| shift.node.tag().len()).max().unwrap_or(1) as i32;
        Self {
            migration,
            shared: shared_ends(&Vec::from_iter(named(migration).map(|node| &*node.name))),
            tag_width,
        }
    }

    /// The columns to give to names and zones, if there are at most `most`: enough for the whole
    /// names, or else for all but the ending that they share.
    pub fn width(&self, most: i32) -> i32 {
        let widest = |part: &dyn Fn(&Node) -> usize| {
            self.migration.nodes.iter().map(|shift| part(&shift.node)).max().unwrap_or(0) as i32
        };
        let named = |node: &Node, text: &str| if node.name == node.tag() { 0 } else { width(text) };
        let zones = widest(&|node| {
            node.zone
                .as_deref()
                .map_or(0, |zone| width(zone) + usize::from(node.name != node.tag()))
        });
        let choices = [
            widest(&|node| named(node, &node.name)),
            widest(&|node| named(node, &self.stem(node))),
        ];
        choices
            .into_iter()
            .map(|names| names + zones)
            .find(|&columns| columns <= most)
            .unwrap_or(most)
    }

    /// As `short`, and then the node's zone.
    pub fn with_zone(&self, node: &Node, columns: i32) -> String {
        let Some(zone) = &node.zone else { return self.short(node, columns) };
        let zone = shorten(
            zone,
            if node.name == node.tag() { columns } else { columns / 2 }.max(0) as usize,
        );
        format!("{} {zone}", self.short(node, columns - width(&zone) as i32 - 1))
            .trim_start()
            .into()
    }

    /// The name if it fits, or else the part that tells it from the others. Nothing if the tag
    /// already says it.
    pub fn short(&self, node: &Node, columns: i32) -> String {
        let (name, columns) = (safe(&node.name), columns.max(0) as usize);
        if node.name == node.tag() {
            return String::new();
        }
        let stem = self.stem(node);
        let starts = stem
            .match_indices(is_joint)
            .map(|(at, _)| at + 1)
            .take_while(|&start| start <= self.shared.0);
        let tails = starts.map(|start| format!("…{}", &stem[start..]));
        let mut forms = [node.name.clone(), stem.clone()]
            .into_iter()
            .chain(tails)
            .map(|form| safe(&form).into_owned());
        forms
            .find(|form| width(form) <= columns)
            .unwrap_or_else(|| self.telling_part(node, &name, columns))
    }

    /// The name without the ending that all share. A port can go without a mark.
    fn stem(&self, node: &Node) -> String {
        match node.name.split_at_checked(node.name.len().saturating_sub(self.shared.1)) {
            Some((stem, ending)) if ending.is_empty() || ending.starts_with(':') => stem.into(),
            Some((stem, _)) => format!("{stem}…"),
            None => node.name.clone(),
        }
    }

    /// The piece round where the name first differs from the one most like it.
    fn telling_part(&self, node: &Node, name: &str, columns: usize) -> String {
        let others = self.migration.nodes.iter().filter(|other| other.node.name != node.name);
        let shared = |other: &Shift| {
            name.bytes().zip(other.node.name.bytes()).take_while(|(a, b)| a == b).count()
        };
        let alike = others.map(shared).max().unwrap_or(0);
        let telling = (0..=alike).rfind(|&at| name.is_char_boundary(at)).unwrap_or(0);
        // A number is shown to its end.
        let digits = name[telling..].bytes().take_while(u8::is_ascii_digit).count();
        let end = telling + digits.max(name[telling..].chars().next().map_or(0, char::len_utf8));
        let after = if end < name.len() { "…" } else { "" };
        if width(&name[..end]) < columns {
            return shorten(name, columns);
        }
        let pieces = name[..end]
            .char_indices()
            .rev()
            .map(|(start, _)| format!("…{}{after}", &name[start..end]));
        pieces.take_while(|piece| width(piece) <= columns).last().unwrap_or_default()
    }

    /// What a machine is, in one line.
    pub fn meaning(&self, scene: Scene, id: ShiftId, lang: Lang) -> String {
        let side = scene.side;
        let shift = &side.migration[id];
        let name = match self.short(&shift.node, 16) {
            name if name.is_empty() => shift.node.tag().into(),
            name => name,
        };
        let owned = lang.keys(shift.keys);
        if !shift.node.up {
            lang.means_dead_machine(name, lang.keys(shift.keys_before))
        } else if scene.replicas().is_some() {
            lang.means_replicated_machine(name, owned, count(scene.stock()[id].keys))
        } else if shift.sent + shift.received > 0 {
            lang.means_changed_machine(name, owned, count(shift.received), count(shift.sent))
        } else {
            lang.means_machine(name, owned, share(side.share(shift.keys)))
        }
    }

    pub fn chip(&self, canvas: &Canvas, node: &Node) -> Span {
        span(format!(" {:<1$} ", node.tag(), self.tag_width as usize), canvas.theme.node_chip(node))
    }
}

/// The nodes whose names say more than their tags.
fn named(migration: &Migration) -> impl Iterator<Item = &Node> {
    migration.nodes.iter().map(|shift| &shift.node).filter(|node| node.name != node.tag())
}

fn is_joint(c: char) -> bool {
    matches!(c, '.' | ':' | '-' | '_' | '/')
}

/// The start ends with a joint, and the ending begins with one.
fn shared_ends(names: &[&str]) -> (usize, usize) {
    let [first, _, ..] = names else { return (0, 0) };
    let joints = || first.match_indices(is_joint).map(|(at, _)| at);
    let has_ending = |&at: &usize| {
        names.iter().all(|name| name.len() > first.len() - at && name.ends_with(&first[at..]))
    };
    let has_start = |&at: &usize| names.iter().all(|name| name.starts_with(&first[..=at]));
    (
        joints().take_while(has_start).last().map_or(0, |at| at + 1),
        joints().rev().take_while(has_ending).last().map_or(0, |at| first.len() - at),
    )
}

/// A node's tag in its colour.
pub fn tag(canvas: &Canvas, node: &Node) -> Span {
    span(node.tag(), canvas.theme.node_ink(node))
}

/// `A3`, for the third point of A.
pub fn point_name(node: &Node, point: Point) -> String {
    let joint = if node.tag().ends_with(|c: char| c.is_ascii_digit()) { "#" } else { "" };
    format!("{}{joint}{}", node.tag(), point.number)
}

/// What a point is, in one line.
pub fn point_meaning(placement: &Placement, point: Point, lang: Lang) -> String {
    let node = &placement.cluster()[point.node];
    let name = point_name(node, point);
    match placement.label(point) {
        Some(label) => {
            lang.means_hashed_point(name, node.tag(), shorten(&label, 22), point.position)
        }
        None => lang.means_point(name, node.tag(), point.position),
    }
}
