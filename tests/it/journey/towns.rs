//! Settlements, trade and rumours.

use hexwatch::prelude::*;
use serde_json::{Value, json};

use super::{DAY, Trek, journey, line, march};
use crate::support::{Play, ReadTokens, journals, now, reloaded};

const ASHBY: &str = r#"sites: [(name: "Ashby", at: (0, 0), known: true, settlement: ())]"#;

fn in_town() -> Game {
    Trek { map: ASHBY, ..line() }.start()
}

/// With a rumour of a mine at 4,0, and whatever is behind it.
fn rumoured(truth: &str) -> Game {
    let mut game = in_town();
    game.ok(&format!("rumour Mine text Gold, four days east.\nrumour Mine mark 4,0\nrumour Mine note Bait.\n{truth}"));
    game
}

fn known(game: &mut Game) -> (Value, Value, [String; 2]) {
    (game.ok_as("red", "view"), journey(game, "red"), journals(game, "red"))
}

/// The icon of each mark on red's map but the town's.
fn marks(game: &mut Game) -> Vec<String> {
    let marks = game.ok_as("red", "view")["view"]["maps"][0]["marks"].take();
    let others = marks.as_array().unwrap().iter().filter(|it| it["name"] != "Ashby");
    others
        .map(|it| format!("{} {}", it["name"].as_str().unwrap(), it["icon"].as_str().unwrap()))
        .collect()
}

#[test]
fn a_hero_buys_and_sells_by_the_list_with_their_own_money() {
    let mut game = in_town();
    game.ok("item Guide silver 22");
    game.ok_as("red", "buy Guide ration 4");
    assert_eq!([game.carried("Guide", "silver"), game.carried("Guide", "ration")], [2, 4]);
    for (line, why) in [
        ("buy Guide ration", "that takes 5 silver, and Guide has 2"),
        ("buy Porter ration", "that takes 5 silver, and Porter has 0"),
        ("sell Guide ration 5", "that takes 5 rations, and Guide has 4"),
        ("buy Guide spellbook", "nobody in Ashby deals in spellbook"),
        ("buy Guide ration 4000000000", "that is too many"),
    ] {
        assert_eq!(game.run_as("red", line).unwrap_err().to_string(), why);
    }
    game.ok_as("red", "sell Guide ration 3");
    assert_eq!(game.carried("Guide", "silver"), 9);
    assert!(game.log("red").ends_with("Guide sells 3 rations for 7 silver.\n"));

    game.ok("site Ashby price spellbook 9\nsite Ashby price ration none");
    let mut game = reloaded(&mut game);
    game.refused("buy Guide ration");
    game.ok("buy Guide spellbook\ntravel 1,0");
    game.refused("sell Guide spellbook");
}

#[test]
fn a_night_in_a_settlement_is_safe_and_dry_and_has_a_well() {
    let storms = r#"(range: (1, 20), name: "torrent", stops_montage: true)"#;
    let mut game = Trek {
        map: ASHBY,
        encounter_dc: 1,
        weather: Some(storms),
        party: "supplies: true",
        ..line()
    }
    .start();
    game.ok("item Guide ration 20\nstat Guide exhaustion 1");
    assert_eq!(game.ok("camp")["asking"], false);
    assert_eq!((now(&game), game.stat("Guide", "exhaustion")), (DAY, 0));
    assert!(game.carried("Porter", "water") > 0);
    assert_eq!(game.ok("undo\nsite Ashby settlement false\ncamp")["asking"], true);
}

#[test]
fn a_settlement_that_has_not_been_found_offers_nothing() {
    let mut game = Trek {
        map: r#"sites: [(name: "Warren", at: (0, 0), found: Hidden, settlement: ())]"#,
        ..line()
    }
    .start();
    let mut bare = Trek { map: "sites: []", ..line() }.start();
    assert_eq!(known(&mut game), known(&mut bare));
    for line in ["buy Guide ration", "gossip Guide"] {
        assert_eq!(game.run_as("red", line).unwrap_err(), bare.run_as("red", line).unwrap_err());
    }
}

