use std::sync::Arc;

use super::history::History;
use super::{
    CacheDials, Change, Command, CommandError, Cue, Edit, Experiment, Figure, LuckChart, Region,
    Request, Setup, Show, Travel, View, Zoom,
};
use crate::engine::{Audience, Limit, Node, NodeId, Traffic};

/// Older pins make way for newer ones.
const MAX_PINS: usize = 8;
/// Enough for one node of weight 1 to bear all the traffic of the largest ring.
const MAX_CAPACITY: u32 = 2 * Limit::Points.max() as u32;

/// What the inside of the ring is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Selection,
    /// The last change, or the whole ring if there is none.
    Change,
    /// The last of the pins.
    Trace,
}

/// Everything that commands decide. The same commands always give the same state.
#[derive(Clone, Debug)]
pub struct State {
    pub history: History,
    pub view: View,
    pub focus: Focus,
    pub pins: Vec<Arc<str>>,
    pub zoom: Option<Zoom>,
    pub highlight: Option<Region>,
    pub figure: Figure,
    /// Whether the Ring view is about Chord.
    pub shows_chord: bool,
    pub traffic: Traffic,
    /// In percent of a node's fair share of the traffic.
    pub capacity: Option<u32>,
    pub audience: Audience,
    selected: usize,
}

impl State {
    pub fn new(setup: Setup) -> Self {
        Self {
            history: History::new(setup),
            view: View::Ring,
            focus: Focus::Change,
            pins: vec![],
            zoom: None,
            highlight: None,
            figure: Figure::Full,
            shows_chord: false,
            traffic: Traffic::Uniform,
            capacity: None,
            audience: Audience::default(),
            selected: 0,
        }
    }

    pub fn setup(&self) -> &Setup {
        self.history.now()
    }

    pub fn selected(&self) -> Option<&Node> {
        let cluster = &self.setup().cluster;
        Some(&cluster[NodeId::new(self.selected.min(cluster.len().checked_sub(1)?))])
    }

    /// Whether two states have the same cluster and keys, and have lost the same.
    pub fn is_like(&self, other: &Self) -> bool {
        self.setup() == other.setup() && self.history.losses() == other.history.losses()
    }

    /// The key whose walk is shown.
    pub fn traced(&self) -> Option<&str> {
        self.pins.last().filter(|_| self.focus == Focus::Trace).map(Arc::as_ref)
    }

    pub fn cue_of_trace(&self) -> Cue {
        if self.shows_chord && self.view == View::Ring { Cue::Route } else { Cue::Trace }
    }

    /// What the lab must work out for the screen to show this state.
    pub fn request(&self) -> Request {
        Request {
            passage: self.history.passage(),
            experiment: match self.view {
                View::Ring if self.shows_chord => Experiment::Hops,
                View::Ring => match (self.zoom, self.luck_inputs()) {
                    (Some(zoom), _) => Experiment::Zoom(zoom),
                    (None, Some(inputs)) => Experiment::Luck(Box::new(inputs)),
                    (None, None) => Experiment::None,
                },
                View::Versus => Experiment::None,
                View::Balance => Experiment::Sweep,
                View::Cache => {
                    Experiment::Cache(CacheDials { traffic: self.traffic, capacity: self.capacity })
                }
                View::Clients => Experiment::Clients(self.audience),
                View::Schemes => Experiment::Schemes(Box::new(self.history.compared())),
            },
        }
    }

    /// There are some while the count of virtual nodes, or the seed, is what has just been changed.
    pub fn luck_inputs(&self) -> Option<Setup> {
        let change = Change::between(self.history.before()?, self.setup());
        let is_about_luck = matches!(change, Change::Vnodes | Change::Seed);
        if is_about_luck && self.figure == Figure::Full {
            LuckChart::inputs(self.setup())
        } else {
            None
        }
    }

    /// Carries out commands in order. Their edits together are one change, and one step of undo.
    /// Returns the animation that they call for, or the index of the command that was refused.
    pub fn run(&mut self, commands: &[Command]) -> Result<Option<Cue>, (usize, CommandError)> {
        self.highlight = None;
        let mut cue = None;
        let mut changing = false;
        let mut index = 0;
        let go_together = |a: &Command, b: &Command| match (a, b) {
            (Command::Edit(_), Command::Edit(_)) => true,
            _ => a.as_supposed().is_some() && b.as_supposed().is_some(),
        };
        for run in commands.chunk_by(go_together) {
            let outcome = match &run[0] {
                Command::Edit(_) => self.edit(run, &mut changing),
                Command::Travel(travel) => {
                    changing = false;
                    self.travel(travel, run).map_err(|error| (0, error))
                }
                Command::Show(show) => self.show(show).map_err(|error| (0, error)),
            };
            cue = outcome.map_err(|(within, error)| (index + within, error))?.or(cue);
            index += run.len();
        }
        Ok(match cue {
            Some(_) if self.view == View::Cache => Some(Cue::Traffic),
            Some(Cue::Change) if self.history.before().is_none() => None,
            // The commands opened the Cache view and then left it.
            Some(Cue::Traffic) => None,
            cue => cue,
        })
    }

