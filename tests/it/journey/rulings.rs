//! The GM hears first.

use hexwatch::prelude::*;
use serde_json::{Value, json};

use super::{DAY, Trek, journey, line, truth};
use crate::support::{Play, ReadTokens, journals, now, reloaded};

const STORMS: &str =
    r#"(range: (1, 1), name: "fair"), (range: (2, 20), name: "torrent", stops_montage: true)"#;

/// On the way, with the first roll waiting.
fn held(trek: Trek) -> Game {
    let mut game = trek.start();
    game.ok("party gm_first true\ntravel 15,0");
    game
}

fn infested() -> Trek {
    Trek { encounter_dc: 1, ..line() }
}

fn ruling(game: &mut Game) -> Value {
    game.ok("ruling")["ruling"].take()
}

/// All that red can get at.
fn known(game: &mut Game) -> (Value, Value, Value, [String; 2]) {
    let [own, tv] = ["red", "everyone"].map(|seat| game.ok_as(seat, "view"));
    (own, tv, journey(game, "red"), journals(game, "red"))
}

#[test]
fn an_encounter_waits_for_the_gm_and_the_players_get_nothing_of_it() {
    let mut game = held(infested());
    assert_eq!(ruling(&mut game)["kind"], "encounter");
    let before = known(&mut game);
    assert_eq!(before.2["question"], Value::Null);
    game.ok(
        "ruling reroll\nruling creature Ogre\nruling number 3\nruling feet 45\nruling say Drums.",
    );
    assert_eq!(ruling(&mut game)["text"], "Ogre ×3 at 45 feet.");
    assert_eq!(known(&mut game), before);
    assert_eq!(game.run_as("red", "tick 1").unwrap_err().to_string(), "the clock waits for the GM");
    assert!(matches!(game.run_as("red", "ruling"), Err(Refusal::Forbidden(_))));

    let mut game = reloaded(&mut game);
    game.ok("ruling show");
    assert_eq!(journey(&mut game, "red")["question"]["reasons"][0]["text"], "Drums.");
    assert!(!format!("{:?}", known(&mut game)).contains("Ogre"));
    assert!(game.log("GM").contains("Ogre ×3 at 45 feet. They are told: Drums."));
    game.ok("undo");
}

#[test]
fn a_dropped_encounter_leaves_the_players_as_if_none_had_been_rolled() {
    let (mut dropped, mut quiet) = (held(infested()), line().start());
    while now(&dropped) < DAY {
        dropped.run("ruling drop").ok();
        dropped.ok(&format!("tick {}", DAY - now(&dropped)));
    }
    quiet.ok("travel 15,0 for 1");
    assert_eq!(dropped.log("GM").matches("Dropped: ").count(), 3);
    assert_eq!(dropped.log("red"), quiet.log("red"));
    assert_eq!(
        journey(&mut dropped, "red")["days"][0]["narration"],
        journey(&mut quiet, "red")["days"][0]["narration"]
    );
}

#[test]
fn showing_every_roll_as_it_fell_plays_the_same_journey() {
    let trek =
        Trek { encounter_dc: 15, weather: None, modifier: 0, at: (15, 15), ..Trek::on_a_plain(15) };
    let mut kinds = Vec::new();
    for seed in 0..12 {
        let [plain, ruled] = [false, true].map(|gm_first| {
            let mut game = Game::new(&trek.stage().small(), seed);
            game.ok(&format!(
                "party exhaustion false\nparty gm_first {gm_first}\ntravel 30,15 for 0"
            ));
            while now(&game) < 8 * DAY {
                kinds.extend(ruling(&mut game)["kind"].as_str().map(str::to_owned));
                if game.run("ruling show").is_err() && game.run("answer continue").is_err() {
                    game.ok(&format!("tick {}", 8 * DAY - now(&game)));
                }
            }
            while game.run("ruling show").is_ok() {}
            journey(&mut game, "GM")
        });
        for key in ["days", "true_trail", "believed"] {
            assert_eq!(plain[key], ruled[key], "{key} with seed {seed}");
        }
    }
    for kind in ["encounter", "weather", "navigation"] {
        assert!(kinds.iter().any(|it| it == kind), "no {kind} was held");
    }
}

#[test]
fn foul_weather_waits_and_can_be_changed_or_dropped() {
    let mut game = held(Trek { weather: Some(STORMS), ..line() });
    assert_eq!(ruling(&mut game)["text"], "The weather turns to a torrent.");
    assert!(!format!("{:?}", known(&mut game)).contains("torrent"));
    for (verdict, weather, asks) in [("show", "torrent", true), ("drop", "fair", false)] {
        game.ok(&format!("ruling {verdict}"));
        let told = journey(&mut game, "red");
        assert_eq!((&told["weather"], !told["question"].is_null()), (&json!(weather), asks));
        game.ok("undo");
    }
    game.refused("ruling creature Ogre");
    game.ok("ruling weather fair\nruling show");
    assert_eq!(journey(&mut game, "red")["weather"], "fair");
    game.ok("weather torrent");
    assert_eq!(journey(&mut game, "red")["question"]["reasons"][0]["cause"], "weather");
}

