//! Opening and closing doors.

use bevy::prelude::*;

use super::TokenRef;
use crate::{
    rules::{hex::Feet, token::Position},
    sim::{
        activity::lifecycle,
        command::{Access::Owner, Args, Planned, Refusal, Reply, Verb, change},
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
    let known = args.issuer.tiles(world, position.map).get(hex);
    let refuse = |why: String| Err(Refusal::NotNow(why));
    token.check_standing()?;
    if position.hex.distance_to(hex) != 1 {
        return refuse(format!("{} is not beside {cell}", token.name));
    }
    if !token.is_within_touch(Feet(0)) {
        return refuse(format!("{} is too far above the ground", token.name));
    }
    if rules.terrain_after(known, &deed.into()).is_none() {
        return refuse(match rules.terrain_of(rules.disguised(known)) {
            Some(terrain) => format!("the {} at {cell} does not {deed}", terrain.id),
            None => format!("{} knows of no door at {cell}", token.name),
        });
    }
    lifecycle::check_free(token, None)?;
    let is_there =
        |other: &Position| deed == "close" && (other.map, other.hex) == (position.map, hex);
    let mut in_the_way = TokenRef::whose(world, is_there);
    in_the_way.retain(|other| !other.is_gm_hidden() && other.is_level_with(Feet(0)));
    if in_the_way.iter().any(|other| args.issuer.perceives(*other)) {
        return refuse(format!("something is in the way of the door at {cell}"));
    }
    // The rest is found only by trying: a refusal would tell what the issuer has not perceived.
    let outcome = match rules.terrain_after(tile, &deed.into()) {
        Some(terrain) if in_the_way.is_empty() => Ok(terrain),
        Some(_) => Err("something is in the way"),
        None => Err("it is not as it was"),
    };
    let token = token.handle();
    change(move |world| {
        lifecycle::set_aside(world, token);
        match outcome {
            Ok(terrain) => {
                edit_map(world, position.map, |map| map.edit(hex, |tile| tile.terrain = terrain));
                token.log(world, format_args!("{deed}s the door at {cell}"));
            }
            Err(why) => token.log(world, format_args!("cannot {deed} the door at {cell}: {why}")),
        }
        // Even in the dark, it has felt how the door now is.
        let felt = token.read(world).map().tiles.get(hex);
        token.remember(world, position.map, hex, felt);
        Reply::default().with_some("done", outcome.is_err().then_some(false))
    })
}
