//! The party on a local map: at a site, or in an encounter. The clock is the same one, and the
//! journey waits where it stopped.

mod approach;
pub(crate) mod commands;
mod leaving;
pub(crate) mod stage;

use bevy::prelude::*;

use super::activity::Interrupting;
use super::clock::React;
use super::conflict::EndingFights;
use super::party::finds::take_loot;
use super::prelude::*;
use super::travel::{EncounterOpener, for_each};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(EncounterOpener(approach::open));
    let systems =
        (pick_up_loot, for_each(leaving::bring_round), for_each(leaving::leave_if_gone)).chain();
    app.add_systems(React, systems.after(EndingFights).before(Interrupting));
    Verbs::add(app, commands::VERBS);
}

/// On a local map, a player's token takes what it steps on.
fn pick_up_loot(world: &mut World) {
    let local = world.resource::<Maps>().0.iter().filter(|map| !map.is_overland());
    if local.flat_map(|map| map.sites.iter()).all(|site| site.loot.is_empty()) {
        return;
    }
    let is_taker = |it: &TokenRef| {
        it.takes_up_room() && it.is_within_touch(Feet(0)) && !it.map().is_overland()
    };
    for taker in handles(TokenRef::owned(world).into_iter().filter(is_taker)) {
        let Position { map, hex, .. } = taker.read(world).position();
        take_loot(world, taker, (map, hex));
    }
}
