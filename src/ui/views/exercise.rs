//! An exercise: the ring, and beside it the question or its answer, over what the working needs.

use crate::app::practice::{Practice, Task};
use crate::app::{App, Results};
use crate::exercise::PaperRing;
use crate::ui::canvas::{Span, span};
use crate::ui::headline::Headline;
use crate::ui::names::Names;
use crate::ui::panels::{answer, histogram, table};
use crate::ui::ring::Scene;
use crate::ui::{Area, Canvas, Rgb, pictures};

const NUMBERS_WIDTH: i32 = 14;

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, results: &Results, practice: &Practice) {
    let scene = Scene::new(app, results.analysis, &results.analysis.ours, true);
    let (picture, side) = super::picture_and_side(area, 0);
    pictures::draw(canvas, picture, scene);
    let (mut top, rest) = side.split_top(Headline::rows_in(area) + answer::WORDS);
    let (rest, is_open) = (rest.split_top((side.h > 20).into()).1, practice.mark.is_none());
    match if is_open {
        Some(question(canvas, scene, practice))
    } else {
        outcome(canvas, scene, practice)
    } {
        Some((title, headline)) => {
            canvas.title(&mut top, title);
            Headline::draw_row(canvas, top, &[headline]);
        }
        None => answer::draw(canvas, top, app, results),
    }
    let ring = &practice.exercise.ring;
    match (&practice.exercise.task, scene.side.after.placement().ring()) {
        (Task::Even { .. }, _) if !is_open => {
            histogram::draw(canvas, rest.split_top(histogram::height(scene.side, rest.h)).0, scene)
        }
        (Task::Moves { keys, after, .. }, None) => {
            remainders(canvas, rest, scene, [ring, after], (!is_open).then_some(keys))
        }
        (_, Some(points)) => drop(table::draw(canvas, rest, scene, points)),
        (_, None) => {}
    }
}

fn colour(canvas: &Canvas, scene: Scene, letter: char) -> Rgb {
    let migration = &scene.side.migration;
    let id = migration.find(&letter.to_string());
    id.map_or(canvas.theme.text, |id| canvas.theme.colour(&migration[id].node))
}

/// A title, and what the question is about.
fn question(canvas: &Canvas, scene: Scene, practice: &Practice) -> (String, Headline) {
    let (lang, meaning) = (canvas.lang, practice.exercise.question(canvas.lang));
    let of_key = |key| Headline::new(key, canvas.theme.text, lang.exercise_key(), meaning.clone());
    let of_node = |node, verb| {
        Headline::new(node, colour(canvas, scene, node), format!("{node} {verb}"), meaning.clone())
    };
    match &practice.exercise.task {
        Task::Owner { key } => (lang.exercise_who(), of_key(key)),
        Task::Copies { key, count } => (lang.exercise_copies(count), of_key(key)),
        Task::Moves { node, after, .. } => {
            let verb = if after.nodes().contains(node) {
                lang.exercise_joins()
            } else {
                lang.exercise_dies()
            };
            (lang.exercise_which(), of_node(*node, verb))
        }
        Task::Even { node, .. } => (lang.exercise_where(), of_node(*node, lang.exercise_joins())),
    }
}

/// There is none where the usual headline of a trace is the answer.
fn outcome(canvas: &Canvas, scene: Scene, practice: &Practice) -> Option<(String, Headline)> {
    let (theme, lang, exercise) = (canvas.theme, canvas.lang, &practice.exercise);
    let meaning = exercise.reason(&exercise.solution(None), lang);
    let (title, headline, note) = match &exercise.task {
        Task::Owner { .. } | Task::Copies { .. } => return None,
        Task::Moves { keys, .. } => {
            let (moved, name) = (scene.side.migration.moved, lang.exercise_of(keys.len()));
            let headline = Headline::new(moved, theme.text, name, meaning);
            (lang.keys_that_moved(), headline, exercise.solution(None).join(" "))
        }
        Task::Even { node, best } => {
            let busiest = scene.side.busiest()?;
            let name = lang.node_holds(busiest.node.tag());
            let headline = Headline::new(busiest.keys, theme.colour(&busiest.node), name, meaning);
            (lang.busiest_node(), headline, lang.exercise_least(exercise.peak_with(*node, best[0])))
        }
    };
    Some((title, headline.note([span(note, theme.strong())])))
}

/// How the nodes are numbered before and after; or, given the keys, where each of those falls.
fn remainders(
    canvas: &mut Canvas,
    mut area: Area,
    scene: Scene,
    rings: [&PaperRing; 2],
    keys: Option<&Vec<u32>>,
) {
    let (theme, lang, migration) = (canvas.theme, canvas.lang, &scene.side.migration);
    let numbered = |canvas: &Canvas, (number, letter): (usize, char)| -> Vec<Span> {
        let chip = migration
            .find(&letter.to_string())
            .map(|id| Names::new(migration).chip(canvas, &migration[id].node));
        [span(format!("{number} "), theme.plain())].into_iter().chain(chip).collect()
    };
    match keys {
        None => canvas.title(&mut area, lang.exercise_numbers()),
        Some(keys) => {
            for (row, &key) in area.take_left(4).split_top(1).1.rows().zip(keys) {
                let moves = rings[0].by_remainder(key).1 != rings[1].by_remainder(key).1;
                canvas.label(
                    row,
                    format!("{key:>2}"),
                    if moves { theme.chip(theme.text) } else { theme.quiet() },
                );
            }
        }
    }
    for (index, ring) in rings.into_iter().enumerate() {
        let (mut column, nodes) = (area.take_left(NUMBERS_WIDTH), ring.nodes());
        let title = if index == 0 {
            lang.exercise_before(nodes.len())
        } else {
            lang.exercise_after(nodes.len())
        };
        canvas.label(column.take_row(), title, theme.quiet());
        let rows = match keys {
            None => Vec::from_iter(nodes.into_iter().enumerate()),
            Some(keys) => keys.iter().map(|&key| ring.by_remainder(key)).collect(),
        };
        column.rows().zip(rows).for_each(|(row, entry)| canvas.line(row, &numbered(canvas, entry)));
    }
}
