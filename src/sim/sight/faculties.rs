//! Derives `Senses` and `Conditions` when what they follow from has changed.

use bevy::prelude::*;

use crate::{
    rules::{
        effect::ActiveEffects,
        sight::{Bearer, Conditions, Senses, Settings},
        stats::Stats,
        terrain::ZoneSet,
        token::{Position, SightSwitches},
    },
    sim::{maps::Maps, ruleset::Rules},
};

/// The zones on a token's hex, kept so that an ordinary step derives nothing anew.
#[derive(Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub(in crate::sim) struct InZones(ZoneSet);

pub(super) fn find_zones(
    mut tokens: Query<(Ref<Position>, &mut InZones)>,
    maps: Res<Maps>,
    rules: Res<Rules>,
) {
    let everyone = maps.is_changed() || rules.is_changed();
    for (position, mut zones) in &mut tokens {
        if everyone || position.is_changed() {
            zones.set_if_neq(InZones(
                rules.zones_of(maps.get(position.map).tiles.get(position.hex)),
            ));
        }
    }
}

type Causes<'a> =
    (Ref<'a, ActiveEffects>, Ref<'a, Stats>, Ref<'a, SightSwitches>, Ref<'a, InZones>);

pub(super) fn derive(
    mut tokens: Query<(Causes, &mut Senses, &mut Conditions)>,
    rules: Res<Rules>,
    settings: Res<Settings>,
) {
    let everyone = rules.is_changed() || settings.is_changed();
    for ((effects, stats, switches, zones), mut senses, mut conditions) in &mut tokens {
        if everyone
            || effects.is_changed()
            || stats.is_changed()
            || switches.is_changed()
            || zones.is_changed()
        {
            let passive_stealth_is_on =
                settings.auto_passive_perception || switches.use_stealth_passive;
            let bearer = Bearer {
                rules: &rules,
                effects: &effects,
                stats: &stats,
                zones: zones.0,
                passive_stealth_is_on,
            };
            let derived = bearer.derive();
            senses.set_if_neq(derived.0);
            conditions.set_if_neq(derived.1);
        }
    }
}
