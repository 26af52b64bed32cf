//! The Clients view's survey, and a key to show it by.

use super::Rivals;
use crate::app::{Analysis, Transition};
use crate::engine::{Audience, NodeId, Position, Progress, Result, Survey};

/// The example is the best of so many keys.
const CANDIDATES: usize = 100;

#[derive(Debug)]
pub struct Poll {
    pub surveys: Rivals<Survey>,
    /// A key that reaches about the mean number of nodes, on both sides.
    pub example: Vec<u8>,
}

impl Poll {
    pub fn new(
        analysis: &Analysis,
        modulo: &Transition,
        audience: Audience,
        progress: &Progress,
    ) -> Result<Self> {
        let keys = &analysis.keys;
        let ask = |it: &Transition| Survey::new(it.after.placement(), audience, keys, progress);
        let surveys = Rivals { ours: ask(&analysis.ours)?, modulo: ask(modulo)? };
        let oddness = |key: &Vec<u8>| oddness(&surveys, key, keys.position(key));
        let example =
            keys.keys().sample(CANDIDATES).into_iter().min_by_key(oddness).unwrap_or_default();
        Ok(Self { surveys, example })
    }

    /// The nodes that any client sends a key to, in the order of the list.
    pub fn reached(survey: &Survey, key: &[u8], position: Position) -> Vec<NodeId> {
        let mut nodes =
            Vec::from_iter(survey.clients.iter().filter_map(|it| it.sends(key, position)));
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }
}

/// How far one key's spread is from the mean spread, on the two sides. The least odd key is the example.
/// The fields are in order of importance.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Oddness {
    /// The key shows a tie, or the wrong side ahead, where the means differ.
    misleads: bool,
    thousandths_from_the_means: u64,
}

fn oddness(surveys: &Rivals<Survey>, key: &[u8], position: Position) -> Oddness {
    let [ours, modulo] = surveys.each().map(|it| Poll::reached(it, key, position).len() as f64);
    let [our_mean, modulo_mean] = surveys.each().map(Survey::mean_spread);
    let distance = (ours - our_mean).abs() + (modulo - modulo_mean).abs();
    Oddness {
        misleads: ours.total_cmp(&modulo) != our_mean.total_cmp(&modulo_mean),
        thousandths_from_the_means: (distance * 1000.0) as u64,
    }
}
