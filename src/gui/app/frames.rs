//! When the window draws: not before it is laid out, and then only while something happens.

use std::time::Duration;

use bevy::{
    diagnostic::FrameCount,
    prelude::*,
    window::RequestRedraw,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::PrimaryEguiContext;

use crate::gui::{WindowState, timings::FRAMES_TO_LAY_OUT};

/// With no input, a frame is drawn this often.
const LONGEST_REST: Duration = Duration::from_secs(60);

pub(super) fn plugin(app: &mut App) {
    // Resting spares a laptop's battery.
    let mode = UpdateMode::reactive_low_power(LONGEST_REST);
    app.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });
    app.add_systems(Startup, spawn_camera).add_systems(Update, switch_camera_on);
    app.add_systems(Last, stay_awake);
}

/// It is off at first, as drawing a frame that is not laid out only delays the one that is.
fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Camera { is_active: false, ..default() }));
}

fn switch_camera_on(
    frame: Res<FrameCount>,
    mut camera: Single<&mut Camera, With<PrimaryEguiContext>>,
) {
    if frame.0 == FRAMES_TO_LAY_OUT {
        camera.is_active = true;
    }
}

/// Both must run out before the window rests.
#[derive(Default)]
struct Owed {
    time: Duration,
    frames: u8,
}

/// Keeps frames coming for a moment after anything happened, so that fades and walks finish.
fn stay_awake(
    mut state: ResMut<WindowState>,
    time: Res<Time<Real>>,
    mut owed: Local<Owed>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if std::mem::take(&mut state.wants_frames) {
        *owed = Owed { time: Duration::from_millis(500), frames: 6 };
    }
    owed.time = owed.time.saturating_sub(time.delta());
    owed.frames = owed.frames.saturating_sub(1);
    if !owed.time.is_zero() || owed.frames > 0 {
        redraw.write(RequestRedraw);
    }
}
