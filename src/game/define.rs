//! Commands that add to the rules and the maps of the open game, and place its creatures.

use std::sync::Arc;

use bevy::prelude::*;

use super::Campaign;
use crate::{
    format::{
        Problems, Severity,
        piece::{self, Piece, Subject},
    },
    rules::{
        limits::Limit,
        names,
        token::Disposition::{Friendly, Hostile, Neutral},
    },
    sim::{
        command::{Access::Gm, Args, Command, Planned, Refusal, Reply, Verb, change},
        log::tell_gm,
        maps::Maps,
        ruleset::Rules,
        snapshot::State,
        tokens::Roster,
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "define [TITLE] TEXT",
        summary: "Lays a piece of a scene over the game: entries of the rules, maps and tokens.",
        access: Gm,
        plan: define,
    },
    Verb {
        usage: "undefine creature|table|behaviour|sense|condition|activity|effect NAME",
        summary: "Takes an entry that nothing uses out of the rules.",
        access: Gm,
        plan: undefine,
    },
    Verb {
        usage: "spawn CREATURE [on MAP] COL,ROW [hostile|neutral|friendly]",
        summary: "Adds a token that takes after a creature of the rules.",
        access: Gm,
        plan: spawn,
    },
];

fn define(world: &World, args: &mut Args) -> Planned {
    let first = args.word("the text")?;
    let (title, text) = if args.is_empty() { ("", first) } else { (first, args.word("the text")?) };
    // Only what a line of a script can hold could be replayed.
    Limit::DEFINITION.check(Command::new("define").with(title).with(text).to_string().len())?;
    let (lay, reply) = laying(world, text)?;
    change(move |world| {
        lay(world);
        reply
    })
}

/// The change that a piece makes, and its warnings.
fn laying(world: &World, text: &str) -> Result<(impl FnOnce(&mut World) + use<>, Reply), Refusal> {
    let before = State::of(world);
    let (known, had_party) = (before.tokens.len(), !before.party.members.is_empty());
    let folder = &world.resource::<Campaign>().folder;
    let (mut after, warnings) = piece::lay("define", text, before, folder)
        .map_err(|problems| causes(&problems, Severity::Error).join("; "))?;
    // Only a party that forms changes tokens that were there.
    if had_party || after.party.members.is_empty() {
        after.tokens.drain(..known);
    }
    let reply = Reply::of_warnings(causes(&warnings, Severity::Warning));
    Ok((move |world: &mut World| after.lay_over(world), reply))
}

/// A command is one line, in which the entry says more than a column would.
fn causes(problems: &Problems, severity: Severity) -> Vec<String> {
    const MOST: usize = 8;
    let chosen = problems.iter().filter(|problem| problem.severity == severity).take(MOST);
    chosen
        .map(|problem| match &problem.within {
            Some(within) => format!("{within}: {}", problem.message),
            None => problem.message.clone(),
        })
        .collect()
}

fn undefine(world: &World, args: &mut Args) -> Planned {
    let subject = args.choice("the kind", Subject::ALL.map(|it| (it.name(), it)))?;
    let rules = piece::without(&State::of(world), subject, &args.name("the name")?)?;
    change(|world| world.insert_resource(Rules(Arc::new(rules))))
}

fn spawn(world: &World, args: &mut Args) -> Planned {
    let creatures = &world.resource::<Rules>().creatures;
    let kind = &names::find(creatures, "creature", &args.name("the creature")?)?.id;
    let (map, hex) = args.map_and_hex(world)?;
    let sides = [("hostile", Hostile), ("neutral", Neutral), ("friendly", Friendly)];
    let side = if args.is_empty() { Hostile } else { args.choice("the disposition", sides)? };

    let (roster, map) = (world.resource::<Roster>(), world.resource::<Maps>().get(map));
    let mut names = [kind.to_string()].into_iter().chain((2..).map(|n| format!("{kind} {n}")));
    let name = names.find(|name| roster.id(name).is_none()).unwrap_or_default();
    let piece = Piece::of_token(&name, kind, &map.id, map.grid.cell(hex), side);
    let (lay, _) = laying(world, &piece.to_text())?;
    change(move |world| {
        tell_gm(world, format!("{name} is added."));
        lay(world);
        Reply::default().with("token", name)
    })
}
