//! The command that makes a wilderness of a map.

use bevy::prelude::*;

use super::checks::{check_dispensable, check_party_at_rest};
use crate::{
    rules::{journey::Party, limits::Limit, map::wilderness::Wilderness, token::Position},
    sim::{
        command::{Access::Gm, Args, Planned, Reply, Verb, change},
        ruleset::Rules,
        snapshot::State,
    },
};

pub(super) const VERBS: &[Verb] = &[Verb {
    usage: "generate [on MAP] SEED [CLIMATE] [sea PERCENT]",
    summary: "Replaces all that is on an overland map with a wilderness. Replies with its town.",
    access: Gm,
    plan: generate,
}];

fn generate(world: &World, args: &mut Args) -> Planned {
    let (id, old) = args.on_map(world)?;
    if !old.is_overland() {
        return Err(format!("\"{}\" is a local map, and a wilderness needs miles", old.id).into());
    }
    Limit::WILDERNESS.check(usize::from(old.grid.width) * usize::from(old.grid.height))?;
    check_dispensable(world, id, old.sites.iter())?;
    check_party_at_rest(world, id)?;
    let mut wanted = Wilderness::of_seed(args.count("the seed")?.unsigned_abs());
    if args.has_word_before("sea") {
        wanted.climate = args.choice("the climate", Wilderness::climates().zip(0..))?;
    }
    if args.keyword("sea") {
        let percent = u8::try_from(args.count("the percentage")?).ok();
        let percent = percent.filter(|percent| *percent <= Wilderness::MOST_SEA);
        wanted.sea = percent.ok_or(format!("the sea can be {}% at most", Wilderness::MOST_SEA))?;
    }
    let generator = wanted.generator(world.resource::<Rules>())?;
    change(move |world| {
        let mut state = State::of(world);
        let Some(map) = state.maps.0.get_mut(usize::from(id.0)) else { return Reply::default() };
        let town = generator.lay_on(map, &state.rules);
        let map = map.clone();
        // What anyone knew of the map is void, and where they stood may now be sea.
        for token in &mut state.tokens {
            token.memory.remove(&id);
            token.chart.forget_map(id);
            token.position.hex = if token.position.map == id { town } else { token.position.hex };
            if state.party.map == id && state.party.has(token.token.id) {
                token.chart.add_known(id, &map);
            }
        }
        if let Some(first) = state.party.members.first().filter(|_| state.party.map == id) {
            let trail = Party::around(*first, Position { map: id, hex: town, ..default() }).trail;
            (state.party.hex, state.party.trail) = (town, trail);
            state.party.clear_route();
        }
        state.restore(world);
        Reply::default().with("town", map.grid.cell(town))
    })
}
