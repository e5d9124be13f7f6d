//! `define`, `undefine` and `spawn`.

use hexwatch::Command;

use crate::support::{Play, TestDir, assert_says, duel, saved, terrain_for};

fn define(text: &str) -> String {
    Command::new("define").with(text).to_string()
}

const MOTH: &str = r#"(
    behaviours: [(id: "drawn", on_seen: Investigate)],
    creatures: [(id: "Moth", behaviour: "drawn", stats: {"hp": 2}, ready: ["Torch"])],
)"#;

#[test]
fn a_piece_is_one_step_that_a_save_replays() {
    let (mut game, dir) = (duel(), TestDir::new());
    let before = game.digest();
    game.ok(&define(
        r#"(terrain: [(id: "lava", solid: true)], creatures: [(id: "Imp")],
            maps: [(id: "pit", legend: {'l': "lava", '.': "floor"}, rows: ["l."])],
            tokens: [(name: "Spark", creature: "imp", map: "pit", at: (1, 0))])"#,
    ));
    assert_eq!(game.ok("show Spark")["map"], "pit");
    dir.write("game.ron", saved(&mut game));
    assert_eq!(dir.hexwatch("replay game.ron").code, 0);
    game.ok("undo");
    assert_eq!(game.digest(), before);
}

#[test]
fn a_piece_with_any_fault_changes_nothing() {
    let mut game = duel();
    game.ok("start Scout wait");
    for (text, cause) in [
        (r#"(creatures: [(id: "Imp"), (id: "Orc", behaviour: "rude")])"#, "unknown behaviour"),
        (r#"(creatures: [(id: "Imp")], tokens: [(name: "wolf", at: (0, 0))])"#, "already a token"),
        (r#"(maps: [(id: "Yard", rows: ["."])])"#, "already a map"),
        (r#"(terrain: [(id: "rubble")])"#, "the activity \"clear\" would not work"),
        (r#"(activities: [(id: "wait", moves: 5)])"#, "Scout has begun this work"),
        (r#"(ruleset: "other.ron")"#, "ruleset"),
        (
            r#"(daylight: (first_light: "04:00", dawn: "05:00", dusk: "20:00", nightfall: "21:00"))"#,
            "daylight cannot change",
        ),
        ("(creatures: [", "before every bracket is closed"),
        ("(version: 9, items: [])", "needs a newer Hexwatch"),
    ] {
        assert_says(game.refused(&define(text)), cause);
    }
}

#[test]
fn terrain_that_is_replaced_stays_on_its_hexes() {
    let mut game = duel();
    game.ok(&define(r#"(terrain: [(id: "lava"), (id: "floor", blocks_sight: true)])"#));
    assert_eq!(terrain_for(&game, "GM", (2, 0)).unwrap(), "floor");
    assert_says(game.sight("Scout", "Wolf"), "unseen");
}

#[test]
fn a_creature_is_placed_under_a_free_name_and_its_effects_start_now() {
    let mut game = duel();
    game.ok(&format!("tick 1000\n{}\nspawn moth 9,0 neutral", define(MOTH)));
    assert_eq!(game.ok("spawn moth 10,0")["token"], "Moth 2");
    let moth = game.ok("show \"Moth 2\"");
    assert_eq!((&moth["stats"]["hp"], &moth["effects"][0]["ends"]), (&2.into(), &1600.into()));
    assert_eq!(moth["mind"]["behaviour"], "drawn");
}

#[test]
fn only_what_nothing_uses_can_be_removed() {
    let mut game = duel();
    game.ok(&format!("{}\nspawn Moth 9,0", define(MOTH)));
    for (entry, user) in [
        ("behaviour drawn", "by Moth"),
        ("table forest", "the terrain \"forest\""),
        ("creature Bandit", "the table"),
        ("sense normal", "the rules for sight"),
        ("condition hidden", "still used"),
        ("activity travel", "the rules for journey"),
        ("effect Torch", "still used"),
    ] {
        assert_says(game.refused(&format!("undefine {entry}")), user);
    }
    game.ok("remove Moth");
    assert_says(game.refused("undefine behaviour drawn"), "the creature \"Moth\"");
    game.ok("undefine creature moth\nundefine behaviour drawn");
    game.refused("spawn Moth 9,0");
}

#[test]
fn a_definition_may_be_longer_than_other_commands() {
    let creatures: String = (0..1_500).map(|n| format!("(id: \"{n:080}\"),")).collect();
    let line = define(&format!("(creatures: [{creatures}])"));
    let ran = TestDir::new().hexwatch_reading("run ruin --script -", line);
    assert_eq!(ran.replies()[0]["ok"], true, "{ran:?}");
}
