//! Who noticed whom. What the players cannot perceive changes nothing that they are shown.

use hexwatch::prelude::*;
use serde_json::{Value, json};

use super::{in_the_temple, locale, plain, plain_with};
use crate::support::{Play, ReadTokens, assert_says, journals, reloaded};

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
    assert_says(game.figures("GM"), ", unseen");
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
    let log = game.view_as("party").log;
    assert_says(
        &log.iter().find(|line| line.text.starts_with("Scout ")).unwrap().figures,
        ", unseen",
    );
}

/// The players' view of a map with its log, their `journey`, and both forms of their journal.
fn shown(game: &mut Game, map: u16) -> (View, Value, [String; 2]) {
    let journals = journals(game, "party");
    let journey = game.ok_as("party", "journey");
    (game.view(&Viewer::Player("party".into()), MapId(map)), journey, journals)
}

#[test]
fn changes_behind_the_temples_walls_do_not_show() {
    let (mut plain, mut altered) = (in_the_temple(1), in_the_temple(1));
    altered.ok(r#"place "Gallery walker" 21,2
        hurt "Gallery walker" 3
        behave "Gallery walker" shy 20,1 22,2
        add Spy on temple 15,1
        set Spy disposition hostile
        terrain on temple 6,13 rubble
        terrain on temple 8,2 "open door"
        light Candle on temple 17,1 5 5
        terrain 12,7 swamp"#);
    for game in [&mut plain, &mut altered] {
        game.ok("go party 2,8\ntick 6");
    }
    assert!(shown(&mut plain, 1) == shown(&mut altered, 1));
    altered.ok("terrain on temple 6,8 rubble");
    assert!(shown(&mut plain, 1) != shown(&mut altered, 1));
}

#[test]
fn an_encounter_that_passes_unnoticed_leaves_no_trace() {
    let (mut quiet, mut haunted) = (plain().start(), plain().start());
    for (game, haunting) in [(&mut quiet, ""), (&mut haunted, "encounter Ghost 3 60")] {
        game.ok(&format!("travel 9,0 for 1\n{haunting}\ntick 9000\n{haunting}\ntravel for 2"));
    }
    assert!(shown(&mut quiet, 0) == shown(&mut haunted, 0));
    assert_says(haunted.log("GM"), "The party never knows of Ghost ×3 at 60 feet.");
    let [first, second] = [quiet, haunted].map(|mut game| {
        game.ok("encounter Lout 1 60");
        game.world().resource::<Roster>().id("Lout")
    });
    assert_eq!(first, second);
}

#[test]
fn what_the_dice_bring_past_the_party_unnoticed_does_not_show() {
    let [few, many] = ["1", "2d4"].map(|number| {
        let mut game = plain_with(Some(("Ghost", number))).start();
        game.ok("travel 2,0");
        (game.log("GM"), shown(&mut game, 0))
    });
    assert!(few.0 != many.0 && few.1 == many.1);
}

#[test]
fn the_opening_does_not_name_what_is_only_sensed() {
    let mut game = plain().start();
    game.ok("grant Scout Hearing\nencounter Ghost 2 20");
    let told = locale(&mut game).to_string() + &game.log("party");
    assert!(told.contains("Scout senses something") && !told.contains("Ghost"), "{told}");
}

#[test]
fn the_gm_is_told_what_the_party_only_senses() {
    let mut game = plain().start();
    game.ok("grant Scout Hearing\ntravel 9,0 for 0\nencounter Ghost 2 20");
    let mut game = reloaded(&mut game);
    for (viewer, name, news, why) in [
        (
            "GM",
            "Ghost ×2",
            "Ghost ×2 at 15 ft. The party cannot see what it is.",
            "Scout senses Ghost",
        ),
        ("party", "Something", "Something at 15 ft.", "Scout senses something"),
    ] {
        let journey = game.ok_as(viewer, "journey");
        assert_eq!(journey["locale"]["name"], name);
        assert_says(&journey["locale"]["why"][0], why);
        assert_eq!(journey["question"]["reasons"][0]["text"], news);
        assert_says(&journey["days"][0]["narration"], news);
        assert_says(game.log(viewer), news);
        let shown = format!("{journey} {:?}", game.view_as(viewer));
        assert!(!shown.contains(if viewer == "GM" { "omething" } else { "Ghost" }), "{shown}");
    }
}
