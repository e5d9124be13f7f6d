//! Keys and clicks on the map, and those that must not reach it.

use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::{KeyCode, MouseButton};
use bevy_egui::egui::vec2;

use super::YARD;
use super::rig::Rig;
use crate::gui::map::MapDisplay;
use crate::gui::notice::Notice;
use crate::gui::play::walk::Walking;
use crate::gui::selection::Selection;
use crate::gui::tools::{Tool, Tools};

fn with_scout(mut rig: Rig) -> Rig {
    rig.click_hex((1, 2));
    assert_eq!(rig.get::<Selection>().token, Some(rig.token("Scout").id));
    rig
}

fn door(rig: &Rig) -> String {
    let view = &rig.display().view;
    let rules = rig.world().resource::<crate::sim::ruleset::Rules>();
    view.terrain(view.grid.hex((6, 2).into()).unwrap(), rules).unwrap().to_string()
}

#[test]
fn a_click_walks_the_path_whose_cost_was_shown() {
    let mut rig = with_scout(Rig::gm(YARD));
    rig.point_at(rig.centre((5, 2)));
    rig.frames(1);
    rig.assert_shows("20 ft");
    rig.click_hex((5, 2));
    assert_eq!(rig.place_of("Scout"), (5, 2));
    assert!(rig.display().walk.is_some());
    rig.assert_shows("Scout moves 20 ft to 5,2");
}

#[test]
fn keys_step_in_all_six_directions_on_both_kinds_of_map() {
    use KeyCode::*;
    let flat = [(KeyW, (4, 1)), (KeyE, (5, 0)), (KeyD, (6, 1)), (KeyS, (6, 2)), (KeyA, (5, 2))];
    let pointy = [(KeyE, (4, 1)), (KeyD, (5, 1)), (KeyC, (6, 2)), (KeyZ, (5, 3)), (KeyA, (4, 3))];
    for (orientation, steps) in [("Flat", flat), ("Pointy", pointy)] {
        let rows = ["........"; 5];
        let mut rig = Rig::gm(&format!(
            r#"(maps: [(orientation: {orientation}, rows: {rows:?})], tokens: [(name: "A", at: (4, 2))])"#
        ));
        rig.press(KeyN);
        for (key, cell) in steps.into_iter().chain([(KeyQ, (4, 2))]) {
            rig.press(key);
            assert_eq!(rig.place_of("A"), cell, "{orientation} {key:?}");
        }
    }
}

#[test]
fn a_click_on_a_far_door_walks_there_and_opens_it() {
    let mut rig = with_scout(Rig::seated(YARD, Some("red")));
    rig.click_hex((6, 2));
    rig.frames(12);
    assert_eq!((rig.place_of("Scout").0, door(&rig).as_str()), (5, "open door"));
    rig.assert_shows("Bandit");
}

#[test]
fn a_walk_that_is_stopped_does_not_try_the_door() {
    let mut rig = Rig::seated(YARD, Some("red"));
    rig.run("uneffect Scout @1");
    rig = with_scout(rig);
    rig.point_at(rig.centre((6, 2)));
    let midway = rig.get::<Walking>().plan.as_ref().unwrap().path.as_ref().unwrap().steps[2];
    rig.run(&format!("place Sneak {}", rig.display().view.grid.cell(midway)));
    rig.click_hex((6, 2));
    rig.frames(12);
    rig.assert_shows("is stopped by something");
    assert_eq!((door(&rig).as_str(), rig.world().get_resource::<Notice>()), ("door", None));
}

#[test]
fn the_view_key_goes_round_every_view() {
    let mut rig = Rig::gm(YARD);
    let mut after = |key| {
        rig.press(key);
        rig.display().viewer().label(rig.world())
    };
    let views = [KeyCode::KeyV; 6].map(&mut after);
    assert_eq!(views, ["Player red", "Scout", "Guard", "Sneak", "Bandit", "GM"]);
    assert_eq!([KeyCode::KeyB, KeyCode::KeyG].map(after), ["Bandit", "GM"]);
}

