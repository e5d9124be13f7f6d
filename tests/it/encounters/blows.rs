//! Orders, turn order and the attack roll.

use hexwatch::prelude::*;

use super::{PLAYER, column};
use crate::support::{Play, Sheet, Stage, assert_says};

const HP: i64 = 1_000;

/// Neighbours who each hit on an 11, for 1 point.
fn sparring() -> Game {
    let stats = format!(r#"stats: {{"hp": {HP}, "ac": 11, "attack.dice": 0}}, ready: ["Hearing"]"#);
    Stage::corridor("............")
        .token("Scout", (0, 0), &format!("{PLAYER}, {stats}"))
        .token("Wolf", (1, 0), &format!("disposition: Hostile, {stats}"))
        .start()
}

#[test]
fn the_faster_token_strikes_first() {
    for (speed, first) in [(90, "Scout"), (110, "Wolf")] {
        let mut game = sparring();
        game.ok(&format!("set Wolf speed {speed}\nattack Scout\nattack Wolf\ntick 1"));
        let log = game.log("party");
        assert!(log.starts_with(first) && log.lines().count() == 2, "{log}");
    }
}

#[test]
fn the_unseen_have_advantage_and_those_who_cannot_see_disadvantage() {
    for (unseen, expected) in [("", 100), ("Scout", 150), ("Wolf", 50), ("Scout Wolf", 100)] {
        let mut game = sparring();
        for name in unseen.split_whitespace() {
            game.ok(&format!("grant {name} Invisibility"));
        }
        game.ok("attack Scout\ntick 200");
        let hits = HP - game.stat("Wolf", "hp");
        assert!(hits.abs_diff(expected) <= 20, "{hits} hits with `{unseen}` invisible");
    }
}

#[test]
fn a_blow_gives_a_hidden_attacker_away() {
    let mut game = sparring();
    game.ok("effect Scout Lurking ATCV.hidden=30\nattack Scout\ntick 1");
    assert_says(game.log("party"), ", unseen)");
    assert_eq!(game.sight("Wolf", "Scout"), "seen in_view");
}

#[test]
fn an_attacker_closes_to_its_range_and_stops_when_the_foe_falls() {
    let mut game = sparring();
    game.ok(
        "place Wolf 11,0\nstat Wolf hp 2\nstat Scout attack.range 20\nattack Scout Wolf\ntick 40",
    );
    assert_eq!((column(&mut game, "Scout"), game.stat("Wolf", "hp")), (7, 0));
    assert!(game.log("party").ends_with("Wolf falls.\n"));
    game.refused("go Wolf 9,0");
    game.refused("attack Scout");
}

#[test]
fn an_unperceived_foe_can_be_neither_attacked_nor_named_in_the_log() {
    let mut game = sparring();
    game.ok("grant Wolf Invisibility\nplace Wolf 11,0\nstat Wolf attack.range 60");
    let [real, unreal] = ["Wolf", "Bear"].map(|name| {
        let refusal = game.run_as("party", &format!("attack Scout {name}")).unwrap_err();
        refusal.to_string().replace(name, "")
    });
    assert_eq!(real, unreal);
    assert!(game.run_as("party", "attack Scout 11,0").is_err());
    game.ok("attack Wolf\ntick 3");
    let log = game.log("party");
    assert!(log.starts_with("Something ") && !log.contains("Wolf"), "{log}");
    let whole = game.log("GM");
    assert!(whole.contains("Wolf hits") || whole.contains("Wolf misses"), "{whole}");
    assert!(!whole.contains("Something"), "{whole}");
}

#[test]
fn hold_takes_an_order_back() {
    let mut game = sparring();
    game.ok("remove Wolf\ngo Scout 11,0\ntick 1\nhold Scout\ntick 1");
    assert_eq!(column(&mut game, "Scout"), 6);
}

#[test]
fn a_token_in_the_dark_feels_its_way_round_a_wall() {
    let mut game = Stage::rows(&["..#...", "..#...", "..#...", "......"])
        .map("light: Dark")
        .token("Scout", (1, 0), PLAYER)
        .start();
    game.ok("go Scout 5,0\ntick 12");
    assert_eq!(column(&mut game, "Scout"), 5);
}
