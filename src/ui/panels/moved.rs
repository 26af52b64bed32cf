//! What the last change moved, beside what `hash % N` would have; before any change, a legend.

use crate::app::keymap::bindings;
use crate::app::{Analysis, App, Cue, Damage, Results};
use crate::engine::{Copies, Node};
use crate::text::{count, safe_bytes, share, shorten};
use crate::ui::bar::Fill;
use crate::ui::canvas::{Span, span};
use crate::ui::names::tag;
use crate::ui::ring::Beats;
use crate::ui::{Area, Canvas};

pub fn draw(canvas: &mut Canvas, area: Area, app: &App, results: &Results) {
    let analysis = results.analysis;
    let (theme, lang, side) = (canvas.theme, canvas.lang, &analysis.ours);
    if side.before.is_none() {
        return legend(canvas, area, analysis);
    }
    let mut inside = canvas.panel(area, &lang.keys_that_moved());
    let roomy = inside.h >= 13;
    let gap = |inside: &mut Area| *inside = inside.split_top(roomy.into()).1;

    let landed = Beats::at(app.playback().progress(Cue::Change)).landed();
    let scheme = analysis.after.cluster.scheme().to_string();
    let is_modulo = analysis.after.cluster.is_modulo();
    let rivalled = analysis.has_rival();
    let name_width = scheme.len().max(8) as i32 + 1;
    let digits = canvas.width(&count(analysis.after.keys.len() as u64));
    for (name, side, colour) in
        [(&*scheme, Some(side), theme.good), ("hash % N", results.modulo, theme.bad)]
            .into_iter()
            .skip((is_modulo && rivalled).into())
            .take(if rivalled { 2 } else { 1 })
    {
        gap(&mut inside);
        let mut row = inside.take_row();
        canvas.label(row.take_left(name_width), name, theme.plain());
        let Some(side) = side else { continue };
        let moved = side.share(side.migration.moved);
        canvas.label_right(row.take_right(7), share(moved), theme.bold(colour));
        if row.w >= digits + 14 {
            canvas.label_right(
                row.take_right(digits + 1),
                count(side.migration.moved),
                theme.plain(),
            );
        }
        canvas.gauge(row, moved * landed, colour);
    }
    gap(&mut inside);

    if side.after.unowned() > 0 && inside.h > 0 {
        let row = inside.take_row();
        let (words, keys) = match side.after.unavailable() {
            0 => (lang.no_owner(), side.after.unowned()),
            keys => (lang.unavailable(), keys),
        };
        canvas.label(row, words, theme.plain());
        canvas.label_right(row, count(keys), theme.bold(theme.bad));
    }
    if let Some(&Damage { copies, nodes_down: failed }) =
        results.damage.filter(|damage| damage.copies != Copies::default())
    {
        if failed > 1 && inside.h > 3 {
            canvas.label(inside.take_row(), lang.outage_of(failed), theme.quiet());
        }
        let lost = if copies.lost > 0 { theme.bold(theme.bad) } else { theme.strong() };
        for (words, keys, style) in [
            (lang.served_by_copy(), copies.served_by_copy, theme.strong()),
            (lang.copies_to_rebuild(), copies.to_rebuild, theme.strong()),
            (lang.lost_every_copy(), copies.lost, lost),
        ] {
            let row = inside.take_row();
            canvas.label(row, words, theme.plain());
            canvas.label_right(row, count(keys), style);
        }
        gap(&mut inside);
    }

    let movers = results.movers.map_or(&[][..], |movers| movers);
    let for_names = if inside.h >= 4 { (inside.h / 3).min(movers.len() as i32) } else { 0 };
    let (for_flows, _) = inside.split_bottom(for_names + i32::from(roomy));
    inside = inside.split_top(flows(canvas, for_flows, analysis)).1;
    gap(&mut inside);

    let listed = movers.iter().take(inside.h as usize * 3);
    let longest = listed.map(|mover| canvas.width(&safe_bytes(&mover.key))).max().unwrap_or(0);
    let columns = ((inside.w + 2) / (longest + 14)).clamp(1, 3);
    let width = (inside.w + 2) / columns;
    let slots = inside.rows().flat_map(|row| {
        (0..columns).map(move |column| Area::new(row.x + column * width, row.y, width - 2, 1))
    });
    for (mut slot, mover) in slots.zip(movers) {
        let now = |node: &Node| {
            side.migration
                .find(&node.name)
                .map_or(node.clone(), |id| side.migration[id].node.clone())
        };
        let route = arrow(canvas, &now(&mover.from), &mover.to);
        slot.w = slot.w.min(longest + 3 + canvas.spans_width(&route));
        canvas.line(slot.take_right(canvas.spans_width(&route)), &route);
        let key = shorten(&safe_bytes(&mover.key), (slot.w - 3).max(0) as usize);
        canvas.line(slot, &[span("◆ ", theme.node_ink(&mover.to)), span(key, theme.quiet())]);
    }
}

