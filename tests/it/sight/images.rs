//! The two image swaps, which are per observer.

use hexwatch::prelude::*;

use crate::support::{Play, Stage};

fn game() -> Game {
    let stage = Stage::corridor("....").token("Scout", (0, 0), r#"owner: "red""#);
    let stage = stage.token("Seer", (1, 0), r#"owner: "red""#);
    stage.token("Wolf", (3, 0), r#"img: "paw""#).start()
}

#[track_caller]
fn wolf_for(game: &Game, viewer: &str) -> Option<String> {
    let view = game.view_as(viewer);
    let hex = view.grid.hex((3, 0).into());
    view.tokens.into_iter().find(|token| Some(token.hex) == hex).expect("a wolf").image
}

#[test]
fn a_target_image_shows_only_to_the_observer_whose_sense_detected() {
    let mut game = game();
    game.ok("effect Scout A ATCV.seeinvisible=1 ATCV.conditionTargetImage=ghost");
    game.ok("grant Seer \"True seeing\"\ngrant Wolf Invisibility");
    let images = ["Scout", "Seer", "GM"].map(|viewer| wolf_for(&game, viewer).unwrap());
    assert_eq!(images, ["ghost", "paw", "paw"]);
    assert_eq!(game.ok("sight Scout Wolf")["image"], "ghost");
}

#[test]
fn a_target_image_is_used_only_where_plain_sight_is_not_enough() {
    let mut game = game();
    game.ok("effect Scout A ATCV.darkvision=1 ATCV.conditionTargetImage=grey");
    assert_eq!(wolf_for(&game, "Scout").unwrap(), "paw");
    game.ok("ambient dark");
    assert_eq!(wolf_for(&game, "Scout").unwrap(), "grey");
}

#[test]
fn a_source_image_wins_over_a_target_image() {
    let mut game = game();
    game.ok("effect Scout A ATCV.seeinvisible=1 ATCV.conditionTargetImage=ghost");
    game.ok("effect Wolf A ATCV.invisible=1 ATCV.conditionSourceImage=shimmer");
    assert_eq!(wolf_for(&game, "Scout").unwrap(), "shimmer");
    assert_eq!(wolf_for(&game, "Wolf").unwrap(), "paw");
}

#[test]
fn a_player_gets_the_true_image_if_one_of_their_tokens_does() {
    let mut game = game();
    game.ok("effect Scout A ATCV.seeinvisible=1 ATCV.conditionTargetImage=ghost");
    game.ok("grant Wolf Invisibility");
    assert_eq!(wolf_for(&game, "red").unwrap(), "ghost");
    game.ok("grant Seer \"True seeing\"");
    assert_eq!(wolf_for(&game, "red").unwrap(), "paw");
}

#[test]
fn a_marker_takes_the_senses_image_and_never_the_tokens_own() {
    let mut game = game();
    game.ok("ambient dark\ngrant Seer Hearing");
    game.ok("effect Scout A ATCV.tremorsense=1 ATCV.conditionTargetImage=ripple");
    assert_eq!([wolf_for(&game, "Scout"), wolf_for(&game, "Seer")], [Some("ripple".into()), None]);
}

#[test]
fn an_empty_value_switches_the_catalogs_image_off() {
    let mut game = game();
    game.ok(
        "register sense heat Heat ATCV.conditionTargetImage=fire ATCV.conditionTargets=invisible",
    );
    game.ok(
        "effect Scout Heat\neffect Seer Heat ATCV.conditionTargetImage=\ngrant Wolf Invisibility",
    );
    assert_eq!(["Scout", "Seer"].map(|viewer| wolf_for(&game, viewer).unwrap()), ["fire", "paw"]);
}
