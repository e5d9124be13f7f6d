//! Makes shortcuts go by what a key types. Bevy and leafwing name a key by its place on a US
//! keyboard, so each is renamed before they see it.

use std::collections::HashMap;

use bevy::input::keyboard::{Key, KeyboardInput, NativeKeyCode};
use bevy::prelude::KeyCode::*;
use bevy::prelude::{KeyCode, Local, MessageMutator, Res};

use crate::gui::keys::{Action, Binding, COMMAND_KEYS, Input};
use crate::gui::panels::dialogs::settings::SettingsDialog;
use crate::gui::preferences::Preferences;

const LETTERS: [KeyCode; 26] = [
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP,
    KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
];
const DIGITS: [KeyCode; 10] =
    [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
const SIGNS: [(char, KeyCode); 6] =
    [('+', Equal), ('=', Equal), ('-', Minus), ('.', Period), (',', Comma), ('/', Slash)];

/// The key that types this on a US keyboard.
fn key_for(typed: char) -> Option<KeyCode> {
    match typed.to_ascii_lowercase() {
        letter @ 'a'..='z' => Some(LETTERS[letter as usize - 'a' as usize]),
        digit @ '0'..='9' => Some(DIGITS[digit as usize - '0' as usize]),
        sign => SIGNS.iter().find(|(own, _)| *own == sign).map(|(_, key)| *key),
    }
}

fn is_letter_or_sign(key: KeyCode) -> bool {
    LETTERS.contains(&key) || SIGNS.iter().any(|(_, own)| *own == key)
}

fn name_of(place: KeyCode, typed: char, is_chord: bool, bindings: &[Binding]) -> KeyCode {
    let uses = |key| Binding::uses_of(bindings, Input::Key(key)).map(|(action, _)| action);
    let is_direction = |key| !is_chord && uses(key).any(Action::goes_by_place);
    // Such as one of the number pad, which the user has bound.
    let is_own = !is_letter_or_sign(place) && !DIGITS.contains(&place) && uses(place).count() > 0;
    match key_for(typed) {
        _ if is_direction(place) || is_own => place,
        // QWERTZ's Y is among the directions, so its Z, which is not, stands in for it.
        Some(key) if is_direction(key) => place,
        Some(key) => key,
        // AZERTY's colon must not count as the full stop whose place it has.
        None if typed.is_ascii() && is_letter_or_sign(place) => {
            Unidentified(NativeKeyCode::Unidentified)
        }
        // AZERTY's digit row without Shift, and the letters of other alphabets.
        None => place,
    }
}

/// `down` has the name of each key that is down, which lasts though Shift or Ctrl comes up first.
pub(super) fn rename_keys(
    mut keys: MessageMutator<KeyboardInput>,
    (preferences, settings): (Res<Preferences>, Option<Res<SettingsDialog>>),
    mut down: Local<HashMap<KeyCode, KeyCode>>,
) {
    let wants_place = settings.and_then(|it| it.rebinding).is_some_and(Action::goes_by_place);
    for key in keys.read() {
        let place = key.key_code;
        if !key.state.is_pressed() {
            key.key_code = down.remove(&place).unwrap_or(place);
            continue;
        }
        let is_chord = COMMAND_KEYS.iter().any(|it| down.contains_key(it));
        key.key_code = *down.entry(place).or_insert_with(|| match &key.logical_key {
            Key::Character(text) if let (Ok(typed), false) = (text.parse(), wants_place) => {
                name_of(place, typed, is_chord, &preferences.keys.bindings())
            }
            _ => place,
        });
    }
}
