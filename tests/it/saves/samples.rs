//! The sample files in `tests`, and the games that they hold. `tests/tools/record.rs` shares this.

use std::fs;
use std::path::{Path, PathBuf};

use hexwatch::Scene;
use hexwatch::prelude::*;

/// Leaves dice rolled, fog explored, work set aside and a question open.
const FIRST_EVENING: &str = "start Thief hide
    tick 2
    move Scout 3,1
    open Scout 4,1
    move Scout 6,1
    effect Scout Glow ATCV.darkvision=1 for 50
    start Scout search at 6,2
    tick 5
    start Scout fletch
    tick 4
    hurt Scout 1";

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

pub fn recorded_games() -> Vec<PathBuf> {
    fs::read_dir(sample("games")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The save that a recorded game's first line names. A save carries its rules, so the game
/// outlasts changes to `assets`.
pub fn start_of(script: &Path) -> PathBuf {
    let text = fs::read_to_string(script).unwrap();
    let (name, _) = text.strip_prefix("# From ").unwrap().split_once(':').unwrap();
    sample("formats/v1").join(name)
}

fn play(game: &mut Game, lines: &str) {
    lines.lines().for_each(|line| drop(game.run(line).expect(line)));
}

pub fn mill() -> Game {
    Game::new(&Scene::open(sample("formats/v1/scene.ron")).unwrap(), 1)
}

pub fn evening_at_the_mill() -> Game {
    let mut game = mill();
    play(&mut game, FIRST_EVENING);
    game
}

/// A party that is lost in the jungle, in the middle of a day.
pub fn lost_on_the_coast() -> Game {
    let mut game = Game::new(&Scene::open("overland").unwrap(), 1);
    play(&mut game, "stat Ranger skills.sur.mod -30\nroute 9,9");
    for line in ["travel for 1"; 4].into_iter().chain(["tick 1500"]) {
        game.run("answer ignore all").ok();
        play(&mut game, line);
    }
    game
}
