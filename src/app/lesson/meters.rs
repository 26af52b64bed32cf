//! Everything that a caption can quote, and how each is worked out. `docs/lesson-files.md` lists them.

use strum::{EnumString, VariantNames};

use super::reading::Reading::{self, Count, Ratio, Share};
use crate::app::{Results, Rival, SweepChart, Transition};
use crate::engine::{self, Balance, Census, Cluster, NodeId, Scheme, Shift};
use crate::text::bytes;

/// The name in a placeholder. Meters come in families, each of which reads one kind of result.
#[derive(Clone, Copy)]
pub(super) enum Meter {
    Cluster(OfCluster),
    Change(OfChange),
    Node(OfNode),
    Key(OfKey),
    Copies(OfCopies),
    Trials(OfTrials),
    Cache(OfCache),
    Clients(OfClients),
    Chord(OfChord),
    Scheme(OfScheme),
}

impl std::str::FromStr for Meter {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        (name.parse().map(Self::Cluster))
            .or(name.parse().map(Self::Change))
            .or(name.parse().map(Self::Node))
            .or(name.parse().map(Self::Key))
            .or(name.parse().map(Self::Copies))
            .or(name.parse().map(Self::Trials))
            .or(name.parse().map(Self::Cache))
            .or(name.parse().map(Self::Clients))
            .or(name.parse().map(Self::Chord))
            .or(name.parse().map(Self::Scheme))
    }
}

macro_rules! families {
    ($($family:ident: $($meter:ident)+;)+) => {
        $(
            #[derive(Clone, Copy, EnumString, VariantNames)]
            #[strum(serialize_all = "snake_case")]
            #[allow(clippy::enum_variant_names, reason = "these are the names that lessons use")]
            pub(super) enum $family { $($meter),+ }
        )+
        #[cfg(test)]
        const NAMES: &[&[&str]] = &[$($family::VARIANTS),+];
    };
}

families! {
    OfCluster: Keys Nodes Vnodes Replicas Factor Points Bytes Circle Fair Peak Sigma SigmaTheory Busiest
        BusiestShare Unowned Unavailable LogNodes;
    OfChange: Moved MovedShare ExpectedShare Needless Givers Takers Giver Taker;
    OfNode: Load Share Stored Weight;
    OfKey: Hash Remainder Label Owner Holders;
    OfCopies: Served Rebuild Lost;
    OfTrials: PeakMedian PeakP95 Enough;
    OfCache: Rate DbCapacity DbLoad DbPeak DbShare HotShare MostKeys MostTraffic Survivors;
    OfClients: Clients Spread MaxLoad ClientNeedless;
    OfChord: Finger Route Hops Walk Tables MeanHops MostHops;
    OfScheme: SchemeMoved SchemeSteps SchemePeak;
}

/// What a meter is read from. A reading is `None` where the results do not have it.
pub(super) struct Query<'a> {
    results: &'a Results<'a>,
    rival: Rival,
    transition: &'a Transition,
    census: &'a Census,
    cluster: &'a Cluster,
    /// What follows the colon: a node, a key or a scheme.
    argument: &'a str,
}

impl<'a> Query<'a> {
    pub fn new(results: &'a Results<'a>, rival: Rival, argument: &'a str) -> Option<Self> {
        let transition = match rival {
            Rival::Ours => &results.analysis.ours,
            Rival::Modulo => results.modulo?,
        };
        let census = &transition.after;
        Some(Self { results, rival, transition, census, cluster: census.cluster(), argument })
    }

    pub fn read(&self, meter: Meter) -> Option<Reading> {
        match meter {
            Meter::Cluster(meter) => self.of_cluster(meter),
            Meter::Change(meter) => self.of_change(meter),
            Meter::Node(meter) => self.of_node(meter),
            Meter::Key(meter) => self.of_key(meter),
            Meter::Copies(meter) => self.of_copies(meter),
            Meter::Trials(meter) => self.of_trials(meter),
            Meter::Cache(meter) => self.of_cache(meter),
            Meter::Clients(meter) => self.of_clients(meter),
            Meter::Chord(meter) => self.of_chord(meter),
            Meter::Scheme(meter) => self.of_scheme(meter),
        }
    }

