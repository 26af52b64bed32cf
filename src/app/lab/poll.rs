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
        let oddness = |key: &Vec<u8>| {
            let [ours, modulo] = surveys.each().map(|it| {
                (Self::reached(it, key, keys.position(key)).len() as f64, it.mean_spread())
            });
            // The picture must not show a tie, or the wrong side ahead, where the means differ.
            let misleads = ours.0.total_cmp(&modulo.0) != ours.1.total_cmp(&modulo.1);
            (misleads, (((ours.0 - ours.1).abs() + (modulo.0 - modulo.1).abs()) * 1000.0) as u64)
        };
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
