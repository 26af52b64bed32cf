//! What stands on a band that has no owners: a mark at each point, and at the place of an answer.

use super::Picture;
use crate::app::practice::Task;
use crate::engine::Position;
use crate::ui::{Area, Canvas};

pub fn draw(canvas: &mut Canvas, area: Area, picture: &Picture) {
    let (theme, circle, placement) = (canvas.theme, picture.circle, picture.side.after.placement());
    let mark = |canvas: &mut Canvas, position, glyph, style| {
        let (x, y) = circle.at(picture.turn(position), (circle.inner + circle.outer) / 2.0);
        let rows = ((circle.outer - circle.inner) / 2.0).round();
        let square = Area::new(
            (x - rows).round() as i32,
            (y - rows / 2.0).round() as i32,
            2 * rows as i32,
            rows as i32,
        );
        square.cells().for_each(|(x, y)| canvas.put(x, y, glyph, style));
    };
    for point in
        placement.ring().filter(|_| !picture.is_dense()).iter().flat_map(|ring| ring.points())
    {
        let node = &placement.cluster()[point.node];
        let style = if node.up { theme.node_chip(node) } else { theme.chip(theme.muted) };
        mark(canvas, point.position, ' ', style);
    }
    let Some(practice) = picture.scene.app.open_practice() else { return };
    let placed = practice.given().first().and_then(|it| it.parse().ok()).map(Position);
    if let (Task::Even { node, .. }, Some(at)) =
        (&practice.exercise.task, placed.filter(|at| u64::from(at.0) < picture.size))
    {
        mark(canvas, at, '?', theme.chip(theme.text));
        let text = format!("{node} {at}");
        if let Some(room) = circle.room_outside(canvas, area, picture.turn(at), canvas.width(&text))
        {
            canvas.label(room, text, theme.chip(theme.text));
        }
    }
}
