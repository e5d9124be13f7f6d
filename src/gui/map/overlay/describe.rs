//! A hex in words.

use super::hex_number;
use crate::{
    gui::map::MapDisplay,
    rules::{Ruleset, hex::Hex},
    sim::sight::FogState,
};

/// What the view knows of a hex, in a line.
pub(crate) fn describe(display: &MapDisplay, rules: &Ruleset, hex: Hex) -> String {
    let view = &display.view;
    let look = view.look(hex);
    let cell = view.grid.cell(hex);
    let number = display.shows_numbers.then(|| hex_number(view.grid, cell));
    let mut parts: Vec<_> = number.into_iter().chain([cell.to_string()]).collect();
    parts.extend(view.terrain(hex, rules).map(ToString::to_string));
    let ways = [(look.tile.river, "river"), (look.tile.road, "road")];
    parts.extend(ways.iter().filter(|(links, _)| !links.is_empty()).map(|(_, way)| (*way).into()));
    parts.extend(
        look.tile
            .zones
            .of(&rules.zones)
            .filter(|zone| zone.light.is_none())
            .map(|zone| zone.id.to_string()),
    );
    parts.push(match look.fog {
        FogState::InView => view.light(hex, rules).to_string(),
        FogState::Remembered => "remembered".into(),
        FogState::Unexplored if view.murk.contains(hex) => "impenetrable darkness".into(),
        FogState::Unexplored => "unexplored".into(),
    });
    parts.extend(view.marks.iter().filter(|mark| mark.hex == hex).map(|mark| mark.name.clone()));
    parts.extend(view.lamps.iter().filter(|(at, _)| *at == hex).map(|(_, name)| name.to_string()));
    parts.extend(view.tokens_at(hex).map(|token| match &token.identity {
        None => "something sensed".into(),
        Some(it) if it.badges.is_empty() => it.name.to_string(),
        Some(it) => format!(
            "{} ({})",
            it.name,
            it.badges.iter().map(|badge| badge.name.as_str()).collect::<Vec<_>>().join(", ")
        ),
    }));
    parts.join("  ·  ")
}
