//! What a key means on the state as it stands: "kill the selected node" becomes "kill C".

use rand::Rng;
use strum::VariantArray;

use super::naming::next_names;
use crate::app::{
    Analysis, App, Change, Command, CommandError, Dial, Direction, Edit, Focus, NodeSpec, Notice,
    Shortcut, Show, State, Travel, View, Zoom,
};
use crate::engine::{Cluster, Feature, Node, NodeId, Position, Progress};
use crate::text::shorten;

pub fn cycle<T: VariantArray + Copy + PartialEq>(value: T, direction: Direction) -> T {
    let index = T::VARIANTS.iter().position(|&other| other == value).unwrap_or(0);
    T::VARIANTS[direction.around(index, T::VARIANTS.len())]
}

/// An edit as a key or the slider makes it. While a change of nodes is on screen, a setting is a
/// what-if about that change.
pub fn by_hand(edit: Edit, state: &State) -> Vec<Command> {
    let is_what_if = edit.is_setting() && state.history.made().is_some_and(Change::invites_what_if);
    let wants_points = matches!(edit, Edit::Vnodes(_) | Edit::Weight(..));
    let mut edits = vec![edit];
    if wants_points && can_loosen(&state.setup().cluster) {
        edits.insert(0, Edit::Loosen);
    }
    let command =
        |edit| if is_what_if { Travel::With(Box::new(edit)).into() } else { Command::Edit(edit) };
    edits.into_iter().map(command).collect()
}

/// A node such as `A@10` has exactly that point, whatever the count of virtual nodes. Loosening makes
/// it A's first point, so that `+` can add hashed ones. This is whether that can be done without
/// changing the ring: each such node has just as many points as its weight and the count call for.
fn can_loosen(cluster: &Cluster) -> bool {
    let vnodes = cluster.settings().vnodes as usize;
    let mut placed =
        cluster.nodes().map(|(_, node)| node).filter(|node| node.placed_only).peekable();
    cluster.scheme().supports(Feature::Positions)
        && placed.peek().is_some()
        && placed.all(|node| node.placed.len() == node.weight as usize * vnodes)
}

impl App {
    pub(in crate::app) fn resolve(
        &mut self,
        shortcut: Shortcut,
    ) -> Result<Vec<Command>, CommandError> {
        let setup = self.state().setup();
        let edit = match shortcut {
            Shortcut::AddNext => {
                Edit::Add(NodeSpec::Name(next_names(&setup.cluster).next().unwrap_or_default()))
            }
            Shortcut::KillSelected if !self.selected()?.up => return self.offer_next(),
            Shortcut::KillSelected => Edit::Kill(self.selected()?.name.clone()),
            Shortcut::KillRandom => self.kill_random()?,
            Shortcut::Revive => self.revive()?,
            Shortcut::RemoveSelected => Edit::Remove(self.selected()?.name.clone()),
            Shortcut::SetScheme(scheme) => Edit::Scheme(scheme),
            Shortcut::Turn(dial, direction) => match self.turn_dial(dial, direction)? {
                Command::Edit(edit) => edit,
                command @ (Command::Travel(_) | Command::Show(_)) => return Ok(vec![command]),
            },
        };
        Ok(by_hand(edit, self.state()))
    }

    /// The selected node is down already, so this only selects the next one that is up.
    fn offer_next(&mut self) -> Result<Vec<Command>, CommandError> {
        let state = self.state();
        let cluster = &state.setup().cluster;
        let dead = &self.selected()?.name;
        let place = cluster.find(dead)?;
        let next = cluster.up().find(|&(id, _)| id > place).or(cluster.up().next());
        let (_, next) = next.ok_or(CommandError::NoneUp)?;
        let name = next.name.clone();
        let notice = self.lang.down_already(shorten(dead, 24), shorten(&name, 24));
        let mut commands = vec![Show::Select(name).into()];
        // The picture stays on the change, and does not turn to the selection.
        if state.focus == Focus::Change && state.zoom.is_none() && state.view != View::Chord {
            commands.push(Show::Close.into());
        }
        self.notice = Some(Notice::Info(notice));
        Ok(commands)
    }

