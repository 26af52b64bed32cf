//! The physical nodes, inside the ring.

use super::Picture;
use super::circle::cell;
use crate::engine::{NodeId, ShiftId};
use crate::text::{shorten, signed};
use crate::ui::braille::Braille;
use crate::ui::names::Names;
use crate::ui::{Area, Canvas};

const MOST_MACHINES: usize = 26;
const MOST_CHOSEN: usize = 12;
const MOST_SPOKES: usize = 16;

pub struct Machine {
    pub id: ShiftId,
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
    let margin = if super::clock::names_keys(picture) { 6.5 } else { 4.5 };
    (picture.circle.inner - margin).min(picture.circle.inner * 0.66).max(3.0)
}

/// Every machine if they fit, smaller if need be; or else those that matter to the last change.
pub fn place(picture: &Picture) -> Vec<Machine> {
    let outer = picture.circle.outer;
    let sizes = [(10, 3, 40.0), (6, 1, 24.0), (4, 1, 15.0), (2, 1, 0.0)]
        .into_iter()
        .filter(|size| outer >= size.2);
    let seatings: Vec<Seating> =
        sizes.map(|(padding, rows, _)| Seating { picture, padding, rows }).collect();
    let (everyone, relevant) = (picture.side.migration.nodes.len(), relevant(picture));
    let by_point = single_points(picture)
        .and_then(|turns| seatings.iter().find_map(|seating| seating.by_point(&turns)));
    let all = || {
        let ids: Vec<ShiftId> = (0..everyone).map(ShiftId::new).collect();
        seatings
            .iter()
            .filter(|_| everyone <= MOST_MACHINES)
            .find_map(|seating| seating.evenly(&ids))
    };
    let some = || {
        (0..=relevant.len().min(MOST_CHOSEN))
            .rev()
            .find_map(|count| seatings[0].evenly(&relevant[..count]))
    };
    by_point.or_else(all).or_else(some).unwrap_or_default()
}

/// One size of machine.
struct Seating<'a> {
    picture: &'a Picture<'a>,
    padding: i32,
    rows: i32,
}

impl Seating<'_> {
    /// A machine at an angle and a fraction of the orbit, if it keeps clear of those placed.
    fn seat(&self, placed: &[Machine], id: ShiftId, turn: f64, out: f64) -> Option<Machine> {
        let columns = self.picture.side.migration[id].node.tag().len() as i32 + self.padding;
        let (x, y) = self.picture.circle.at(turn, orbit(self.picture) * out);
        let (x, y) = cell((x - f64::from(columns - 1) / 2.0, y - f64::from(self.rows - 1) / 2.0));
        let area = Area::new(x, y, columns, self.rows);
        // It needs a column beside it and, unless it is tiny, the row below for its gain or loss.
        let room =
            |area: Area| Area { w: area.w + 1, h: area.h + i32::from(self.padding > 2), ..area };
        placed
            .iter()
            .all(|other| !room(other.area).overlaps(room(area)))
            .then_some(Machine { id, area })
    }

    fn evenly(&self, ids: &[ShiftId]) -> Option<Vec<Machine>> {
        let (mut ids, mut placed) = (ids.to_vec(), vec![]);
        ids.sort_unstable();
        for (index, &id) in ids.iter().enumerate() {
            let out = if ids.len() == 1 { 0.0 } else { 1.0 };
            placed.push(self.seat(&placed, id, (index as f64 + 0.5) / ids.len() as f64, out)?);
        }
        Some(placed)
    }

    fn by_point(&self, turns: &[(ShiftId, f64)]) -> Option<Vec<Machine>> {
        let nudges: &[f64] = if self.padding > 2 {
            &[0.0, 0.015, -0.015]
        } else {
            &[0.0, 0.02, -0.02, 0.04, -0.04, 0.07, -0.07]
        };
        let depths: &[f64] = if self.padding > 2 { &[1.0] } else { &[1.0, 0.6] };
        let mut placed = vec![];
        for &(id, turn) in turns {
            let mut tries =
                depths.iter().flat_map(|&out| nudges.iter().map(move |nudge| (turn + nudge, out)));
            placed.push(tries.find_map(|(turn, out)| self.seat(&placed, id, turn, out))?);
        }
        Some(placed)
    }
}

/// The nodes that the trace, the selection and the last change are about, most important first.
fn relevant(picture: &Picture) -> Vec<ShiftId> {
    let migration = &picture.side.migration;
    let traced =
        picture.trace.iter().flat_map(|trace| &trace.nodes).map(|&id| migration.of_after(id));
    let subjects =
        picture.scene.analysis.change.iter().flat_map(|change| change.subjects()).take(3);
    let flows = picture.scene.largest_flows().iter().flat_map(|flow| [flow.from, flow.to]);
    distinct(
        traced
            .chain(subjects.filter_map(|name| migration.find(name)))
            .chain(picture.selected)
            .chain(flows),
    )
}

fn distinct(ids: impl Iterator<Item = ShiftId>) -> Vec<ShiftId> {
    let mut seen = std::collections::HashSet::new();
    ids.filter(|&id| seen.insert(id)).take(MOST_MACHINES).collect()
}

/// The angle of each node's point, if each has just one.
fn single_points(picture: &Picture) -> Option<Vec<(ShiftId, f64)>> {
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
        Some((ShiftId::new(index), picture.turn(point?.position)))
    };
    migration.nodes.iter().enumerate().map(turn).collect()
}

pub fn draw(canvas: &mut Canvas, picture: &Picture, machines: &[Machine]) {
    let (theme, names) = (canvas.theme, Names::new(&picture.side.migration));
    for &Machine { id, area } in machines {
        let shift = &picture.side.migration[id];
        let node = &shift.node;
        // In a trace, only the machines that hold the key stand out.
        let aside = picture
            .trace
            .as_ref()
            .is_some_and(|trace| shift.id.is_none_or(|id| !trace.nodes.contains(&id)));
        let style =
            if aside && node.up { theme.aside(theme.colour(node)) } else { theme.node_chip(node) };
        canvas.explain_one_of(if node.up { "machine" } else { "dead machine" }, area, |lang| {
            if picture.scene.has_owners() {
                names.meaning(picture.scene, id, lang)
            } else {
                lang.means_bare_machine(node.tag())
            }
        });
        area.cells().for_each(|(x, y)| canvas.put(x, y, ' ', style));
        canvas.label_centred(area, node.tag(), style);
        let ends = match (node.up, Some(id) == picture.selected) {
            (false, _) if shift.id.is_none() => ['(', ')'],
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
        let stock = &picture.scene.stock()[id];
        let gain = stock.keys as i64 - stock.keys_before as i64;
        if picture.scene.shows_change() && gain != 0 {
            if picture.recolouring.beats.flight >= 1.0
                && picture.scene.labelled
                && picture.circle.outer >= 15.0
                && canvas.width(&signed(gain)) <= area.w + 2
                && area.w > 4
            {
                canvas.label_centred(below, &format!(" {} ", signed(gain)), theme.node_ink(node));
            }
        } else if let Some(zone) = node.zone.as_ref().filter(|_| area.w > 4) {
            canvas.label_centred(below, &shorten(zone, area.w as usize + 2), theme.plain());
        } else if area.w > 6 && machines.len() <= 8 {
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
