//! Painting terrain, roads and rivers.

use super::{assert_writes, country, initials, written};
use crate::support::{Play, Stage, assert_says, duel};

#[test]
fn a_brush_covers_its_radius_around_each_position_and_is_one_undo_step() {
    let mut game = country().start();
    let before = initials(&game);
    game.ok("terrain 6,1 0,0 radius 1 hills");
    assert_eq!(initials(&game), ["hhffghhh", "hgffghhh", "gggggghg", "gggggffg"]);
    game.ok("undo");
    assert_eq!(initials(&game), before);
}

#[test]
fn a_fill_stays_inside_its_own_terrain() {
    let mut game = country().start();
    game.ok("fill 2,0 swamp");
    assert_eq!(initials(&game), ["ggssgggg", "ggssgggg", "gggggggg", "gggggffg"]);
    game.ok("fill 0,0 desert");
    assert_eq!(initials(&game), ["ddssdddd", "ddssdddd", "dddddddd", "dddddffd"]);
}

#[test]
fn a_road_is_written_from_bend_to_bend_and_erasing_a_hex_cuts_it_in_two() {
    let mut game = Stage::corridor(".......").start();
    game.ok("road 0,0 2,0 3,0 6,0");
    assert_writes(&mut game, "roads: [[(0, 0), (6, 0)]]");
    game.ok("erase road 3,0\nriver 5,0 6,0\nerase river 0,0");
    let text = written(&mut game).replace([' ', '\n'], "");
    assert!(text.contains("roads:[[(0,0),(2,0)],[(4,0),(6,0)],]"), "{text}");
    assert!(text.contains("rivers:[[(5,0),(6,0)]]"), "{text}");
    assert_says(game.refused("road 1,0"), "two positions");
}

#[test]
fn a_painted_wall_cuts_sight_at_once() {
    let mut game = duel();
    game.ok("terrain 1,0 2,0 wall");
    assert!(game.sight("Scout", "Wolf").starts_with("unseen"));
    assert!(game.run_as("Scout", "fill 1,0 floor").is_err());
}
