//! Keeps every token's senses, conditions, fog and sight flags up to date.
//!
//! The systems run every frame and after every command and turn. Each redoes only what a change
//! could have touched, so a frame in which nothing changed judges no pair and scans no hex.

mod cache;
mod commands;
mod deferred_flags;
mod deferred_views;
mod fog;
mod judging;
mod observing;
mod optics;
mod stale;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use cache::SightCache;
#[doc(hidden)] // For the benchmarks and tests.
pub use commands::PlainSight;
use deferred_flags::{FlagSource, release_optics};
pub(crate) use optics::{Haze, MapOptics};

use super::clock::Perceive;
use super::ecs::map_in_parallel;
use super::prelude::*;
use super::ruleset;
use super::tokens::cap_hit_points;
use super::tokens::changes::{Changes, collect_changes};
use super::tokens::players::meet_tokens;
use crate::rules::journey::country::Visibility;
use crate::rules::map::{Site, ZoneSet};
use crate::rules::sight::faculties::InZones;
use crate::rules::sight::{
    Bearer, Conditions, Explanation, Optics, Pair, Senses, Settings, Subject,
};
pub use crate::rules::sight::{Fog, FogState, SightFlags, Sighting};
use crate::rules::token::SightSwitches;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>().init_resource::<MapOptics>().init_resource::<Haze>();
    app.init_resource::<SightCache>().init_resource::<stale::Stale>().init_resource::<FlagSource>();
    app.init_resource::<SightWork>().register_type::<(Settings, SightWork)>();
    let causes = (collect_changes, release_optics, optics::update, find_zones, derive).chain();
    let results =
        (stale::find, deferred_flags::follow, observing::update, judging::judge_pairs).chain();
    app.add_systems(Perceive, (causes, results).chain().in_set(Perceiving));
    app.add_systems(Perceive, (meet_tokens, cap_hit_points).chain().after(Perceiving));
    let perceive = |world: &mut World| world.run_schedule(Perceive);
    app.add_systems(PostUpdate, perceive.in_set(SightSystems));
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
        let Self { token, position, side, switches, senses, conditions } = *self;
        Subject { id: token.id, name: &token.name, position, side, switches, senses, conditions }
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
    pair(observer, target).explain(&observer.rules().zones)
}

/// The foes of which only a vague sense tells the observer, each with the name of that sense.
pub(crate) fn suspected_foes(observer: TokenRef<'_>) -> Vec<(TokenId, &Ident)> {
    let has_any = observer.get::<Senses>().vague().next().is_some();
    let others = has_any.then(|| TokenRef::all(observer.world)).into_iter().flatten();
    let foes = others.filter(|it| it.is_foe_of(observer) && !observer.perceives(*it));
    foes.filter_map(|foe| Some((foe.id, &pair(observer, foe).vague_sense()?.name))).collect()
}

fn pair<'w>(observer: TokenRef<'w>, target: TokenRef<'w>) -> Pair<'w> {
    Pair {
        observer: subject(observer),
        target: subject(target),
        lines: None,
        optics: observer.optics(),
        rules: &observer.rules().sight,
        settings: observer.world.resource(),
    }
}

impl<'w> TokenRef<'w> {
    /// Those of its map.
    pub(crate) fn optics(self) -> &'w Optics {
        self.world.resource::<MapOptics>().get(self.map_id())
    }

    pub(crate) fn visibility(self) -> Visibility {
        let (optics, is_blinded) = (self.optics(), self.get::<Senses>().is_blinded());
        Visibility { sky: optics.ambient(), haze: optics.haze(), is_blinded }
    }

    /// Whether a landmark of its overland map shows from where it stands.
    pub(crate) fn sights(self, site: &Site) -> bool {
        self.visibility().shows(self.map(), self.hex(), site)
    }

    /// Whether no wall of its map is between two hexes.
    pub(crate) fn has_line(self, from: Hex, to: Hex) -> bool {
        self.optics().line_is_clear(from, to, ZoneSet::NONE)
    }
}

fn find_zones(
    mut tokens: Query<(&Position, &mut InZones)>,
    mut changes: ResMut<Changes>,
    (cache, optics, roster): (Res<SightCache>, Res<MapOptics>, Res<Roster>),
    (maps, rules): (Res<Maps>, Res<Rules>),
) {
    let mut touched = changes.position.clone();
    if rules.is_changed() || optics.disturbed().any(|(.., disturbance)| disturbance.is_total) {
        touched.extend(roster.iter().map(|(_, entity)| entity));
    }
    for (map, _, disturbance) in optics.disturbed() {
        let ranks = cache.index.among(map, &disturbance.retiled);
        touched.extend(ranks.map(|rank| cache.members[rank].entity));
    }
    for entity in touched {
        let Ok((position, mut zones)) = tokens.get_mut(entity) else { continue };
        let now = match optics.get(position.map).zones() {
            ZoneSet::NONE => ZoneSet::NONE,
            _ => rules.zones_of(maps.get(position.map).tiles.get(position.hex)),
        };
        changes.zones.extend(zones.set_if_neq(InZones(now)).then_some(entity));
    }
}

type Causes<'a> = (&'a ActiveEffects, &'a Stats, &'a SightSwitches, &'a InZones);

fn derive(
    bearers: Query<(Entity, Causes)>,
    mut faculties: Query<(&mut Senses, &mut Conditions)>,
    mut changes: ResMut<Changes>,
    (rules, settings): (Res<Rules>, Res<Settings>),
) {
    let Changes { effects, stats, switches, zones, .. } = &*changes;
    let mut touched = [&effects[..], stats, switches, zones].concat();
    if rules.is_changed() || settings.is_changed() {
        touched = bearers.iter().map(|(entity, _)| entity).collect();
    }
    touched.sort();
    touched.dedup();
    let derived = map_in_parallel(&touched, |entity| {
        let (_, (effects, stats, switches, &InZones(zones))) = bearers.get(*entity).ok()?;
        let passive_stealth_is_on =
            settings.auto_passive_perception || switches.use_stealth_passive;
        Some(Bearer { rules: &rules, effects, stats, zones, passive_stealth_is_on }.derive())
    });
    for (entity, derived) in touched.into_iter().zip(derived) {
        let Some(derived) = derived else { continue };
        let Ok((mut senses, mut conditions)) = faculties.get_mut(entity) else { continue };
        changes.senses.extend(senses.set_if_neq(derived.0).then_some(entity));
        changes.conditions.extend(conditions.set_if_neq(derived.1).then_some(entity));
    }
}
