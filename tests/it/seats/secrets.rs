//! Leaks that the twin games of `properties` would not come upon by themselves.

use serde_json::json;

use super::{alone, with_blue};
use crate::{
    encounters::plain,
    journey::Trek,
    support::{Play, Sheet, assert_says, built_in, journals},
};

#[test]
fn a_move_into_the_unknown_is_tried_and_stops_at_what_it_finds() {
    let mut game = alone("....#..").map("light: Dark").start();
    let walk = game.ok("as red move Scout 6,0");
    assert_eq!((&walk["arrived"], game.show("Scout")["at"].take()), (&json!(false), json!([3, 0])));
}

#[test]
fn creatures_are_numbered_for_a_player_in_the_order_that_they_are_seen() {
    let mut game = alone("...#....").start();
    game.ok("spawn Bandit 6,0 neutral\nspawn Bandit 7,0 neutral\nspawn Bandit 2,0 neutral");
    let view = game.ok("as red view").to_string();
    assert!(view.contains("Bandit") && !view.contains("Bandit 3"), "{view}");
}

#[test]
fn a_blow_is_logged_only_to_those_who_perceive_it() {
    let mut game = with_blue("..#...", 4).start();
    game.ok("spawn Wolf 5,0 hostile\ntick 3");
    assert_says(game.log("blue"), "Wolf");
    assert!(!game.log("red").contains("Mate"), "{}", game.log("red"));
}

#[test]
fn the_fallen_perceive_nothing_and_a_corpse_is_seen_but_not_heard() {
    let mut game = with_blue("....", 2).start();
    game.ok("grant Mate Hearing\nhurt Scout 20");
    assert_eq!(game.sight("Scout", "Mate"), "unseen fallen");
    assert_eq!(game.sight("Mate", "Scout"), "seen in_view");
    assert!(game.ok("ambient dark\nsight Mate Scout")["sight"] == "unseen");
}

#[test]
fn a_token_that_the_gm_has_hidden_sheds_no_light_strikes_no_blow_and_blocks_no_way() {
    let mut game = alone("......").map("light: Dark").start();
    game.ok("spawn Wolf 1,0 hostile\nset Wolf gm_hidden true\ngrant Wolf Torch\ntick 5");
    assert_eq!((game.fog_row("Scout").as_str(), game.stat("Scout", "hp")), ("V?????", 20));
    assert_eq!(game.ok("as red move Scout 3,0")["arrived"], true);
}

#[test]
fn what_a_creature_is_doing_is_the_gms_and_the_party_reads_what_it_sees() {
    let mut game = plain().start();
    game.ok(r#"party play_encounters false
        define "(travel: (terrain: [(id: ""grassland"", navigation_dc: -9, foraging_dc: 15, encounter_dc: 1, table: ""plain"", encounter_distance: ""10"", speeds: [""walk""])], tables: [(id: ""plain"", entries: [(range: (1, 100), creature: ""Lout"", number: ""1"", doing: ""spying for the duke"", seen: ""whittling"")])]))""#);
    let told =
        [game.ok("as party travel 5,0"), game.ok("as party view"), game.ok("as party journey")];
    let told = format!("{told:?} {:?}", journals(&mut game, "party"));
    assert!(told.contains("whittling") && !told.contains("duke"), "{told}");
    assert_says(game.log("GM"), "spying for the duke");
}

#[test]
fn every_built_in_entry_that_is_doing_something_has_a_text_for_the_party() {
    let game = built_in("overland", 0);
    let tables = &game.world().resource::<hexwatch::prelude::Rules>().travel().tables;
    let entries = Vec::from_iter(tables.iter().flat_map(|table| &table.entries));
    assert!(entries.len() > 100);
    assert!(entries.iter().all(|entry| entry.doing.is_empty() || !entry.seen.is_empty()));
}

#[test]
fn a_bonus_in_a_name_is_not_taken_for_a_count() {
    let mut game = alone("....").start();
    game.ok("add \"Sword +1\" 1,0\nadd \"Sword -1\" 2,0");
    let view = game.ok("as red view").to_string();
    assert!(view.contains("Sword +1") && view.contains("Sword -1"), "{view}");
}

#[test]
fn what_a_blow_does_to_the_unseen_is_not_told() {
    let mut game = with_blue("....", 1).start();
    game.ok("spawn Wolf 2,0 hostile\ngrant Wolf Invisibility\ngrant Mate Seeinvisibility");
    game.ok("as blue attack Mate Wolf\ntick 1");
    assert_says(game.log("red"), "Mate strikes at something.");
}

#[test]
fn a_player_whose_token_is_fallen_or_elsewhere_has_no_news_of_the_party() {
    for away in ["hurt Porter 20", "place Porter on cave 0,0"] {
        let mut game = Trek { encounter_dc: 1, ..Trek::over(&["...."]) }.start();
        game.ok(&format!("set Porter owner blue\ntravel 3,0 for 0\n{away}\ntick 14000"));
        let [red, blue] = ["red", "blue"].map(|player| game.ok_as(player, "view").to_string());
        assert!(red.contains(" feet") && !blue.contains(" feet"), "{away}: {blue}");
    }
}

#[test]
fn a_blind_party_is_not_told_what_it_meets() {
    let mut game = Trek { encounter_dc: 1, ..Trek::over(&["...."]) }.start();
    game.ok("grant Guide Blindness for 99999\ngrant Porter Blindness for 99999");
    assert_eq!(game.ok("as red camp")["reasons"][0]["text"], "Something is near.");
}
