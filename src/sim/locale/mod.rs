//! The party on a local map: at a site, or in an encounter. The clock is the same one, and the
//! journey waits where it stopped.

mod arriving;
mod commands;
mod encounter;
mod leaving;
mod noticing;
mod stage;

use bevy::prelude::*;

use super::{
    activity::Interrupting,
    clock::React,
    command::Verbs,
    conflict::ConflictPlugin,
    maps::Maps,
    require,
    tokens::{TokenRef, handles},
    travel::{EncounterOpener, PartyRef, PartyUpkeep, take_loot},
};
use crate::{
    rules::{
        creature::{Mind, Mood},
        hex::Feet,
        sight::Sight,
        token::Side,
    },
    sim::viewer::Viewer,
};

#[derive(Default)]
pub(crate) struct LocalePlugin;

impl Plugin for LocalePlugin {
    fn build(&self, app: &mut App) {
        require::<ConflictPlugin>(app);
        app.insert_resource(EncounterOpener(encounter::open));
        let systems = (pick_up_loot, leaving::bring_round, leaving::leave_if_gone)
            .chain()
            .after(PartyUpkeep)
            .before(Interrupting);
        app.add_systems(React, systems);
        Verbs::add(app, commands::VERBS);
    }
}

impl PartyRef<'_> {
    /// Whether a member perceives a foe that is coming for the party.
    pub(crate) fn is_beset(self) -> bool {
        self.standing().flat_map(TokenRef::perceived_foes).any(|(foe, _)| is_coming(foe))
    }

    /// The same, as far as a viewer can tell from what their own members see.
    pub(crate) fn seems_beset_to(self, viewer: &Viewer) -> bool {
        let mut foes =
            self.standing().filter(|it| viewer.plays(*it)).flat_map(TokenRef::perceived_foes);
        self.locale.is_some()
            && foes.any(|(foe, sight)| (viewer.is_gm() || sight == Sight::Seen) && is_coming(foe))
    }
}

fn is_coming(foe: TokenRef) -> bool {
    foe.behaviour().is_none() || foe.get::<Mind>().mood == Mood::Chasing
}

/// On a local map, a player's token takes what it steps on.
fn pick_up_loot(world: &mut World) {
    let local = world.resource::<Maps>().0.iter().filter(|map| !map.is_overland());
    if local.flat_map(|map| &map.sites).all(|site| site.loot.is_empty()) {
        return;
    }
    let is_taker = |token: &TokenRef| {
        token.takes_up_room() && token.is_within_touch(Feet(0)) && !token.map().is_overland()
    };
    let owned = TokenRef::whose(world, |side: &Side| side.owner.is_some());
    for taker in handles(owned.into_iter().filter(is_taker)) {
        take_loot(world, taker);
    }
}
