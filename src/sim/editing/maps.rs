//! Commands that add, set, generate and remove whole maps.

use std::mem::take;

use bevy::prelude::*;
use serde::Serialize;

use super::resize::{keep_work, resize};
use super::{check_dispensable, check_no_encounter, check_party_at_rest};
use crate::rules::map::wilderness::Wilderness;
use crate::rules::map::wilderness::interior::Interior;
use crate::rules::names;
use crate::rules::sight::Memory;
use crate::sim::command::syntax::{self, Syntax};
use crate::sim::encounter::stage;
use crate::sim::maps::{change_map, edit_map, map_named, map_or_first};
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;
use crate::sim::snapshot::State;
use crate::sim::tokens::TokenState;

commands! {
    /// Adds a map that is all of one terrain.
    AddMap: Gm, "newmap NAME COLUMNS ROWS TERRAIN [feet N|miles N] [flat|pointy]" => new_map {
        name: Ident = name("the name"),
        size: (i64, i64) = count("the columns").and(count("the rows")),
        terrain: Ident = name("the terrain"),
        scale: Option<Scale> = scale(),
        orientation: Option<Orientation> = choice("the orientation", ORIENTATIONS).optional(),
    }
    /// Sets a map's name, its climate, whether it is timed, or its scale in feet or miles.
    SetMap: Gm, "map MAP FIELD VALUE" => set { map: Ident = word("the map"), field: MapField = MapField::syntax() }
    /// Replaces all that is on an overland map with a wilderness. Replies with its town.
    Generate: Gm, "generate [on MAP] SEED [CLIMATE] [sea PERCENT]" => generate {
        map: Option<Ident> = on_map(),
        seed: u64 = count("the seed"),
        climate: Option<usize> = choice("the climate", Wilderness::climates().zip(0..))
            .optional_if(|rest| rest.first().is_some_and(|it| !it.eq_ignore_ascii_case("sea"))),
        sea: Option<i64> = count("the percentage").after("sea"),
    }
    /// Adds so many columns or rows at each edge, or cuts them off if negative.
    Resize: Gm, "resize [on MAP] LEFT TOP RIGHT BOTTOM [TERRAIN]" => resize {
        map: Option<Ident> = on_map(),
        left: i64 = integer("LEFT"),
        top: i64 = integer("TOP"),
        right: i64 = integer("RIGHT"),
        bottom: i64 = integer("BOTTOM"),
        terrain: Option<Ident> = name("the terrain").optional(),
    }
    /// Removes a map that has no token on it.
    RemoveMap: Gm, "unmap MAP" => remove { map: Ident = word("the map") }
}

choices! {
    /// Something about a map, with its new value.
    MapField: "the field" {
        "name" => Name(Ident = name("the name")),
        "feet" => Feet(u32 = hex_size()),
        "miles" => Miles(u32 = hex_size()),
        "timed" => Timed(bool = switch()),
"climate" => Climate(String = text()),
    }
}

const ORIENTATIONS: [(&str, Orientation); 2] =
    [("flat", Orientation::Flat), ("pointy", Orientation::Pointy)];

fn hex_size() -> Syntax<u32> {
    Syntax::displayed(|words| {
        let size: i64 = syntax::count("the size of a hex").read(words)?;
        let fitting = u32::try_from(size).ok().filter(|size| *size > 0);
        Ok(fitting.ok_or_else(|| format!("the size of a hex cannot be {size}"))?)
    })
}

fn scale() -> Syntax<Option<Scale>> {
    Syntax::new(
        |words| match hex_size().after("feet").read(words)? {
            Some(feet) => Ok(Some(Scale::Feet(feet))),
            None => Ok(hex_size().after("miles").read(words)?.map(Scale::Miles)),
        },
        |scale, line| match scale {
            Some(Scale::Feet(feet)) => line.extend(["feet".into(), feet.to_string()]),
            Some(Scale::Miles(miles)) => line.extend(["miles".into(), miles.to_string()]),
            None => {}
        },
    )
}

fn free_name(world: &World, name: Ident, own: Option<&Ident>) -> Result<Ident, Refusal> {
    if own != Some(&name) && world.resource::<Maps>().id_of(&name).is_some() {
        return invalid(format!("there is already a map \"{name}\""));
    }
    Ok(name)
}

/// Refuses a side that a map cannot have.
pub(super) fn side(length: i64) -> Result<u16, Refusal> {
    if length < 1 {
        return invalid("a map needs one column and one row at least");
    }
    Limit::MAP_SIDE.check(length.try_into().unwrap_or(usize::MAX))?;
    Ok(length as u16)
}

