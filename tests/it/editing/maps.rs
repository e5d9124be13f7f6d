//! Adding, resizing and removing maps.

use serde_json::json;

use super::{assert_writes, country, initials, written};
use crate::support::{Play, assert_says};

#[test]
fn a_new_map_has_the_size_scale_and_orientation_that_were_asked_for() {
    let mut game = country().start();
    game.ok("newmap Crypt 3 2 hall feet 10 pointy\nplace Guide on crypt 2,1");
    assert_writes(&mut game, "scale: Feet(10), orientation: Pointy");
    for (line, why) in [
        ("newmap crypt 3 2 hall", "already"),
        ("newmap Pit 0 2 hall", "one column"),
        ("newmap Pit 2 9999 hall", "at most"),
        ("newmap Pit 2 2 hall feet 0", "cannot be 0"),
        ("map crypt miles 6", "measured in feet"),
        ("unmap crypt", "Guide is on that map"),
    ] {
        assert_says(game.refused(line), why);
    }
}

#[test]
fn growing_a_map_moves_everything_with_its_hex() {
    let mut game = country().start();
    game.ok("site Well at 2,2\nlabel 3,0 Oakwood\nnote 5,3 Wolves\nroad 0,1 1,1");
    game.ok("resize 2 1 0 0 sea");
    assert_eq!(initials(&game)[..2], ["ssssssssss", "ssggffgggg"]);
    assert_eq!(game.ok("show Guide")["at"], json!([3, 3]));
    assert_eq!(game.ok("journey")["at"], json!([3, 3]));
    for words in [
        r#""Well", at: (4, 3)"#,
        r#""Oakwood", at: (5, 1)"#,
        r#""Wolves", at: (7, 4)"#,
        "[(2, 2), (3, 2)]",
    ] {
        assert_writes(&mut game, words);
    }
    assert_eq!(game.view_as("red").site("Well"), game.view_as("GM").site("Well"));
}

#[test]
fn new_edges_carry_on_the_old_ones_unless_a_terrain_is_named() {
    let mut game = country().start();
    game.ok("resize 0 0 -1 1");
    assert_eq!(initials(&game)[3..], ["gggggff", "gggggff"]);
}

#[test]
fn a_map_is_not_cut_from_under_a_token_nor_shifted_by_half_a_hex() {
    let mut game = country().start();
    assert_says(game.refused("resize -2 0 0 0"), "cut off Guide");
    assert_says(game.refused("resize 1 0 0 0"), "in twos");
    assert_says(game.refused("resize 0 0 -8 0"), "one column");
}

#[test]
fn removing_a_map_leaves_the_later_ones_and_their_tokens_as_they_were() {
    let mut game = country().start();
    game.ok("newmap Pit 2 2 floor\nnewmap Crypt 4 1 floor pointy\nadd Ghoul on crypt 3,0");
    game.ok("site Hole at 1,2\nsite Hole inside pit 0,0");
    let before = game.digest();
    game.ok("unmap pit");
    assert_eq!(game.ok("show Ghoul")["map"], "Crypt");
    assert_eq!(game.ok("fog Ghoul 0,0")["fog"], "in_view");
    assert!(!written(&mut game).contains("inside"));
    game.ok("undo");
    assert_eq!(game.digest(), before);
}
