//! Who is in the party and how it travels: the command `party`, and keeping the members in one
//! place.

use std::mem::take;

use bevy::prelude::*;

use super::fitness::remove_pace;
use super::navigation::Changed;
use super::{apply_pace, key, march, navigation, parties, road, route};
use crate::rules::inventory::Item;
use crate::rules::journey::Switches;
use crate::rules::journey::load::CarrierKind;
use crate::rules::names::with_article;
use crate::sim::activity::lifecycle;
use crate::sim::clock::unsettle;
use crate::sim::party::news::tell;
use crate::sim::party::{PartyRef, as_party, own_party, party_mut};
use crate::sim::prelude::*;

/// Where the GM places one member on the overland map, the whole party is, and knows it.
pub(super) fn keep_together(world: &mut World) {
    let party = PartyRef::of(world);
    let is_gone = |id: &TokenId| TokenRef::of(world, *id).is_none();
    let gone: Vec<TokenId> = party.state.members.iter().copied().filter(is_gone).collect();
    if !gone.is_empty() {
        let party = &mut *party_mut(world);
        gone.into_iter().for_each(|member| party.remove(member));
        if party.members.is_empty() {
            party.disband();
            return unsettle(world);
        }
    }
    let party = PartyRef::of(world);
    let moved = party.present().map(TokenRef::hex).find(|hex| *hex != party.hex);
    if let Some(hex) = moved {
        put_at(world, hex);
        key::look_about(world);
    }
}

fn put_at(world: &mut World, hex: Hex) {
    navigation::correct(world);
    march::move_to(world, hex);
    party_mut(world).progress = 0;
    route::replot(world);
}

fn place(party: PartyRef, at: Cell) -> Planned {
    let hex = party.overland().grid.locate(at)?;
    if party.visit.is_some() {
        return not_now("the party must come back to the overland map first");
    }
    party.change(move |world| {
        put_at(world, hex);
        tell(world, format!("The party is now at {}.", march::place_name(PartyRef::of(world))));
        march::look_around(world);
    })
}

fn join(party: PartyRef, name: &Ident) -> Planned {
    let (token, id) = (TokenRef::named(party.world, name)?, party.id);
    if let Some(own) = PartyRef::with(token) {
        let whose = if own.name.is_empty() { "the party" } else { own.label() };
        return not_now(format!("{} is in {whose} already", token.name));
    }
    let party = Some(party).filter(|it| !it.state.members.is_empty());
    let mut position = token.position();
    match party {
        Some(party) if position.map == party.map => position.hex = party.hex,
        None if !token.map().is_overland() => {
            return not_now(format!("{} is not on an overland map", token.name));
        }
        _ => {}
    }
    let (text, token) = (format!("{} joins the party.", token.name), token.handle());
    change(move |world| {
        as_party(world, id, |world| {
            *token.edit(world) = position;
            if PartyRef::find(world).is_none() {
                let party = &mut *party_mut(world);
                *party = Party::around(token.id, position).after(take(party));
            } else {
                road::halt(world);
                party_mut(world).members.push(token.id);
            }
            world
                .resource_mut::<Parties>()
                .all
                .iter_mut()
                .for_each(|it| it.apart.retain(|id| *id != token.id));
            let (id, map) = (PartyRef::of(world).map, PartyRef::of(world).overland().clone());
            token.edit::<Chart>(world).add_known(id, &map);
            tell(world, text);
        })
    })
}

