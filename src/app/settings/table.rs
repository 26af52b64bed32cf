//! The one table of settings: where each applies, what it is called, and its value.

use crate::app::{App, Distribution, Setup, Shade, View};
use crate::engine::{Feature, Traffic};
use crate::text::{Lang, circle_size, count};

/// In the order of the menu.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    Skew,
    Capacity,
    /// It has no value. Turning it sets up the classic cascade.
    Cascade,
    Clients,
    Stale,
    Circle,
    Nodes,
    Keys,
    Vnodes,
    Chord,
    Replicas,
    Scheme,
    Factor,
    TableSize,
    Eject,
    Distribution,
    Hash,
    Seed,
    Clustered,
    Speed,
    Theme,
    Language,
}

/// A setting's name, and one line that says what it is.
pub struct SettingWords {
    pub name: String,
    pub about: String,
}

impl Setting {
    /// Whether it only changes how things look, and so is no step of a session.
    pub fn is_of_look(self) -> bool {
        matches!(self, Self::Speed | Self::Theme | Self::Language)
    }

    /// Whether turning it would change what is on screen.
    pub(super) fn applies(self, app: &App) -> bool {
        if app.unanswered_practice().is_some() {
            return self.is_of_look();
        }
        let state = app.state();
        let settings = state.setup().cluster.settings();
        let has = |feature| settings.scheme.supports(feature);
        match self {
            Self::Skew | Self::Capacity | Self::Cascade => state.view == View::Cache,
            Self::Clients | Self::Stale => state.view == View::Clients,
            Self::Circle => has(Feature::Circle),
            Self::Vnodes => has(Feature::Vnodes),
            Self::Chord => {
                state.view == View::Chord
                    || state.view == View::Ring && settings.scheme.is_plain_ring()
            }
            Self::Replicas => has(Feature::Replicas),
            Self::Factor => has(Feature::Factor),
            Self::TableSize => has(Feature::TableSize),
            Self::Eject => has(Feature::Eject),
            Self::Distribution => Distribution::of(settings).is_some(),
            Self::Hash => has(Feature::Hash) || has(Feature::Pool),
            // The experiments draw their requests and their clients from it too.
            Self::Seed => has(Feature::Seed) || matches!(state.view, View::Cache | View::Clients),
            Self::Clustered => !state.setup().has_own_keys(),
            Self::Nodes
            | Self::Keys
            | Self::Scheme
            | Self::Speed
            | Self::Theme
            | Self::Language => true,
        }
    }

