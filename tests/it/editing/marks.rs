//! Sites, labels and notes.

use hexwatch::{Scene, prelude::*};

use super::{assert_writes, country, written};
use crate::support::{Play, assert_says};

#[test]
fn a_site_that_is_linked_to_a_local_map_can_be_entered_even_once_that_is_renamed() {
    let mut game = country().start();
    game.ok("newmap Crypt 5 5 floor\nsite Barrow at 1,2\nsite Barrow inside crypt 2,2");
    game.ok("map crypt name Tomb\nenter Barrow");
    assert_eq!(game.ok("show Guide")["map"], "Tomb");
    assert_says(game.refused("site Barrow inside yard 0,0"), "must be local");
}

#[test]
fn players_have_a_site_only_while_it_is_known_or_in_sight_and_follow_its_changes() {
    let mut game = country().start();
    game.ok("site Spire at 7,0");
    assert_eq!(game.view_as("red").site("Spire"), None);
    game.ok("site Spire known true\nsite Spire name Needle\nsite Needle at 7,1");
    assert_eq!(game.view_as("red").site("Spire"), None);
    assert_eq!(game.view_as("red").site("Needle"), game.view_as("GM").site("Needle"));
    game.ok("site Needle known false");
    assert_eq!(game.view_as("red").site("Needle"), None);
    game.ok("site Needle at 2,2");
    assert!(game.view_as("red").site("Needle").is_some());
    game.ok("unsite Needle");
    assert_eq!(game.view_as("red").site("Needle"), None);
}

#[test]
fn a_note_changes_nothing_that_a_player_is_shown() {
    let mut game = country().start();
    let before = game.view_as("red");
    game.ok("note 1,2 The ford is trapped.");
    assert_eq!(game.view_as("red"), before);
    assert_writes(&mut game, r#"notes: [(text: "The ford is trapped.", at: (1, 2))]"#);
    game.ok("note 1,2");
    assert!(!written(&mut game).contains("trapped"));
}

#[test]
fn the_quest_keeps_its_sites_under_any_name() {
    let mut game = Game::new(&Scene::demo(), 1);
    game.ok("site \"The Landing\" name Harbour");
    assert_says(game.refused("unsite Harbour"), "the quest needs");
    assert_says(game.refused("generate 1"), "the quest needs");
    assert_writes(&mut game, r#"At("Harbour")"#);
}
