//! The next value of each setting, up or down.

use super::Setting;
use crate::app::controls::resolve::{by_hand, cycle};
use crate::app::{
    App, Command, CommandError, Direction, Distribution, Edit, Notice, Refused, Show, State,
    Travel, View,
};
use crate::engine::{CacheSim, Feature, KeySource, Scheme, Settings, Traffic};

/// Each rung is several times the last, so that a step does more than luck does.
const VNODES: &[u32] = &[1, 8, 40, 160, 1000];
const CIRCLES: &[u32] = &[16, 32, 64, 100, 128, 256, 360, 1024];
const KEYS: &[u32] =
    &[10, 30, 100, 300, 1000, 3000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
const REPLICAS: &[u32] = &[1, 2, 3, 4, 5];
const TABLE_SIZES: &[u32] = &[251, 1009, 10_007, 65_537, 655_373];
const CLIENTS: &[u32] = &[1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64];
const STALENESS: &[u32] = &[0, 5, 10, 20, 30, 40, 50, 70, 90];
// These three are in hundredths.
const FACTORS: &[u32] = &[100, 101, 105, 110, 125, 150, 200, 300];
const SKEWS: &[u32] = &[0, 40, 60, 80, 100, 120, 150, 200];
const CAPACITIES: &[u32] = &[0, 110, 125, 150, 175, 200, 250, 300, 400, 600, 1000];

/// The next rung, or the same value at either end.
fn climb(ladder: &[u32], value: u32, direction: Direction) -> u32 {
    let rung = match direction {
        Direction::Forward => ladder.iter().find(|&&rung| rung > value),
        Direction::Back => ladder.iter().rfind(|&&rung| rung < value),
    };
    rung.copied().unwrap_or(value)
}

/// From between two rungs, one that is less than a doubling away is passed over.
fn next_vnodes(vnodes: u32, direction: Direction) -> u32 {
    let rung = climb(VNODES, vnodes, direction);
    let is_near = rung.max(vnodes) < 2 * rung.min(vnodes);
    if is_near { climb(VNODES, rung, direction) } else { rung }
}

/// Past either end of the ladder lies the usual circle, which is written 0.
fn next_circle(circle: Option<u64>, direction: Direction) -> u32 {
    let beyond = if direction == Direction::Forward { 0 } else { u32::MAX };
    let size = circle.and_then(|size| size.try_into().ok()).unwrap_or(beyond);
    let rung = climb(CIRCLES, size, direction);
    if rung == size { 0 } else { rung }
}

/// A key file's own repeats are one step below uniform.
fn next_traffic(state: &State, direction: Direction) -> Show {
    let after = |skew| Show::Skew(f64::from(climb(SKEWS, skew, direction)) / 100.0);
    let is_listed = matches!(state.setup().keys.source(), KeySource::Listed(_));
    match (state.traffic, direction) {
        (Traffic::Zipf(skew), _) => after(skew),
        (Traffic::Recorded, Direction::Forward) => Show::Skew(0.0),
        (_, Direction::Back) if is_listed => Show::Recorded,
        (Traffic::Uniform | Traffic::Recorded, _) => after(0),
    }
}

fn other_distribution(settings: Settings) -> Option<Distribution> {
    Some(match Distribution::of(settings)? {
        Distribution::Ketama => Distribution::Modula,
        Distribution::Modula => Distribution::Ketama,
        Distribution::Consistent => Distribution::Plain,
        Distribution::Plain => Distribution::Consistent,
        Distribution::Numbered => Distribution::Named,
        Distribution::Named => Distribution::Numbered,
    })
}

impl App {
    pub(in crate::app) fn turn(
        &mut self,
        setting: Setting,
        direction: Direction,
    ) -> Result<(), CommandError> {
        self.keep_chosen(setting);
        let state = self.state();
        let setup = state.setup();
        let now = setup.cluster.settings();
        let step: i8 = if direction == Direction::Forward { 1 } else { -1 };
        let rung = |ladder, value| climb(ladder, value, direction);
        let fraction = |ladder, value| f64::from(rung(ladder, value)) / 100.0;
        let command: Command = match setting {
            Setting::Skew => next_traffic(state, direction).into(),
            Setting::Capacity => {
                Show::Capacity(fraction(CAPACITIES, state.capacity.unwrap_or(0))).into()
            }
            Setting::Cascade => return self.set_up_cascade(),
            Setting::Clients => Show::Clients(rung(CLIENTS, state.audience.clients)).into(),
            Setting::Stale => Show::Stale(rung(STALENESS, state.audience.stale)).into(),
            Setting::Circle => {
                return self.set(setting, &next_circle(now.circle, direction).to_string());
            }
            Setting::Nodes => {
                let nodes = setup.cluster.len().saturating_add_signed(step.into()).max(1);
                return self.set(setting, &nodes.to_string());
            }
            Setting::Keys => Edit::Keys(rung(KEYS, setup.keys.len() as u32).into()).into(),
            Setting::Vnodes => Edit::Vnodes(next_vnodes(now.vnodes, direction)).into(),
            Setting::Chord if state.view == View::Chord => Show::View(View::Ring).into(),
            Setting::Chord => Show::View(View::Chord).into(),
            Setting::Replicas => Edit::Replicas(rung(REPLICAS, now.replicas)).into(),
            Setting::Scheme => Edit::Scheme(self.next_scheme(direction)).into(),
            Setting::Factor => {
                Edit::Factor(fraction(FACTORS, (now.factor.get() * 100.0).round() as u32)).into()
            }
            Setting::TableSize => Edit::TableSize(rung(TABLE_SIZES, now.table_size)).into(),
            Setting::Eject => Edit::Eject(!now.eject).into(),
            Setting::Distribution => {
                return self.perform_by_hand(
                    other_distribution(now).map(|it| Edit::Distribution(it).into()),
                );
            }
            Setting::Hash if now.scheme.supports(Feature::Pool) => {
                Edit::PoolHash(cycle(now.pool_hash, direction)).into()
            }
            Setting::Hash => Edit::Hash(cycle(now.hash, direction)).into(),
            Setting::Seed => Edit::Seed(now.seed.saturating_add_signed(step.into())).into(),
            Setting::Clustered => Edit::Clustered(!setup.is_clustered()).into(),
            Setting::Speed => {
                self.playback.speed = cycle(self.playback.speed, direction);
                self.playback.cue(None);
                return Ok(());
            }
            Setting::Theme => {
                self.shade = cycle(self.shade, direction);
                return Ok(());
            }
            Setting::Language => {
                self.lang = cycle(self.lang, direction);
                return Ok(());
            }
        };
        self.perform_by_hand([command])?;
        // The new count is to be compared with the last, so it shows at once.
        if setting == Setting::Vnodes {
            self.playback.cue(None);
        }
        Ok(())
    }

    /// A ring of one point each with every node up, the least capacity that its busiest node
    /// survives, and that node selected.
    fn set_up_cascade(&mut self) -> Result<(), CommandError> {
        self.setting = None;
        let mut setup = self.state().setup().clone();
        let down = setup.cluster.nodes().filter(|(_, node)| !node.up);
        let mut edits: Vec<_> = down.map(|(_, node)| Edit::Revive(node.name.clone())).collect();
        edits.extend([Edit::Scheme(Scheme::Ring), Edit::Vnodes(1)]);
        setup.edit(&edits)?;

        let (busiest, percent) =
            CacheSim::least_capacity(&setup.cluster, &setup.keys, Traffic::Uniform)?;
        let name = setup.cluster[busiest.ok_or(CommandError::NoNodes)?].name.clone();
        self.notice = Some(Notice::Info(self.lang.cascade_ready(&name)));
        let capacity = f64::from(percent.div_ceil(10)) / 10.0;
        let shows = [
            Show::View(View::Cache),
            Show::Skew(0.0),
            Show::Capacity(capacity),
            Show::Select(name),
        ];
        let edits = edits.into_iter().map(Command::from);
        self.perform(edits.chain([Travel::Settle.into()]).chain(shows.map(Command::from)).collect())
    }

    /// The next scheme that can run this cluster. Those passed over are named, with the reason.
    fn next_scheme(&mut self, direction: Direction) -> Scheme {
        let state = self.session.state();
        let mut scheme = cycle(state.setup().cluster.scheme(), direction);
        let mut reasons = vec![];
        while scheme != state.setup().cluster.scheme()
            && let Err(Refused { error, .. }) =
                state.clone().run(&by_hand(Edit::Scheme(scheme), state))
        {
            reasons.push((scheme.to_string(), error));
            scheme = cycle(scheme, direction);
        }
        if let Some((_, reason)) = reasons.first() {
            let names: Vec<_> = reasons.iter().map(|(name, _)| name).collect();
            let skipped =
                self.lang.skipped_schemes(scheme, self.lang.list(&names), reason.words(self.lang));
            self.notice = Some(Notice::Info(skipped));
        }
        scheme
    }
}
