//! Each node's share of the requests, for the Cache view.

use crate::engine::{Burden, Node, NodeId};
use crate::text::share;
use crate::ui::bar::Fill;
use crate::ui::{Area, Canvas};

/// A row for each node, or for the busiest if they do not all fit. `scale` is the share that fills a bar.
pub fn draw(
    canvas: &mut Canvas,
    mut area: Area,
    burden: &Burden,
    selected: Option<&Node>,
    scale: f64,
) {
    let (theme, lang) = (canvas.theme, canvas.lang);
    canvas.title(&mut area, lang.share_of_requests());
    let (list, legend) = area.split_bottom(burden.capacity.is_some().into());
    let is_selected = |node: &Node| selected.is_some_and(|it| it.name == node.name);
    let mut nodes: Vec<(NodeId, &Node)> = burden.cluster.nodes().collect();
    if nodes.len() > list.h as usize {
        let urgency = |&(id, node): &(NodeId, &Node)| {
            burden.traffic[id.index()]
                + f64::from(is_selected(node) || burden.overloaded.contains(&id))
        };
        nodes.sort_by(|a, b| urgency(b).total_cmp(&urgency(a)));
        nodes.truncate(list.h as usize);
    }
    let pitch = ((list.h + 1) as usize / nodes.len().max(1)).clamp(1, 2);
    let tag_width = nodes.iter().map(|(_, node)| node.tag().len()).max().unwrap_or(1);
    let (mut marker, below) = (None, list.y + (nodes.len().saturating_sub(1) * pitch) as i32 + 1);
    for (mut row, (id, node)) in list.rows().step_by(pitch).zip(nodes) {
        let (keys, requests) = (burden.keys[id.index()], burden.traffic[id.index()]);
        canvas.selects(row, node);
        canvas.explain_one_of("traffic", row, |lang| {
            lang.means_traffic(node.tag(), share(keys), share(requests))
        });
        if is_selected(node) {
            canvas.put(row.x - 1, row.y, '▶', theme.strong());
        }
        canvas.label(
            row.take_left(tag_width as i32 + 3),
            format!(" {:<tag_width$} ", node.tag()),
            theme.node_chip(node),
        );
        if burden.overloaded.contains(&id) {
            canvas.label(row, lang.overloaded(), theme.bold(theme.bad));
        } else if !node.up {
            canvas.label(row, lang.down(), theme.quiet());
        } else {
            let limit = burden.capacity.map(|share| share * f64::from(node.weight));
            let over = limit.is_some_and(|limit| requests > limit);
            canvas.label_right(
                row.take_right(6),
                share(requests),
                if over { theme.bold(theme.bad) } else { theme.plain() },
            );
            canvas.bar(row, &[(requests / scale, Fill::Solid, theme.colour(node))]);
            if let Some(limit) = limit.filter(|&limit| limit <= scale && row.w > 0) {
                let x = row.x + ((limit / scale * f64::from(row.w)) as i32).min(row.w - 1);
                canvas.put(
                    x,
                    row.y,
                    '│',
                    if over { theme.chip(theme.bad) } else { theme.bold(theme.bad) },
                );
                marker = Some((Area::new(legend.x, below, x + 1 - legend.x, 1), limit));
            }
        }
    }
    if let Some((row, limit)) = marker {
        let text = format!("{} ▲", lang.capacity());
        let text = if canvas.width(&text) <= row.w { text } else { "▲".into() };
        canvas.label_right(row, text, theme.ink(theme.bad));
        canvas.explain(row, |lang| lang.means_node_capacity(share(limit)));
    }
}
