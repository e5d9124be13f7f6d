//! One player against another.

use hexwatch::prelude::*;

use super::with_blue;
use crate::{
    encounters::plain,
    support::{Play, Sheet, assert_says, pass},
};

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