fn leave(party: PartyRef, name: &Ident) -> Planned {
    let token = party.member(name)?;
    if party.members().count() == 1 {
        return not_now("the party's last member cannot leave it");
    }
    // Its own map is the true one.
    if party.astray.is_some() {
        return not_now("the party is lost: place it on a hex first");
    }
    let (is_marching, is_owned) = (party.is_marching, token.is_owned());
    let (text, token) = (format!("{} leaves the party.", token.name), token.handle());
    party.change(move |world| {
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

commands! {
    /// Sets pace, speed, navigator or fire; with heed stops again for what was ignored; or has split,
    /// merge or share. The GM also has name, at, join, leave, supplies, exhaustion, tell_lost,
    /// play_encounters, reactions, load and gm_first.
    SetParty: Anyone, "party [with PARTY] FIELD [VALUE]" => set(with) { field: PartyField = PartyField::syntax() }
}

choices! {
    /// Something about the party, with its new value.
    PartyField: "the field" {
        "fire" => Fire(bool = switch()),
        "play_encounters" => PlayEncounters(bool = switch()),
        "pace" => Pace(String = word("the pace")),
        "speed" => Speed(String = word("the speed")),
        "navigator" => Navigator(Ident = name("the token")),
        "join" => Join(Ident = token()),
        "leave" => Leave(Ident = name("the token")),
        "supplies" => Supplies(bool = switch()),
        "exhaustion" => Exhaustion(bool = switch()),
        "tell_lost" => TellLost(bool = switch()),
        "gm_first" => GmFirst(bool = switch()),
        "at" => At(Cell = cell()),
        "heed" => Heed,
        "reactions" => Reactions(bool = switch()),
"load" => Load(bool = switch()),
        "name" => Name(Ident = name("the name")),
        "split" => Split((Ident, Vec<Ident>) = name("the new party").and(name("the token").repeated(1, |_| true))),
        "merge" => Merge(Ident = name("the party")),
        "share" => Share(Ident = name("the party")),
    }
}

impl PartyRef<'_> {
    /// Refuses to go afloat with no boat, or anywhere with more than can be moved.
    pub(super) fn check_can_move(self) -> Result<(), Refusal> {
        let speed = self.speed()?;
        if speed.afloat {
            self.check_boat()?;
        }
        let gaits = self.burden(speed).gaits.into_iter().zip(self.standing());
        match gaits.filter(|(gait, _)| gait.feet == 0 && gait.unladen > 0).map(|(_, it)| it).next()
        {
            Some(_) if speed.afloat => {
                not_now("the boats cannot take everyone, with all that they carry")
            }
            Some(member) => not_now(format!("{} carries too much to move", member.name)),
            None => Ok(()),
        }
    }

    fn check_boat(self) -> Result<(), Refusal> {
        let boat = &self.rules.journey.boat;
        let is_boat =
            |item: &&Item| item.carrier.as_ref().is_some_and(|it| it.kind == CarrierKind::Boat);
        let others = self.rules.items.iter().filter(is_boat).map(|item| &item.id);
        if others.chain([boat]).all(|item| self.stock(item) == 0) {
            return not_now(format!("nobody has {}", with_article(boat.as_str())));
        }
        Ok(())
    }
}

fn set(
    SetParty { field }: SetParty,
    world: &World,
    issuer: &Viewer,
    with: Option<&Ident>,
) -> Planned {
    let party = || own_party(world, issuer, with);
    let switch = |which: fn(&mut Switches) -> &mut bool, is_on| {
        party()?.change(move |world| *which(&mut party_mut(world).switches) = is_on)
    };
    match field {
        PartyField::Fire(is_on) => switch(|it| &mut it.fire, is_on),
        PartyField::Pace(name) => pace(party()?, &name, issuer),
        PartyField::Speed(name) => speed(party()?, &name),
        PartyField::Navigator(name) => {
            let id = party()?.member(&name)?.id;
            party()?.change(move |world| party_mut(world).navigator = Some(id))
        }
        PartyField::Heed => party()?.change(|world| party_mut(world).muted.clear()),
        PartyField::Split((name, members)) => parties::split(party()?, name, &members, issuer),
        PartyField::Merge(name) => parties::merge(party()?, &name, issuer),
        PartyField::Share(name) => parties::share(party()?, &name, issuer),
        _ if !issuer.is_gm() => forbidden("only the GM can change that"),
        PartyField::At(cell) => place(party()?, cell),
        PartyField::GmFirst(is_on) => party()?.change(move |world| {
            world.resource_mut::<Parties>().all.iter_mut().for_each(|it| it.gm_first = is_on)
        }),
        PartyField::Name(name) => parties::rename(party()?, name),
        PartyField::Join(name) if with.is_none() => join(PartyRef::of(world), &name),
        PartyField::Join(name) => join(party()?, &name),
        PartyField::Reactions(is_on) => switch(|it| &mut it.reactions, is_on),
        PartyField::Load(is_on) => {
            party()?.change(move |world| party_mut(world).switches.load = Some(is_on))
        }
        PartyField::Leave(name) => leave(party()?, &name),
        PartyField::PlayEncounters(is_on) => switch(|it| &mut it.play_encounters, is_on),
        PartyField::Supplies(is_on) => switch(|it| &mut it.supplies, is_on),
        PartyField::Exhaustion(is_on) => switch(|it| &mut it.exhaustion, is_on),
        PartyField::TellLost(is_on) => switch(|it| &mut it.tell_lost, is_on),
    }
}

fn pace(party: PartyRef, name: &str, issuer: &Viewer) -> Planned {
    if party.seems_beset_to(issuer) {
        return not_now("the party cannot change its pace with foes upon it");
    }
    let pace = party.rules.travel.pace(name).map_err(|error| error.to_string())?.id.clone();
    party.change(move |world| {
        party_mut(world).pace = pace;
        navigation::reconsider(world, Changed::Pace);
        apply_pace(world);
    })
}

fn speed(party: PartyRef, name: &str) -> Planned {
    let speed = party.rules.travel.speed(name).map_err(|error| error.to_string())?;
    if speed.afloat {
        party.check_boat()?;
    }
    if speed.id == party.state.speed {
        return party.change(|_| ());
    }
    let speed = speed.id.clone();
    party.change(move |world| {
        let before = PartyRef::of(world).ground_a_hex();
        party_mut(world).speed = speed;
        let party = PartyRef::of(world);
        party_mut(world).progress = party.progress.saturating_mul(party.ground_a_hex()) / before;
        if !PartyRef::of(world).state.route.is_empty() {
            route::replot(world);
        }
        navigation::reconsider(world, Changed::Way);
    })
}
