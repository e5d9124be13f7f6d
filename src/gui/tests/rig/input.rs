//! Clicks and keys. Each goes both to egui and to leafwing, as in the real window.

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, PointerButton, Pos2};
use leafwing_input_manager::prelude::Buttonlike;

use super::Rig;
use crate::rules::hex::Cell;

const COMMAND: KeyCode =
    if cfg!(target_os = "macos") { KeyCode::SuperLeft } else { KeyCode::ControlLeft };

impl Rig {
    /// Scrolls to a widget and clicks it. One frame follows the release.
    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) {
        self.widget(label).scroll_to_me();
        self.frames(3);
        self.click_at(self.widget(label).rect().center(), MouseButton::Left);
    }

    pub(crate) fn centre(&self, cell: (i32, i32)) -> Pos2 {
        self.display().camera.centre(self.display().view.grid.hex(Cell::from(cell)).unwrap())
    }

    pub(crate) fn click_hex(&mut self, cell: (i32, i32)) {
        self.click_at(self.centre(cell), MouseButton::Left);
    }

    pub(crate) fn click_at(&mut self, at: Pos2, button: MouseButton) {
        self.point_at(at);
        self.button(at, button, true);
        self.button(at, button, false);
        self.frames(1);
    }

    pub(crate) fn point_at(&mut self, at: Pos2) {
        self.send([Event::PointerMoved(at)]);
    }

    pub(crate) fn button(&mut self, pos: Pos2, button: MouseButton, pressed: bool) {
        self.feed(button, pressed);
        let button = match button {
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            _ => PointerButton::Primary,
        };
        self.send([Event::PointerButton { pos, button, pressed, modifiers: default() }]);
    }

    /// Presses a key and lets it go. A letter is also typed.
    pub(crate) fn press(&mut self, code: KeyCode) {
        self.press_quickly(&[code]);
    }

    /// Presses each key a frame after the one before.
    pub(crate) fn press_quickly(&mut self, codes: &[KeyCode]) {
        for &code in codes {
            self.key(code, true);
            self.frames(1);
            self.key(code, false);
        }
        self.frames(3);
    }

    fn key(&mut self, code: KeyCode, pressed: bool) {
        self.feed(code, pressed);
        let name = format!("{code:?}");
        let letter = name.strip_prefix("Key");
        let key = egui::Key::from_name(letter.unwrap_or(&name)).map(|key| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: default(),
        });
        let text = letter.filter(|_| pressed).map(|letter| Event::Text(letter.to_lowercase()));
        self.harness.input_mut().events.extend(key.into_iter().chain(text));
    }

    /// Presses a key with Ctrl, and lets Ctrl go first.
    pub(crate) fn chord(&mut self, code: KeyCode) {
        for (key, pressed) in [(COMMAND, true), (code, true), (COMMAND, false), (code, false)] {
            self.feed(key, pressed);
            self.frames(1);
        }
        self.frames(2);
    }

    /// Presses a key with Ctrl, and lets both go within that frame.
    pub(crate) fn quick_chord(&mut self, code: KeyCode) {
        self.feed(COMMAND, true);
        self.frames(1);
        for (key, pressed) in [(code, true), (code, false), (COMMAND, false)] {
            self.feed(key, pressed);
        }
        self.frames(4);
    }

    /// Types over whatever is in the field that has the keyboard.
    pub(crate) fn type_text(&mut self, text: &str) {
        self.harness.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.frames(1);
        self.send([Event::Text(text.to_owned())]);
        self.frames(1);
    }

    fn feed(&mut self, button: impl Buttonlike, pressed: bool) {
        let world = self.world_mut();
        if pressed { button.press(world) } else { button.release(world) }
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.frames(1);
    }
}
