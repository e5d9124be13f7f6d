//! `reveal` and `conceal`.

use hexwatch::prelude::*;

use crate::saves::{coast, lost_on_the_coast};
use crate::support::{Play, Stage, assert_says, terrain_for};

fn cellar() -> Game {
    let stage = Stage::corridor("..#....S..").token("Scout", (0, 0), r#"owner: "red""#);
    let stage = stage.token("Thief", (1, 0), r#"owner: "red""#);
    stage.token("Rival", (1, 0), r#"owner: "blue""#).token("Wolf", (5, 0), "").start()
}

#[test]
fn a_players_tokens_remember_what_is_revealed_and_nobody_else_does() {
    let mut game = cellar();
    assert_eq!(game.ok("reveal red 5,0 9,0 radius 1")["hexes"], 5);
    assert_eq!(game.fog_row("Scout"), "VVV?rrr?rr");
    assert_eq!(game.fog_row("Thief"), "VVV?rrr?rr");
    assert_eq!(game.fog_row("Rival"), "VVV???????");
    game.ok("undo");
    assert_eq!(game.fog_row("Scout"), "VVV???????");
}

#[test]
fn revealed_ground_shows_no_creature_and_no_secret_door() {
    let mut game = cellar();
    game.ok("reveal red 0,0 radius 99999999999");
    assert_eq!(terrain_for(&game, "red", (7, 0)).as_deref(), Some("wall"));
    assert!(game.view_as("red").seen().all(|(_, token)| token.name != "Wolf".into()));
}

#[test]
fn what_is_in_view_cannot_be_concealed() {
    let mut game = cellar();
    game.ok("reveal Scout 5,0 radius 9\nconceal Scout 3,0 radius 2");
    assert_eq!(game.fog_row("Scout"), "VVV???rrrr");
    let digest = game.digest();
    game.restore(game.snapshot());
    assert_eq!(game.digest(), digest);
}

#[test]
fn faulty_strokes_and_players_are_refused() {
    let mut game = cellar();
    for (line, why) in [
        ("reveal GM 1,0", "sees everything"),
        ("reveal green 1,0", "no token or player"),
        ("reveal red", "position is missing"),
        ("reveal red 1,0 radius -1", "cannot be negative"),
        ("conceal red 1,0 sites", "not expected"),
    ] {
        assert_says(game.refused(line), why);
    }
    game.refused("reveal red 1,0 40,0");
    assert!(matches!(game.run_as("red", "reveal red 5,0"), Err(Refusal::Forbidden(_))));
}

#[test]
fn the_partys_map_is_painted_as_one_whether_or_not_it_is_lost() {
    let mut lost = lost_on_the_coast();
    let is_astray = (0..20).any(|_| {
        lost.run("answer ignore all").ok();
        let journey = lost.ok("travel for 1\njourney");
        journey["at"] != journey["believed"]
    });
    assert!(is_astray);
    for mut game in [coast(1), lost] {
        let believed = game.ok("journey")["believed"].clone();
        let is_charted = |game: &Game| format!("{:?}", game.view_as("Wizard")).contains("Diggings");
        assert_eq!(terrain_for(&game, "Wizard", (19, 10)), None);
        game.ok("reveal party 19,10 radius 1");
        assert_eq!(terrain_for(&game, "Wizard", (19, 10)).as_deref(), Some("hills"));
        assert!(!is_charted(&game));
        game.ok("reveal Ranger 19,10 sites");
        assert!(is_charted(&game));
        game.ok("conceal Delver 19,10");
        assert_eq!(terrain_for(&game, "Wizard", (19, 10)), None);
        assert!(!is_charted(&game));
        assert_eq!(game.ok("journey")["believed"], believed);
    }
}
