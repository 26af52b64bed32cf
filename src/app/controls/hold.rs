//! A point in the hand. While it is held the screen shows what letting go would do, and letting go
//! is one change.

use super::naming::next_names;
use crate::app::{App, Command, CommandError, Direction, Edit, Layer, NodeSpec, Show, View};
use crate::engine::{Feature, Node, Point, Position};

/// What a press lands on.
#[derive(Clone, Debug, PartialEq)]
pub enum Grip {
    /// A node's name, and the number of one of its points.
    Point(String, u32),
    /// An empty place on the band.
    Place(Position),
}

#[derive(Debug)]
pub struct Hold {
    pub name: String,
    /// Whether the node would be a new one.
    pub is_new: bool,
    points: Vec<u32>,
    index: usize,
    /// Where the point was taken from.
    origin: u32,
    /// Whether the mouse button is down.
    pressed: bool,
    /// Whether raising the button makes the change. A new node that has only been tapped once does
    /// not, and stays a preview.
    commits_on_lift: bool,
}

impl Hold {
    /// There is none if the node has no such point.
    fn of_point(name: String, points: Vec<u32>, index: usize) -> Option<Self> {
        let origin = *points.get(index)?;
        Some(Self {
            name,
            is_new: false,
            points,
            index,
            origin,
            pressed: false,
            commits_on_lift: true,
        })
    }

    pub fn position(&self) -> Position {
        Position(self.points[self.index])
    }

    /// There is none while the point is where it was.
    fn edit(&self) -> Option<Command> {
        let edit = if self.is_new {
            Edit::Add(NodeSpec::from(&Node::new(&self.name).only_at(self.points.clone())))
        } else {
            Edit::Move(self.name.clone(), self.points.clone())
        };
        (self.is_new || self.position().0 != self.origin).then(|| edit.into())
    }
}

impl App {
    pub fn hold(&self) -> Option<&Hold> {
        if let Layer::Holding(hold) = &self.layer { Some(hold) } else { None }
    }

    /// The node and the number of the point that is held.
    pub fn held(&self) -> Option<(&str, u32)> {
        self.hold().map(|hold| (&*hold.name, hold.index as u32 + 1))
    }

    pub(in crate::app) fn grab(&mut self, grip: Grip) -> Result<(), CommandError> {
        let again =
            matches!(&grip, Grip::Point(name, number) if self.held() == Some((name, *number)));
        if again && let Layer::Holding(hold) = &mut self.layer {
            hold.pressed = true;
            hold.commits_on_lift = true;
            return Ok(());
        }
        let was_previewing = self.session.is_previewing();
        self.cancel_hold();
        let hold = match grip {
            // That point was in a picture which has just gone.
            Grip::Point(..) if was_previewing => None,
            Grip::Point(name, number) => {
                let points = self.points_of(&name);
                Hold::of_point(name, points, number as usize - 1)
            }
            Grip::Place(at) => {
                let name = next_names(&self.state().setup().cluster).next().unwrap_or_default();
                Hold::of_point(name, vec![at.0], 0).map(|hold| Hold {
                    is_new: true,
                    commits_on_lift: false,
                    ..hold
                })
            }
        };
        if let Some(hold) = hold {
            self.layer = Layer::Holding(Hold { pressed: true, ..hold });
        }
        self.preview()
    }

    /// Takes hold of the selected node's first point, or of its next; or lets go of one that was moved.
    pub(in crate::app) fn grab_next(&mut self) -> Result<(), CommandError> {
        self.state().setup().cluster.scheme().require(Feature::Positions)?;
        let name = self.selected()?.name.clone();
        if let Some(mut hold) = self.take_hold() {
            if hold.position().0 != hold.origin && !hold.is_new {
                return self.let_go(hold);
            }
            hold.index = (hold.index + 1) % hold.points.len();
            hold.origin = hold.position().0;
            self.layer = Layer::Holding(hold);
            return Ok(());
        }
        if !self.state().view.has_ring() {
            self.perform(vec![Show::View(View::Ring).into()])?;
        }
        let points = self.points_of(&name);
        if let Some(hold) = Hold::of_point(name, points, 0) {
            self.layer = Layer::Holding(hold);
        }
        Ok(())
    }

    pub(in crate::app) fn drag_to(&mut self, position: Position) -> Result<(), CommandError> {
        if self.hold().is_some_and(|hold| hold.pressed) { self.move_to(position) } else { Ok(()) }
    }

    /// By one position, or on a larger circle by a hundredth of the way round.
    pub(in crate::app) fn nudge(&mut self, direction: Direction) -> Result<(), CommandError> {
        let Some(hold) = self.hold() else { return Ok(()) };
        let size = self.state().setup().cluster.key_hash().circle();
        let step = if size <= 360 { 1 } else { size / 100 };
        let step = if direction == Direction::Forward { step } else { size - step };
        self.move_to(Position(((u64::from(hold.position().0) + step) % size) as u32))
    }

    /// The mouse button is up.
    pub(in crate::app) fn lift(&mut self) -> Result<(), CommandError> {
        let Some(hold) = self.take_hold() else { return Ok(()) };
        if hold.pressed && hold.commits_on_lift {
            return self.let_go(hold);
        }
        self.layer = Layer::Holding(Hold { pressed: false, ..hold });
        Ok(())
    }

    /// Makes the held point's move a real change. A point that was not moved only selects its node.
    pub(in crate::app) fn let_go(&mut self, hold: Hold) -> Result<(), CommandError> {
        self.perform(vec![hold.edit().unwrap_or(Show::Select(hold.name).into())])?;
        self.playback.cue(None);
        Ok(())
    }

    /// Drops the preview of a held point or slider, so that nothing has changed.
    pub(in crate::app) fn cancel_hold(&mut self) {
        if matches!(self.layer, Layer::Holding(_) | Layer::Slider(_)) {
            self.layer = Layer::Picture;
        }
        self.session.end_preview();
    }

    fn take_hold(&mut self) -> Option<Hold> {
        match std::mem::replace(&mut self.layer, Layer::Picture) {
            Layer::Holding(hold) => Some(hold),
            other => {
                self.layer = other;
                None
            }
        }
    }

    fn move_to(&mut self, position: Position) -> Result<(), CommandError> {
        if let Layer::Holding(hold) = &mut self.layer
            && hold.position() != position
        {
            hold.points[hold.index] = position.0;
            hold.commits_on_lift = true;
        }
        self.preview()
    }

    fn preview(&mut self) -> Result<(), CommandError> {
        self.session.end_preview();
        let Some(edit) = self.hold().and_then(Hold::edit) else { return Ok(()) };
        self.playback.cue(None);
        self.session.preview(&[edit]).inspect_err(|_| self.cancel_hold())
    }

    /// In the order of their numbers. There are none until the ring has been worked out.
    fn points_of(&self, name: &str) -> Vec<u32> {
        let points = || {
            let placement = self.results()?.analysis.ours.after.placement();
            Some(Vec::from_iter(placement.ring()?.points_of(placement.cluster().find(name).ok()?)))
        };
        let mut points: Vec<Point> = points().unwrap_or_default();
        points.sort_by_key(|point| point.number);
        points.iter().map(|point| point.position.0).collect()
    }
}
