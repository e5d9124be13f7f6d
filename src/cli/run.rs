//! `hexwatch run`

mod script;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use indicatif::ProgressBar;
use serde::Serialize;

use super::{Failure, open_scene, progress, start};
use crate::{
    game::Game,
    sim::command::{Command, Reply},
};

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// The scene or save
    file: PathBuf,
    /// Seeds the dice of a scene
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The commands, one a line; - is standard input
    #[arg(long, value_name = "FILE")]
    script: PathBuf,
}

#[derive(Serialize)]
struct Line {
    ok: bool,
    #[serde(flatten)]
    reply: Reply,
}

pub(super) fn run(args: &RunArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let game = start(&open_scene(&args.file)?, args.seed);
    // Standard input may be a person, who is not to be hurried.
    if script::is_standard_input(&args.script) {
        return play(game, args, &ProgressBar::hidden(), out);
    }
    progress::while_printing("Lines", |bar| play(game, args, bar, out))
}

fn play(
    mut game: Game,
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
        let line = match command.and_then(|command| game.apply(&command)) {
            Ok(reply) => Line { ok: true, reply },
            Err(refusal) => {
                refusals.push(format!("{script}:{number}: error: {refusal}"));
                Line {
                    ok: false,
                    reply: Reply::default().with("error", refusal.to_string()).with("line", number),
                }
            }
        };
        writeln!(out, "{}", serde_json::to_string(&line).map_err(io::Error::from)?)?;
    }
    if refusals.is_empty() { Ok(()) } else { Err(Failure::Failed(refusals.join("\n"))) }
}
