//! The two sentences below the open view.

use super::{balance, cache, chord, clients, schemes};
use crate::app::{Analysis, App, Results, Total, View, sentences};
use crate::engine::{Balance, Feature};
use crate::text::{Lang, count, share};

pub fn of(app: &App, results: &Results) -> [String; 2] {
    of_view(app, results)
        .or_else(|| of_change(app, results))
        .unwrap_or_else(|| sentences::opening(results.analysis, app.lang()))
}

/// What a view has to say of its own, if anything.
fn of_view(app: &App, results: &Results) -> Option<[String; 2]> {
    let state = app.state();
    let lang = app.lang();
    let analysis = results.analysis;
    match state.view {
        View::Ring if !state.figure.has_owners() && analysis.change.is_none() => {
            let key = state.pins.last()?;
            Some([sentences::place(&analysis.ours.after, key, lang), String::new()])
        }
        View::Versus if state.traced().is_none() => at_rest(results, lang),
        View::Ring | View::Versus => Some(sentences::trace(analysis, state.traced()?, lang)),
        View::Balance => balance::sentences(lang, results),
        View::Cache => cache::sentences(app, results),
        View::Clients => clients::sentences(app, results),
        View::Schemes => schemes::sentences(app, results),
        View::Chord => Some(chord::sentences(app, results)),
    }
}

/// Only the Ring view counts copies.
fn of_change(app: &App, results: &Results) -> Option<[String; 2]> {
    let lang = app.lang();
    let counts_copies = app.state().view == View::Ring && results.analysis.replicas.is_some();
    let [mut first, second] = if counts_copies {
        sentences::of_copies(results.analysis, lang)?
    } else {
        let of_both = if app.state().view == View::Versus { contrast(results, lang) } else { None };
        match of_both {
            Some(sentences) => sentences,
            None => [sentences::headline(results.analysis, lang)?, remark(results, lang)],
        }
    };
    if app.state().history.undone() {
        first = lang.join(&[lang.undone(), first]);
    } else if app.state().history.what_if().is_some() {
        first = lang.join(&[lang.once_more(), first]);
    }
    Some([first, second])
}

/// The cause of the headline's figure, if it is a plain one. A row of changes tells its total instead.
fn remark(results: &Results, lang: Lang) -> String {
    let analysis = results.analysis;
    let cause = sentences::cause(analysis, lang).map(|cause| match results.total {
        Some(Total { changes, moved, .. }) => {
            lang.moved_in_all(changes, lang.keys(moved), share(analysis.ours.share(moved)))
        }
        None => cause,
    });
    let cause = sentences::balance_cause(analysis, lang).or(cause);
    cause.or_else(|| sentences::remark(analysis, results.modulo, lang)).unwrap_or_default()
}

/// For **vs % N**, while it has no change to compare.
fn at_rest(results: &Results, lang: Lang) -> Option<[String; 2]> {
    let analysis = results.analysis;
    let scheme = analysis.after.cluster.scheme();
    if analysis.ours.before.is_some() && analysis.has_rival() || !scheme.supports(Feature::Vnodes) {
        return None;
    }
    let [ours, modulo] = [&analysis.ours, results.modulo?].map(|it| it.after.balance());
    let first = if is_more_even(modulo?, ours?) {
        lang.modulo_is_more_even()
    } else {
        lang.both_are_even()
    };
    Some([first, lang.they_differ_in_a_change()])
}

/// By enough to be seen.
fn is_more_even(one: Balance, other: Balance) -> bool {
    one.peak + 0.05 < other.peak
}

/// For both sides at once, where the ring moves only what it must and `hash % N` moves more.
fn contrast(results: &Results, lang: Lang) -> Option<[String; 2]> {
    let Analysis { before, after, change, ours, labels, .. } = results.analysis;
    if !results.analysis.has_rival() {
        return None;
    }
    let modulo = results.modulo?;
    let is_tidy = ours.migration.needless_moves()? == 0 && ours.disturbed() == ours.migration.moved;
    if !after.cluster.scheme().is_plain_ring()
        || !is_tidy
        || modulo.migration.needless_moves()? == 0
    {
        return None;
    }
    let event = sentences::event(before.as_ref()?, after, change.as_ref()?, labels, lang);
    let moved = lang.both_moved(lang.keys(ours.migration.moved), count(modulo.migration.moved));
    let is_more_even = is_more_even(modulo.after.balance()?, ours.after.balance()?);
    let [was, now] = [before.as_ref()?, after].map(|setup| setup.cluster.up_weight());
    let why = lang.divides_by(now, was);
    let balance = if is_more_even { lang.ends_more_even() } else { String::new() };
    (was != now).then(|| [lang.join(&[event, moved]), lang.join(&[why, balance])])
}
