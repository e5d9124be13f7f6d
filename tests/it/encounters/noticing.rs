//! Who noticed whom when an encounter opens.

use hexwatch::prelude::*;
use serde_json::json;

use super::{locale, plain, plain_with};
use crate::support::{Play, Sheet, assert_says};

/// Whether the party noticed, and whether it was noticed. None if the creatures passed.
fn meet(game: &mut Game, creatures: &str) -> Option<(bool, bool)> {
    let is_open = game.ok(&format!("encounter {creatures}"))["opened"] == true;
    let locale = locale(game);
    assert_eq!(is_open, !locale.is_null());
    locale["noticed"].as_bool().zip(locale["was_noticed"].as_bool())
}

fn marching(pace: &str) -> Game {
    let mut game = plain().start();
    game.ok(&format!("party pace {pace}\ntravel 9,0 for 1"));
    game
}

#[test]
fn a_slow_party_is_not_noticed_and_only_the_gm_has_the_creatures_figures() {
    assert_eq!(meet(&mut marching("normal"), "Lout 1 60"), Some((true, true)));
    let mut game = marching("slow");
    assert_eq!(meet(&mut game, "Lout 1 60"), Some((true, false)));
    assert_eq!(locale(&mut game)["why"][1], "Lout shows no sign of it.");
    let why = game.ok("journey")["locale"]["why"].take();
    assert_says(&why[0], "Scout sees Lout.");
    assert_says(&why[1], "Lout misses Scout.");
    assert_says(&why[1], "14");
}

#[test]
fn a_fast_party_is_surprised_by_what_it_would_have_seen() {
    assert_eq!(meet(&mut marching("normal"), "Stalker 1 60"), Some((true, true)));
    let mut game = marching("fast");
    assert_eq!(meet(&mut game, "Stalker 1 60"), Some((false, true)));
    assert_eq!(locale(&mut game)["why"][0], "None of you saw or sensed it coming.");
    let log = game.log("party");
    assert_says(log.split_once("taken by surprise").unwrap().1, "Something hits");
    assert_says(game.log("GM"), ", unseen)");
    assert!(log.ends_with("Ambushed by Stalker.\n"), "{log}");
}

#[test]
fn by_a_fire_the_party_sees_and_is_seen() {
    let mut game = plain().with(r#"starts_at: "23:00""#).start();
    assert_eq!(meet(&mut game, "Lout 2 50"), None);
    game.ok("party fire true");
    assert_eq!(meet(&mut game, "Lout 2 50"), Some((true, true)));
}

#[test]
fn sleepers_notice_nothing_unless_someone_keeps_watch() {
    for (porter, has_noticed) in [("sleep", false), ("watch", true)] {
        let mut game = plain().start();
        game.ok(&format!("start Scout sleep\nstart Porter {porter}"));
        assert_eq!(meet(&mut game, "Lout 1 60"), Some((has_noticed, true)));
        assert!(game.ok("show Scout")["activity"].is_null(), "the sleeper is woken");
    }
}

#[test]
fn a_night_passes_unless_the_watcher_perceives_something() {
    let camp = |creature| {
        let mut game = plain_with(Some((creature, "1"))).with(r#"starts_at: "18:00""#).start();
        game.ok("party fire true\ncamp")
    };
    assert_eq!((&camp("Ghost")["asking"], &camp("Ghost")["turn"]), (&json!(false), &json!(7200)));
    assert_eq!(camp("Lout")["asking"], true);
}

#[test]
fn only_a_party_that_nothing_is_chasing_slips_away() {
    let mut game = marching("slow");
    game.ok("encounter Lout 1 60\nleave");
    assert!(locale(&mut game).is_null());
    let mut game = marching("normal");
    game.ok("encounter Lout 1 60\nleave");
    assert_eq!(locale(&mut game)["beset"], true);
    game.refused("party pace slow");
}

#[test]
fn an_ambush_has_advantage() {
    let mut game = marching("slow");
    game.ok("stat Scout attack.range 120\nencounter Lout 1 60\nattack party\ntick 1");
    let log = game.log("party");
    assert_says(log.lines().find(|line| line.starts_with("Scout ")).unwrap(), ", unseen)");
}
