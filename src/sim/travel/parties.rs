//! Several parties: splitting one, meeting another, sharing maps and merging.

use std::mem::take;

use bevy::prelude::*;
use itertools::Itertools;

use super::{apply_pace, navigation, road};
use crate::rules::journey::Footprint;
use crate::rules::map::key::Discoveries;
use crate::rules::names::listed;
use crate::sim::clock::{unsettle, waits_for_ruling};
use crate::sim::log::quietly;
use crate::sim::party::news::{ask, note, note_company};
use crate::sim::party::{PartyRef, as_party, party_mut};
use crate::sim::prelude::*;

fn check_free(world: &World, name: &Ident, own: Option<PartyId>) -> Result<(), Refusal> {
    Party::check_name(name)?;
    match PartyRef::all(world).find(|it| it.name == *name && Some(it.id) != own) {
        Some(_) => invalid(format!("there is already a party \"{name}\"")),
        None => Ok(()),
    }
}

pub(super) fn rename(party: PartyRef, name: Ident) -> Planned {
    check_free(party.world, &name, Some(party.id))?;
    party.change(|world| party_mut(world).name = name)
}

/// Refuses to change who is with a party in the middle of something.
fn check_at_ease(party: PartyRef) -> Result<(), Refusal> {
    match party.visit {
        Some(_) => not_now("the party must come back to the overland map first"),
        None if waits_for_ruling(party.world) || !party.rulings.is_empty() => {
            not_now("a roll waits for the GM")
        }
        None => Ok(()),
    }
}

pub(super) fn split(party: PartyRef, name: Ident, names: &[Ident], issuer: &Viewer) -> Planned {
    let leavers: Vec<_> =
        names.iter().unique_by(|it| it.key()).map(|name| party.member(name)).try_collect()?;
    if let Some(other) = leavers.iter().find(|it| issuer.must_leave_alone(**it)) {
        return forbidden(format!("{} is for its own player to send off", other.name));
    } else if leavers.len() == party.state.members.len() {
        return not_now("someone must stay in the party");
    }
    check_at_ease(party)?;
    party.check_present()?;
    check_free(party.world, &name, None)?;
    // A party that is formed again goes on with its own days.
    let all = &party.world.resource::<Parties>().all;
    let id = PartyId(
        all.iter().position(|it| it.members.is_empty() && it.name == name).unwrap_or(all.len()),
    );
    Limit::PARTIES.check(id.0 + 1)?;
    let who = listed(&Vec::from_iter(leavers.iter().map(|it| it.name.as_str())));
    let text = format!("{who} {} off as {name}.", if leavers.len() == 1 { "goes" } else { "go" });
    let members = Vec::from_iter(leavers.iter().map(|it| it.id));
    party.change(move |world| {
        quietly(world, road::halt);
        note(world, text);
        let new = party_mut(world).hive_off(name, members);
        let all = &mut world.resource_mut::<Parties>().into_inner().all;
        match all.get_mut(id.0) {
            Some(old) => *old = Party { past: take(&mut old.past), ..new },
            None => all.push(new),
        }
        note_company(world);
    })
}

impl Party {
    /// Takes members out as a party of their own, which knows and believes what this one does.
    fn hive_off(&mut self, name: Ident, members: Vec<TokenId>) -> Self {
        let Self {
            map,
            hex,
            switches,
            is_in_the_wild,
            is_hampered,
            gm_first,
            gossiped,
            days_marched,
            ..
        } = *self;
        let is_theirs = |id: &TokenId| members.contains(id);
        let here =
            Footprint { hex, believed: self.believed(), is_corrected: self.astray.is_none() };
        let new = Self {
            navigator: self.navigator.filter(is_theirs),
            duties: self.duties.extract_if(.., |id, _| is_theirs(id)).collect(),
            slept: self.slept.extract_if(.., |id, _| is_theirs(id)).collect(),
            pace: self.pace.clone(),
            speed: self.speed.clone(),
            astray: self.astray.clone(),
            heard: self.heard.clone(),
            glimpses: self.glimpses.clone(),
            trail: [here].into_iter().collect(),
            name,
            members,
            map,
            hex,
            switches,
            is_in_the_wild,
            is_hampered,
            gm_first,
            gossiped,
            days_marched,
            ..default()
        };
        new.members.iter().for_each(|member| self.remove(*member));
        new
    }
}

/// The same words whether or not there is such a party elsewhere.
fn neighbour<'w>(party: PartyRef<'w>, name: &Ident) -> Result<PartyRef<'w>, Refusal> {
    check_at_ease(party)?;
    let found = party.neighbours().find(|it| it.is_called(name));
    found.ok_or_else(|| Refusal::NotNow(format!("no other party called \"{name}\" is in this hex")))
}

