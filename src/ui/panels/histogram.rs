//! Keys per node: a row each while they fit, and a sorted profile when they do not.

use crate::app::Transition;
use crate::engine::{Census, Feature, KeySource, Node, ShiftId};
use crate::text::{count, share, signed};
use crate::ui::bar::Fill;
use crate::ui::canvas::span;
use crate::ui::names::Names;
use crate::ui::ring::Scene;
use crate::ui::{Area, Canvas};

/// The title, and the marker of the fair share.
const OVERHEAD: i32 = 2;
const PROFILE_ROWS: i32 = 12;

pub struct Histogram<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) side: &'a Transition,
    pub(super) names: Names<'a>,
    pub(super) selected: Option<ShiftId>,
    /// What one unit of weight should store.
    pub(super) fair: f64,
    /// How far the bars have grown from their old length to their new.
    landed: f64,
    /// The load that fills a bar.
    scale: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Stored,
    Owned,
    Share,
    Arc,
    Gain,
}

/// The height that suits the nodes, if the panel may have up to `most` rows.
pub fn height(side: &Transition, most: i32) -> i32 {
    let nodes = side.migration.nodes.len() as i32;
    let fitting = [2 * nodes, 2 * nodes - 1, nodes]
        .into_iter()
        .map(|rows| rows + OVERHEAD)
        .find(|&rows| rows <= most);
    fitting.unwrap_or(most.min(PROFILE_ROWS.max(most * 3 / 4)))
}

pub fn draw(canvas: &mut Canvas, mut area: Area, scene @ Scene { app, side, beats, .. }: Scene) {
    let (lang, cluster) = (canvas.lang, side.after.cluster());
    let histogram = Histogram {
        scene,
        side,
        names: Names::new(&side.migration),
        selected: app.marked().and_then(|node| side.migration.find(&node.name)),
        fair: scene.stock().nodes.iter().map(|shift| shift.keys).sum::<u64>() as f64
            / cluster.up_weight().max(1) as f64,
        landed: beats.landed(),
        scale: scale(&side.after),
    };
    let fits = side.migration.nodes.len() as i32 + OVERHEAD <= area.h;
    let title = area.take_row();
    canvas.label(
        title,
        if cluster.settings().replicas > 1 { lang.stored_per_node() } else { lang.keys_per_node() },
        canvas.theme.strong(),
    );
    if fits { histogram.rows(canvas, area, title) } else { histogram.profile(canvas, area) }
}

/// The load that fills a bar. It does not follow the loads, and changes only in steps of two, so a
/// node that keeps its keys nearly always keeps its bar.
pub fn scale(census: &Census) -> f64 {
    let cluster = census.cluster();
    let settings = cluster.settings();
    let heaviest = cluster.nodes().map(|(_, node)| node.weight).max().unwrap_or(1);
    let fair = f64::from(heaviest) / cluster.listed_weight().max(1) as f64;
    // Half of the keys suits from four to seven equal nodes: one may take over another's keys.
    let doublings = (fair * (3.75 * f64::from(settings.replicas) + 1.25)).log2().round();
    // With very few points, luck alone can double a load.
    let is_erratic = settings.scheme.supports(Feature::Vnodes) && settings.vnodes < 3;
    let share = 0.5 * doublings.exp2() * if is_erratic { 2.0 } else { 1.0 };
    (share.min(1.0) * census.keys().len() as f64).max(1.0)
}

