//! Sets the stage for an encounter: its map, and both sides on it.

use bevy::prelude::*;

use super::{arrive, open_ground};
use crate::{
    rules::{
        MapId,
        creature::{Creature, Mind},
        effect::ActiveEffects,
        hex::{Cell, Feet, Hex},
        journey::Locale,
        limits::Limit,
        map::{
            Lamp,
            scenery::{Scenery, Setting},
        },
        montage::Meeting,
        names::{self, Ident},
        token::{Disposition, Position, Side},
    },
    sim::{
        command::Refusal,
        dice::Dice,
        maps::Maps,
        tokens::{Portrait, Roster, Speed, Token, TokenHandle},
        travel::PartyRef,
    },
};

pub(super) fn scenery(party: PartyRef<'_>) -> Option<&Scenery> {
    let sceneries = &party.rules.scenery;
    names::position(sceneries, &party.land()?.id.as_str().into())
        .or(Some(0))
        .and_then(|at| sceneries.get(at))
}

/// Refuses one more map, or so many more tokens, in a game that is at its limits.
pub(super) fn check_room(world: &World, creatures: usize) -> Result<(), Refusal> {
    Limit::MAPS.check(world.resource::<Maps>().0.len() + 1)?;
    Ok(Limit::TOKENS.check(world.resource::<Roster>().iter().count() + creatures)?)
}

/// Makes the map, and puts both sides on it.
pub(super) fn set(world: &mut World, meeting: &Meeting) -> Option<Vec<TokenHandle>> {
    let party = PartyRef::of(world);
    let (rules, scenery) = (party.rules.clone(), scenery(party)?.clone());
    let kind = [&meeting.creature.as_str().into(), &rules.conflict.stand_in]
        .map(|id: &Ident| names::position(&rules.creatures, id));
    let kind = &rules.creatures[kind[0].or(kind[1])?];
    let count = meeting.number.clamp(1, rules.conflict.most_creatures.max(1)) as usize;
    check_room(world, count).ok()?;
    let setting = Setting {
        scenery: &scenery,
        distance: Feet(meeting.feet.into()),
        is_raining: party.weather().is_some_and(|weather| weather.sight_feet.is_some()),
        has_river: !party.overland().tiles.get(party.hex).river.is_empty(),
    };
    let has_fire = party.switches.fire && party.timetable().shift_at(party.clock().now()).is_some();
    let mut field =
        setting.generate(&rules, world.resource_mut::<Dice>().stream("scenery", None)).ok()?;
    let maps = &world.resource::<Maps>().0;
    let ids = ["encounter".to_owned()].into_iter().chain((2..).map(|n| format!("encounter {n}")));
    field.map.id = ids.map(Ident::from).find(|id| names::position(maps, id).is_none())?;
    let fire = Lamp {
        name: "Campfire".into(),
        hex: field.party + Hex::new(1, -2),
        radiance: rules.journey.fire,
        ends: None,
    };
    field.map.lamps.extend(has_fire.then_some(fire));

    let (map, grid) = (MapId(world.resource::<Maps>().0.len() as u16), field.map.grid);
    // Their way leads past the party, near enough for a keen sense to matter.
    let past = [
        Cell { col: grid.cell(field.party).col, row: grid.cell(field.party).row - 5 },
        Cell { col: 0, row: 1 },
    ];
    let way: Vec<_> = past.into_iter().filter_map(|cell| grid.hex(cell)).collect();
    world.resource_mut::<Maps>().0.push(field.map);
    arrive(world, Locale { map, name: String::new(), encounter: Some(default()) }, field.party);
    let apart = field.creatures.distance_to(field.party);
    let is_far_enough = |hex: Hex| hex.distance_to(field.party) >= apart;
    let places = open_ground(world, map, field.creatures, count, is_far_enough);
    let spawn = |hex| {
        let position = Position { map, hex, elevation: kind.elevation };
        let behaviour = kind.behaviour.clone().unwrap_or_default();
        let mind = Mind { is_passing: true, ..Mind::new(behaviour, hex, way.clone(), &kind.stats) };
        spawn(world, kind, &meeting.creature, position, mind)
    };
    Some(places.into_iter().map(spawn).collect())
}

fn spawn(
    world: &mut World,
    kind: &Creature,
    name: &str,
    position: Position,
    mind: Mind,
) -> TokenHandle {
    let (roster, party) = (world.resource::<Roster>(), PartyRef::of(world));
    // A "1" would tell that there are more.
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut names = [name.to_owned()].into_iter().chain(numbered);
    let name = names.find(|name| roster.id(name).is_none()).unwrap_or_default();
    let ready = kind.ready.iter().filter_map(|name| party.rules.ready_effect(name).ok());
    let effects = ready.chain(&kind.effects).map(|effect| effect.starting(party.clock().now()));
    let id = roster.unused_id();
    let bundle = (
        (Token { id, name: name.into() }, position, mind),
        Side { owner: None, disposition: Disposition::Hostile },
        (kind.speed.map_or_else(Speed::default, Speed), Portrait(kind.img.clone())),
        (kind.stats.clone(), ActiveEffects(effects.collect())),
    );
    TokenHandle { entity: world.spawn(bundle).id(), id }
}
