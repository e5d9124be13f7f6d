//! Saving, loading and undoing change nothing, whatever is played.

use hexwatch::{Scene, prelude::*};
use proptest::{collection::vec, prelude::*, test_runner::TestCaseResult};

use super::script::{SCENE, command, filled};
use crate::{
    saves::coast,
    support::{Desk, Play, file_command, seeded},
};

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
pub fn play_with_detours(start: impl Fn() -> Game, script: &[(String, u8)]) -> TestCaseResult {
    let desk = Desk::new();
    let [save, load] = ["save", "load"].map(|verb| file_command(verb, &desk.path("game.ron")));
    let (mut plain, mut saved) = (start(), start());
    for (line, detour) in script {
        let before = plain.digest();
        let outcome = plain.run(line);
        prop_assert!(outcome.is_ok() || plain.digest() == before, "{} was refused", line);
        prop_assert_eq!(saved.run(line), outcome);
        match detour {
            0 => drop(saved.ok(&format!("{save}\nambient dark\n{load}"))),
            1 => {
                saved.ok(&save);
                saved = Game::new(&Scene::open(desk.path("game.ron")).unwrap(), 2);
            }
            2 => drop(saved.ok("ambient dim\nundo")),
            _ => continue,
        }
        prop_assert!(moment(&saved) == moment(&plain), "they part after {}", line);
    }
    prop_assert_eq!(saved.digest(), plain.digest());
    saved.ok(&save);
    let ran = desk.hexwatch("replay game.ron");
    prop_assert!(ran.out.contains(&plain.digest()[..16]), "{:?}", ran);
    Ok(())
}

pub fn undo_and_redo_everything(mut game: Game, script: &[String]) -> TestCaseResult {
    let mut moments = vec![moment(&game)];
    for line in script {
        moments.extend(game.run(line).is_ok().then(|| moment(&game)));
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

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_game_that_is_saved_and_loaded_ends_like_one_that_never_was(
        script in vec((command(), 0..12_u8), 40..70),
    ) {
        play_with_detours(|| Game::new(&SCENE, 1), &script)?;
    }

    #[test]
    fn undo_and_redo_pass_through_every_moment(script in vec(command(), 40..70)) {
        undo_and_redo_everything(Game::new(&SCENE, 1), &script)?;
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_journey_that_is_saved_and_loaded_ends_like_one_that_never_was(
        seed in any::<u64>(),
        script in vec((filled(JOURNEY.into()), 0..8_u8), 20..40),
    ) {
        play_with_detours(|| coast(seed), &script)?;
    }

    #[test]
    fn undo_and_redo_pass_through_every_moment_of_a_journey(
        seed in any::<u64>(),
        script in vec(filled(JOURNEY.into()), 20..40),
    ) {
        undo_and_redo_everything(coast(seed), &script)?;
    }
}
