//! Commands that ask about sight.

use bevy::prelude::*;

use super::{Fog, FogState, SightFlags, explain};
use crate::{
    rules::sight::Sight,
    sim::{
        command::{Access, Args, Plan, Planned, Reply, Verb},
        travel::PartyRef,
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "sight OBSERVER TARGET",
        summary: "Replies with the stored flag, the reason and the explanation.",
        access: Access::Gm,
        plan: sight,
    },
    Verb {
        usage: "fog TOKEN [on MAP] COL,ROW",
        summary: "Replies with in_view, remembered or unexplored.",
        access: Access::Owner,
        plan: fog,
    },
];

fn sight(world: &World, args: &mut Args) -> Planned {
    let (observer, target) = (args.token(world)?, args.token(world)?);
    let stored = if observer.id == target.id {
        Sight::Seen
    } else {
        observer.get::<SightFlags>().sight(target.id)
    };
    let explanation = explain(observer, target);
    let reply = Reply::default().with("sight", stored).with("reason", explanation.verdict.reason);
    Ok(Plan::Answer(
        reply.with("explanation", explanation.to_string()).with("image", explanation.verdict.image),
    ))
}

fn fog(world: &World, args: &mut Args) -> Planned {
    let token = args.token(world)?;
    let (map, shown) = args.on_known_map_or(world, token.position().map)?;
    let hex = args.hex(shown.grid)?;
    let fog = token.get::<Fog>();
    // A player is told of the party's map, which is wrong while it is lost.
    let party = PartyRef::find(world).filter(|party| party.has(token.id) && party.map == map);
    let state = match party.filter(|_| !args.issuer.is_gm()) {
        None => fog.state(map, hex),
        Some(party) if !party.known_tiles().get(hex).is_known() => FogState::Unexplored,
        Some(party) if party.is_told_lost() => FogState::Remembered,
        Some(party) => fog.state(map, hex - party.error()).max(FogState::Remembered),
    };
    Ok(Plan::Answer(Reply::default().with("fog", state)))
}
