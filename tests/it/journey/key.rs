//! The entries of the key, as the party finds them.

use hexwatch::prelude::*;
use serde_json::{Value, json};

use super::{Trek, journey, line, march, truth};
use crate::support::{Play, ReadTokens, journals, reloaded};

/// With a cairn at 3,0, found as given.
fn keyed(found: &str) -> Game {
    let mut game = line().start();
    game.ok(&format!(
        "site Cairn at 3,0\nsite Cairn text Nine **mossy** stones.¶¶- One is warm.\n\
         site Cairn note A wight sleeps below.\nsite Cairn found {found}"
    ));
    game
}

/// All that red can get at.
fn known(game: &mut Game) -> String {
    let views = ["red", "everyone"].map(|seat| game.ok_as(seat, "view"));
    format!("{views:?} {} {:?}", journey(game, "red"), journals(game, "red"))
}

fn found(game: &mut Game) -> Value {
    game.ok_as("red", "view")["view"]["maps"][0]["found"].take()
}

#[test]
fn a_landmark_on_the_way_stops_the_party_and_gives_its_text_and_never_its_secret() {
    let mut game = keyed("landmark");
    assert_eq!(game.ok("key 3,0")["key"]["text"], "Nine **mossy** stones.\n\n- One is warm.");
    assert!(matches!(game.run_as("red", "key 3,0"), Err(Refusal::Forbidden(_))));
    game.ok("travel 9,0 for 2");
    assert!(!known(&mut game).contains("Cairn"));
    game.ok("travel");
    assert_eq!(truth(&mut game), (3, 0));
    let reason = journey(&mut game, "red")["question"]["reasons"][0].take();
    let text = "The party comes upon Cairn. Nine mossy stones. • One is warm.";
    assert_eq!((&reason["cause"], &reason["text"]), (&json!("discovery"), &json!(text)));

    let mut game = reloaded(&mut game);
    assert_eq!(found(&mut game)[0]["text"][0]["spans"][1]["bold"], true);
    assert!(journals(&mut game, "red").iter().all(|it| it.matches("mossy").count() == 2));
    assert!(!known(&mut game).contains("wight"));
    game.ok("answer continue\ntravel 0,0\ntravel 5,0");
    assert_eq!((truth(&mut game), game.log("red").matches("mossy").count()), ((5, 0), 1));
}

#[test]
fn a_tall_landmark_is_sighted_from_afar_and_one_at_the_end_asks_nothing() {
    let mut game = keyed("landmark");
    game.ok("site Cairn seen_from 2\ntravel 9,0");
    assert_eq!(truth(&mut game), (1, 0));
    assert!(game.log("red").contains("The party sights Cairn."));
    assert_eq!(game.ok("undo\ntravel 3,0")["arrived"], true);
}

#[test]
fn a_hidden_entry_takes_a_search_and_a_secret_one_the_gms_word() {
    for (how, is_searched_out) in [("hidden", true), ("secret", false)] {
        let mut game = keyed(how);
        game.ok("site Cairn loot torch 2\ntravel 3,0");
        assert!(!known(&mut game).contains("Cairn"));
        game.ok("tick 7200\nstart Guide explore\ntick 3000");
        assert_eq!(known(&mut game).contains("mossy"), is_searched_out, "{how}");
        game.ok("reveal red 3,0 sites");
        assert_eq!(known(&mut game).contains("Cairn"), is_searched_out, "{how}");
        game.ok("disclose Cairn");
        assert_eq!(found(&mut game).as_array().unwrap().len(), 1);
    }
}

#[test]
fn the_gm_hears_of_a_find_first_and_can_reword_or_drop_it() {
    let mut game = keyed("landmark");
    game.ok("party gm_first true\ntravel 9,0");
    assert_eq!(game.ok("ruling")["ruling"]["notes"], json!(["A wight sleeps below."]));
    assert!(!known(&mut game).contains("Cairn"));
    game.ok("ruling say A heap.\nruling show");
    assert!(known(&mut game).contains("A heap.") && !known(&mut game).contains("mossy"));
    game.ok("undo\nruling drop\ntravel 3,0 9,0 for 0\nroute 9,0\ntravel");
    assert_eq!(game.ok("ruling")["ruling"]["kind"], "find", "it shows again from the next hex");
    game.ok("ruling drop\ntravel");
    assert_eq!(truth(&mut game), (9, 0));
    assert!(!known(&mut game).contains("Cairn"));
}

