//! The tools that open over the map, and the screen for a faulty scene.

use bevy::prelude::KeyCode;
use leafwing_input_manager::prelude::InputMap;

use super::YARD;
use super::rig::Rig;
use crate::format::Scene;
use crate::gui::commands::Transcript;
use crate::gui::keys::{Action, Keys};
use crate::gui::tools::{Tool, Tools};
use crate::rules::sight::Sight;

fn with_tool(tool: Tool) -> Rig {
    let mut rig = Rig::gm(YARD);
    rig.press(tool.about().key);
    rig
}

#[test]
fn the_help_lists_every_binding() {
    let mut rig = with_tool(Tool::Help);
    let mut listed = 0;
    for binding in Keys::default().bindings() {
        let keys: Vec<_> = binding.inputs.iter().map(|(_, input)| input.label()).collect();
        rig.assert_shows(binding.does);
        rig.assert_shows(&format!("\n{}\n", keys.join(" ")));
        listed += keys.len();
    }
    let world = rig.world_mut();
    assert_eq!(world.query::<&InputMap<Action>>().single(world).unwrap().len(), listed);
}

#[test]
fn a_square_of_the_matrix_opens_why_beside_it() {
    let mut rig = with_tool(Tool::Matrix);
    rig.click("Scout to Sneak: sensed");
    rig.frames(2);
    let why = crate::sim::sight::explain(rig.token("Scout"), rig.token("Sneak"));
    rig.assert_shows(&why.conclusion);
    why.steps.iter().for_each(|step| rig.assert_shows(&step.text));

    rig.click("Guard to Bandit: unseen");
    assert_eq!(rig.get::<Tools>().why, Some((rig.token("Guard").id, rig.token("Bandit").id)));
}

#[test]
fn the_console_runs_commands_shows_refusals_and_recalls_lines() {
    let mut rig = with_tool(Tool::Console);
    for line in ["place Guard 0,0", "place Gaurd 1,1"] {
        rig.type_text(line);
        rig.press(KeyCode::Enter);
    }
    assert_eq!(rig.place_of("Guard"), (0, 0));
    rig.assert_shows("did you mean \"Guard\"?");

    rig.run("place Guard 3,3");
    for key in [KeyCode::ArrowUp, KeyCode::ArrowUp, KeyCode::Enter] {
        rig.press(key);
    }
    assert_eq!(rig.place_of("Guard"), (0, 0));
    rig.type_text("show Guard");
    rig.press(KeyCode::Enter);
    rig.assert_shows("\nat: [0,0]\n");
}

#[test]
fn the_console_takes_the_very_next_key() {
    let mut rig = Rig::gm(YARD);
    for opening in ["the first", "a later one"] {
        rig.press_quickly(&[KeyCode::KeyT, KeyCode::KeyV, KeyCode::KeyM, KeyCode::KeyP]);
        rig.press(KeyCode::Enter);
        assert_eq!(rig.get::<Transcript>().0.last().unwrap().0, "vmp", "{opening}");
        assert_eq!(Vec::from_iter(&rig.get::<Tools>().open), [&Tool::Console], "{opening}");
        assert_eq!(rig.display().viewer().label(rig.world()), "GM", "{opening}");
        rig.press(KeyCode::Escape);
        rig.press(KeyCode::Escape);
    }
}

#[test]
fn a_setting_in_the_catalog_changes_sight() {
    let mut rig = with_tool(Tool::Catalog);
    rig.run("grant Guard Invisibility");
    rig.run("uneffect Scout @1");
    assert_eq!(rig.sight("Scout", "Guard"), Sight::Unseen);
    rig.click("Tokens that are not hostile");
    assert_eq!(rig.sight("Scout", "Guard"), Sight::Seen);
}

#[test]
fn the_world_tool_opens_a_tokens_components() {
    let mut rig = with_tool(Tool::World);
    rig.press(KeyCode::KeyP);
    rig.assert_hides("SightFlags");
    rig.click("Bandit");
    rig.assert_shows("SightFlags");
    rig.click("Resources");
    rig.assert_shows("Clock");
}

#[test]
fn a_faulty_scene_shows_its_problems_until_it_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("yard.ron");
    std::fs::write(&file, YARD.replace("(3, 0)", "(30, 0)")).unwrap();
    let mut rig = Rig::on_file(&file);
    let problems = Scene::open(&file).unwrap_err();
    assert!(problems.has_errors());
    problems.iter().for_each(|problem| rig.assert_shows(&problem.to_string()));
    rig.press(KeyCode::KeyV);
    rig.click("Try again");
    rig.assert_shows("30,0 is off the map");

    std::fs::write(&file, YARD).unwrap();
    rig.click("Try again");
    rig.assert_hides("cannot be opened");
    rig.assert_shows("Guard");
}

#[test]
fn the_gm_reads_an_overland_maps_sites_and_labels() {
    let mut rig = Rig::gm(
        r#"(maps: [(scale: Miles(6), legend: {'J': "jungle"}, rows: ["JJJ", "JJJ"],
            rivers: [[(0, 0), (2, 0)]],
            sites: [(name: "Old Well", at: (2, 0))], labels: [(text: "The Weald", at: (0, 1))])])"#,
    );
    rig.assert_shows("The Weald");
    rig.assert_shows("6 mi to the hex");
    rig.point_at(rig.centre((2, 0)));
    rig.assert_shows("jungle  ·  river");
    rig.assert_shows("·  Old Well");
}
