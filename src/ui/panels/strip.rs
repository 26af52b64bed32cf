//! The zoom strip: a stretch of the ring unrolled, with its points above and its keys below.

use ratatui::style::Style;

use crate::app::{Action, Analysis, App, Results, Show, Zoom};
use crate::engine::{KeyHash, Point, Position};
use crate::text::{count, safe_bytes, shorten};
use crate::ui::canvas::span;
use crate::ui::names::point_name;
use crate::ui::ring::{Recolouring, Scene};
use crate::ui::{Area, Canvas};

pub const HEIGHT: i32 = 13;

struct Strip<'a> {
    analysis: &'a Analysis,
    named_keys: &'a [(Position, Vec<u8>)],
    zoom: Zoom,
    hash: KeyHash,
    area: Area,
}

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, results: &Results, zoom: Zoom) {
    let analysis = results.analysis;
    let (theme, lang, hash) = (canvas.theme, canvas.lang, analysis.keys.hash());
    let (panel, table) = area.split_top(HEIGHT);
    let magnification = count(hash.circle() / zoom.width(hash));
    let mut inside = canvas.panel(panel, &lang.zoom_title(magnification));
    let strip = Strip {
        analysis,
        named_keys: results.zoomed_keys.map_or(&[], |keys| keys),
        zoom,
        hash,
        area: inside,
    };
    let recolouring = Recolouring::new(Scene::new(app, analysis, &analysis.ours, false));
    strip.overview(canvas, inside.take_row(), inside.take_row(), &recolouring);
    let (names, rest) = inside.split_top(2);
    let (ticks, band_row) = (rest.row(0), rest.row(1));
    let (key_rows, axis) = rest.split_top(2).1.split_bottom(1);
    strip.band(canvas, band_row, '█', &recolouring, &|column| {
        zoom.at((strip.offsets(column).start + strip.offsets(column).end) / 2, hash)
    });
    let points = strip.points(canvas, names, ticks, app);
    let keys_per_row = strip.keys(canvas, key_rows, app, &recolouring);

    let (first, last) = (zoom.at(0, hash), zoom.at(zoom.width(hash) - 1, hash));
    canvas.label(axis, first, theme.quiet());
    canvas.label_right(axis, last, theme.quiet());
    let keys: usize = strip.count_keys(0..zoom.width(hash));
    let mut summary = Vec::from_iter(
        analysis.ours.after.placement().ring().map(|_| lang.points(points.len() as u64)),
    );
    summary.push(lang.keys(keys as u64));
    summary.extend(keys_per_row.map(|keys| lang.tallest_column(count(keys))));
    let summary = (1..=summary.len())
        .rev()
        .map(|parts| summary[..parts].join(" · "))
        .find(|text| canvas.width(text) <= axis.w - 24);
    canvas.label_centred(axis, &summary.unwrap_or_default(), theme.plain());
    strip.table(canvas, table.inset(2, 0), &points);
}

/// The indices of the points in sight, in order.
struct InSight(Vec<std::ops::Range<usize>>);

impl InSight {
    fn len(&self) -> usize {
        self.0.iter().map(ExactSizeIterator::len).sum()
    }
}

