//! The figures that a caption can quote, as `{name}` or `{name:argument}`.

use super::Choice;
use super::error::LessonError;
use crate::app::{CacheReport, Results, Transition};
use crate::engine::{
    Balance, Burden, Chord, Copies, Finger, Member, Migration, NodeId, Scheme, Score, Shift,
    Survey, SweepRow, Trace,
};
use crate::text::{Lang, bytes, count, ratio, safe, share};

pub(super) enum Reading {
    Count(u64),
    Share(f64),
    Ratio(f64),
    Text(String),
    List(Vec<String>),
    /// There is no such figure for this change.
    None,
}

impl Reading {
    pub fn text(&self, lang: Lang) -> String {
        match self {
            Self::Count(value) => count(*value),
            Self::Share(value) => share(*value),
            Self::Ratio(value) => ratio(*value),
            Self::Text(text) => safe(text).into(),
            Self::None => "-".into(),
            Self::List(names) if names.is_empty() => "-".into(),
            Self::List(names) => safe(&lang.list(names)).into(),
        }
    }

    /// Whether a choice's claim is true. Shares are compared in percent.
    pub fn bears_out(&self, choice: &Choice) -> bool {
        let number = match *self {
            Self::Count(value) => value as f64,
            Self::Share(value) => value * 100.0,
            Self::Ratio(value) => value,
            Self::Text(_) | Self::List(_) | Self::None => f64::NAN,
        };
        let exact = |claim: &toml::Value| {
            claim.as_str() == Some(&self.text(Lang::En))
                || claim.as_integer().is_some_and(|it| it as f64 == number)
        };
        choice.is.as_ref().is_some_and(exact)
            || choice.between.is_some_and(|(least, most)| (least..=most).contains(&number))
    }
}

enum Fragment<'a> {
    Plain(&'a str),
    Placeholder(&'a str),
}

/// `{{` and `}}` stand for braces.
fn fragments(mut text: &str) -> Result<Vec<Fragment<'_>>, LessonError> {
    let mut fragments = vec![];
    while let Some(brace) = text.find(['{', '}']) {
        let (plain, rest) = text.split_at(brace);
        fragments.push(Fragment::Plain(plain));
        if rest.starts_with("{{") || rest.starts_with("}}") {
            fragments.push(Fragment::Plain(&rest[..1]));
            text = &rest[2..];
        } else {
            let (name, after) = rest
                .strip_prefix('{')
                .and_then(|it| it.split_once('}'))
                .ok_or(LessonError::OpenBrace)?;
            fragments.push(Fragment::Placeholder(name));
            text = after;
        }
    }
    fragments.push(Fragment::Plain(text));
    Ok(fragments)
}

pub(super) fn placeholders(text: &str) -> Result<Vec<&str>, LessonError> {
    let figure =
        |fragment| if let Fragment::Placeholder(name) = fragment { Some(name) } else { None };
    Ok(fragments(text)?.into_iter().filter_map(figure).collect())
}

/// A caption with its figures filled in; `…` stands for one that is still being worked out.
pub fn fill(text: &str, lang: Lang, results: Option<&Results>) -> String {
    let filled =
        fragments(text).unwrap_or_default().into_iter().map(|fragment| match (fragment, results) {
            (Fragment::Plain(plain), _) => plain.into(),
            (Fragment::Placeholder(_), None) => "…".into(),
            (Fragment::Placeholder(name), Some(results)) => match read(name, results) {
                Ok(reading) => reading.text(lang),
                Err(_) if results.complete => Reading::None.text(lang),
                Err(_) => "…".into(),
            },
        });
    filled.collect()
}

/// A name that starts with `modulo_` reads the `hash % N` side.
pub(super) fn read(placeholder: &str, results: &Results) -> Result<Reading, LessonError> {
    let (name, argument) = placeholder.split_once(':').unwrap_or((placeholder, ""));
    let (name, which) = name.strip_prefix("modulo_").map_or((name, 0), |name| (name, 1));
    let side = [Some(&results.analysis.ours), results.modulo][which];
    let source = Query { results, which, argument };
    let (_, figure) = FIGURES
        .iter()
        .find(|(known, _)| *known == name)
        .ok_or_else(|| LessonError::UnknownFigure(placeholder.into()))?;
    side.and_then(|side| figure(side, &source))
        .ok_or_else(|| LessonError::FigureNotHere(placeholder.into()))
}

struct Query<'a> {
    results: &'a Results<'a>,
    which: usize,
    argument: &'a str,
}

