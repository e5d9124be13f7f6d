//! What `generate wilderness` puts on its map.

use std::collections::BTreeSet;

use hexwatch::Scene;
use hexwatch::prelude::*;

use super::DAY;
use crate::support::{Play, TestDir, assert_says, now};

/// The scene's text.
fn generated(dir: &TestDir, options: &str) -> String {
    let ran = dir.hexwatch(&format!("generate wilderness {options} -o wild.ron --force"));
    assert_eq!(ran.code, 0, "{ran:?}");
    std::fs::read_to_string(dir.path("wild.ron")).unwrap()
}

#[test]
fn a_wilderness_has_some_of_everything_and_no_two_places_read_alike() {
    let dir = TestDir::new();
    for seed in 1..4 {
        let text = generated(&dir, &format!("--seed {seed}"));
        for field in
            ["settlement:", "roads:", "inside:", "rumours:", "bands:", "calendar:", "Hidden"]
        {
            assert_says(&text, field);
        }
        assert_eq!(dir.hexwatch("check wild.ron").err, "");
        let told = text.split("sites:").nth(1).unwrap().split("rumours:").next().unwrap();
        let texts = Vec::from_iter(told.split(" text: \"").skip(1).map(|it| it.split('"').next()));
        assert!(texts.len() >= 20, "{}", texts.len());
        assert_eq!(BTreeSet::from_iter(&texts).len(), texts.len());
    }
}

#[test]
fn it_can_be_played_at_once_and_its_bands_move() {
    let text = generated(&TestDir::new(), "--seed 5");
    let mut game = Game::new(&Scene::parse("wild.ron", &text).unwrap(), 1);
    let before = game.ok("bands");
    while now(&game) < 5 * DAY {
        game.run("answer continue all").ok();
        game.ok_as("party", "camp");
    }
    assert_ne!(game.ok("bands"), before);
}

#[test]
fn a_gms_own_tables_replace_the_built_in_ones() {
    let dir = TestDir::new();
    dir.write(
        "mine.ron",
        r#"(extends: "dnd5e", stocking: (starts: ["Zug"], sayings: ["Shun {}."]))"#,
    );
    let text = generated(&dir, "--seed 1 --ruleset mine.ron");
    assert_says(&text, "Shun Zug");
    assert!(!text.contains("A drover saw lights"));
}

#[test]
fn generating_again_leaves_nothing_of_the_last_wilderness() {
    let dir = TestDir::new();
    let open = |seed| {
        let text = generated(&dir, &format!("--seed {seed}"));
        Game::new(&Scene::parse("wild.ron", &text).unwrap(), 1)
    };
    let contents = |mut game: Game| {
        game.ok("generate 9");
        let view = game.ok("view")["view"].take();
        (game.ok("bands"), ["maps", "tokens"].map(|list| view[list].as_array().map(Vec::len)))
    };
    assert_eq!(contents(open(1)), contents(open(2)));
}
