//! `hexwatch run`

use std::{
    io::{self, BufRead, Write},
    path::PathBuf,
};

use serde::Serialize;

use super::{Failure, open_scene};
use crate::{
    format::text,
    game::Game,
    sim::command::{Command, Reply},
};

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// The scene
    file: PathBuf,
    /// Seeds the dice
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
    let mut game = Game::new(&open_scene(&args.file)?, args.seed);
    let script = args.script.display();
    let unreadable = |error| Failure::Failed(format!("{script}: error: cannot be read: {error}"));
    let mut refusals = Vec::new();
    for (number, line) in (1..).zip(lines(args).map_err(unreadable)?) {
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

/// Standard input is read line by line, so that another program can hold a dialogue.
fn lines(args: &RunArgs) -> io::Result<Box<dyn Iterator<Item = io::Result<String>>>> {
    let whole = if args.script.as_os_str() == "-" {
        let mut input = io::stdin().lock();
        let is_utf16 = matches!(input.fill_buf()?, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        if !is_utf16 {
            return Ok(Box::new(input.split(b'\n').flat_map(|bytes| match bytes {
                // A lone carriage return ends a line too.
                Ok(bytes) => split(&text::decode(&[&bytes[..], b"\n"].concat())),
                Err(error) => vec![Err(error)],
            })));
        }
        text::decode(&text::read_bytes(input)?)
    } else {
        text::read_file(&args.script)?
    };
    Ok(Box::new(split(&whole).into_iter()))
}

fn split(text: &str) -> Vec<io::Result<String>> {
    text.lines().map(|line| Ok(line.to_owned())).collect()
}
