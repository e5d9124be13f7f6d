//! The window draws only while something happens, which spares a laptop's battery.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{UpdateMode, WinitSettings};

/// With no input, a frame is drawn this often.
const LONGEST_REST: Duration = Duration::from_secs(60);

/// The first frame after a rest would otherwise swallow a whole animation.
pub(crate) const MAX_FRAME_SECONDS: f32 = 0.15;

/// Something is moving or has just changed. It is atomic so that whatever reads the world can ask.
#[derive(Resource, Default)]
pub(crate) struct Redraw(AtomicBool);

impl Redraw {
    pub(crate) fn request_if(&self, is_needed: bool) {
        self.0.fetch_or(is_needed, Ordering::Relaxed);
    }
}

pub(crate) fn redraw(world: &World) {
    redraw_if(world, true);
}

pub(crate) fn redraw_if(world: &World, is_needed: bool) {
    world.resource::<Redraw>().request_if(is_needed);
}

pub(super) fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(LONGEST_REST);
    app.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });
    app.add_systems(Last, stay_awake);
}

/// Both must run out before the window rests.
#[derive(Default)]
struct Owed {
    time: Duration,
    frames: u8,
}

/// Keeps frames coming for a moment after anything happened, so that fades and walks finish.
fn stay_awake(
    wanted: Res<Redraw>,
    time: Res<Time<Real>>,
    mut owed: Local<Owed>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if wanted.0.swap(false, Ordering::Relaxed) {
        *owed = Owed { time: Duration::from_millis(500), frames: 6 };
    }
    owed.time = owed.time.saturating_sub(time.delta());
    owed.frames = owed.frames.saturating_sub(1);
    if !owed.time.is_zero() || owed.frames > 0 {
        redraw.write(RequestRedraw);
    }
}