impl Query<'_> {
    fn key(&self) -> &[u8] {
        self.argument.as_bytes()
    }

    fn node<'s>(&self, side: &'s Transition) -> Option<&'s Shift> {
        side.migration.find(self.argument).map(|id| &side.migration[id])
    }

    /// `hash % N` has no replicas.
    fn stock<'s>(&'s self, side: &'s Transition) -> &'s Migration {
        if self.which == 0 { self.results.analysis.stock() } else { &side.migration }
    }

    fn trace(&self, side: &Transition) -> Trace {
        if self.which == 0 {
            self.results.analysis.trace(self.key())
        } else {
            side.after.trace(self.key())
        }
    }

    /// For an argument such as `7 30`: Chord, the node that it begins with, and the rest.
    fn at_node(&self, side: &Transition) -> Option<(Chord, Member, &str)> {
        let (name, rest) = self.argument.split_once(' ')?;
        let cluster = side.after.cluster();
        let chord = Chord::new(cluster).ok()?;
        let member = chord.member(cluster.find(name).ok()?)?;
        Some((chord, member, rest))
    }

    fn finger(&self, side: &Transition) -> Option<Finger> {
        let (chord, member, index) = self.at_node(side)?;
        chord.fingers(member).nth(index.parse().ok()?)
    }

    fn route(&self, side: &Transition) -> Option<Vec<Finger>> {
        let (chord, member, key) = self.at_node(side)?;
        Some(chord.route(member, side.after.position(key.as_bytes())))
    }

    fn walk(&self, side: &Transition) -> Option<usize> {
        let (chord, member, key) = self.at_node(side)?;
        Some(chord.walk(member, side.after.position(key.as_bytes())))
    }

    fn copies(&self) -> Option<Copies> {
        Some(self.results.analysis.replicas.as_ref()?.holdings.copies())
    }

    fn cache(&self) -> Option<&CacheReport> {
        self.results.cache
    }

    fn burden(&self) -> Option<&Burden> {
        Some(&self.cache()?.seconds.last()?.sides[self.which].burden)
    }

    fn survey(&self) -> Option<&Survey> {
        Some(self.results.poll?.as_ref().ok()?.surveys.each()[self.which])
    }

    /// Only once all the trials have run, so that a caption's figure never changes.
    fn trials(&self, side: &Transition) -> Option<&SweepRow> {
        let chart = self.results.sweep?.as_ref().ok().filter(|chart| chart.finished)?;
        chart.row(side.after.cluster().settings().vnodes)
    }

    fn score(&self) -> Option<&Score> {
        let wanted: Scheme = self.argument.parse().ok()?;
        self.results.scores?.iter().find(|(scheme, _)| *scheme == wanted)?.1.as_ref().ok()
    }
}

type Formula = fn(&Transition, &Query) -> Option<Reading>;

fn size(value: usize) -> Option<Reading> {
    Some(Reading::Count(value as u64))
}

fn text(value: impl ToString) -> Option<Reading> {
    Some(Reading::Text(value.to_string()))
}

fn names(side: &Transition, ids: &[NodeId]) -> Option<Reading> {
    Some(Reading::List(ids.iter().map(|&id| side.after.cluster()[id].name.clone()).collect()))
}

fn changed_tables(side: &Transition) -> Option<usize> {
    let before = Chord::new(side.before.as_ref()?.cluster()).ok()?;
    let changes = Chord::new(side.after.cluster()).ok()?.changes_from(&before);
    Some(Chord::tables_among(&changes))
}

fn most(shares: &[f64]) -> Option<Reading> {
    shares.iter().copied().reduce(f64::max).map(Reading::Share)
}

