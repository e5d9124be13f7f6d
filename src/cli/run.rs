//! `hexwatch run`

use std::io::{BufRead, Read};
use std::iter;

use bevy::prelude::World;
use encoding_rs::{Encoding, UTF_8};
use indicatif::ProgressBar;
use itertools::Itertools;
use serde::Serialize;

use super::prelude::*;
use crate::session::Session;
use crate::sim::command::{Command, Reply};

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

/// The answer to one command.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Line {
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
    let scene = terminal::during("Reading", |_| Scene::open(&args.file))?;
    let game = start(&scene, args.seed);
    let seat = args.seat.as_deref().map(|name| Viewer::named(game.world(), name)).transpose()?;
    let session = Session::new(seat.unwrap_or(Viewer::Gm));
    // Warnings name tokens that a player may not have met.
    scene.warnings().iter().filter(|_| session.seat().is_gm()).for_each(complain);
    // Standard input may be a person, who is not to be hurried.
    if is_standard_input(&args.script) {
        return play(game, session, args, &ProgressBar::hidden(), out);
    }
    terminal::while_printing("Lines", |bar| play(game, session, args, bar, out))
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
    let lines = lines(&args.script).map_err(unreadable)?;
    bar.set_length(lines.size_hint().0 as u64);
    for (number, line) in (1..).zip(bar.wrap_iter(lines)) {
        let line = line.map_err(unreadable)?;
        let Some(line) = answer(&mut session, game.app_mut().world_mut(), &line, number) else {
            continue;
        };
        if let Line::Refused { error, .. } = &line {
            refusals.push(format!("{script}:{number}: error: {error}"));
        }
        writeln!(out, "{}", serde_json::to_string(&line).map_err(io::Error::from)?)?;
    }
    if refusals.is_empty() { Ok(()) } else { Err(Failure::Failed(refusals.join("\n"))) }
}

/// Gives the command on the line of this number, if there is one on it.
pub(super) fn answer(
    session: &mut Session,
    world: &mut World,
    line: &str,
    number: usize,
) -> Option<Line> {
    let command = Command::parse(line).transpose()?.and_then(|words| session.parse(world, &words));
    Some(match command.and_then(|command| session.perform(world, &command, None)) {
        Ok(reply) => Line::Done { ok: true, reply },
        Err(refusal) => Line::Refused { ok: false, error: refusal.to_string(), line: number },
    })
}

type Lines = Box<dyn Iterator<Item = io::Result<String>>>;

fn is_standard_input(script: &Path) -> bool {
    script.as_os_str() == "-"
}

/// Standard input is read line by line, so that another program can hold a dialogue.
pub(super) fn lines(script: &Path) -> io::Result<Lines> {
    let whole = if is_standard_input(script) {
        let mut input = io::stdin().lock();
        let is_utf16 =
            Encoding::for_bom(input.fill_buf()?).is_some_and(|(marked, _)| marked != UTF_8);
        if !is_utf16 {
            let mut given = 0;
            let lines = iter::from_fn(move || next_line(&mut input).transpose());
            let lines = lines.map(move |bytes| {
                let text = text::decode(&bytes?).map_err(|mut fault| {
                    fault.0.line += given;
                    fault
                });
                // A lone carriage return ends a line too.
                let lines = split(&text?);
                given += lines.len();
                Ok(lines)
            });
            return Ok(Box::new(lines.flatten_ok()));
        }
        text::decode(&text::read_bytes(input)?)?
    } else {
        text::read_file(script)?
    };
    Ok(Box::new(split(&whole).into_iter().map(Ok)))
}

/// Of a line that is too long to be a command, only enough is kept to have it refused.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input.take(2 * Limit::COMMAND.max as u64).read_until(b'\n', &mut line)?;
    let most = Command::limit_of(&line).max;
    if line.len() < most && !line.ends_with(b"\n") && most > Limit::COMMAND.max {
        input.take(most as u64).read_until(b'\n', &mut line)?;
    }
    if line.len() > most && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // The cut may have gone through a character.
        line = String::from_utf8_lossy(&line).into_owned().into();
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

fn split(text: &str) -> Vec<String> {
    text.lines().map(String::from).collect()
}
