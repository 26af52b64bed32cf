//! The physical nodes, inside the ring.

use super::Picture;
use super::circle::cell;
use crate::engine::NodeId;
use crate::text::signed;
use crate::ui::braille::Braille;
use crate::ui::names::Names;
use crate::ui::{Area, Canvas};

const MOST_MACHINES: usize = 26;
const MOST_SPOKES: usize = 16;

pub struct Machine {
    pub id: NodeId,
    pub area: Area,
}

impl Machine {
    pub fn centre(&self) -> (f64, f64) {
        (
            f64::from(self.area.x) + f64::from(self.area.w) / 2.0,
            f64::from(self.area.y) + f64::from(self.area.h) / 2.0,
        )
    }
}

/// The distance of the machines from the centre.
pub fn orbit(picture: &Picture) -> f64 {
    (picture.circle.inner - 6.0).min(picture.circle.inner * 0.66).max(3.0)
}

/// As many machines as fit, those that matter to the last change first.
pub fn place(picture: &Picture) -> Vec<Machine> {
    let (migration, circle) = (&picture.side.migration, picture.circle);
    let big = circle.outer >= 40.0;
    let at = |id: NodeId, turn: f64, radius: f64| {
        let padding = if big {
            10
        } else if circle.outer >= 24.0 {
            6
        } else {
            4
        };
        let (columns, rows) =
            (migration[id].node.tag().len() as i32 + padding, if big { 3 } else { 1 });
        let (x, y) = circle.at(turn, radius);
        let (x, y) = cell((x - f64::from(columns - 1) / 2.0, y - f64::from(rows - 1) / 2.0));
        Machine { id, area: Area::new(x, y, columns, rows) }
    };
    // A machine needs a column beside it, and the row below for its gain or loss.
    let clear_of = |placed: &[Machine], new: &Machine| {
        let room = |machine: &Machine| Area {
            w: machine.area.w + 1,
            h: machine.area.h + 1,
            ..machine.area
        };
        placed.iter().all(|machine| !room(machine).overlaps(room(new)))
    };

    let by_point = single_points(picture).and_then(|turns| {
        turns.into_iter().try_fold(vec![], |mut placed, (id, turn)| {
            let nudges = [0.0, 0.02, -0.02, 0.04, -0.04, 0.07, -0.07, 0.1, -0.1, 0.14, -0.14];
            let mut tries = nudges.into_iter().flat_map(|nudge| {
                [1.0, 0.55].map(|out| at(id, turn + nudge, orbit(picture) * out))
            });
            placed.push(tries.find(|machine| clear_of(&placed, machine))?);
            Some(placed)
        })
    });
    let cast = cast(picture);
    let evenly = |count: usize| {
        let mut ids = cast[..count].to_vec();
        ids.sort_unstable();
        let radius = if count == 1 { 0.0 } else { orbit(picture) };
        ids.into_iter().enumerate().try_fold(vec![], |mut placed, (index, id)| {
            placed.push(
                Some(at(id, (index as f64 + 0.5) / count as f64, radius))
                    .filter(|new| clear_of(&placed, new))?,
            );
            Some(placed)
        })
    };
    let everyone = || (cast.len() == migration.nodes.len()).then(|| evenly(cast.len())).flatten();
    let relevant = relevant(picture).len().min(cast.len());
    by_point.or_else(everyone).or_else(|| (0..=relevant).rev().find_map(evenly)).unwrap_or_default()
}

/// The nodes that the trace, the selection and the last change are about, most important first.
fn relevant(picture: &Picture) -> Vec<NodeId> {
    let (side, migration) = (picture.side, &picture.side.migration);
    let traced =
        picture.trace.iter().flat_map(|trace| &trace.nodes).map(|&id| migration.of_after(id));
    let subjects = picture.scene.change.iter().flat_map(|change| change.subjects()).take(3);
    let flows = side.largest_flows.iter().flat_map(|flow| [flow.from, flow.to]);
    distinct(
        traced
            .chain(subjects.filter_map(|name| migration.find(name)))
            .chain(picture.selected)
            .chain(flows),
    )
}