impl Strip<'_> {
    /// A row coloured by the owner of each column's position.
    fn band(
        &self,
        canvas: &mut Canvas,
        row: Area,
        glyph: char,
        recolouring: &Recolouring,
        position: &dyn Fn(i32) -> Position,
    ) {
        let (theme, side) = (canvas.theme, &self.analysis.ours);
        for (x, y) in row.cells() {
            let (own, position) = (Area::new(x, y, 1, 1), position(x - row.x));
            let patch = recolouring.patch(position);
            let Some(node) = patch
                .owner
                .map(|id| &side.migration[id].node)
                .filter(|_| side.arc_shares.is_some())
            else {
                canvas.put(x, y, '·', theme.rule());
                continue;
            };
            if theme.mono {
                canvas.put(x, y, node.tag().chars().last().unwrap_or(' '), theme.chip(theme.text));
            } else {
                canvas.put(x, y, glyph, theme.ink(recolouring.colour(patch, theme)));
            }
            canvas.selects(own, node);
            canvas.explain_one_of("strip", own, |lang| lang.means_position(position, node.tag()));
        }
    }

    /// The whole circle, and under it the part that is in sight.
    fn overview(&self, canvas: &mut Canvas, band: Area, window: Area, recolouring: &Recolouring) {
        let (zoom, hash) = (self.zoom, self.hash);
        let whole = |column: i32| {
            Position((hash.circle() * (2 * column as u64 + 1) / (2 * self.area.w as u64)) as u32)
        };
        self.band(canvas, band, '▄', recolouring, &whole);
        let nearest = ((u64::from(zoom.centre) * window.w as u64) >> 32) as i32;
        for column in 0..window.w {
            if zoom.offset(whole(column), hash).is_some() || column == nearest {
                canvas.put(window.x + column, window.y, '▲', canvas.theme.ink(canvas.theme.accent));
            }
            let there = Zoom::on(whole(column), hash, zoom.level);
            canvas.on_click(
                Area::new(window.x + column, band.y, 1, 2),
                Action::run(Show::Zoom(there)),
            );
        }
    }

    fn offsets(&self, column: i32) -> std::ops::Range<u64> {
        let edge =
            |column: i32| (self.zoom.width(self.hash) * column as u64).div_ceil(self.area.w as u64);
        edge(column)..edge(column + 1)
    }

    fn x_of(&self, position: Position) -> Option<i32> {
        let offset = self.zoom.offset(position, self.hash)?;
        Some(self.area.x + (offset * self.area.w as u64 / self.zoom.width(self.hash)) as i32)
    }

    fn count_keys(&self, offsets: std::ops::Range<u64>) -> usize {
        self.zoom
            .ranges(offsets, self.hash)
            .into_iter()
            .map(|(first, last)| self.analysis.keys.between(first, last).len())
            .sum()
    }

    fn in_sight(&self, offsets: std::ops::Range<u64>) -> InSight {
        let (ring, ranges) =
            (self.analysis.ours.after.placement().ring(), self.zoom.ranges(offsets, self.hash));
        InSight(
            ring.iter()
                .flat_map(|ring| ranges.iter().map(|&(first, last)| ring.between(first, last)))
                .collect(),
        )
    }

    fn each(&self, sight: &InSight) -> impl Iterator<Item = Point> {
        let ring = self.analysis.ours.after.placement().ring();
        sight.0.clone().into_iter().flatten().filter_map(move |index| Some(ring?.point(index)))
    }

    /// A name near a column, on the first of `rows` that has room for it.
    fn name(
        &self,
        canvas: &mut Canvas,
        x: i32,
        mut rows: impl Iterator<Item = i32>,
        text: &str,
        style: Style,
    ) {
        let columns = canvas.width(text);
        let x = (x - columns / 2).min(self.area.right() - columns).max(self.area.x);
        let is_free = |&y: &i32| (x - 1..=x + columns).all(|x| canvas.is_blank(x, y));
        rows.find(is_free).map(|y| canvas.text(x, y, text, style));
    }

    fn points(&self, canvas: &mut Canvas, names: Area, ticks: Area, app: &App) -> InSight {
        let (theme, cluster) = (canvas.theme, self.analysis.ours.after.cluster());
        let sight = self.in_sight(0..self.zoom.width(self.hash));
        for column in 0..ticks.w {
            let here = self.in_sight(self.offsets(column));
            if let Some(point) = self.each(&here).next() {
                let glyph = if here.len() > 1 { '┃' } else { '▼' };
                canvas.put(ticks.x + column, ticks.y, glyph, theme.node_ink(&cluster[point.node]));
            }
        }
        if sight.len() <= 2 * ticks.w as usize {
            let mut points: Vec<Point> = self.each(&sight).collect();
            points.sort_by_key(|point| {
                app.state().selected().is_none_or(|node| node.name != cluster[point.node].name)
            });
            for (point, x) in
                points.into_iter().filter_map(|point| Some((point, self.x_of(point.position)?)))
            {
                let node = &cluster[point.node];
                self.name(
                    canvas,
                    x,
                    (names.y..names.bottom()).rev(),
                    &point_name(node, point),
                    theme.node_ink(node),
                );
            }
        }
        sight
    }

    /// Single keys if they are few, or else columns that count them. Returns the tallest's count.
    fn keys(
        &self,
        canvas: &mut Canvas,
        area: Area,
        app: &App,
        recolouring: &Recolouring,
    ) -> Option<u64> {
        let (theme, census) = (canvas.theme, &self.analysis.ours.after);
        let counts: Vec<usize> =
            (0..area.w).map(|column| self.count_keys(self.offsets(column))).collect();
        let tallest = counts.iter().copied().max().unwrap_or(0);
        let single = counts.iter().sum::<usize>() <= area.w as usize;
        for (column, &keys) in (0..).zip(&counts).filter(|(_, keys)| **keys > 0) {
            let ranges = self.zoom.ranges(self.offsets(column), self.hash);
            let rank = ranges
                .iter()
                .flat_map(|&(first, last)| self.analysis.keys.between(first, last))
                .next();
            let patch =
                recolouring.patch(Position(self.analysis.keys.positions()[rank.unwrap_or(0)]));
            let (x, colour) = (area.x + column, recolouring.colour(patch, theme));
            if !single {
                let colour = if self.analysis.ours.arc_shares.is_some() {
                    theme.fade(colour, 0.35)
                } else {
                    theme.muted
                };
                canvas.column(
                    Area::new(x, area.y + 1, 1, area.h - 1),
                    keys as f64 / tallest as f64,
                    |_| colour,
                );
            } else if keys > 1 {
                canvas.put(
                    x,
                    area.y,
                    char::from_digit(keys as u32, 10).unwrap_or('+'),
                    theme.bold(colour),
                );
            } else {
                canvas.put(x, area.y, if patch.changed { '◆' } else { '•' }, theme.bold(colour));
            }
        }
        for key in app.state().pins.iter().rev() {
            if let Some(x) = self.x_of(census.position(key.as_bytes())) {
                canvas.put(x, area.y, '◉', theme.strong());
                let name = shorten(key, 16);
                let left = (x - canvas.width(&name) / 2)
                    .min(area.right() - canvas.width(&name))
                    .max(area.x);
                canvas.text(left, area.y + 1, &name, theme.chip(theme.text));
            }
        }
        for (position, key) in self.named_keys.iter().filter(|_| single) {
            if let Some(x) = self.x_of(*position) {
                self.name(
                    canvas,
                    x,
                    area.y + 1..area.bottom(),
                    &shorten(&safe_bytes(key), 16),
                    theme.quiet(),
                );
            }
        }
        (!single).then_some(tallest as u64)
    }

    /// The points in sight, with their positions and the keys in the arc that ends at each.
    fn table(&self, canvas: &mut Canvas, area: Area, sight: &InSight) {
        const COLUMN: i32 = 36;
        let (theme, placement) = (canvas.theme, self.analysis.ours.after.placement());
        let (Some(ring), columns) = (placement.ring(), area.w / COLUMN) else { return };
        let slots = (0..columns).flat_map(|column| {
            area.rows().map(move |row| Area::new(row.x + column * COLUMN, row.y, COLUMN, 1))
        });
        for (slot, index) in slots.zip(sight.0.iter().cloned().flatten()) {
            let (point, keys) = (ring.point(index), &self.analysis.keys);
            let up_to = |index: usize| keys.between(Position(0), ring.point(index).position).len();
            let held = match index.checked_sub(1) {
                Some(before) => up_to(index) - up_to(before),
                None => up_to(0) + keys.positions().len() - up_to(ring.len() - 1),
            };
            let node = &placement.cluster()[point.node];
            canvas.line(
                slot,
                &[
                    span(format!("{:<7}", point_name(node, point)), theme.node_ink(node)),
                    span(format!("{:>10}  ", point.position), theme.plain()),
                    span(canvas.lang.keys(held as u64), theme.quiet()),
                ],
            );
        }
    }
}
