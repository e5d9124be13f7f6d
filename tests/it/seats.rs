//! What a player's seat is shown and may do, beside the GM and the other players.

use hexwatch::prelude::*;
use serde_json::json;

use crate::encounters::plain;
use crate::journey::Trek;
use crate::support::{
    Play, ReadTokens, Stage, TestDir, assert_says, built_in, journals, now, pass, reloaded,
};

const HALE: &str = r#"disposition: Friendly, stats: {"hp": 20, "max_hp": 20}"#;

/// Red's Scout at 0,0 in a corridor.
fn alone(row: &str) -> Stage {
    Stage::corridor(row).token("Scout", (0, 0), &format!(r#"owner: "red", {HALE}"#))
}

/// With blue's Mate in the same row.
fn with_blue(row: &str, column: i32) -> Stage {
    alone(row).token("Mate", (column, 0), &format!(r#"owner: "blue", {HALE}"#))
}

#[test]
fn a_view_holds_the_known_hexes_the_perceived_tokens_and_the_own_sheets() {
    let mut game = with_blue("..#..", 4).token("Wolf", (1, 0), "").start();
    let view = game.ok("as red view")["view"].take();
    let map = &view["maps"][0];
    let block = &map["ground"]["blocks"]["0,0"];
    assert_eq!(block["hexes"].as_str().unwrap().trim_end_matches('.'), "001");
    assert_eq!((&block["terrains"], &block["light"]), (&json!(["floor", "wall"]), &json!("bbb")));
    let names = |list: &serde_json::Value, path| {
        Vec::from_iter(list.as_array().unwrap().iter().map(|it| it.pointer(path).unwrap().clone()))
    };
    assert_eq!(names(&map["tokens"], "/seen/name"), ["Scout", "Wolf"]);
    assert_eq!(names(&view["sheets"], "/name"), ["Scout"]);
    assert_eq!(game.ok("as red view"), reloaded(&mut game).ok("as red view"));
}

#[test]
fn as_has_the_players_rights_and_no_player_has_as() {
    let mut game = with_blue(".....", 4).start();
    game.ok("as red move Scout 1,0");
    for line in ["as red place Scout 3,0", "as red move Mate 3,0", "as red as GM place Scout 3,0"] {
        game.refused(line);
    }
    assert_eq!(game.show("Scout")["at"], json!([1, 0]));
}

#[test]
fn a_script_run_as_a_player_is_recorded_as_theirs_and_replays() {
    let dir = TestDir::new();
    dir.write("yard.ron", alone("...#.").text());
    dir.write("red.txt", "move Scout 1,0\ndigest\n");
    let replies = dir.hexwatch("run yard.ron --as red --script red.txt").replies();
    assert_eq!([&replies[0]["ok"], &replies[1]["ok"]], [true, false]);
    dir.write("gm.txt", "as red move Scout 4,0\nsave game.ron\n");
    dir.hexwatch("run yard.ron --script gm.txt");
    assert_says(dir.hexwatch("replay game.ron").out, ": ok, ");
}

#[test]
fn a_creature_named_like_a_player_does_not_take_the_seat() {
    let mut game = alone("..#..").token("red", (4, 0), "").start();
    assert_eq!(game.ok("as red view")["view"]["sheets"][0]["name"], "Scout");
}

#[test]
fn a_new_owner_reads_the_log_from_then_on_and_the_old_one_keeps_theirs() {
    let mut game = with_blue(".+.#.", 4).start();
    game.ok("open Scout 1,0\nset Scout owner blue\nclose Scout 1,0");
    let [red, blue] = ["red", "blue"].map(|player| game.log(player));
    assert!(red.contains("opens") && !red.contains("closes"), "{red}");
    assert!(blue.contains("closes") && !blue.contains("opens"), "{blue}");
}

/// Red's Scout and blue's Porter, in one party.
fn shared_party() -> Game {
    let mut game = plain().start();
    game.ok("set Scout owner red\nset Porter owner blue");
    game
}

#[test]
fn a_player_cannot_strike_anothers_token_unless_it_is_a_foe() {
    let mut game = with_blue("....", 1).start();
    game.refused("as red attack Scout Mate");
    game.ok("set Mate disposition hostile\nas red attack Scout Mate");
}

#[test]
fn an_order_to_the_party_is_one_to_the_players_own_members() {
    let mut game = shared_party();
    game.ok(
        "encounter Lout 1 100\ncontrol Lout true\nas blue start Porter rest\nas red attack party",
    );
    assert!(game.work("Porter").starts_with("rest"));
    let before = game.show("Scout")["at"].take();
    assert_ne!(game.ok("as red tick 1\nshow Scout")["at"], before);
}

#[test]
fn setting_out_does_not_take_anothers_token_from_its_work() {
    let mut game = shared_party();
    game.ok("as blue start Porter rest");
    assert_says(game.refused("as red travel 3,0"), "Porter");
    assert_eq!(game.ok("as blue cancel Porter\nas red travel 3,0")["arrived"], true);
}

#[test]
fn the_party_leaves_once_each_player_is_ready_to() {
    let mut game = shared_party();
    game.ok("encounter Lout 1 100\nhurt Lout 9\nas blue start Porter rest");
    let reply = game.ok("as red leave");
    assert_eq!(reply["left"], false);
    assert_says(&reply["waiting_for"], "Porter");
    assert!(game.work("Porter").starts_with("rest"));
    assert_eq!(game.ok("as blue leave")["left"], true);
}

#[test]
fn anothers_question_stops_neither_a_walk_nor_an_answer() {
    let mut game = with_blue("....#..", 6).start();
    game.ok("start Mate rest\nstart Scout rest\nhurt Mate 1\nhurt Scout 1\nas red answer stop");
    assert_eq!(game.ok("as red move Scout 3,0")["arrived"], true);
    assert_eq!(game.show("Mate")["asking"], true);
}

#[test]
fn leaving_does_not_pull_anothers_token_out_of_hiding() {
    let mut game = shared_party();
    game.ok("encounter Lout 1 100\nhurt Lout 9\nambient on encounter dim\nanswer continue");
    game.ok("as blue start Porter hide\ntick 3");
    assert_eq!(game.ok("as red leave")["left"], false);
    assert_says(game.effects("Porter"), "Hidden");
}

#[test]
fn a_token_that_falls_on_the_way_out_is_not_left_without_its_players_word() {
    let mut game = shared_party();
    game.ok("newmap cave 12 1 floor pointy\nterrain on cave 3,0 door\nsite Cave at 0,0");
    game.ok("site Cave known true\nsite Cave inside cave 0,0\nreveal red 0,0 sites\nresize on cave 0 2 1 2 wall\nenter");
    game.ok("place Porter 9,2\nas red leave\nhurt Porter 99\nterrain on cave 3,2 wall");
    pass(&mut game, 30, 1);
    assert_says(game.log("red"), "does not leave without Porter");
    assert_eq!(game.show("Scout")["map"], "cave");
    game.ok("as blue leave\ntick 9");
    assert_eq!(
        [game.show("Scout")["map"].take(), game.show("Porter")["map"].take()],
        ["yard", "cave"]
    );
}

#[test]
fn anothers_camp_does_not_cut_a_sleep_short() {
    let mut game = shared_party();
    game.ok("tick 12000\nas blue start Porter sleep\nas red camp");
    assert!(game.work("Porter").starts_with("sleep"));
}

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

#[test]
fn a_walk_through_too_many_positions_is_refused() {
    let mut game = alone("...").start();
    assert_says(
        game.refused(&format!("as red move Scout {}", "0,0 2,0 ".repeat(11_000))),
        "at most",
    );
}

#[test]
fn a_long_wait_among_creatures_comes_in_slices_and_goes_on_where_it_paused() {
    let mut game = built_in("expedition", 1);
    game.ok("place Ranger 9,4\nparty pace slow\nparty supplies false\nenter");
    let start = now(&game);
    let left = game.ok("as party tick 1000000000")["turns_left"].as_i64().unwrap();
    assert!(now(&game) > start);
    assert_eq!(now(&game) + left, start + 1_000_000_000);
    assert!(game.ok("as party tick 1").get("turns_left").is_none());
}

#[test]
fn a_view_gives_each_members_hit_points() {
    let view = built_in("expedition", 1).ok("as party view")["view"].take();
    assert_eq!(view["parties"][0]["members"][0]["hit_points"], json!({"left": 28, "most": 28}));
}

#[test]
fn a_view_names_no_file() {
    let mut game = alone("...").token("Stranger", (1, 0), "").start();
    game.ok("set Stranger img werewolf.png\nbackground trap-map.png 10,10 20,20");
    let view = game.ok("as red view").to_string();
    assert!(view.contains("picture:") && !view.contains(".png"), "{view}");
}

#[test]
fn a_note_is_read_by_those_it_is_for_and_is_saved() {
    let mut game = with_blue("..#..", 4).start();
    game.ok("as red pin private 1,0 I hid the gold\nas red pin party 3,0 Wolves");
    game.ok("as blue pin private 1,0 Odd\nas blue pin private 1,0 Very odd");
    let notes = |game: &mut Game, seat| {
        let pins = game.ok_as(seat, "view")["view"]["maps"][0]["pins"].take();
        Vec::from_iter(pins.as_array().unwrap().iter().map(|it| it["text"].clone()))
    };
    assert_eq!(notes(&mut game, "red"), ["I hid the gold", "Wolves"]);
    assert_eq!(notes(&mut reloaded(&mut game), "blue"), ["Wolves", "Very odd"]);

    assert_says(game.refused("as blue unpin 3,0"), "you have no note at 3,0");
    game.ok("as blue unpin 1,0\nnewmap vault 3 3 floor\nresize 2 0 0 0");
    assert_eq!(notes(&mut game, "GM"), ["I hid the gold", "Wolves"]);
    assert_eq!(game.ok("as red view")["view"]["maps"][0]["pins"][0]["at"], json!([3, 0]));
    let [hidden, missing] =
        ["vault", "attic"].map(|map| game.refused(&format!("as red pin party on {map} 1,1 Hm")));
    assert_eq!(hidden, missing);
    assert_says(
        game.refused(&format!("as red pin party 1,0 {}", "a".repeat(501))),
        "500 characters",
    );
}

#[test]
fn the_options_for_a_hex_are_commands_that_work() {
    let mut game = alone("...+.").start();
    let door = game.ok("as red options Scout 3,0");
    assert_eq!(
        (&door["way"], &door["way_beside"]["path"]),
        (&json!(null), &json!([[1, 0], [2, 0]]))
    );
    assert_eq!(
        (&door["way_beside"]["distance"], &door["offers"][0]["too_far"]),
        (&json!("10 ft"), &json!(true))
    );
    game.ok("as red move Scout 2,0");
    game.ok_as("red", door["offers"][0]["command"].as_str().unwrap());
    assert_eq!(game.ok("as red options Scout 3,0")["offers"][0]["label"], "Close the door");

    for offer in game.ok("as red options Scout")["offers"].as_array().unwrap() {
        let refusal = game.run_as("red", offer["command"].as_str().unwrap()).err();
        if offer["needs_subject"] == false {
            assert_eq!(
                json!(refusal.as_ref().map(Refusal::to_string)),
                offer["refusal"],
                "{offer}"
            );
        }
        refusal.is_none().then(|| game.ok("undo"));
    }
}

#[test]
fn the_quicker_way_comes_first_and_has_a_forecast_of_its_own() {
    let mut game = built_in("expedition", 1);
    game.ok("party speed walk");
    let ways = game.ok("as party ways 9,3")["ways"].take();
    assert_eq!([&ways[0]["speed"], &ways[1]["speed"]], ["boat", "walk"]);
    let by_boat = game.ok("as party forecast 9,3 speed boat");
    game.ok("party speed boat");
    assert_eq!(by_boat, game.ok("as party forecast 9,3"));
    assert_eq!(ways[0]["route"], game.ok("as party route 9,3")["route"]);
}

#[test]
fn the_journal_comes_ten_days_at_a_time() {
    let mut game = alone("...").start();
    game.ok(&format!("as red move Scout 1,0\ntick {}\nas red move Scout 2,0", 12 * 14_400));
    let (latest, first) = (game.ok("as red journal"), game.ok("as red journal 3"));
    assert_eq!(
        (&latest["from"], &latest["days"][0][0], &first["from"]),
        (&json!(4), &json!(13), &json!(1))
    );
    assert_says(&first["days"][0][1]["lines"][0]["text"], "moves 5 ft to 1,0");
    assert!(!first.to_string().contains("to 2,0"));
}
