//! Warnings about what the host has set up that works, but probably not as it meant.

use bevy::{platform::collections::HashSet, prelude::*};

use crate::{
    rules::{
        effect::{ActiveEffects, lint},
        stats::Stats,
        token::Position,
    },
    sim::{maps::Maps, ruleset::Rules, tokens::Token},
};

/// The warnings that have been logged. None is logged twice, and only so many of a kind.
#[derive(Default)]
pub(super) struct Given(HashSet<String>);

impl Given {
    const MAX: usize = 20;

    fn has_room(&self) -> bool {
        self.0.len() < Self::MAX
    }

    fn warn(&mut self, warning: String) {
        if self.has_room() && self.0.insert(warning.clone()) {
            warn!("{warning}");
        }
    }
}

pub(super) fn warn_of_strays(
    tokens: Query<(&Token, &Position), Changed<Position>>,
    maps: Res<Maps>,
    mut given: Local<Given>,
) {
    for (Token { name, .. }, position) in &tokens {
        match maps.0.get(usize::from(position.map.0)) {
            Some(map) if map.grid.contains(position.hex) => {}
            Some(map) => given.warn(format!(
                "{name} is outside the map \"{}\", where it has no fog and nothing blocks sight.",
                map.id
            )),
            None => given.warn(format!(
                "{name} is on no map, so it has no fog, and nothing there blocks sight. Add a map \
                 with HexMapsMut, and take the token's Position from that."
            )),
        }
    }
}

pub(super) fn warn_of_slips(
    tokens: Query<(&Token, &ActiveEffects, &Stats), Changed<ActiveEffects>>,
    rules: Res<Rules>,
    mut given: Local<Given>,
) {
    for (Token { name, .. }, effects, stats) in &tokens {
        if effects.0.is_empty() || !given.has_room() {
            continue;
        }
        let stats = rules.live_stats(stats, effects);
        for effect in &effects.0 {
            for (_, slip) in lint::warnings(effect, &rules.catalog, Some(&stats)) {
                given.warn(format!("{name}, effect \"{}\": {slip}", effect.name));
            }
        }
    }
}
