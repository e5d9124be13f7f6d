//! Commands that say who is in the party, how it travels, and who does what at night.

use bevy::prelude::*;

use super::{
    PartyRef, bearings,
    commands::own_party,
    crew,
    days::{self, Changed},
    edit, tell,
};
use crate::{
    rules::{
        activity::Activity,
        journey::{Chart, Duty, Footprint, Party, SHIFTS, Switches},
        map::{HexMap, MapId, Site},
        montage::Travel,
        token::{Position, TokenId},
    },
    sim::{
        activity::lifecycle,
        command::{Access, Args, Planned, Refusal, Verb, change},
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "party FIELD VALUE",
        summary: "Sets pace, speed, navigator or fire. The GM also has join, leave, supplies, exhaustion, tell_lost and play_encounters.",
        access: Access::Anyone,
        plan: party,
    },
    Verb {
        usage: "duty TOKEN SHIFT ACTIVITY [PARAMETER…]",
        summary: "Says what a member does in the first, second or third shift of each night.",
        access: Access::Owner,
        plan: duty,
    },
];

impl Party {
    /// A party of one, halted where that token stands.
    pub(crate) fn around(first: TokenId, Position { map, hex, .. }: Position) -> Self {
        Self {
            members: vec![first],
            map,
            hex,
            pace: Travel::DEFAULT_PACE.into(),
            speed: Travel::DEFAULT_SPEED.into(),
            switches: Switches { exhaustion: true, ..default() },
            trail: vec![Footprint { hex, believed: hex, is_corrected: true }],
            ..default()
        }
    }
}

impl Chart {
    /// Adds the sites that every traveller has heard of.
    pub(crate) fn add_known(&mut self, id: MapId, map: &HexMap) {
        map.sites.iter().filter(|site| site.known).map(Site::mark).for_each(|it| self.add(id, &it));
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
            Err(Refusal::NotNow(format!("nobody has a {boat}")))
        }
    }
}

type Order = fn(&World, &mut Args) -> Planned;

fn party(world: &World, args: &mut Args) -> Planned {
    let orders: [(&str, (Access, Order)); 10] = [
        ("fire", (Access::Anyone, |world, args| switch(world, args, |it| &mut it.fire))),
        (
            "play_encounters",
            (Access::Gm, |world, args| switch(world, args, |it| &mut it.play_encounters)),
        ),
        ("pace", (Access::Anyone, pace)),
        ("speed", (Access::Anyone, speed)),
        ("navigator", (Access::Anyone, navigator)),
        ("join", (Access::Gm, join)),
        ("leave", (Access::Gm, leave)),
        ("supplies", (Access::Gm, |world, args| switch(world, args, |it| &mut it.supplies))),
        ("exhaustion", (Access::Gm, |world, args| switch(world, args, |it| &mut it.exhaustion))),
        ("tell_lost", (Access::Gm, |world, args| switch(world, args, |it| &mut it.tell_lost))),
    ];
    match args.choice("the field", orders)? {
        (Access::Gm, _) if !args.issuer.is_gm() => {
            Err(Refusal::Forbidden("only the GM can change that".into()))
        }
        (_, order) => order(world, args),
    }
}

fn pace(world: &World, args: &mut Args) -> Planned {
    let party = own_party(world, args)?;
    if party.locale.is_some() && party.is_beset() {
        return Err(Refusal::NotNow("the party cannot change its pace with foes upon it".into()));
    }
    let rules = party.rules;
    let pace =
        rules.travel.pace(args.word("the pace")?).map_err(|error| error.to_string())?.id.clone();
    change(move |world| {
        edit(world).pace = pace;
        days::reconsider(world, Changed::Pace);
        crew::wear_pace(world);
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
        edit(world).speed = speed;
        if !world.resource::<Party>().route.is_empty() {
            bearings::replot(world);
        }
        days::reconsider(world, Changed::Way);
    })
}

fn member(party: PartyRef, args: &mut Args) -> Result<TokenId, Refusal> {
    let name = args.name("the token")?;
    let found = party.members().find(|member| *member.name == name);
    Ok(found.ok_or_else(|| format!("the party has no \"{name}\""))?.id)
}

fn navigator(world: &World, args: &mut Args) -> Planned {
    let id = member(own_party(world, args)?, args)?;
    change(move |world| edit(world).navigator = Some(id))
}

fn join(world: &World, args: &mut Args) -> Planned {
    let (token, party) = (args.token(world)?, PartyRef::find(world));
    if party.is_some_and(|party| party.state.members.contains(&token.id)) {
        return Err(Refusal::NotNow(format!("{} is in the party already", token.name)));
    }
    let mut position = token.position();
    match party {
        Some(party) if position.map == party.map => position.hex = party.hex,
        None if !token.map().grid.scale.is_overland() => {
            return Err(Refusal::NotNow(format!("{} is not on an overland map", token.name)));
        }
        _ => {}
    }
    let (text, token) = (format!("{} joins the party.", token.name), token.handle());
    change(move |world| {
        *token.edit(world) = position;
        if world.resource::<Party>().members.is_empty() {
            *edit(world) = Party::around(token.id, position);
        } else {
            crew::halt(world);
            edit(world).members.push(token.id);
        }
        let (id, map) = (PartyRef::of(world).map, PartyRef::of(world).overland().clone());
        token.edit::<Chart>(world).add_known(id, &map);
        tell(world, text);
    })
}

fn leave(world: &World, args: &mut Args) -> Planned {
    let party = own_party(world, args)?;
    let id = member(party, args)?;
    let Some(token) =
        party.members().find(|it| it.id == id).filter(|_| party.members().count() > 1)
    else {
        return Err(Refusal::NotNow("the party's last member cannot leave it".into()));
    };
    let is_marching = party.is_marching;
    let (text, token) = (format!("{} leaves the party.", token.name), token.handle());
    change(move |world| {
        tell(world, text);
        if is_marching {
            lifecycle::stop(world, token);
        }
        edit(world).members.retain(|member| *member != id);
        edit(world).duties.remove(&id);
    })
}

fn switch(world: &World, args: &mut Args, which: fn(&mut Switches) -> &mut bool) -> Planned {
    own_party(world, args)?;
    let is_on = args.switch()?;
    change(move |world| *which(&mut edit(world).switches) = is_on)
}

fn duty(world: &World, args: &mut Args) -> Planned {
    let party = own_party(world, args)?;
    let (id, shift) = (member(party, args)?, args.ordinal("the shift")? - 1);
    if shift >= SHIFTS {
        return Err(format!("the night has {SHIFTS} shifts").into());
    }
    let words: Vec<String> = std::iter::from_fn(|| args.word("").ok().map(str::to_owned)).collect();
    let token =
        party.members().find(|it| it.id == id).ok_or_else(|| args.malformed("no such token"))?;
    let Activity { id: activity, params, .. } = Activity::meant_by(token, &words)?;
    if activity == party.rules.journey.activity || params.placement.is_some() {
        return Err(format!("{activity} cannot be done in camp").into());
    }
    let is_now = party.shift == Some(shift)
        && party
            .duty(id, shift)
            .zip(token.try_get::<Activity>())
            .is_some_and(|(old, work)| old.activity == work.id)
        && lifecycle::check_free(token, None).is_ok();
    let token = token.handle();
    change(move |world| {
        edit(world).duties.entry(id).or_default()[shift] = Some(Duty { activity, params });
        if is_now {
            lifecycle::set_aside(world, token);
            edit(world).shift = None;
        }
    })
}