#[test]
fn a_search_that_the_gm_drops_reads_like_that_of_an_empty_hex() {
    let search = |sites: &'static str| {
        let mut game = Trek { map: sites, ..line() }.start();
        game.ok("party gm_first true\nstart Guide explore\ntick 9000");
        game
    };
    let mut keyed =
        search(r#"sites: [(name: "Cache", at: (0, 0), note: "Cursed.", loot: [("torch", 2)])]"#);
    let mut empty = search("sites: []");
    assert_eq!(ruling(&mut keyed)["notes"], json!(["Cursed."]));
    assert_eq!(known(&mut keyed), known(&mut empty));
    keyed.ok("ruling drop");
    empty.ok("ruling show");
    assert_eq!(known(&mut keyed), known(&mut empty));
    keyed.ok("undo\nruling show");
    assert!(keyed.log("red").contains("Guide finds Cache."));
    assert_eq!(keyed.carried("Guide", "torch"), 2);
}

#[test]
fn a_lost_party_stays_lost_if_the_gm_drops_its_check() {
    let mut game = Trek { modifier: -100, ..Trek::on_a_plain(8) }.start();
    game.ok("party gm_first true\ntravel 16,8 for 1\nstat Guide skills.sur.mod 100\ntravel for 1");
    assert_eq!(ruling(&mut game)["kind"], "navigation");
    for (verdict, is_lost) in [("drop", true), ("show", false)] {
        game.ok(&format!("ruling {verdict}"));
        let truth = journey(&mut game, "GM");
        assert_eq!([&truth["lost"], &truth["days"][2]["navigation"]["lost"]], [is_lost; 2]);
        game.ok("undo");
    }
}

#[test]
fn a_wait_that_a_roll_has_cut_short_says_how_much_is_left() {
    let mut game = infested().start();
    let reply = game.ok("party gm_first true\ncamp");
    assert_eq!(reply["turns_left"], DAY - now(&game));
}

#[test]
fn the_gm_rolls_an_encounter_now_and_plays_it_on_a_map_or_in_person() {
    let mut game = line().start();
    assert_eq!(game.ok("encounter")["ruling"]["kind"], "encounter");
    game.ok("ruling creature Bandit\nruling feet 30");
    for (verdict, is_on_a_map) in [("map", true), ("table", false)] {
        game.ok(&format!("ruling {verdict}"));
        let told = journey(&mut game, "red");
        assert_eq!(!told["locale"].is_null(), is_on_a_map);
        assert!(told["question"].to_string().contains("Bandit"));
        game.ok("undo");
    }
}

#[test]
fn the_gm_moves_the_party_to_a_hex() {
    let mut game = line().start();
    game.ok("site Mill at 7,0\ntick 1\nparty at 7,0");
    assert_eq!(truth(&mut game), (7, 0));
    assert!(game.log("red").contains("The party is now at Mill (7,0, grassland)."));
    assert!(game.run_as("red", "party at 1,0").is_err());
}

#[test]
fn what_was_ignored_can_be_stopped_for_again() {
    let mut game = infested().start();
    game.ok("travel 15,0\nanswer ignore");
    assert_eq!(game.ok("travel for 2")["asking"], false);
    game.ok_as("red", "party heed");
    assert_eq!(game.ok("travel for 2")["asking"], true);
}

#[test]
fn a_waiting_search_is_of_the_hex_that_was_searched() {
    let sites = r#"sites: [(name: "Cache", at: (0, 0)), (name: "Barrow", at: (9, 0))]"#;
    let mut game = Trek { map: sites, ..line() }.start();
    game.ok("party gm_first true\nstart Guide explore\ntick 5000\nparty at 9,0\nruling show");
    assert!(game.log("red").contains("finds Cache."), "{}", game.log("red"));
}

#[test]
fn the_gms_cover_for_a_meeting_outlasts_a_change_of_creature() {
    let mut game = held(infested());
    game.ok("ruling unknown_as a hunched shape\nruling creature Ogre");
    assert!(ruling(&mut game)["told"].as_str().unwrap().starts_with("Hunched shape"));
}

#[test]
fn a_watch_gives_its_rain_once() {
    let weather = r#"(range: (1, 19), name: "fair"), (range: (20, 20), name: "wet", water: 1)"#;
    let mut game = Trek { weather: Some(weather), ..line() }.start();
    game.ok(
        "party supplies true\ntravel 15,0 for 1\nweather fair\nitem Guide water 0\nweather wet",
    );
    game.ok("weather fair\nweather wet\nweather wet");
    assert_eq!(game.carried("Guide", "water"), 1);
}

#[test]
fn learning_where_it_is_settles_a_lost_partys_check() {
    let mut game = Trek { modifier: -100, ..Trek::on_a_plain(8) }.start();
    game.ok("party gm_first true\ntravel 16,8 for 1\nstat Guide skills.sur.mod 100\ntravel for 1");
    assert_eq!(ruling(&mut game)["kind"], "navigation");
    assert!(!journey(&mut game, "red")["days"].to_string().contains("in camp"));
    game.ok("party at 3,0");
    assert_eq!(ruling(&mut game), Value::Null);
}
