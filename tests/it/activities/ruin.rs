//! Each shipped activity, in the ruin, with the result that can be seen.

use hexwatch::prelude::*;
use serde_json::json;

use crate::support::{Play, ReadTokens, assert_says, built_in, terrain_for};

/// It is 18:10.
const UNTIL_DAWN: i64 = 7100;

fn ruin() -> Game {
    built_in("ruin", 1)
}

/// With no foes to interrupt.
fn quiet_ruin() -> Game {
    let mut game = ruin();
    for foe in ["Lurker", "Haunt", "Burrower", "Grub", "Shade"] {
        game.ok(&format!("remove {foe}"));
    }
    game
}

/// Starts work that must take exactly so many turns, and does it.
#[track_caller]
fn work_through(game: &mut Game, token: &str, work: &str, turns: i64) {
    assert_eq!(game.ok(&format!("start {token} {work}"))["turns"], turns);
    assert_eq!(game.ok(&format!("tick {}", turns - 1))["asking"], false);
    assert_ne!(game.work(token), "idle");
    game.ok("tick 1");
    assert_eq!(game.work(token), "idle");
}

#[test]
fn waiting_takes_a_span_or_lasts_until_dawn() {
    let mut game = quiet_ruin();
    work_through(&mut game, "Delver", "wait for 25", 25);
    work_through(&mut game, "Wizard", "wait until dawn", UNTIL_DAWN - 25);
    assert_eq!(game.world().resource::<Clock>().time_of_day().to_string(), "06:00");
}

#[test]
fn a_rest_heals_a_quarter_and_sleep_all() {
    let mut game = quiet_ruin();
    game.ok("hurt Ranger 20");
    work_through(&mut game, "Ranger", "rest", 600);
    assert_eq!(game.stat("Ranger", "hp"), 11);
    work_through(&mut game, "Ranger", "sleep", 4800);
    assert_eq!((game.stat("Ranger", "hp"), game.effects("Ranger").contains("Asleep")), (28, false));
}

#[test]
fn a_sleeper_only_hears_and_only_to_30_feet() {
    let mut game = ruin();
    game.ok("uneffect Lurker Hiding\nplace Ranger 8,8\nplace Lurker 15,8\nstart Ranger sleep");
    assert_eq!(game.stat("Ranger", "skills.prc.passive"), 12);
    assert_says(game.sight("Ranger", "Lurker"), "unseen");
    game.ok("place Lurker 14,8");
    assert_eq!(game.reasons("Ranger"), "Ranger senses something, 30 ft away.");
    game.ok("answer stop");
    assert_eq!(game.sight("Ranger", "Lurker"), "seen in_view");
    assert_eq!(game.stat("Ranger", "hp"), 24);
}

#[test]
fn the_watch_wakes_the_sleepers_and_ends_at_dawn() {
    let mut game = ruin();
    assert_eq!(game.ok("start Wizard sleep\nstart Delver watch")["turns"], UNTIL_DAWN);
    assert_eq!(game.ok("tick 9000")["turn"], 20);
    assert_eq!(game.reasons("Wizard"), "Delver raises the alarm.");
    game.ok(&format!("answer ignore all\ntick {}", UNTIL_DAWN - 20));
    assert_says(game.log("party"), "Delver finishes keeping watch.");
}

#[test]
fn a_search_finds_a_secret_door() {
    let mut game = quiet_ruin();
    game.ok("place Ranger 17,3");
    assert_eq!(terrain_for(&game, "party", (18, 3)).unwrap(), "wall");
    work_through(&mut game, "Ranger", "search at 18,3", 20);
    assert_eq!(terrain_for(&game, "party", (18, 3)).unwrap(), "door");
    game.ok("open Ranger 18,3");
}

#[test]
fn a_search_finds_a_hider_if_the_roll_is_good_enough() {
    for (modifier, news, sight) in
        [(14, "someone", "seen in_view"), (-6, "nobody", "unseen concealed")]
    {
        let mut game = ruin();
        game.ok(&format!("place Wizard 13,9\nstat Wizard skills.prc.mod {modifier}"));
        work_through(&mut game, "Wizard", "search at 13,10", 23);
        assert_says(game.log("party"), &format!("finds {news} hiding at 13,10"));
        assert_eq!(game.sight("Wizard", "Lurker"), sight);
    }
}