    /// The prompt's word for it, if a value can be typed.
    pub fn verb(self) -> Option<&'static str> {
        match self {
            Self::Skew => Some("skew"),
            Self::Capacity => Some("capacity"),
            Self::Clients => Some("clients"),
            Self::Stale => Some("stale"),
            Self::Circle => Some("circle"),
            Self::Nodes => Some("nodes"),
            Self::Keys => Some("keys"),
            Self::Vnodes => Some("vnodes"),
            Self::Replicas => Some("replicas"),
            Self::Scheme => Some("scheme"),
            Self::Factor => Some("factor"),
            Self::TableSize => Some("table_size"),
            Self::Hash => Some("hash"),
            Self::Seed => Some("seed"),
            Self::Cascade
            | Self::Chord
            | Self::Eject
            | Self::Distribution
            | Self::Clustered
            | Self::Speed
            | Self::Theme
            | Self::Language => None,
        }
    }

    pub fn words(self, lang: Lang) -> SettingWords {
        let (name, about) = match self {
            Self::Skew => (lang.name_skew(), lang.about_skew()),
            Self::Capacity => (lang.name_capacity(), lang.about_capacity()),
            Self::Cascade => (lang.name_cascade(), lang.about_cascade()),
            Self::Clients => (lang.clients_word(), lang.about_clients()),
            Self::Stale => (lang.name_stale(), lang.about_stale()),
            Self::Circle => (lang.name_circle(), lang.about_circle()),
            Self::Nodes => (lang.name_nodes(), lang.about_nodes()),
            Self::Keys => (lang.column_keys(), lang.about_keys()),
            Self::Vnodes => (lang.slider(), lang.about_vnodes()),
            Self::Chord => ("Chord".into(), lang.about_chord()),
            Self::Replicas => (lang.name_replicas(), lang.about_replicas()),
            Self::Scheme => (lang.name_scheme(), lang.about_scheme()),
            Self::Factor => (lang.name_factor(), lang.about_factor()),
            Self::TableSize => (lang.name_table_size(), lang.about_table_size()),
            Self::Eject => (lang.name_eject(), lang.about_eject()),
            Self::Distribution => (lang.name_distribution(), lang.about_distribution()),
            Self::Hash => (lang.trace_hash(), lang.about_hash()),
            Self::Seed => (lang.name_seed(), lang.about_seed()),
            Self::Clustered => (lang.name_clustered(), lang.about_clustered()),
            Self::Speed => (lang.name_speed(), lang.about_speed()),
            Self::Theme => (lang.name_theme(), lang.about_theme()),
            Self::Language => (lang.name_language(), lang.about_language()),
        };
        SettingWords { name, about }
    }

    pub fn value(self, app: &App) -> String {
        let lang = app.lang();
        let state = app.state();
        match self {
            Self::Skew => match state.traffic {
                Traffic::Uniform => lang.off(),
                Traffic::Zipf(skew) => format!("Zipf {}", f64::from(skew) / 100.0),
                Traffic::Recorded => lang.as_in_file(),
            },
            Self::Capacity => match state.capacity {
                Some(percent) => format!("{}×", f64::from(percent) / 100.0),
                None => lang.no_limit(),
            },
            Self::Cascade => lang.set_up(),
            Self::Clients => state.audience.clients.to_string(),
            Self::Stale => format!("{}%", state.audience.stale),
            Self::Chord => lang.switch(state.view == View::Chord),
            Self::Speed => app.playback().speed.words(lang),
            Self::Theme => match app.shade() {
                Shade::Dark => lang.dark(),
                Shade::Light => lang.light(),
                Shade::Mono => lang.mono(),
            },
            Self::Language => lang.own_name(),
            Self::Circle
            | Self::Nodes
            | Self::Keys
            | Self::Vnodes
            | Self::Replicas
            | Self::Scheme
            | Self::Factor
            | Self::TableSize
            | Self::Eject
            | Self::Distribution
            | Self::Hash
            | Self::Seed
            | Self::Clustered => self.value_in(state.setup(), lang).unwrap_or_default(),
        }
    }

    /// There is none if it is a setting of the screen, and not of the cluster or its keys.
    pub fn value_in(self, setup: &Setup, lang: Lang) -> Option<String> {
        let settings = setup.cluster.settings();
        Some(match self {
            Self::Circle => circle_size(setup.cluster.key_hash().circle()),
            Self::Nodes => count(setup.cluster.len() as u64),
            Self::Keys => count(setup.keys.len() as u64),
            Self::Vnodes => count(settings.vnodes.into()),
            Self::Replicas => settings.replicas.to_string(),
            Self::Scheme => settings.scheme.to_string(),
            Self::Factor => format!("{}×", settings.factor.get()),
            Self::TableSize => count(settings.table_size.into()),
            Self::Eject => lang.switch(settings.eject),
            Self::Distribution => Distribution::of(settings)?.to_string(),
            Self::Hash if settings.scheme.supports(Feature::Pool) => settings.pool_hash.to_string(),
            Self::Hash => settings.hash.to_string(),
            Self::Seed => settings.seed.to_string(),
            Self::Clustered => lang.switch(setup.is_clustered()),
            Self::Skew
            | Self::Capacity
            | Self::Cascade
            | Self::Clients
            | Self::Stale
            | Self::Chord
            | Self::Speed
            | Self::Theme
            | Self::Language => return None,
        })
    }
}
