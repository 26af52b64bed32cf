//! A change that is put to every scheme, by view 6 and by `ringlab compare`.

use crate::app::{Edit, Setup};
use crate::engine::{Comparison, Feature, Keys};

#[derive(Clone, Debug, PartialEq)]
pub struct ComparedChange {
    pub before: Setup,
    pub after: Setup,
    /// There are none for an undo, whose edits cannot be run backwards.
    edits: Option<Vec<Edit>>,
}

impl ComparedChange {
    /// Each scheme keeps itself and one copy of each key, whatever the edits say.
    pub fn of(before: &Setup, after: &Setup, edits: &[Edit]) -> Self {
        let kept = edits.iter().filter(|edit| !matches!(edit, Edit::Scheme(_) | Edit::Replicas(_)));
        Self {
            before: before.clone(),
            after: after.clone(),
            edits: Some(kept.map(under_own_scheme).collect()),
        }
    }

    pub fn undoing(before: &Setup, after: &Setup) -> Self {
        Self { before: before.clone(), after: after.clone(), edits: None }
    }

    pub fn keys(&self) -> &Keys {
        &self.after.keys
    }

    /// A scheme refuses a setting that it does not have, unless that is ejection.
    pub fn comparison(&self) -> Comparison<'_> {
        self.comparison_without(|feature| feature == Feature::Eject)
    }

    /// Each scheme passes over the settings that it does not have.
    pub fn comparison_of_all(&self) -> Comparison<'_> {
        self.comparison_without(|_| true)
    }

    fn comparison_without(&self, may_lack: fn(Feature) -> bool) -> Comparison<'_> {
        let Some(edits) = &self.edits else {
            return Comparison::new(&self.before.cluster, &self.after.cluster, self.keys());
        };
        Comparison::replaying(&self.before.cluster, self.keys(), move |cluster| {
            let is_foreign = |feature| may_lack(feature) && !cluster.scheme().supports(feature);
            let kept = edits.iter().filter(|edit| !edit.feature().is_some_and(is_foreign));
            Edit::apply_all(&Vec::from_iter(kept.cloned()), cluster)
        })
    }

    /// Otherwise it is of the settings alone, and what they move says little of a scheme.
    pub fn changes_nodes(&self) -> bool {
        let [before, after] = [&self.before, &self.after].map(|setup| &setup.cluster);
        before.nodes().ne(after.nodes()) || before.standbys() != after.standbys()
    }
}

fn under_own_scheme(edit: &Edit) -> Edit {
    if let Edit::To(target) = edit {
        Edit::To(Box::new(target.under_any_scheme()))
    } else {
        edit.clone()
    }
}
