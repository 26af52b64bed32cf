//! What it would take to open a cluster again.

use super::session::Session;
use super::{App, Edit, Setup};
use crate::engine::Feature;

/// A cluster of the user's making.
pub struct Reopening<'a> {
    pub first: &'a Setup,
    /// From the first setup to the last, as one change.
    pub edits: Vec<Edit>,
    pub last: &'a Setup,
    /// The setup before the last step, and that step's edits.
    pub last_step: (&'a Setup, &'a [Edit]),
}

impl App {
    /// The one on screen, unless that is a lesson's own, and then those that lessons set aside.
    pub fn reopenings(&self) -> impl Iterator<Item = Reopening<'_>> {
        let is_changed = self.session.as_scripted().setup() != self.state().setup();
        let is_own = self.is_exploring() || is_changed;
        is_own.then_some(&self.session).into_iter().chain(&self.set_aside).map(Reopening::of)
    }
}

impl<'a> Reopening<'a> {
    fn of(session: &'a Session) -> Self {
        let (last, (first, steps)) = (session.state().setup(), session.state().history.path());
        let (mut edits, mut scheme): (Vec<Edit>, _) = (vec![], first.cluster.scheme());
        let mut seed = first.cluster.settings().seed;
        for step in steps {
            // Redis masters that joined in turn must not be taken to have joined together.
            if let (Some(Edit::Add(_)), Some(Edit::Add(_)), true) =
                (edits.last(), step.first(), scheme.supports(Feature::Slots))
            {
                edits.push(Edit::Seed(seed));
            }
            for edit in step {
                edits.pop_if(|earlier| overrides(edit, earlier));
                edits.push(edit.clone());
                (scheme, seed) = match *edit {
                    Edit::Scheme(next) => (next, seed),
                    Edit::Seed(next) => (scheme, next),
                    _ => (scheme, seed),
                };
            }
        }
        Self { first, edits, last, last_step: session.state().history.last_step() }
    }
}

/// A dial that is turned twice in a row needs only its last setting.
fn overrides(later: &Edit, earlier: &Edit) -> bool {
    match (later, earlier) {
        (Edit::Move(a, _), Edit::Move(b, _)) | (Edit::Weight(a, _), Edit::Weight(b, _)) => a == b,
        (
            Edit::Vnodes(_)
            | Edit::Seed(_)
            | Edit::Hash(_)
            | Edit::Replicas(_)
            | Edit::Keys(_)
            | Edit::Factor(_),
            _,
        ) => std::mem::discriminant(later) == std::mem::discriminant(earlier),
        _ => false,
    }
}
