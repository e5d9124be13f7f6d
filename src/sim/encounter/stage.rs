//! Sets the stage for an encounter or a visit: its map, and both sides on it.

use bevy::prelude::*;

use crate::rules::creature::Creature;
use crate::rules::journey::Visit;
use crate::rules::map::Lamp;
use crate::rules::map::scenery::{Field, Scenery, SceneryInput};
use crate::rules::map::search::nearest_first;
use crate::rules::montage::Meeting;
use crate::rules::names;
use crate::sim::clock::unsettle;

use crate::sim::party::{PartyRef, party_dice, party_mut};
use crate::sim::prelude::*;
use crate::sim::tokens::{Portrait, Speed, UnknownAs};

pub(super) fn scenery(party: PartyRef<'_>) -> Option<&Scenery> {
    let sceneries = &party.rules.scenery;
    names::get(sceneries, &party.land()?.id.as_str().into()).or(sceneries.first())
}

/// Refuses one more map, or so many more tokens, in a game that is at its limits.
pub(crate) fn check_room(world: &World, creatures: usize) -> Result<(), Refusal> {
    Limit::MAPS.check(world.resource::<Maps>().0.len() + 1)?;
    Ok(Limit::TOKENS.check(world.resource::<Roster>().count() + creatures)?)
}

/// Makes the map and puts both sides on it, or brings the creatures onto the local map that the party
/// is on. Gives the creatures.
pub(super) fn set(world: &mut World, meeting: &Meeting) -> Option<Vec<TokenHandle>> {
    let rules = world.resource::<Rules>().clone();
    let wanted = meeting.like.as_deref().unwrap_or(&meeting.creature);
    let kind = names::get(&rules.creatures, &wanted.into())
        .or_else(|| names::get(&rules.creatures, &rules.conflict.stand_in))?;
    let count = meeting.number.clamp(1, rules.conflict.most_creatures.max(1)) as usize;
    check_room(world, count).ok()?;
    let distance = Feet(meeting.feet.into());
    let Entrance { map, places, way } = match PartyRef::of(world).visit.as_ref().map(|it| it.map) {
        Some(map) => entrance_to(PartyRef::of(world), map, distance, count)?,
        None => set_out_field(world, distance, count)?,
    };
    let spawn = |hex| {
        let position = Position { map, hex, elevation: kind.elevation };
        let behaviour = kind.behaviour.clone().unwrap_or_default();
        let mind = Mind { is_passing: true, ..Mind::new(behaviour, hex, way.clone(), &kind.stats) };
        let token = spawn(world, kind, &meeting.creature, position, mind);
        token.edit::<UnknownAs>(world).0.clone_from(&meeting.unknown_as);
        token
    };
    Some(places.into_iter().map(spawn).collect())
}

/// Where the creatures start, and the way that they go if they notice nothing.
struct Entrance {
    map: MapId,
    places: Vec<Hex>,
    way: Vec<Hex>,
}

fn set_out_field(world: &mut World, distance: Feet, count: usize) -> Option<Entrance> {
    let field = make_field(world, distance)?;
    let (map, way) = (MapId(world.resource::<Maps>().0.len() as u16), way_past(&field));
    world.resource_mut::<Maps>().0.push(field.map);
    arrive(world, Visit { map, encounter: Some(default()), ..default() }, field.party);
    let apart = field.creatures.distance_to(field.party);
    let is_far_enough = |hex: Hex| hex.distance_to(field.party) >= apart;
    let places = open_ground(world, map, field.creatures, count, is_far_enough);
    Some(Entrance { map, places, way })
}

/// They come in from the open as the party did, as near to the rolled distance as there is room for.
fn entrance_to(party: PartyRef, map: MapId, distance: Feet, count: usize) -> Option<Entrance> {
    const MAX_SEARCHED: usize = 4_000;
    let ground = party.world.resource::<Maps>().get(map);
    let here = party.standing().filter(|member| member.map_id() == map);
    let members = Vec::from_iter(here.map(TokenRef::hex));
    let ways_in = party.overland().sites_at(party.hex).filter_map(|site| site.inside.as_ref());
    let mut ways_here = ways_in.filter(|(inside, _)| *inside == ground.id);
    let way_in = ways_here.find_map(|(_, cell)| ground.grid.hex(*cell));
    let (camp, wanted) = (*members.first()?, ground.grid.scale.hexes_in(distance).max(1));
    let apart =
        |hex: Hex| members.iter().map(|it| it.unsigned_distance_to(hex)).fold(wanted, u32::min);
    let joined =
        nearest_first(way_in.unwrap_or(camp), |hex| party.rules.is_open(ground.tiles.get(hex)));
    let start =
        joined.take(MAX_SEARCHED).map(|it| it.hex).min_by_key(|hex| wanted - apart(*hex))?;
    let places = open_ground(party.world, map, start, count, |_| true);
    Some(Entrance { map, places, way: vec![camp, start] })
}

