//! Commands that add a map, set what holds for all of it, and make a wilderness of it.

use bevy::prelude::*;

use super::{marks::check_dispensable, reshaping};
use crate::{
    rules::{
        MapId,
        hex::{Grid, Orientation, Scale},
        journey::{Chart, Party},
        limits::Limit,
        map::{HexMap, wilderness::Wilderness},
        names::{self, Ident},
        token::Position,
    },
    sim::{
        command::{Access::Gm, Args, Planned, Refusal, Reply, Verb, change},
        maps::{Maps, edit_map, map_argument, named_map},
        ruleset::Rules,
        snapshot::State,
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "newmap NAME COLUMNS ROWS TERRAIN [feet N|miles N] [flat|pointy]",
        summary: "Adds a map that is all of one terrain.",
        access: Gm,
        plan: new_map,
    },
    Verb {
        usage: "map MAP FIELD VALUE",
        summary: "Sets a map's name, whether it is timed, or its scale in feet or miles.",
        access: Gm,
        plan: set,
    },
    Verb {
        usage: "generate [on MAP] SEED [CLIMATE] [sea PERCENT]",
        summary: "Replaces all that is on an overland map with a wilderness. Replies with its town.",
        access: Gm,
        plan: generate,
    },
];

fn free_name(world: &World, args: &mut Args, own: Option<&Ident>) -> Result<Ident, Refusal> {
    let name = args.name("the name")?;
    if own != Some(&name) && names::position(&world.resource::<Maps>().0, &name).is_some() {
        return Err(format!("there is already a map \"{name}\"").into());
    }
    Ok(name)
}

/// Refuses a side that a map cannot have.
pub(super) fn side(length: i64) -> Result<u16, Refusal> {
    if length < 1 {
        return Err("a map needs one column and one row at least".to_owned().into());
    }
    Limit::MAP_SIDE.check(length.try_into().unwrap_or(usize::MAX))?;
    Ok(length as u16)
}

fn hex_size(args: &mut Args) -> Result<u32, Refusal> {
    let size = args.count("the size of a hex")?;
    let fitting = u32::try_from(size).ok().filter(|size| *size > 0);
    Ok(fitting.ok_or_else(|| format!("the size of a hex cannot be {size}"))?)
}

fn new_map(world: &World, args: &mut Args) -> Planned {
    reshaping::check_no_encounter(world)?;
    Limit::MAPS.check(world.resource::<Maps>().0.len() + 1)?;
    let name = free_name(world, args, None)?;
    let (width, height) = (side(args.count("the columns")?)?, side(args.count("the rows")?)?);
    let terrain = world.resource::<Rules>().terrain_id(&args.name("the terrain")?)?;
    let mut grid = Grid { width, height, ..default() };
    if args.keyword("feet") {
        grid.scale = Scale::Feet(hex_size(args)?);
    } else if args.keyword("miles") {
        grid.scale = Scale::Miles(hex_size(args)?);
    }
    if !args.is_empty() {
        let ways = [("flat", Orientation::Flat), ("pointy", Orientation::Pointy)];
        grid.orientation = args.choice("the orientation", ways)?;
    }
    change(move |world| world.resource_mut::<Maps>().0.push(HexMap::filled(name, grid, terrain)))
}

fn set(world: &World, args: &mut Args) -> Planned {
    type Setter = fn(&World, &mut Args, MapId) -> Planned;
    let id = named_map(world, args)?;
    let setters: [(&str, Setter); 4] = [
        ("name", rename),
        ("feet", |world, args, id| rescale(world, id, Scale::Feet(hex_size(args)?))),
        ("miles", |world, args, id| rescale(world, id, Scale::Miles(hex_size(args)?))),
        ("timed", |_, args, id| {
            let is_timed = args.switch()?;
            change(move |world| edit_map(world, id, |map| map.is_timed = is_timed))
        }),
    ];
    args.choice("the field", setters)?(world, args, id)
}

fn rename(world: &World, args: &mut Args, id: MapId) -> Planned {
    let old = world.resource::<Maps>().get(id).id.clone();
    let name = free_name(world, args, Some(&old))?;
    change(move |world| {
        let mut maps = world.resource_mut::<Maps>();
        let ways_in =
            maps.0.iter_mut().flat_map(|map| &mut map.sites).flat_map(|it| &mut it.inside);
        ways_in.filter(|(map, _)| *map == old).for_each(|(map, _)| *map = name.clone());
        edit_map(world, id, |map| map.id = name);
    })
}

fn rescale(world: &World, id: MapId, scale: Scale) -> Planned {
    let was_overland = world.resource::<Maps>().get(id).grid.scale.is_overland();
    if was_overland != scale.is_overland() {
        let (kind, unit) =
            if was_overland { ("an overland", "miles") } else { ("a local", "feet") };
        return Err(format!("it is {kind} map, which is measured in {unit}").into());
    }
    change(move |world| {
        edit_map(world, id, |map| map.grid.scale = scale);
        world.resource_mut::<Rules>().set_changed();
    })
}

fn generate(world: &World, args: &mut Args) -> Planned {
    let id = map_argument(world, args, default())?;
    let old = world.resource::<Maps>().get(id);
    if !old.grid.scale.is_overland() {
        return Err(format!("\"{}\" is a local map, and a wilderness needs miles", old.id).into());
    }
    Limit::WILDERNESS.check(usize::from(old.grid.width) * usize::from(old.grid.height))?;
    check_dispensable(world, id, old.sites.iter())?;
    reshaping::check_party_at_rest(world, id)?;
    let mut wanted = Wilderness::of_seed(args.count("the seed")?.unsigned_abs());
    if args.peek().is_some_and(|word| !word.eq_ignore_ascii_case("sea")) {
        wanted.climate = args.choice("the climate", Wilderness::climates().zip(0..))?;
    }
    if args.keyword("sea") {
        let percent = u8::try_from(args.count("the percentage")?).ok();
        let percent = percent.filter(|percent| *percent <= Wilderness::MOST_SEA);
        wanted.sea = percent.ok_or(format!("the sea can be {}% at most", Wilderness::MOST_SEA))?;
    }
    let plan = wanted.plan(world.resource::<Rules>())?;
    change(move |world| {
        let mut state = State::of(world);
        let Some(map) = state.maps.0.get_mut(usize::from(id.0)) else { return Reply::default() };
        let town = plan.lay_on(map, &state.rules);
        let map = map.clone();
        // What anyone knew of the map is void, and where they stood may now be sea.
        for token in &mut state.tokens {
            token.memory.remove(&id);
            token.chart.0.retain(|(own, _)| *own != id);
            token.position.hex = if token.position.map == id { town } else { token.position.hex };
            if state.party.map == id && state.party.members.contains(&token.token.id) {
                Chart::add_known(&mut token.chart, id, &map);
            }
        }
        if let Some(first) = state.party.members.first().filter(|_| state.party.map == id) {
            let trail = Party::around(*first, Position { map: id, hex: town, ..default() }).trail;
            (state.party.hex, state.party.trail) = (town, trail);
            (state.party.route, state.party.waypoints, state.party.progress) = default();
        }
        state.restore(world);
        Reply::default().with("town", map.grid.cell(town))
    })
}