    /// The node that keys act on. While a key's walk is shown, that is the one which it ends at.
    pub(in crate::app) fn selected(&self) -> Result<&Node, CommandError> {
        let state = self.state();
        let owner = match state.traced() {
            Some(key) if state.view != View::Chord => self.owner_of(key)?,
            Some(_) | None => None,
        };
        owner.map(|id| &state.setup().cluster[id]).or(state.selected()).ok_or(CommandError::NoNodes)
    }

    fn owner_of(&self, key: &str) -> Result<Option<NodeId>, CommandError> {
        let owner =
            |analysis: &Analysis| analysis.ours.after.trace(key.as_bytes()).nodes.first().copied();
        Ok(match self.results() {
            Some(results) => owner(results.analysis),
            // Keys can be typed faster than the lab works.
            None => owner(&Analysis::new(&self.state().history.passage(), None, &Progress::new())?),
        })
    }

    fn turn_dial(&self, dial: Dial, direction: Direction) -> Result<Command, CommandError> {
        let state = self.state();
        let cluster = &self.state().setup().cluster;
        let step = if direction == Direction::Forward { 1 } else { -1 };
        Ok(match dial {
            Dial::Selection => {
                let index =
                    direction.around(cluster.find(&self.selected()?.name)?.index(), cluster.len());
                Show::Select(cluster[NodeId::new(index)].name.clone()).into()
            }
            Dial::View => Show::View(cycle(state.view, direction)).into(),
            Dial::Slider => {
                Edit::Vnodes(cluster.settings().vnodes.saturating_add_signed(step).max(1)).into()
            }
            Dial::Weight => {
                let Node { name, weight, .. } = self.selected()?;
                Edit::Weight(name.clone(), weight.saturating_add_signed(step)).into()
            }
            Dial::Magnify => self.magnify(direction).into(),
            Dial::Pan => match state.zoom {
                Some(zoom) => Show::Zoom(zoom.panned(direction, cluster.key_hash())).into(),
                None => Show::Zoom(self.first_zoom()).into(),
            },
        })
    }

    fn magnify(&self, direction: Direction) -> Show {
        let hash = self.state().setup().cluster.key_hash();
        match self.state().zoom {
            None => Show::Zoom(self.first_zoom()),
            Some(Zoom { level: 0, .. }) if direction == Direction::Back => Show::Close,
            Some(zoom) => Show::Zoom(zoom.magnified(direction, hash)),
        }
    }

    fn kill_random(&mut self) -> Result<Edit, CommandError> {
        let up: Vec<_> = self.session.state().setup().cluster.up().collect();
        let index =
            self.dice.next_u64().checked_rem(up.len() as u64).ok_or(CommandError::NoneUp)?;
        let (_, victim) = up[index as usize];
        Ok(Edit::Kill(victim.name.clone()))
    }

    fn revive(&self) -> Result<Edit, CommandError> {
        let selected = self.state().selected().filter(|node| !node.up).map(|node| &*node.name);
        let name = selected
            .or_else(|| self.state().history.last_killed())
            .ok_or(CommandError::NoneDown)?;
        Ok(Edit::Revive(name.into()))
    }

    /// Opens on the last pinned key, or else the selected node's first point, with about a dozen
    /// points in sight.
    fn first_zoom(&self) -> Zoom {
        let Some(results) = self.results() else { return Zoom { centre: 0, level: 2 } };
        let census = &results.analysis.ours.after;
        let state = self.state();
        let ring = census.placement().ring();
        let pin = state.pins.last().map(|key| census.position(key.as_bytes()));
        let point = || {
            let id = census.cluster().find(&state.selected()?.name).ok()?;
            ring?.points_of(id).next().map(|point| point.position)
        };
        let level = (ring.map_or(0, |ring| ring.len()) / 10).max(4).ilog2();
        Zoom::on(pin.or_else(point).unwrap_or(Position(0)), census.cluster().key_hash(), level)
    }
}
