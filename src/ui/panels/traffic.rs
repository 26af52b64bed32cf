//! Keys beside traffic, for the Cache view.

use crate::app::App;
use crate::engine::{Burden, Node, NodeId};
use crate::text::share;
use crate::ui::bar::Fill;
use crate::ui::{Area, Canvas, Rgb};

/// Keys beside traffic for each node, or for the busiest if they do not all fit.
pub fn draw(canvas: &mut Canvas, area: Area, app: &App, burden: &Burden) {
    let (theme, lang) = (canvas.theme, canvas.lang);
    let inside = canvas.panel(area, &lang.column_keys());
    let mut nodes: Vec<(NodeId, &Node)> = burden.cluster.nodes().collect();
    let is_selected =
        |node: &Node| app.state().selected().is_some_and(|selected| selected.name == node.name);
    if nodes.len() > inside.h as usize {
        nodes.sort_by(|a, b| {
            is_selected(b.1)
                .cmp(&is_selected(a.1))
                .then(burden.traffic[b.0.index()].total_cmp(&burden.traffic[a.0.index()]))
        });
        nodes.truncate(inside.h as usize);
    }
    let tag_width = nodes.iter().map(|(_, node)| node.tag().len()).max().unwrap_or(1);
    let limit = |node: &Node| burden.capacity.map(|share| share * f64::from(node.weight));
    let largest = nodes.iter().flat_map(|&(id, node)| {
        [burden.keys[id.index()], burden.traffic[id.index()], limit(node).unwrap_or(0.0).min(1.0)]
    });
    let scale = largest.fold(f64::MIN_POSITIVE, f64::max);
    let halves = |row: Area| row.split_left(tag_width as i32 + 3).1.halves();
    canvas.label(
        Area { y: area.y, ..halves(inside.row(0))[1] },
        format!(" {} ", lang.column_traffic()),
        theme.strong(),
    );

    for (row, (id, node)) in inside.rows().zip(nodes) {
        canvas.label(row, format!(" {:<tag_width$} ", node.tag()), theme.node_chip(node));
        canvas.selects(row, node);
        if is_selected(node) {
            canvas.put(row.x - 1, row.y, '▶', theme.strong());
        }
        let [keys, traffic] = halves(row);
        if !node.up {
            let (word, style) = if burden.overloaded.contains(&id) {
                (lang.overloaded(), theme.bold(theme.bad))
            } else {
                (lang.down(), theme.quiet())
            };
            canvas.label(Area { w: keys.w + traffic.w, ..keys }, word, style);
            continue;
        }
        let mut gauge = |mut area: Area, part: f64, colour: Rgb, limit: Option<f64>| {
            let over = limit.is_some_and(|limit| part > limit);
            canvas.label_right(
                area.take_right(6),
                share(part),
                if over { theme.bold(theme.bad) } else { theme.plain() },
            );
            canvas.bar(area, &[(part / scale, Fill::Solid, colour)]);
            if let Some(limit) = limit.filter(|&limit| limit <= scale && area.w > 0) {
                let x = area.x + ((limit / scale * f64::from(area.w)) as i32).min(area.w - 1);
                canvas.put(
                    x,
                    area.y,
                    '│',
                    if over { theme.chip(theme.bad) } else { theme.bold(theme.bad) },
                );
            }
        };
        gauge(keys, burden.keys[id.index()], theme.fade(theme.colour(node), 0.4), None);
        gauge(traffic.split_left(1).1, burden.traffic[id.index()], theme.colour(node), limit(node));
    }
}
