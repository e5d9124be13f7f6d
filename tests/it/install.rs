//! The program as a newcomer meets it, in an empty folder.

use std::fs;

use hexwatch::Scene;
use hexwatch::prelude::*;

use crate::support::{Play, TestDir, assert_says};

/// They need a display, or go on until they are stopped.
const SUBCOMMANDS_NOT_RUN: [&str; 3] = ["play", "render", "serve"];

#[test]
fn a_new_campaign_passes_the_check_and_can_be_won() {
    let dir = TestDir::new();
    assert_says(dir.hexwatch("new valley").out, "hexwatch play valley.ron");
    let ran = dir.hexwatch("check valley.ron");
    assert_eq!((&*ran.out, &*ran.err), ("valley.ron: ok\n", ""));

    let scene = Scene::open(dir.path("valley.ron")).unwrap();
    assert_eq!(scene.name(), "valley");
    let mut game = Game::new(&scene, 1);
    assert_eq!(game.ok("start Scout fish\ntick 600\nshow Scout")["inventory"]["ration"], 12);
    game.ok("party play_encounters false\nstat Scout skills.sur.mod 30");
    let mut keep_at = |command: &str, is_done: &dyn Fn(&mut Game) -> bool| {
        let mut tries = 0..60;
        while !is_done(&mut game) {
            assert!(tries.next().is_some(), "{command} gets nowhere");
            for line in ["answer continue all", command, "tick 5"] {
                game.run(line).ok();
            }
        }
    };
    let knight = |game: &mut Game| game.ok("show Knight");
    keep_at("travel 6,2", &|game| knight(game)["at"] == serde_json::json!([6, 2]));
    keep_at("enter", &|game| knight(game)["map"] == "barrow");
    keep_at("go party 4,3", &|game| knight(game)["at"][0].as_i64() > Some(2));
    keep_at("attack party", &|game| game.ok("show \"Barrow guard\"")["stats"]["hp"] == 0);
    keep_at("go Knight 10,3", &|game| knight(game)["inventory"]["crown"] == 1);
    keep_at("leave", &|game| knight(game)["map"] == "valley");
    keep_at("travel 1,2", &|game| {
        game.view_as("GM").log.iter().any(|it| it.text == "The crown is home.")
    });
}

#[test]
fn new_never_overwrites_and_takes_any_title() {
    let dir = TestDir::new();
    dir.write("mine.ron", "precious");
    for name in ["mine", "mine.ron"] {
        let ran = dir.hexwatch(&format!("new {name}"));
        assert_eq!(ran.code, 1);
        assert_says(ran.err, "exists already");
    }
    assert_eq!(fs::read_to_string(dir.path("mine.ron")).unwrap(), "precious");
    assert_says(dir.hexwatch("new gone/valley").err, "cannot be written");
    assert_eq!(
        ["new .", "new ..", "new .ron", "new x --from moon"].map(|it| dir.hexwatch(it).code),
        [2; 4]
    );

    for (title, from) in [("St. Zoë's vale", None), ("mill", Some("RUIN"))] {
        let mut new = dir.program("new");
        assert!(
            new.arg(title)
                .args(from.map(|it| format!("--from={it}")))
                .output()
                .unwrap()
                .status
                .success()
        );
        assert_eq!(Scene::open(dir.path(&format!("{title}.ron"))).unwrap().name(), title);
    }
    assert_eq!(dir.hexwatch("sight mill.ron").out, dir.hexwatch("sight ruin").out);
}

#[test]
fn what_is_built_in_opens_by_name() {
    let dir = TestDir::new();
    dir.write("digest.txt", "digest");
    for scene in ["expedition", "sandbox", "ruin", "overland"] {
        for call in [
            "check {}",
            "sight {}",
            "run {} --script digest.txt",
            "replay {} --script digest.txt",
            "journal {} -o out.md",
        ] {
            let ran = dir.hexwatch(&call.replace("{}", scene));
            assert_eq!((ran.code, &*ran.err), (0, ""), "{call} {scene}");
        }
    }
    assert_eq!(dir.hexwatch("check pf2e").out, "pf2e: ok\n");
    assert_says(
        dir.hexwatch("sight ruins").err,
        "the built-in scenes are expedition, sandbox, ruin, overland",
    );
}

/// The calls in the help of each subcommand, in the order of the subcommands.
fn examples(dir: &TestDir) -> Vec<String> {
    let help = dir.hexwatch("--help").out;
    assert_says(&help, "Examples:\n  hexwatch new valley");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|it| *it != "help");
    let mut calls = Vec::new();
    for name in names {
        let help = dir.hexwatch(&format!("{name} --help")).out;
        let (_, examples) =
            help.split_once("Examples:\n  ").unwrap_or_else(|| panic!("{name} has no example"));
        let examples =
            examples.lines().filter_map(|line| line.split_once("hexwatch ")?.1.split(" #").next());
        calls.extend(
            examples
                .filter(|_| !SUBCOMMANDS_NOT_RUN.contains(&name))
                .map(|it| it.trim().to_owned()),
        );
    }
    assert!(calls.len() > 10, "{calls:?}");
    calls
}

fn desk_for_examples() -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "monsters.json",
        r#"[{"name": "Mire Hound", "type": "beast", "hit_points": 19, "armor_class": 13}]"#,
    );
    dir.write("map.txt", "0101 green forest\n0102 green forest\n");
    dir.write("wilds.csv", "Encounter,Forest\n1d4 mire hounds,01-00\n");
    dir.write("moves.txt", "travel 3,2 for 1\nsave game.ron\n");
    dir
}

#[test]
fn every_example_in_the_help_works() {
    let dir = desk_for_examples();
    for call in examples(&dir) {
        let ran = dir.hexwatch(&call);
        assert_eq!(ran.code, 0, "{call}: {ran:?}");
    }
    assert_eq!(dir.hexwatch("--version").out, format!("hexwatch {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_says(dir.hexwatch(&format!("completions {shell}")).out, "forecast");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let dir = desk_for_examples();
    dir.hexwatch_reading("run overland --script -", "tick 1\nsave game.ron");
    for call in examples(&dir).into_iter().chain(["--help".into(), "--version".into()]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = dir.program(&call).stdout(writer).output().unwrap();
        let complaints = String::from_utf8_lossy(&output.stderr);
        let complaints: Vec<_> =
            complaints.lines().filter(|it| !it.contains(": warning: ")).collect();
        assert_eq!((output.status.code(), complaints), (Some(0), vec![]), "{call}");
    }
}

#[test]
fn colour_is_for_terminals_and_honours_no_color() {
    let dir = TestDir::new();
    for call in ["sight ruin", "check gone.ron", "--help"] {
        let is_coloured = |variables: &[&str]| {
            let output =
                dir.program(call).envs(variables.iter().map(|it| (it, "1"))).output().unwrap();
            [output.stdout, output.stderr].concat().contains(&0x1b)
        };
        let settings: [&[&str]; 3] = [&[], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]];
        assert_eq!(settings.map(is_coloured), [false, true, false], "{call}");
    }
}
