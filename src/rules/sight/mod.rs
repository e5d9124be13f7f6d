//! Who perceives whom: the catalog, what effects grant, and the ladder that decides.

mod catalog;
mod derivation;
pub(crate) mod faculties;
pub(crate) mod flags;
mod fog;
mod ladder;
mod lights;
mod likeness;
mod memory;
mod narrator;
mod optics;
mod sightlines;
mod verdict;

use bevy::prelude::{Reflect, ReflectResource, Resource};
pub use catalog::{Catalog, CatalogEntry, CatalogError, Kind, PassiveStealth, Tie};
pub(crate) use derivation::{Bearer, Grant};
pub(crate) use faculties::Origin;
pub use faculties::{Condition, Conditions, Level, Sense, Senses};
pub use flags::{SightFlags, Sighting};
pub use fog::{Fog, FogState};
pub(crate) use ladder::{Pair, Subject};
pub(crate) use lights::LightSource;
pub(crate) use likeness::{Appearance, Viewpoint};
pub(crate) use memory::Memory;
pub(crate) use optics::{Disturbance, Optics};
use serde::{Deserialize, Serialize};
pub(crate) use sightlines::{Reach, Sightlines};
pub use verdict::{Explanation, Reason, Sight, Step, Verdict};

use super::prelude::*;

/// The two sight settings of a scene.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Resource)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Every token is always trying not to be noticed.
    pub auto_passive_perception: bool,
    /// Two tokens that are not hostile see each other whenever the line is clear.
    pub disable_for_non_hostile: bool,
}

/// The numbers and names that the ladder takes from a ruleset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SightRules {
    /// The sense that every token has, with no level.
    pub(crate) innate: Ident,
    pub(crate) passive_perception: StatPath,
    pub(crate) passive_stealth: StatPath,
    /// A passive score that the token does not state.
    pub(crate) passive_default: i64,
    /// Taken off passive Perception when no reaching sense is clear in the target's light.
    pub(crate) poor_light_penalty: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) grades: Option<Grades>,
}

/// What a token is called, by the best kind of sense that reaches it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Grades {
    precise: String,
    imprecise: String,
    vague: String,
    none: String,
}
