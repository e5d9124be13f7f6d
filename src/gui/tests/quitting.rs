//! The ways in which a desktop ends the program, with a note half typed.

use bevy::input::keyboard::KeyboardFocusLost;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested};
use tempfile::TempDir;

use super::YARD;
use super::rig::Rig;
use crate::gui::app::desktop::close_when_asked;

fn typing_a_note(data: &TempDir) -> Rig {
    let mut rig = Rig::gm(YARD).keeping_games_in(data.path()).editing();
    rig.click("Note");
    rig.drag(&[(2, 2)]);
    rig.type_text("A pit trap");
    rig
}

fn notes(rig: &Rig) -> Vec<&str> {
    rig.map().notes.iter().map(|note| note.text.as_str()).collect()
}

#[test]
fn closing_the_window_takes_in_what_is_typed_and_asks() {
    let data = TempDir::new().unwrap();
    let mut rig = typing_a_note(&data);
    let app = rig.harness.state_mut();
    app.add_message::<WindowCloseRequested>().add_systems(PreUpdate, close_when_asked);
    let window = rig.world_mut().spawn((Window::default(), PrimaryWindow)).id();
    rig.world_mut().write_message(WindowCloseRequested { window });
    rig.frames(4);
    rig.assert_shows("Save first?");
    assert_eq!(notes(&rig), ["A pit trap"]);
}

#[test]
fn edits_outlast_an_end_with_no_last_frame() {
    let data = TempDir::new().unwrap();
    let mut rig = typing_a_note(&data);
    rig.world_mut().write_message(KeyboardFocusLost);
    rig.frames(1);
    // This is all that Bevy does when macOS ends the program.
    rig.world_mut().clear_all();

    let mut next = Rig::gm(YARD).keeping_games_in(data.path());
    next.answer("Continue it");
    assert_eq!(notes(&next), ["A pit trap"]);
}
