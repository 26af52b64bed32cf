//! Pinned keys, and the walk of the one being traced.

use std::f64::consts::TAU;

use super::Picture;
use super::circle::cell;
use super::machines::Machine;
use crate::app::Cue;
use crate::engine::{Position, Route, Stop};
use crate::text::{shorten, width};
use crate::ui::{Area, Canvas};

/// The part of the trace's animation spent walking; the rest is the step to the machine.
const WALK: f64 = 0.55;

fn lane(picture: &Picture) -> f64 {
    picture.circle.inner - 1.4
}

pub fn walk(canvas: &mut Canvas, picture: &Picture, machines: &[Machine]) {
    let Some(trace) = &picture.trace else { return };
    let (theme, circle, lane) = (canvas.theme, picture.circle, lane(picture));
    let (start, progress) =
        (picture.turn(trace.position), picture.scene.app.playback().progress(Cue::Trace));
    let ahead = |position: Position| (picture.turn(position) - start).rem_euclid(1.0);
    let stops = if let Route::Walk { stops, .. } = &trace.route { &stops[..] } else { &[] };

    let length = stops.last().map_or(0.0, |(point, _)| ahead(point.position));
    let walked = length * (progress / WALK).min(1.0);
    let steps = (walked * TAU * lane * 2.0) as i32;
    for step in 0..=steps {
        let (x, y) = circle.cell(start + walked * f64::from(step) / f64::from(steps.max(1)), lane);
        canvas.put(x, y, '•', theme.strong());
    }
    for (point, _) in
        stops.iter().filter(|(point, stop)| *stop != Stop::Taken && ahead(point.position) <= walked)
    {
        let (x, y) = circle.cell(picture.turn(point.position), lane);
        canvas.put(x, y, '×', theme.bold(theme.bad));
    }

    let stepped = if stops.is_empty() { progress } else { (progress - WALK) / (1.0 - WALK) };
    for &node in &trace.nodes {
        let id = picture.side.migration.of_after(node);
        let Some(machine) = machines.iter().find(|machine| machine.id == id) else { continue };
        let point = stops.iter().find(|(point, stop)| point.node == node && *stop == Stop::Taken);
        let from = circle.at(point.map_or(start, |(point, _)| picture.turn(point.position)), lane);
        let (across, down) = (machine.centre().0 - from.0, machine.centre().1 - from.1);
        let steps = (across.abs() / 2.0).max(down.abs()).ceil().max(1.0);
        for along in
            (0..=steps as i32).map(|step| f64::from(step) / steps).filter(|&along| along <= stepped)
        {
            let (x, y) = cell((from.0 + across * along, from.1 + down * along));
            canvas.put(x, y, '●', theme.node_ink(&picture.side.migration[id].node));
        }
    }
}

pub fn draw(canvas: &mut Canvas, area: Area, picture: &Picture, machines: &[Machine]) {
    let (theme, circle, lane) = (canvas.theme, picture.circle, lane(picture));
    let turn = |key: &str| picture.turn(picture.side.after.position(key.as_bytes()));
    let mut taken: Vec<Area> = machines.iter().map(|machine| machine.area).collect();
    for key in &picture.scene.app.state().pins {
        let (x, y) = circle.cell(turn(key), lane);
        canvas.put(x, y, '◉', theme.strong());
        taken.push(Area::new(x, y, 1, 1));
        let position = picture.side.after.position(key.as_bytes());
        canvas.explain_one_of("pin", Area::new(x, y, 1, 1), |lang| {
            lang.means_pin(shorten(key, 24), position)
        });
    }
    for key in picture.scene.app.state().pins.iter().rev() {
        let place = |most: usize| {
            let text = if width(key) == 1 { format!(" {key} ") } else { shorten(key, most) };
            let columns = canvas.width(&text);
            let mut inside = [1.0, 2.0, 3.0]
                .into_iter()
                .map(|depth| circle.label(turn(key), lane - depth, -1.0, columns));
            let fits = |label: &Area| {
                let off_band = label.cells().all(|(x, y)| {
                    circle.radius_of((f64::from(x) + 0.5, f64::from(y) + 0.5)) < circle.inner
                });
                off_band && taken.iter().all(|other| !other.overlaps(*label))
            };
            let (inside, outside) =
                (inside.find(fits), circle.room_outside(canvas, area, turn(key), columns));
            // On a small circle the room outside is for the points' numbers.
            Some((if picture.is_clock() { inside.or(outside) } else { outside.or(inside) }?, text))
        };
        if let Some((label, text)) = [16, 10, 6, 3].into_iter().find_map(place) {
            canvas.label(label, text, theme.chip(theme.text));
            taken.push(label);
        }
    }
}
