//! What stands on a band that has no owners: a mark at each point, and at the place of an answer.

use super::Picture;
use crate::app::practice::Task;
use crate::engine::Position;
use crate::ui::{Area, Canvas};

pub fn draw(canvas: &mut Canvas, area: Area, picture: &Picture) {
    let (theme, circle, placement) = (canvas.theme, picture.circle, picture.side.after.placement());
    let mark = |canvas: &mut Canvas, position, glyph, style| {
        for radius in (0..4).map(|step| {
            circle.outer - 0.4 - (circle.outer - circle.inner - 0.8) * f64::from(step) / 3.0
        }) {
            let (x, y) = circle.cell(picture.turn(position), radius);
            canvas.put(x, y, glyph, style);
        }
    };
    for point in
        placement.ring().filter(|_| !picture.is_dense()).iter().flat_map(|ring| ring.points())
    {
        let node = &placement.cluster()[point.node];
        match node.up {
            true => mark(canvas, point.position, ' ', theme.node_chip(node)),
            false => mark(canvas, point.position, '×', theme.bold(theme.bad)),
        }
    }
    let Some(practice) = picture.scene.app.open_practice() else { return };
    let placed = practice.given().first().and_then(|it| it.parse().ok()).map(Position);
    if let (Task::Even { node }, Some(at)) =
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
