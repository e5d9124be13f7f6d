//! Derives `Senses` and `Conditions` when what they follow from has changed.

use bevy::prelude::*;

use super::{MapOptics, crowd::Crowd};
use crate::{
    rules::{
        effect::ActiveEffects,
        map::ZoneSet,
        sight::{Bearer, Conditions, Senses, Settings},
        stats::Stats,
        token::{Position, SightSwitches},
    },
    sim::{maps::Maps, parallel, ruleset::Rules, touched::Touched},
};

/// The zones on a token's hex, kept so that an ordinary step derives nothing anew.
#[derive(Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub(in crate::sim) struct InZones(ZoneSet);

pub(super) fn find_zones(
    mut tokens: Query<(&Position, &mut InZones)>,
    moved: Touched<Position>,
    (crowd, optics): (Res<Crowd>, Res<MapOptics>),
    (maps, rules): (Res<Maps>, Res<Rules>),
) {
    let find = |(position, mut zones): (&Position, Mut<InZones>)| {
        zones.set_if_neq(InZones(rules.zones_of(maps.get(position.map).tiles.get(position.hex))));
    };
    if rules.is_changed() || optics.disturbed().any(|(.., disturbance)| disturbance.is_total) {
        return tokens.iter_mut().for_each(find);
    }
    let mut touched = moved.list();
    for (map, _, disturbance) in optics.disturbed() {
        let ranks = crowd.among(map, &disturbance.retiled);
        touched.extend(ranks.map(|rank| crowd.members[rank].entity));
    }
    for entity in touched {
        tokens.get_mut(entity).map(find).ok();
    }
}

type Causes<'a> = (&'a ActiveEffects, &'a Stats, &'a SightSwitches, &'a InZones);

pub(super) fn derive(
    bearers: Query<(Entity, Causes)>,
    mut faculties: Query<(&mut Senses, &mut Conditions)>,
    (effects, stats): (Touched<ActiveEffects>, Touched<Stats>),
    (switches, zones): (Touched<SightSwitches>, Touched<InZones>),
    (rules, settings): (Res<Rules>, Res<Settings>),
) {
    let mut touched = [effects.list(), stats.list(), switches.list(), zones.list()].concat();
    if rules.is_changed() || settings.is_changed() {
        touched = bearers.iter().map(|(entity, _)| entity).collect();
    }
    touched.sort();
    touched.dedup();
    let derived = parallel::map(&touched, |entity| {
        let (_, (effects, stats, switches, &InZones(zones))) = bearers.get(*entity).ok()?;
        let passive_stealth_is_on =
            settings.auto_passive_perception || switches.use_stealth_passive;
        Some(Bearer { rules: &rules, effects, stats, zones, passive_stealth_is_on }.derive())
    });
    for (entity, derived) in touched.into_iter().zip(derived) {
        if let (Ok((mut senses, mut conditions)), Some(derived)) =
            (faculties.get_mut(entity), derived)
        {
            senses.set_if_neq(derived.0);
            conditions.set_if_neq(derived.1);
        }
    }
}
