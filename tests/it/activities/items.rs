//! Carrying, handing over and using things.

use super::with_mate;
use crate::support::{Play, ReadTokens, assert_says};

#[test]
fn items_are_handed_only_to_another_token_that_is_seen_beside_the_giver() {
    let mut game = with_mate("blue");
    game.ok("hand Scout wood 2 Mate");
    assert_eq!([game.carried("Scout", "wood"), game.carried("Mate", "wood")], [1, 2]);
    assert_says(game.refused("hand Scout wood 2 Mate"), "Scout has only 1 wood");
    assert_says(game.refused("hand Scout wood 1 scout"), "has it already");
    assert_says(game.refused("hand Scout wod 1 Mate"), "did you mean \"wood\"?");
    assert_says(game.refused("hand Scout wood -1 Mate"), "cannot be negative");
    game.ok("item Mate wood 4294967295");
    assert_says(game.refused("hand Scout wood 1 Mate"), "no room");
    game.ok("place Mate 2,0");
    assert_says(game.refused("hand Scout rag 1 Mate"), "sees no Mate beside it");
}

#[test]
fn using_a_torch_spends_it_for_an_hour_of_light() {
    let mut game = with_mate("red");
    game.ok("use Scout torch\ntick 599");
    assert_eq!((game.effects("Scout").as_str(), game.carried("Scout", "torch")), ("Torch", 0));
    assert_says(game.refused("use Scout torch"), "has no torch");
    assert_says(game.refused("use Scout rag"), "does nothing by itself");
    game.ok("tick 1");
    assert_eq!(game.effects("Scout"), "");
}

#[test]
fn an_inventory_position_keeps_its_meaning_when_an_earlier_stack_is_emptied() {
    let mut game = with_mate("red");
    game.ok("start Scout craft recipe torches slot 2\ntick 50\nhand Scout wood 3 Mate\ntick 50");
    assert_eq!(["bone", "rag", "torch"].map(|item| game.carried("Scout", item)), [1, 4, 3]);
}

#[test]
fn handing_away_the_materials_interrupts_the_work() {
    let mut game = with_mate("red");
    game.ok("start Scout craft recipe torches\ntick 50\nhand Scout rag 5 Mate");
    assert_eq!(game.reasons("Scout"), "There are not enough rags.");
}

#[test]
fn the_log_counts_things_in_good_english() {
    let mut game = with_mate("red");
    game.ok("item Scout water 9");
    for (words, told) in [
        ("rag 1", "1 rag"),
        ("rag 2", "2 rags"),
        ("wood 2", "wood ×2"),
        ("water 5", "5 gal of water"),
    ] {
        game.ok(&format!("hand Scout {words} Mate"));
        assert!(game.log("red").ends_with(&format!("Scout hands {told} to Mate.\n")), "{told}");
    }
    game.ok("start Scout craft recipe torches\ntick 100");
    assert_says(game.log("red"), "Scout gains 2 torches.");
}
