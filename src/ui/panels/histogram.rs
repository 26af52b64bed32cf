//! Keys per node: a row each while they fit, and a sorted profile when they do not.

use crate::app::{App, Cue, Transition};
use crate::engine::{Balance, KeySource, Shift};
use crate::text::{count, ratio, share, signed};
use crate::ui::bar::Fill;
use crate::ui::canvas::span;
use crate::ui::names::Names;
use crate::ui::ring::Beats;
use crate::ui::{Area, Canvas};

/// The frame, the fair-share marker and the summary.
const OVERHEAD: i32 = 4;
const PROFILE_ROWS: i32 = 14;

pub struct Histogram<'a> {
    pub(super) side: &'a Transition,
    pub(super) names: Names<'a>,
    pub(super) selected: Option<&'a str>,
    /// How far the bars have grown from their old length to their new.
    landed: f64,
    /// The load that fills a bar: the same before and after the change.
    scale: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Keys,
    Share,
    Arc,
    Gain,
}

/// The height that suits the nodes, if the panel may have up to `most` rows.
pub fn height(side: &Transition, most: i32) -> i32 {
    let nodes = side.migration.nodes.len() as i32;
    [2 * nodes, nodes]
        .into_iter()
        .map(|rows| rows + OVERHEAD)
        .find(|&rows| rows <= most)
        .unwrap_or(most.min(PROFILE_ROWS.max(most * 3 / 4)))
}

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, side: &Transition) {
    let (theme, lang, shifts) = (canvas.theme, canvas.lang, &side.migration.nodes);
    let fair = |shift: &Shift| {
        if shift.node.up { side.after.fair_share() * f64::from(shift.node.weight) } else { 0.0 }
    };
    let histogram = Histogram {
        side,
        names: Names::new(&side.migration),
        selected: app.state().selected().map(|node| &*node.name),
        landed: Beats::at(app.playback().progress(Cue::Change)).landed(),
        scale: shifts
            .iter()
            .map(|shift| fair(shift).max(shift.keys.max(shift.keys_before) as f64))
            .fold(1.0, f64::max),
    };
    let (body, summary) = canvas.panel(area, &lang.keys_per_node()).split_bottom(1);
    if shifts.len() as i32 + OVERHEAD <= area.h {
        histogram.rows(canvas, body);
    } else {
        histogram.profile(canvas, body);
    }

    let cluster = side.after.cluster();
    let Some(Balance { peak, sigma }) = side.after.balance() else {
        let why = if cluster.up().next().is_none() { lang.no_owner_short() } else { lang.keys(0) };
        return canvas.label(summary, why, theme.bold(theme.bad));
    };
    let mut parts = vec![
        span(lang.peak(ratio(peak)), theme.strong()),
        span(format!("σ {}", share(sigma)), theme.strong()),
    ];
    if side.after.unowned() > 0 {
        parts.insert(0, span(lang.unowned(count(side.after.unowned())), theme.bold(theme.bad)));
    } else if cluster.scheme().is_plain_ring() {
        let arcs = Balance::sigma_theory(cluster, cluster.settings().vnodes);
        let sampling = (cluster.up().count() - 1) as f64 / side.after.keys().len() as f64;
        let applies =
            matches!(side.after.keys().source(), KeySource::Generated(_) | KeySource::Listed(_))
                && cluster.nodes().all(|(_, node)| node.placed.is_empty());
        parts.extend(
            applies
                .then(|| span(lang.theory(share((arcs * arcs + sampling).sqrt())), theme.quiet())),
        );
    }
    canvas.parts(summary, &parts);
}

