//! What a student's program is given, what it should print, and which faults that can show.

use std::collections::BTreeSet;
use std::fmt;

use crate::exercise::{PaperRing, Slip};

/// The classic faults, in the order in which the cases try them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Fault {
    Anticlockwise,
    Nearest,
    ExactHit,
    NoWrap,
    Signed,
    Remove,
    Collision,
    Empty,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Add(char, Vec<u32>),
    Remove(char),
    Get(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case(pub Vec<Order>);

impl Order {
    pub(super) fn mapped(&self, node: impl Fn(char) -> char, number: impl Fn(u32) -> u32) -> Self {
        match self {
            Self::Add(name, points) => {
                Self::Add(node(*name), points.iter().copied().map(number).collect())
            }
            Self::Remove(name) => Self::Remove(node(*name)),
            Self::Get(key) => Self::Get(number(*key)),
        }
    }

    pub fn numbers(&self) -> &[u32] {
        match self {
            Self::Add(_, points) => points,
            Self::Remove(_) => &[],
            Self::Get(key) => std::slice::from_ref(key),
        }
    }
}

impl Case {
    /// Each order, with the ring that it meets.
    fn steps(&self) -> impl Iterator<Item = (&Order, PaperRing)> {
        self.0.iter().scan(PaperRing::new(1 << 32), |ring, order| {
            let next = match order {
                Order::Add(node, points) => ring.clone().with(*node, points),
                Order::Remove(node) => ring.clone().without(*node),
                Order::Get(_) => ring.clone(),
            };
            Some((order, std::mem::replace(ring, next)))
        })
    }

    /// The lines that a right program prints, or one with a slip.
    pub fn answers(&self, slip: Option<Slip>) -> Vec<String> {
        let answer = |(order, ring): (&Order, PaperRing)| {
            let Order::Get(key) = order else { return None };
            Some(ring.owner(*key, slip).unwrap_or('-').to_string())
        };
        self.steps().filter_map(answer).collect()
    }

    /// Whether it keeps the promises of the handout, and asks something.
    pub(super) fn is_fair(&self) -> bool {
        let is_fair = |(order, ring): (&Order, PaperRing)| match order {
            Order::Add(node, points) => {
                let distinct = BTreeSet::from_iter(points).len();
                !ring.nodes().contains(node) && distinct == points.len() && distinct > 0
            }
            Order::Remove(node) => ring.nodes().contains(node),
            Order::Get(_) => true,
        };
        matches!(self.0.last(), Some(Order::Get(_))) && self.steps().all(is_fair)
    }

    /// The faults that it could show. Any case can show `Anticlockwise`, which is left out.
    pub(super) fn traps(&self) -> BTreeSet<Fault> {
        let of_step = |(order, ring): (&Order, PaperRing)| {
            let key = if let Order::Get(key) = order { Some(*key) } else { None };
            let misleads = |key| ring.owner(key, Some(Slip::Nearest)) != ring.owner(key, None);
            [
                (Fault::Nearest, key.is_some_and(misleads)),
                (Fault::ExactHit, key.is_some_and(|key| ring.is_on_a_point(key))),
                (Fault::NoWrap, key.is_some_and(|key| ring.wraps(key))),
                (Fault::Signed, order.numbers().iter().any(|&number| number >= 1 << 31)),
                (Fault::Remove, matches!(order, Order::Remove(_))),
                (
                    Fault::Collision,
                    ring.stakes().windows(2).any(|pair| pair[0].position == pair[1].position),
                ),
                (Fault::Empty, key.is_some() && ring.stakes().is_empty()),
            ]
        };
        self.steps()
            .flat_map(of_step)
            .filter(|&(_, is_set)| is_set)
            .map(|(fault, _)| fault)
            .collect()
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for order in &self.0 {
            match order {
                Order::Add(node, _) => write!(f, "add {node}")?,
                Order::Remove(node) => write!(f, "remove {node}")?,
                Order::Get(_) => write!(f, "get")?,
            }
            order.numbers().iter().try_for_each(|number| write!(f, " {number}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
