//! Derives `Senses` and `Conditions` when what they follow from has changed.

use bevy::prelude::*;

use super::MapOptics;
use super::cache::SightCache;
use crate::{
    rules::{
        effect::ActiveEffects,
        map::ZoneSet,
        sight::{Bearer, Conditions, Senses, Settings, faculties::InZones},
        stats::Stats,
        token::{Position, SightSwitches},
    },
    sim::{
        ecs::map_in_parallel,
        maps::Maps,
        ruleset::Rules,
        tokens::{Roster, changes::Changes},
    },
};

pub(super) fn find_zones(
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

pub(super) fn derive(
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
        if let (Ok((mut senses, mut conditions)), Some(derived)) =
            (faculties.get_mut(entity), derived)
        {
            changes.senses.extend(senses.set_if_neq(derived.0).then_some(entity));
            changes.conditions.extend(conditions.set_if_neq(derived.1).then_some(entity));
        }
    }
}