    fn of_cluster(&self, meter: OfCluster) -> Option<Reading> {
        let Self { transition, census, cluster, .. } = *self;
        let settings = cluster.settings();
        Some(match meter {
            OfCluster::Keys => length(census.keys().len()),
            OfCluster::Nodes => length(cluster.up().count()),
            OfCluster::Vnodes => Count(settings.vnodes.into()),
            OfCluster::Replicas => Count(settings.replicas.into()),
            OfCluster::Factor => text(settings.factor.get()),
            OfCluster::Points => length(census.placement().table_size()),
            OfCluster::Bytes => text(bytes(census.placement().ring()?.bytes())),
            OfCluster::Circle => Count(cluster.key_hash().circle()),
            OfCluster::Fair => Count(census.fair_share().round() as u64),
            OfCluster::Peak => Ratio(census.balance()?.peak),
            OfCluster::Sigma => Share(census.balance()?.sigma),
            OfCluster::SigmaTheory => Share(Balance::sigma_theory(cluster, settings.vnodes)),
            OfCluster::Busiest => text(&transition.busiest()?.node.name),
            OfCluster::BusiestShare => Share(transition.share(transition.busiest()?.keys)),
            OfCluster::Unowned => Count(census.unowned()),
            OfCluster::Unavailable => Count(census.unavailable()),
            OfCluster::LogNodes => Ratio((cluster.up().count() as f64).log2()),
        })
    }

    fn of_change(&self, meter: OfChange) -> Option<Reading> {
        let transition = self.transition;
        let migration = &transition.migration;
        let nodes_that =
            |test: fn(&&Shift) -> bool| length(migration.nodes.iter().filter(test).count());
        let largest = transition.largest_flows.first();
        Some(match meter {
            OfChange::Moved => Count(migration.moved),
            OfChange::MovedShare => Share(transition.share(migration.moved)),
            OfChange::ExpectedShare => transition.expected_share.map_or(Reading::None, Share),
            OfChange::Needless => migration.needless_moves().map_or(Reading::None, Count),
            OfChange::Givers => nodes_that(|shift| shift.sent > 0),
            OfChange::Takers => nodes_that(|shift| shift.received > 0),
            OfChange::Giver => text(&migration[largest?.from].node.name),
            OfChange::Taker => text(&migration[largest?.to].node.name),
        })
    }

    fn of_node(&self, meter: OfNode) -> Option<Reading> {
        let id = self.transition.migration.find(self.argument)?;
        let shift = &self.transition.migration[id];
        Some(match meter {
            OfNode::Stored if self.rival == Rival::Ours => {
                Count(self.results.analysis.stock()[id].keys)
            }
            // `hash % N` has no replicas, so a node stores just its own keys.
            OfNode::Stored | OfNode::Load => Count(shift.keys),
            OfNode::Share => Share(self.transition.share(shift.keys)),
            OfNode::Weight => Count(shift.node.weight.into()),
        })
    }

    fn of_key(&self, meter: OfKey) -> Option<Reading> {
        let key = self.argument.as_bytes();
        let position = self.census.position(key);
        let placement = self.census.placement();
        Some(match meter {
            OfKey::Hash => text(position),
            OfKey::Remainder => text(u64::from(position.0).checked_rem(self.cluster.up_weight())?),
            OfKey::Label => text(placement.label(placement.ring()?.walk(position).next()?)?),
            OfKey::Owner => text(self.census.owner(key).map_or("-", |node| &node.name)),
            OfKey::Holders => self.names(match self.rival {
                Rival::Ours => self.results.analysis.trace(key).nodes,
                Rival::Modulo => self.census.trace(key).nodes,
            }),
        })
    }

    fn of_copies(&self, meter: OfCopies) -> Option<Reading> {
        let copies = self.results.analysis.replicas.as_ref()?.holdings.copies();
        Some(Count(match meter {
            OfCopies::Served => copies.served_by_copy,
            OfCopies::Rebuild => copies.to_rebuild,
            OfCopies::Lost => copies.lost,
        }))
    }

