//! Which table is rolled, what its rows bring, and meetings that are not fights.

use hexwatch::prelude::*;

use super::{DAY, Trek, journey, line, march, truth};
use crate::support::{Play, ReadTokens, assert_says, pass, reloaded};

/// A ruleset's table with one row.
fn table(id: &str, when: &str, row: &str) -> String {
    format!(r#"(id: "{id}", when: ({when}), entries: [(range: (1, 100), {row})])"#)
}

fn define(game: &mut Game, tables: &[String]) -> Result<Reply, Refusal> {
    let patch = format!("(travel: (tables: [{}]))", tables.join(", "));
    game.apply(&hexwatch::Command::new("define").with(patch))
}

/// What a roll brings now, which is then dropped.
fn rolled(game: &mut Game) -> String {
    let text = game.ok("encounter")["ruling"]["text"].to_string();
    game.ok("ruling drop");
    text
}

#[test]
fn the_table_that_says_most_about_the_place_and_the_hour_is_rolled() {
    let mut game = Trek::over(&["..ff"]).start();
    let sign = |id, when| table(id, when, &format!(r#"brings: Sign("{id}")"#));
    let tables = [
        sign("owls", "hour: Night"),
        sign("deer", r#"terrain: ["forest"]"#),
        sign("bats", r#"terrain: ["forest"], hour: Night"#),
        sign("carts", "road: true"),
    ];
    define(&mut game, &tables).unwrap();
    game.ok("road 3,0 2,0\nerase road 2,0\nterrain 1,0 forest");
    let mut at = |col| {
        game.ok(&format!("party at {col},0"));
        rolled(&mut game)
    };
    assert_says(at(1), "deer");
    game.ok("road 2,0 3,0\nparty at 3,0");
    assert_says(rolled(&mut game), "carts");
    pass(&mut game, 17 * 600, DAY);
    for (col, sign) in [(0, "owls"), (1, "bats"), (3, "carts")] {
        game.ok(&format!("party at {col},0"));
        assert_says(rolled(&mut game), sign);
    }
}

#[test]
fn a_row_rolls_on_another_table_and_a_loop_is_refused() {
    let mut game = line().start();
    let to = |id, next: &str| table(id, "", &format!(r#"brings: Table("{next}")"#));
    let end = table("deep", "", r#"creature: "Ogre", number: "1""#);
    define(&mut game, &[to("grassland", "middle"), to("middle", "deep"), end]).unwrap();
    assert_says(rolled(&mut game), "Ogre");
    assert_says(define(&mut game, &[to("deep", "middle")]).unwrap_err(), "middle");
    assert_says(define(&mut game, &[to("deep", "midle")]).unwrap_err(), "did you mean");
    assert_says(rolled(&mut game), "Ogre");
}

#[test]
fn a_hazard_hurts_whoever_fails_and_a_find_is_taken() {
    let mut game = line().start();
    for (dc, hp) in [(-50, 20), (50, 17)] {
        let row = format!(r#"brings: Hazard(text: "Scree.", dc: {dc}, damage: "3")"#);
        define(&mut game, &[table("grassland", "", &row)]).unwrap();
        game.ok("encounter\nruling show\nanswer stop");
        assert_eq!([game.stat("Guide", "hp"), game.stat("Porter", "hp")], [hp; 2]);
    }
    let row = r#"brings: Find(text: "A purse.", loot: [("silver", 9)])"#;
    define(&mut game, &[table("grassland", "", row)]).unwrap();
    game.ok("encounter\nruling show");
    assert_eq!(game.carried("Guide", "silver"), 9);
    assert_says(game.log("red"), "A purse.");
}

fn meet(game: &mut Game, stance: &str) {
    game.ok("encounter\nruling creature Bandit\nruling feet 30");
    game.ok(&format!("ruling reaction {stance}\nruling speaks true\nruling show"));
}

fn playing() -> Game {
    Trek { party: "supplies: false, play_encounters: true", ..line() }.start()
}

#[test]
fn reactions_are_rolled_only_where_a_scene_asks_for_them() {
    let mut game = line().start();
    assert!(!rolled(&mut game).contains("seem"));
    game.ok("party reactions true");
    let all = String::from_iter((0..80).map(|_| rolled(&mut game)));
    ["hostile", "wary", "neutral", "friendly"].iter().for_each(|it| assert_says(&all, it));
}

#[test]
fn a_party_passes_by_those_who_are_not_hostile_or_attacks_them() {
    let mut game = playing();
    meet(&mut game, "wary");
    assert!(journey(&mut game, "red")["locale"].is_null());
    assert_says(game.refused("parley way"), "too wary");
    let mut other = reloaded(&mut game);
    game.ok_as("red", "parley pass");
    game.ok("travel 1,0");
    game.refused("parley talk");
    other.ok_as("red", "parley fight");
    assert!(!journey(&mut other, "red")["locale"].is_null());
}

#[test]
fn talk_wins_them_over_once_or_starts_a_fight() {
    let mut game = playing();
    game.ok("stat Porter skills.per.mod 50\nrumour Mine text Gold to the east.");
    meet(&mut game, "neutral");
    game.ok_as("red", "parley talk");
    assert_says(game.log("red"), "they are now friendly");
    assert_says(game.log("red"), "Gold to the east.");
    game.refused("parley talk");

    let mut game = playing();
    game.ok("stat Porter skills.per.mod -50\nstat Guide skills.per.mod -50");
    meet(&mut game, "wary");
    game.ok_as("red", "parley talk");
    assert!(!journey(&mut game, "red")["locale"].is_null());
}

#[test]
fn they_trade_while_the_meeting_lasts() {
    let mut game = playing();
    game.ok("item Guide silver 20");
    meet(&mut game, "neutral");
    game.ok_as("red", "buy Guide ration 1");
    assert_eq!([game.carried("Guide", "silver"), game.carried("Guide", "ration")], [12, 1]);
    game.ok("answer continue");
    game.refused("buy Guide ration 1");
}

#[test]
fn asking_the_way_finds_a_lost_party() {
    let mut game = Trek { modifier: -100, ..Trek::on_a_plain(8) }.start();
    march(&mut game, "16,8", 3);
    let believed = |game: &mut Game| serde_json::from_value(journey(game, "red")["at"].take()).ok();
    assert_ne!(believed(&mut game), Some(truth(&mut game)));
    meet(&mut game, "friendly");
    game.ok_as("red", "parley way");
    assert_eq!(believed(&mut game), Some(truth(&mut game)));
}
