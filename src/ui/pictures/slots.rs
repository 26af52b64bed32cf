//! Redis Cluster's slots, as the table that they are.

use crate::engine::{NodeId, Position};
use crate::text::{count, shorten};
use crate::ui::canvas::span;
use crate::ui::names::Names;
use crate::ui::ring::{Recolouring, Scene};
use crate::ui::{Area, Canvas};

const LABELS: i32 = 6;

pub fn draw(canvas: &mut Canvas, area: Area, scene: Scene) {
    let (theme, side, size) = (canvas.theme, scene.side, scene.analysis.keys.hash().circle());
    let mut area = area.inset(scene.labelled.into(), scene.labelled.into());
    let power = |most: i32| 1 << most.max(1).ilog2();
    let (columns, rows) = (power(area.w - LABELS), power(area.h * 2 / 3));
    let each = size / (columns * rows) as u64;
    canvas.label(area.take_row(), canvas.lang.slot_table(count(size)), theme.strong());
    let (recolouring, table) = (Recolouring::new(scene), area.split_top(rows).0);
    for (row, mut line) in (0..).zip(table.rows()) {
        canvas.label_right(
            line.take_left(LABELS),
            format!("{} ", row * columns as u64 * each),
            theme.quiet(),
        );
        for (cell, (x, y)) in (row * columns as u64..).zip(line.split_left(columns).0.cells()) {
            let patch = recolouring.patch(Position((cell * each + each / 2) as u32));
            let node = patch.owner.map(|id| &side.migration[id].node);
            match node {
                Some(node) if theme.mono => {
                    canvas.put(x, y, node.tag().chars().last().unwrap_or(' '), theme.plain())
                }
                Some(_) => canvas.put(x, y, '▆', theme.ink(recolouring.colour(patch, theme))),
                None => canvas.put(x, y, '×', theme.bold(theme.bad)),
            }
            let own = Area::new(x, y, 1, 1);
            node.inspect(|node| canvas.selects(own, node));
            canvas.explain_one_of("slot", own, |lang| {
                lang.means_slots(
                    cell * each,
                    (cell + 1) * each - 1,
                    node.map_or(lang.nobody(), |it| it.tag().into()),
                )
            });
        }
    }
    for key in &scene.app.state().pins {
        let cell = (u64::from(side.after.position(key.as_bytes()).0) / each) as i32;
        let text = format!("◉ {}", shorten(key, 10));
        let (x, y) = (table.x + LABELS + cell % columns, table.y + cell / columns);
        let text = if x + canvas.width(&text) <= table.right() { text } else { "◉".into() };
        canvas.text(x, y, &text, theme.chip(theme.text));
    }
    masters(canvas, area.split_top(rows + 1).1, scene);
}

/// Each master, with its first ranges.
fn masters(canvas: &mut Canvas, area: Area, scene @ Scene { side, .. }: Scene) {
    let (names, Some(table)) = (Names::new(&side.migration), side.after.cluster().slot_table())
    else {
        return;
    };
    let columns = if table.ranges.len() as i32 > area.h { 2 } else { 1 };
    let slots =
        area.rows().flat_map(|row| if columns == 1 { vec![row] } else { row.halves().into() });
    for (slot, (index, ranges)) in slots.zip(table.ranges.iter().enumerate()) {
        let id = side.migration.of_after(NodeId::new(index));
        let node = &side.migration[id].node;
        let listed =
            Vec::from_iter(ranges.iter().take(8).map(|(first, last)| format!(" {first}–{last}")))
                .concat();
        let room = (slot.w - names.tag_width - 3).max(0) as usize;
        canvas.line(
            slot,
            &[names.chip(canvas, node), span(shorten(&listed, room), canvas.theme.plain())],
        );
        canvas.selects(slot, node);
        canvas.explain_one_of("machine", slot, |lang| names.meaning(scene, id, lang));
    }
}
