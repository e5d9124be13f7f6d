//! Several parties on one clock.

use hexwatch::Scene;
use hexwatch::prelude::*;
use serde_json::{Value, json};

use super::{DAY, Trek, journey, line, truth};
use crate::support::{Play, ReadTokens, assert_says, in_project, now, pass, reloaded, terrain_for};

/// Blue's Porter has gone off as Scouts.
fn split(trek: Trek) -> Game {
    let mut game = trek.start();
    game.ok("set Porter owner blue\nstat Porter skills.sur.mod 100\nparty split Scouts Porter");
    game
}

fn scouts(game: &mut Game) -> Value {
    game.ok("journey with Scouts")
}

#[test]
fn each_goes_its_own_way_on_the_one_clock_and_draws_its_own_map() {
    let mut game = split(Trek { at: (10, 0), ..line() });
    game.ok("travel 7,0 for 0\ntravel with Scouts 13,0 for 0");
    pass(&mut game, 3 * DAY, DAY);
    assert_eq!((truth(&mut game), &scouts(&mut game)["at"]), ((7, 0), &json!([13, 0])));
    let knows = |who, col| terrain_for(&game, who, (col, 0)).is_some();
    assert_eq!([knows("red", 7), knows("red", 14)], [true, false]);
    assert_eq!([knows("blue", 6), knows("blue", 13)], [false, true]);
    assert_eq!(journey(&mut game, "blue")["at"], json!([13, 0]));
    assert!(!game.log("red").contains("13,0"));
}

#[test]
fn a_player_steers_only_a_party_that_they_have_a_token_in() {
    let mut game = split(line());
    let refusal = |name| game.run_as("red", &format!("route with {name} 3,0")).unwrap_err();
    let [real, unreal] = ["Scouts", "Nobody"].map(refusal).map(|it| it.to_string());
    assert_eq!(real.replace("Scouts", "Nobody"), unreal);
    game.ok_as("blue", "route 3,0");
    assert_eq!(scouts(&mut game)["route"].as_array().unwrap().len(), 3);
    assert_eq!(journey(&mut game, "GM")["route"], json!([]));
    assert_says(game.refused("camp with Scuots"), "did you mean \"Scouts\"");
}

#[test]
fn a_split_that_makes_no_sense_is_refused() {
    let mut game = line().start();
    assert_says(game.refused("party split All Guide Porter"), "someone must stay");
    game.refused("party split party Porter");
    game.ok("set Porter owner blue");
    assert!(game.run_as("red", "party split Away Porter").is_err());
    game.ok("party split Away Porter\nadd Mule 0,0\nparty join Mule");
    assert_says(game.refused("party split Away Mule"), "already a party");
}

#[test]
fn they_merge_only_in_one_hex() {
    let mut game = split(line());
    game.ok("travel with Scouts 1,0");
    assert_says(game.refused("party merge Scouts"), "is in this hex");
    game.ok("travel 1,0");
    assert_says(game.log("red"), "The party meets Porter.");
    game.ok("party merge Scouts");
    game.refused("journey with Scouts");
    game.ok("travel 3,0");
    assert_eq!(game.show("Porter")["at"], json!([3, 0]));
}

#[test]
fn a_shared_map_is_copied_with_its_errors() {
    let mut game = split(line());
    game.ok(
        "party with Scouts at 9,0\ntick 1\nparty with Scouts at 0,0\ntick 1\nterrain 9,0 swamp",
    );
    assert_eq!(terrain_for(&game, "red", (9, 0)), None);
    game.ok_as("blue", "party share party");
    assert_eq!(terrain_for(&game, "red", (9, 0)).as_deref(), Some("grassland"));
}

#[test]
fn one_can_be_lost_while_the_other_is_not() {
    let mut game = split(Trek { modifier: -100, ..Trek::on_a_plain(8) });
    game.ok("travel 16,8 for 0\ntravel with Scouts 0,8 for 0");
    pass(&mut game, 3 * DAY, DAY);
    assert_eq!(scouts(&mut game)["at"], json!([5, 8]));
    assert_eq!(journey(&mut game, "red")["at"], json!([11, 8]));
    assert_ne!(truth(&mut game), (11, 8));
}

#[test]
fn the_clock_stops_for_whichever_must_decide() {
    let mut game = split(Trek { at: (10, 0), ..line() });
    game.ok(
        "site Well at 12,0\nsite Well found landmark\nsite Well seen_from 0\nsite Well text Deep.",
    );
    game.ok("travel with Scouts 19,0 for 0\ntravel 0,0");
    assert!(now(&game) < 2 * DAY);
    assert_says(&journey(&mut game, "blue")["question"], "Deep.");
    assert!(!game.ok_as("red", "view").to_string().contains("Well"));
    game.refused("tick 1");
    game.ok_as("blue", "answer continue");
    game.ok("tick 1");
}

#[test]
fn one_is_in_a_site_while_the_other_travels() {
    let mut game = split(line());
    game.ok("site Cave at 0,0\nsite Cave known true\nsite Cave inside cave 0,0\nenter with Scouts");
    game.ok("travel 2,0");
    assert_eq!((truth(&mut game), &game.show("Porter")["map"]), ((2, 0), &json!("cave")));
    game.ok("leave with Scouts");
    assert_eq!(game.show("Porter")["map"], "yard");
    assert_eq!(game.show("Porter")["at"], json!([0, 0]));
}

#[test]
fn what_one_does_shifts_none_of_the_others_dice() {
    let route = |theirs: &str| {
        let mut game = split(Trek { modifier: -2, ..Trek::on_a_plain(12) });
        game.ok(&format!("stat Porter skills.sur.mod -2\ntravel 24,12 for 0\n{theirs}"));
        Vec::from_iter((0..6).map(|_| {
            pass(&mut game, DAY, DAY);
            game.ok("journey")["days"].as_array().unwrap().last().unwrap()["navigation"].clone()
        }))
    };
    let alone = route("");
    assert!(alone.iter().any(|it| !it.is_null()));
    assert_eq!(alone, route("party with Scouts at 2,2\ntravel with Scouts 2,20 for 0"));
}

#[test]
fn they_are_saved_undone_and_written_in_a_scene() {
    let mut game = split(Trek { weather: None, encounter_dc: 15, ..line() });
    let before = game.digest();
    game.ok("travel with Scouts 9,0 for 1");
    let mut loaded = reloaded(&mut game);
    for game in [&mut game, &mut loaded] {
        pass(game, 2 * DAY, DAY);
    }
    assert_eq!(game.digest(), loaded.digest());
    while game.digest() != before {
        game.ok("undo");
    }

    let stage = line().stage().token("Rover", (5, 0), r#"owner: "blue""#);
    let mut game = stage.with(r#"parties: [(name: "Scouts", members: ["Rover"])]"#).start();
    assert_eq!(scouts(&mut game)["at"], json!([5, 0]));
}

#[test]
fn a_save_of_the_first_release_is_a_game_of_one_party() {
    let mut game = Game::new(&Scene::open(in_project("tests/formats/v1/journey.ron")).unwrap(), 0);
    assert_eq!(game.ok("view")["view"]["parties"].as_array().unwrap().len(), 1);
}
