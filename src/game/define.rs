//! Commands that add to the rules and the maps of the open game, and place its creatures.

use std::sync::Arc;

use bevy::prelude::*;
use serde::Serialize;

use super::Campaign;
use crate::format::patch::ScenePatch;
use crate::format::ruleset::removal::RuleList;
use crate::format::{Problems, Severity, patch};
use crate::rules::names;
use crate::rules::token::Disposition::{self, Friendly, Hostile, Neutral};
use crate::sim::command::words::one_line;
use crate::sim::command::{TypedCommand, Warnings};
use crate::sim::encounter::stage::free_name;
use crate::sim::log::tell_gm;
use crate::sim::maps::locate;
use crate::sim::prelude::*;
use crate::sim::snapshot::State;

commands! {
    /// Lays a scene patch over the game: entries of the rules, maps and tokens.
    Define: Gm, "define [TITLE] TEXT" => define {
        title: Option<String> = word("the title").optional_if(|rest| rest.len() > 1),
        text: String = word("the text"),
    }
    /// Takes an entry that nothing uses out of the rules.
    Undefine: Gm, "undefine creature|table|behaviour|sense|condition|activity|effect|item|weather|check NAME" => undefine {
        subject: RuleList = choice("the kind", RuleList::ALL.map(|it| (it.name(), it))),
        name: Ident = name("the name"),
    }
    /// Adds a token that takes after a creature of the rules.
    Spawn: Gm, "spawn CREATURE [on MAP] COL,ROW [hostile|neutral|friendly]" => spawn {
        creature: Ident = name("the creature"),
        map: Option<Ident> = on_map(),
        at: Cell = cell(),
        side: Option<Disposition> = choice("the disposition", [("hostile", Hostile), ("neutral", Neutral), ("friendly", Friendly)]).optional(),
    }
}

impl Define {
    /// A calendar with seasons and a moon; and weather that remembers, which rules with other kinds
    /// of weather refuse.
    pub(crate) fn ready_made_calendar() -> [Self; 2] {
        let files = [
            ("a calendar", include_str!("../../assets/calendar.ron")),
            ("the weather", include_str!("../../assets/weather.ron")),
        ];
        files.map(|(title, text)| {
            let lines = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
            Self::titled(title, &Vec::from_iter(lines).join(" "))
        })
    }

    pub(crate) fn titled(title: &str, text: &str) -> Self {
        Self { title: Some(one_line(title)), text: one_line(text) }
    }
}

#[derive(Serialize)]
struct Spawned {
    token: String,
}

fn define(Define { title, text }: Define, world: &World, _: &Viewer) -> Planned {
    // Only what a line of a script can hold could be replayed.
    Limit::DEFINITION
        .check(Define::titled(&title.unwrap_or_default(), &text).words().to_string().len())?;
    let (patched, reply) = patched(world, &text)?;
    change(move |world| {
        patched.lay_over(world);
        reply
    })
}

/// What a patch lays over the game, and its warnings.
fn patched(world: &World, text: &str) -> Result<(State, Warnings), Refusal> {
    let before = State::of(world);
    let (known, had_party) = (before.tokens.len(), before.first_party().is_some());
    let folder = &world.resource::<Campaign>().folder;
    let (mut after, warnings) = patch::lay("define", text, before, folder)
        .map_err(|problems| causes(&problems, Severity::Error).join("; "))?;
    // Only a party that forms changes tokens that were there.
    if had_party || after.first_party().is_none() {
        after.tokens.drain(..known);
    }
    Ok((after, Warnings { warnings: causes(&warnings, Severity::Warning) }))
}

/// A command is one line, in which the entry says more than a column would.
fn causes(problems: &Problems, severity: Severity) -> Vec<String> {
    const MAX: usize = 8;
    let chosen = problems.iter().filter(|problem| problem.severity == severity).take(MAX);
    let causes = chosen.map(|problem| match &problem.within {
        Some(within) => format!("{within}: {}", problem.message),
        None => problem.message.clone(),
    });
    causes.collect()
}

fn undefine(Undefine { subject, name }: Undefine, world: &World, _: &Viewer) -> Planned {
    let rules = patch::without(&State::of(world), subject, &name)?;
    change(|world| world.insert_resource(Rules(Arc::new(rules))))
}

fn spawn(Spawn { creature, map, at, side }: Spawn, world: &World, _: &Viewer) -> Planned {
    let kind = &names::find(&world.resource::<Rules>().creatures, "creature", &creature)?.id;
    let ((map, hex), side) = (locate(world, map, at)?, side.unwrap_or(Hostile));

    let (roster, map) = (world.resource::<Roster>(), world.resource::<Maps>().get(map));
    let name = free_name(kind.as_str(), |name| roster.id(name).is_some()).to_string();
    let patch = ScenePatch::of_token(&name, kind, &map.id, map.grid.cell(hex), side);
    let (patched, _) = patched(world, &patch.to_text())?;
    change(move |world| {
        tell_gm(world, format!("{name} is added."));
        patched.lay_over(world);
        Spawned { token: name }
    })
}
