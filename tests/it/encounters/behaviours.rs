//! What creatures do with what they perceive, and orders, turn order and the attack roll.

use hexwatch::prelude::*;
use serde_json::json;

use super::{PLAYER, column};
use crate::support::{Play, ReadTokens, Stage, assert_says};

/// Scout at the west end of a long corridor, and a Wolf that covers six hexes in a turn.
fn hunt(behaviour: &str, wolf_column: i32, fields: &str) -> Game {
    let wolf = format!(
        r#"disposition: Hostile, behaviour: "{behaviour}", stats: {{"hp": 20, "max_hp": 20}}, {fields}"#
    );
    Stage::corridor(&".".repeat(30))
        .token("Scout", (0, 0), &format!(r#"{PLAYER}, stats: {{"hp": 900}}"#))
        .token("Wolf", (wolf_column, 0), &wolf)
        .start()
}

/// The Wolf's mood and column after one more turn.
fn next_turn(game: &mut Game) -> (String, i64) {
    let mood = game.ok("tick 1\nshow Wolf")["mind"]["mood"].as_str().unwrap().to_owned();
    (mood, column(game, "Wolf"))
}

fn is(mood: &str, column: i64) -> (String, i64) {
    (mood.to_owned(), column)
}

#[test]
fn a_creature_that_perceives_nothing_stays_at_its_post() {
    let mut game = hunt("hunter", 2, "");
    game.ok("grant Scout Invisibility\ntick 50");
    assert_eq!(next_turn(&mut game), is("calm", 2));
}

#[test]
fn a_patrol_goes_round_while_a_player_is_on_the_map() {
    let mut game = hunt("hunter", 20, "patrol: [(10, 0), (20, 0)]");
    game.ok("grant Scout Invisibility");
    assert_eq!([(); 5].map(|()| next_turn(&mut game).1), [14, 10, 16, 20, 14]);
    game.ok("remove Scout");
    assert_eq!(next_turn(&mut game), is("calm", 14));
}

#[test]
fn what_is_only_sensed_is_investigated_and_then_attacked() {
    let mut game = hunt("hunter", 6, r#"ready: ["Hearing"]"#);
    game.ok("grant Scout Invisibility");
    assert_eq!(next_turn(&mut game), is("investigating", 1));
    assert_eq!(next_turn(&mut game), is("chasing", 1));
    assert_says(game.figures("GM"), "with disadvantage");
}

#[test]
fn a_chase_goes_to_where_the_foe_was_last_seen_and_ends_in_a_search_and_the_walk_home() {
    let mut game = hunt("hunter", 20, "");
    assert_eq!(next_turn(&mut game), is("chasing", 14));
    game.ok("grant Scout Invisibility\nplace Scout 29,0");
    assert_eq!(next_turn(&mut game), is("chasing", 8));
    assert_eq!(next_turn(&mut game), is("chasing", 2));
    assert_eq!(next_turn(&mut game), is("searching", 0));
    assert_eq!(game.ok("show Wolf")["mind"]["belief"], json!([0, 0]));

    let search = [(); 5].map(|()| next_turn(&mut game));
    assert!(search.iter().all(|(mood, column)| mood == "searching" && *column <= 3), "{search:?}");
    assert!(search.iter().any(|(_, column)| *column > 0));
    assert_eq!(next_turn(&mut game).0, "giving_up");
    game.ok("tick 3");
    assert_eq!(next_turn(&mut game), is("calm", 20));
    assert!(game.ok("show Wolf")["mind"]["belief"].is_null());
}

#[test]
fn the_shy_and_the_beaten_flee() {
    assert_eq!(next_turn(&mut hunt("shy", 5, "")), is("fleeing", 11));
    let mut game = hunt("hunter", 5, "");
    game.ok("hurt Wolf 15");
    assert_eq!(next_turn(&mut game), is("fleeing", 11));
}

#[test]
fn a_foe_beyond_its_range_or_its_leash_is_ignored_until_it_is_hurt() {
    for (behaviour, far) in [("lurker", 9), ("guard", 17)] {
        let mut game = hunt(behaviour, far, "");
        assert_eq!(next_turn(&mut game), is("calm", far.into()));
        game.ok("hurt Wolf 1");
        assert_eq!(next_turn(&mut game), is("chasing", i64::from(far) - 6));
        assert_eq!(next_turn(&mut hunt(behaviour, far - 1, "")).0, "chasing");
    }
}

#[test]
fn a_blow_from_nowhere_starts_a_search_even_before_the_creatures_first_turn() {
    let mut game = hunt("hunter", 20, "");
    game.ok("grant Scout Invisibility\nhurt Wolf 1");
    assert_eq!(next_turn(&mut game).0, "searching");
    assert!(game.ok("show Wolf")["mind"]["belief"].is_null());
}

#[test]
fn a_creature_that_is_taken_over_only_follows_orders() {
    let mut game = hunt("hunter", 20, "");
    assert!(game.run_as("party", "control Wolf true").is_err());
    assert!(game.run_as("party", "go Wolf 25,0").is_err());
    game.ok("control Wolf true");
    assert_eq!(next_turn(&mut game), is("calm", 20));
    game.ok("go Wolf 25,0");
    assert_eq!(next_turn(&mut game), is("calm", 25));
    game.ok("control Wolf false");
    assert_eq!(next_turn(&mut game), is("chasing", 19));
    game.ok("behave Wolf none\ntick 5");
    assert_eq!(column(&mut game, "Wolf"), 19);
}

#[test]
fn a_creature_never_reacts_to_what_it_has_not_perceived() {
    let (open, wall) = (".".repeat(20), "#".repeat(20));
    let doings = [
        "place Scout 9,3",
        "grant Scout Torch",
        "go Scout 19,3",
        "hurt Scout 5",
        "grant Scout Invisibility\nplace Scout 19,0",
        "place Scout 4,3\nuneffect Scout Invisibility",
    ];
    for behaviour in ["hunter", "lurker", "territorial", "wary", "shy", "guard"] {
        let wolf = format!(
            r#"disposition: Hostile, behaviour: "{behaviour}", patrol: [(2, 0), (11, 0)], ready: ["Hearing"]"#
        );
        let stage = Stage::rows(&[&open, &wall, &wall, &open])
            .token("Scout", (0, 3), &format!(r#"{PLAYER}, stats: {{"hp": 20}}"#))
            .token("Wolf", (5, 0), &wolf);
        let (mut quiet, mut busy) = (stage.start(), stage.start());
        for doing in doings {
            busy.ok(doing);
            for _ in 0..3 {
                assert_eq!(busy.ok("tick 1\nshow Wolf"), quiet.ok("tick 1\nshow Wolf"), "{doing}");
            }
        }
        let beside = column(&mut busy, "Wolf") + 2;
        busy.ok(&format!("place Scout {beside},0"));
        assert_ne!(busy.ok("tick 1\nshow Wolf"), quiet.ok("tick 1\nshow Wolf"), "{behaviour}");
    }
}

#[test]
fn a_ruleset_says_how_far_a_search_goes() {
    let conflict = r#"conflict: (
        movement: "walk", armour: "ac", to_hit: "aim", range: "range", dice: "dice", sides: "sides",
        damage: "damage", disadvantage: "clumsy", usual: {"walk": 60}, sneaking: 0, flight_cost: 0,
        stand_in: "Stranger", most_creatures: 1,
        tuning: (door_cost: 1, search_radius: 7, approach_moves: 1, revived_hp: 1),
    )"#;
    let mut game = Stage::corridor(&".".repeat(20))
        .with(conflict)
        .token("Scout", (19, 0), &format!(r#"{PLAYER}, ready: ["Invisibility"]"#))
        .token("Wolf", (0, 0), r#"disposition: Hostile, behaviour: "hunter", stats: {"hp": 9}"#)
        .start();
    game.ok("hurt Wolf 1");
    let columns = [(); 3].map(|()| next_turn(&mut game).1);
    assert_eq!(columns.into_iter().max(), Some(7), "{columns:?}");
}

#[test]
fn a_creature_that_is_put_on_another_map_makes_its_post_there() {
    let stage =
        Stage::corridor(".........").other_map(r#"id: "cell", rows: ["..."], orientation: Pointy"#);
    let mut game = stage.token("Scout", (0, 0), PLAYER).token("Wolf", (8, 0), "").start();
    game.ok("behave Wolf hunter 7,0 8,0\nplace Wolf on cell 1,0\nplace Scout on cell 0,0\ntick 5");
    assert_eq!(column(&mut game, "Wolf"), 1);
}

const HP: i64 = 1_000;

/// Neighbours who each hit on an 11, for 1 point.
fn sparring() -> Game {
    let stats = format!(r#"stats: {{"hp": {HP}, "ac": 11, "attack.dice": 0}}, ready: ["Hearing"]"#);
    Stage::corridor("............")
        .token("Scout", (0, 0), &format!("{PLAYER}, {stats}"))
        .token("Wolf", (1, 0), &format!("disposition: Hostile, {stats}"))
        .start()
}

#[test]
fn the_faster_token_strikes_first() {
    for (speed, first) in [(90, "Scout"), (110, "Wolf")] {
        let mut game = sparring();
        game.ok(&format!("set Wolf speed {speed}\nattack Scout\nattack Wolf\ntick 1"));
        let log = game.log("party");
        assert!(log.starts_with(first) && log.lines().count() == 2, "{log}");
    }
}

#[test]
fn the_unseen_have_advantage_and_those_who_cannot_see_disadvantage() {
    for (unseen, expected) in [("", 100), ("Scout", 150), ("Wolf", 50), ("Scout Wolf", 100)] {
        let mut game = sparring();
        for name in unseen.split_whitespace() {
            game.ok(&format!("grant {name} Invisibility"));
        }
        game.ok("attack Scout\ntick 200");
        let hits = HP - game.stat("Wolf", "hp");
        assert!(hits.abs_diff(expected) <= 20, "{hits} hits with `{unseen}` invisible");
    }
}

#[test]
fn a_blow_gives_a_hidden_attacker_away() {
    let mut game = sparring();
    game.ok("effect Scout Lurking ATCV.hidden=30\nattack Scout\ntick 1");
    assert_says(game.figures("party"), ", unseen");
    assert_eq!(game.sight("Wolf", "Scout"), "seen in_view");
}

#[test]
fn an_attacker_closes_to_its_range_and_stops_when_the_foe_falls() {
    let mut game = sparring();
    game.ok(
        "place Wolf 11,0\nstat Wolf hp 2\nstat Scout attack.range 20\nattack Scout Wolf\ntick 40",
    );
    assert_eq!((column(&mut game, "Scout"), game.stat("Wolf", "hp")), (7, 0));
    assert!(game.log("party").contains("Wolf falls.\nThe fight ends"));
    game.refused("go Wolf 9,0");
    game.refused("attack Scout");
}

#[test]
fn an_unperceived_foe_can_be_neither_attacked_nor_named_in_the_log() {
    let mut game = sparring();
    game.ok("grant Wolf Invisibility\nplace Wolf 11,0\nstat Wolf attack.range 60");
    let [real, unreal] = ["Wolf", "Bear"].map(|name| {
        let refusal = game.run_as("party", &format!("attack Scout {name}")).unwrap_err();
        refusal.to_string().replace(name, "")
    });
    assert_eq!(real, unreal);
    assert!(game.run_as("party", "attack Scout 11,0").is_err());
    game.ok("attack Wolf\ntick 3");
    let log = game.log("party");
    assert!(log.starts_with("Something ") && !log.contains("Wolf"), "{log}");
    let whole = game.log("GM");
    assert!(whole.contains("Wolf hits") || whole.contains("Wolf misses"), "{whole}");
    assert!(!whole.contains("Something"), "{whole}");
}

#[test]
fn hold_takes_an_order_back() {
    let mut game = sparring();
    game.ok("remove Wolf\ngo Scout 11,0\ntick 1\nhold Scout\ntick 1");
    assert_eq!(column(&mut game, "Scout"), 6);
}

#[test]
fn a_token_in_the_dark_feels_its_way_round_a_wall() {
    let mut game = Stage::rows(&["..#...", "..#...", "..#...", "......"])
        .map("light: Dark")
        .token("Scout", (1, 0), PLAYER)
        .start();
    game.ok("go Scout 5,0\ntick 12");
    assert_eq!(column(&mut game, "Scout"), 5);
}
