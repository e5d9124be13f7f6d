//! The command that removes a map, and all that points at it.

use std::mem::take;

use bevy::prelude::*;

use super::{checks::check_no_encounter, resize::keep_work};
use crate::{
    rules::{MapId, journey::Party},
    sim::{
        command::{Access::Gm, Args, Planned, Refusal, Verb, change},
        maps::Maps,
        snapshot::State,
        tokens::TokenRef,
        travel::PartyRef,
    },
};

pub(super) const VERBS: &[Verb] = &[Verb {
    usage: "unmap MAP",
    summary: "Removes a map that has no token on it.",
    access: Gm,
    plan: remove,
}];

fn remove(world: &World, args: &mut Args) -> Planned {
    let (id, _) = args.map(world)?;
    check_no_encounter(world)?;
    let party = PartyRef::find(world);
    let is_partys = party.is_some_and(|it| it.map == id || it.locale.iter().any(|it| it.map == id));
    let why = match TokenRef::all(world).find(|token| token.position().map == id) {
        _ if world.resource::<Maps>().0.len() == 1 => Some("a game needs one map at least".into()),
        Some(token) => Some(format!("{} is on that map", token.name)),
        None => is_partys.then(|| "it is the party's map".into()),
    };
    why.map_or(Ok(()), |why| Err(Refusal::NotNow(why)))?;
    change(move |world| {
        let mut state = State::of(world);
        forget(&mut state, id);
        state.restore(world);
    })
}

/// Removes a map that nobody is on, and renumbers those after it.
fn forget(state: &mut State, gone: MapId) {
    // Renumbers a map, and says whether it is another than the one that is gone.
    let stays = |map: &mut MapId| {
        let is_other = *map != gone;
        map.0 -= u16::from(*map > gone);
        is_other
    };
    let name = state.maps.0.remove(gone.0.into()).id;
    for site in state.maps.sites_mut() {
        site.inside.take_if(|(inside, _)| *inside == name);
    }
    if state.party.map == gone {
        (state.party.map, state.party.trail) = default();
    }
    let Party { map, locale, .. } = &mut state.party;
    for map in locale.iter_mut().map(|locale| &mut locale.map).chain([map]) {
        stays(map);
    }
    for token in &mut state.tokens {
        stays(&mut token.position.map);
        let memories = take(&mut token.memory).into_iter();
        token.memory =
            memories.filter_map(|(mut map, it)| stays(&mut map).then_some((map, it))).collect();
        token.chart.0.retain_mut(|(map, _)| stays(map));
        keep_work(token, |work| work.params.placement.as_mut().is_none_or(|it| stays(&mut it.map)));
    }
}
