//! Keyboards other than the US one. A key is given by its place there, with what it types.

use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::KeyCode::*;
use bevy::prelude::{ButtonInput, Entity, KeyCode};

use super::YARD;
use super::rig::{COMMAND, Rig};
use crate::gui::keys::Action;
use crate::gui::panels::dialogs::settings::SettingsDialog;
use crate::gui::preferences::Preferences;
use crate::gui::tools::{Tool, Tools};

impl Rig {
    fn send_key(&mut self, key_code: KeyCode, typed: &str, state: ButtonState) {
        let (logical_key, window) = (Key::Character(typed.into()), Entity::PLACEHOLDER);
        let key = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
        self.world_mut().write_message(key);
        self.frames(1);
    }

    fn strike(&mut self, place: KeyCode, typed: &str) {
        self.send_key(place, typed, Pressed);
        self.send_key(place, typed, Released);
        self.frames(3);
    }

    /// Ctrl goes down in the same frame, and comes up first.
    fn strike_with_command(&mut self, place: KeyCode, typed: &str) {
        self.feed(COMMAND, true);
        self.send_key(place, typed, Pressed);
        self.feed(COMMAND, false);
        self.send_key(place, typed, Released);
        self.frames(3);
    }

    fn keys_down(&self) -> Vec<KeyCode> {
        self.get::<ButtonInput<KeyCode>>().get_pressed().copied().collect()
    }
}

fn with_scout_moved() -> Rig {
    let mut rig = Rig::gm(YARD);
    rig.click_hex((1, 2));
    rig.run("place Scout 3,2");
    rig
}

#[test]
fn undo_and_redo_are_on_z_and_y_wherever_those_are() {
    let qwertz = [(KeyY, "z"), (KeyZ, "y")];
    let azerty = [(KeyW, "z"), (KeyY, "y")];
    let russian = [(KeyZ, "я"), (KeyY, "н")];
    let mut rig = with_scout_moved();
    for keys in [qwertz, azerty, russian] {
        let places = keys.map(|(place, typed)| {
            rig.strike_with_command(place, typed);
            rig.place_of("Scout")
        });
        assert_eq!(places, [(1, 2), (3, 2)], "{keys:?}");
        assert_eq!(rig.keys_down(), []);
    }
}

#[test]
fn steps_keep_their_places_and_tools_follow_their_letters() {
    let mut rig = with_scout_moved();
    rig.strike(KeyW, "z");
    assert_eq!(rig.place_of("Scout"), (3, 1));
    rig.strike(Semicolon, "m");
    assert!(rig.get::<Tools>().open.contains(&Tool::Matrix));

    rig.strike(KeyY, "z");
    assert!(rig.get::<Tools>().open.contains(&Tool::Why));
    assert_eq!(rig.place_of("Scout"), (3, 1));
    rig.strike(KeyZ, "y");
    assert_eq!(rig.place_of("Scout").0, 2);
}

#[test]
fn signs_and_digits_are_found_on_any_layout() {
    let mut rig = Rig::gm(YARD);
    let azerty = [(Digit1, "&", Digit1), (Digit2, "é", Digit2), (Digit6, "-", Minus)];
    let shifted = [(Digit1, "1", Digit1), (Comma, ".", Period), (Period, "/", Slash)];
    let qwertz = [(BracketRight, "+", Equal), (Slash, "-", Minus), (Digit7, "/", Slash)];
    let others = [(KeyG, "п", KeyG), (KeyU, "G", KeyG), (NumpadAdd, "+", Equal)];
    for (place, typed, meant) in [azerty, shifted, qwertz, others].concat() {
        rig.send_key(place, typed, Pressed);
        assert_eq!(rig.keys_down(), [meant], "{typed}");
        // Shift may have come up by now.
        rig.send_key(place, "§", Released);
    }
    rig.send_key(Period, ":", Pressed);
    assert!(matches!(rig.keys_down()[..], [Unidentified(_)]));
}

#[test]
fn a_new_key_is_taken_by_its_letter_and_one_for_a_step_by_its_place() {
    let mut rig = Rig::gm(YARD);
    let labels = [Action::Fit, Action::Step(1)].map(|action| {
        rig.act(|cx| cx.open(SettingsDialog { rebinding: Some(action) }));
        rig.strike(KeyI, "u");
        rig.get::<Preferences>().keys.label(action)
    });
    assert_eq!(labels, ["U", "I"]);
}

#[test]
fn a_chord_that_means_nothing_does_not_step() {
    let mut rig = with_scout_moved();
    rig.chord(KeyC);
    assert_eq!(rig.place_of("Scout"), (3, 2));
}
