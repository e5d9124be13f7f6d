//! The keys that the user has chosen in place of the usual ones.

use std::collections::BTreeMap;

use bevy::prelude::*;
use leafwing_input_manager::prelude::InputMap;
use serde::{Deserialize, Serialize};

use super::{
    Action, Binding,
    actions::{Input, bindings, input_map},
};
use crate::gui::WindowState;

/// By the action's name, so that a file from another version loses only what is no longer there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Keys(BTreeMap<String, Input>);

impl Keys {
    pub(crate) fn bindings(&self) -> Vec<Binding> {
        let mut bindings = bindings();
        for binding in &mut bindings {
            for (action, input) in binding.inputs.iter_mut().filter(|(_, it)| it.is_key()) {
                let chosen = self.0.get(&format!("{action:?}")).filter(|it| it.is_key());
                *input = chosen.copied().unwrap_or(*input);
            }
            binding.inputs.dedup();
        }
        bindings
    }

    pub(super) fn bind(&mut self, action: Action, input: Input) {
        self.0.remove(&format!("{action:?}"));
        if self.input(action) != Some(input) {
            self.0.insert(format!("{action:?}"), input);
        }
    }

    fn input(&self, action: Action) -> Option<Input> {
        let mut inputs = self.bindings().into_iter().flat_map(|binding| binding.inputs);
        inputs.find(|(own, _)| *own == action).map(|(_, input)| input)
    }

    /// What to press for an action, such as `Ctrl+S`.
    pub(crate) fn label(&self, action: Action) -> String {
        self.input(action).map(Input::label).unwrap_or_default()
    }
}

/// Gives the next key to the action that is waiting for one in the settings.
pub(super) fn capture(buttons: Res<ButtonInput<KeyCode>>, mut state: ResMut<WindowState>) {
    use KeyCode::*;
    const SHIFT: [KeyCode; 2] = [ShiftLeft, ShiftRight];
    const COMMAND: [KeyCode; 4] = [ControlLeft, ControlRight, SuperLeft, SuperRight];
    let state = &mut *state;
    let Some(settings) = &mut state.dialogs.settings else { return };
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
        state.preferences.keys.bind(action, input);
    }
    (settings.rebinding, state.wants_frames) = (None, true);
}

pub(super) fn apply(
    state: Res<WindowState>,
    mut map: Single<&mut InputMap<Action>>,
    mut applied: Local<Keys>,
) {
    if *applied != state.preferences.keys {
        *applied = state.preferences.keys.clone();
        **map = input_map(applied.bindings());
    }
}
