//! What holds of a journey, whatever is done on the way.

use std::sync::LazyLock;

use hexwatch::Scene;
use hexwatch::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;

use super::script::filled;
use crate::journey::{DAY, Trek};
use crate::support::{Play, for_all, pass, reloaded};

/// Foul weather is common here, and so is getting lost.
static COUNTRY: LazyLock<Scene> = LazyLock::new(|| {
    let rows = ["~~..ff.hM.", "~...fs.hMA", "~..~ss..h.", "~~.~~...f.", "~~~~~..Af."];
    let weather = r#"(range: (1, 14), name: "none"), (range: (15, 17), name: "heavy", sight_feet: 150),
        (range: (18, 20), name: "torrent", sight_feet: 150, stops_montage: true, stops_boats: true,
         exhaustion: 1, save_dc: 5, navigation_disadvantage: true)"#;
    let map = r#"roads: [[(2, 1), (6, 0)]], rivers: [[(8, 1), (5, 2), (4, 3)]],
        sites: [(name: "Spire", at: (7, 1), seen_from: 2, known: true), (name: "Cache", at: (3, 1))]"#;
    let party = r#"supplies: false, charted: ["sea"]"#;
    let trek = Trek {
        at: (2, 1),
        weather: Some(weather),
        encounter_dc: 19,
        modifier: 1,
        map,
        party,
        ..Trek::over(&rows)
    };
    trek.stage().token("Ogre", (6, 3), r#"disposition: Hostile, stats: {"hp": 9}"#).small()
});

const TEMPLATES: &[&str] = &[
    "travel {2|4|5|6|7|9},{0|1|2|3} for {0|1|2}",
    "travel {2|4|5|6|7|9},{0|1|2|3} {1|3|6},{1|4} for {0|3}",
    "travel for {0|1}",
    "route {5,2|0,3|9,4 2,0|}",
    "{halt|camp|camp|montage 2 terrain swamp}",
    "answer {stop|continue|continue|ignore} all",
    "answer {stop|continue|continue|ignore} all",
    "tick {1|900|3590|7190|14390}",
    "party {pace slow|pace normal|pace fast|speed walk|speed boat|navigator Porter}",
    "party {supplies|exhaustion|tell_lost} {true|false}",
    "party {join|leave} {Porter|Ogre}",
    "duty {Guide|Porter} {1|2|3} {forage|camp|watch|rest|wait for 90}",
    "start {Guide|Porter} {travel|forage|explore|camp|sleep}",
    "{cancel|stop|resume} {Guide|Porter}",
    "item Porter {ration|water|canoe} {0|5}",
    "stat {Guide|Porter} {exhaustion 2|exhaustion 0|hp 0|hp 9|hp 9}",
    "place {Guide|Ogre} {on cave 1,0|on yard 3,1|on yard 6,2|on yard 0,4}",
    "terrain {3|4|5},{0|1|2} {sea|forest|wall}",
];

fn script() -> impl Strategy<Value = Vec<String>> {
    vec(filled(TEMPLATES.to_vec()), 8..24)
}

/// The party sets out first, so that the script has a journey to disturb.
fn under_way(seed: u64) -> Game {
    let mut game = Game::new(&COUNTRY, seed);
    game.ok("travel 9,2 for 0");
    game
}

#[test]
fn one_jump_equals_shorter_ones_and_single_turns() {
    let inputs = (script(), 0..1_000_u64, 700..5_000_i64);
    for_all(48, inputs, |(script, seed, step), tally| {
        let [jumped, stepped] = [[i64::MAX; 2], [1, step]].map(|steps| {
            let mut game = under_way(seed);
            tally.run_all(&mut game, &script);
            pass(&mut game, 20, steps[0]);
            pass(&mut game, 2 * DAY, steps[1]);
            (game.digest(), game.view_as("GM").log)
        });
        prop_assert_eq!(jumped, stepped);
        Ok(())
    });
}

#[test]
fn a_game_that_is_saved_and_loaded_on_the_way_is_the_same_game() {
    let inputs = (script(), 0..1_000_u64);
    for_all(48, inputs, |(script, seed), tally| {
        let (mut kept, mut loaded) = (under_way(seed), under_way(seed));
        for (at, line) in script.iter().enumerate() {
            prop_assert_eq!(tally.run(&mut kept, line), loaded.run(line), "{}", line);
            if at % 6 == 5 {
                loaded = reloaded(&mut loaded);
            }
            prop_assert_eq!(kept.digest(), loaded.digest(), "{}", line);
            prop_assert!(
                kept.view_as("red") == loaded.view_as("red"),
                "the views differ after {}",
                line
            );
        }
        Ok(())
    });
}

#[test]
fn undo_and_redo_go_back_and_forth_exactly() {
    let inputs = (script(), 0..1_000_u64);
    for_all(48, inputs, |(script, seed), tally| {
        let mut game = under_way(seed);
        for line in &script {
            let before = (game.digest(), game.view_as("red"));
            let outcome = tally.run(&mut game, line);
            prop_assert!(!matches!(outcome, Err(Refusal::Malformed(_))), "{}: {:?}", line, outcome);
            let after = (game.digest(), game.view_as("red"));
            if before.0 != after.0 {
                prop_assert!(outcome.is_ok(), "{} was refused, but changed the game", line);
                game.ok("undo");
                prop_assert!((game.digest(), game.view_as("red")) == before, "undoing {}", line);
                game.ok("redo");
                prop_assert!((game.digest(), game.view_as("red")) == after, "redoing {}", line);
            }
        }
        Ok(())
    });
}