fn arrow(canvas: &Canvas, from: &Node, to: &Node) -> [Span; 3] {
    [tag(canvas, from), span(" → ", canvas.theme.quiet()), tag(canvas, to)]
}

/// The largest flows, with bars if each can have a row. Returns the rows used.
fn flows(canvas: &mut Canvas, area: Area, analysis: &Analysis) -> i32 {
    let (theme, migration, flows) =
        (canvas.theme, &analysis.ours.migration, &analysis.ours.largest_flows);
    let Some(largest) = flows.first().filter(|_| area.h > 0) else { return 0 };
    let route = |flow: &crate::engine::Flow| {
        arrow(canvas, &migration[flow.from].node, &migration[flow.to].node)
    };
    let routes: Vec<_> = flows.iter().map(route).collect();
    let route_width = routes.iter().map(|route| canvas.spans_width(route)).max().unwrap_or(0);
    let number_width = canvas.width(&count(largest.keys.into())) + 1;
    let total = migration.flows.len() as i32;
    let columns =
        if total <= area.h { 1 } else { ((area.w + 2) / (route_width + number_width + 2)).max(1) };
    let room = (area.h * columns).min(flows.len() as i32);
    let shown = if total > room { (room / columns - 1).max(0) * columns } else { total };
    let width = (area.w + 2) / columns;
    for (index, (flow, route)) in (0..shown).zip(flows.iter().zip(&routes)) {
        let mut slot =
            Area::new(area.x + index % columns * width, area.y + index / columns, width - 2, 1);
        canvas.line(slot.take_left(route_width), route);
        canvas.label_right(slot.take_left(number_width), count(flow.keys.into()), theme.plain());
        if columns == 1 {
            let length = f64::from(flow.keys) / f64::from(largest.keys);
            canvas.bar(
                slot.inset(1, 0),
                &[(length, Fill::Thin, theme.colour(&migration[flow.to].node))],
            );
        }
    }
    let rows = (shown + columns - 1) / columns;
    if (1..total).contains(&shown) {
        canvas.label(
            area.row(rows),
            canvas.lang.more_flows(count((total - shown) as u64)),
            theme.quiet(),
        );
    }
    rows + i32::from(shown < total)
}

fn legend(canvas: &mut Canvas, area: Area, analysis: &Analysis) {
    let (theme, lang, after) = (canvas.theme, canvas.lang, analysis.ours.after.placement());
    let mut inside = canvas.panel(area, &lang.legend_title());
    if inside.h >= 15 {
        let tips;
        (inside, tips) = inside.split_bottom(4);
        let worth_trying =
            bindings().iter().filter(|binding| ["x", "a", "+ -", "/"].contains(&&*binding.label()));
        for (mut row, binding) in tips.rows().zip(worth_trying) {
            canvas.label(row.take_left(4), binding.label(), theme.bold(theme.accent));
            canvas.label(
                row,
                binding.help.map(|(_, words)| words(lang)).unwrap_or_default(),
                theme.plain(),
            );
        }
    }
    let Some((_, node)) = after.cluster().nodes().next() else { return };
    let ink = theme.bold(theme.colour(node));
    let entries = [
        Some(match after.arcs() {
            Some(_) if theme.mono => (span("AAB", theme.rule().reversed()), lang.legend_band()),
            Some(_) => (span("███", ink), lang.legend_band()),
            None => (span("···", theme.quiet()), lang.legend_guide()),
        }),
        after.ring().map(|_| (span(format!("{}1", node.tag()), ink), lang.legend_point())),
        Some((
            span(format!(" {} ", node.tag()), theme.chip(theme.colour(node))),
            lang.legend_machine(),
        )),
        Some((span(" • ", ink), lang.legend_keys())),
    ];
    let rule = canvas.wrap(&lang.scheme_summary(after.cluster().settings()), inside.w);
    let pitch = if inside.h >= 10 + rule.len() as i32 { 2 } else { 1 };
    let mut rest = inside.split_top(pitch - 1).1;
    for (sample, words) in entries.into_iter().flatten().take(inside.h as usize) {
        let mut row;
        (row, rest) = rest.split_top(pitch);
        canvas.line(row.take_left(node.tag().len() as i32 + 3), &[sample]);
        canvas.label(row, words, theme.plain());
    }
    if rest.h >= rule.len() as i32 {
        let rest = rest.split_top(i32::from(pitch == 1 && rest.h > rule.len() as i32)).1;
        rest.rows().zip(rule).for_each(|(row, line)| canvas.label(row, line, theme.quiet()));
    }
}
