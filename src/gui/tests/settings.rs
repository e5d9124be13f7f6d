//! Keys, the scale, and what is remembered. Each test has a settings folder of its own.

use std::fs;
use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{pos2, vec2};
use tempfile::TempDir;

use super::YARD;
use super::rig::Rig;
use crate::gui::files::FileAction;
use crate::gui::panels::layout::Panels;
use crate::gui::preferences::SettingsFile;
use crate::gui::tools::{Tool, Tools};

fn window_with_settings(folder: &Path) -> Rig {
    let scene = YARD.replace("tokens:", r#"hints: [(text: "Mind the door.")], tokens:"#);
    Rig::prepared(&scene, |world| SettingsFile::open(folder).install(world))
}

fn rebind(rig: &mut Rig, does: &str, key: KeyCode) {
    rig.chord(KeyCode::Comma);
    rig.answer(does);
    rig.press(key);
}

#[test]
fn a_rebound_key_works_and_is_shown_and_the_old_one_does_nothing() {
    let mut rig = Rig::gm(YARD);
    rebind(&mut rig, "usually M", KeyCode::KeyJ);
    rig.answer("Done");
    rig.press(KeyCode::KeyM);
    assert!(rig.get::<Tools>().open.is_empty());
    rig.press(KeyCode::KeyJ);
    assert!(rig.get::<Tools>().open.contains(&Tool::Matrix));
    rig.assert_shows("Matrix (J)");
}

#[test]
fn a_conflict_is_shown_until_the_keys_are_reset() {
    let mut rig = Rig::gm(YARD);
    rebind(&mut rig, "usually M", KeyCode::Escape);
    rig.assert_shows("Click a key");
    rig.assert_hides("is used twice");
    rig.answer("usually M");
    rig.press(KeyCode::KeyP);
    rig.assert_shows("P is used twice: Hide or show the panels; Who sees whom");
    assert!(!rig.get::<Panels>().are_hidden);
    rig.answer("Reset the keys");
    rig.assert_hides("is used twice");
}

#[test]
fn the_next_sitting_has_the_keys_the_scale_the_layout_and_no_skipped_guide() {
    let folder = TempDir::new().unwrap();
    let mut rig = window_with_settings(folder.path());
    let edge = pos2(rig.display().camera.frame.left(), 200.0);
    rig.point_at(edge);
    rig.button(edge, MouseButton::Left, true);
    (1..=3).for_each(|part| rig.point_at(edge + vec2(20.0 * part as f32, 0.0)));
    rig.button(edge + vec2(60.0, 0.0), MouseButton::Left, false);
    rig.answer("Skip the guide");
    rig.press(KeyCode::KeyM);
    rebind(&mut rig, "usually M", KeyCode::KeyJ);
    rig.answer("115%");
    rig.run_file_action(FileAction::Quit);

    let rig = window_with_settings(folder.path());
    assert!((rig.display().camera.frame.left() - edge.x - 60.0).abs() < 2.0);
    assert_eq!(rig.harness.ctx.zoom_factor(), 1.15);
    assert!(rig.get::<Tools>().open.contains(&Tool::Matrix));
    rig.assert_shows("Matrix (J)");
    rig.assert_hides("Mind the door.");
}

#[test]
fn a_damaged_file_is_set_aside_with_a_notice() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("settings.ron"), "(scale_percent: big").unwrap();
    let rig = window_with_settings(folder.path());
    rig.assert_shows("The usual settings are in use");
    rig.assert_shows("Matrix (M)");
    let kept = fs::read_to_string(folder.path().join("settings.ron.bak")).unwrap();
    assert_eq!(kept, "(scale_percent: big");
}

#[test]
fn wild_values_and_unknown_names_leave_a_usable_window() {
    let folder = TempDir::new().unwrap();
    let text = "\u{feff}(scale_percent: 0, colour: 3, keys: {\"Fly\": Key(KeyM), \"Fit\": Mouse(Left)},\r\n\
        layout: (panels: {\"lists\": 65535, \"log\": 65535, \"inspector\": 0}, tools: [\"Saw\"]))";
    fs::write(folder.path().join("settings.ron"), text).unwrap();
    let rig = window_with_settings(folder.path());
    rig.assert_hides("The usual settings");
    assert!(rig.display().camera.frame.width() > 400.0 && rig.get::<Tools>().open.is_empty());
}
