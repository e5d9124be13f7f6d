//! Commands that add a map, and set what holds for all of it.

use bevy::prelude::*;

use super::checks::check_no_encounter;
use crate::{
    rules::{
        MapId,
        hex::{Grid, Orientation, Scale},
        limits::Limit,
        map::HexMap,
        names::Ident,
    },
    sim::{
        command::{Access::Gm, Args, Planned, Refusal, Verb, change},
        maps::{Maps, edit_map},
        ruleset::Rules,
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
];

fn free_name(world: &World, args: &mut Args, own: Option<&Ident>) -> Result<Ident, Refusal> {
    let name = args.name("the name")?;
    if own != Some(&name) && world.resource::<Maps>().id_of(&name).is_some() {
        return Err(format!("there is already a map \"{name}\"").into());
    }
    Ok(name)
}

/// Refuses a side that a map cannot have.
pub(super) fn side(length: i64) -> Result<u16, Refusal> {
    if length < 1 {
        return Err("a map needs one column and one row at least".into());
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
    check_no_encounter(world)?;
    Limit::MAPS.check(world.resource::<Maps>().0.len() + 1)?;
    let name = free_name(world, args, None)?;
    let (width, height) = (side(args.count("the columns")?)?, side(args.count("the rows")?)?);
    let terrain = args.terrain(world)?;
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
    let (id, _) = args.map(world)?;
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
        return Err(format!("it is {kind} map, which is measured in {unit}").into());
    }
    change(move |world| {
        edit_map(world, id, |map| map.grid.scale = scale);
        world.resource_mut::<Rules>().set_changed();
    })
}
