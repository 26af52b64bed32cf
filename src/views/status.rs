//! The settings behind the picture, in one row.

use super::view_name;
use crate::app::{App, Setup, View};
use crate::engine::{Feature, HashFn, KeySource, Settings};
use crate::scene::{Align, Board, Cut, Importance, Ink, Rect, Shape, Spot, Stroke, Text};
use crate::text::{Lang, count};

struct Setting {
    text: Text,
    meaning: String,
}

pub fn lay_out(board: &mut Board, mut area: Rect, align: Align, app: &App) {
    let lang = board.lang;
    board.scene.title = title(app, lang);
    let busy = app.busy().map(|done| lang.working((done * 100.0) as u32));
    if let Some(state) = busy.or(app.playback().is_paused().then(|| lang.paused())) {
        let text = Text::bold(state, Ink::ACCENT);
        board.write(area.take_right(board.width(&text) + 1.0), Align::Right, text);
    }

    let parts = settings(app, lang);
    let words = Vec::from_iter(parts.iter().map(|part| &part.text.words));
    board.tell(lang.sentence(lang.list(&words)));
    let joint = Text::new("·", Ink::FAINT);
    let between = board.width(&joint) + 2.0 * board.measures.space;
    let mut fitting = vec![];
    let mut spare = area.width() + between;
    for Setting { text, meaning } in parts {
        if between + board.width(&text) > spare {
            board.omit(text.words, Importance::Extra);
            break;
        }
        spare -= between + board.width(&text);
        fitting.push((text, meaning));
    }
    if align == Align::Right {
        area.take_left(spare);
    }
    for (index, (text, meaning)) in fitting.into_iter().enumerate() {
        if index > 0 {
            board.write(area.take_left(between), Align::Centre, joint.clone());
        }
        board.write(area.take_left(board.width(&text)), Align::Left, text).means_alone(meaning);
    }
    // In cells a rule parts the picture from the sentences below it.
    if !board.draws_curves() && area.width() > 3.0 {
        let ends = [area.x0 + 1.5, area.x1 - 1.5].map(|x| Spot::new(x, area.center().y));
        board.add(Shape::line(ends, Stroke::Solid), Ink::FAINT);
    }
}

/// The width at which nothing is left out.
pub fn width(board: &Board, app: &App) -> f64 {
    let between = board.width(&Text::plain("·")) + 2.0 * board.measures.space;
    let widths = settings(app, board.lang).into_iter().map(|it| board.width(&it.text) + between);
    widths.sum::<f64>() - between + 2.0
}

/// Those that matter most come first.
fn settings(app: &App, lang: Lang) -> Vec<Setting> {
    let setup = app.state().setup();
    let settings = setup.cluster.settings();
    let scheme =
        Setting { text: Text::plain(settings.scheme), meaning: lang.scheme_summary(settings) };
    let mut parts = vec![scheme];
    if app.session().files().missing_keys().is_some() {
        let text = Text::new(lang.stand_in_keys(), Ink::ACCENT);
        parts.push(Setting { text, meaning: lang.link_lacks_keys() });
    }
    parts.extend(notable(setup, lang));
    parts.extend(usual(app, lang));
    parts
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

/// What is not as usual, and would change how the picture should be read.
fn notable(setup: &Setup, lang: Lang) -> Vec<Setting> {
    let cluster = &setup.cluster;
    let settings = cluster.settings();
    let Settings {
        scheme,
        hash,
        replicas,
        factor,
        table_size,
        eject,
        // These are among the usual ones.
        vnodes: _,
        seed: _,
        // `Lang` tells which of these are unusual.
        circle: _,
        pool_hash: _,
        hash_tag: _,
        modula: _,
        plain_hash: _,
        named_labels: _,
        // The sentence tells of backups when they serve.
        backups: _,
    } = settings;
    let has = |feature| scheme.supports(feature);
    let mut notable = vec![];
    let mut add =
        |words, meaning| notable.push(Setting { text: Text::new(words, Ink::ACCENT), meaning });
    if setup.is_placed() {
        let is_partly = cluster.nodes().any(|(_, node)| node.placed.is_empty());
        let words = if is_partly { lang.partly_by_hand() } else { lang.placed_by_hand() };
        add(words, lang.means_placed());
    }
    if let Some(circle) = lang.unusual_circle(cluster) {
        add(circle, lang.means_circle(count(cluster.key_hash().circle() - 1)));
    }
    if let Some(options) = lang.unusual_options(settings) {
        add(options, lang.means_options(scheme));
    }
    if has(Feature::Eject) && eject {
        add(lang.ejecting(), lang.means_ejecting());
    }
    if has(Feature::Factor) {
        let factor = factor.get();
        add(format!("c = {factor}"), lang.means_factor(factor));
    }
    if has(Feature::TableSize) && table_size != Settings::default().table_size {
        add(format!("M = {}", count(table_size.into())), lang.about_table_size());
    }
    if has(Feature::Hash) && hash != HashFn::Xxh3 {
        add(hash.to_string(), lang.means_hash(hash));
    }
    if replicas > 1 {
        match cluster.up().count() {
            up if up < replicas as usize => {
                add(lang.replicas_short(replicas, up), lang.too_few_for_replicas(replicas, up))
            }
            _ => add(lang.replicas(replicas), lang.means_replicas(replicas)),
        }
    }
    notable
}

fn usual(app: &App, lang: Lang) -> Vec<Setting> {
    let Setup { cluster, keys } = app.state().setup();
    let settings = cluster.settings();
    let mut usual = vec![];
    let mut add = |words, meaning| usual.push(Setting { text: Text::quiet(words), meaning });
    if !is_cascade(app) {
        let up = cluster.up().count();
        add(lang.nodes_up(up, cluster.len()), lang.means_up(up, cluster.len()));
    }
    let all = keys.len() as u64;
    match keys.source() {
        KeySource::Clustered(..) => add(lang.clustered_keys(count(all)), lang.means_clustered()),
        _ => add(lang.keys(all), lang.means_keys(lang.keys(all))),
    }
    if settings.seed != 0 {
        add(lang.seed(settings.seed), lang.means_seed());
    }
    // It is last, so that it names the slider if that follows it.
    let hashes_points = cluster.is_empty() || cluster.nodes().any(|(_, node)| !node.placed_only);
    if settings.scheme.supports(Feature::Vnodes) && hashes_points {
        let vnodes = settings.vnodes.into();
        add(lang.vnodes_each(lang.vnodes(vnodes)), lang.means_vnodes(lang.vnodes(vnodes)));
    }
    usual
}
