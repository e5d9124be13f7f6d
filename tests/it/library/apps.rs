//! Any app will do: whatever plugins it has, in whatever order.

use bevy::ecs::schedule::Schedules;
use bevy::prelude::*;
use hexwatch::Scene;
use hexwatch::prelude::*;
use proptest::collection::vec;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::{Host, LEGEND, column_at};
use crate::properties::script;
use crate::support::{TestDir, assert_says};

const ADDERS: [fn(&mut App); 5] = [
    |app| _ = app.add_plugins(SightPlugin),
    |app| _ = app.add_plugins(ActivityPlugin),
    |app| _ = app.add_plugins(TravelPlugin),
    |app| _ = app.add_plugins(GamePlugin),
    |app| _ = app.add_plugins(HexwatchPlugins),
];

#[test]
fn the_plugins_go_together_in_any_order_and_even_after_the_tokens() {
    let pairs = (0..5).flat_map(|first| (0..5).map(move |second| [first, second]));
    for pair in pairs.filter(|pair| *pair != [3, 3]) {
        let mut host = Host::bare(MinimalPlugins);
        let (scout, wolf) = (host.spawn("Scout", 0, ()), host.spawn("Wolf", 2, ()));
        pair.into_iter().for_each(|at| ADDERS[at](&mut host.0));
        assert_eq!(host.sight(scout, wolf), Sight::Seen, "{pair:?}");
        host.world().run_command("grant Wolf Invisibility for 10").unwrap();
        assert_eq!(host.sight(scout, wolf), Sight::Unseen, "{pair:?}");
        host.world().run_command("tick 10").unwrap();
        assert_eq!(host.sight(scout, wolf), Sight::Seen, "{pair:?}");
        assert_eq!(host.world().resource::<Clock>().time_of_day().to_string(), "06:01");
    }
}

#[test]
fn what_the_host_forgot_is_named() {
    let mut host = Host::corridor(SightPlugin, "...");
    let (scout, stone) = (host.spawn("Scout", 0, ()), host.world().spawn_empty().id());
    host.order(scout, |it| _ = it.start_activity("wait").join_party().grant_effect("Troch"));
    host.order(stone, |it| _ = it.grant_effect("Torch"));
    let causes =
        ["needs the ActivityPlugin", "needs the TravelPlugin", "did you mean", "has no Token"];
    let refusals = host.refusals();
    assert_eq!(refusals.len(), causes.len());
    refusals.iter().zip(causes).for_each(|(refusal, cause)| assert_says(refusal, cause));

    assert_says(World::new().run_command("tick 1").unwrap_err(), "none of Hexwatch's plugins");
    let refusal = hexwatch::game::start(host.world(), &Scene::demo(), 1).unwrap_err();
    assert_says(refusal, "needs HexwatchPlugins");
    assert_eq!(host.world().resource::<Roster>().iter().count(), 1);
}

#[test]
fn no_command_needs_a_plugin_that_its_own_did_not_add() {
    let travel = vec![
        "party {join|leave|navigator} {token}",
        "party {pace slow|speed boat|supplies true|play_encounters true|fire true}",
        "travel {cell} for 3",
        "{halt|camp|montage 2|route 3,3|answer continue all}",
        "start {token} {forage|explore|travel}",
        "{reveal|conceal|fog} {token} {cell}",
        "sight {token} {token}",
    ];
    let commands = vec(proptest::prop_oneof![script::command(), script::filled(travel)], 250);
    let mut runner = TestRunner::deterministic();
    for (add, scale) in
        ADDERS[..3].iter().flat_map(|add| [(add, Scale::Feet(5)), (add, Scale::Miles(6))])
    {
        let mut host = Host(App::new());
        add(&mut host.0);
        host.run(move |mut maps: HexMapsMut| {
            let ground = if scale.is_overland() { "forest" } else { "floor" };
            maps.add(MapDef::from_fn("yard", (26, 5), |_| ground).with_scale(scale)).unwrap();
            maps.add(MapDef::from_rows("cellar", LEGEND, ["..#..", "....."])).unwrap();
        });
        host.spawn("Scout", 0, Side::player("red"));
        host.spawn("Seer", 0, Side::player("red"));
        host.spawn("Wolf", -3, Side::HOSTILE);
        let mut accepted = 0;
        for line in commands.new_tree(&mut runner).unwrap().current() {
            accepted += usize::from(host.world().run_command(&line).is_ok());
            host.0.update();
            View::new(host.world(), &Viewer::Player("red".into()), MapId(0));
        }
        assert!(accepted > 20, "only {accepted} commands were accepted");
    }
}

