//! Binds the keys that the user chooses in the settings.

use bevy::prelude::*;
use leafwing_input_manager::prelude::InputMap;

use crate::gui::{
    keys::{Action, Input, Keys, input_map},
    panels::dialogs::settings::SettingsDialog,
    preferences::Preferences,
    redraw::Redraw,
};

/// By the action's name, so that a file from another version loses only what is no longer there.
/// Gives the next key to the action that is waiting for one in the settings.
pub(super) fn capture(
    buttons: Res<ButtonInput<KeyCode>>,
    mut settings: If<ResMut<SettingsDialog>>,
    (mut preferences, redraw): (ResMut<Preferences>, Res<Redraw>),
) {
    use KeyCode::*;
    const SHIFT: [KeyCode; 2] = [ShiftLeft, ShiftRight];
    const COMMAND: [KeyCode; 4] = [ControlLeft, ControlRight, SuperLeft, SuperRight];

    let Some(action) = settings.rebinding else { return };
    // It is held during a click, so it may well be a modifier by itself.
    let is_held = action == Action::Waypoint;
    let is_modifier = |key: &KeyCode| SHIFT.contains(key) || COMMAND.contains(key);
    let Some(&key) = buttons.get_just_pressed().find(|it| is_held || !is_modifier(it)) else {
        return;
    };
    let input = match (buttons.any_pressed(COMMAND) && !is_held, buttons.any_pressed(SHIFT)) {
        (false, _) => Input::Key(key),
        (true, false) => Input::Chord(key),
        (true, true) => Input::ShiftChord(key),
    };
    if key != Escape || action == Action::Dismiss {
        preferences.keys.bind(action, input);
    }
    settings.rebinding = None;
    redraw.request_if(true);
}

pub(super) fn apply(
    preferences: Res<Preferences>,
    mut map: Single<&mut InputMap<Action>>,
    mut applied: Local<Keys>,
) {
    if *applied != preferences.keys {
        *applied = preferences.keys.clone();
        **map = input_map(applied.bindings());
    }
}
