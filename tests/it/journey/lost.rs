//! Being lost, and being found.

use hexwatch::prelude::*;
use serde_json::{Value, json};

use super::{DAY, Trek, card, journey, march, truth};
use crate::support::{Play, ReadTokens, assert_says, pass, terrain_for};

/// A party that is always lost makes for the east edge of a plain, from 6,6.
fn hopeless() -> Trek {
    Trek { modifier: -100, ..Trek::on_a_plain(6) }
}

/// The step of each direction from an even row of pointy hexes.
fn step_of(direction: &Value) -> (i64, i64) {
    let names = ["NE", "E", "SE", "SW", "W", "NW"];
    let at = names.iter().position(|name| direction == name).unwrap();
    [(0, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1)][at]
}

/// A game after one day, in which the party has strayed due west.
fn astray(trek: &Trek) -> Game {
    let scene = trek.stage().scene();
    let after_a_day = |seed| {
        let mut game = Game::new(&scene, seed);
        game.ok(&format!("travel 12,6 for 0\ntick {}", DAY - 1));
        (card(&mut game, 1)["navigation"]["direction"] == "W").then_some(game)
    };
    (0..100).find_map(after_a_day).unwrap()
}

#[test]
fn a_lost_party_goes_by_the_d6_and_believes_that_it_keeps_to_its_route() {
    let scene = hopeless().stage().scene();
    for seed in 0..12 {
        let mut game = Game::new(&scene, seed);
        march(&mut game, "12,6", 1);
        let (east, south) = step_of(&card(&mut game, 1)["navigation"]["direction"]);
        assert_eq!(truth(&mut game), (6 + east, 6 + south));
        assert_eq!(journey(&mut game, "GM")["believed"], json!([7, 6]));
    }
}

#[test]
fn drift_never_leaves_passable_ground() {
    let rows = ["..A~~", ".~..~", "A...~", "~.~A.", "~~..."];
    for (seed, (speed, at, goals, open)) in (0..8).zip(
        [("walk", (2, 2), "1,0 4,4", '.'), ("boat", (4, 1), "3,0 4,2", '~')].into_iter().cycle(),
    ) {
        let party = "supplies: false, tell_lost: true";
        let mut game = Game::new(
            &Trek { at, modifier: -100, party, ..Trek::over(&rows) }.stage().scene(),
            seed,
        );
        game.ok(&format!("party speed {speed}"));
        game.run_as("red", &format!("route {goals}")).unwrap();
        march(&mut game, "", 12);
        let trail: Vec<(usize, usize)> =
            serde_json::from_value(journey(&mut game, "GM")["true_trail"].take()).unwrap();
        assert!(trail.len() > 12, "{trail:?}");
        assert!(
            trail.iter().all(|(col, row)| rows[*row].chars().nth(*col) == Some(open)),
            "{trail:?}"
        );
    }
}

#[test]
fn the_players_ink_their_map_wrongly_and_it_is_put_right_when_they_are_found() {
    let mut trek = hopeless();
    trek.rows[6] = "...f.........".into();
    let mut game = astray(&trek);
    let forests = |game: &Game| -> Vec<i32> {
        (0..13)
            .filter(|col| terrain_for(game, "red", (*col, 6)).as_deref() == Some("forest"))
            .collect()
    };
    game.ok("ambient bright\nstop Guide");
    assert_eq!(forests(&game), [5]);
    let view = game.view_as("red");
    assert!(view.tokens.iter().all(|token| view.grid.cell(token.hex) == (7, 6).into()));

    let reply = game.ok("stat Guide skills.sur.mod 100\ntravel");
    assert_eq!(
        reply["reasons"],
        json!([{"cause": "found", "text": "The navigator finds the way again. The party is at 5,6, not 7,6."}])
    );
    assert_eq!(forests(&game), [3]);
    let known = journey(&mut game, "red");
    assert_eq!([&known["trail"], &known["route"][0]], [&json!([[6, 6], [5, 6]]), &json!([6, 6])]);
    assert_eq!(game.ok("answer continue\ntravel")["at"], json!([12, 6]));
}

#[test]
fn sighting_a_known_landmark_finds_the_party_and_an_unknown_one_does_not() {
    for (map, is_found) in [
        (
            r#"orientation: Pointy, sites: [(name: "Spire", at: (4, 6), seen_from: 1, known: true)]"#,
            true,
        ),
        (r#"orientation: Pointy, sites: [(name: "Spire", at: (4, 6), seen_from: 1)]"#, false),
    ] {
        let mut game = astray(&Trek { map, ..hopeless() });
        assert_eq!(journey(&mut game, "GM")["lost"], !is_found);
        assert_eq!(
            game.log("red").contains("Spire comes into sight. The party is at 5,6, not 7,6."),
            is_found
        );
    }
}

#[test]
fn a_setting_tells_the_players_that_they_are_lost_and_withholds_their_position() {
    let mut game = astray(&Trek { party: "supplies: false, tell_lost: true", ..hopeless() });
    let known = journey(&mut game, "red");
    assert_eq!(
        [&known["lost"], &known["at"], &known["trail"]],
        [&json!(true), &json!(null), &json!([[6, 6]])]
    );
    assert_eq!(known["days"][0]["navigation"]["lost"], true);
    assert_says(game.log("red"), "The party is lost.");
    assert!(!game.log("red").contains("5,6"));
    assert_says(game.log("GM"), "The party wanders into grassland at 5,6.");
    assert_eq!(terrain_for(&game, "red", (3, 6)), None);
}

#[test]
fn slowing_down_does_not_undo_a_failed_check() {
    let mut game = hopeless().start();
    game.ok("travel 12,6 for 0");
    let direction = card(&mut game, 1)["navigation"]["direction"].clone();
    game.ok("stat Guide skills.sur.mod 100\nparty pace slow\nroute 0,6");
    assert_eq!(card(&mut game, 1)["navigation"]["direction"], direction);
    assert_eq!(journey(&mut game, "GM")["lost"], true);
}

#[test]
fn the_gm_puts_a_party_right_by_placing_a_member() {
    let mut game = astray(&hopeless());
    game.ok("place Porter 9,6");
    assert_eq!(game.show("Guide")["at"], json!([9, 6]));
    assert_eq!(journey(&mut game, "red")["at"], json!([9, 6]));
    game.ok("stat Guide skills.sur.mod 100");
    pass(&mut game, DAY, DAY);
    assert_eq!(truth(&mut game), (10, 6));
}

#[test]
fn the_gms_log_says_where_a_lost_party_is_and_the_players_where_it_believes_itself() {
    let mut game = astray(&hopeless());
    assert_says(
        game.log("GM"),
        "The party enters grassland at 5,6. It believes that it is at 7,6.",
    );
    assert!(!game.log("GM").contains("grassland at 7,6"));
    assert_eq!(
        game.log("red"),
        "The party enters grassland at 7,6.\nThe party camps for the night.\n"
    );

    game.ok("travel 8,6");
    let (col, row) = truth(&mut game);
    let whole = format!("is at {col},{row} (grassland), and believes that it has arrived at 8,6.");
    for (viewer, text) in [("GM", whole.as_str()), ("red", "The party arrives at 8,6 (grassland).")]
    {
        assert_says(game.log(viewer), text);
        assert_says(&journey(&mut game, viewer)["days"][1]["narration"], text);
    }
}

#[test]
fn a_check_is_logged_again_only_when_it_has_changed() {
    let mut game = hopeless().start();
    game.ok("travel 12,6 for 0\nparty pace fast\nparty speed boat\nparty speed walk");
    assert_eq!(game.log("GM").matches("loses the way").count(), 1);
}