fn cast(picture: &Picture) -> Vec<NodeId> {
    distinct(
        relevant(picture)
            .into_iter()
            .chain((0..picture.side.migration.nodes.len()).map(NodeId::new)),
    )
}

fn distinct(ids: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
    let mut seen = std::collections::HashSet::new();
    ids.filter(|&id| seen.insert(id)).take(MOST_MACHINES).collect()
}

/// The angle of each node's point, if each has just one.
fn single_points(picture: &Picture) -> Option<Vec<(NodeId, f64)>> {
    let (side, migration) = (picture.side, &picture.side.migration);
    let ring =
        side.after.placement().ring().filter(|ring| {
            ring.len() == side.after.cluster().len() && ring.len() <= MOST_MACHINES
        })?;
    let turn = |(index, shift): (usize, &crate::engine::Shift)| {
        let point = match shift.id {
            Some(id) => ring.points_of(id).next(),
            None => side.before.as_ref()?.placement().ring()?.points_of(NodeId::new(index)).next(),
        };
        Some((NodeId::new(index), picture.turn(point?.position)))
    };
    migration.nodes.iter().enumerate().map(turn).collect()
}

pub fn draw(canvas: &mut Canvas, picture: &Picture, machines: &[Machine]) {
    let (theme, names) = (canvas.theme, Names::new(&picture.side.migration));
    for &Machine { id, area } in machines {
        let shift = &picture.side.migration[id];
        let (node, style) = (&shift.node, theme.node_chip(&shift.node));
        area.cells().for_each(|(x, y)| canvas.put(x, y, ' ', style));
        canvas.label_centred(area, node.tag(), style);
        let ends = match (node.up, Some(id) == picture.selected) {
            (false, _) => ['×', '×'],
            (true, true) => ['[', ']'],
            (true, false) => [' ', ' '],
        };
        let middle = area.y + area.h / 2;
        canvas.put(area.x, middle, ends[0], style);
        canvas.put(area.right() - 1, middle, ends[1], style);
        if shift.id.is_some() {
            canvas.selects(area, node);
        }

        let below = Area::new(area.x - 3, area.bottom(), area.w + 6, 1);
        let gain = shift.keys as i64 - shift.keys_before as i64;
        if picture.shows_change() && gain != 0 {
            if picture.sweep.beats.flight >= 1.0
                && picture.circle.outer >= 16.0
                && canvas.width(&signed(gain)) <= area.w + 2
            {
                canvas.label_centred(below, &signed(gain), theme.node_ink(node));
            }
        } else if picture.circle.outer >= 24.0 && machines.len() <= 8 {
            canvas.label_centred(below, &names.short(node, below.w), theme.quiet());
        }
    }
}

/// Lines from the selected machine to its points; from every machine, if each has one point.
pub fn spokes(canvas: &mut Canvas, picture: &Picture, machines: &[Machine]) {
    let (theme, after) = (canvas.theme, &picture.side.after);
    let Some(ring) = after.placement().ring() else { return };
    let mut spokes = Braille::default();
    for machine in machines
        .iter()
        .filter(|it| Some(it.id) == picture.selected || ring.len() == after.cluster().len())
    {
        let shift = &picture.side.migration[machine.id];
        let points: Vec<_> =
            shift.id.iter().flat_map(|&id| ring.points_of(id)).take(MOST_SPOKES + 1).collect();
        let colour =
            if shift.node.up { theme.fade(theme.colour(&shift.node), 0.2) } else { theme.faint };
        for point in points.iter().filter(|_| points.len() <= MOST_SPOKES) {
            spokes.line(
                machine.centre(),
                picture.circle.at(picture.turn(point.position), picture.circle.inner),
                colour,
            );
        }
    }
    spokes.draw_behind(canvas);
}
