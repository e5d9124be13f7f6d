//! Weights, mounts, carts, boats and hirelings.

use hexwatch::prelude::*;

use super::procedures::{QUIET, hexes_in, land};
use super::{journey, truth};
use crate::support::{Play, ReadTokens, assert_says};

/// Under `classic`, where a ration is a pound.
fn laden(terrain: &str, setup: &str) -> Game {
    let mut game = land("classic", terrain, 40, QUIET).start();
    game.ok(setup);
    game
}

#[test]
fn load_slows_a_walker_and_what_carries_it_does_not() {
    const PORTER: &str =
        "add Porter 0,0\nstat Porter attributes.movement.walk 40\nparty join Porter";
    for (setup, miles) in [
        ("item Guide ration 40", 24),
        ("item Guide ration 41", 18),
        ("item Guide ration 80", 12),
        ("item Guide ration 160", 6),
        ("item Guide silver 2001", 18),
        ("item Guide canoe 1", 6),
        ("item Guide ration 160\nparty load false", 24),
        ("item Guide ration 240\nitem Guide mule 1", 24),
        ("item Guide ration 241\nitem Guide mule 1", 18),
        ("item Guide ration 100\nitem Guide horse 1", 36),
        ("item Guide ration 600\nitem Guide cart 1\nitem Guide mule 1", 12),
        (&format!("item Guide ration 80\n{PORTER}"), 24),
        (&format!("item Guide horse 1\n{PORTER}"), 24),
        (&format!("item Guide horse 2\n{PORTER}"), 36),
    ] {
        assert_eq!(6 * hexes_in(&mut laden("grassland", setup), 1), miles, "{setup}");
    }
}

#[test]
fn too_much_cannot_be_moved_at_all() {
    for setup in ["item Guide ration 161", "item Guide ration 200\nitem Guide cart 1"] {
        assert_says(laden("grassland", setup).refused("travel 9,0"), "Guide carries too much");
    }
    let mut game = laden("coast", "item Guide canoe 1\nparty speed boat\nitem Guide ration 501");
    assert_says(game.refused("travel 9,0"), "the boats cannot take");
    game.ok("item Guide ration 500");
    assert_eq!(hexes_in(&mut game, 1), 3);
}

#[test]
fn under_other_rules_it_counts_only_if_the_scene_says_so() {
    let hexes = |setup| {
        let mut game = land("dnd5e-srd", "grassland", 30, QUIET).start();
        game.ok(&format!("item Guide ration 40\n{setup}"));
        hexes_in(&mut game, 3)
    };
    assert_eq!(["", "party load true"].map(hexes), [12, 8]);
}

#[test]
fn a_cart_enters_a_forest_only_by_road() {
    let mut game = laden("forest", "item Guide cart 1\nitem Guide mule 1");
    assert_says(game.refused("travel 1,0"), "cannot be entered with a cart");
    game.ok("road 0,0 2,0\ntravel 2,0");
    assert_eq!(truth(&mut game), (2, 0));
}

#[test]
fn beasts_eat_and_carry_nothing_when_they_have_not() {
    let mut game = laden(
        "grassland",
        "party supplies true\nriver 0,0 59,0\nitem Guide horse 1\nitem Guide ration 5",
    );
    assert_eq!(hexes_in(&mut game, 1), 6);
    assert_eq!(game.carried("Guide", "ration"), 2);
    hexes_in(&mut game, 1);
    assert_says(&journey(&mut game, "red")["question"], "The beasts have had no food");
    assert_eq!(hexes_in(&mut game, 1), 4);
}

#[test]
fn a_hireling_goes_along_eats_and_is_nobodys() {
    let mut game =
        laden("grassland", "party supplies true\nitem Guide ration 9\nitem Guide water 9");
    game.ok("spawn Guard 0,0 friendly\nparty join Guard");
    game.ok_as("red", "travel 59,0 for 1");
    assert_eq!((&game.show("Guard")["at"][0], game.carried("Guide", "ration")), (&3.into(), 7));
    assert!(game.run_as("red", "start Guard sleep").is_err());
    assert_says(&journey(&mut game, "red")["load"], "Guard is the slowest, at 30 feet.");
}
