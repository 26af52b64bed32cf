//! The histogram of a large cluster: loads in falling order, with the extremes and the selection
//! named.

use super::histogram::Histogram;
use crate::engine::Shift;
use crate::text::{count, signed};
use crate::ui::canvas::span;
use crate::ui::{Area, Canvas};

impl Histogram<'_> {
    pub(super) fn profile(&self, canvas: &mut Canvas, area: Area) {
        let (theme, lang) = (canvas.theme, canvas.lang);
        // Each load is measured against the node's own fair share, so that weights do not skew it.
        let strain = |shift: &Shift, keys: f64| keys / f64::from(shift.node.weight);
        let mut sorted: Vec<&Shift> = self.side.migration.nodes.iter().collect();
        sorted.sort_by(|a, b| {
            strain(b, b.keys as f64)
                .total_cmp(&strain(a, a.keys as f64))
                .then(b.node.up.cmp(&a.node.up))
        });
        let most =
            sorted.iter().map(|shift| strain(shift, shift.keys.max(shift.keys_before) as f64));
        let scale = most.fold(self.side.after.fair_share(), f64::max).max(f64::MIN_POSITIVE);
        let selected = sorted.iter().position(|shift| self.selected == Some(&shift.node.name));

        let (chart, mut notes) = area.split_bottom(4);
        let marks = notes.take_row();
        let pitch = (chart.w / sorted.len().max(1) as i32).max(1);
        let columns = (chart.w / pitch).min(sorted.len() as i32);
        for column in 0..columns {
            let ranks = |column: i32| column as usize * sorted.len() / columns as usize;
            let ranks = ranks(column)..ranks(column + 1);
            let shown = selected.filter(|rank| ranks.contains(rank));
            let shift = sorted[shown.unwrap_or(ranks.start)];
            let colour = if ranks.len() == 1 || shown.is_some() {
                theme.colour(&shift.node)
            } else {
                theme.muted
            };
            let bar =
                Area::new(chart.x + column * pitch, chart.y, pitch - i32::from(pitch > 2), chart.h);
            canvas.column(bar, strain(shift, self.load(shift)) / scale, |_| colour);
            if shift.id.is_some() {
                canvas.selects(bar, &shift.node);
            }
            if pitch > self.names.tag_width {
                canvas.text(
                    bar.x,
                    marks.y,
                    shift.node.tag(),
                    if shown.is_some() {
                        theme.node_chip(&shift.node)
                    } else {
                        theme.node_ink(&shift.node)
                    },
                );
            } else if shown.is_some() {
                canvas.put(bar.x, marks.y, '▲', theme.strong());
            }
        }
        let fair_row = chart.row(
            chart.h
                - 1
                - ((self.side.after.fair_share() / scale * f64::from(chart.h)) as i32)
                    .min(chart.h - 1),
        );
        for (x, y) in fair_row.cells() {
            if canvas.is_blank(x, y) {
                canvas.put(x, y, '╌', theme.plain());
            }
        }
        let fair = lang.fair_share_of(count(self.side.after.fair_share().round() as u64));
        let beside = Area { y: (fair_row.y - 1).max(chart.y), ..fair_row }
            .split_right(canvas.width(&fair))
            .1;
        if beside.cells().all(|(x, y)| canvas.is_blank(x, y)) && beside.h > 0 {
            canvas.label(beside, fair, theme.quiet());
        }

        let mut up = sorted.iter().filter(|shift| shift.node.up);
        let named = [
            (lang.most(), up.clone().next()),
            (lang.least(), up.next_back()),
            (lang.selected(), selected.map(|rank| &sorted[rank])),
        ];
        let word_width = named.iter().map(|(word, _)| canvas.width(word)).max().unwrap_or(0);
        for ((word, shift), mut row) in named.into_iter().zip(notes.rows()) {
            let Some(shift) = shift else { continue };
            let gain = shift.keys as i64 - shift.keys_before as i64;
            let load = if shift.node.up { count(shift.keys) } else { lang.down() };
            let load =
                if gain != 0 && row.w >= 40 { format!("{load} {}", signed(gain)) } else { load };
            canvas.label(row.take_left(word_width + 1), word, theme.quiet());
            canvas.label_right(row.take_right(canvas.width(&load) + 1), load, theme.plain());
            let name = self.names.short(&shift.node, row.w - self.names.tag_width - 3);
            canvas.line(
                row,
                &[self.names.chip(canvas, &shift.node), span(format!(" {name}"), theme.plain())],
            );
        }
    }
}
