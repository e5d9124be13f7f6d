//! The command `party`, which says who is in it and how it travels.

use bevy::prelude::*;

use super::{
    PartyRef, apply_pace,
    commands::own_party,
    members,
    navigation::{self, Changed},
    party_mut, route,
};
use crate::{
    rules::{
        journey::{Party, Switches},
        names::with_article,
    },
    sim::command::{Access, Args, Planned, Refusal, Verb, change},
};

pub(super) const VERBS: &[Verb] = &[Verb {
    usage: "party FIELD VALUE",
    summary: "Sets pace, speed, navigator or fire. The GM also has join, leave, supplies, exhaustion, tell_lost and play_encounters.",
    access: Access::Anyone,
    plan: party,
}];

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

type Setter = fn(&World, &mut Args) -> Planned;

fn party(world: &World, args: &mut Args) -> Planned {
    let setters: [(&str, (Access, Setter)); 10] = [
        ("fire", (Access::Anyone, |world, args| switch(world, args, |it| &mut it.fire))),
        (
            "play_encounters",
            (Access::Gm, |world, args| switch(world, args, |it| &mut it.play_encounters)),
        ),
        ("pace", (Access::Anyone, pace)),
        ("speed", (Access::Anyone, speed)),
        ("navigator", (Access::Anyone, navigator)),
        ("join", (Access::Gm, members::join)),
        ("leave", (Access::Gm, members::leave)),
        ("supplies", (Access::Gm, |world, args| switch(world, args, |it| &mut it.supplies))),
        ("exhaustion", (Access::Gm, |world, args| switch(world, args, |it| &mut it.exhaustion))),
        ("tell_lost", (Access::Gm, |world, args| switch(world, args, |it| &mut it.tell_lost))),
    ];
    match args.choice("the field", setters)? {
        (Access::Gm, _) if !args.issuer.is_gm() => {
            Err(Refusal::Forbidden("only the GM can change that".into()))
        }
        (_, set) => set(world, args),
    }
}

fn pace(world: &World, args: &mut Args) -> Planned {
    let party = own_party(world, args)?;
    if party.seems_beset_to(args.issuer) {
        return Err(Refusal::NotNow("the party cannot change its pace with foes upon it".into()));
    }
    let rules = party.rules;
    let pace =
        rules.travel.pace(args.word("the pace")?).map_err(|error| error.to_string())?.id.clone();
    change(move |world| {
        party_mut(world).pace = pace;
        navigation::reconsider(world, Changed::Pace);
        apply_pace(world);
    })
}

fn speed(world: &World, args: &mut Args) -> Planned {
    let party = own_party(world, args)?;
    let speed =
        party.rules.travel.speed(args.word("the speed")?).map_err(|error| error.to_string())?;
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

fn navigator(world: &World, args: &mut Args) -> Planned {
    let id = members::read_member(own_party(world, args)?, args)?.id;
    change(move |world| party_mut(world).navigator = Some(id))
}

fn switch(world: &World, args: &mut Args, which: fn(&mut Switches) -> &mut bool) -> Planned {
    own_party(world, args)?;
    let is_on = args.switch()?;
    change(move |world| *which(&mut party_mut(world).switches) = is_on)
}
