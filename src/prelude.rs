//! The items that most programs need. It can be glob-imported beside Bevy's prelude, which is why
//! [`Command`](crate::Command) and [`Scene`](crate::Scene) are not in it.

pub use crate::{
    game::{Game, GamePlugin, View, Viewer},
    plugins::{
        ActivityPlugin, CommandOutcome, GameCommandsExt, GameWorldExt, HexMaps, HexMapsMut,
        HexwatchPlugins, HexwatchSystems, Journey, Logged, MapDef, Perception, RulesExt,
        SightChanged, SightPlugin, TokenCommandsExt, TravelPlugin,
    },
    rules::{
        MapId,
        activity::{Activity, ActivityDef, Backlog, Basis, Cause, Interruption},
        effect::{ActiveEffect, ActiveEffects},
        hex::{Cell, Feet, Hex, Orientation, Scale},
        inventory::Inventory,
        light::{Ambient, Light, Radiance},
        sight::{CatalogEntry, Condition, Conditions, Reason, Sense, Senses, Sight},
        stats::Stats,
        time::{Moves, Turn, Turns},
        token::{Disposition, Position, Side, SightSwitches, TokenId},
    },
    sim::{
        activity::{ActivityChange, ActivityChanged, ActivityExt, Answer, CustomActivity, Flow},
        clock::{Clock, Stride, Tick, TickSystems},
        command::{Refusal, Reply},
        ruleset::{CatalogExt, Rules},
        sight::{Fog, FogState, SightFlags},
        tokens::{Roster, Speed, Token},
        travel::{JourneyChange, JourneyChanged},
    },
};
