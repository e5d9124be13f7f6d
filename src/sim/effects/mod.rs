//! Active effects on the clock.

mod commands;

use bevy::prelude::*;

use super::{
    clock::{Clock, Stride, Tick, TickSystems, planner},
    command::Verbs,
    log::Log,
    maps::put_out_lamps,
    require,
    ruleset::Rules,
    tokens::{Token, TokenHandle, TokensPlugin},
};
use crate::{
    rules::{
        effect::{ActiveEffect, ActiveEffects},
        names::Ident,
        sight::Grant,
        token::Side,
    },
    sim::log::Readers,
};

#[derive(Default)]
pub(crate) struct EffectsPlugin;

impl Plugin for EffectsPlugin {
    fn build(&self, app: &mut App) {
        require::<TokensPlugin>(app);
        app.add_systems(
            Tick,
            (planner(plan_endings), end_effects.in_set(TickSystems::Expire).after(put_out_lamps)),
        );
        Verbs::add(app, commands::VERBS);
    }
}

/// Gives a token one of the ruleset's ready effects, in place of any of that name.
pub(crate) fn grant_ready(world: &mut World, token: TokenHandle, name: &Ident) {
    let Ok(ready) = world.resource::<Rules>().ready_effect(name) else { return };
    let effect = ready.starting(world.resource::<Clock>().now());
    token.log(world, format_args!("gains {}", effect.name));
    let effects = &mut token.edit::<ActiveEffects>(world).0;
    effects.retain(|old| old.held || old.name != effect.name);
    effects.push(effect);
}

fn plan_endings(tokens: Query<&ActiveEffects>, mut stride: ResMut<Stride>) {
    tokens
        .iter()
        .flat_map(|effects| &effects.0)
        .filter_map(|effect| effect.ends)
        .for_each(|end| stride.stop_at(end));
}

fn end_effects(
    mut tokens: Query<(&Token, &Side, &mut ActiveEffects)>,
    clock: Res<Clock>,
    mut log: ResMut<Log>,
) {
    let is_over = |effect: &ActiveEffect| effect.ends.is_some_and(|end| end <= clock.now());
    let mut ending: Vec<_> =
        tokens.iter_mut().filter(|(.., effects)| effects.0.iter().any(is_over)).collect();
    ending.sort_by_key(|(token, ..)| token.id);
    for (token, side, mut effects) in ending {
        for effect in effects.0.extract_if(.., |effect| is_over(effect)) {
            let text = format!("{}'s {} runs out.", token.name, effect.name);
            let mut readers = Readers::GM;
            readers.add(token.id, side.owner.as_ref());
            log.write(clock.now(), readers, text);
        }
    }
}

/// Takes away the effects that give a token one of these conditions.
pub(crate) fn remove_conditions(world: &mut World, token: TokenHandle, conditions: &[Ident]) {
    let rules = world.resource::<Rules>().clone();
    token.edit::<ActiveEffects>(world).0.retain(|effect| {
        let grant = Grant::of(effect, &rules.catalog);
        effect.held || grant.is_none_or(|grant| !conditions.contains(&grant.entry.id))
    });
}
