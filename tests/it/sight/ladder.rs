//! Steps 1 to 5: the shortcuts, blindness, and whether a sense reaches, on the ground and off it.

use hexwatch::prelude::*;

use crate::support::{Play, ReadTokens, Stage, assert_says, duel};

#[test]
fn a_token_sees_itself_even_when_blinded_and_hidden_by_the_gm() {
    let mut game = duel();
    game.ok("grant Scout Blindness\nset Scout gm_hidden true");
    assert_eq!(game.sight("Scout", "Scout"), "seen self");
}

#[test]
fn a_token_on_another_map_is_out_of_reach() {
    let stage = Stage::corridor("...").other_map(r#"id: "cellar", rows: ["..."]"#);
    let mut game = stage.pair(1).start();
    game.ok("set Wolf force_visible true\nplace Wolf on cellar 1,0");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen out_of_reach");
    assert_says(game.why("Scout", "Wolf"), "Wolf is on another map.");
}

#[test]
fn gm_hidden_comes_before_every_shortcut() {
    let mut game = duel();
    game.ok("set Wolf gm_hidden true\nset Wolf force_visible true\nset Scout vision false");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen gm_hidden");
}

#[test]
fn the_shortcuts_ignore_conditions_and_blindness_and_go_in_order() {
    let mut game = duel();
    game.ok("effect Wolf Gone ATCV.invisible=-1\ngrant Scout Blindness");
    for (commands, reason) in [
        ("setting disable_for_non_hostile true", "non_hostile"),
        ("set Scout disposition hostile\nset Wolf disposition hostile", "both_hostile"),
        ("set Scout owner Red\nset Wolf owner red", "same_owner"),
        ("set Wolf force_visible true", "force_visible"),
        ("set Scout vision false", "vision_off"),
    ] {
        game.ok(commands);
        assert_eq!(game.sight("Scout", "Wolf"), format!("seen {reason}"));
    }
}

#[test]
fn a_shortcut_needs_a_clear_line() {
    let mut game = Stage::corridor(".#.").pair(2).start();
    game.ok("set Wolf force_visible true");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen out_of_reach");
    assert_says(game.why("Scout", "Wolf"), "Wolf is forced visible, but that needs a clear line.");
}

#[test]
fn the_non_hostile_shortcut_needs_neither_token_to_be_hostile() {
    let mut game = duel();
    game.ok("setting disable_for_non_hostile true\nset Scout disposition hostile");
    game.ok("grant Scout Invisibility\ngrant Wolf Invisibility");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen concealed");
    assert_eq!(game.sight("Wolf", "Scout"), "unseen concealed");
}

#[test]
fn blindness_leaves_only_the_senses_that_override_it() {
    let mut game = duel();
    game.ok("grant Scout Darkvision\ngrant Scout Blindness");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen blinded");
    game.ok("grant Scout Hearing");
    assert_eq!(game.sight("Scout", "Wolf"), "sensed in_view");
    assert_says(game.why("Scout", "Wolf"), "is blinded (Blindness), and keeps only Hearing.");
    game.ok("effect Scout Inner ATCV.darkvision=1 ATCV.conditionBlindedOverride=true");
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
}

#[test]
fn a_blinding_effect_grants_nothing_else() {
    let mut game = duel();
    game.ok("effect Scout Hood ATCV.blindsight=5 ATCV.conditionBlinded=true");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen blinded");
}

#[test]
fn a_range_includes_its_last_foot() {
    let mut game = duel();
    game.ok("ambient dark\ngrant Scout Darkvision\nplace Wolf 12,0");
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
    game.ok("place Wolf 13,0");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen out_of_reach");
    assert_eq!(
        game.why("Scout", "Wolf"),
        "Wolf is 65 ft away, in darkness. Normal sight does not work in darkness. \
         Darkvision ends at 60 ft. No sense reaches Wolf. Scout does not perceive Wolf."
    );
}

#[test]
fn distance_is_the_larger_of_the_way_across_and_the_way_up() {
    let mut game = duel();
    game.ok("set Wolf elevation 15");
    assert_says(game.why("Scout", "Wolf"), "20 ft away");
    game.ok("set Scout elevation -20");
    assert_says(game.why("Scout", "Wolf"), "35 ft away");
}

#[test]
fn tremorsense_goes_through_walls_but_misses_a_flier() {
    let mut game = Stage::corridor(".#.").pair(2).start();
    game.ok("grant Scout Hearing");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen out_of_reach");
    game.ok("grant Scout Tremorsense");
    assert_eq!(game.sight("Scout", "Wolf"), "sensed in_view");
    game.ok("set Wolf elevation 5");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen out_of_reach");
    assert_says(game.why("Scout", "Wolf"), "needs equal elevation, and they are at 0 ft and 5 ft");
}

#[test]
fn a_line_between_two_hexes_is_blocked_only_by_both() {
    let mut game = Stage::rows(&["...", ".#.", "..."]).pair(2).start();
    game.ok("place Scout 0,1\nplace Wolf 2,1");
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
    game.ok("terrain 1,0 wall");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen out_of_reach");
}

#[test]
fn a_line_does_not_slip_round_a_wall_at_the_edge_of_the_map() {
    let mut game = Stage::rows(&[".#."]).pair(2).start();
    assert_eq!(game.sight("Scout", "Wolf"), "unseen out_of_reach");
    assert_eq!(game.fog_row("Scout"), "VV?");
}

#[test]
fn an_explanation_numbers_its_steps_and_its_gist_is_the_one_that_decided() {
    let mut game = duel();
    game.ok("effect Wolf Hidden ATCV.hidden=12");
    let why = game.explain("Scout", "Wolf").unwrap();
    let steps: Vec<_> = why.steps.iter().map(|step| (step.number, step.helps)).collect();
    assert_eq!(steps, [(5, None), (5, Some(true)), (6, None), (7, Some(false))]);
    assert_eq!((why.verdict.sight, why.verdict.reason), (Sight::Unseen, Reason::Concealed));
    assert_eq!(why.gist(), "Hidden 12 beats passive Perception 10.");
}

const HALE: &str = r#"stats: {"hp": 200, "max_hp": 200}"#;

#[test]
fn tremorsense_needs_both_on_the_ground() {
    for (aloft, sight) in [(None, false), (Some("Scout"), true), (Some("Wolf"), true)] {
        let mut game = Stage::corridor("....").map("light: Dark").pair(2).start();
        game.ok("grant Scout Tremorsense");
        aloft.inspect(|token| drop(game.ok(&format!("set {token} elevation 10"))));
        assert_eq!(game.sight("Scout", "Wolf").starts_with("unseen"), sight, "{aloft:?}");
    }
}

#[test]
fn a_sword_does_not_reach_a_flier() {
    for (feet, is_hit) in [(5, true), (500, false)] {
        let mut game = Stage::corridor("....")
            .token("Scout", (0, 0), &format!("disposition: Friendly, {HALE}"))
            .token("Hawk", (1, 0), &format!("disposition: Hostile, elevation: {feet}, {HALE}"))
            .start();
        game.run("attack Scout Hawk").ok();
        game.ok("tick 20");
        assert_eq!(game.stat("Hawk", "hp") < 200, is_hit, "at {feet} feet");
    }
}

#[test]
fn a_flier_neither_blocks_the_way_nor_works_a_door() {
    let mut game = Stage::corridor("...+")
        .token("Scout", (0, 0), "disposition: Friendly")
        .token("Hawk", (1, 0), "disposition: Hostile, elevation: 50")
        .start();
    assert_eq!(game.ok("move Scout 2,0")["arrived"], true);
    game.ok("place Scout 0,0\nplace Hawk 2,0");
    game.refused("open Hawk 3,0");
}
