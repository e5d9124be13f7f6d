//! The forms in which people write and save a scene.

use hexwatch::{Scene, prelude::*};

use super::{YARD, yard_with};
use crate::support::{Desk, Play, Stage, assert_says, utf16};

#[track_caller]
fn digest_of(bytes: impl AsRef<[u8]>) -> String {
    let desk = Desk::new();
    let scene = Scene::open(desk.write("yard.ron", bytes)).unwrap_or_else(|why| panic!("{why}"));
    assert!(scene.warnings().is_empty(), "{}", scene.warnings());
    Game::new(&scene, 1).digest()
}

#[test]
fn the_encoding_and_the_line_ends_do_not_matter() {
    let crlf = YARD.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}").into_bytes();
    for bytes in [marked, utf16(&crlf), YARD.replace('\n', "\r").into_bytes()] {
        assert_eq!(digest_of(bytes), digest_of(YARD));
    }
}

#[test]
fn fields_and_values_may_be_in_any_letter_case() {
    let text = yard_with(&[
        ("tokens:", "Tokens:"),
        ("view_as", "viewAs"),
        ("Friendly", "FRIENDLY"),
        ("true,", "True,"),
        ("Feet", "feet"),
        ("dnd5e", "DnD 5e"),
        ("\"wall\"", "\"Wall\""),
    ]);
    assert_eq!(digest_of(text), digest_of(YARD));
}

#[test]
fn the_value_dim_and_the_field_dim_are_not_confused() {
    assert_eq!(digest_of(yard_with(&[("light: Dim", "light: dim")])), digest_of(YARD));
    assert_eq!(digest_of(yard_with(&[("dim: 10", "Dim: 10")])), digest_of(YARD));
}

#[test]
fn a_name_before_a_bracket_and_spaces_in_a_row_are_for_the_eye() {
    let edits = [("(", "Scene("), ("(name: \"Zoë", "Token(name: \"Zoë"), ("..#...", ". . # . . .")];
    assert_eq!(digest_of(yard_with(&edits)), digest_of(YARD));
}

#[test]
fn a_scene_needs_only_rows_and_a_token_only_a_name_and_a_place() {
    let text = r##"(maps: [(rows: [".", "#", "."])], tokens: [(name: "A", at: (0, 0)), (name: "B", at: (0, 2))])"##;
    let mut game = Game::new(&Scene::parse("least", text).unwrap(), 1);
    assert_says(game.why("A", "B"), "B is 10 ft away, in bright light. Normal sight is stopped");
}

#[test]
fn odd_columns_sit_lower_on_a_flat_map_and_odd_rows_further_right_on_a_pointy_one() {
    for (orientation, a, b, feet) in [
        ("Flat", (1, 0), (0, 1), 5),
        ("Flat", (1, 1), (2, 0), 10),
        ("Flat", (1, 1), (0, 2), 5),
        ("Pointy", (1, 1), (2, 0), 5),
        ("Pointy", (1, 1), (0, 2), 10),
    ] {
        let stage = Stage::rows(&["..."; 3]).map(&format!("orientation: {orientation}"));
        let mut game = stage.token("A", a, "").token("B", b, "").start();
        assert_says(game.why("A", "B"), &format!("is {feet} ft away"));
    }
}

#[test]
fn the_demo_and_the_manuals_scene_have_no_warnings() {
    assert!(Scene::demo().warnings().is_empty(), "{}", Scene::demo().warnings());
    let manual = include_str!("../../../docs/scenes.md");
    let example = manual.split("```").nth(1).unwrap().trim_start_matches("ron");
    assert_eq!(super::problems_of(example), [""; 0]);
}
