//! Commands that add, edit and remove active effects.

use bevy::prelude::*;

use crate::{
    rules::{
        effect::{ActiveEffect, ActiveEffects, lint},
        limits::Limit,
        names::did_you_mean,
    },
    sim::{
        clock::Clock,
        command::{Access::Gm, Args, Planned, Refusal, Reply, Verb, change, numbered_or},
        ruleset::Rules,
        tokens::TokenRef,
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "effect TOKEN NAME [CHANGE…] [light BRIGHT DIM] [for TURNS]",
        summary: "Adds an active effect.",
        access: Gm,
        plan: effect,
    },
    Verb {
        usage: "grant TOKEN READY-EFFECT [for TURNS]",
        summary: "Adds one of the ruleset's ready effects.",
        access: Gm,
        plan: grant,
    },
    Verb {
        usage: "uneffect TOKEN NAME|@N",
        summary: "Removes the oldest effect of that name, or the token's Nth.",
        access: Gm,
        plan: uneffect,
    },
    Verb {
        usage: "disable TOKEN NAME|@N",
        summary: "Switches an effect off; its time still runs.",
        access: Gm,
        plan: |world, args| switch(world, args, Power::Off),
    },
    Verb {
        usage: "enable TOKEN NAME|@N",
        summary: "Switches an effect on again.",
        access: Gm,
        plan: |world, args| switch(world, args, Power::On),
    },
    Verb {
        usage: "rewrite TOKEN NAME|@N NAME [CHANGE…] [light BRIGHT DIM] [for TURNS]",
        summary: "Replaces an effect with a new one, in its place.",
        access: Gm,
        plan: rewrite,
    },
];

/// Reads `NAME [CHANGE…] [light BRIGHT DIM] [for TURNS]`.
fn written_effect(world: &World, args: &mut Args) -> Result<ActiveEffect, Refusal> {
    let mut effect = ActiveEffect { name: args.name("the effect's name")?, ..default() };
    while !args.is_empty() {
        if args.keyword("light") {
            effect.light = Some(args.radiance()?);
        } else if let Some(end) = args.duration(world)? {
            effect.ends = Some(end);
        } else {
            effect.changes.push(args.parse("a change")?);
        }
    }
    Ok(effect)
}

/// Reads `NAME|@N` into a position in the token's effects.
fn which_effect(
    token: TokenRef,
    args: &mut Args,
    prefer: impl Fn(&ActiveEffect) -> bool,
) -> Result<usize, Refusal> {
    let (word, effects) = (args.word("the effect")?, &token.get::<ActiveEffects>().0);
    let found = numbered_or(word, effects.len(), || {
        let named = (0..effects.len()).filter(|at| effects[*at].name == word.into());
        named.min_by_key(|at| (effects[*at].held, !prefer(&effects[*at])))
    });
    let at = found.ok_or_else(|| {
        let hint = did_you_mean(word, effects.iter().map(|effect| effect.name.as_str()));
        format!("{} has no effect \"{word}\"{hint}", token.name)
    })?;
    if effects[at].held {
        return Err(Refusal::NotNow(format!(
            "{} lasts exactly as long as {}'s work",
            effects[at].name, token.name
        )));
    }
    Ok(at)
}

/// Adds the effect, or puts it in place of another, and replies with any warnings about it.
fn put(token: TokenRef, effect: ActiveEffect, replacing: Option<usize>) -> Planned {
    Limit::CHANGES.check(effect.changes.len())?;
    if replacing.is_none() {
        Limit::EFFECTS.check(token.get::<ActiveEffects>().0.len() + 1)?;
    }
    let catalog = &token.rules().catalog;
    let warnings = lint::warnings(&effect, catalog, Some(&token.live_stats()));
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
        Reply::of_warnings(warnings)
    })
}

fn effect(world: &World, args: &mut Args) -> Planned {
    put(args.token(world)?, written_effect(world, args)?, None)
}

fn grant(world: &World, args: &mut Args) -> Planned {
    let token = args.token(world)?;
    let ready = world.resource::<Rules>().ready_effect(&args.name("the ready effect")?)?;
    let mut effect = ready.starting(world.resource::<Clock>().now());
    effect.ends = args.duration(world)?.or(effect.ends);
    put(token, effect, None)
}

fn rewrite(world: &World, args: &mut Args) -> Planned {
    let token = args.token(world)?;
    let at = which_effect(token, args, |_| true)?;
    let old = &token.get::<ActiveEffects>().0[at];
    let effect = ActiveEffect {
        disabled: old.disabled,
        img: old.img.clone(),
        ..written_effect(world, args)?
    };
    put(token, effect, Some(at))
}

fn uneffect(world: &World, args: &mut Args) -> Planned {
    let token = args.token(world)?;
    let (at, token) = (which_effect(token, args, |_| true)?, token.handle());
    change(move |world| {
        let effect = token.edit::<ActiveEffects>(world).0.remove(at);
        token.log(world, format_args!("loses {}", effect.name));
    })
}

#[derive(PartialEq)]
enum Power {
    On,
    Off,
}

fn switch(world: &World, args: &mut Args, to: Power) -> Planned {
    let (token, disabled) = (args.token(world)?, to == Power::Off);
    let (at, token) =
        (which_effect(token, args, |effect| effect.disabled != disabled)?, token.handle());
    change(move |world| token.edit::<ActiveEffects>(world).0[at].disabled = disabled)
}