/// A map of the party's hex, in this weather and at this hour, under a name that is free.
fn make_field(world: &mut World, distance: Feet) -> Option<Field> {
    let party = PartyRef::of(world);
    let (rules, scenery) = (party.rules.clone(), scenery(party)?.clone());
    let setting = SceneryInput {
        scenery: &scenery,
        distance,
        is_raining: party.weather().is_some_and(|weather| weather.sight_feet.is_some()),
        has_river: party.overland().has_river(party.hex),
        has_road: !party.overland().tiles.get(party.hex).road.is_empty(),
    };
    let has_fire = party.switches.fire && party.shift_now().is_some();
    let mut field = setting.generate(&rules, party_dice(world, "scenery")).ok()?;
    let maps = world.resource::<Maps>();
    field.map.id = free_name("encounter", |name| maps.id_of(&name.into()).is_some());
    if has_fire {
        let (hex, radiance) = (field.party + Hex::new(1, -2), rules.journey.fire);
        field.map.lamps.push(Lamp { name: "Campfire".into(), hex, radiance, ends: None }.into());
    }
    Some(field)
}

/// The creatures' way leads past the party, near enough for a keen sense to matter.
fn way_past(Field { map, party, .. }: &Field) -> Vec<Hex> {
    let Cell { col, row } = map.grid.cell(*party);
    let cells = [Cell { col, row: row - 5 }, Cell { col: 0, row: 1 }];
    cells.into_iter().filter_map(|cell| map.grid.hex(cell)).collect()
}

/// The name itself, or with the lowest number that is free. A "1" would tell that there are more.
pub(crate) fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> Ident {
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut names = [name.to_owned()].into_iter().chain(numbered);
    names.find(|it| !is_taken(it)).unwrap_or_default().into()
}

pub(crate) fn spawn(
    world: &mut World,
    kind: &Creature,
    name: &str,
    at: Position,
    mind: Mind,
) -> TokenHandle {
    let (roster, party) = (world.resource::<Roster>(), PartyRef::of(world));
    let name = free_name(name, |name| roster.id(name).is_some());
    let ready = kind.ready.iter().filter_map(|name| party.rules.ready_effect(name).ok());
    let effects = ready.chain(&kind.effects).map(|effect| effect.starting(party.clock().now()));
    let id = roster.unused_id();
    let bundle = (
        (Token { id, name }, at, mind),
        Side::HOSTILE,
        (kind.speed.map_or_else(Speed::default, Speed), Portrait(kind.img.clone())),
        (kind.stats.clone(), ActiveEffects(effects.collect())),
    );
    TokenHandle { entity: world.spawn(bundle).id(), id }
}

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
    let taken: HexSet = in_the_way.filter(|it| it.map_id() == map).map(TokenRef::hex).collect();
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
    let here = TokenRef::all(world).filter(|token| token.map_id() == map);
    if here.clone().any(|token| token.is_owned() && !token.is_down()) {
        return;
    }
    let calmed = |token: TokenRef| {
        let mind = token.try_get::<Mind>().filter(|mind| !mind.is_taken_over)?;
        let has_cooled = mind.has_cooled(token.behaviour()?, token.hex(), now);
        let fresh = Mind::new(mind.behaviour.clone(), mind.post, mind.patrol.clone(), token.get());
        (has_cooled && !token.is_down() && token.map().grid.contains(mind.post))
            .then(|| (token.handle(), fresh))
    };
    for (creature, mind) in here.filter_map(calmed).collect::<Vec<_>>() {
        creature.edit::<Position>(world).hex = mind.post;
        *creature.edit(world) = mind;
    }
}
