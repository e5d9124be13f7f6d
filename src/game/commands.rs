//! Commands that read across subjects.

use bevy::prelude::*;
use serde_json::json;

use crate::{
    rules::effect::ActiveEffects,
    sim::{
        clock::{Clock, Upkeep},
        command::{Access, Args, Plan, Planned, Reply, Verb, Verbs},
        snapshot::State,
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "show TOKEN",
        summary: "Replies with the turn and the token's position, stats, effects and work.",
        access: Access::Owner,
        plan: show,
    },
    Verb {
        usage: "digest",
        summary: "Replies with a hash of the whole game, dice included, without the log.",
        access: Access::Gm,
        plan: digest,
    },
    Verb {
        usage: "help [COMMAND]",
        summary: "Lists the commands, or describes one.",
        access: Access::Anyone,
        plan: help,
    },
];

fn show(world: &World, args: &mut Args) -> Planned {
    let token = args.token(world)?;
    let (position, map) = (token.position(), token.map());
    let effects = token.get::<ActiveEffects>().0.iter();
    let effects: Vec<_> = effects.map(|effect| json!({ "name": effect.name, "disabled": effect.disabled, "ends": effect.ends })).collect();
    let reply = Reply::default()
        .with("turn", world.resource::<Clock>().now())
        .with("map", &map.id)
        .with("at", map.grid.cell(position.hex))
        .with("elevation", position.elevation)
        .with("stats", token.live_stats())
        .with("effects", effects)
        .with("asking", world.resource::<Upkeep>().halted.is_some());
    Ok(Plan::Answer(reply))
}

fn digest(world: &World, _: &mut Args) -> Planned {
    Ok(Plan::Answer(Reply::default().with("digest", State::of(world).digest().to_string())))
}

fn help(world: &World, args: &mut Args) -> Planned {
    let verbs = world.resource::<Verbs>();
    let lines = if args.is_empty() {
        verbs.0.iter().map(|verb| verb.usage).collect()
    } else {
        let verb = verbs.find(args.word("the command")?)?;
        vec![verb.usage, verb.summary]
    };
    Ok(Plan::Answer(Reply::default().with("help", lines)))
}