#[rustfmt::skip]
const FIGURES: &[(&str, Formula)] = {
    use Reading::{Count, Ratio, Share};
    &[
        ("keys", |side, _| size(side.after.keys().len())),
        ("nodes", |side, _| size(side.after.cluster().up().count())),
        ("vnodes", |side, _| size(side.after.cluster().settings().vnodes as usize)),
        ("replicas", |side, _| size(side.after.cluster().settings().replicas as usize)),
        ("factor", |side, _| text(side.after.cluster().settings().factor.get())),
        ("points", |side, _| size(side.after.placement().table_size())),
        ("bytes", |side, _| text(bytes(side.after.placement().ring()?.bytes()))),
        ("circle", |side, _| Some(Count(side.after.cluster().key_hash().circle()))),
        ("fair", |side, _| Some(Count(side.after.fair_share().round() as u64))),
        ("peak", |side, _| Some(Ratio(side.after.balance()?.peak))),
        ("sigma", |side, _| Some(Share(side.after.balance()?.sigma))),
        ("sigma_theory", |side, _| Some(Share(Balance::sigma_theory(side.after.cluster(), side.after.cluster().settings().vnodes)))),
        ("busiest", |side, _| text(&side.busiest()?.node.name)),
        ("busiest_share", |side, _| Some(Share(side.share(side.busiest()?.keys)))),
        ("moved", |side, _| Some(Count(side.migration.moved))),
        ("moved_share", |side, _| Some(Share(side.share(side.migration.moved)))),
        ("expected_share", |side, _| side.expected_share().map(Share)),
        ("needless", |side, _| Some(side.migration.needless_moves().map_or(Reading::None, Count))),
        ("unowned", |side, _| Some(Count(side.after.unowned()))),
        ("unavailable", |side, _| Some(Count(side.after.unavailable()))),
        ("givers", |side, _| size(side.migration.nodes.iter().filter(|shift| shift.sent > 0).count())),
        ("takers", |side, _| size(side.migration.nodes.iter().filter(|shift| shift.received > 0).count())),
        ("giver", |side, _| text(&side.migration[side.largest_flows.first()?.from].node.name)),
        ("taker", |side, _| text(&side.migration[side.largest_flows.first()?.to].node.name)),
        ("load", |side, it| Some(Count(it.node(side)?.keys))),
        ("share", |side, it| Some(Share(side.share(it.node(side)?.keys)))),
        ("stored", |side, it| Some(Count(it.stock(side)[side.migration.find(it.argument)?].keys))),
        ("weight", |side, it| size(it.node(side)?.node.weight as usize)),
        ("hash", |side, it| text(side.after.position(it.key()))),
        ("remainder", |side, it| text(u64::from(side.after.position(it.key()).0).checked_rem(side.after.cluster().up_weight())?)),
        ("label", |side, it| text(side.after.placement().label(side.after.placement().ring()?.walk(side.after.position(it.key())).next()?)?)),
        ("owner", |side, it| text(side.after.owner(it.key()).map_or("-", |node| &node.name))),
        ("holders", |side, it| names(side, &it.trace(side).nodes)),
        ("served", |_, it| Some(Count(it.copies()?.served_by_copy))),
        ("rebuild", |_, it| Some(Count(it.copies()?.to_rebuild))),
        ("lost", |_, it| Some(Count(it.copies()?.lost))),
        ("peak_median", |side, it| Some(Ratio(it.trials(side)?.peaks.median))),
        ("peak_p95", |side, it| Some(Ratio(it.trials(side)?.peaks.p95))),
        ("enough", |_, it| size(it.results.sweep?.as_ref().ok().filter(|chart| chart.finished)?.enough()?.vnodes as usize)),
        ("rate", |_, it| size(it.cache()?.rate as usize)),
        ("db_capacity", |_, it| size(it.cache()?.database_capacity as usize)),
        ("db_load", |_, it| size(it.cache()?.seconds.last()?.sides[it.which].misses as usize)),
        ("db_peak", |_, it| size(it.cache()?.peak(it.which, 1.0) as usize)),
        ("db_share", |_, it| Some(Share(it.cache()?.strain(it.which, 1.0)))),
        ("hot_share", |_, it| Some(Share(it.cache()?.hottest.as_ref()?.1))),
        ("most_keys", |_, it| most(&it.burden()?.keys)),
        ("most_traffic", |_, it| most(&it.burden()?.traffic)),
        ("survivors", |_, it| size(it.burden()?.cluster.up().count())),
        ("clients", |_, it| size(it.survey()?.clients.len())),
        ("spread", |_, it| Some(Ratio(it.survey()?.mean_spread()))),
        ("max_load", |_, it| Some(Count(it.survey()?.max_load()))),
        ("client_needless", |_, it| Some(Count(it.survey()?.needless))),
        ("finger", |side, it| names(side, &[it.finger(side)?.owner.node])),
        ("route", |side, it| names(side, &Vec::from_iter(it.route(side)?.iter().map(|hop| hop.owner.node)))),
        ("hops", |side, it| size(it.route(side)?.len())),
        ("walk", |side, it| size(it.walk(side)?)),
        ("tables", |side, _| size(changed_tables(side)?)),
        ("mean_hops", |_, it| Some(Ratio(it.results.hops?.mean))),
        ("most_hops", |_, it| size(it.results.hops?.most as usize)),
        ("log_nodes", |side, _| Some(Ratio((side.after.cluster().up().count() as f64).log2()))),
        ("scheme_moved", |side, it| Some(Share(side.share(it.score()?.moved)))),
        ("scheme_steps", |_, it| size(it.score()?.lookup_steps as usize)),
        ("scheme_peak", |_, it| Some(Ratio(it.score()?.balance?.peak))),
    ]
};

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_lists_every_figure() {
        let manual = include_str!("../../../docs/lessons.md");
        for (name, _) in super::FIGURES {
            assert!(
                manual.contains(&format!("`{name}`")) || manual.contains(&format!("`{name}:")),
                "{name}"
            );
        }
    }
}
