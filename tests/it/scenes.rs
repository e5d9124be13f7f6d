//! Scene and ruleset files: what is read, and what is said of their faults.

use hexwatch::Scene;
use hexwatch::format::Problems;
use hexwatch::prelude::*;

use crate::support::{Play, Stage, TestDir, assert_says, utf16};

/// A sound scene, which tests damage. They count on its line numbers.
pub const YARD: &str = r#"(
    version: 1, name: "The yard", ruleset: "dnd5e",
    conditions: [(id: "cloaked", sources: ["truesight"])],
    maps: [(
        id: "yard", scale: Feet(5), light: Dim, // at dusk
        legend: {'.': "floor", '#': "wall"},
        rows: ["......",
               "..#...",
               "......"],
        zones: [(kind: "fog", at: (0, 2), radius: 5)],
        lights: [(name: "Lamp", at: (5, 0), bright: 5, dim: 10)],
    )],
    tokens: [
        (name: "Scout", map: "yard", at: (0, 0), disposition: Friendly, vision: true,
         stats: {"hp": 20},
         effects: [(name: "Night eyes", duration: 50,
                    changes: ["ATCV.darkvision = 13", "ATCV.conditionDistance = 60"])]),
        (name: "Zoë", at: (4, 0), ready: ["Invisibility"]),
    ],
    hints: [(text: "Look.", view_as: "Scout")],
)"#;

#[track_caller]
fn yard_with(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(YARD.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "the yard has no {old}");
        text.replacen(old, new, 1)
    })
}

