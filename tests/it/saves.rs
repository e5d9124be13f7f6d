//! Saves, undo, replay and limits.

mod damaged;
mod files;
mod fuzz;
mod kept;
mod limits;
mod undo;

use std::path::PathBuf;

use hexwatch::{Scene, prelude::*};

use crate::support::{Play, built_in, in_project};

fn sample(name: &str) -> PathBuf {
    in_project("tests").join(name)
}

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

fn mill() -> Game {
    Game::new(&Scene::open(sample("formats/v1/scene.ron")).unwrap(), 1)
}

fn evening_at_the_mill() -> Game {
    let mut game = mill();
    game.ok(FIRST_EVENING);
    game
}

pub fn coast(seed: u64) -> Game {
    built_in("overland", seed)
}

/// A party that is lost in the jungle, in the middle of a day.
pub fn lost_on_the_coast() -> Game {
    let mut game = coast(1);
    game.ok("stat Ranger skills.sur.mod -30\nroute 9,9");
    for _ in 0..4 {
        game.run("answer ignore all").ok();
        game.ok("travel for 1");
    }
    game.run("answer ignore all").ok();
    game.ok("tick 1500");
    game
}
