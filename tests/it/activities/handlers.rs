//! Work that a Rust plugin defines.

use bevy::prelude::{App, Entity, World};
use hexwatch::Scene;
use hexwatch::prelude::*;
use hexwatch::rules::activity::Step;

use super::workshop_with;
use crate::support::{Play, ReadTokens, assert_says, saved};

fn add(world: &mut World, token: Entity, stat: &str, amount: i64) {
    let (mut stats, path) = (world.get_mut::<Stats>(token).unwrap(), stat.parse().unwrap());
    let value = stats.get(&path).unwrap_or(0) + amount;
    stats.set(path, value);
}

/// Five turns of work. The handler counts them in the work's numbers, and says `flow` on one.
fn fishing(turn: i64, flow: Flow) -> CustomActivity {
    let mut def = ActivityDef::new("fish", "fishing", Moves(500), Basis::Time);
    def.on_finish.push(Step::Add("fish".parse().unwrap(), 1));
    CustomActivity::new(def)
        .on_turn(move |world, angler| {
            let casts = &mut world.get_mut::<Activity>(angler).unwrap().into_inner().params.numbers;
            casts.push(casts.len() as i64 + 1);
            if casts.last() == Some(&turn) { flow } else { Flow::Continue }
        })
        .on_finish(|world, angler| {
            let casts = world.get::<Activity>(angler).unwrap().params.numbers.len();
            add(world, angler, "casts", casts as i64);
        })
}

fn game_with(activity: impl Into<CustomActivity>, scene: &Scene) -> Game {
    let mut app = App::new();
    app.register_activity(activity).unwrap();
    Game::in_app(app, scene, 1)
}

#[test]
fn a_handler_runs_on_every_turn_and_can_finish_or_stop_the_work_on_any() {
    for (turn, flow, fish, casts) in [
        (1, Flow::Continue, 1, 5),
        (3, Flow::Finish, 1, 3),
        (5, Flow::Finish, 1, 5),
        (3, Flow::Stop, 0, 0),
        (5, Flow::Stop, 0, 0),
    ] {
        let mut game = game_with(fishing(turn, flow), &workshop_with("").scene());
        game.ok("start Scout fish\ntick 100");
        let caught = ["fish", "casts"].map(|stat| game.stat("Scout", stat));
        assert_eq!(caught, [fish, casts], "{flow:?} on turn {turn}");
        assert!(game.work("Scout") == "idle" && game.backlog("Scout").is_empty());
    }
}

#[test]
fn what_a_handler_keeps_in_the_work_is_set_aside_saved_and_undone() {
    let mut game = game_with(fishing(4, Flow::Finish), &workshop_with("").scene());
    game.ok("start Scout fish\ntick 2\ntick 1\nundo\ncancel Scout");
    let save = Scene::parse("save.ron", &saved(&mut game)).unwrap();
    let mut game = game_with(fishing(4, Flow::Finish), &save);
    game.ok("resume Scout\ntick 2");
    assert_eq!(game.stat("Scout", "casts"), 4);
}

#[test]
fn a_scenes_definition_takes_the_handlers_of_its_id() {
    let scene = workshop_with(r#"(id: "fish", moves: 200)"#).scene();
    let mut game = game_with(fishing(9, Flow::Stop), &scene);
    game.ok("start Scout fish\ntick 100");
    assert_eq!(["fish", "casts"].map(|stat| game.stat("Scout", stat)), [0, 2]);
}

#[test]
fn a_wound_from_another_workers_handler_interrupts() {
    let def = ActivityDef::new("hex", "hexing", Moves(300), Basis::Time);
    let hex = CustomActivity::new(def).on_finish(|world, _| {
        let (_, last) = world.resource::<Roster>().iter().last().unwrap();
        add(world, last, "hp", -1);
    });
    let stage = workshop_with("").token("Mate", (1, 0), r#"owner: "red", stats: {"hp": 5}"#);
    let mut game = game_with(hex, &stage.scene());
    assert_eq!(game.ok("start Scout hex\nstart Mate doze\ntick 9")["turn"], 3);
    assert_eq!(game.causes("Mate"), "hurt");
}

#[test]
fn a_handler_may_take_its_own_token_out_of_the_game() {
    let def = ActivityDef::new("fade", "fading", Moves(0), Basis::Neither);
    let fade = CustomActivity::new(def).on_turn(|world, token| {
        world.despawn(token);
        Flow::Finish
    });
    let mut game = game_with(fade, &workshop_with("").scene());
    game.ok("start Scout fade\ntick 5");
    assert_says(game.refused("show Scout"), "there is no token");
}

#[test]
fn work_that_follows_itself_takes_a_turn_each_time() {
    let mut def = ActivityDef::new("spin", "spinning", Moves(0), Basis::Time);
    def.on_finish = vec![Step::Add("spins".parse().unwrap(), 1), Step::Start("spin".into())];
    let mut game = game_with(def, &workshop_with("").scene());
    game.ok("start Scout spin\ntick 25");
    assert_eq!(game.stat("Scout", "spins"), 25);
}

#[test]
fn a_definition_that_cannot_end_or_is_there_already_is_not_registered() {
    let mut app = App::new();
    let endless = ActivityDef::new("stare", "staring", Moves(0), Basis::Neither);
    assert_says(app.register_activity(endless).unwrap_err(), "it could never end");
    app.register_activity(fishing(1, Flow::Stop)).unwrap();
    assert_says(app.register_activity(fishing(1, Flow::Stop)).unwrap_err(), "registered already");
}