/// The later of the two joins the earlier, whichever of them asks.
pub(super) fn merge(party: PartyRef, name: &Ident, issuer: &Viewer) -> Planned {
    let other = neighbour(party, name)?;
    check_at_ease(other)?;
    other.check_others_free(issuer)?;
    let (kept, joining) = if party.id < other.id { (party, other) } else { (other, party) };
    let (id, text) =
        (joining.id, format!("{} and {} are one party again.", kept.label(), joining.label()));
    let knows_the_way = kept.astray.is_some() && joining.astray.is_none();
    kept.change(move |world| {
        let gone = as_party(world, id, |world| {
            quietly(world, road::halt);
            road::end_travel(world);
            navigation::correct(world);
            let gone = PartyRef::of(world).state.clone();
            party_mut(world).disband();
            party_mut(world).apart.clear();
            gone
        });
        quietly(world, road::halt);
        let party = &mut *party_mut(world);
        party.members.extend(gone.members);
        party.apart.extend(gone.apart);
        party.duties.extend(gone.duties);
        party.slept.extend(gone.slept);
        party.heard = take(&mut party.heard)
            .into_iter()
            .chain(gone.heard)
            .unique_by(|it| it.name.key())
            .collect();
        party.asking.retain(|reason| reason.cause != Cause::Discovery);
        party.is_in_the_wild |= gone.is_in_the_wild;
        party.days_marched = party.days_marched.max(gone.days_marched);
        note(world, text);
        if knows_the_way {
            navigation::find(world, "The others know the way.", "");
            party_mut(world).asking.retain(|reason| reason.cause != Cause::Found);
        }
        pool_finds(
            world,
            &PartyRef::of(world).member_handles(),
            &PartyRef::of(world).member_handles(),
        );
        apply_pace(world);
    })
}

/// Gives another party a copy of this one's map, as it was drawn. What they have drawn themselves stays.
pub(super) fn share(party: PartyRef, name: &Ident, _: &Viewer) -> Planned {
    let other = neighbour(party, name)?;
    let (own, map) = (other.known_tiles(), party.map);
    let tiles = party.known_tiles();
    let tiles = Vec::from_iter(
        tiles.iter().filter(|(hex, tile)| tile.is_known() && !own.get(*hex).is_known()),
    );
    let known = other.marks();
    let marks = Vec::from_iter(
        party.marks().into_iter().filter(|it| known.iter().all(|own| own.name != it.name)),
    );
    let (givers, takers, heard) =
        (party.member_handles(), other.member_handles(), party.heard.clone());
    let (id, text) = (other.id, format!("{} copies a map from {}.", other.label(), party.label()));
    party.change(move |world| {
        for taker in &takers {
            // With no revision, it gives way to whatever they see for themselves.
            tiles.iter().for_each(|(hex, tile)| {
                taker.remember(world, map, *hex, Tile { revision: 0, ..*tile })
            });
            marks.iter().for_each(|mark| taker.edit::<Chart>(world).add(map, mark));
        }
        pool_finds(world, &givers, &takers);
        note(world, &text);
        as_party(world, id, |world| {
            let party = &mut *party_mut(world);
            party.heard = take(&mut party.heard)
                .into_iter()
                .chain(heard)
                .unique_by(|it| it.name.key())
                .collect();
            if let Some(astray) = &mut party.astray {
                tiles.iter().for_each(|(hex, tile)| astray.tiles.set(*hex, *tile));
                astray.marks.extend(marks);
            }
            note(world, text);
        });
        unsettle(world);
    })
}

/// Tells some tokens the texts of the entries that others have found.
fn pool_finds(world: &mut World, givers: &[TokenHandle], takers: &[TokenHandle]) {
    let found =
        Vec::from_iter(givers.iter().flat_map(|it| it.read(world).get::<Discoveries>().0.to_vec()));
    for (taker, new) in takers.iter().cartesian_product(&found) {
        if !taker.read(world).get::<Discoveries>().0.iter().any(|own| own.site == new.site) {
            taker.edit::<Discoveries>(world).0.push(new.clone());
        }
    }
}

/// Tells the party in hand, and any other in its hex, that they have met.
pub(super) fn greet(world: &mut World) {
    let party = PartyRef::of(world);
    let names = |party: PartyRef| {
        let shown = party.members().filter(|it| !it.is_gm_hidden());
        format!("The party meets {}.", listed(&Vec::from_iter(shown.map(|it| it.name.as_str()))))
    };
    // Two that are going the same way together have not just met.
    let is_alongside =
        |other: &PartyRef| other.is_marching && other.route.first() == party.route.first();
    let greetings = party
        .neighbours()
        .filter(|it| !is_alongside(it))
        .flat_map(|other| [(party.id, names(other)), (other.id, names(party))]);
    for (id, text) in Vec::from_iter(greetings) {
        as_party(world, id, |world| {
            note(world, &text);
            if PartyRef::of(world).is_marching {
                ask(world, Cause::Discovery, text);
            }
        });
    }
}
