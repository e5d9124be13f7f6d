//! The faults that such systems are known for.

use bevy::prelude::{App, IntoScheduleConfigs, ResMut, Resource};
use hexwatch::Scene;
use hexwatch::prelude::*;
use serde_json::json;

use super::{with_job, with_mate, workshop, workshop_with};
use crate::support::{Play, ReadTokens, assert_says, reloaded, saved};

/// Runs each line in a game that has just been loaded from a save.
fn with_a_save_before_each(mut game: Game, script: &str) -> Game {
    for line in script.lines() {
        game = reloaded(&mut game);
        game.ok(line);
    }
    reloaded(&mut game)
}

#[test]
fn resuming_neither_makes_nor_loses_materials() {
    let start = "start Scout craft recipe torches numbers 2";
    let script = format!(
        "{start}\ntick 70\ncancel Scout\nresume Scout\ntick 70\ncancel Scout\n{start}\ntick 60"
    );
    let mut game = with_a_save_before_each(workshop(), &script);
    assert_eq!(
        ["wood", "bone", "rag", "torch"].map(|item| game.carried("Scout", item)),
        [1, 2, 3, 5]
    );
}

#[test]
fn a_finished_job_cannot_be_resumed() {
    let script = "start Scout fletch\ntick 9\ncancel Scout\nstart Scout fletch\ntick 1";
    let mut game = with_a_save_before_each(workshop(), script);
    game.refused("resume Scout");
    assert_eq!(game.ok("start Scout fletch")["turns"], 10);
    assert_eq!(game.stat("Scout", "arrows"), 5);
}

#[test]
fn saving_mid_job_changes_no_parameter_roll_question_or_muting() {
    let script = "ambient dim\nstart Scout hide\ntick 2
        start Scout search at 1,0 index 2 slot 3 name Tracks numbers 4 -5 strings a \"b c\"
        tick 7\nhurt Scout 1\nanswer ignore\nhurt Scout 1\nplace Wolf 9,0\nanswer continue
        place Wolf 8,0\ntick 5";
    let (mut plain, mut game) = (workshop(), with_a_save_before_each(workshop(), script));
    assert_eq!(
        game.show("Scout")["activity"],
        json!({"id": "search", "moves_left": 800, "turns_left": 8, "stalled": null, "index": 2,
            "slot": 3, "name": "Tracks", "numbers": [4, -5], "strings": ["a", "b c"], "at": [1, 0]})
    );
    plain.ok(&format!("{script}\ntick 8"));
    game.ok("tick 8");
    assert_says(game.log("red"), "finds nobody hiding at 1,0");
    assert_eq!((game.digest(), game.log("GM")), (plain.digest(), plain.log("GM")));
}

#[test]
fn a_meal_does_not_erase_ten_hours_of_work() {
    let script = "start Scout job\ntick 6000\nstart Scout aim\ntick 3\nstart Scout doze\ntick 10\nresume Scout";
    let mut game = with_a_save_before_each(with_job("moves: 660000"), script);
    assert_eq!(game.work("Scout"), "job 60000");
}

