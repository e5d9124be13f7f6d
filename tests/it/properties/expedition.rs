//! Random play of the expedition: in and out of encounters and the temple.

use std::sync::LazyLock;

use hexwatch::Scene;
use hexwatch::prelude::*;
use proptest::prelude::*;

use super::saves::{play_with_detours, undo_and_redo_everything};
use super::script::filled;
use crate::expedition::scene;
use crate::support::{Play, for_all, now, now_and_then, scripts};

const EXPEDITION: &[&str] = &[
    "encounter {Goblin|Stirge|Boar|Troll|Tiger} {1|3} {10|60|150}",
    "encounter {Goblin|Stirge|Boar|Crocodile} 2 {30|90}",
    "{enter|leave|dismiss|epilogue}",
    "{enter|leave}",
    "go {party|party|Ranger|Golem|Goblin} {2|9|14|22},{2|7|9}",
    "attack {party|Warlock|Delver Golem|party Goblin|party 14,9}",
    "hold {party|Wizard}",
    "tick {1|2|5}",
    "tick {1|3|12}",
    "answer {continue|stop|ignore} all",
    "behave {Golem|Goblin|Troll} {shy|none|hunter 3,7 12,7}",
    "control {Golem|Goblin} {true|false}",
    "party {pace slow|pace fast|fire true|speed walk|leave Warlock|join Warlock}",
    "{hurt Wizard 18|hurt Golem 40|remove Goblin|use Wizard torch|start Delver rest}",
    "{camp|travel 9,4 for 1|travel 9,3 for 1}",
];

static SCENE: LazyLock<Scene> = LazyLock::new(scene);

const TO_THE_TEMPLE: &str = "place Ranger 9,4\nparty speed walk";

fn at_the_temple(seed: u64) -> Game {
    let mut game = Game::new(&SCENE, seed);
    game.ok(TO_THE_TEMPLE);
    game
}

#[test]
fn an_expedition_that_is_saved_and_loaded_ends_like_one_that_never_was() {
    let inputs =
        (any::<u64>(), scripts((filled(EXPEDITION.into()), 0..12_u8), 30..45), now_and_then());
    for_all(20, inputs, |(seed, script, replays), tally| {
        play_with_detours(|| at_the_temple(seed), &script, replays, tally)
    });
}

#[test]
fn undo_and_redo_pass_through_every_moment_of_an_expedition() {
    let inputs = (any::<u64>(), scripts(filled(EXPEDITION.into()), 30..45));
    for_all(24, inputs, |(seed, script), tally| {
        let script: Vec<String> = TO_THE_TEMPLE.lines().map(String::from).chain(script).collect();
        undo_and_redo_everything(Game::new(&SCENE, seed), &script, tally)
    });
}

#[test]
fn one_jump_among_creatures_ends_where_single_turns_do() {
    let inputs = (any::<u64>(), scripts(filled(EXPEDITION.into()), 30..45));
    for_all(20, inputs, |(seed, script), tally| {
        let (mut jumping, mut stepping) = (at_the_temple(seed), at_the_temple(seed));
        for line in &script {
            prop_assert_eq!(tally.run(&mut jumping, line), stepping.run(line));
            jumping.run("tick 4").ok();
            while now(&stepping) < now(&jumping) {
                stepping.ok("tick 1");
            }
            prop_assert_eq!(jumping.digest(), stepping.digest(), "after {}", line);
        }
        Ok(())
    });
}
