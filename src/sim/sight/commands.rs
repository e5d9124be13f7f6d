//! Commands that ask about sight.

use bevy::prelude::*;
use serde::Serialize;

use super::{Fog, FogState, explain};
use crate::{
    rules::{
        hex::Cell,
        names::{Ident, did_you_mean},
        sight::{Reason, Sight, Verdict},
        viewer::Viewer,
    },
    sim::{
        command::{Planned, answer, commands},
        maps::{Maps, map_or},
        party::PartyRef,
        tokens::TokenRef,
    },
};

commands! {
    /// Replies with the stored flag, the reason and the explanation.
    AskSight: Gm, "sight OBSERVER TARGET" => sight { observer: Ident = token(), target: Ident = token() }
    /// Replies with in_view, remembered or unexplored.
    AskFog: Owner(token), "fog TOKEN [on MAP] COL,ROW" => fog {
        token: Ident = token(),
        map: Option<Ident> = on_map(),
        at: Cell = cell(),
    }
}

#[derive(Serialize)]
struct SightReply {
    sight: Sight,
    reason: Reason,
    explanation: String,
    image: Option<String>,
}

#[derive(Serialize)]
struct FogReply {
    fog: FogState,
}

fn sight(AskSight { observer, target }: AskSight, world: &World, _: &Viewer) -> Planned {
    let (observer, target) = (TokenRef::named(world, observer)?, TokenRef::named(world, target)?);
    let sight = if observer.id == target.id { Sight::Seen } else { observer.sight_of(target) };
    let why = explain(observer, target);
    let (explanation, Verdict { reason, image, .. }) = (why.to_string(), why.verdict);
    answer(SightReply { sight, reason, explanation, image })
}

fn fog(AskFog { token, map, at }: AskFog, world: &World, issuer: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    if let Some(name) = map.as_ref().filter(|_| !issuer.is_gm()) {
        let known = world.resource::<Maps>().iter().filter(|(id, _)| issuer.knows_map(world, *id));
        let known = Vec::from_iter(known.map(|(_, map)| map.id.as_str()));
        if !known.iter().any(|known| name.is(known)) {
            return Err(
                format!("unknown map \"{name}\"{}", did_you_mean(name.as_str(), known)).into()
            );
        }
    }
    let (map, shown) = map_or(world, map, token.position().map)?;
    let hex = shown.grid.locate(at)?;
    let fog = token.get::<Fog>();
    // A player is told of the party's map, which is wrong while it is lost.
    let party = PartyRef::find(world).filter(|party| party.has(token.id) && party.map == map);
    let state = match party.filter(|_| !issuer.is_gm()) {
        None => fog.state(map, hex),
        Some(party) if !party.known_tiles().get(hex).is_known() => FogState::Unexplored,
        Some(party) if party.is_told_lost() => FogState::Remembered,
        Some(party) => fog.state(map, hex - party.error()).max(FogState::Remembered),
    };
    answer(FogReply { fog: state })
}
