//! One slip gives one message, with its file, line, entry and value.

use super::{problems_of, yard_with};
use crate::support::assert_says;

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
