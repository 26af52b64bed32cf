//! What the help lists.

use strum::VariantArray;

use crate::app::keymap::{Binding, HelpGroup, bindings};
use crate::text::Lang;

/// Keys that belong together.
#[derive(serde::Serialize)]
pub struct HelpSection {
    pub title: String,
    /// Each key, and what it does.
    pub keys: Vec<(String, String)>,
}

/// With the keys that a front end `has`.
pub fn help(lang: Lang, has: impl Fn(&Binding) -> bool) -> Vec<HelpSection> {
    let section = |&group: &HelpGroup| {
        let mut keys = vec![];
        for binding in bindings().iter() {
            if let Some((own, words)) = binding.help
                && own == group
                && has(binding)
            {
                keys.push((binding.label(), words(lang)));
            }
        }
        HelpSection { title: title(group, lang), keys }
    };
    let demonstrations =
        [("/", lang.show_ring()), ("+ -", lang.show_vnodes()), ("x 2", lang.show_failure())];
    let keys = demonstrations.map(|(keys, words)| (keys.into(), words)).into();
    let first = HelpSection { title: lang.three_things(), keys };
    [first].into_iter().chain(HelpGroup::VARIANTS.iter().map(section)).collect()
}

fn title(group: HelpGroup, lang: Lang) -> String {
    match group {
        HelpGroup::First => lang.group_first(),
        HelpGroup::Cluster => lang.group_cluster(),
        HelpGroup::Looking => lang.group_looking(),
        HelpGroup::Settings => lang.group_settings(),
        HelpGroup::Experiments => lang.group_experiments(),
        HelpGroup::Lessons => lang.group_lessons(),
        HelpGroup::Program => lang.group_program(),
    }
}