    /// Only once all the trials have run, so that a caption's figure never changes.
    fn of_trials(&self, meter: OfTrials) -> Option<Reading> {
        let Ok(chart @ SweepChart { finished: true, .. }) = self.results.sweep? else {
            return None;
        };
        let row = chart.row(self.cluster.settings().vnodes);
        Some(match meter {
            OfTrials::PeakMedian => Ratio(row?.peaks.median),
            OfTrials::PeakP95 => Ratio(row?.peaks.p95),
            OfTrials::Enough => chart.enough.map_or(Reading::None, |count| Count(count.into())),
        })
    }

    fn of_cache(&self, meter: OfCache) -> Option<Reading> {
        let report = self.results.cache?;
        let last = self.rival.outcome(report.seconds.last()?);
        let most = |shares: &[f64]| shares.iter().copied().reduce(f64::max);
        Some(match meter {
            OfCache::Rate => Count(report.rate.into()),
            OfCache::DbCapacity => Count(report.database_capacity.into()),
            OfCache::DbLoad => Count(last.misses.into()),
            OfCache::DbPeak => Count(report.peak(self.rival, 1.0).into()),
            OfCache::DbShare => Share(report.strain(self.rival, 1.0)),
            OfCache::HotShare => Share(report.hottest.as_ref().map(|&(_, share)| share)?),
            OfCache::MostKeys => Share(most(&last.burden.keys)?),
            OfCache::MostTraffic => Share(most(&last.burden.traffic)?),
            OfCache::Survivors => length(last.burden.cluster.up().count()),
        })
    }

    fn of_clients(&self, meter: OfClients) -> Option<Reading> {
        let survey = self.results.poll?.as_ref().ok()?.surveys.of(self.rival);
        Some(match meter {
            OfClients::Clients => length(survey.clients.len()),
            OfClients::Spread => Ratio(survey.mean_spread()),
            OfClients::MaxLoad => Count(survey.max_load()),
            OfClients::ClientNeedless => Count(survey.needless),
        })
    }

    /// An argument such as `7 30` is a node, and then a key or the number of a finger.
    fn of_chord(&self, meter: OfChord) -> Option<Reading> {
        let chord = engine::Chord::new(self.cluster).ok()?;
        let (name, rest) = self.argument.split_once(' ').unwrap_or_default();
        let from = self.cluster.find(name).ok().and_then(|id| chord.member(id));
        let key = self.census.position(rest.as_bytes());
        Some(match meter {
            OfChord::Finger => {
                let finger = chord.fingers(from?).nth(rest.parse().ok()?)?;
                self.names([finger.owner.node])
            }
            OfChord::Route => self.names(chord.route(from?, key).iter().map(|hop| hop.owner.node)),
            OfChord::Hops => length(chord.route(from?, key).len()),
            OfChord::Walk => length(chord.walk(from?, key)),
            OfChord::Tables => {
                let before = engine::Chord::new(self.transition.before.as_ref()?.cluster()).ok()?;
                length(engine::Chord::tables_among(&chord.changes_from(&before)))
            }
            OfChord::MeanHops => Ratio(self.results.hops?.mean),
            OfChord::MostHops => Count(self.results.hops?.most.into()),
        })
    }

    fn of_scheme(&self, meter: OfScheme) -> Option<Reading> {
        let wanted: Scheme = self.argument.parse().ok()?;
        let (_, score) = self.results.scores?.iter().find(|(scheme, _)| *scheme == wanted)?;
        let score = score.as_ref().ok()?;
        Some(match meter {
            OfScheme::SchemeMoved => Share(self.transition.share(score.moved)),
            OfScheme::SchemeSteps => Count(score.lookup_steps.into()),
            OfScheme::SchemePeak => Ratio(score.balance?.peak),
        })
    }

    fn names(&self, nodes: impl IntoIterator<Item = NodeId>) -> Reading {
        Reading::List(nodes.into_iter().map(|id| self.cluster[id].name.clone()).collect())
    }
}

fn length(value: usize) -> Reading {
    Count(value as u64)
}

fn text(value: impl ToString) -> Reading {
    Reading::Text(value.to_string())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_lists_every_meter() {
        let manual = include_str!("../../../docs/lesson-files.md");
        for name in super::NAMES.concat() {
            let is_listed =
                manual.contains(&format!("`{name}`")) || manual.contains(&format!("`{name}:"));
            assert!(is_listed, "{name}");
        }
    }
}
