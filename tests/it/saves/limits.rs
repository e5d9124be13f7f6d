//! A long campaign is kept whole. What is past a limit is refused, and says which.

use std::fs::File;

use hexwatch::Scene;
use hexwatch::prelude::*;
use hexwatch::sim::sight::SightWork;

use crate::journey::{DAY, Trek};
use crate::support::{Play, Stage, TestDir, assert_says, duel, pass, reloaded, saved, terrain_for};

#[test]
fn a_scene_past_a_limit_is_refused() {
    let many = |count: usize, item: &str| -> String {
        (0..count).map(|number| item.replace('N', &number.to_string()) + ",").collect()
    };
    let yard = || Stage::corridor("...");
    let wide = || Stage::corridor(&".".repeat(4000));
    let tokens = many(20_001, r#"(name:"N",at:(0,0))"#);
    let changes = format!("effects: [(name: \"A\", changes: [{}])]", many(101, "\"aN += 1\""));
    for (text, cause) in [
        (format!("(maps: [(rows: [\".\"])], tokens: [{tokens}])"), "20000 tokens in a game"),
        (format!("(maps: {}", "[".repeat(1_000_000)), "nested 32 deep"),
        (format!("(maps: [{}])", ",".repeat(4_000_000)), "4000000 words"),
        (Stage::corridor(&".".repeat(4001)).text(), "4000 at most"),
        (Stage::corridor(&".".repeat(100_000)).text(), "4000 hexes along a map's side"),
        (
            yard().token("A", (0, 0), &format!("ready: [{}]", many(1001, "\"Torch\""))).text(),
            "1000 effects",
        ),
        (yard().token("A", (0, 0), &changes).text(), "100 changes"),
        (yard().with(&format!("senses: [{}]", many(2001, r#"(id: "sN")"#))).text(), "2000 entries"),
        (
            yard().map(&format!("lights: [{}]", many(10_001, r#"(name:"N",at:(0,0))"#))).text(),
            "10000 lights",
        ),
        (wide().map(&format!("roads: [[{}]]", many(200, "(0,0),(3999,0)"))).text(), "map's roads"),
    ] {
        assert_says(Scene::parse("big.ron", &text).expect_err(cause), cause);
    }
}

#[test]
fn a_file_past_its_limit_is_refused_by_its_size_alone() {
    let dir = TestDir::new();
    for (start, megabytes) in [("(maps: [", 64), ("(version: 1, saved_by: \"Hexwatch\",", 4000)] {
        let path = dir.write("big.ron", start);
        File::options().write(true).open(&path).unwrap().set_len((megabytes << 20) + 1).unwrap();
        assert_says(Scene::open(path).unwrap_err(), &format!("larger than {megabytes} MB"));
    }
    File::create(dir.path("big.png")).unwrap().set_len(101 << 20).unwrap();
    let stage = Stage::corridor("..").token("A", (0, 0), r#"img: "big.png""#);
    assert_says(Scene::open(dir.write("a.ron", stage.text())).unwrap().warnings(), "100 MB");
}

#[test]
fn commands_stop_at_the_limits_so_that_the_game_still_loads() {
    let effects = format!("effects: [{}]", "(name: \"A\"),".repeat(1000));
    let mut game = Stage::corridor("..").token("Scout", (0, 0), &effects).start();
    assert_says(game.refused("effect Scout B"), "1000 effects on a token at most");
    assert_says(game.refused(&format!("rewrite Scout A B{}", " a=1".repeat(101))), "100 changes");
    assert!(Scene::parse("save.ron", &saved(&mut game)).is_ok());
    assert_says(duel().refused(&"x".repeat(100_001)), "100000 bytes");
}

#[test]
fn an_endless_line_is_refused_and_the_script_goes_on() {
    let script = format!("{}\ntick 1\n", "x".repeat(1_000_000));
    let replies = TestDir::new().hexwatch_reading("run ruin --script -", script).replies();
    assert_eq!(replies.iter().map(|reply| &reply["ok"]).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn in_a_crowd_only_the_tokens_within_reach_are_judged_and_none_is_missed() {
    let row = "...#".repeat(150);
    let crowd = (0..300).fold(Stage::corridor(&row), |stage, number| {
        let senses = ["", r#"stats: {"attributes.senses.tremorsense": 60}"#, "vision: false"];
        stage.token(&format!("T{number}"), (2 * number, 0), senses[number as usize % 3])
    });
    let mut game = crowd.start();
    assert!(game.world().resource::<SightWork>().pairs_judged < 300 * 10);
    game.ok("terrain 3,0 floor\nplace T1 599,0\nterrain 7,0 floor\nplace T4 1,0");
    let roster = game.world().resource::<Roster>();
    for (observer, entity) in roster.iter().take(8) {
        for (target, _) in roster.iter().filter(|(target, _)| *target != observer) {
            let why = game.explain(&format!("T{}", observer.0), &format!("T{}", target.0)).unwrap();
            let stored = game.world().get::<SightFlags>(entity).unwrap().sight(target);
            assert_eq!(stored, why.verdict.sight, "{why}");
        }
    }
}

/// Every save has the built-in rules, which are nearly all of a duel's.
fn size_past_the_rules(save: &str) -> usize {
    save.len() - saved(&mut duel()).len()
}

#[test]
fn a_map_of_a_million_hexes_takes_about_a_byte_for_each() {
    let row = ".#".repeat(500);
    let stage = Stage::rows(&[row.as_str(); 1000]).map("light: Dark").token("A", (998, 999), "");
    let mut game = stage.start();
    let text = saved(&mut game);
    assert!(size_past_the_rules(&text) < 1_300_000, "{}", text.len());
    assert!(Game::new(&Scene::parse("save.ron", &text).unwrap(), 0).snapshot() == game.snapshot());
}

#[test]
fn a_crowd_is_saved_as_what_each_has_explored_and_keeps_its_outdated_memories() {
    let row = |shift: usize| ".".repeat(shift) + "#" + &".".repeat(199 - shift);
    let rows: Vec<String> = (0..70).map(|number| row(number * 37 % 200)).collect();
    let field = Stage::rows(&Vec::from_iter(rows.iter().map(String::as_str)));
    let crowd =
        (0..60).fold(field, |stage, it| stage.token(&format!("T{it}"), (3 * it + 1, 1), ""));
    let mut game = crowd.start();
    game.ok("grant T0 Blindness\nterrain 2,1 wall");
    let text = saved(&mut game);
    assert!(size_past_the_rules(&text) < 60 * 200 * 70 / 2, "{}", text.len());
    let loaded = Scene::parse("save.ron", &text).unwrap();
    assert!(loaded.warnings().is_empty(), "{}", loaded.warnings());
    let loaded = Game::new(&loaded, 0);
    assert!(loaded.snapshot() == game.snapshot());
    let remembered = ["T0", "T1"].map(|token| terrain_for(&loaded, token, (2, 1)).unwrap());
    assert_eq!(remembered, ["floor", "wall"]);

    let (before, explored) = text.split_once("explored:").unwrap();
    for damage in [" 900,0:", " 0,0:_____ 0,0:", " 0,0:! 0,0:"] {
        let damaged = format!("{before}explored:{}", explored.replacen(" 0,0:", damage, 1));
        assert_says(Scene::parse("save.ron", &damaged).unwrap_err(), "is no part of the map");
    }
}

#[test]
fn a_large_file_that_is_not_text_is_refused() {
    let dir = TestDir::new();
    dir.write("film.ron", Vec::from_iter((0..2 << 20).map(|at| at as u8)));
    assert_says(dir.hexwatch("check film.ron").err, "is not UTF-8 text");
}

#[test]
fn the_first_day_outlasts_hundreds_and_spent_dice_do_not() {
    let mut game = Trek::over(&["......"]).start();
    for _ in 0..45 {
        game.ok("travel 5,0\ntravel 0,0");
    }
    pass(&mut game, 5 * DAY, DAY);
    let save = saved(&mut game);
    assert!(save.matches(" s: (").count() < 20, "spent streams of dice are stored");
    let mut game = reloaded(&mut game);
    let journals = crate::support::journals(&mut game, "red");
    let journey = game.ok("as red journey");
    assert_eq!(journey["days"][0]["index"], 1);
    assert!(journey["days"].as_array().unwrap().len() > 450);
    assert_eq!(journey["trail"].as_array().unwrap().len(), 451);
    assert_eq!(journals[0].matches("enters grassland at 1,0").count(), 90);
}

#[test]
fn a_name_too_long_to_keep_is_refused_when_it_is_given() {
    assert_says(duel().refused(&format!("set Scout name {}", "x".repeat(99_000))), "at most");
}
