//! Opening and closing doors.

use bevy::prelude::*;

use super::TokenRef;
use crate::{
    rules::token::{Position, SightSwitches},
    sim::{
        activity::lifecycle,
        command::{Access::Owner, Args, Planned, Refusal, Verb, change},
        maps::edit_map,
        ruleset::Rules,
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "open TOKEN COL,ROW",
        summary: "Opens a door beside the token.",
        access: Owner,
        plan: |world, args| door(world, args, "open"),
    },
    Verb {
        usage: "close TOKEN COL,ROW",
        summary: "Closes a door beside the token.",
        access: Owner,
        plan: |world, args| door(world, args, "close"),
    },
];

fn door(world: &World, args: &mut Args, deed: &'static str) -> Planned {
    let (token, rules) = (args.token(world)?, world.resource::<Rules>());
    token.check_local()?;
    let (position, map) = (token.position(), token.map());
    let hex = args.hex(map.grid)?;
    let (tile, cell) = (map.tiles.get(hex), map.grid.cell(hex));
    let refuse = |why: String| Err(Refusal::NotNow(why));
    token.check_standing()?;
    if position.hex.distance_to(hex) != 1 {
        return refuse(format!("{} is not beside {cell}", token.name));
    }
    let Some(terrain) = rules.terrain_after(tile, &deed.into()) else {
        let apparent =
            rules.terrain_of(rules.disguised(tile)).map(|terrain| terrain.id.to_string());
        return refuse(format!("the {} at {cell} does not {deed}", apparent.unwrap_or_default()));
    };
    lifecycle::check_free(token, None)?;
    let is_in_the_way = |other: &Position| other.map == position.map && other.hex == hex;
    let is_there = |other: TokenRef| !other.get::<SightSwitches>().gm_hidden;
    // Found only by trying: a check would give away a token that this one does not perceive.
    let is_jammed =
        deed == "close" && TokenRef::whose(world, is_in_the_way).into_iter().any(is_there);
    let token = token.handle();
    change(move |world| {
        lifecycle::set_aside(world, token);
        if is_jammed {
            return token.log(
                world,
                format_args!("cannot close the door at {cell}: something is in the way"),
            );
        }
        edit_map(world, position.map, |map| map.edit(hex, |tile| tile.terrain = terrain));
        token.log(world, format_args!("{deed}s the door at {cell}"));
    })
}
