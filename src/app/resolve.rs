//! What a key means on the state as it stands: "more virtual nodes" becomes "16 virtual nodes".

use rand::Rng;
use strum::VariantArray;

use super::{App, Command, CommandError, Dial, Direction, Notice, View, Zoom};
use crate::engine::{HashFn, Node, Placement, Position, Scheme, Settings, Traffic};

pub const VNODES: &[u32] = &[1, 2, 3, 4, 6, 8, 10, 16, 25, 40, 64, 100, 160, 250, 400, 640, 1000];
const KEYS: &[u32] =
    &[10, 30, 100, 300, 1000, 3000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
const FACTORS: &[u32] = &[100, 101, 105, 110, 125, 150, 200, 300];
const SKEWS: &[u32] = &[0, 40, 60, 80, 100, 120, 150, 200];
const CAPACITIES: &[u32] = &[0, 110, 125, 150, 175, 200, 250, 300, 400, 600, 1000];
const CLIENTS: &[u32] = &[1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64];
const STALENESS: &[u32] = &[0, 5, 10, 20, 30, 40, 50, 70, 90];
const MOST_REPLICAS: u32 = 5;

/// The next rung, or the same value at either end.
fn climb(ladder: &[u32], value: u32, direction: Direction) -> u32 {
    let rung = match direction {
        Direction::Forward => ladder.iter().find(|&&rung| rung > value),
        Direction::Back => ladder.iter().rfind(|&&rung| rung < value),
    };
    rung.copied().unwrap_or(value)
}

pub fn cycle<T: VariantArray + Copy + PartialEq>(value: T, direction: Direction) -> T {
    let index = T::VARIANTS.iter().position(|&other| other == value).unwrap_or(0);
    T::VARIANTS[direction.around(index, T::VARIANTS.len())]
}

impl App {
    pub(super) fn selected(&self) -> Result<&Node, CommandError> {
        self.state.selected().ok_or(CommandError::NoNodes)
    }

    pub(super) fn turn(
        &mut self,
        dial: Dial,
        direction: Direction,
    ) -> Result<Command, CommandError> {
        let (state, cluster) = (&self.state, &self.state.setup().cluster);
        let (now, forward) = (cluster.settings(), direction == Direction::Forward);
        let rung = |ladder, value| climb(ladder, value, direction);
        let fraction = |ladder, value| f64::from(rung(ladder, value)) / 100.0;
        Ok(match dial {
            Dial::Selection => {
                let index =
                    direction.around(cluster.find(&self.selected()?.name)?.index(), cluster.len());
                Command::Select(
                    cluster.nodes().nth(index).ok_or(CommandError::NoNodes)?.1.name.clone(),
                )
            }
            Dial::View => Command::View(cycle(state.view, direction)),
            Dial::Vnodes => Command::Vnodes(rung(VNODES, now.vnodes)),
            Dial::Weight => {
                let Node { name, weight, .. } = self.selected()?;
                Command::Weight(
                    name.clone(),
                    weight.saturating_add_signed(if forward { 1 } else { -1 }),
                )
            }
            Dial::Keys => Command::Keys(rung(KEYS, state.setup().keys.len() as u32).into()),
            Dial::Seed => Command::Seed(now.seed.wrapping_add(1)),
            Dial::Hash => Command::Hash(cycle::<HashFn>(now.hash, direction)),
            Dial::Scheme => Command::Scheme(self.next_scheme(direction)),
            Dial::Replicas => {
                Command::Replicas(if now.replicas < MOST_REPLICAS { now.replicas + 1 } else { 1 })
            }
            Dial::Factor => {
                Command::Factor(fraction(FACTORS, (now.factor.get() * 100.0).round() as u32))
            }
            Dial::Magnify | Dial::Pan => match (state.zoom, dial) {
                (Some(Zoom { level: 0, .. }), Dial::Magnify) if !forward => Command::Close,
                (Some(zoom), Dial::Magnify) => {
                    Command::Zoom(zoom.magnified(direction, cluster.key_hash()))
                }
                (Some(zoom), _) => Command::Zoom(zoom.panned(direction, cluster.key_hash())),
                (None, _) => Command::Zoom(self.first_zoom()),
            },
            // A key file's own repeats are one step below uniform.
            Dial::Skew => match state.traffic {
                Traffic::Zipf(skew) => Command::Skew(fraction(SKEWS, skew)),
                Traffic::Recorded if forward => Command::Skew(0.0),
                _ if !forward && state.setup().has_own_keys() => Command::Recorded,
                _ => Command::Skew(fraction(SKEWS, 0)),
            },
            Dial::Capacity => Command::Capacity(fraction(CAPACITIES, state.capacity.unwrap_or(0))),
            Dial::Clients => Command::Clients(rung(CLIENTS, state.audience.clients)),
            Dial::Stale => Command::Stale(rung(STALENESS, state.audience.stale)),
        })
    }

    pub(super) fn kill_random(&mut self) -> Result<Command, CommandError> {
        let up: Vec<_> = self.state.setup().cluster.up().collect();
        let index =
            self.dice.next_u64().checked_rem(up.len() as u64).ok_or(CommandError::NoneUp)?;
        Ok(Command::Kill(up[index as usize].1.name.clone()))
    }

    pub(super) fn revive(&self) -> Result<Command, CommandError> {
        let selected = self.state.selected().filter(|node| !node.up).map(|node| &*node.name);
        let name =
            selected.or_else(|| self.state.history.last_killed()).ok_or(CommandError::NoneDown)?;
        Ok(Command::Revive(name.into()))
    }

    /// A ring of one point each with every node up, the least capacity that its busiest node
    /// survives, and that node selected.
    pub(super) fn cascade(&mut self) -> Result<Vec<Command>, CommandError> {
        let mut setup = self.state.setup().clone();
        let down = setup.cluster.nodes().filter(|(_, node)| !node.up);
        let mut commands: Vec<_> =
            down.map(|(_, node)| Command::Revive(node.name.clone())).collect();
        commands.extend([Command::Scheme(Scheme::Ring), Command::Vnodes(1), Command::Settle]);
        commands.iter().try_for_each(|command| setup.edit(command))?;

        let (cluster, placement) = (&setup.cluster, Placement::new(&setup.cluster)?);
        let shares = placement.arcs().map(|arcs| arcs.shares(cluster.len())).unwrap_or_default();
        let strains = cluster
            .nodes()
            .zip(shares)
            .map(|((_, node), share)| (node, share / f64::from(node.weight)));
        let (busiest, share) =
            strains.max_by(|a, b| a.1.total_cmp(&b.1)).ok_or(CommandError::NoNodes)?;
        // The simulated keys stray a little from the arcs: leave room for three standard errors.
        let margin =
            3.0 * (share * (1.0 - share) / setup.keys.len().clamp(1, 10_000) as f64).sqrt();
        let capacity = ((share + margin) * cluster.up_weight() as f64 * 10.0).ceil() / 10.0;
        let name = busiest.name.clone();
        self.notice = Some(Notice::Info(self.lang.cascade_ready(&name)));
        commands.extend([
            Command::View(View::Cache),
            Command::Skew(0.0),
            Command::Capacity(capacity),
            Command::Select(name),
        ]);
        Ok(commands)
    }

    /// The next scheme that can run this cluster. Those passed over are named, with the reason.
    fn next_scheme(&mut self, direction: Direction) -> Scheme {
        let cluster = &self.state.setup().cluster;
        let (mut scheme, mut reasons) = (cycle(cluster.scheme(), direction), vec![]);
        while let Err(error) = cluster.clone().configure(Settings { scheme, ..cluster.settings() })
        {
            reasons.push((scheme.to_string(), error));
            scheme = cycle(scheme, direction);
        }
        if let Some((_, reason)) = reasons.first() {
            let names: Vec<_> = reasons.iter().map(|(name, _)| name).collect();
            let skipped = self.lang.skipped_schemes(
                scheme,
                self.lang.list(&names),
                self.lang.engine_error(reason),
            );
            self.notice = Some(Notice::Info(skipped));
        }
        scheme
    }

    /// Opens on the last pinned key, or else the selected node's first point, with about a dozen
    /// points in sight.
    fn first_zoom(&self) -> Zoom {
        let Some(analysis) = &self.findings.analysis else { return Zoom { centre: 0, level: 2 } };
        let (census, ring) = (&analysis.ours.after, analysis.ours.after.placement().ring());
        let pin = self.state.pins.last().map(|key| census.position(key.as_bytes()));
        let point = || {
            let id = census.cluster().find(&self.state.selected()?.name).ok()?;
            ring?.points_of(id).next().map(|point| point.position)
        };
        let level = (ring.map_or(0, |ring| ring.len()) / 10).max(4).ilog2();
        Zoom::on(pin.or_else(point).unwrap_or(Position(0)), analysis.keys.hash(), level)
    }
}
