//! Commands that read across subjects, and the one that speaks from another seat.

use bevy::prelude::*;
use serde::Serialize;

use super::{Viewer, apply, sheet::SheetReport, view::SeatView};
use crate::{
    rules::{names, time::Turn},
    sim::{
        clock::Clock,
        command::{Access, Args, Command, Plan, Planned, Reply, Verb, Verbs},
        snapshot::State,
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "show TOKEN",
        summary: "Replies with the turn and the token's position, stats, effects and work.",
        access: Access::Owner,
        plan: show,
    },
    Verb {
        usage: "view",
        summary: "Replies with all that this seat is shown.",
        access: Access::Anyone,
        plan: view,
    },
    Verb {
        usage: "as PLAYER COMMAND…",
        summary: "Gives one command from that seat, and replies as that seat is answered.",
        access: Access::Gm,
        plan: from_seat,
    },
    Verb {
        usage: "digest",
        summary: "Replies with a hash of the whole game, dice included, without the log.",
        access: Access::Gm,
        plan: digest,
    },
    Verb {
        usage: "help [COMMAND]",
        summary: "Lists the commands that this seat may give, or describes one.",
        access: Access::Anyone,
        plan: help,
    },
];

#[derive(Serialize)]
struct Shown {
    turn: Turn,
    #[serde(flatten)]
    sheet: SheetReport,
}

fn show(world: &World, args: &mut Args) -> Planned {
    let sheet = SheetReport::new(args.token(world)?, args.issuer);
    Ok(Plan::Answer(Reply::of(&Shown { turn: world.resource::<Clock>().now(), sheet })))
}

fn view(world: &World, args: &mut Args) -> Planned {
    Ok(Plan::Answer(Reply::default().with("view", SeatView::new(world, args.issuer))))
}

fn from_seat(world: &World, args: &mut Args) -> Planned {
    let seat = Viewer::named(world, args.word("the player")?)?;
    let command = Command::new(args.word("the command")?).with_all(args.words());
    if seat.is_gm() && names::matches(&command.verb, "as") {
        return Err(args.malformed("one \"as\" is enough"));
    }
    apply::plan(world, &command, &seat)
}

fn digest(world: &World, _: &mut Args) -> Planned {
    Ok(Plan::Answer(Reply::default().with("digest", State::of(world).digest().to_string())))
}

fn help(world: &World, args: &mut Args) -> Planned {
    let verbs = world.resource::<Verbs>();
    let lines = if args.is_empty() {
        let allowed =
            verbs.0.iter().filter(|verb| args.issuer.is_gm() || verb.access != Access::Gm);
        allowed.map(|verb| verb.usage).collect()
    } else {
        let verb = verbs.find(args.word("the command")?)?;
        vec![verb.usage, verb.summary]
    };
    Ok(Plan::Answer(Reply::default().with("help", lines)))
}
