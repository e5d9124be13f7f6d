//! The items that most programs need. It can be glob-imported beside Bevy's prelude, which is why
//! [`Command`](crate::Command) and [`Scene`](crate::Scene) are not in it.

pub use crate::game::{Game, GamePlugin, View, Viewer};
pub use crate::plugins::{
    ActivityPlugin, CommandOutcome, GameCommandsExt, GameWorldExt, HexMaps, HexMapsMut,
    HexwatchPlugins, HexwatchSystems, Journey, Logged, MapDef, Perception, RulesExt, SightChanged,
    SightPlugin, TokenCommandsExt, TravelPlugin,
};
pub use crate::rules::MapId;
pub use crate::rules::activity::{Activity, ActivityDef, Backlog, Basis, Cause, Interruption};
pub use crate::rules::effect::{ActiveEffect, ActiveEffects};
pub use crate::rules::hex::{Cell, Feet, Hex, Orientation, Scale};
pub use crate::rules::inventory::Inventory;
pub use crate::rules::light::{Ambient, Light, Radiance};
pub use crate::rules::sight::{CatalogEntry, Condition, Conditions, Reason, Sense, Senses, Sight};
pub use crate::rules::stats::Stats;
pub use crate::rules::time::{Moves, Turn, Turns};
pub use crate::rules::token::{Disposition, Position, Side, SightSwitches, TokenId};
pub use crate::sim::activity::{
    ActivityChange, ActivityChanged, ActivityExt, Answer, CustomActivity, Flow,
};
pub use crate::sim::clock::{Clock, Stride, Tick, TickSystems};
pub use crate::sim::command::{Refusal, Reply};
pub use crate::sim::ruleset::{CatalogExt, Rules};
pub use crate::sim::sight::{Fog, FogState, SightFlags};
pub use crate::sim::tokens::{Roster, Speed, Token};
pub use crate::sim::travel::{JourneyChange, JourneyChanged};
