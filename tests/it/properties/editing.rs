//! What holds of a scene, however it is edited.

use std::fs;

use hexwatch::Scene;
use hexwatch::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;

use super::script::filled;
use crate::support::{Play, Stage, TestDir, file_command, for_all, reloaded};

const TEMPLATES: &[&str] = &[
    "terrain {0|3|5},{0|2} {1|4},{1|3} radius {0|1} {forest|hills|lake}",
    "terrain on cave {0|2},{0|1} {wall|door|hall}",
    "zone on cave {0|2},{0|1} radius {0|1} {fog|thicket} {true|false}",
    "fill {0|3|5},{0|2} {swamp|desert}",
    "{road|river} {0|3|5},{0|2} {1|4},{1|3} {0|5},{0|3}",
    "erase {road|river} {0|3|4},{0|1|2} radius {0|1}",
    r#"{label|note} {0|3},{0|2} {Oak|"a ""b"" \ c's (d)"|}"#,
    "site {Well|Spire} at {0|2|5},{0|2|3}",
    "site {Well|Spire} {name Spire|icon tent|seen_from none|known true|known false|note x, y}",
    "site Well {inside cave 1,1|inside none|loot torch 2|loot torch 0}",
    "unsite {Well|Spire}",
    "light Lamp on cave {0|2},{0|1} 5 10",
    "newmap {pit|cave} 3 2 floor {feet 10|miles 3 pointy}",
    "map {pit|cave|yard} {name pit|feet 20|miles 12|timed true}",
    "resize {on cave|on yard} {0|2|-2} {0|2|1} {0|1|-1} {0|1|-1}",
    "unmap {pit|cave}",
    "generate {1|2|3} sea {0|30}",
    "add {Imp|Ogre} {on cave 1,1|on pit 0,0|3,1}",
    "{remove|party join} {Imp|Ogre|Bat}",
    "set {Imp|Bat|Guide} {name Ogre|disposition hostile|vision false|elevation 10|img skull}",
    "{grant Bat Torch|uneffect Bat @1|behave Bat guard 0,0 2,1|behave Bat none|item Guide rag 2}",
];

fn stage() -> Stage {
    Stage::default()
        .map(r#"scale: Miles(6), legend: {'.': "grassland"}"#)
        .map(r#"rows: ["......", "......", "......", "......"], rivers: [[(-1, 1), (2, 2)]]"#)
        .other_map(
            r#"id: "cave", rows: ["...", "..."], zones: [(kind: "fog", at: (0, 0), radius: 5)]"#,
        )
        .token("Guide", (2, 1), r#"owner: "red""#)
        .token("Bat", (1, 0), r#"map: "cave", creature: "Stirge""#)
}

/// Writes the game as a scene, beside its rules, and gives the text.
fn written(game: &mut Game, dir: &TestDir) -> String {
    game.ok(&format!("{} --force", file_command("write", &dir.path("written.ron"))));
    fs::read_to_string(dir.path("written.ron")).unwrap()
}

/// All that a scene says, and none of what only play leaves behind. `loaded` comes from a save,
/// so it has no earlier text to keep to.
fn substance(loaded: &mut Game, dir: &TestDir) -> String {
    written(loaded, dir).lines().skip_while(|line| !line.contains("maps:")).collect()
}

#[test]
fn a_scene_is_the_same_after_it_is_written_and_opened() {
    let dir = TestDir::new().with_small_rules();
    let scene = Scene::open(dir.write("stage.ron", stage().small_text())).unwrap();
    for_all(40, vec(filled(TEMPLATES.to_vec()), 10..30), |script, tally| {
        let mut game = Game::new(&scene, 1);
        let opening = game.digest();
        let accepted = tally.run_all(&mut game, &script);
        let mut loaded = reloaded(&mut game);
        prop_assert_eq!(loaded.digest(), game.digest());

        let text = written(&mut game, &dir);
        let mut again = Game::new(&Scene::open(dir.path("written.ron")).unwrap(), 1);
        prop_assert_eq!(written(&mut again, &dir), text);
        prop_assert_eq!(substance(&mut reloaded(&mut again), &dir), substance(&mut loaded, &dir));

        game.ok(&format!("undo {accepted}"));
        prop_assert_eq!(game.digest(), opening);
        Ok(())
    });
}
