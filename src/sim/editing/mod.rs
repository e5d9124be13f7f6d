//! The commands that make and change maps. They reach into every subject that remembers a hex.

pub(crate) mod bands;
pub(crate) mod ground;
pub(crate) mod maps;
mod resize;
pub(crate) mod rumours;
pub(crate) mod sites;

use bevy::prelude::*;

use super::party::PartyRef;
use super::prelude::*;
use crate::rules::journey::Mode;
use crate::rules::map::Site;
use crate::rules::quest::Quest;

pub(super) fn plugin(app: &mut App) {
    Verbs::add(
        app,
        &[maps::VERBS, ground::VERBS, sites::VERBS, rumours::VERBS, bands::VERBS].concat(),
    );
}

/// An encounter's map must stay the last, to be thrown away when it ends.
fn check_no_encounter(world: &World) -> Result<(), Refusal> {
    if PartyRef::all(world).any(|party| party.is_in_encounter()) {
        return not_now("end the encounter first");
    }
    Ok(())
}

/// Refuses to move the ground under a party that is on its way, or unsure where it is.
fn check_party_at_rest(world: &World, map: MapId) -> Result<(), Refusal> {
    PartyRef::all(world).filter(|party| party.map == map).try_for_each(|party| match party.mode {
        _ if party.visit.is_some() => not_now("the party must come back to this map first"),
        _ if party.astray.is_some() => not_now("the party is lost: place it on a hex first"),
        Mode::Travelling => not_now("halt the party first"),
        _ => Ok(()),
    })
}

/// Whether the quest means this map's site. It means the party's map's, while that has one.
fn is_in_quest(world: &World, map: MapId, site: &Ident) -> bool {
    let (maps, home) = (world.resource::<Maps>(), PartyRef::of(world).state.map);
    let is_at_home = maps.get(home).sites.iter().any(|it| it.name == *site);
    (map == home || !is_at_home)
        && world.resource::<Quest>().clone().sites_mut().any(|it| it == site)
}

/// Refuses the loss of a site that the quest names.
fn check_dispensable<'a>(
    world: &World,
    map: MapId,
    mut sites: impl Iterator<Item = &'a Site>,
) -> Result<(), Refusal> {
    match sites.find(|site| is_in_quest(world, map, &site.name)) {
        Some(site) => not_now(format!("the quest needs the site \"{}\"", site.name)),
        None => Ok(()),
    }
}