#[test]
fn a_true_rumour_a_misplaced_one_and_a_false_one_are_alike_until_the_party_is_there() {
    let site = |at| {
        format!(
            "site Pit at {at}\nsite Pit found landmark\nsite Pit seen_from 0\nrumour Mine about Pit"
        )
    };
    let mut games = [site("4,0"), site("6,0"), String::new()].map(|truth| rumoured(&truth));
    let on_the_way = games.each_mut().map(|game| {
        game.ok_as("red", "gossip Guide");
        game.ok_as("red", "travel 3,0");
        known(game)
    });
    assert!(
        on_the_way.iter().all(|it| *it == on_the_way[0] && !format!("{it:?}").contains("Bait"))
    );
    assert_eq!(marks(&mut games[0]), ["Mine? question-mark"]);
    assert!(games[1].log("GM").contains("Gold, four days east. Misplaced: Pit is at 6,0."));

    let there = games.each_mut().map(|game| {
        game.ok("travel 4,0");
        marks(game)
    });
    assert_eq!(there, [["Pit map-pin"], ["Mine? x"], ["Mine? x"]]);
    assert!(games[2].log("red").ends_with("There is no sign of Mine here.\n"));
    games[1].ok("travel 6,0");
    assert_eq!(marks(&mut reloaded(&mut games[1])), ["Pit map-pin"]);
}

#[test]
fn a_rumoured_place_does_not_find_a_lost_party() {
    let mut game = Trek { modifier: -100, ..Trek::on_a_plain(6) }.start();
    game.ok("rumour Mine text Gold.\nrumour Mine mark 7,6\nrumour Mine tell");
    march(&mut game, "12,6", 1);
    assert!(game.log("red").contains("There is no sign of Mine here."));
    assert_eq!(journey(&mut game, "GM")["lost"], true);
}

#[test]
fn the_party_hears_one_rumour_a_day_and_each_once_where_it_goes_round() {
    let mut game = rumoured(
        "site Ford at 9,0\nsite Ford settlement true\nrumour Toll text It has doubled.\nrumour Toll heard_in Ford",
    );
    game.ok("site Ford name Weir\ngossip Guide");
    game.refused("gossip Porter");
    game.ok("camp\ngossip Porter");
    assert!(game.log("red").ends_with("The party hears nothing new.\n"));
    game.ok("camp\nparty at 9,0\ngossip Guide");
    assert_eq!(
        journey(&mut game, "red")["rumours"],
        json!(["Gold, four days east.", "It has doubled."])
    );
    game.ok("unrumour Mine");
    assert!(marks(&mut game).iter().all(|it| !it.contains("Mine")));
}

#[test]
fn the_gm_hears_a_rumour_first() {
    let mut game = rumoured("rumour Toll text It has doubled.\nparty gm_first true");
    game.ok_as("red", "gossip Guide");
    let first = game.ok("ruling")["ruling"].take();
    assert_ne!(game.ok("ruling reroll")["ruling"]["told"], first["told"]);
    assert!(!format!("{:?}", known(&mut game)).contains("rumour:"));
    game.ok("ruling drop");
    assert!(game.log("red").ends_with("The party hears nothing new.\n"));
    game.ok("undo\nruling say Psst.\nruling show");
    assert_eq!(journey(&mut game, "red")["rumours"], json!(["Psst."]));
}

#[test]
fn a_generated_wilderness_has_towns_to_trade_in_and_rumours_of_its_ruins() {
    let mut game = Trek::on_a_plain(12).start();
    game.ok("generate 5\nitem Guide silver 5\nbuy Guide ration\ngossip Guide");
    assert!(marks(&mut game).iter().any(|it| it.ends_with("? question-mark")));
    game.ok("resize 0 2 0 0\ngenerate 6");
    assert_eq!(journey(&mut game, "red")["rumours"], json!([]));
}
