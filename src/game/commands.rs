//! Commands that read across subjects.

use bevy::prelude::*;
use serde_json::{Map, Value, json};

use crate::{
    rules::{
        activity::{Activity, Backlog},
        creature::Mind,
        effect::ActiveEffects,
        inventory::Inventory,
    },
    sim::{
        activity::{Job, questions::Question},
        clock::{Clock, Upkeep},
        command::{Access, Args, Plan, Planned, Reply, Verb, Verbs},
        maps::Maps,
        snapshot::State,
        tokens::TokenRef,
        travel::PartyRef,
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
    let effects =
        effects.map(|it| json!({"name": it.name, "disabled": it.disabled, "ends": it.ends}));
    let believed = PartyRef::around(token).filter(|_| !args.issuer.is_gm());
    let stacks = token.get::<Inventory>().iter();
    let inventory: Map<_, _> =
        stacks.map(|(_, it)| (it.item.to_string(), it.count.into())).collect();
    let backlog: Vec<_> = token.get::<Backlog>().iter().map(|work| describe(token, work)).collect();
    let reply = Reply::default()
        .with("turn", world.resource::<Clock>().now())
        .with("map", &map.id)
        .with("at", map.grid.cell(believed.map_or(position.hex, |party| party.believed())))
        .with("elevation", position.elevation)
        .with("stats", token.live_stats())
        .with("effects", Vec::from_iter(effects))
        .with("inventory", inventory)
        .with("activity", token.try_get().map(|work| describe(token, work)))
        .with("backlog", backlog)
        .with("asking", world.resource::<Upkeep>().halted.is_some())
        .with("question", Question::of(token));
    let mind = token.try_get::<Mind>().map(|mind| {
        let belief = mind.belief.map(|it| map.grid.cell(it.hex));
        json!({ "behaviour": mind.behaviour, "mood": mind.mood, "belief": belief })
    });
    Ok(Plan::Answer(mind.into_iter().fold(reply, |reply, mind| reply.with("mind", mind))))
}

fn describe(token: TokenRef, work: &Activity) -> Value {
    let (job, params) = (Job::new(token, work).ok(), &work.params);
    let maps = token.world.resource::<Maps>();
    json!({
        "id": work.id,
        "moves_left": work.moves_left,
        "turns_left": job.and_then(Job::time_left),
        "stalled": job.and_then(Job::stall),
        "index": params.index,
        "slot": params.slot,
        "name": params.name,
        "numbers": params.numbers,
        "strings": params.strings,
        "at": params.placement.map(|place| maps.get(place.map).grid.cell(place.hex)),
    })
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

impl Reply {
    /// It is empty if there are none.
    pub(super) fn of_warnings(warnings: Vec<String>) -> Self {
        if warnings.is_empty() {
            Self::default()
        } else {
            Self::default().with("warnings", warnings)
        }
    }
}
