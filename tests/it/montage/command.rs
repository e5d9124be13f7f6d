//! `hexwatch montage`, through the binary.

use std::process::{Command, Output};

use serde_json::{Value, json};

fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexwatch"));
    command.arg("montage").args(args.split_whitespace());
    command
}

fn printed(args: &str) -> String {
    let Output { status, stdout, stderr } = command(args).output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn json(args: &str) -> Value {
    serde_json::from_str(&printed(args)).unwrap()
}

/// The options of the first day's navigation check, and the first encounter DC.
fn first_checks(args: &str) -> (Value, Value) {
    let day = &json(args)["days"][0];
    let encounter_dc = &day["encounters"][0]["encounterRoll"]["options"]["versus"];
    (day["navigation"]["rolls"][0]["options"].clone(), encounter_dc.clone())
}

#[test]
fn the_defaults_are_those_of_the_node_tool() {
    let montage = json("--dice d20=10,9,9,9,1,1,1");
    assert_eq!(montage["days"][20]["index"], 21);
    assert_eq!((&montage["completed"], &montage["distance"]), (&json!(true), &json!(21)));
    assert_eq!(first_checks(""), (json!({"name": "Navigation Check", "versus": 10}), json!(10)));
}

#[test]
fn switches_take_an_optional_value_and_numbers_may_be_negative() {
    let (options, _) = first_checks("--advantage false --disadvantage --modifier -2 --pace FAST");
    assert_eq!(
        options,
        json!({"name": "Navigation Check", "disadvantage": true, "modifier": -2, "versus": 15})
    );
    assert_eq!(json("--lost true")["startedLost"], true);
    assert_eq!(json("--lost false")["startedLost"], false);
}

#[test]
fn a_seed_repeats_under_either_spelling_of_the_flags() {
    assert_eq!(
        printed("--seed 4 --navigationDC 12 --encounterDC 20 --numdays 5"),
        printed("--seed 4 --navigation-dc 12 --encounter-dc 20 --num-days 5")
    );
    assert_ne!(printed("--seed 4"), printed("--seed 5"));
}

#[test]
fn terrain_sets_the_dcs_unless_they_are_given() {
    let (options, encounter_dc) = first_checks("--terrain Jungle");
    assert_eq!((&options["versus"], encounter_dc), (&json!(15), json!(18)));
    let (options, encounter_dc) = first_checks("--terrain jungle --encounterDC 21");
    assert_eq!((&options["versus"], encounter_dc), (&json!(15), json!(21)));
}

#[test]
fn terrain_names_the_creatures_and_leaves_the_days_dice_alone() {
    let args = "--seed 2 --navigationDC 10 --encounterDC 1";
    let mut with_terrain = json(&format!("{args} --terrain forest"));
    for check in with_terrain["days"][0]["encounters"].as_array_mut().unwrap() {
        let meeting = check.as_object_mut().unwrap().remove("meeting").unwrap();
        assert!(meeting["creature"].is_string());
    }
    assert_eq!(with_terrain, json(args));
}

#[test]
fn each_format_tells_the_same_days() {
    let args = "--terrain forest --modifier 2 --offset 8 --dice d20=13,1,2,3,4,5,6,3,19,2,3,16,17,1 \
                --dice d6=3 --dice d100=16 --dice d4=2 --dice d8=4";
    let narration = "Days 9–10: 2 hexes on foot at a normal pace. \
                     Stopped by an encounter (16: Wolf ×4 at 80 feet). Lost.";
    assert_eq!(printed(&format!("{args} --format narrate")).trim_end(), narration);
    assert_eq!(json(&format!("{args} --format readout"))["dayNum"], 10);
    let table = printed(&format!("{args} --format table"));
    assert_eq!(
        table.lines().collect::<Vec<_>>(),
        [
            "Day  Navigation  Course     Hexes  Encounters   Weather",
            "───  ──────────  ─────────  ─────  ───────────  ──────────────────",
            "9    13+2 vs 15  on course  1       1  2  3     none, none, light",
            "10    3+2 vs 15  lost, SE   1      19→16  2  3  heavy, heavy, none",
            "",
            narration,
            "  Wolf: running down a lame deer.",
            "  Weather, heavy: Sight is limited to 150 feet.",
        ]
    );
}

#[test]
fn output_creates_a_file_and_then_appends_a_line_a_run() {
    let folder = tempfile::tempdir().unwrap();
    for seed in [1, 2] {
        let mut run = command(&format!("--seed {seed} --output trip.json"));
        let output = run.current_dir(&folder).output().unwrap();
        assert!(output.status.success() && output.stdout.is_empty());
    }
    let text = std::fs::read_to_string(folder.path().join("trip.json")).unwrap();
    let runs: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(runs, [json("--seed 1"), json("--seed 2")]);

    let mut run = command("--output missing/trip.json");
    let output = run.current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write missing/trip.json"));
}

#[test]
fn a_wrong_call_exits_2_and_says_why() {
    for (args, reason) in [
        ("--pace fsat", r#"unknown pace "fsat" (known: slow, normal, fast); did you mean "fast"?"#),
        ("--speed mule", r#"unknown speed "mule" (known: walk, boat)"#),
        ("--terrain moon", r#"unknown terrain "moon" (known: coast, "#),
        ("--dice d20=21", "a d20 has no face 21"),
        ("--dice d20=3,x", r#""x" is not a face of a d20"#),
        ("--dice d20=", "has no faces"),
        ("--dice d0=1", "at least one side"),
        ("--dice 20", "like d20=16,12,3"),
        ("--numdays 0", "1..=10000"),
        ("--numdays -3", "1..=10000"),
        ("--numdays 99999999999", "1..=10000"),
        ("--offset 4294967295", "0..=1000000000"),
        ("--lost maybe", "maybe"),
    ] {
        let output = command(args).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{args}");
        assert!(message.contains(reason) && output.stdout.is_empty(), "{args}: {message}");
    }
}
