//! Records the tests' sample files anew, after a change that is meant to alter them.
//!
//! ```sh
//! cargo run --no-default-features --example record -- games|saves|expeditions
//! ```

#[path = "../it/expedition/bot.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod bot;
#[path = "../it/saves/samples.rs"]
mod samples;

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use hexwatch::prelude::*;
use hexwatch::{Command, Scene};
use samples::{evening_at_the_mill, lost_on_the_coast, recorded_games, sample, start_of};

/// The samples of the formats up to this one are what a release wrote, and must stay so.
const LAST_RELEASED_FORMAT: u32 = 1;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> ExitCode {
    let outcome = match Vec::from_iter(env::args().skip(1)).join(" ").as_str() {
        "games" => games(),
        "saves" => saves(),
        "expeditions" => expeditions(),
        _ => Err("say what to record: games, saves or expeditions".into()),
    };
    outcome.inspect_err(|why| eprintln!("{why}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// The digests in `tests/games`.
fn games() -> Outcome {
    for script in recorded_games() {
        let mut game = Game::new(&Scene::open(start_of(&script))?, 0);
        let mut recorded = String::new();
        for line in fs::read_to_string(&script)?.lines() {
            // A command that has come to be refused stays in the script, as a comment.
            recorded += &match Command::parse(line)? {
                Some(command) if game.apply(&command).is_err() => format!("# Refused: {command}\n"),
                Some(command) => format!("{command}  # {}\n", &game.digest()[..16]),
                None => format!("{line}\n"),
            };
        }
        fs::write(script, recorded)?;
    }
    Ok(())
}

/// The sample saves, in the folder of the format that is written today.
fn saves() -> Outcome {
    let scratch = tempfile::tempdir()?;
    for (name, mut game) in
        [("save.ron", evening_at_the_mill()), ("journey.ron", lost_on_the_coast())]
    {
        let file = scratch.path().join(name);
        game.apply(&Command::new("save").with(file.display()))?;
        let text = fs::read_to_string(file)?;
        let version = text.split_once("version: ").and_then(|(_, rest)| rest.split(',').next());
        let version: u32 = version.ok_or("the save states no version")?.parse()?;
        if version <= LAST_RELEASED_FORMAT {
            return Err(format!("format {version} is released, so its samples stay").into());
        }
        let folder = sample(&format!("formats/v{version}"));
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(name), text)?;
    }
    Ok(())
}

/// The scripts in `tests/expeditions`.
fn expeditions() -> Outcome {
    let scene = Scene::open("expedition")?;
    for (name, style, is_won) in bot::SCRIPTS {
        let mut games = (0..100).map(|seed| (seed, bot::play(&scene, style, seed)));
        let found = games.find(|(_, it)| it.is_won == is_won && it.encounters >= 4);
        let (seed, game) = found.ok_or(format!("no seed gives a game for {name}"))?;
        let text = format!("# Seed {seed}: {}\n{}\njourney\n", game.ending, game.script.join("\n"));
        fs::write(sample("expeditions").join(name), text)?;
    }
    Ok(())
}