fn new_map(command: AddMap, world: &World, _: &Viewer) -> Planned {
    check_no_encounter(world)?;
    Limit::MAPS.check(world.resource::<Maps>().0.len() + 1)?;
    let name = free_name(world, command.name, None)?;
    let (width, height) = (side(command.size.0)?, side(command.size.1)?);
    let terrain = world.resource::<Rules>().terrain_id(&command.terrain)?;
    let orientation = command.orientation.unwrap_or_default();
    let grid = Grid { width, height, orientation, scale: command.scale.unwrap_or_default() };
    change(move |world| world.resource_mut::<Maps>().0.push(HexMap::filled(name, grid, terrain)))
}

fn set(SetMap { map, field }: SetMap, world: &World, _: &Viewer) -> Planned {
    let (id, _) = map_named(world, &map)?;
    match field {
        MapField::Name(name) => rename(world, id, name),
        MapField::Feet(feet) => rescale(world, id, Scale::Feet(feet)),
        MapField::Miles(miles) => rescale(world, id, Scale::Miles(miles)),
        MapField::Climate(climate) => change_map(id, |map| map.climate = climate),
        MapField::Timed(is_timed) => change_map(id, move |map| map.is_timed = is_timed),
    }
}

fn rename(world: &World, id: MapId, name: Ident) -> Planned {
    let old = world.resource::<Maps>().get(id).id.clone();
    let name = free_name(world, name, Some(&old))?;
    change(move |world| {
        let mut maps = world.resource_mut::<Maps>();
        let ways_in = maps.sites_mut().flat_map(|it| &mut it.inside);
        ways_in.filter(|(map, _)| *map == old).for_each(|(map, _)| *map = name.clone());
        edit_map(world, id, |map| map.id = name);
    })
}

fn rescale(world: &World, id: MapId, scale: Scale) -> Planned {
    let was_overland = world.resource::<Maps>().get(id).is_overland();
    if was_overland != scale.is_overland() {
        let (kind, unit) =
            if was_overland { ("an overland", "miles") } else { ("a local", "feet") };
        return invalid(format!("it is {kind} map, which is measured in {unit}"));
    }
    change(move |world| {
        edit_map(world, id, |map| map.grid.scale = scale);
        world.resource_mut::<Rules>().set_changed();
    })
}

#[derive(Serialize)]
pub(crate) struct Generated {
    pub(crate) town: Cell,
}

fn generate(Generate { map, seed, climate, sea }: Generate, world: &World, _: &Viewer) -> Planned {
    let (id, old) = map_or_first(world, map)?;
    if !old.is_overland() {
        return invalid(format!("\"{}\" is a local map, and a wilderness needs miles", old.id));
    }
    Limit::WILDERNESS.check(usize::from(old.grid.width) * usize::from(old.grid.height))?;
    check_dispensable(world, id, old.sites.iter())?;
    check_party_at_rest(world, id)?;
    let mut wanted = Wilderness::of_seed(seed);
    wanted.climate = climate.unwrap_or(wanted.climate);
    if let Some(percent) = sea {
        let percent = u8::try_from(percent).ok().filter(|percent| *percent <= Wilderness::MAX_SEA);
        wanted.sea = percent.ok_or(format!("the sea can be {}% at most", Wilderness::MAX_SEA))?;
    }
    let generator = wanted.generator(world.resource::<Rules>())?;
    check_no_encounter(world)?;
    let name = old.id.clone();
    change(move |world| {
        let mut state = State::of(world);
        forget_interiors(&mut state, id);
        let id = state.maps.id_of(&name).unwrap_or_default();
        let map = &mut state.maps.0[usize::from(id.0)];
        let town = generator.lay_on(map, &state.rules);
        let map = map.clone();
        // What anyone knew of the map is void, and where they stood may now be sea.
        let members = Vec::from_iter(
            state.all_parties().filter(|it| it.map == id).flat_map(|it| it.members.clone()),
        );
        for token in &mut state.tokens {
            if token.memory.contains_key(&id) {
                token.memory.remove(&id);
            }
            token.chart.forget_map(id);
            token.position.hex = if token.position.map == id { town } else { token.position.hex };
            if members.contains(&token.token.id) {
                token.chart.add_known(id, &map);
                token.discoveries.add_home(&map, town);
            }
        }
        for party in state.all_parties_mut().filter(|it| it.map == id && !it.members.is_empty()) {
            let trail =
                Party::around(party.members[0], Position { map: id, hex: town, ..default() }).trail;
            (party.hex, party.trail, party.heard, party.glimpses) =
                (town, trail, Vec::new(), Vec::new());
            party.clear_route();
        }
        state.restore(world);
        for interior in wanted.interiors(&map, world.resource::<Rules>()) {
            add_interior(world, id, interior);
        }
        Generated { town: map.grid.cell(town) }
    })
}