#[test]
fn what_is_prepared_between_evenings_reaches_no_player() {
    let mut game = keyed("landmark");
    game.ok("travel 3,0");
    let before = known(&mut game);
    game.ok(
        "site Lair at 4,0\nsite Lair name Den\nsite Cairn text It has been opened.\nimprovise 3,0",
    );
    assert_eq!(known(&mut game), before);
    game.ok("site Cairn name Barrow\ndisclose Barrow");
    let place = found(&mut game)[0].take();
    assert_eq!(
        (&place["title"], &place["text"][0]["spans"][0]["text"]),
        (&json!("Barrow"), &json!("It has been opened."))
    );
    game.ok("unsite Barrow");
    assert_eq!(found(&mut game), json!([]));
}

#[test]
fn a_landmark_that_was_concealed_is_found_again() {
    let mut game = keyed("landmark");
    game.ok("disclose Cairn\nconceal red 3,0");
    assert_eq!(found(&mut game), json!([]));
    game.ok("travel 3,0");
    assert_eq!(found(&mut game)[0]["title"], "Cairn");
}

#[test]
fn hiding_a_site_that_was_only_in_view_takes_it_off_the_players_map() {
    let mut game = line().start();
    game.ok("site Lair at 1,0");
    assert!(known(&mut game).contains("Lair"));
    game.ok("site Lair found hidden");
    assert!(!known(&mut game).contains("Lair"));
}

#[test]
fn a_lost_party_has_its_find_where_it_believes_itself() {
    let mut game = Trek { modifier: -100, ..Trek::on_a_plain(6) }.start();
    march(&mut game, "12,6", 1);
    let ((col, row), believed) = (truth(&mut game), journey(&mut game, "red")["at"].take());
    assert_ne!(believed, json!([col, row]));
    game.ok(&format!("site Cairn at {col},{row}\nsite Cairn text Stones.\ndisclose Cairn"));
    assert_eq!(found(&mut game)[0]["at"], believed);
}

#[test]
fn a_scout_alone_finds_for_nobody_else() {
    let mut game = keyed("landmark");
    game.ok("set Porter owner blue\nparty leave Porter\nmove Porter 6,0");
    assert_eq!(game.show("Porter")["at"], json!([2, 0]));
    assert!(game.ok_as("blue", "view").to_string().contains("mossy"));
    assert!(!game.ok_as("red", "view").to_string().contains("mossy"));
}

#[test]
fn an_entrys_table_is_rolled_in_its_hex_and_those_around() {
    let mut game = keyed("hidden");
    game.ok(r#"define "(travel: (tables: [(id: ""graves"", entries: [(range: (1, 100), number: ""1"", creature: ""Wight"")])]))""#);
    game.ok("site Cairn table graves 1");
    let wights = ["1,0", "2,0", "3,0"].map(|at| {
        let card = game.ok(&format!("party at {at}\nencounter"))["ruling"].take();
        game.ok("ruling drop");
        card["text"].as_str().unwrap().starts_with("Wight")
    });
    assert_eq!(wights, [false, true, true]);
}

#[test]
fn an_improvised_entry_follows_the_seed_and_is_looked_up_by_any_of_its_words() {
    let [mut game, mut twin] = [line().start(), line().start()];
    let entries =
        Vec::from_iter((0..20).map(|col| game.ok(&format!("improvise {col},0"))["key"].take()));
    assert_eq!(twin.ok("improvise 0,0")["key"], entries[0]);
    assert!(entries[..18].iter().all(|it| it["title"] == it["name"].clone()));
    let words = entries[7]["secret"].as_str().unwrap().to_uppercase();
    assert_eq!(game.ok(&format!("lookup 0801 {words}"))["entries"], json!([entries[7]]));
}

#[test]
fn links_and_finds_move_with_a_map_that_is_resized() {
    let mut game = keyed("landmark");
    game.refused("site Cairn links 99,0");
    game.ok("site Cairn links 5,0 19,0\ndisclose Cairn\nresize 2 0 -1 0");
    assert_eq!(game.ok("key 5,0")["key"]["links"], json!([[7, 0]]));
    assert_eq!(found(&mut game)[0]["at"], json!([5, 0]));
    assert_eq!(game.ok("travel 8,0")["arrived"], true);
}
