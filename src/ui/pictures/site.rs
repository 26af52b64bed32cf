//! A site with no circle in it: clients, a row of caches with their keys, and a database.

use crate::app::sentences;
use crate::engine::ShiftId;
use crate::text::shorten;
use crate::ui::names::Names;
use crate::ui::panels::histogram;
use crate::ui::ring::{self, Scene, apportion, round_numbers};
use crate::ui::{Area, Canvas, Rgb};

pub fn fits(area: Area, scene: Scene) -> bool {
    let nodes = scene.side.migration.nodes.len() as i32;
    (1..=(area.w - 2) / 3).contains(&nodes) && area.h >= 13
}

pub fn draw(canvas: &mut Canvas, area: Area, scene: Scene) {
    let (theme, lang, side) = (canvas.theme, canvas.lang, scene.side);
    let nodes = side.migration.nodes.len() as i32;
    let pitch = ((area.w - 2) / nodes).min(14);
    let mut rest = area.centred(pitch * nodes, area.h.min(22));
    let traced = scene.app.state().traced();
    let asks = traced.map_or(lang.clients_word(), |key| lang.client_asks(shorten(key, 16)));
    canvas.label_centred(Area { x: area.x, w: area.w, ..rest.take_row() }, &asks, theme.strong());
    canvas.label_centred(rest.take_row(), "│", theme.quiet());
    let rule = match traced {
        Some(key) => {
            sentences::arithmetic(&side.after, key.as_bytes(), &scene.analysis.labels, lang)
        }
        None if side.after.cluster().is_modulo() => {
            format!("hash % {}", side.after.cluster().up_weight())
        }
        None => side.after.cluster().scheme().to_string(),
    };
    canvas.label_centred(
        Area { x: area.x, w: area.w, ..rest.take_row() },
        &format!(" {rule} "),
        theme.chip(theme.text),
    );
    bus(canvas, rest.take_row(), pitch, ['╭', '┬', '╮', '┴']);
    let (caches, mut below) = rest.split_bottom(4);
    bus(canvas, below.take_row(), pitch, ['╰', '┴', '╯', '┬']);
    let word = lang.database();
    let database = below.centred(canvas.width(&word) + 4, 3);
    let inside = canvas.panel(database, "");
    canvas.label(inside, word, theme.strong());
    canvas.explain(database, |lang| lang.means_database());

    let room = ((pitch - 1).max(2) * (caches.h - 1)) as f64;
    let fullest = side
        .migration
        .nodes
        .iter()
        .map(|shift| shift.keys.max(shift.keys_before))
        .max()
        .unwrap_or(0) as f64;
    let fullest = fullest.max(histogram::scale(&side.after));
    let unit = round_numbers().find(|&unit| fullest / unit as f64 <= room).unwrap_or(1);
    for index in 0..nodes {
        let own = Area::new(caches.x + index * pitch, caches.y, (pitch - 1).max(2), caches.h);
        cache(canvas, own, scene, ShiftId::new(index as usize), unit);
    }
    ring::legend(canvas, area.row(area.h - 1).inset(1, 0), unit, true);
}

/// A line that joins the caches: its left end, a branch, its right end, and its stem.
fn bus(canvas: &mut Canvas, row: Area, pitch: i32, [left, branch, right, stem]: [char; 4]) {
    let first = row.x + (pitch - 1) / 2;
    let (last, middle) = (first + row.w - pitch, row.x + (row.w - 1) / 2);
    for x in first..=last {
        let glyph = match ((x - first) % pitch == 0, x == middle) {
            _ if first == last => '│',
            _ if x == first => left,
            _ if x == last => right,
            (true, true) => '┼',
            (true, false) => branch,
            (false, true) => stem,
            (false, false) => '─',
        };
        canvas.put(x, row.y, glyph, canvas.theme.quiet());
    }
}

/// A cache and its keys. A key keeps the colour of the cache that had it before the change.
fn cache(canvas: &mut Canvas, mut area: Area, scene: Scene, id: ShiftId, unit: u64) {
    let (theme, side) = (canvas.theme, scene.side);
    let (shift, migration) = (&side.migration[id], &side.migration);
    let aside =
        scene.trace().is_some_and(|trace| shift.id.is_none_or(|id| !trace.nodes.contains(&id)));
    let style = theme.node_chip(&shift.node);
    canvas.selects(area, &shift.node);
    canvas.explain_one_of("machine", area, |lang| Names::new(migration).meaning(scene, id, lang));
    let chip = area.take_row();
    chip.cells().for_each(|(x, y)| canvas.put(x, y, ' ', style));
    let name = match (shift.node.up, chip.w >= 7) {
        (true, true) if !aside && scene.trace().is_some() => format!("▶ {} ◀", shift.node.tag()),
        (true, _) => shift.node.tag().into(),
        (false, true) => format!("× {} ×", shift.node.tag()),
        (false, false) => "×".into(),
    };
    canvas.label_centred(chip, &name, style);

    let landed = if scene.shows_change() { scene.beats.landed() } else { 1.0 };
    let arrivals = migration.flows.iter().filter(|flow| flow.to == id && scene.shows_change());
    let mut groups: Vec<(u64, char, Rgb)> = arrivals
        .map(|flow| {
            ((f64::from(flow.keys) * landed) as u64, '◆', theme.colour(&migration[flow.from].node))
        })
        .collect();
    let total = shift.keys_before as f64 + (shift.keys as f64 - shift.keys_before as f64) * landed;
    let kept = (total as u64).saturating_sub(groups.iter().map(|group| group.0).sum());
    groups.insert(0, (kept, '•', theme.colour(&shift.node)));
    let counts = apportion(&Vec::from_iter(groups.iter().map(|group| group.0)), unit);
    let dots = groups
        .iter()
        .zip(counts)
        .flat_map(|(group, count)| std::iter::repeat_n(group, count as usize));
    for ((x, y), &(_, glyph, colour)) in area.cells().zip(dots) {
        canvas.put(x, y, glyph, theme.ink(theme.fade(colour, if aside { 0.5 } else { 0.0 })));
    }
    for (x, y) in Area::new(area.x + area.w / 2, area.y, 1, area.h).cells() {
        if canvas.is_blank(x, y) {
            canvas.put(x, y, '┊', theme.quiet());
        }
    }
}
