//! Saving, loading and undoing change nothing, whatever is played.

use hexwatch::prelude::*;
use proptest::{collection::vec, prelude::*};

use super::{
    script::{SCENE, command},
    seeded,
};
use crate::{
    saves::file_command,
    support::{Desk, Play},
};

/// The digest, and what a player is shown.
fn moment(game: &Game) -> (String, View) {
    (game.digest(), game.view(&Viewer::Player("red".into()), MapId(0)))
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_game_that_is_saved_and_loaded_ends_like_one_that_never_was(
        script in vec((command(), 0..12_u8), 40..70),
    ) {
        let desk = Desk::new();
        let [save, load] = ["save", "load"].map(|verb| file_command(verb, &desk.path("game.ron")));
        let (mut plain, mut saved) = (Game::new(&SCENE, 1), Game::new(&SCENE, 1));
        for (line, detour) in &script {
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
    }

    #[test]
    fn undo_and_redo_pass_through_every_moment(script in vec(command(), 40..70)) {
        let mut game = Game::new(&SCENE, 1);
        let mut moments = vec![moment(&game)];
        for line in &script {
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
    }
}