#[test]
fn the_whole_game_undoes_and_saves_the_hosts_tokens() {
    let mut host = Host::corridor(HexwatchPlugins, ".....");
    let scout = host.spawn("Scout", 1, Name::new("mine"));
    host.world().run_command("place Scout 3,0").unwrap();
    host.0.update();
    host.world().run_command("undo").unwrap();
    assert_eq!(host.world().get(scout), Some(&column_at(1)));
    assert!(host.world().entity(scout).contains::<Name>());

    let dir = crate::support::TestDir::new();
    let save = hexwatch::Command::new("save").with(dir.path("host.ron").display());
    host.queue(|commands| _ = commands.game_command(save));
    let ran = dir.hexwatch_reading("run host.ron --script -", "show Scout");
    assert_eq!(ran.replies()[0]["at"], serde_json::json!([1, 0]), "{ran:?}");
}

#[test]
fn the_games_schedules_have_one_fixed_order() {
    let mut game = crate::support::duel();
    game.run("tick 1").unwrap();
    let mut host = Host::bare(HexwatchPlugins);
    host.world().run_command("tick 1").unwrap();
    for world in [game.world(), host.0.world()] {
        let schedules = world.resource::<Schedules>().iter();
        let ours = schedules
            .filter(|(label, _)| ["Tick", "Perceive", "React"].contains(&&*format!("{label:?}")));
        let conflicts: Vec<_> =
            ours.map(|(_, it)| it.graph().conflicting_systems().len()).collect();
        assert_eq!(conflicts, [0; 3]);
    }
}

#[test]
fn every_component_of_a_token_is_registered_for_reflection() {
    let mut host = Host::corridor(ActivityPlugin, "...");
    let scout = host.spawn("Scout", 0, ());
    host.order(scout, |it| _ = it.start_activity("wait"));
    let world = host.0.world();
    for component in world.inspect_entity(scout).unwrap() {
        let reflected = world.get_reflect(scout, component.type_id().unwrap());
        assert!(reflected.is_ok(), "{}", component.name());
    }
}

#[test]
fn each_line_of_the_log_is_announced_once_though_a_later_one_is_undone() {
    let mut host = Host::corridor(HexwatchPlugins, "...");
    host.spawn("Scout", 0, ());
    let mut lines_after = |commands: &[&str]| {
        commands.iter().for_each(|line| drop(host.world().run_command(line).unwrap()));
        host.frame::<Logged>().into_iter().map(|line| line.text).collect::<Vec<_>>()
    };
    assert_eq!(lines_after(&["tick 1", "add Wolf 1,0"]), ["Wolf is added."]);
    assert_eq!(lines_after(&["add Owl 2,0", "undo"]), [""; 0]);
    assert_eq!(lines_after(&["redo"]), ["Owl is added."]);
}

#[test]
fn a_game_that_would_not_load_is_not_saved() {
    let (mut host, dir) = (Host::corridor(HexwatchPlugins, "..."), TestDir::new());
    host.spawn("Scout", 7, ());
    let save = hexwatch::Command::new("save").with(dir.path("game.ron").display());
    assert_says(host.world().run_command(&save.to_string()).unwrap_err(), "is off the map");
    assert!(!dir.path("game.ron").exists());
}