#[test]
fn a_drag_pans_and_does_not_walk() {
    let mut rig = with_scout(Rig::gm(YARD));
    let (from, by) = (rig.centre((4, 2)), vec2(40.0, -25.0));
    rig.point_at(from);
    rig.button(from, MouseButton::Left, true);
    rig.point_at(from + by);
    rig.button(from + by, MouseButton::Left, false);
    rig.frames(2);
    assert!(rig.centre((4, 2)).distance(from + by) < 0.01);
    assert_eq!(rig.place_of("Scout"), (1, 2));
}

#[test]
fn zooming_keeps_the_hex_under_the_pointer_and_can_be_undone() {
    let mut rig = Rig::gm(YARD);
    let (pointer, fitted) = (rig.centre((7, 1)), rig.display().camera.radius);
    rig.point_at(pointer);
    rig.world_mut().write_message(super::trackpad::wheel(MouseScrollUnit::Line, 0.0, 1.0));
    rig.frames(2);
    assert!(rig.display().camera.radius > fitted);
    assert!(rig.centre((7, 1)).distance(pointer) < 0.01);
    rig.press(KeyCode::KeyF);
    assert_eq!(rig.display().camera.radius, fitted);
}

#[test]
fn keys_typed_in_a_field_do_not_reach_the_map() {
    let mut rig = with_scout(Rig::gm(YARD));
    rig.click("Write one");
    rig.click("Effect name");
    for key in [KeyCode::KeyW, KeyCode::KeyE, KeyCode::KeyV, KeyCode::KeyM] {
        rig.press(key);
    }
    rig.assert_shows("wevm");
    // The Escape that leaves the field is the field's too.
    rig.press(KeyCode::Escape);
    assert_eq!(rig.get::<Selection>().token, Some(rig.token("Scout").id));
    assert_eq!((rig.place_of("Scout"), rig.get::<Tools>().open.len()), ((1, 2), 0));
    assert_eq!(rig.display().viewer().label(rig.world()), "GM");

    rig.press(KeyCode::KeyW);
    assert_eq!(rig.place_of("Scout"), (1, 1));
}

#[test]
fn a_click_on_a_tool_does_not_reach_the_hex_under_it() {
    let mut rig = with_scout(Rig::gm(YARD));
    rig.press(Tool::Help.about().key);
    let window = rig.widget("Fit the map to the window").rect().center();
    let under = rig.display().view.grid.cell(rig.display().camera.hex_at(window));
    rig.run(&format!("terrain {under} floor"));
    rig.run("terrain 6,2 floor");
    rig.click_at(window, MouseButton::Left);
    assert_eq!(rig.place_of("Scout"), (1, 2));

    rig.press(KeyCode::Escape);
    rig.click_at(window, MouseButton::Left);
    assert_eq!(rig.place_of("Scout"), under.into());
}

#[test]
fn a_click_on_a_side_panel_does_not_reach_the_hex_under_it() {
    let mut rig = with_scout(Rig::gm(YARD));
    let empty = rig.display().camera.frame.left_center() - vec2(60.0, 60.0);
    let by = empty - rig.centre((0, 2));
    rig.world_mut().resource_mut::<MapDisplay>().camera.pan(by);
    rig.click_hex((0, 2));
    assert_eq!(rig.place_of("Scout"), (1, 2));

    rig.press(KeyCode::KeyP);
    rig.click_hex((0, 2));
    assert_eq!(rig.place_of("Scout"), (0, 2));
}

#[test]
fn the_click_that_closes_a_menu_does_not_walk() {
    let mut rig = with_scout(Rig::gm(YARD));
    rig.click_at(rig.centre((5, 0)), MouseButton::Right);
    rig.assert_shows("Place Scout here");
    rig.click_hex((0, 0));
    rig.assert_hides("Place Scout here");
    assert_eq!(rig.place_of("Scout"), (1, 2));

    rig.click_at(rig.centre((8, 0)), MouseButton::Right);
    rig.click("Place Scout here");
    assert_eq!(rig.place_of("Scout"), (8, 0));
}

#[test]
fn a_chord_that_ends_within_one_frame_is_still_a_chord() {
    let mut rig = Rig::gm(YARD);
    rig.click_hex((1, 2));
    rig.run("place Scout 3,2");
    rig.quick_chord(KeyCode::KeyZ);
    assert_eq!(rig.place_of("Scout"), (1, 2));
}
