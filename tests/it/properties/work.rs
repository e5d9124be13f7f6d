//! What holds of long work, whatever is done to it.

use std::sync::LazyLock;

use hexwatch::Scene;
use hexwatch::game::LogLine;
use hexwatch::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;

use super::script::{SCENE, WORK, filled, stage};
use crate::support::{Play, ReadTokens, Stage, Tally, for_all, pass, scripts};

/// What the GM does to workers.
const TROUBLE: &[&str] = &[
    "place {Wolf|Scout} {1|2|6|11},{0|4}",
    "grant {Wolf|Scout} {Invisibility|Torch|Blindness} for {4|25|70}",
    "hurt {token} 1",
    "tick {1|7|45|620}",
];

fn work_or_trouble() -> impl Strategy<Value = String> {
    filled([WORK, TROUBLE].concat())
}

/// The digest and the log after a script and some time, which passes `step` turns at once.
fn outcome(script: &[String], turns: i64, step: i64, tally: &Tally) -> (String, Vec<LogLine>) {
    let mut game = Game::new(&SCENE, 1);
    tally.run_all(&mut game, script);
    pass(&mut game, turns, step);
    (game.digest(), game.view_as("GM").log)
}

/// Ten turns of fletching take 10 glue, and twenty of crafting turn a wood and a rag into 2 torches.
static BENCH: LazyLock<Scene> = LazyLock::new(|| {
    let kit = r#"owner: "red", stats: {"hp": 99, "glue": 70}, inventory: [("wood", 3), ("bone", 1), ("rag", 4)]"#;
    Stage::corridor("..")
        .with(r#"activities: [(id: "fletch", moves: 1000, on_turn: [Add("glue", -1)], on_finish: [Add("quivers", 1)])]"#)
        .with(r#"recipes: [(id: "torches", moves: 2000, stock: ["wood", "bone"], takes: [("rag", 1)], gives: [("torch", 2)])]"#)
        .token("Scout", (0, 0), kit)
        .token("Mate", (1, 0), "")
        .small()
});

const AT_THE_BENCH: &[&str] = &[
    "start Scout fletch {index 1|index 2}",
    "start Scout craft recipe torches {slot 1|slot 2|numbers 2|}",
    "{cancel|stop|forget|resume|resume} Scout",
    "hand {Scout wood 1 Mate|Mate wood 1 Scout|Scout rag 2 Mate|Mate rag 2 Scout|Scout rag 1 Scout}",
    "tick {1|4|9|30}",
    "tick {1|4|9|30}",
    "hurt Scout 1",
    "answer {stop|continue|ignore}",
];

/// The turns that have gone into fletching which is finished, under way or set aside.
fn turns_fletched(game: &mut Game) -> i64 {
    let works = game.backlog("Scout").into_iter().chain([game.work("Scout")]);
    let left = works.filter_map(|work| work.strip_prefix("fletch ")?.parse::<i64>().ok());
    left.map(|left| 10 - left / 100).sum::<i64>() + 10 * game.stat("Scout", "quivers")
}

/// The scene with one more foe, which nothing can perceive and which flies out of everyone's way.
static HAUNTED: LazyLock<[Scene; 2]> = LazyLock::new(|| {
    [
        "gm_hidden: true",
        r#"elevation: 5, effects: [(name: "Gone", changes: ["ATCV.invisible = -1"])]"#,
    ]
    .map(|how| {
        let fields = format!(r#"disposition: Hostile, stats: {{"hp": 50}}, {how}"#);
        stage().token("Ghost", (2, 1), &fields).small()
    })
});

const PLAYING: &[&str] = &[
    "move {Scout|Seer} {1|2|3|6},{0|1}",
    "start {Scout|Seer} search at {2|3|5},{0|1}",
    "{show|cancel|resume} {Scout|Seer|Ghost|Gost}",
    "hand Scout rag 1 {Ghost|Gost}",
    "answer stop Ghost",
];

const HAUNTING: &[&str] = &[
    "place Ghost {1|2|3|5},{0|1}",
    "start Ghost {sleep|drill|hide|wait for 3|wait until dawn|brew}",
    "hurt Ghost 1",
    "grant Ghost Darkvision for {2|9}",
];

#[test]
fn one_jump_equals_single_turns() {
    let inputs = (vec(work_or_trouble(), 8..25), prop_oneof![4 => 5..40_i64, 1 => 40..160_i64]);
    for_all(96, inputs, |(script, turns), tally| {
        prop_assert_eq!(outcome(&script, turns, turns, tally), outcome(&script, turns, 1, tally));
        Ok(())
    });
}

/// No step is as long as a day, so none of them can pass over one as routine.
#[test]
fn a_jump_over_days_equals_shorter_ones() {
    let inputs = (vec(work_or_trouble(), 8..25), 30_000..100_000_i64, 3_000..9_000_i64);
    for_all(64, inputs, |(script, turns, step), tally| {
        prop_assert_eq!(
            outcome(&script, turns, turns, tally),
            outcome(&script, turns, step, tally)
        );
        Ok(())
    });
}

#[test]
fn no_run_of_commands_makes_or_loses_materials_or_yields_twice() {
    let inputs = scripts(filled(AT_THE_BENCH.to_vec()), 30..70);
    for_all(96, inputs, |script, tally| {
        let (mut game, mut thrown_away) = (Game::new(&BENCH, 1), 0);
        for line in &script {
            let before = turns_fletched(&mut game);
            tally.run(&mut game, line).ok();
            if line.starts_with("stop") || line.starts_with("forget") {
                thrown_away += before - turns_fletched(&mut game);
            }
            prop_assert_eq!(
                turns_fletched(&mut game) + thrown_away,
                70 - game.stat("Scout", "glue"),
                "{}",
                line
            );
            let [wood, bone, rag, torch] = ["wood", "bone", "rag", "torch"]
                .map(|item| game.carried("Scout", item) + game.carried("Mate", item));
            prop_assert_eq!([wood + bone + torch / 2, rag + torch / 2], [4, 4], "{}", line);
        }
        Ok(())
    });
}

#[test]
fn an_unperceived_token_changes_nothing_that_the_players_are_shown() {
    let inputs = (
        scripts((filled([WORK, TROUBLE, PLAYING].concat()), filled(HAUNTING.to_vec())), 15..30),
        0..2_usize,
    );
    for_all(96, inputs, |(script, how), tally| {
        let mut games = [&*SCENE, &HAUNTED[how]].map(|scene| Game::new(scene, 1));
        for (line, haunting) in &script {
            games[1].run(haunting).ok();
            let [plain, haunted] = games.each_mut().map(|game| {
                let reply = game.run_as("red", line);
                let is_the_gms =
                    matches!(reply, Err(Refusal::Forbidden(_))) && !line.contains("Ghost");
                tally.count(reply.is_ok() || is_the_gms && game.run(line).is_ok());
                (reply, game.view_as("red"))
            });
            prop_assert_eq!(plain.0, haunted.0, "{}", line);
            prop_assert!(plain.1 == haunted.1, "the views differ after {}", line);
        }
        Ok(())
    });
}
