//! Saving, loading and undoing change nothing, whatever is played.

use std::sync::LazyLock;

use hexwatch::Scene;
use hexwatch::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use super::script::{SCENE, command, filled};
use crate::support::{Play, Tally, TestDir, file_command, for_all, now_and_then, scripts};

static COAST: LazyLock<Scene> = LazyLock::new(|| Scene::open("overland").unwrap());

const JOURNEY: &[&str] = &[
    "travel {9,9|7,1|12,7|5,11} for {1|3}",
    "travel for {1|2}",
    "route {6,8|10,5} {9,9|4,5}",
    "{halt|camp}",
    "montage {1|9} {pace fast|terrain jungle|lost true|encounter 21}",
    "tick {1|700|5000}",
    "answer {continue|ignore|stop} all",
    "answer ignore all",
    "party {pace slow|pace fast|speed boat|speed walk|navigator Wizard|leave Delver|join Delver}",
    "party {supplies|exhaustion|tell_lost} {true|false}",
    "duty {Wizard|Ranger} {1|2|3} {sleep|watch|train name bows}",
    "{hurt Wizard 9|remove Warlock|place Ranger 9,8|terrain 6,6 swamp|item Ranger ration 0}",
    "stat Ranger skills.sur.mod {-9|9}",
];

/// The digest, and what the players are shown.
fn moment(game: &Game) -> (String, [View; 2]) {
    let view = |player: &str| game.view(&Viewer::Player(player.into()), MapId(0));
    (game.digest(), ["red", "party"].map(view))
}

/// After each command, a number says which detour one of the two games takes, if any.
pub fn play_with_detours(
    start: impl Fn() -> Game,
    script: &[(String, u8)],
    replays: bool,
    tally: &Tally,
) -> TestCaseResult {
    let dir = TestDir::new();
    let [save, load] = ["save", "load"].map(|verb| file_command(verb, &dir.path("game.ron")));
    let (mut plain, mut saved) = (start(), start());
    for (line, detour) in script {
        let before = plain.snapshot();
        let outcome = tally.run(&mut plain, line);
        prop_assert!(outcome.is_ok() || plain.snapshot() == before, "{} was refused", line);
        prop_assert_eq!(saved.run(line), outcome);
        match detour {
            0 => drop(saved.ok(&format!("{save}\nambient dark\n{load}"))),
            1 => {
                saved.ok(&save);
                saved = Game::new(&Scene::open(dir.path("game.ron")).unwrap(), 2);
            }
            2 => drop(saved.ok("ambient dim\nundo")),
            _ => continue,
        }
        prop_assert!(moment(&saved) == moment(&plain), "they part after {}", line);
    }
    prop_assert_eq!(saved.digest(), plain.digest());
    if replays {
        saved.ok(&save);
        let ran = dir.hexwatch("replay game.ron");
        prop_assert!(ran.out.contains(&plain.digest()[..16]), "{:?}", ran);
    }
    Ok(())
}

pub fn undo_and_redo_everything(
    mut game: Game,
    script: &[String],
    tally: &Tally,
) -> TestCaseResult {
    let mut moments = vec![moment(&game)];
    for line in script {
        moments.extend(tally.run(&mut game, line).is_ok().then(|| moment(&game)));
    }
    for expected in moments.iter().rev().skip(1) {
        let step = game.ok("undo");
        prop_assert!(moment(&game) == *expected, "after undoing {}", step);
    }
    game.refused("undo");
    for expected in &moments[1..] {
        let step = game.ok("redo");
        prop_assert!(moment(&game) == *expected, "after redoing {}", step);
    }
    Ok(())
}

#[test]
fn a_game_that_is_saved_and_loaded_ends_like_one_that_never_was() {
    let inputs = (scripts((command(), 0..12_u8), 40..70), now_and_then());
    for_all(48, inputs, |(script, replays), tally| {
        play_with_detours(|| Game::new(&SCENE, 1), &script, replays, tally)
    });
}

#[test]
fn undo_and_redo_pass_through_every_moment() {
    let inputs = scripts(command(), 40..70);
    for_all(80, inputs, |script, tally| {
        undo_and_redo_everything(Game::new(&SCENE, 1), &script, tally)
    });
}

#[test]
fn a_journey_that_is_saved_and_loaded_ends_like_one_that_never_was() {
    let inputs = (any::<u64>(), scripts((filled(JOURNEY.into()), 0..8_u8), 20..40), now_and_then());
    for_all(32, inputs, |(seed, script, replays), tally| {
        play_with_detours(|| Game::new(&COAST, seed), &script, replays, tally)
    });
}

#[test]
fn undo_and_redo_pass_through_every_moment_of_a_journey() {
    let inputs = (any::<u64>(), scripts(filled(JOURNEY.into()), 20..40));
    for_all(40, inputs, |(seed, script), tally| {
        undo_and_redo_everything(Game::new(&COAST, seed), &script, tally)
    });
}
