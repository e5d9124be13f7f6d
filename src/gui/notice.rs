//! A line over the map that goes away by itself.

use bevy::prelude::*;

use super::redraw::{MAX_FRAME_SECONDS, Redraw};

/// It is there while it is shown.
#[derive(Resource, Debug, PartialEq)]
pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) is_warning: bool,
    pub(crate) seconds_left: f32,
}

impl Notice {
    pub(crate) fn warning(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_warning: true, seconds_left: 4.0 }
    }

    pub(crate) fn success(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_warning: false, seconds_left: 2.5 }
    }
}

pub(super) fn age(
    mut commands: Commands,
    mut notice: If<ResMut<Notice>>,
    time: Res<Time<Real>>,
    redraw: Res<Redraw>,
) {
    notice.seconds_left -= time.delta_secs().min(MAX_FRAME_SECONDS);
    if notice.seconds_left <= 0.0 {
        commands.remove_resource::<Notice>();
    }
    redraw.request_if(true);
}
