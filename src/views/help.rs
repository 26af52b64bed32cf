//! What the help lists.

use strum::VariantArray;

use crate::app::keymap::{Binding, Group, bindings};
use crate::text::Lang;

/// Keys that belong together.
#[derive(serde::Serialize)]
pub struct Section {
    pub title: String,
    /// Each key, and what it does.
    pub keys: Vec<(String, String)>,
}

/// With the keys that a front end `has`.
pub fn help(lang: Lang, has: impl Fn(&Binding) -> bool) -> Vec<Section> {
    let section = |&group: &Group| {
        let mut keys = vec![];
        for binding in bindings().iter() {
            if let Some((own, words)) = binding.help
                && own == group
                && has(binding)
            {
                keys.push((binding.label(), words(lang)));
            }
        }
        Section { title: title(group, lang), keys }
    };
    let demonstrations =
        [("/", lang.show_ring()), ("+ -", lang.show_vnodes()), ("x 2", lang.show_failure())];
    let keys = demonstrations.map(|(keys, words)| (keys.into(), words)).into();
    let first = Section { title: lang.three_things(), keys };
    [first].into_iter().chain(Group::VARIANTS.iter().map(section)).collect()
}

fn title(group: Group, lang: Lang) -> String {
    match group {
        Group::First => lang.group_first(),
        Group::Cluster => lang.group_cluster(),
        Group::Looking => lang.group_looking(),
        Group::Settings => lang.group_settings(),
        Group::Experiments => lang.group_experiments(),
        Group::Lessons => lang.group_lessons(),
        Group::Program => lang.group_program(),
    }
}
