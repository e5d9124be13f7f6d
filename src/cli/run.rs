//! `hexwatch run`

use std::{
    io::{self, BufRead, Read, Write},
    path::PathBuf,
};

use indicatif::ProgressBar;
use serde::Serialize;

use super::{Failure, open_scene, progress, start};
use crate::{
    format::text,
    game::Game,
    rules::limits::Limit,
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
    if args.reads_standard_input() {
        return play(game, args, &ProgressBar::hidden(), out);
    }
    progress::while_printing("Lines", |bar| play(game, args, bar, out))
}

impl RunArgs {
    fn reads_standard_input(&self) -> bool {
        self.script.as_os_str() == "-"
    }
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
    let lines = lines(args).map_err(unreadable)?;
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

/// Standard input is read line by line, so that another program can hold a dialogue.
fn lines(args: &RunArgs) -> io::Result<Box<dyn Iterator<Item = io::Result<String>>>> {
    let whole = if args.reads_standard_input() {
        let mut input = io::stdin().lock();
        let is_utf16 = matches!(input.fill_buf()?, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        if !is_utf16 {
            return Ok(Box::new(
                std::iter::from_fn(move || next_line(&mut input).transpose()).flat_map(|bytes| {
                    match bytes {
                        // A lone carriage return ends a line too.
                        Ok(bytes) => split(&text::decode(&bytes)),
                        Err(error) => vec![Err(error)],
                    }
                }),
            ));
        }
        text::decode(&text::read_bytes(input)?)
    } else {
        text::read_file(&args.script)?
    };
    Ok(Box::new(split(&whole).into_iter()))
}

/// Of a line that is too long to be a command, only enough is kept to have it refused.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input.take(2 * Limit::COMMAND.most as u64).read_until(b'\n', &mut line)?;
    let most = Command::limit_of(&line).most;
    if line.len() < most && !line.ends_with(b"\n") && most > Limit::COMMAND.most {
        input.take(most as u64).read_until(b'\n', &mut line)?;
    }
    if line.len() > most && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

fn split(text: &str) -> Vec<io::Result<String>> {
    text.lines().map(|line| Ok(line.to_owned())).collect()
}
