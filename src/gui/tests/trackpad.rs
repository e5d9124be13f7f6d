//! Wheels, fingers and pinches, as winit gives them on each system.

use bevy::input::gestures::PinchGesture;
use bevy::input::mouse::MouseScrollUnit::{self, Line, Pixel};
use bevy::input::mouse::MouseWheel;
use bevy::input::touch::TouchPhase;
use bevy::prelude::{Entity, IntoScheduleConfigs, KeyCode, PreUpdate, Window};
use bevy::window::WindowResolution;
use bevy_egui::egui::{Vec2, vec2};

use super::YARD;
use super::rig::Rig;
use crate::gui::input::control_click;

const HEX: (i32, i32) = (4, 2);

pub(super) fn wheel(unit: MouseScrollUnit, x: f32, y: f32) -> MouseWheel {
    MouseWheel { unit, x, y, window: Entity::PLACEHOLDER, phase: TouchPhase::Moved }
}

impl Rig {
    /// How far the hex under the pointer moves, and to how many percent it grows.
    fn moved_by(&mut self, message: impl bevy::prelude::Message) -> (Vec2, f32) {
        let (centre, radius) = (self.centre(HEX), self.display().camera.radius);
        self.point_at(centre);
        self.world_mut().write_message(message);
        self.frames(1);
        let percent = 100.0 * self.display().camera.radius / radius;
        ((self.centre(HEX) - centre).round(), percent.round())
    }
}

#[test]
fn on_a_mac_two_fingers_pan_and_a_pinch_zooms() {
    let mut rig = Rig::gm(YARD);
    let resolution = WindowResolution::default().with_scale_factor_override(2.0);
    let window = rig.world_mut().spawn(Window { resolution, ..Window::default() }).id();
    let swipe = MouseWheel { window, ..wheel(Pixel, 20.0, -60.0) };
    assert_eq!(rig.moved_by(swipe), (vec2(10.0, -30.0), 100.0));
    assert_eq!(rig.moved_by(PinchGesture(0.1)), (Vec2::ZERO, 111.0));
}

#[test]
#[cfg(not(target_os = "macos"))]
fn on_windows_fine_steps_pan_and_notches_or_ctrl_zoom() {
    let mut rig = Rig::gm(YARD);
    assert_eq!(rig.moved_by(wheel(Line, 0.0, 1.0)), (Vec2::ZERO, 115.0));
    assert_eq!(rig.moved_by(wheel(Line, 0.0, -0.25)), (Vec2::ZERO, 97.0));
    assert_eq!(rig.moved_by(wheel(Line, 0.0, 0.1)), (vec2(0.0, 6.0), 100.0));
    // The same swipe goes on.
    assert_eq!(rig.moved_by(wheel(Line, 0.0, 1.0)), (vec2(0.0, 60.0), 100.0));
    rig.frames(4);
    assert_eq!(rig.moved_by(wheel(Line, 0.0, -1.0)), (Vec2::ZERO, 87.0));
    rig.feed(KeyCode::ControlLeft, true);
    assert_eq!(rig.moved_by(wheel(Line, 0.0, 0.7)), (Vec2::ZERO, 110.0));
}

#[test]
fn the_settings_overrule_the_guess_at_the_device() {
    let mut rig = Rig::gm(YARD);
    for (choice, scroll, effect) in [
        ("Always zooms", wheel(Pixel, 0.0, 60.0), (Vec2::ZERO, 115.0)),
        ("Always pans", wheel(Line, 0.0, 1.0), (vec2(0.0, 60.0), 100.0)),
    ] {
        rig.chord(KeyCode::Comma);
        rig.answer(choice);
        rig.answer("Done");
        assert_eq!(rig.moved_by(scroll), effect);
    }
}

#[test]
fn on_a_mac_a_click_with_ctrl_opens_the_menu_and_does_not_walk() {
    let mut rig = Rig::gm(YARD);
    let as_on_a_mac = control_click.before(bevy::input::InputSystems);
    rig.harness.state_mut().add_systems(PreUpdate, as_on_a_mac);
    rig.click_hex((1, 2));
    rig.feed(KeyCode::ControlLeft, true);
    rig.click_hex(HEX);
    rig.frames(2);
    rig.assert_shows("Place Scout here");
    assert_eq!(rig.place_of("Scout"), (1, 2));
}
