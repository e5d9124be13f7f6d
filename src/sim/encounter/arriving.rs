//! Puts the party on a local map.

use bevy::prelude::*;

use crate::rules::MapId;
use crate::rules::creature::Mind;
use crate::rules::hex::Feet;
use crate::rules::hex::Hex;
use crate::rules::hex::HexSet;
use crate::rules::journey::Visit;
use crate::rules::map::search::nearest_first;
use crate::rules::token::Position;
use crate::sim::clock::Clock;
use crate::sim::clock::unsettle;
use crate::sim::maps::Maps;
use crate::sim::party::PartyRef;
use crate::sim::party::party_mut;
use crate::sim::ruleset::Rules;
use crate::sim::tokens::TokenRef;

/// Free hexes that suit, nearest to a centre first, none of them cut off from it. They are shared
/// only if there are too few.
pub(super) fn open_ground(
    world: &World,
    map: MapId,
    centre: Hex,
    count: usize,
    suits: impl Fn(Hex) -> bool,
) -> Vec<Hex> {
    let (tiles, rules) = (&world.resource::<Maps>().get(map).tiles, world.resource::<Rules>());
    let in_the_way =
        TokenRef::all(world).filter(|it| !it.is_gm_hidden() && it.is_within_touch(Feet(0)));
    let here = in_the_way.map(TokenRef::position).filter(|it| it.map == map);
    let taken: HexSet = here.map(|position| position.hex).collect();
    let joined = nearest_first(centre, |hex| rules.is_open(tiles.get(hex))).map(|it| it.hex);
    let mut found: Vec<Hex> =
        joined.filter(|hex| suits(*hex) && !taken.contains(*hex)).take(count).collect();
    found.extend(found.is_empty().then_some(centre));
    found.into_iter().cycle().take(count).collect()
}

/// Puts the members on a local map, around a hex.
pub(super) fn arrive(world: &mut World, visit: Visit, centre: Hex) {
    let members = PartyRef::of(world).member_handles();
    let hexes = open_ground(world, visit.map, centre, members.len(), |_| true);
    for (member, hex) in members.into_iter().zip(hexes) {
        let mut position = member.edit::<Position>(world);
        (position.map, position.hex) = (visit.map, hex);
    }
    party_mut(world).visit = Some(visit);
    unsettle(world);
}

/// Creatures are still while nobody is there, so those that would have gone home by now are put there.
pub(super) fn calm_down(world: &mut World, map: MapId) {
    let now = world.resource::<Clock>().now();
    let here = TokenRef::all(world).filter(|token| token.position().map == map);
    if here.clone().any(|token| token.is_owned() && !token.is_down()) {
        return;
    }
    let calmed = |token: TokenRef| {
        let mind = token.try_get::<Mind>().filter(|mind| !mind.is_taken_over)?;
        let has_cooled = mind.has_cooled(token.behaviour()?, token.position().hex, now);
        let fresh = Mind::new(mind.behaviour.clone(), mind.post, mind.patrol.clone(), token.get());
        (has_cooled && !token.is_down() && token.map().grid.contains(mind.post))
            .then(|| (token.handle(), fresh))
    };
    for (creature, mind) in here.filter_map(calmed).collect::<Vec<_>>() {
        creature.edit::<Position>(world).hex = mind.post;
        *creature.edit(world) = mind;
    }
}