/// Every error and warning, as it is printed.
fn problems_of(text: &str) -> Vec<String> {
    let problems =
        Scene::parse("yard.ron", text).map_or_else(|all| all, |it| it.warnings().clone());
    problems.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn digest_of(bytes: impl AsRef<[u8]>) -> String {
    let dir = TestDir::new();
    let scene = Scene::open(dir.write("yard.ron", bytes)).unwrap_or_else(|why| panic!("{why}"));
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
    let manual = include_str!("../../docs/scenes.md");
    let example = manual.split("```").nth(1).unwrap().trim_start_matches("ron");
    assert_eq!(problems_of(example), [""; 0]);
}

/// Each case is a text, what takes its place, the line at fault, and the message's start.
#[track_caller]
fn assert_one_problem(severity: &str, cases: &[(&str, &str, usize, &str)]) {
    for (old, new, line, message) in cases {
        let problems = problems_of(&yard_with(&[(old, new)]));
        assert_eq!(problems.len(), 1, "{new}: {problems:#?}");
        assert_says(&problems[0], &format!("yard.ron:{line}:"));
        assert_says(&problems[0], &format!(": {severity}: "));
        assert_says(&problems[0], message);
    }
}

#[test]
fn a_message_has_the_file_the_position_the_entries_and_the_value() {
    assert_eq!(
        problems_of(&yard_with(&[("= 60", "= far")])),
        ["yard.ron:17:55: error: token \"Scout\", effect \"Night eyes\": in the change \
          \"ATCV.conditionDistance = far\", \"far\" is not a number of feet"]
    );
}

#[test]
fn a_misspelt_name_gets_the_nearest_one() {
    assert_one_problem(
        "error",
        &[
            ("vision:", "vison:", 14, r#""Scout": unknown field "vison"; did you mean "vision"?"#),
            ("rows:", "row:", 7, r#"map "yard": unknown field "row"; did you mean "rows"?"#),
            ("Friendly", "Freindly", 14, r#""Freindly"; did you mean "Friendly"?"#),
            ("Dim", "Twilight", 5, r#""Twilight"; expected one of Bright, Dim, Dark"#),
            (r#""wall""#, r#""wal""#, 6, r#"unknown terrain "wal"; did you mean "wall"?"#),
            (r#""fog""#, r#""frog""#, 10, r#"unknown zone "frog"; did you mean "fog"?"#),
            (r#"map: "yard""#, r#"map: "yrad""#, 14, r#"did you mean "yard"?"#),
            ("Invisibility", "Invisible", 18, r#"did you mean "Invisibility"?"#),
            ("dnd5e", "dnd", 2, r#"did you mean "dnd5e"?"#),
        ],
    );
}

#[test]
fn a_value_that_makes_no_sense_is_named() {
    assert_one_problem(
        "error",
        &[
            ("(4, 0)", "(6, 0)", 18, r#"token "Zoë": 6,0 is off the map"#),
            ("Zoë", "SCOUT", 18, r#"duplicate name "SCOUT""#),
            ("..#...", "..X...", 8, "unknown symbol 'X' at 2,1"),
            ("\"......\"", "\".....\"", 7, "row 0 has 5 hexes, where others have 6"),
            ("Feet(5)", "Feet(0)", 5, "the scale cannot be 0"),
            ("duration: 50", "duration: 0", 16, "at least 1 turn, not 0"),
            ("= 13", "= 1d20 + 4", 17, r#""1d20 + 4" is neither a whole number"#),
            ("Distance = 60", "Target = a, b", 17, r#"did you mean "conditionTargets"?"#),
            ("cloaked", "hidden", 3, r#""hidden" is already a name"#),
            ("version: 1", "version: 3, moons: 3", 2, "version 3 needs a newer Hexwatch"),
            ("vision: true", "vision: true, vision: false", 14, r#""vision" is given twice"#),
        ],
    );
}

#[test]
fn a_value_of_the_wrong_type_causes_no_errors_in_what_refers_to_it() {
    assert_one_problem(
        "error",
        &[
            (r#"id: "yard""#, "id: yard", 5, "id cannot be yard: expected text in double quotes"),
            (r#""cloaked""#, "cloaked", 3, "id cannot be cloaked"),
            (r#""Scout""#, "Scout", 14, "name cannot be Scout"),
            ("'.'", r#"".""#, 6, r#"the key cannot be ".": expected one character"#),
            (r#""floor""#, "floor", 6, "'.' cannot be floor"),
            (r#""hp""#, "hp", 15, "the key cannot be hp"),
            ("20}", "20.5}", 15, r#""hp" cannot be 20.5: expected a whole number"#),
            ("Feet(5)", "5", 5, "scale cannot be 5: expected a unit too"),
            ("Friendly", r#""Friendly""#, 14, "expected a name without quotes"),
            ("vision: true", r#"vision: "yes""#, 14, "expected true or false"),
            (r#"["truesight"]"#, r#""truesight""#, 3, "expected opening `[`"),
            ("(0, 0)", "[0, 0]", 14, "at cannot be [0, 0]"),
        ],
    );
}

#[test]
fn a_part_that_had_to_be_left_out_is_not_missed_by_others() {
    assert_one_problem(
        "error",
        &[
            ("(0, 0)", "(0, x)", 14, "at cannot be x"),
            (" at: (0, 0),", "", 14, r#"token "Scout": the field "at" is missing"#),
            ("rows:", "picture:", 7, r#"unknown field "picture""#),
            ("bright: 5, dim: 10", "radius: 10", 11, r#"light "Lamp": unknown field "radius""#),
        ],
    );
}

#[test]
fn broken_syntax_is_explained_without_jargon() {
    assert_one_problem(
        "error",
        &[
            ("\"..#...\",", "\"..#...\"", 9, "expected a comma"),
            ("\"..#...\",", "\"..#...,", 9, "a quote on line 8 is never closed"),
            ("// at dusk", "# at dusk", 5, "a comment starts with //"),
            ("scale:", "scale =", 5, "a field is written name: value"),
            ("\"Lamp\"", "“Lamp”", 11, "curly quote"),
            ("vision: true", r#"img: "art\scout.png""#, 14, "for a backslash"),
            ("],\n)", "],\n", 21, "the file ends before every bracket is closed"),
            ("],\n)", "],\n))", 21, ") comes after the last closing bracket"),
        ],
    );
}

#[test]
fn what_works_but_is_probably_not_meant_is_a_warning() {
    assert_one_problem(
        "warning",
        &[
            ("darkvision", "darkvison", 17, r#"a new sense; did you mean "darkvision"?"#),
            ("Distance", "Distanse", 17, r#"did you mean "ATCV.conditionDistance"?"#),
            ("= 13", "= hq", 17, r#"has no stat "hq"; did you mean "hp"?"#),
            ("truesight", "truesite", 3, r#"did you mean "truesight"?"#),
            (r#", sources: ["truesight"]"#, "", 3, "any sense of enough level beats it"),
            ("20}", r#"20, "hp": 3}"#, 15, r#""hp" is given twice, and the last counts"#),
            ("(4, 0)", "(2, 1)", 18, "2,1 is inside a wall"),
            ("vision: true", r#"img: "scout.png""#, 14, r#""scout.png""#),
            (r#"as: "Scout""#, r#"as: "Scot""#, 20, r#"did you mean "Scout"?"#),
        ],
    );
}

#[test]
fn every_fault_in_a_file_is_listed_in_the_order_of_its_lines() {
    let problems = problems_of(&yard_with(&[
        ("(4, 0)", "(9, 9), colour: 3"),
        ("= 60", "= far"),
        ("vision:", "vison:"),
        ("..#...", "..X..."),
        ("Feet(5)", "5"),
    ]));
    let lines: Vec<_> = problems.iter().map(|problem| problem.split(':').nth(1).unwrap()).collect();
    assert_eq!(lines, ["5", "8", "14", "17", "18", "18"], "{problems:#?}");
}

#[test]
fn an_empty_file_and_a_scene_with_no_map_say_so() {
    assert_eq!(problems_of("// nothing\n"), ["yard.ron: error: the file is empty"]);
    assert_says(&problems_of("()")[0], "a scene has from 1 to 1000 maps, not 0");
}

fn pf2e() -> Game {
    let mut game = Stage::corridor("...").with(r#"ruleset: "pf2e""#).pair(2).start();
    game.ok("effect Wolf Hide ATCV.hidden=10");
    game
}

/// Opens a scene whose ruleset is the file `house.ron`.
fn with_house_rules(rules: &str) -> Result<Scene, Problems> {
    let dir = TestDir::new();
    dir.write("house.ron", rules);
    let stage = Stage::corridor("...").with(r#"ruleset: "house.ron""#).pair(2);
    Scene::open(dir.write("yard.ron", stage.text()))
}

#[test]
fn pf2e_low_light_vision_is_clear_in_dim_light_and_darkvision_in_the_dark() {
    for (light, sense) in [("dim", "Low-light vision"), ("dark", "Darkvision")] {
        let mut game = pf2e();
        game.ok(&format!("ambient {light}"));
        assert!(game.sight("Scout", "Wolf").starts_with("unseen"));
        game.ok(&format!("grant Scout {sense:?}"));
        assert_eq!(game.sight("Scout", "Wolf"), "seen conditions_beaten");
    }
}

#[test]
fn pf2e_needs_greater_darkvision_for_magical_darkness() {
    let mut game = pf2e();
    game.ok("zone 2,0 magicaldarkness true\ngrant Scout Darkvision");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen out_of_reach");
    game.ok("grant Scout \"Greater darkvision\"");
    assert_eq!(game.sight("Scout", "Wolf"), "seen conditions_beaten");
}

#[test]
fn a_ruleset_file_replaces_entries_and_numbers_of_the_one_that_it_extends() {
    let rules = r#"(
        extends: "dnd5e",
        sight: (innate: "normal", passive_perception: "wits", passive_stealth: "guile",
                passive_default: 8, poor_light_penalty: 2),
        conditions: [(id: "hidden", sources: ["perception"], passive_perception: BearerWins)],
    )"#;
    let mut game = Game::new(&with_house_rules(rules).unwrap(), 1);
    game.ok("ambient dim\neffect Wolf Hide ATCV.hidden=6");
    assert_says(game.why("Scout", "Wolf"), "Perception 8 − 2 for dim light (a tie is not enough)");
    game.ok("stat Scout wits 9");
    assert_eq!(game.sight("Scout", "Wolf"), "seen conditions_beaten");
}

#[test]
fn a_scene_adds_terrain_zones_and_ready_effects_of_its_own() {
    let stage = Stage::corridor("...")
        .with(r#"zones: [(id: "smoke", lends: "obscured", cuts_line: true)]"#)
        .with(r#"terrain: [(id: "embers", zone: "smoke")]"#)
        .with(r#"effects: [(name: "Goggles", changes: ["ATCV.ir = 1", "ATCV.conditionTargets = obscured"])]"#);
    let mut game = stage.pair(2).start();
    game.ok("terrain 1,0 embers");
    assert_says(game.why("Scout", "Wolf"), "cut off by smoke");
    game.ok("grant Scout Goggles");
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
}

#[test]
fn a_fault_in_a_ruleset_is_reported_in_that_file() {
    let rules = "(extends: \"dnd5e\",\nzones: [(id: \"smoke\", lends: \"obscure\")])";
    let problems = with_house_rules(rules).unwrap_err();
    assert_eq!(problems.iter().count(), 1, "{problems}");
    assert_says(&problems, "house.ron:2:");
    assert_says(
        &problems,
        r#"zone "smoke": unknown condition "obscure"; did you mean "obscured"?"#,
    );
}

#[test]
fn a_ruleset_that_extends_itself_is_refused() {
    assert_says(with_house_rules(r#"(extends: "house.ron")"#).unwrap_err(), "extends itself");
}

#[test]
fn a_scene_names_no_file_outside_its_folder() {
    let dir = TestDir::new();
    let rules = dir.write("house.ron", r#"(extends: "dnd5e")"#);
    for name in ["../house.ron", "..\\house.ron", rules.to_str().unwrap()] {
        let text = Stage::corridor(".").with(&format!("ruleset: {name:?}")).text();
        let problems = Scene::open(dir.write("shared/yard.ron", text)).unwrap_err();
        assert_says(problems, "is outside the scene's folder");
    }
}
