//! The command `party`, which says who is in it and how it travels.

use bevy::prelude::*;

use super::{
    apply_pace, members,
    navigation::{self, Changed},
    route,
};
use crate::{
    rules::{
        journey::{Party, Switches},
        names::{Ident, with_article},
        viewer::Viewer,
    },
    sim::{
        command::{Planned, Refusal, change, choices, commands},
        party::{PartyRef, own_party, party_mut},
    },
};

commands! {
    /// Sets pace, speed, navigator or fire. The GM also has join, leave, supplies, exhaustion,
    /// tell_lost and play_encounters.
    SetParty: Anyone, "party FIELD VALUE" => set { field: PartyField = PartyField::syntax() }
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
    }
}

impl PartyRef<'_> {
    /// Refuses to go afloat with no boat.
    pub(super) fn check_afloat(self) -> Result<(), Refusal> {
        if self.speed()?.afloat { self.check_boat() } else { Ok(()) }
    }

    fn check_boat(self) -> Result<(), Refusal> {
        let boat = &self.rules.journey.boat;
        if self.stock(boat) > 0 {
            Ok(())
        } else {
            Err(Refusal::NotNow(format!("nobody has {}", with_article(boat.as_str()))))
        }
    }
}

fn set(SetParty { field }: SetParty, world: &World, issuer: &Viewer) -> Planned {
    let party = || own_party(world, issuer);
    let switch = |which: fn(&mut Switches) -> &mut bool, is_on| {
        party()?;
        change(move |world| *which(&mut party_mut(world).switches) = is_on)
    };
    match field {
        PartyField::Fire(is_on) => switch(|it| &mut it.fire, is_on),
        PartyField::Pace(name) => pace(party()?, &name, issuer),
        PartyField::Speed(name) => speed(party()?, &name),
        PartyField::Navigator(name) => {
            let id = party()?.member(&name)?.id;
            change(move |world| party_mut(world).navigator = Some(id))
        }
        _ if !issuer.is_gm() => Err(Refusal::Forbidden("only the GM can change that".into())),
        PartyField::Join(name) => members::join(world, &name),
        PartyField::Leave(name) => members::leave(party()?, &name),
        PartyField::PlayEncounters(is_on) => switch(|it| &mut it.play_encounters, is_on),
        PartyField::Supplies(is_on) => switch(|it| &mut it.supplies, is_on),
        PartyField::Exhaustion(is_on) => switch(|it| &mut it.exhaustion, is_on),
        PartyField::TellLost(is_on) => switch(|it| &mut it.tell_lost, is_on),
    }
}

fn pace(party: PartyRef, name: &str, issuer: &Viewer) -> Planned {
    if party.seems_beset_to(issuer) {
        return Err(Refusal::NotNow("the party cannot change its pace with foes upon it".into()));
    }
    let pace = party.rules.travel.pace(name).map_err(|error| error.to_string())?.id.clone();
    change(move |world| {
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
        return change(|_| ());
    }
    let speed = speed.id.clone();
    change(move |world| {
        let before = PartyRef::of(world).ground_a_hex();
        party_mut(world).speed = speed;
        let party = PartyRef::of(world);
        party_mut(world).progress = party.progress.saturating_mul(party.ground_a_hex()) / before;
        if !world.resource::<Party>().route.is_empty() {
            route::replot(world);
        }
        navigation::reconsider(world, Changed::Way);
    })
}
