//! Keeps every token's senses, conditions, fog and sight flags up to date.
//!
//! The systems run every frame and after every command and turn. Each redoes only what a change
//! could have touched, so a frame in which nothing changed judges no pair and scans no hex.

mod cache;
mod commands;
mod faculties;
mod fog;
mod index;
mod judging;
mod lighting;
mod lines;
mod plain;
mod stale;

use bevy::{ecs::query::QueryData, prelude::*};
pub(crate) use lighting::{Haze, MapOptics};
#[doc(hidden)] // For the benchmarks and tests.
pub use plain::PlainSight;

use super::{
    clock::Perceive,
    command::Verbs,
    ruleset::{self, Rules},
    tokens::{Token, TokenRef, cap_hit_points, changes::collect_changes, players::meet_tokens},
};
pub use crate::rules::sight::{Fog, FogState, SightFlags, Sighting};
use crate::rules::{
    hex::Hex,
    map::ZoneSet,
    sight::{Conditions, Explanation, Pair, Senses, Settings, Subject},
    token::{Position, Side, SightSwitches},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>()
        .init_resource::<MapOptics>()
        .init_resource::<Haze>()
        .init_resource::<cache::SightCache>()
        .init_resource::<stale::Stale>()
        .init_resource::<SightWork>();
    app.register_type::<(Settings, SightWork)>();
    let systems = (
        collect_changes,
        lighting::update,
        faculties::find_zones,
        faculties::derive,
        stale::find,
        lines::scan,
        fog::update,
        judging::update,
    );
    app.add_systems(Perceive, systems.chain().in_set(Perceiving));
    app.add_systems(Perceive, (meet_tokens, cap_hit_points).chain().after(Perceiving));
    app.add_systems(
        PostUpdate,
        (|world: &mut World| world.run_schedule(Perceive)).in_set(SightSystems),
    );
    Verbs::add(app, commands::VERBS);
    Verbs::add(app, ruleset::VERBS);
}

/// Where in `PostUpdate` the frame's sight is worked out.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SightSystems;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Perceiving;

/// How much sight has been worked out since the app started.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Resource)]
#[non_exhaustive]
#[doc(hidden)] // For the benchmarks and tests.
pub struct SightWork {
    /// Times that a flag has been worked out. Tokens that walls rule out do not count.
    pub pairs_judged: u64,
    /// Times that a token's lines of sight have been scanned.
    pub views_scanned: u64,
}

/// What the ladder reads of a token.
#[derive(QueryData)]
struct Facts {
    token: &'static Token,
    position: &'static Position,
    side: &'static Side,
    switches: &'static SightSwitches,
    senses: &'static Senses,
    conditions: &'static Conditions,
}

impl<'w> FactsItem<'w, '_> {
    fn subject(&self) -> Subject<'w> {
        let Self { token: Token { id, name }, position, side, switches, senses, conditions } =
            *self;
        Subject { id: *id, name, position, side, switches, senses, conditions }
    }
}

fn subject(token: TokenRef<'_>) -> Subject<'_> {
    Subject {
        id: token.id,
        name: token.name,
        position: token.get(),
        side: token.get(),
        switches: token.get(),
        senses: token.get(),
        conditions: token.get(),
    }
}

/// Runs the ladder afresh for one pair, and says what it found at each step.
pub(crate) fn explain(observer: TokenRef, target: TokenRef) -> Explanation {
    let (world, rules) = (observer.world, observer.world.resource::<Rules>());
    let pair = Pair {
        observer: subject(observer),
        target: subject(target),
        lines: None,
        optics: world.resource::<MapOptics>().get(observer.position().map),
        rules: &rules.sight,
        settings: world.resource(),
    };
    pair.explain(&rules.zones)
}

impl TokenRef<'_> {
    /// Whether no wall of its map is between two hexes.
    pub(crate) fn has_line(self, from: Hex, to: Hex) -> bool {
        let optics = self.world.resource::<MapOptics>().get(self.position().map);
        optics.line_is_clear(from, to, ZoneSet::NONE)
    }
}
