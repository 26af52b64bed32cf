//! The settings behind the picture, in one row.

use super::view_name;
use crate::app::{App, Setup, View};
use crate::engine::{Feature, HashFn, KeySource};
use crate::scene::{Align, Board, Cut, Ground, Ink, Rect, Shape, Spot, Stroke, Text};
use crate::text::{Lang, count};

/// A setting, and what it means.
type Setting = (String, String);

pub fn lay_out(board: &mut Board, mut area: Rect, align: Align, app: &App) {
    let lang = board.lang;
    let setup = app.state().setup();
    board.scene.title = title(app, lang);
    if board.is_coarse() {
        let ends = [area.x0, area.x1 - 0.5].map(|x| Spot::new(x, area.center().y));
        board.add(Shape::line(ends, Stroke::Solid), Ink::FAINT);
    }
    area = area.padded(1.0, 0.0);
    let busy = app.busy().map(|done| lang.working((done * 100.0) as u32));
    if let Some(state) = busy.or(app.playback().is_paused().then(|| lang.paused())) {
        let text = Text::bold(format!(" {state} "), Ink::ACCENT).on(Ground::Paper);
        board.write(area.take_right(board.width(&text)), Align::Right, text);
    }

    let settings = setup.cluster.settings();
    let scheme = (settings.scheme.to_string(), lang.scheme_summary(settings));
    let parts = [(scheme, Ink::TEXT)]
        .into_iter()
        .chain(notable(setup, lang).map(|part| (part, Ink::ACCENT)))
        .chain(usual(app, lang).map(|part| (part, Ink::MUTED)));
    let parts = Vec::from_iter(parts);
    board
        .tell(lang.sentence(lang.list(&Vec::from_iter(parts.iter().map(|((words, _), _)| words)))));
    let padding = if board.has_grid() { 2.0 } else { 1.2 };
    let joint = Text::new("·", Ink::FAINT);
    let mut fitting = vec![];
    let mut spare = area.width() + board.width(&joint);
    for ((words, meaning), ink) in parts {
        let text = Text::new(words, ink);
        let width = board.width(&text) + padding;
        if board.width(&joint) + width > spare {
            break;
        }
        spare -= board.width(&joint) + width;
        fitting.push((text, width, meaning));
    }
    if align == Align::Right {
        area.take_left(spare);
    }
    for (index, (text, width, meaning)) in fitting.into_iter().enumerate() {
        if index > 0 {
            board.write(area.take_left(board.width(&joint)), Align::Centre, joint.clone());
        }
        // In cells the spaces round it keep the rule away.
        let text = if board.has_grid() { text.reworded(format!(" {} ", text.words)) } else { text };
        board.write(area.take_left(width), Align::Centre, text).means_alone(meaning);
    }
}

/// A cascade counts for itself how many are up.
fn is_cascade(app: &App) -> bool {
    app.state().view == View::Cache && app.state().capacity.is_some()
}

fn title(app: &App, lang: Lang) -> String {
    let Setup { cluster, keys } = app.state().setup();
    let view = view_name(app.state().view, lang);
    let keys = lang.keys(keys.len() as u64);
    if is_cascade(app) {
        return lang.picture_of_cascade(view, cluster.scheme(), keys);
    }
    lang.picture_of(
        view,
        cluster.scheme(),
        lang.nodes_up(cluster.up().count(), cluster.len()),
        keys,
    )
}

fn notable(setup: &Setup, lang: Lang) -> impl Iterator<Item = Setting> {
    let cluster = &setup.cluster;
    let settings = setup.cluster.settings();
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

fn usual(app: &App, lang: Lang) -> impl Iterator<Item = Setting> {
    let Setup { cluster, keys } = app.state().setup();
    let settings = cluster.settings();
    let up = cluster.up().count();
    let all = keys.len() as u64;
    [
        (!is_cascade(app))
            .then(|| (lang.nodes_up(up, cluster.len()), lang.means_up(up, cluster.len()))),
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