impl Histogram<'_> {
    /// A node's load at this moment of the animation.
    pub(super) fn load(&self, shift: &Shift) -> f64 {
        shift.keys_before as f64 + (shift.keys as f64 - shift.keys_before as f64) * self.landed
    }

    fn cell(&self, canvas: &Canvas, shift: &Shift, column: Column) -> String {
        let gain = shift.keys as i64 - shift.keys_before as i64;
        match column {
            Column::Keys if shift.id.is_none() => canvas.lang.removed(),
            Column::Keys if !shift.node.up => canvas.lang.down(),
            Column::Keys => count(shift.keys),
            Column::Gain if gain != 0 => signed(gain),
            Column::Share if shift.node.up => share(self.side.share(shift.keys)),
            Column::Arc if shift.node.up => {
                let arcs = self.side.arc_shares.as_ref().zip(shift.id);
                arcs.map(|(shares, id)| share(shares[id.index()])).unwrap_or_default()
            }
            _ => String::new(),
        }
    }

    /// The columns that leave the bars enough room, in the order in which they are drawn.
    fn columns(&self, canvas: &Canvas, room: i32) -> Vec<(Column, i32)> {
        use Column::*;
        // Where keys are known to clump, their share beside the arcs' share is the point.
        let clumped = self.side.after.cluster().key_hash().clumps()
            || matches!(self.side.after.keys().source(), KeySource::Clustered(..));
        let wanted = if clumped { [Share, Arc, Keys, Gain] } else { [Keys, Gain, Share, Arc] };
        let (mut columns, mut left) = (vec![], room);
        for (rank, column) in wanted.into_iter().enumerate() {
            let widest = self
                .side
                .migration
                .nodes
                .iter()
                .map(|shift| canvas.width(&self.cell(canvas, shift, column)))
                .max();
            let width = widest.unwrap_or(0) + 1;
            if width > 1 && left - width >= [0, 9, 18, 32][rank] {
                columns.push((column, width));
                left -= width;
            }
        }
        columns.sort_by_key(|&(column, _)| column as u8);
        columns
    }

    fn rows(&self, canvas: &mut Canvas, area: Area) {
        let (theme, lang, shifts) = (canvas.theme, canvas.lang, &self.side.migration.nodes);
        let (list, legend) = area.split_bottom(1);
        let pitch = (list.h / shifts.len().max(1) as i32).min(2);
        let weighted = shifts.iter().any(|shift| shift.node.weight > 1);
        let weight = |shift: &Shift| {
            if weighted { format!("×{}", shift.node.weight) } else { String::new() }
        };
        let weight_width =
            shifts.iter().map(|shift| canvas.width(&weight(shift))).max().unwrap_or(0);
        // With two rows a node, its name has the first to itself.
        let stacked = pitch == 2 && self.names.width(area.w) > 0;
        let name_width = if stacked { 0 } else { self.names.width(area.w / 3) };
        let lead = self.names.tag_width
            + 3
            + [name_width, weight_width].iter().filter(|&&w| w > 0).map(|w| w + 1).sum::<i32>();
        let columns = self.columns(canvas, area.w - lead);
        let numbers: i32 = columns.iter().map(|(_, width)| width).sum();
        let bars = Area::new(area.x + lead, legend.y, area.w - lead - numbers, 1);
        let fair_at = |weight: u32| {
            let fraction = self.side.after.fair_share() * f64::from(weight) / self.scale;
            bars.x + ((fraction * f64::from(bars.w)) as i32).min(bars.w - 1)
        };

        for (index, shift) in shifts.iter().enumerate() {
            let (node, top) = (&shift.node, list.row(index as i32 * pitch));
            let mut row = if pitch == 2 { list.row(index as i32 * 2 + 1) } else { top };
            let head = if stacked { top } else { row };
            if self.selected == Some(&node.name) {
                canvas.put(head.x - 1, head.y, '▶', theme.strong());
            }
            let room = if stacked { area.w - self.names.tag_width - 3 } else { name_width };
            let name = span(
                format!(" {}", self.names.with_zone(node, room)),
                if node.up { theme.plain() } else { theme.quiet() },
            );
            canvas.line(head, &[self.names.chip(canvas, node), name]);
            canvas.label_right(row.take_left(lead).split_right(1).0, weight(shift), theme.quiet());
            if shift.id.is_some() {
                canvas.selects(Area { h: pitch, ..top }, node);
            }

            let (was, now) = (shift.keys_before as f64 / self.scale, self.load(shift) / self.scale);
            let (colour, bar) = (theme.colour(node), row.take_left(bars.w));
            let rest = if now > was {
                (now, Fill::Gain, colour)
            } else {
                (was, Fill::Loss, if node.up { colour } else { theme.muted })
            };
            canvas.bar(bar, &[(was.min(now), Fill::Solid, colour), rest]);
            if node.up && bars.w > 0 {
                let x = fair_at(node.weight);
                let inside = f64::from(x - bars.x) + 0.5 < now * f64::from(bars.w);
                canvas.put(x, bar.y, '│', if inside { theme.chip(colour) } else { theme.plain() });
            }
            if !weighted && self.side.after.fair_share() > 0.0 {
                let (x, rows) = (fair_at(1), top.y..top.y + pitch);
                rows.filter(|&y| canvas.is_blank(x, y) && !(stacked && y == top.y))
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|y| canvas.put(x, y, '│', theme.rule()));
            }
            for &(column, width) in &columns {
                let style = match column {
                    Column::Gain => theme.strong(),
                    Column::Keys if node.up => theme.plain(),
                    _ => theme.quiet(),
                };
                canvas.label_right(row.take_left(width), self.cell(canvas, shift, column), style);
            }
        }

        let mut headings = legend.split_right(numbers).1;
        let headed = columns.iter().any(|&(column, _)| column == Column::Arc);
        for &(column, width) in columns.iter().filter(|_| headed) {
            let heading = match column {
                Column::Share => lang.column_keys(),
                Column::Arc => lang.column_arc(),
                _ => String::new(),
            };
            canvas.label_right(headings.take_left(width), heading, theme.quiet());
        }
        if let Some(last) = shifts.iter().rfind(|shift| shift.node.up) {
            let x = fair_at(last.node.weight);
            let fair = count(self.side.after.fair_share().round() as u64);
            let long = if weighted { lang.fair_per_weight(fair) } else { lang.fair_share_of(fair) };
            let (left, right) =
                (x - legend.x, if headed { bars.right() - 1 } else { legend.right() } - x);
            let text =
                if canvas.width(&long) + 2 <= left.max(right) { long } else { lang.fair_share() };
            match canvas.width(&text) {
                columns if columns < left => {
                    canvas.text(x - columns - 1, legend.y, &format!("{text} ▲"), theme.quiet())
                }
                columns if columns + 2 <= right => {
                    canvas.text(x, legend.y, &format!("▲ {text}"), theme.quiet())
                }
                _ => canvas.text(x, legend.y, "▲", theme.quiet()),
            };
        }
    }
}
