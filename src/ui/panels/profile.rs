//! The histogram of a large cluster: loads in falling order, with the extremes and the selection
//! named.

use super::histogram::Histogram;
use crate::engine::ShiftId;
use crate::text::count;
use crate::ui::canvas::span;
use crate::ui::{Area, Canvas};

impl Histogram<'_> {
    pub(super) fn profile(&self, canvas: &mut Canvas, area: Area) {
        let now = |id: ShiftId| self.strain(id, self.stored(id)[1] as f64);
        let mut sorted = Vec::from_iter(self.ids());
        sorted.sort_by(|&a, &b| {
            now(b).total_cmp(&now(a)).then(self.node(b).up.cmp(&self.node(a).up))
        });
        let (chart, notes) = area.split_bottom(2 + i32::from(self.selected.is_some()));
        self.chart(canvas, chart, &sorted);
        self.extremes(canvas, notes, &sorted);
    }

    /// Each load is measured against the node's own fair share, so that weights do not skew it.
    fn strain(&self, id: ShiftId, keys: f64) -> f64 {
        keys / f64::from(self.node(id).weight)
    }

    fn chart(&self, canvas: &mut Canvas, area: Area, sorted: &[ShiftId]) {
        let (theme, (chart, marks)) = (canvas.theme, area.split_bottom(1));
        let most =
            self.ids().flat_map(|id| self.stored(id).map(|keys| self.strain(id, keys as f64)));
        let scale = most.fold(self.fair, f64::max).max(f64::MIN_POSITIVE);
        let selected = sorted.iter().position(|&id| self.selected == Some(id));
        let pitch = (chart.w / sorted.len().max(1) as i32).max(1);
        let columns = (chart.w / pitch).min(sorted.len() as i32);
        for column in 0..columns {
            let ranks = |column: i32| column as usize * sorted.len() / columns as usize;
            let ranks = ranks(column)..ranks(column + 1);
            let shown = selected.filter(|rank| ranks.contains(rank));
            let id = sorted[shown.unwrap_or(ranks.start)];
            let node = self.node(id);
            let colour =
                if ranks.len() == 1 || shown.is_some() { theme.colour(node) } else { theme.muted };
            let bar =
                Area::new(chart.x + column * pitch, chart.y, pitch - i32::from(pitch > 2), chart.h);
            canvas.column(bar, self.strain(id, self.load(id)) / scale, |_| colour);
            canvas.explain_one_of("bar", bar, |lang| self.names.meaning(self.scene, id, lang));
            if self.side.migration[id].id.is_some() {
                canvas.selects(bar, node);
            }
            if pitch > self.names.tag_width {
                canvas.text(
                    bar.x,
                    marks.y,
                    node.tag(),
                    if shown.is_some() { theme.node_chip(node) } else { theme.node_ink(node) },
                );
            } else if shown.is_some() {
                canvas.put(bar.x, marks.y, '▲', theme.strong());
            }
        }
        let fair_row = chart
            .row(chart.h - 1 - ((self.fair / scale * f64::from(chart.h)) as i32).min(chart.h - 1));
        canvas.guide(fair_row, theme.plain());
        let fair = count(self.fair.round() as u64);
        let words = canvas.lang.fair_share_of(&fair);
        let beside = Area { y: (fair_row.y - 1).max(chart.y), ..fair_row }
            .split_right(canvas.width(&words))
            .1;
        if canvas.is_free(beside) {
            canvas.label(beside, words, theme.quiet());
            canvas.explain(beside, |lang| lang.means_fair(fair));
        }
    }

    fn extremes(&self, canvas: &mut Canvas, area: Area, sorted: &[ShiftId]) {
        let (theme, lang) = (canvas.theme, canvas.lang);
        let mut up = sorted.iter().copied().filter(|&id| self.node(id).up);
        let named = [
            (lang.most(), up.clone().next()),
            (lang.least(), up.next_back()),
            (lang.selected(), self.selected),
        ];
        let word_width = named.iter().map(|(word, _)| canvas.width(word)).max().unwrap_or(0);
        for ((word, id), mut row) in named.into_iter().zip(area.rows()) {
            let Some((id, node)) = id.map(|id| (id, self.node(id))) else { continue };
            canvas.explain_one_of("bar", row, |lang| self.names.meaning(self.scene, id, lang));
            let load = if node.up { count(self.stored(id)[1]) } else { lang.down() };
            canvas.label(row.take_left(word_width + 1), word, theme.quiet());
            canvas.label_right(row.take_right(canvas.width(&load) + 1), load, theme.plain());
            let name = self.names.short(node, row.w - self.names.tag_width - 3);
            canvas.line(
                row,
                &[self.names.chip(canvas, node), span(format!(" {name}"), theme.plain())],
            );
        }
    }
}
