//! What a wheel or a trackpad asks of the map that the pointer is on.

use std::time::Duration;

use bevy::input::gestures::PinchGesture;
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Vec2, vec2};

use super::MapCamera;
use crate::gui::keys::COMMAND_KEYS;
use crate::gui::preferences::{Preferences, Scrolling};

const ZOOM_A_NOTCH: f32 = 1.15;
const POINTS_A_NOTCH: f32 = 60.0;
/// A swipe may hit a whole notch by chance, and is still a swipe.
const PAUSE_IN_A_SWIPE: Duration = Duration::from_millis(300);

/// That of this frame.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct Scroll {
    pub(crate) pan: Vec2,
    /// The logarithm of the factor.
    zoom: f32,
}

impl Scroll {
    pub(crate) fn is_moving(self) -> bool {
        self != Self::default()
    }

    pub(crate) fn factor(self) -> f32 {
        self.zoom.exp()
    }

    pub(crate) fn steer(self, camera: &mut MapCamera, pointer: Pos2) {
        if self.is_moving() {
            camera.pan(self.pan);
            camera.zoom(self.factor(), pointer);
        }
    }
}

/// macOS gives fingers in pixels. Windows and X11 give them as a wheel, but in finer steps than
/// the eighths of a notch that a smooth wheel has.
fn is_from_fingers(wheel: &MouseWheel) -> bool {
    let eighths = wheel.y * 8.0;
    let is_fine = (eighths - eighths.round()).abs() > 0.01 && !cfg!(target_os = "macos");
    wheel.unit == MouseScrollUnit::Pixel || wheel.x != 0.0 || is_fine
}

/// bevy_egui takes pixels for points, so on a dense display the panels would scroll twice as far.
pub(crate) fn in_points(mut wheels: MessageMutator<MouseWheel>, windows: Query<&Window>) {
    for wheel in wheels.read().filter(|wheel| wheel.unit == MouseScrollUnit::Pixel) {
        let density = windows.get(wheel.window).map_or(1.0, Window::scale_factor);
        (wheel.x, wheel.y) = (wheel.x / density, wheel.y / density);
    }
}

pub(crate) fn read(
    (mut wheels, mut pinches): (MessageReader<MouseWheel>, MessageReader<PinchGesture>),
    (keys, preferences, time): (Res<ButtonInput<KeyCode>>, Res<Preferences>, Res<Time<Real>>),
    mut scroll: ResMut<Scroll>,
    mut swipe_ends: Local<Duration>,
) {
    let (mut pan, mut notches) = (Vec2::ZERO, 0.0);
    // Windows gives a pinch as Ctrl and the wheel, and Ctrl may be up again by the end of the frame.
    let is_pinch = keys.any_pressed(COMMAND_KEYS) || keys.any_just_released(COMMAND_KEYS);
    for wheel in wheels.read() {
        let is_swipe = is_from_fingers(wheel) || time.elapsed() < *swipe_ends;
        if is_from_fingers(wheel) {
            *swipe_ends = time.elapsed() + PAUSE_IN_A_SWIPE;
        }
        let pans = match preferences.scrolling {
            Scrolling::ByDevice => is_swipe,
            Scrolling::Zooms => false,
            Scrolling::Pans => true,
        };
        let unit = if wheel.unit == MouseScrollUnit::Line { POINTS_A_NOTCH } else { 1.0 };
        let points = vec2(wheel.x, wheel.y) * unit;
        if pans && !is_pinch {
            pan += points;
        } else {
            notches += points.y / POINTS_A_NOTCH;
        }
    }
    let pinched: f32 = pinches.read().map(|pinch| pinch.0).sum();
    *scroll = Scroll { pan, zoom: pinched + notches.clamp(-2.0, 2.0) * ZOOM_A_NOTCH.ln() };
}
