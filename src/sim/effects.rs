//! Active effects: the commands that add and edit them, and their running out.

use bevy::prelude::*;

use super::clock::{Stride, Tick, TickSystems, planner};
use super::command::syntax::Syntax;
use super::command::{ListEntry, Warnings};
use super::log::{Log, Readers};
use super::maps::put_out_lamps;
use super::prelude::*;
use crate::rules::effect;
use crate::rules::names::did_you_mean;
use crate::rules::sight::Grant;

pub(super) fn plugin(app: &mut App) {
    let ending = end_effects.in_set(TickSystems::Expire).after(put_out_lamps);
    app.add_systems(Tick, (planner(plan_endings), ending));
    Verbs::add(app, VERBS);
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
    let effects = tokens.iter().flat_map(|effects| &effects.0);
    effects.filter_map(|effect| effect.ends).for_each(|end| stride.stop_at(end));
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
            let mut readers = Readers { everyone: side.owner.is_some(), ..Readers::GM };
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

commands! {
    /// Adds an active effect.
    AddEffect: Gm, "effect TOKEN NAME [CHANGE…] [light BRIGHT DIM] [for TURNS]" => effect {
        token: Ident = token(),
        effect: EffectDef = written_effect(),
    }
    /// Adds one of the ruleset's ready effects.
    GrantEffect: Gm, "grant TOKEN READY-EFFECT [for TURNS]" => grant {
        token: Ident = token(),
        effect: Ident = name("the ready effect"),
        lasts: Option<Turns> = turns().after("for"),
    }
    /// Removes the oldest effect of that name, or the token's Nth.
    RemoveEffect: Gm, "uneffect TOKEN NAME|@N" => uneffect {
        token: Ident = token(),
        effect: ListEntry = parsed("the effect"),
    }
    /// Switches an effect off; its time still runs.
    DisableEffect: Gm, "disable TOKEN NAME|@N" => disable {
        token: Ident = token(),
        effect: ListEntry = parsed("the effect"),
    }
    /// Switches an effect on again.
    EnableEffect: Gm, "enable TOKEN NAME|@N" => enable {
        token: Ident = token(),
        effect: ListEntry = parsed("the effect"),
    }
    /// Replaces an effect with a new one, in its place.
    RewriteEffect: Gm, "rewrite TOKEN NAME|@N NAME [CHANGE…] [light BRIGHT DIM] [for TURNS]" => rewrite {
        token: Ident = token(),
        old: ListEntry = parsed("the effect"),
        new: EffectDef = written_effect(),
    }
}

/// `NAME [CHANGE…] [light BRIGHT DIM] [for TURNS]`, with the parts after the name in any order.
fn written_effect() -> Syntax<EffectDef> {
    use crate::sim::command::syntax::{name, parsed, radiance, turns};
    Syntax::new(
        |words| {
            let mut effect =
                EffectDef { name: name("the effect's name").read(words)?, ..default() };
            while words.peek().is_some() {
                if words.keyword("light") {
                    effect.light = Some(radiance().read(words)?);
                } else if words.keyword("for") {
                    effect.duration = Some(turns().read(words)?);
                } else {
                    effect.changes.push(parsed("a change").read(words)?);
                }
            }
            Ok(effect)
        },
        |effect, line| {
            line.push(effect.name.to_string());
            line.extend(effect.changes.iter().map(ToString::to_string));
            radiance().after("light").write(&effect.light, line);
            turns().after("for").write(&effect.duration, line);
        },
    )
}

/// The effect from now on, unless it would outlast the clock.
fn starting(effect: &EffectDef, world: &World) -> Result<ActiveEffect, String> {
    let clock = world.resource::<Clock>();
    let ends = effect.duration.map(|turns| clock.after(turns)).transpose()?;
    Ok(ActiveEffect { ends, ..effect.starting(clock.now()) })
}

/// A position in the token's effects.
fn which_effect(
    token: TokenRef,
    word: &ListEntry,
    prefer: impl Fn(&ActiveEffect) -> bool,
) -> Result<usize, Refusal> {
    let effects = &token.get::<ActiveEffects>().0;
    let found = word.find(effects.len(), |name| {
        let named = (0..effects.len()).filter(|at| effects[*at].name == *name);
        named.min_by_key(|at| (effects[*at].held, !prefer(&effects[*at])))
    });
    let at = found.ok_or_else(|| {
        let hint = did_you_mean(&word.to_string(), effects.iter().map(|it| it.name.as_str()));
        format!("{} has no effect \"{word}\"{hint}", token.name)
    })?;
    let ActiveEffect { name, held, .. } = &effects[at];
    if *held {
        return not_now(format!("{name} lasts exactly as long as {}'s work", token.name));
    }
    Ok(at)
}

/// Adds the effect, or puts it in place of another, and replies with any warnings about it.
fn put(token: TokenRef, effect: ActiveEffect, replacing: Option<usize>) -> Planned {
    Limit::CHANGES.check(effect.changes.len())?;
    if replacing.is_none() {
        Limit::EFFECTS.check(token.get::<ActiveEffects>().0.len() + 1)?;
    }
    let warnings = effect::warnings(&effect, &token.rules().catalog, Some(&token.live_stats()));
    let warnings: Vec<String> = warnings.into_iter().map(|(_, warning)| warning).collect();
    let is_over = effect.ends == Some(token.world.resource::<Clock>().now());
    let token = token.handle();
    change(move |world| {
        if replacing.is_none() {
            token.log(world, format_args!("gains {}", effect.name));
        }
        let effects = &mut token.edit::<ActiveEffects>(world).0;
        let place = replacing.map_or(effects.len()..effects.len(), |at| at..at + 1);
        effects.splice(place, Some(effect).filter(|_| !is_over));
        Warnings { warnings }
    })
}

fn effect(AddEffect { token, effect }: AddEffect, world: &World, _: &Viewer) -> Planned {
    put(TokenRef::named(world, token)?, starting(&effect, world)?, None)
}

fn grant(GrantEffect { token, effect, lasts }: GrantEffect, world: &World, _: &Viewer) -> Planned {
    let (token, clock) = (TokenRef::named(world, token)?, world.resource::<Clock>());
    let mut effect = token.rules().ready_effect(&effect)?.starting(clock.now());
    effect.ends = lasts.map(|turns| clock.after(turns)).transpose()?.or(effect.ends);
    put(token, effect, None)
}

fn rewrite(RewriteEffect { token, old, new }: RewriteEffect, world: &World, _: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    let at = which_effect(token, &old, |_| true)?;
    let ActiveEffect { disabled, img, .. } = token.get::<ActiveEffects>().0[at].clone();
    put(token, ActiveEffect { disabled, img, ..starting(&new, world)? }, Some(at))
}

fn uneffect(RemoveEffect { token, effect }: RemoveEffect, world: &World, _: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    let (at, token) = (which_effect(token, &effect, |_| true)?, token.handle());
    change(move |world| {
        let effect = token.edit::<ActiveEffects>(world).0.remove(at);
        token.log(world, format_args!("loses {}", effect.name));
    })
}

fn disable(DisableEffect { token, effect }: DisableEffect, world: &World, _: &Viewer) -> Planned {
    set_disabled(TokenRef::named(world, token)?, &effect, true)
}

fn enable(EnableEffect { token, effect }: EnableEffect, world: &World, _: &Viewer) -> Planned {
    set_disabled(TokenRef::named(world, token)?, &effect, false)
}

fn set_disabled(token: TokenRef, effect: &ListEntry, disabled: bool) -> Planned {
    let (at, token) = (which_effect(token, effect, |it| it.disabled != disabled)?, token.handle());
    change(move |world| token.edit::<ActiveEffects>(world).0[at].disabled = disabled)
}