fn add_interior(
    world: &mut World,
    outside: MapId,
    Interior { site, mut map, way_in, guards }: Interior,
) {
    if stage::check_room(world, guards.len()).is_err() {
        return;
    }
    let (rules, maps) = (world.resource::<Rules>().clone(), world.resource::<Maps>());
    map.id = stage::free_name(map.id.as_str(), |name| maps.id_of(&name.into()).is_some());
    let (id, name) = (MapId(maps.0.len() as u16), map.id.clone());
    world.resource_mut::<Maps>().0.push(map);
    edit_map(world, outside, |map| map.sites[site].inside = Some((name, way_in)));
    for (kind, hex) in
        guards.iter().filter_map(|(name, hex)| Some((names::get(&rules.creatures, name)?, *hex)))
    {
        let mind =
            Mind::new(kind.behaviour.clone().unwrap_or_default(), hex, Vec::new(), &kind.stats);
        stage::spawn(world, kind, kind.id.as_str(), Position::new(id, hex), mind);
    }
}

/// Removes the maps that were generated with a wilderness, and their creatures, unless a player is there.
fn forget_interiors(state: &mut State, outside: MapId) {
    let insides = state
        .maps
        .get(outside)
        .sites
        .iter()
        .filter_map(|site| Some(site.inside.as_ref()?.0.clone()));
    for name in Vec::from_iter(insides) {
        let Some(id) = state.maps.id_of(&name).filter(|id| state.maps.get(*id).is_generated) else {
            continue;
        };
        let is_kept = |it: &TokenState| {
            it.side.owner.is_some() || state.all_parties().any(|party| party.has(it.token.id))
        };
        if !state.tokens.iter().any(|it| it.position.map == id && is_kept(it))
            && state.all_parties().all(|it| !it.is_on(id))
        {
            state.tokens.retain(|it| it.position.map != id);
            state.dice.drop_spent(|id| state.tokens.iter().any(|it| it.token.id == id));
            forget(state, id);
        }
    }
}

fn remove(RemoveMap { map }: RemoveMap, world: &World, _: &Viewer) -> Planned {
    let (id, _) = map_named(world, &map)?;
    check_no_encounter(world)?;
    let is_partys =
        PartyRef::all(world).any(|it| it.map == id || it.visit.iter().any(|it| it.map == id));
    if world.resource::<Maps>().0.len() == 1 {
        return not_now("a game needs one map at least");
    } else if let Some(token) = TokenRef::all(world).find(|token| token.map_id() == id) {
        return not_now(format!("{} is on that map", token.name));
    } else if is_partys {
        return not_now("it is the party's map");
    }
    change(move |world| {
        let mut state = State::of(world);
        forget(&mut state, id);
        state.restore(world);
    })
}

/// Removes a map that nobody is on, and renumbers those after it.
fn forget(state: &mut State, gone: MapId) {
    // Renumbers a map, and says whether it is another than the one that is gone.
    let stays = |map: &mut MapId| {
        let is_other = *map != gone;
        map.0 -= u16::from(*map > gone);
        is_other
    };
    let name = state.maps.0.remove(gone.0.into()).id;
    for site in state.maps.sites_mut() {
        site.inside.take_if(|(inside, _)| *inside == name);
    }
    for Party { map, visit, trail, .. } in state.all_parties_mut() {
        if *map == gone {
            (*map, *trail) = default();
        }
        visit.iter_mut().map(|visit| &mut visit.map).chain([map]).for_each(|map| _ = stays(map));
    }
    for token in &mut state.tokens {
        stays(&mut token.position.map);
        if token.memory.is_implied() {
            token.memory = Memory::IMPLIED;
        } else {
            let memories = take(&mut *token.memory).into_iter();
            *token.memory =
                memories.filter_map(|(mut map, it)| stays(&mut map).then_some((map, it))).collect();
        }
        token.chart.0.retain_mut(|(map, _)| stays(map));
        keep_work(token, |work| work.params.placement.as_mut().is_none_or(|it| stays(&mut it.map)));
    }
}
