//! `hexwatch check`, `sight` and `run`, through the binary.

use serde_json::{Value, json};

use crate::scenes::YARD;
use crate::support::{Stage, TestDir, assert_says, utf16};

fn dir() -> TestDir {
    let dir = TestDir::new();
    dir.write("yard.ron", YARD);
    dir
}

#[test]
fn check_exits_zero_unless_there_is_an_error() {
    let dir = dir();
    let ran = dir.hexwatch("check yard.ron");
    assert_eq!((ran.code, &*ran.out, &*ran.err), (0, "yard.ron: ok\n", ""));

    dir.write("odd.ron", YARD.replace("darkvision", "darkvison"));
    let ran = dir.hexwatch("check odd.ron");
    assert_eq!((ran.code, &*ran.out), (0, "odd.ron: ok, with 1 warning\n"));
    assert_says(ran.err, "odd.ron:17:31: warning:");

    dir.write("bad.ron", YARD.replace("(4, 0)", "(9, 0)").replace("Dim", "Dusk"));
    let ran = dir.hexwatch("check bad.ron");
    assert_eq!((ran.code, &*ran.out), (1, ""));
    assert_says(ran.err, "bad.ron: 2 errors, 0 warnings");
}

#[test]
fn check_takes_a_ruleset_too() {
    let dir = dir();
    dir.write("house.ron", r#"(extends: "pf2e", senses: [(id: "sonar")])"#);
    assert_eq!(dir.hexwatch("check house.ron").out, "house.ron: ok\n");
}

#[test]
fn a_failure_exits_one_and_a_wrong_call_two() {
    let dir = dir();
    for (args, code, cause) in [
        ("check gone.ron", 1, "gone.ron: error: cannot be read"),
        ("sight gone.ron", 1, "gone.ron: error: cannot be read"),
        ("sight yard.ron --from Scuot", 1, "did you mean \"Scout\"?"),
        ("run yard.ron --script gone.txt", 1, "gone.txt: error: cannot be read"),
        ("run yard.ron", 2, "--script"),
        ("sight yard.ron --jsno", 2, "--json"),
        ("render yard.ron -o yard.gif", 2, "must end in .png"),
        ("chekc yard.ron", 2, "check"),
    ] {
        let ran = dir.hexwatch(args);
        assert_eq!((ran.code, &*ran.out), (code, ""), "{args}");
        assert_says(ran.err, cause);
    }
}

#[test]
fn sight_prints_json_for_each_ordered_pair_of_different_tokens() {
    let dir = dir();
    dir.write("trio.ron", Stage::corridor("..#.").pair(1).token("Owl", (3, 0), "").text());
    let rows = |args: &str| -> Vec<Value> {
        serde_json::from_str(&dir.hexwatch(&format!("sight trio.ron --json {args}")).out).unwrap()
    };
    assert_eq!([rows("").len(), rows("--from owl").len(), rows("--to owl").len()], [6, 2, 2]);
    let row = &rows("--from scout --to owl")[0];
    let fields = ["observer", "target", "sight", "reason"].map(|key| row[key].as_str().unwrap());
    assert_eq!(fields, ["Scout", "Owl", "unseen", "out_of_reach"]);
    assert_says(&row["explanation"], "stopped by a wall");
}

#[test]
fn sight_gives_every_step_for_one_pair_and_the_deciding_step_for_many() {
    let dir = dir();
    let many = dir.hexwatch("sight yard.ron --from Scout").out;
    assert!(many.starts_with("Scout → Zoë: unseen (concealed)\n    Invisible 1 holds"), "{many}");
    assert_says(dir.hexwatch("sight yard.ron --from Scout --to Zoë").out, "  5. Zoë is 20 ft away");
}

#[test]
fn run_answers_each_command_and_carries_on_after_a_refusal() {
    let script = "# a fight\n\nhurt Scout 5\nhurt Scout lots\nshow Scout # ouch";
    let ran = dir().hexwatch_reading("run yard.ron --script -", script);
    let replies = ran.replies();
    assert_eq!((ran.code, replies.len()), (1, 3));
    assert_eq!(replies[0], json!({"ok": true}));
    assert_eq!((&replies[1]["ok"], &replies[1]["line"]), (&json!(false), &json!(4)));
    assert_eq!(replies[2]["stats"]["hp"], 15);
    assert_says(ran.err, "-:4: error: the damage must be a whole number");
}

#[test]
fn a_script_gives_the_same_game_however_it_was_saved_or_passed() {
    let (dir, script) = (dir(), "# two\nplace Zoë 1,0\n\ndigest\n");
    let expected = dir.hexwatch_reading("run yard.ron --seed 3 --script -", script);
    assert_eq!((expected.code, expected.replies().len()), (0, 2));
    let texts = [
        format!("\u{feff}{}", script.replace('\n', "\r\n")),
        script.replace('\n', "\r"),
        script.replace('ë', "e\u{308}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(script)]) {
        dir.write("script.txt", &bytes);
        for source in ["-", "script.txt"] {
            let args = format!("run yard.ron --seed 3 --script {source}");
            assert_eq!(dir.hexwatch_reading(&args, &bytes).out, expected.out);
        }
    }
    assert_ne!(dir.hexwatch_reading("run yard.ron --seed 4 --script -", script).out, expected.out);
}

#[test]
fn generate_writes_the_same_sound_world_for_a_seed_and_keeps_a_file_that_exists() {
    let dir = TestDir::new();
    let generate = |rest: &str| dir.hexwatch(&format!("generate large-world --tokens 40 {rest}"));
    assert_eq!(generate("--size 30 -o a.ron").out, "a.ron: 40 tokens on 30 by 30 hexes\n");
    assert_eq!(dir.hexwatch("check a.ron").out, "a.ron: ok\n");
    generate("--size 30 -o b.ron");
    generate("--size 30 --seed 1 -o c.ron");
    let [a, b, c] = ["a", "b", "c"].map(|it| dir.hexwatch(&format!("sight {it}.ron")).out);
    assert!(a == b && a != c);

    assert_says(generate("--size 1 -o a.ron").err, "a.ron exists; --force replaces it");
    assert_eq!(generate("--size 1 --walls 100 --light Dark --force -o a.ron").code, 0);
    assert_eq!(dir.hexwatch("check a.ron").out, "a.ron: ok\n");
    assert_eq!(generate("--size 0 -o d.ron").code, 2);
}
