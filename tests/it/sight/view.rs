//! What a view keeps from a player, and what a player may do.

use hexwatch::prelude::*;

use crate::support::{Play, Stage, assert_says};

fn game() -> Game {
    Stage::corridor("...#...")
        .token("Scout", (0, 0), r#"owner: "red", stats: {"hp": 9}"#)
        .token("Wolf", (2, 0), r#"disposition: Hostile, stats: {"hp": 9}"#)
        .token("Mole", (6, 0), "")
        .token("Rat", (5, 0), "")
        .start()
}

fn names(view: &View) -> Vec<&str> {
    view.tokens
        .iter()
        .map(|token| token.identity.as_ref().map_or("?", |it| it.name.as_str()))
        .collect()
}

#[test]
fn an_unseen_token_is_absent_and_a_sensed_one_has_no_name() {
    let mut game = game();
    assert_eq!(names(&game.view_as("red")), ["Scout", "Wolf"]);
    game.ok("grant Scout Tremorsense");
    assert_eq!(names(&game.view_as("red")), ["Scout", "Wolf", "?", "?"]);
    assert_eq!(names(&game.view_as("GM")), ["Scout", "Wolf", "Mole", "Rat"]);
}

#[test]
fn markers_that_swap_places_give_the_same_view() {
    let mut game = game();
    game.ok("grant Scout Tremorsense");
    let before = game.view_as("red");
    game.ok("place Mole 5,0\nplace Rat 6,0");
    assert_eq!(game.view_as("red"), before);
}

#[test]
fn nothing_that_happens_out_of_sight_changes_a_view() {
    let mut game = game();
    let before = game.view_as("red");
    game.ok("move Rat 4,0\ngrant Mole Torch\nremove Mole\nterrain 6,0 water\nlight Lamp 5,0 0 5");
    game.ok("add Spy 6,0\nset Spy gm_hidden true\nplace Spy 1,0");
    assert_eq!(game.view_as("red"), before);
}

#[test]
fn a_remembered_hex_shows_no_token() {
    let mut game = game();
    game.ok("ambient dark");
    let view = game.view_as("Scout");
    assert_eq!(view.fog(view.grid.hex((2, 0).into()).unwrap()), FogState::Remembered);
    assert_eq!(names(&view), ["Scout"]);
}

#[test]
fn a_player_reads_only_the_log_lines_of_their_own_tokens() {
    let mut game = game();
    game.ok("hurt Wolf 1\ntick 3\nhurt Scout 2\nremove Rat");
    let log = game.view_as("red").log;
    let lines: Vec<_> = log.iter().map(|line| (line.turn, line.text.as_str())).collect();
    assert_eq!(lines, [(Turn(3), "Scout takes 2 damage and has 7 hp left.")]);
    assert_eq!(game.view_as("GM").log.len(), 3);
}

#[test]
fn a_player_commands_their_own_tokens_and_the_clock() {
    let mut game = game();
    for line in ["move Scout 1,0", "show Scout", "fog Scout 4,0", "tick 1", "help"] {
        assert!(game.run_as("red", line).is_ok(), "{line}");
    }
    let view = game.view_as("red");
    assert_eq!(view.seen().map(|(_, it)| it.is_own).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_player_is_forbidden_every_command_that_the_manual_does_not_mark_as_theirs() {
    let rows = include_str!("../../../docs/commands.md").lines().filter(|it| it.contains("` ● "));
    let usages =
        rows.flat_map(|row| row.split(" ● ").next().unwrap().split('`').skip(1).step_by(2));
    let marked: Vec<_> = usages.filter_map(|usage| usage.split(' ').next()).collect();
    let mut game = game();
    for usage in game.ok("help")["help"].as_array().unwrap() {
        let verb = usage.as_str().unwrap().split(' ').next().unwrap();
        let forbidden = Err(Refusal::Forbidden(format!("only the GM can {verb}")));
        let is_forbidden = game.run_as("red", &format!("{verb} Scout 1,0")) == forbidden;
        assert_ne!(is_forbidden, marked.contains(&verb), "docs/commands.md marks {verb} wrongly");
    }
}

#[test]
fn a_refusal_does_not_tell_a_player_whether_a_token_exists() {
    let mut game = game();
    for verb in ["move", "open", "close", "fog", "show"] {
        let [real, misspelt] =
            ["Mole", "Mol"].map(|name| game.run_as("red", &format!("{verb} {name} 4,0")));
        assert_eq!(real, misspelt);
        assert!(matches!(real, Err(Refusal::Forbidden(_))), "{verb}");
    }
}

#[test]
fn an_unknown_viewer_gets_the_nearest_name() {
    assert_says(Viewer::named(game().world(), "rde").unwrap_err(), "did you mean \"red\"?");
}