#[test]
fn a_job_resumes_only_where_it_belongs() {
    let stage = workshop_with("").other_map(r#"id: "cellar", orientation: Pointy, rows: ["...."]"#);
    let script =
        "terrain 1,0 lockeddoor\nstart Scout pick at 1,0\ntick 20\nplace Scout 5,0\nanswer stop";
    let mut game = with_a_save_before_each(stage.start(), script);
    assert_says(game.refused("resume Scout"), "1,0 is out of reach");
    game.ok("place Scout on cellar 0,0\nterrain on cellar 1,0 lockeddoor");
    assert_says(game.refused("resume Scout"), "1,0 is out of reach");
    assert_eq!(game.ok("start Scout pick at 1,0")["turns"], 60);
    game.ok("stop Scout\nplace Scout on yard 2,0");
    assert_eq!(game.ok("resume Scout")["turns"], 40);
}

#[test]
fn a_full_backlog_refuses_aloud_and_loses_no_entry() {
    let mut game = workshop();
    (1..=33).for_each(|index| drop(game.ok(&format!("start Scout doze index {index}"))));
    let mut game = reloaded(&mut game);
    for line in ["cancel Scout", "start Scout fletch", "move Scout 1,0"] {
        assert_says(game.refused(line), "backlog is full");
    }
    game.ok("resume Scout @1\nhurt Scout 1\nanswer stop");
    assert_says(game.log("red"), "gives up dozing: the backlog is full");
    assert_eq!(game.backlog("Scout").len(), 32);
}

#[test]
fn work_that_the_rules_no_longer_define_does_not_block_a_save() {
    let mut game = with_job(r#"moves: 1000, holds: [(name: "Bent")]"#);
    game.ok("start Scout doze\nstart Scout job\nstart Scout job index 2");
    let text = saved(&mut game);
    // The rules come before the tokens, so this renames the definition alone.
    let mut game =
        Game::new(&Scene::parse("old.ron", &text.replacen("\"job\"", "\"task\"", 1)).unwrap(), 0);
    assert_eq!([game.work("Scout"), game.effects("Scout")], ["idle", ""]);
    assert_says(game.refused("resume Scout"), "unknown activity \"job\"");
    game.ok("forget Scout\nresume Scout\ntick 10");
    assert_eq!(game.stat("Scout", "naps"), 1);
}

#[test]
fn each_job_of_no_length_takes_one_turn() {
    let chain =
        r#"(id: "a", on_finish: [Add("n", 1), Start("b")]), (id: "b", on_finish: [Add("n", 1)])"#;
    let mut game = with_a_save_before_each(workshop_with(chain).start(), "start Scout a\ntick 1");
    assert_eq!((game.work("Scout").as_str(), game.stat("Scout", "n")), ("b 0", 1));
    game.ok("tick 1000000");
    assert_eq!((game.work("Scout").as_str(), game.stat("Scout", "n")), ("idle", 2));
}

#[test]
fn a_token_has_one_question_however_much_happens() {
    let script = "start Scout fletch\nhurt Scout 1\nplace Wolf 9,0\nhurt Scout 1\nplace Wolf 2,0";
    let mut game = with_a_save_before_each(with_mate("red"), script);
    assert_eq!(game.causes("Scout"), "hurt foe_noticed foe_near");
    game.refused("tick 1");
    game.ok("answer continue\ntick 1");
}

#[derive(Resource, Default)]
struct Strides(u32);

fn strides_of(script: &str) -> u32 {
    let mut app = App::new();
    app.add_plugins(GamePlugin).init_resource::<Strides>();
    let count = |mut strides: ResMut<Strides>| strides.0 += 1;
    app.add_systems(Tick, count.after(TickSystems::Settle));
    let job = r#"(id: "job", moves: 525600000, on_turn: [Add("knots", 1)])"#;
    let mut game = Game::in_app(app, &workshop_with(job).map("light: Daylight").scene(), 1);
    assert_eq!(game.ok(script)["asking"], false);
    game.world().resource::<Strides>().0
}

#[test]
fn a_night_and_a_year_pass_in_a_few_strides() {
    assert_eq!(strides_of("start Scout sleep\ntick 4800"), 1);
    for script in ["tick 5256000", "start Scout job\ntick 5256000"] {
        assert!(strides_of(script) <= 10, "{script}");
    }
}

#[test]
fn a_torch_does_not_outlive_a_skip() {
    let script =
        "ambient dark\nplace Wolf 3,0\nuse Scout torch\nstart Scout wait for 5000\ntick 5000";
    let mut game = with_a_save_before_each(workshop(), script);
    assert_eq!(game.sight("Scout", "Wolf"), "unseen out_of_reach");
    let log = game.view_as("red").log;
    assert_eq!(
        log.iter().find(|line| line.text == "Scout's Torch runs out.").unwrap().turn,
        Turn(600)
    );
}