#[test]
fn hiding_needs_cover_or_poor_light_and_rolls_stealth() {
    let mut game = ruin();
    game.ok("place Ranger 12,7\nstat Ranger skills.ste.mod 13");
    assert_says(game.refused("start Ranger hide"), "bright light and no cover");
    game.ok("terrain 12,7 stones");
    assert_eq!(game.sight("Owl", "Ranger"), "seen in_view");
    work_through(&mut game, "Ranger", "hide", 2);
    assert_eq!(game.sight("Owl", "Ranger"), "unseen concealed");
    game.ok("place Ranger 0,7");
    work_through(&mut game, "Ranger", "hide", 2);
    assert_eq!(game.effects("Ranger"), "Darkvision Hearing Hidden");
}

#[test]
fn the_delver_alone_is_interrupted_at_the_lock_and_its_opening_changes_everyones_sight() {
    let mut game = ruin();
    game.ok("move Delver 15,5\nplace Ranger 15,6\nplace Grub 15,2");
    assert_says(game.refused("start Wizard pick at 15,4"), "out of reach");
    game.ok("start Ranger wait for 40\nstart Delver pick at 15,4");
    assert_eq!(game.ok("tick 99"), json!({"turn": 20, "asking": true}));
    assert_eq!([game.causes("Delver"), game.causes("Ranger")], ["foe_noticed foe_near", ""]);
    game.ok("answer stop\nresume Delver\ntick 29");
    assert_says(game.sight("Ranger", "Grub"), "unseen");
    game.ok("tick 1");
    assert_eq!(terrain_for(&game, "party", (15, 4)).unwrap(), "open door");
    assert_eq!(game.sight("Ranger", "Grub"), "seen in_view");
}

#[test]
fn clearing_rubble_opens_the_way() {
    let mut game = quiet_ruin();
    game.ok("place Delver 20,9");
    game.refused("move Delver 20,11");
    work_through(&mut game, "Delver", "clear at 20,10", 500);
    assert_eq!(game.ok("fog Delver 20,11")["fog"], "in_view");
    game.ok("move Delver 20,11");
}

#[test]
fn crafting_turns_materials_into_torches_and_arrows() {
    let mut game = quiet_ruin();
    work_through(&mut game, "Ranger", "craft recipe torches numbers 2", 200);
    work_through(&mut game, "Ranger", "craft index 2 slot 2", 300);
    assert_eq!(game.show("Ranger")["inventory"], json!({"arrow": 12, "feather": 6, "torch": 5}));
}

#[test]
fn reading_teaches_each_turn_until_the_oil_is_burnt() {
    let mut game = quiet_ruin();
    game.ok("place Warlock 14,12\nstart Warlock read name \"Old Runes\"");
    assert_says(game.effects("Warlock"), "Reading lamp");
    assert_eq!(game.ok("tick 600")["turn"], 200);
    assert_eq!(game.reasons("Warlock"), "Warlock has no lamp oil.");
    game.ok("answer stop");
    assert_eq!(game.stat("Warlock", "lore.oldrunes"), 200);
    game.ok("place Wizard 20,7");
    assert_says(game.refused("start Wizard read name runes"), "too dark");
}

#[test]
fn training_ends_with_the_daylight() {
    let mut game = quiet_ruin();
    assert_eq!(
        game.ok("place Ranger 23,13\nstart Ranger train name archery\ntick 600")["turn"],
        500
    );
    assert_eq!(game.reasons("Ranger"), "It is too dark.");
    assert_eq!(game.stat("Ranger", "training.archery"), 500);
}

#[test]
fn the_ritual_cannot_be_put_down_and_shows_the_invisible_for_an_hour() {
    let mut game = ruin();
    game.ok("uneffect Wizard \"See invisibility\"\nstart Wizard ritual\ntick 50");
    game.refused("cancel Wizard");
    game.ok("hurt Wizard 1\nanswer stop");
    assert_eq!(game.sight("Wizard", "Haunt"), "unseen concealed");
    work_through(&mut game, "Wizard", "ritual", 100);
    game.ok("tick 599");
    assert_eq!(game.sight("Wizard", "Haunt"), "seen conditions_beaten");
    game.ok("tick 1");
    assert_eq!(game.sight("Wizard", "Haunt"), "unseen concealed");
}

#[test]
fn butchering_ends_when_no_carcass_is_left() {
    let mut game = quiet_ruin();
    game.ok("place Ranger 3,5");
    work_through(&mut game, "Ranger", "butcher", 300);
    assert_eq!(["ration", "bone"].map(|item| game.carried("Ranger", item)), [6, 4]);
    for at in [(3, 4), (2, 5)] {
        assert_eq!(terrain_for(&game, "party", at).unwrap(), "bones");
    }
}
