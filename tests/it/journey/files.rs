//! The party as a scene writes it, and the scene that ships.

use serde_json::json;

use super::{Trek, journey, line, truth};
use crate::support::{Play, Sheet, Stage, assert_says, built_in};

#[test]
fn a_slip_in_the_party_or_the_maps_features_is_reported() {
    let with_party = |party| Trek { party, ..line() }.stage();
    let with_map = |map| Trek { map, ..line() }.stage();
    for (stage, cause) in [
        (with_party(r#"members: ["Guide", "Portr"]"#), "did you mean \"Porter\"?"),
        (with_party(r#"members: ["Porter"]"#), "Guide is not in the party"),
        (
            with_party(r#"members: ["Guide", "Mule"]"#).token("Mule", (3, 0), ""),
            "the rest of the party is at 0,0",
        ),
        (with_party(r#"pace: "gallop""#), "gallop"),
        (with_party(r#"charted: ["see"]"#), "did you mean \"sea\"?"),
        (with_map("roads: [[(0, 0)]]"), "two positions at least"),
        (with_map("rivers: [[(0, 0), (40, 0)]]"), "off the map"),
        (
            with_map(r#"sites: [(name: "A", at: (0, 0)), (name: "a", at: (1, 0))]"#),
            "duplicate name",
        ),
        (
            Stage::corridor("..").with("party: ()").token("Scout", (0, 0), r#"owner: "red""#),
            "scale is in Miles",
        ),
    ] {
        assert_says(stage.parse().expect_err(cause), cause);
    }
}

#[test]
fn owned_tokens_on_an_overland_map_are_a_party_that_is_left_in_peace_until_it_sets_out() {
    let map = r#"scale: Miles(10), legend: {'f': "forest"}, rows: ["fff"]"#;
    let mut game = Stage::default().map(map).token("Scout", (0, 0), r#"owner: "red""#).start();
    assert_eq!(game.ok("tick 5256000")["asking"], false);
    assert_eq!(journey(&mut game, "red")["days"], json!([]));
    game.ok("travel 2,0 for 0");
    assert_eq!(journey(&mut game, "red")["days"][0]["index"], 366);
}

#[test]
fn the_players_cross_the_shipped_map_get_lost_and_are_found() {
    let mut game = built_in("overland", 1);
    game.ok("party supplies false");
    for _ in 0..200 {
        if truth(&mut game) == (18, 4) {
            break;
        }
        game.run_as("party", "answer continue all").ok();
        // A party that wrongly thinks it has arrived must try somewhere else to learn better.
        game.run_as("party", "travel 18,4")
            .or_else(|_| game.run_as("party", "travel 4,5 for 1"))
            .unwrap();
    }
    assert_eq!(truth(&mut game), (18, 4));
    assert_says(game.log("party"), "The party is at");
}