impl Histogram<'_> {
    pub(super) fn node(&self, id: ShiftId) -> &Node {
        &self.side.migration[id].node
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = ShiftId> {
        self.side.migration.shifts().map(|(id, _)| id)
    }

    /// What a node stores, before and after.
    pub(super) fn stored(&self, id: ShiftId) -> [u64; 2] {
        let stock = &self.scene.stock()[id];
        [stock.keys_before, stock.keys]
    }

    /// A node's load at this moment of the animation.
    pub(super) fn load(&self, id: ShiftId) -> f64 {
        let [was, now] = self.stored(id).map(|keys| keys as f64);
        was + (now - was) * self.landed
    }

    fn cell(&self, canvas: &Canvas, id: ShiftId, column: Column) -> String {
        let (shift, [was, now]) = (&self.side.migration[id], self.stored(id));
        match column {
            Column::Stored if shift.id.is_none() => canvas.lang.removed(),
            Column::Stored if !shift.node.up => canvas.lang.down(),
            Column::Stored => count(now),
            Column::Gain if was != now => signed(now as i64 - was as i64),
            Column::Owned if shift.node.up => count(shift.keys),
            Column::Share if shift.node.up => share(self.side.share(shift.keys)),
            Column::Arc if shift.node.up => {
                let arcs = self.side.arc_shares.as_ref().zip(shift.id);
                arcs.map(|(shares, id)| share(shares[id.index()])).unwrap_or_default()
            }
            _ => String::new(),
        }
    }

    /// The columns that leave the bars enough room. Their widths do not depend on the loads, so
    /// that a change does not squeeze the bars.
    fn columns(&self, room: i32) -> Vec<(Column, i32)> {
        use Column::*;
        let (cluster, keys) = (self.side.after.cluster(), self.side.after.keys());
        // Where keys are known to clump, their share beside the arcs' share is the point.
        let clumped =
            cluster.key_hash().clumps() || matches!(keys.source(), KeySource::Clustered(..));
        let third = if cluster.settings().replicas > 1 { Owned } else { Share };
        let wanted = if clumped { [Share, Arc, Stored, Gain] } else { [Stored, Gain, third, Arc] };
        let digits = count(keys.len() as u64).len() as i32;
        let (mut columns, mut left) = (vec![], room);
        for (column, least_bar) in wanted.into_iter().zip([0, 9, 24, 40]) {
            let width = match column {
                Stored | Owned => digits.max(6),
                Gain => (count(keys.len().saturating_sub(1) as u64).len() as i32 + 2).max(5),
                Share | Arc => 6,
            };
            if left - width >= least_bar && (column != Arc || self.side.arc_shares.is_some()) {
                columns.push((column, width));
                left -= width;
            }
        }
        columns.sort_by_key(|&(column, _)| column as u8);
        columns
    }

    fn rows(&self, canvas: &mut Canvas, area: Area, title: Area) {
        let (theme, nodes) = (canvas.theme, self.side.migration.nodes.len() as i32);
        let (list, legend) = area.split_bottom(1);
        let pitch = ((list.h + 1) / nodes.max(1)).clamp(1, 2);
        // With two whole rows a node, its name has the first to itself.
        let stacked = list.h >= 2 * nodes && self.names.width(area.w) > 0;
        let name_width = if stacked { 0 } else { self.names.width(area.w / 3) };
        let heaviest = self.ids().map(|id| self.node(id).weight).max().filter(|&weight| weight > 1);
        let weight_width = heaviest.map_or(0, |weight| canvas.width(&format!("×{weight}")));
        let lead = self.names.tag_width
            + 3
            + [name_width, weight_width].iter().filter(|&&w| w > 0).map(|w| w + 1).sum::<i32>();
        let columns = self.columns(area.w - lead);
        let numbers: i32 = columns.iter().map(|(_, width)| width).sum();
        let bars = area.split_left(lead).1.split_right(numbers).0;

        for (index, id) in (0..).zip(self.ids()) {
            let (node, mut row) =
                (self.node(id), list.row(index * pitch + i32::from(list.h >= 2 * nodes)));
            let head = Area { y: row.y - i32::from(stacked), ..row };
            if self.selected == Some(id) {
                canvas.put(head.x - 1, head.y, '▶', theme.strong());
            }
            let room = if stacked { area.w - self.names.tag_width - 3 } else { name_width };
            let name = span(
                format!(" {}", self.names.with_zone(node, room)),
                if node.up { theme.plain() } else { theme.quiet() },
            );
            canvas.line(head, &[self.names.chip(canvas, node), name]);
            if self.side.migration[id].id.is_some() {
                canvas.selects(Area { h: pitch, ..head }, node);
            }
            canvas.explain_one_of("bar", row, |lang| self.names.meaning(self.scene, id, lang));
            let weight = heaviest.map(|_| format!("×{}", node.weight)).unwrap_or_default();
            canvas.label_right(row.take_left(lead).split_right(1).0, weight, theme.quiet());
            self.bar(canvas, row.take_left(bars.w), id);
            for &(column, width) in &columns {
                let style = match column {
                    Column::Gain => theme.strong(),
                    Column::Stored if node.up => theme.plain(),
                    _ => theme.quiet(),
                };
                canvas.label_right(row.take_left(width), self.cell(canvas, id, column), style);
            }
        }
        headings(canvas, title.split_right(numbers).1, &columns);
        self.fair_marker(canvas, legend, bars, heaviest.is_some());
    }

    fn fair_at(&self, bar: Area, node: &Node) -> i32 {
        bar.x
            + ((self.fair * f64::from(node.weight) / self.scale * f64::from(bar.w)) as i32)
                .min(bar.w - 1)
    }

    fn bar(&self, canvas: &mut Canvas, area: Area, id: ShiftId) {
        let (theme, node) = (canvas.theme, self.node(id));
        let stock = &self.scene.stock()[id];
        let was = stock.keys_before as f64 / self.scale;
        let now = self.load(id) / self.scale;
        let colour = theme.colour(node);
        // Every copy that a node is given shows as a gain, even if it has dropped as many others.
        let kept = match self.scene.replicas() {
            Some(_) => now.min((stock.keys - stock.received) as f64 / self.scale),
            None => now.min(was),
        };
        let lost = if node.up { colour } else { theme.muted };
        canvas.bar(
            area,
            &[(kept, Fill::Solid, colour), (now, Fill::Gain, colour), (was, Fill::Loss, lost)],
        );
        if node.up && area.w > 0 {
            let x = self.fair_at(area, node);
            let inside = f64::from(x - area.x) + 0.5 < now * f64::from(area.w);
            canvas.put(x, area.y, '│', if inside { theme.chip(colour) } else { theme.quiet() });
        }
        if now > 1.0 && area.w > 0 {
            canvas.put(area.right() - 1, area.y, '▶', theme.chip(colour));
        }
    }

    fn fair_marker(&self, canvas: &mut Canvas, row: Area, bars: Area, weighted: bool) {
        let Some(last) = self.ids().map(|id| self.node(id)).filter(|node| node.up).last() else {
            return;
        };
        let (lang, x, fair) =
            (canvas.lang, self.fair_at(bars, last), count(self.fair.round() as u64));
        let words = if weighted { lang.fair_per_weight(&fair) } else { lang.fair_share_of(&fair) };
        let (left, right) = row.split_left(x - row.x);
        let text =
            if canvas.width(&words) + 2 <= right.w { format!("▲ {words}") } else { "▲".into() };
        let own = right.split_left(canvas.width(&text)).0;
        if own.w == 1 && canvas.width(&words) < left.w {
            canvas.label_right(left, format!("{words} "), canvas.theme.quiet());
        }
        canvas.label(own, text, canvas.theme.quiet());
        canvas.explain(own, |lang| lang.means_fair(fair));
    }
}

/// Only the columns that could be mistaken for one another need one.
fn headings(canvas: &mut Canvas, mut row: Area, columns: &[(Column, i32)]) {
    for &(column, width) in columns {
        let own = row.take_left(width);
        let heading = match column {
            Column::Share if columns.iter().any(|it| it.0 == Column::Arc) => {
                canvas.lang.column_keys()
            }
            Column::Arc => canvas.lang.column_arc(),
            Column::Owned => canvas.lang.column_owned(),
            _ => continue,
        };
        canvas.label_right(own, heading, canvas.theme.quiet());
    }
}
