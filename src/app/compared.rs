//! A change that is put to every scheme, by view 6 and by `ringlab compare`.

use super::{Edit, Setup};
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

    pub fn comparison(&self) -> Comparison<'_> {
        match &self.edits {
            Some(edits) => Comparison::replaying(&self.before.cluster, self.keys(), |cluster| {
                // A scheme with no choice of ejection keeps its own way.
                let ejects = cluster.scheme().supports(Feature::Eject);
                let kept = edits.iter().filter(|edit| ejects || !matches!(edit, Edit::Eject(_)));
                Edit::apply_all(&Vec::from_iter(kept.cloned()), cluster)
            }),
            None => Comparison::new(&self.before.cluster, &self.after.cluster, self.keys()),
        }
    }
}

fn under_own_scheme(edit: &Edit) -> Edit {
    if let Edit::To(target) = edit {
        Edit::To(Box::new(target.under_any_scheme()))
    } else {
        edit.clone()
    }
}
