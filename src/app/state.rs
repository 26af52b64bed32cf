use super::history::History;
use super::{
    CacheRun, Command, CommandError, Cue, Experiment, Figure, Part, Request, Setup, View, Zoom,
};
use crate::engine::{Audience, Limit, Node, Traffic};

/// Older pins make way for newer ones.
const MAX_PINS: usize = 8;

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
#[derive(Debug)]
pub struct State {
    pub history: History,
    pub view: View,
    pub focus: Focus,
    pub pins: Vec<String>,
    pub zoom: Option<Zoom>,
    pub highlight: Option<Part>,
    pub figure: Figure,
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
        cluster
            .nodes()
            .nth(self.selected.min(cluster.len().saturating_sub(1)))
            .map(|(_, node)| node)
    }

    /// The key whose walk is shown.
    pub fn traced(&self) -> Option<&str> {
        self.pins.last().filter(|_| self.focus == Focus::Trace).map(String::as_str)
    }

    /// Carries out commands in order. Their edits together are one change, and one step of undo.
    /// Returns the animation that they call for, or the index of the command that was refused.
    pub fn run(&mut self, commands: &[Command]) -> Result<Option<Cue>, (usize, CommandError)> {
        self.highlight = None;
        let (mut cue, mut changing) = (None, false);
        for (index, command) in commands.iter().enumerate() {
            cue = self.obey(command, &mut changing).map_err(|error| (index, error))?.or(cue);
        }
        Ok(cue.filter(|&cue| cue != Cue::Change || self.history.before().is_some()))
    }

    /// `changing` says whether an edit joins the change before it.
    fn obey(
        &mut self,
        command: &Command,
        changing: &mut bool,
    ) -> Result<Option<Cue>, CommandError> {
        let mut setup = self.setup().clone();
        setup.edit(command)?;
        if setup == *self.setup() {
            *changing &= !matches!(
                command,
                Command::Start(_) | Command::Undo | Command::Redo | Command::Settle
            );
            return self.arrange(command);
        }
        let joins = std::mem::replace(changing, true);
        self.travel(|history| {
            if joins {
                history.amend(setup)
            } else {
                history.push(setup)
            }
            Ok(())
        })?;
        match command {
            Command::Add(node) => self.select(&node.node().name)?,
            Command::Kill(name) | Command::Revive(name) | Command::Weight(name, _) => {
                self.select(name)?
            }
            _ => {}
        }
        Ok(Some(Cue::Change))
    }

    /// `run` and `second` say which run of the cache simulation is wanted, and how much of it.
    pub fn request(&self, run: u32, second: u32) -> Request {
        let replicated = self.setup().cluster.settings().replicas > 1;
        Request {
            before: self.history.before().cloned(),
            after: self.setup().clone(),
            before_outage: replicated.then(|| self.history.before_outage().cloned()).flatten(),
            experiment: match self.view {
                View::Ring => self.zoom.map_or(Experiment::None, Experiment::Zoom),
                View::Versus => Experiment::None,
                View::Balance => Experiment::Sweep,
                View::Cache => Experiment::Cache(CacheRun {
                    run,
                    second,
                    traffic: self.traffic,
                    capacity: self.capacity,
                    from_before: !self.history.undone(),
                }),
                View::Clients => Experiment::Clients(self.audience),
                View::Schemes => Experiment::Schemes(self.history.before_switching().cloned()),
            },
        }
    }

    /// Carries out a command that leaves the cluster and the keys alone, or moves in their history.
    fn arrange(&mut self, command: &Command) -> Result<Option<Cue>, CommandError> {
        match command {
            Command::Start(start) => *self = Self::new(start.setup(None)?),
            Command::Undo => return self.travel(History::undo).map(|()| Some(Cue::Change)),
            Command::Redo => return self.travel(History::redo).map(|()| Some(Cue::Change)),
            Command::Replay => {
                self.focus = Focus::Change;
                return Ok(Some(Cue::Change));
            }
            Command::Settle => self.history.settle(),
            Command::View(view) => (self.view, self.figure) = (*view, Figure::Full),
            Command::Select(name) => {
                self.select(name)?;
                self.focus = Focus::Selection;
            }
            Command::Pin(key) => {
                self.pin(key);
                self.focus = Focus::Change;
            }
            Command::Trace(key) => {
                self.pin(key);
                (self.focus, self.figure) = (Focus::Trace, Figure::Full);
                let (hash, keys) = (self.setup().cluster.key_hash(), &self.setup().keys);
                let position = keys.position(key.as_bytes(), hash);
                self.zoom = self.zoom.map(|zoom| Zoom::on(position, hash, zoom.level));
                if !matches!(self.view, View::Versus | View::Clients) {
                    self.view = View::Ring;
                }
                return Ok(Some(Cue::Trace));
            }
            Command::Unpin => {
                self.pins.clear();
                self.focus = Focus::Change;
            }
            Command::Zoom(zoom) => {
                (self.zoom, self.view, self.figure) = (Some(*zoom), View::Ring, Figure::Full)
            }
            Command::Close if self.zoom.is_some() => self.zoom = None,
            Command::Close => self.focus = Focus::Change,
            Command::Highlight(part) => self.highlight = Some(*part),
            Command::Figure(figure) => {
                let was = std::mem::replace(&mut self.figure, *figure);
                return Ok(((was, *figure) == (Figure::Line, Figure::Circle)).then_some(Cue::Bend));
            }
            Command::Skew(skew) => {
                self.traffic = hundredths(*skew, 10)?.map_or(Traffic::Uniform, Traffic::Zipf);
            }
            Command::Recorded => self.traffic = Traffic::Recorded,
            Command::Capacity(times) => self.capacity = hundredths(*times, 4096)?,
            Command::Clients(count) => {
                self.audience.clients = within(*count, 1, Limit::Clients.max() as u32)?
            }
            Command::Stale(percent) => self.audience.stale = within(*percent, 0, 100)?,
            _ => {}
        }
        Ok(None)
    }

    /// Moves in the history, and keeps the same node selected if it is still there.
    fn travel(
        &mut self,
        go: impl FnOnce(&mut History) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let selected = self.selected().map(|node| node.name.clone());
        go(&mut self.history)?;
        if let Some(id) = selected.and_then(|name| self.setup().cluster.find(&name).ok()) {
            self.selected = id.index();
        }
        self.focus = Focus::Change;
        Ok(())
    }

    fn select(&mut self, name: &str) -> Result<(), CommandError> {
        self.selected = self.setup().cluster.find(name)?.index();
        Ok(())
    }

    fn pin(&mut self, key: &str) {
        self.pins.retain(|pin| pin != key);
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