    /// The steps that make this state show what another shows of the same cluster. This one has
    /// nothing pinned and no zoom. A change of view is a step of its own.
    pub fn steps_to_show(&self, other: &Self) -> Vec<Vec<Command>> {
        let mut shows = Vec::from_iter(other.pins.iter().map(|key| Show::Pin(key.to_string())));
        let traced = other.traced().map(|key| Show::Trace(key.into()));
        if traced.is_some() {
            shows.pop();
        }
        if other.shows_chord {
            shows.extend(other.selected_name().map(Show::Fingers));
            shows.extend((other.focus == Focus::Change).then_some(Show::Replay));
        } else if other.focus == Focus::Selection || other.selected() != self.selected() {
            shows.extend(other.selected_name().map(Show::Select));
            shows.extend((other.focus == Focus::Change).then_some(Show::Replay));
        }
        // A trace or a zoom may go back to the Ring view.
        let may_leave_view = traced.is_some() || other.zoom.is_some() || other.shows_chord;
        shows.extend(traced);
        shows.extend(other.zoom.map(Show::Zoom));
        if may_leave_view && other.view != View::Ring {
            shows.push(Show::View(other.view));
        }
        let dials = self.dials().into_iter().zip(other.dials());
        shows.extend(dials.filter(|(own, wanted)| own != wanted).map(|(_, wanted)| wanted));
        shows.extend(other.highlight.map(Show::Highlight));

        let view = Vec::from_iter((other.view != self.view).then_some(Show::View(other.view)));
        let steps = [view, shows].into_iter().filter(|shows| !shows.is_empty());
        steps.map(|shows| shows.into_iter().map(Command::from).collect()).collect()
    }

    fn dials(&self) -> [Show; 5] {
        [
            match self.traffic {
                Traffic::Uniform => Show::Skew(0.0),
                Traffic::Zipf(skew) => Show::Skew(f64::from(skew) / 100.0),
                Traffic::Recorded => Show::Recorded,
            },
            Show::Capacity(f64::from(self.capacity.unwrap_or(0)) / 100.0),
            Show::Clients(self.audience.clients),
            Show::Stale(self.audience.stale),
            Show::Figure(self.figure),
        ]
    }

    /// `changing` says whether these edits join the change before them.
    fn edit(
        &mut self,
        run: &[Command],
        changing: &mut bool,
    ) -> Result<Option<Cue>, (usize, CommandError)> {
        let edits = Vec::from_iter(run.iter().filter_map(Command::as_edit).cloned());
        let mut setup = self.setup().clone();
        let outage = setup.edit(&edits)?;
        if setup == *self.setup() && outage.emptied().next().is_none() {
            return Ok(None);
        }
        let mut subjects = edits.iter().rev().filter_map(Edit::subject);
        let subject = subjects.find(|name| setup.cluster.find(name).is_ok());
        let selected = subject.map(String::from).or_else(|| self.selected_name());
        if std::mem::replace(changing, true) {
            self.history.amend(setup, edits, outage);
        } else {
            self.history.push(setup, vec![edits], outage);
        }
        self.arrive(selected);
        Ok(Some(Cue::Change))
    }

    /// `run` begins with `travel`, and has any further what-ifs that follow it.
    fn travel(&mut self, travel: &Travel, run: &[Command]) -> Result<Option<Cue>, CommandError> {
        let selected = self.selected_name();
        match travel {
            Travel::Undo => self.history.undo()?,
            Travel::Redo => self.history.redo()?,
            Travel::With(_) => {
                let settings = Vec::from_iter(run.iter().filter_map(Command::as_supposed).cloned());
                if !settings.iter().all(Edit::is_setting) {
                    return Err(CommandError::NotASetting);
                }
                self.history.suppose(settings)?;
            }
            Travel::Start(start) => {
                *self = Self::new(start.setup(Default::default())?);
                return Ok(None);
            }
            Travel::Settle => {
                self.history.settle();
                return Ok(None);
            }
        }
        self.arrive(selected);
        Ok(Some(Cue::Change))
    }

