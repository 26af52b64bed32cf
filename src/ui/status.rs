//! The settings behind the picture, on the rule below it.

use super::{Area, Canvas};
use crate::app::{App, Setup, View};
use crate::engine::{Feature, HashFn, KeySource};
use crate::text::{Lang, count};

/// A setting, and what it means.
type Part = (String, String);

pub fn draw(canvas: &mut Canvas, mut area: Area, app: &App) {
    let (theme, lang, setup) = (canvas.theme, canvas.lang, app.state().setup());
    area.cells().for_each(|(x, y)| canvas.put(x, y, '─', theme.rule()));
    let busy = app.busy().map(|done| lang.working((done * 100.0) as u32));
    if let Some(state) = busy.or(app.playback().is_paused().then(|| lang.paused())) {
        let text = format!(" {state} ");
        canvas.label(area.take_right(canvas.width(&text) + 1), text, theme.bold(theme.accent));
    }

    let settings = setup.cluster.settings();
    let scheme = (settings.scheme.to_string(), lang.scheme_summary(settings));
    let parts = [(scheme, theme.plain())]
        .into_iter()
        .chain(notable(setup, lang).map(|part| (part, theme.ink(theme.accent))))
        .chain(usual(app, lang).map(|part| (part, theme.quiet())));
    let mut room = area.inset(1, 0);
    for (index, ((text, meaning), style)) in parts.enumerate() {
        let (joint, columns) = (i32::from(index > 0), canvas.width(&text) + 2);
        if joint + columns > room.w {
            break;
        }
        canvas.label(room.take_left(joint), "·".repeat(joint as usize), theme.rule());
        let own = room.take_left(columns);
        canvas.label(own, format!(" {text} "), style);
        canvas.explain(own.inset(1, 0), |_| meaning);
    }
}

fn notable(setup: &Setup, lang: Lang) -> impl Iterator<Item = Part> {
    let (cluster, settings) = (&setup.cluster, setup.cluster.settings());
    let has = |feature| settings.scheme.supports(feature);
    let replicas = match cluster.up().count() {
        up if up < settings.replicas as usize => lang.replicas_short(settings.replicas, up),
        _ => lang.replicas(settings.replicas),
    };
    let factor = settings.factor.get();
    [
        setup.is_placed().then(|| (lang.placed_by_hand(), lang.means_placed())),
        lang.unusual_circle(cluster)
            .map(|text| (text, lang.means_circle(count(cluster.key_hash().circle() - 1)))),
        lang.unusual_options(settings).map(|text| (text, lang.means_options(settings.scheme))),
        (has(Feature::Eject) && settings.eject).then(|| (lang.ejecting(), lang.means_ejecting())),
        has(Feature::Factor).then(|| (format!("c = {factor}"), lang.means_factor(factor))),
        (has(Feature::Hash) && settings.hash != HashFn::Xxh3)
            .then(|| (settings.hash.to_string(), lang.means_hash(settings.hash))),
        (settings.replicas > 1).then(|| (replicas, lang.means_replicas(settings.replicas))),
    ]
    .into_iter()
    .flatten()
}

fn usual(app: &App, lang: Lang) -> impl Iterator<Item = Part> {
    let (state, Setup { cluster, keys }) = (app.state(), app.state().setup());
    // A cascade counts for itself how many are up.
    let cascading = state.view == View::Cache && state.capacity.is_some();
    let (settings, up, all) = (cluster.settings(), cluster.up().count(), keys.len() as u64);
    [
        (!cascading).then(|| (lang.nodes_up(up, cluster.len()), lang.means_up(up, cluster.len()))),
        (settings.scheme.supports(Feature::Vnodes)
            && (cluster.is_empty() || cluster.nodes().any(|(_, node)| !node.placed_only)))
        .then(|| {
            (
                lang.vnodes_each(lang.vnodes(settings.vnodes.into())),
                lang.means_vnodes(lang.points(settings.vnodes.into())),
            )
        }),
        Some(match keys.source() {
            KeySource::Clustered(..) => (lang.clustered_keys(count(all)), lang.means_clustered()),
            _ => (lang.keys(all), lang.means_keys(lang.keys(all))),
        }),
        (settings.seed != 0).then(|| (lang.seed(settings.seed), lang.means_seed())),
    ]
    .into_iter()
    .flatten()
}
