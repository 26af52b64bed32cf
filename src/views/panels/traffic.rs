//! Each node's share of the requests, for the Cache view.

use super::bars::{Rows, stretch};
use crate::app::{Action, Analysis, Show};
use crate::engine::{Burden, Node, NodeId};
use crate::scene::{Align, Board, Cut, Ground, Ink, LINE, Rect, Shape, Spot, Stroke, Text};
use crate::text::share;
use crate::views::subject::{ink, tag};

/// A row for each node, or for the busiest if they do not all fit. `scale` is the share that fills a bar.
pub fn lay_out(
    board: &mut Board,
    mut area: Rect,
    analysis: &Analysis,
    burden: &Burden,
    scale: f64,
) {
    let lang = board.lang;
    board.title(&mut area, lang.share_of_requests());
    area.take_bottom(LINE);
    let mut nodes: Vec<(NodeId, &Node)> = burden.cluster.nodes().collect();
    if nodes.len() > area.rows() {
        let urgency =
            |id: NodeId| burden.traffic[id.index()] + f64::from(burden.overloaded.contains(&id));
        nodes.sort_by(|&(a, _), &(b, _)| urgency(b).total_cmp(&urgency(a)));
        nodes.truncate(area.rows());
    }
    let Some(rows) = Rows::fit(board, area, nodes.len()) else { return };
    let tags =
        Vec::from_iter(nodes.iter().map(|(_, node)| tag(analysis, node).sized(rows.text_size())));
    let lead = (board.widest(&tags) + 1.0).ceil();
    let mut last_limit = None;
    for (index, (&(id, node), tag)) in nodes.iter().zip(tags).enumerate() {
        let mut row = rows.row(index);
        let requests = burden.traffic[id.index()];
        let meaning =
            lang.means_traffic(&tag.words, share(burden.keys[id.index()]), share(requests));
        let selecting = Action::run(Show::Select(node.name.clone()));
        board.region(row).means("traffic", meaning).spoken(node.up).does(selecting);
        board.write(row.take_left(lead), Align::Left, tag);
        if !node.up {
            let text = match burden.overloaded.iter().position(|&fallen| fallen == id) {
                Some(order) => {
                    Text::bold(format!("{}. {}", order + 1, lang.overloaded()), Ink::BAD)
                }
                None => Text::quiet(lang.down()),
            };
            board.write(row, Align::Left, text);
            continue;
        }
        let track = Rect { x1: row.x1 - 7.0, ..row };
        let bar = stretch(track, 0.0, requests / scale);
        board.add(Shape::bar(bar), ink(analysis, node));
        let limit = burden.capacity.map(|share| share * f64::from(node.weight));
        if let Some(limit) = limit.filter(|&limit| limit <= scale) {
            let x = stretch(track, 0.0, limit / scale).x1;
            board.add(
                Shape::line([row.y0 + 0.05, row.y1 - 0.05].map(|y| Spot::new(x, y)), Stroke::Solid),
                Ink::BAD,
            );
            last_limit = Some((x, limit));
        }
        let is_over = limit.is_some_and(|limit| requests > limit);
        let number = if is_over {
            Text::bold(share(requests), Ink::BAD)
        } else {
            Text::plain(share(requests))
        };
        board.write(
            Rect { x0: (bar.x1 + 0.5).ceil(), ..row },
            Align::Left,
            number.on(Ground::Paper),
        );
    }
    if let Some((x, limit)) = last_limit {
        let text = Text::new(lang.capacity(), Ink::BAD);
        let top = rows.bottom(nodes.len());
        let left = (x - board.width(&text) / 2.0).max(area.x0);
        let place = Rect::new(left, top, area.x1, top + LINE);
        board
            .write(place, Align::Left, text)
            .means_alone(lang.means_node_capacity(share(limit)))
            .spoken(true);
    }
}
