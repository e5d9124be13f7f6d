//! No command holds the table up. `benches` and not these tests say how long each takes.

use super::alone;
use crate::support::{Play, assert_says, built_in, now};

#[test]
fn a_walk_through_too_many_positions_is_refused() {
    let mut game = alone("...").start();
    assert_says(
        game.refused(&format!("as red move Scout {}", "0,0 2,0 ".repeat(11_000))),
        "at most",
    );
}

#[test]
fn a_long_wait_among_creatures_comes_in_slices_and_goes_on_where_it_paused() {
    let mut game = built_in("expedition", 1);
    game.ok("place Ranger 9,4\nparty pace slow\nparty supplies false\nenter");
    let start = now(&game);
    let left = game.ok("as party tick 1000000000")["turns_left"].as_i64().unwrap();
    assert!(now(&game) > start);
    assert_eq!(now(&game) + left, start + 1_000_000_000);
    assert!(game.ok("as party tick 1").get("turns_left").is_none());
}
