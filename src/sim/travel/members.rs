//! Who is in the party, and keeping them in one place.

use std::mem::take;

use bevy::prelude::*;

use super::{lost, march, pace::remove_pace, road, route};
use crate::{
    rules::{
        journey::{Chart, Party},
        names::Ident,
        token::TokenId,
    },
    sim::{
        activity::lifecycle,
        clock::unsettle,
        command::{Planned, Refusal, change},
        party::{PartyRef, news::tell, party_mut},
        tokens::{TokenHandle, TokenRef},
    },
};

/// Where the GM places one member on the overland map, the whole party is, and knows it.
pub(super) fn keep_together(world: &mut World) {
    let party = PartyRef::of(world);
    let is_gone = |id: &TokenId| TokenRef::of(world, *id).is_none();
    let gone: Vec<TokenId> = party.state.members.iter().copied().filter(is_gone).collect();
    if !gone.is_empty() {
        let party = &mut *party_mut(world);
        gone.into_iter().for_each(|member| party.remove(member));
        if party.members.is_empty() {
            *party = Party::default().after(take(party));
            return unsettle(world);
        }
    }
    let party = PartyRef::of(world);
    let moved = party.present().map(TokenRef::position).find(|it| it.hex != party.hex);
    if let Some(position) = moved {
        lost::correct(world);
        march::move_to(world, position.hex);
        party_mut(world).progress = 0;
        route::replot(world);
    }
}

pub(super) fn join(world: &World, name: &Ident) -> Planned {
    let (token, party) = (TokenRef::named(world, name)?, PartyRef::find(world));
    if party.is_some_and(|party| party.has(token.id)) {
        return Err(Refusal::NotNow(format!("{} is in the party already", token.name)));
    }
    let mut position = token.position();
    match party {
        Some(party) if position.map == party.map => position.hex = party.hex,
        None if !token.map().is_overland() => {
            return Err(Refusal::NotNow(format!("{} is not on an overland map", token.name)));
        }
        _ => {}
    }
    let (text, token) = (format!("{} joins the party.", token.name), token.handle());
    change(move |world| {
        *token.edit(world) = position;
        if world.resource::<Party>().members.is_empty() {
            let party = &mut *party_mut(world);
            *party = Party::around(token.id, position).after(take(party));
        } else {
            road::halt(world);
            party_mut(world).members.push(token.id);
        }
        party_mut(world).apart.retain(|id| *id != token.id);
        let (id, map) = (PartyRef::of(world).map, PartyRef::of(world).overland().clone());
        token.edit::<Chart>(world).add_known(id, &map);
        tell(world, text);
    })
}

pub(super) fn leave(party: PartyRef, name: &Ident) -> Planned {
    let token = party.member(name)?;
    if party.members().count() == 1 {
        return Err(Refusal::NotNow("the party's last member cannot leave it".into()));
    }
    // Its own map is the true one.
    if party.astray.is_some() {
        return Err(Refusal::NotNow("the party is lost: place it on a hex first".into()));
    }
    let (is_marching, is_owned) = (party.is_marching, token.is_owned());
    let (text, token) = (format!("{} leaves the party.", token.name), token.handle());
    change(move |world| {
        tell(world, text);
        if is_marching {
            lifecycle::stop(world, token);
        }
        part_with(world, token);
        party_mut(world).apart.extend(is_owned.then_some(token.id));
    })
}

/// Takes a token out of the party, and the party's pace off the token.
pub(crate) fn part_with(world: &mut World, member: TokenHandle) {
    party_mut(world).remove(member.id);
    remove_pace(world, member);
}