    fn show(&mut self, show: &Show) -> Result<Option<Cue>, CommandError> {
        let figure = self.figure;
        let simulated = (self.view == View::Cache, self.traffic, self.capacity);
        match show {
            Show::Replay => {
                self.focus = Focus::Change;
                return Ok(Some(Cue::Change));
            }
            Show::Trace(key) => {
                self.trace(key);
                return Ok(Some(self.cue_of_trace()));
            }
            Show::Fingers(name) => {
                self.select(name)?;
                self.shows_chord = true;
                self.focus = Focus::Selection;
                self.view = View::Ring;
                self.figure = Figure::Full;
                self.zoom = None;
            }
            Show::View(view) => (self.view, self.figure) = (*view, Figure::Full),
            Show::Select(name) => {
                self.select(name)?;
                self.focus = Focus::Selection;
            }
            Show::Pin(key) => {
                self.pin(key);
                self.focus = Focus::Change;
            }
            Show::Unpin => {
                self.pins.clear();
                self.focus = Focus::Change;
            }
            Show::Zoom(zoom) => {
                self.zoom = Some(*zoom);
                self.view = View::Ring;
                self.figure = Figure::Full;
                self.shows_chord = false;
            }
            Show::Close if self.zoom.is_some() => self.zoom = None,
            Show::Close if self.shows_chord && self.focus == Focus::Trace => {
                self.focus = Focus::Selection
            }
            Show::Close => {
                self.focus = Focus::Change;
                self.shows_chord = false;
            }
            Show::Highlight(part) => self.highlight = Some(*part),
            Show::Figure(figure) => self.figure = *figure,
            Show::Skew(skew) => {
                self.traffic = hundredths(*skew, 10)?.map_or(Traffic::Uniform, Traffic::Zipf)
            }
            Show::Recorded => self.traffic = Traffic::Recorded,
            Show::Capacity(times) => self.capacity = hundredths(*times, MAX_CAPACITY)?,
            Show::Clients(count) => {
                self.audience.clients = within(*count, 1, Limit::Clients.max() as u32)?
            }
            Show::Stale(percent) => self.audience.stale = within(*percent, 0, 100)?,
        }
        if self.view == View::Cache && simulated != (true, self.traffic, self.capacity) {
            return Ok(Some(Cue::Traffic));
        }
        Ok(((figure, self.figure) == (Figure::Line, Figure::Circle)).then_some(Cue::Bend))
    }

    fn trace(&mut self, key: &str) {
        self.pin(key);
        self.focus = Focus::Trace;
        if !self.figure.has_owners() {
            self.figure = Figure::Full;
        }
        let hash = self.setup().cluster.key_hash();
        let keys = &self.setup().keys;
        let position = keys.position(key.as_bytes(), hash);
        self.zoom = self.zoom.map(|zoom| Zoom::on(position, hash, zoom.level));
        if !matches!(self.view, View::Versus | View::Clients) {
            self.view = View::Ring;
        }
    }

    fn selected_name(&self) -> Option<String> {
        self.selected().map(|node| node.name.clone())
    }

    /// After a move in the history, keeps the same node selected if it is still there.
    fn arrive(&mut self, selected: Option<String>) {
        if let Some(id) = selected.and_then(|name| self.setup().cluster.find(&name).ok()) {
            self.selected = id.index();
        }
        self.focus = Focus::Change;
    }

    fn select(&mut self, name: &str) -> Result<(), CommandError> {
        self.selected = self.setup().cluster.find(name)?.index();
        Ok(())
    }

    fn pin(&mut self, key: &str) {
        self.pins.retain(|pin| **pin != *key);
        self.pins.push(key.into());
        self.pins.drain(..self.pins.len().saturating_sub(MAX_PINS));
    }
}

fn within(value: u32, least: u32, most: u32) -> Result<u32, CommandError> {
    (least..=most).contains(&value).then_some(value).ok_or(CommandError::OutOfRange { least, most })
}

/// `None` for 0.
fn hundredths(value: f64, most: u32) -> Result<Option<u32>, CommandError> {
    if !(0.0..=f64::from(most)).contains(&value) {
        return Err(CommandError::OutOfRange { least: 0, most });
    }
    Ok(Some((value * 100.0).round() as u32).filter(|&scaled| scaled > 0))
}
