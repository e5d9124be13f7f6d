//! Turns a token back into the fields that a scene has for it.

use super::TokenFile;
use crate::{
    format::scene::writing::is_for_encounter,
    rules::{
        MapId,
        effect::{ActiveEffect, EffectDef},
        token::Position,
    },
    sim::{
        snapshot::State,
        tokens::{Speed, TokenState},
    },
};

impl TokenFile {
    /// Its work, its fog and what it believes belong to a save, and are left out. So is a creature
    /// that has come with an encounter.
    pub(in crate::format::scene) fn of(token: &TokenState, state: &State) -> Option<Self> {
        let position = starting_position(token, state)?;
        let map = state.maps.get(position.map);
        let definition = |effect: &ActiveEffect| EffectDef {
            name: effect.name.clone(),
            changes: effect.changes.clone(),
            disabled: effect.disabled,
            duration: effect.ends.map(|end| end.since(state.clock.now())),
            light: effect.light,
            img: effect.img.clone(),
        };
        let lasting = token.effects.0.iter().filter(|effect| !effect.held);
        let mut ready: Vec<EffectDef> = lasting.map(definition).collect();
        let effects =
            ready.split_off(ready.iter().take_while(|it| state.rules.effects.contains(it)).count());
        let patrol = token.mind.iter().flat_map(|mind| &mind.patrol).copied();
        let behaviour = token.mind.as_ref().map(|mind| mind.behaviour.clone());
        Some(Self {
            name: token.token.name.clone(),
            at: map.grid.cell(position.hex),
            map: (position.map != MapId(0)).then(|| map.id.clone()),
            img: token.portrait.0.clone(),
            owner: token.side.owner.clone(),
            vision: (!token.switches.vision).then_some(false),
            elevation: position.elevation,
            speed: Some(token.speed).filter(|speed| *speed != Speed::default()),
            creature: None,
            behaviour: behaviour.filter(|id| !id.is_empty()),
            patrol: patrol
                .filter(|hex| map.grid.contains(*hex))
                .map(|hex| map.grid.cell(hex))
                .collect(),
            disposition: token.side.disposition,
            gm_hidden: token.switches.gm_hidden,
            force_visible: token.switches.force_visible,
            use_stealth_passive: token.switches.use_stealth_passive,
            stats: token.stats.clone(),
            ready: ready.into_iter().map(|effect| effect.name).collect(),
            effects,
            inventory: token.inventory.iter().map(|(_, stack)| stack.clone()).collect(),
        })
    }
}

/// A party starts on its overland map, and so does any player's token in an encounter.
fn starting_position(token: &TokenState, state: &State) -> Option<Position> {
    let party = &state.party;
    let home = Position { map: party.map, hex: party.hex, ..token.position };
    let is_member = |it: &TokenState| party.members.contains(&it.token.id);
    if is_for_encounter(token.position.map, state) {
        return (is_member(token) || token.side.owner.is_some()).then_some(home);
    }
    let is_home = |it: &TokenState| is_member(it) && it.position.map == party.map;
    let is_away = is_member(token) && !state.tokens.iter().any(is_home);
    Some(if is_away { home } else { token.position })
}
