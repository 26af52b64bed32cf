use std::sync::Arc;

use super::history::History;
use crate::app::{
    CacheDials, Change, Command, CommandError, Cue, Edit, Experiment, Figure, OwnRing, Refused,
    Region, Request, Setup, Show, Travel, View, Zoom,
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
    pub traffic: Traffic,
    /// In percent of a node's fair share of the traffic.
    pub capacity: Option<u32>,
    pub audience: Audience,
    selected: usize,
}

impl State {
    pub fn new(setup: Setup) -> Self {
        Self::at_rest(History::new(setup))
    }

    /// The selected node is the middle one, which stands above the worked key.
    fn at_rest(history: History) -> Self {
        Self {
            selected: history.now().cluster.len().saturating_sub(1) / 2,
            history,
            view: View::Ring,
            focus: Focus::Change,
            pins: vec![],
            zoom: None,
            highlight: None,
            figure: Figure::Full,
            traffic: Traffic::Uniform,
            capacity: None,
            audience: Audience::default(),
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
        match self.focus {
            Focus::Trace => self.pins.last().map(Arc::as_ref),
            Focus::Selection | Focus::Change => None,
        }
    }

    pub fn cue_of_trace(&self) -> Cue {
        if self.view == View::Chord { Cue::Route } else { Cue::Trace }
    }

    /// What the lab must work out for the screen to show this state.
    pub fn request(&self) -> Request {
        Request {
            passage: self.history.passage(),
            row: if matches!(self.view, View::Ring | View::Versus) {
                self.history.row(self.view == View::Versus)
            } else {
                None
            },
            experiment: match self.view {
                View::Ring => match self.zoom {
                    Some(zoom) => Experiment::Zoom(zoom),
                    None if self.has_chart() => Experiment::Sweep,
                    None => Experiment::None,
                },
                View::Versus => Experiment::None,
                View::Balance => Experiment::Sweep,
                View::Cache => Experiment::Cache(self.cache_dials()),
                View::Clients => Experiment::Clients(self.audience),
                View::Schemes => Experiment::Schemes(Box::new(self.history.compared())),
                View::Chord => Experiment::Hops,
            },
        }
    }

    /// Whether the picture is about how even the loads are: just after the seed or the count of virtual
    /// nodes was changed, really or as a what-if.
    fn is_about_balance(&self) -> bool {
        let other = self.history.what_if().map(|it| it.real).or(self.history.before());
        other.is_some_and(|other| Change::between(other, self.setup()).is_about_balance())
    }

    /// Whether the Ring view has the chart of the peak above its slider.
    pub fn has_chart(&self) -> bool {
        self.is_about_balance()
            && self.figure == Figure::Full
            && OwnRing::of(self.setup()).is_some()
    }

    /// Carries out commands in order. Their edits together are one change, and one step of undo.
    /// Returns the animation that they call for.
    pub fn run(&mut self, commands: &[Command]) -> Result<Option<Cue>, Refused> {
        self.highlight = None;
        let mut cue = None;
        // Whether an earlier run of edits has begun a change, which the next run joins.
        let mut is_mid_change = false;
        let mut index = 0;
        for run in commands.chunk_by(go_together) {
            let its_cue = match &run[0] {
                Command::Edit(_) => {
                    let edited = self.edit(run, is_mid_change);
                    let has_changed = edited.map_err(|it| it.error.at(index + it.index))?;
                    is_mid_change |= has_changed;
                    has_changed.then_some(Cue::Change)
                }
                Command::Travel(travel) => {
                    is_mid_change = false;
                    self.travel(travel, run).map_err(|error| error.at(index))?
                }
                Command::Show(show) => self.show(show).map_err(|error| error.at(index))?,
            };
            cue = its_cue.or(cue);
            index += run.len();
        }
        Ok(cue.and_then(|cue| self.fitting(cue)))
    }

    /// The animation to play in the view that the commands have ended on.
    fn fitting(&self, cue: Cue) -> Option<Cue> {
        match cue {
            _ if self.view == View::Cache => Some(Cue::Traffic),
            Cue::Change if self.history.before().is_none() => None,
            // The commands opened the Cache view and then left it.
            Cue::Traffic => None,
            Cue::Change | Cue::Trace | Cue::Route | Cue::Bend => Some(cue),
        }
    }

    /// The steps that make this state show what another shows of the same cluster. This one has
    /// nothing pinned and no zoom. A change of view is a step of its own.
    pub fn steps_to_show(&self, other: &Self) -> Vec<Vec<Command>> {
        let mut shows = Vec::from_iter(other.pins.iter().map(|key| Show::Pin(key.to_string())));
        let traced = other.traced().map(|key| Show::Trace(key.into()));
        if traced.is_some() {
            shows.pop();
        }
        if other.focus == Focus::Selection || other.selected() != self.selected() {
            shows.extend(other.selected_name().map(Show::Select));
            if other.focus == Focus::Change {
                shows.push(Show::Replay);
            }
        }
        // A trace or a zoom may go back to the Ring view.
        let may_leave_view = traced.is_some() || other.zoom.is_some();
        shows.extend(traced);
        shows.extend(other.zoom.map(Show::Zoom));
        if may_leave_view && other.view != View::Ring {
            shows.push(Show::View(other.view));
        }
        let dials = self.dials().into_iter().zip(other.dials());
        shows.extend(dials.filter(|(own, wanted)| own != wanted).map(|(_, wanted)| wanted));
        shows.extend(other.highlight.map(Show::Highlight));

        let view = if other.view == self.view { vec![] } else { vec![Show::View(other.view)] };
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

    /// Returns whether the edits changed anything.
    fn edit(&mut self, run: &[Command], joins_last_change: bool) -> Result<bool, Refused> {
        let edits = Vec::from_iter(run.iter().filter_map(Command::as_edit).cloned());
        let mut setup = self.setup().clone();
        let outage = setup.edit(&edits)?;
        if setup == *self.setup() && outage.emptied().next().is_none() {
            return Ok(false);
        }
        let mut subjects = edits.iter().rev().filter_map(Edit::subject);
        let subject = subjects.find(|name| setup.cluster.find(name).is_ok());
        let selected = subject.map(String::from).or_else(|| self.selected_name());
        if joins_last_change {
            self.history.amend(setup, edits, outage);
        } else {
            self.history.push(setup, vec![edits], outage);
        }
        self.arrive(selected);
        Ok(true)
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
            Travel::Reset => {
                self.history.reset();
                // The program opens on a key file's own traffic.
                let has_repeats = self.setup().keys.with_repeats().is_some();
                let traffic = if has_repeats { Traffic::Recorded } else { Traffic::Uniform };
                *self = Self { traffic, ..Self::at_rest(self.history.clone()) };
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
        let was_a_line = self.figure == Figure::Line;
        let simulated = self.simulation();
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
                self.focus = Focus::Selection;
                self.view = View::Chord;
                self.figure = Figure::Full;
                self.zoom = None;
            }
            Show::View(view) => {
                self.view = *view;
                // The strip would take the Esc that is meant for Chord.
                if *view == View::Chord {
                    self.zoom = None;
                }
                self.figure = Figure::Full;
            }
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
            }
            Show::Close if self.zoom.is_some() => self.zoom = None,
            Show::Close if self.view == View::Chord && self.focus == Focus::Trace => {
                self.focus = Focus::Selection
            }
            Show::Close => {
                self.focus = Focus::Change;
                if self.view == View::Chord {
                    self.view = View::Ring;
                }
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
        if self.view == View::Cache && self.simulation() != simulated {
            return Ok(Some(Cue::Traffic));
        }
        Ok((was_a_line && self.figure == Figure::Circle).then_some(Cue::Bend))
    }

    /// The dials of the simulation that is on screen, if one is.
    fn simulation(&self) -> Option<CacheDials> {
        (self.view == View::Cache).then(|| self.cache_dials())
    }

    fn cache_dials(&self) -> CacheDials {
        CacheDials { traffic: self.traffic, capacity: self.capacity }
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
        if !matches!(self.view, View::Versus | View::Clients | View::Chord) {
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

/// Edits in a row are carried out together, and so are what-ifs. Any other command stands alone.
fn go_together(a: &Command, b: &Command) -> bool {
    let are_edits = a.as_edit().is_some() && b.as_edit().is_some();
    let are_what_ifs = a.as_supposed().is_some() && b.as_supposed().is_some();
    are_edits || are_what_ifs
}

fn within(value: u32, least: u32, most: u32) -> Result<u32, CommandError> {
    if !(least..=most).contains(&value) {
        return Err(CommandError::OutOfRange { least, most });
    }
    Ok(value)
}

/// `None` for 0.
fn hundredths(value: f64, most: u32) -> Result<Option<u32>, CommandError> {
    if !(0.0..=f64::from(most)).contains(&value) {
        return Err(CommandError::OutOfRange { least: 0, most });
    }
    Ok(Some((value * 100.0).round() as u32).filter(|&scaled| scaled > 0))
}
