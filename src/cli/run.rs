//! `hexwatch run`

mod script;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use indicatif::ProgressBar;
use serde::Serialize;

use super::{Failure, failure::complain, progress, start};
use crate::{
    format::Scene,
    game::Game,
    rules::viewer::Viewer,
    session::Session,
    sim::command::{Command, Reply},
};

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// The scene or save
    file: PathBuf,
    /// Give every command from this player's or token's seat [default: the GM's]
    #[arg(long = "as", value_name = "NAME")]
    seat: Option<String>,
    /// Seeds the dice of a scene
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The commands, one a line; - is standard input
    #[arg(long, value_name = "FILE")]
    script: PathBuf,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Line {
    Done {
        ok: bool,
        #[serde(flatten)]
        reply: Reply,
    },
    Refused {
        ok: bool,
        error: String,
        line: usize,
    },
}

pub(super) fn run(args: &RunArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let scene = progress::during("Reading", |_| Scene::open(&args.file))?;
    let game = start(&scene, args.seed);
    let seat =
        args.seat.as_deref().map_or(Ok(Viewer::Gm), |name| Viewer::named(game.world(), name));
    let session = Session::new(seat.map_err(Failure::Failed)?);
    // Warnings name tokens that a player may not have met.
    scene.warnings().iter().filter(|_| session.seat().is_gm()).for_each(complain);
    // Standard input may be a person, who is not to be hurried.
    if script::is_standard_input(&args.script) {
        return play(game, session, args, &ProgressBar::hidden(), out);
    }
    progress::while_printing("Lines", |bar| play(game, session, args, bar, out))
}

fn play(
    mut game: Game,
    mut session: Session,
    args: &RunArgs,
    bar: &ProgressBar,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let script = args.script.display();
    let unreadable = |error| Failure::unreadable(&args.script, error);
    let mut refusals = Vec::new();
    let lines = script::lines(&args.script).map_err(unreadable)?;
    bar.set_length(lines.size_hint().0 as u64);
    for (number, line) in (1..).zip(bar.wrap_iter(lines)) {
        let Some(command) = Command::parse(&line.map_err(unreadable)?).transpose() else {
            continue;
        };
        let world = game.app_mut().world_mut();
        let command = command.and_then(|words| session.parse(world, &words));
        let line = match command.and_then(|command| session.perform(world, &command, None)) {
            Ok(reply) => Line::Done { ok: true, reply },
            Err(refusal) => {
                refusals.push(format!("{script}:{number}: error: {refusal}"));
                Line::Refused { ok: false, error: refusal.to_string(), line: number }
            }
        };
        writeln!(out, "{}", serde_json::to_string(&line).map_err(io::Error::from)?)?;
    }
    if refusals.is_empty() { Ok(()) } else { Err(Failure::Failed(refusals.join("\n"))) }
}
