//! The camera that draws a [`Print`](super::Print) while the window goes on.

use std::sync::{Arc, Mutex};

use bevy::{
    camera::RenderTarget,
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::{
        render_resource::TextureFormat,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
};
use bevy_egui::{EguiContext, EguiMultipassSchedule};

use super::Backgrounds;
use crate::gui::{WindowState, icons, map::terrain};

/// The fonts, the zoom and the shaders each wait on the last. The camera is off for all but two.
const FRAMES_TO_SETTLE: u32 = 7;
const FRAMES_A_TILE: u32 = 2;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PrintPass;

/// A print has ended, well or badly.
#[derive(Message)]
pub(crate) struct Printed(pub(crate) Result<(), String>);

#[derive(Component)]
pub(super) struct PrintCamera {
    canvas: Handle<Image>,
    /// Until the tile is captured. With none left, the capture is awaited.
    frames_left: u32,
    tile: Arc<Mutex<Option<Vec<u8>>>>,
}

type Parts<'a> =
    (Entity, &'a mut PrintCamera, &'a mut Camera, &'a mut Transform, &'a mut EguiContext);

pub(super) fn run(
    mut commands: Commands,
    (mut state, backgrounds): (ResMut<WindowState>, Res<Backgrounds>),
    (mut images, mut printed): (ResMut<Assets<Image>>, MessageWriter<Printed>),
    printer: Option<Single<Parts>>,
) {
    state.wants_frames |= state.pictures.print.is_some();
    let Some(print) = state.pictures.print.as_mut().filter(|print| !print.is_drawn()) else {
        printer.into_iter().for_each(|printer| commands.entity(printer.0).despawn());
        let outcome = state.pictures.print.as_mut().and_then(|print| print.outcome());
        let Some(outcome) = outcome.map(|it| it.map(|path| path.display().to_string())) else {
            return;
        };
        match &outcome {
            Ok(path) => state.inform(format!("the map is in {path}")),
            Err(why) => state.warn(why),
        }
        state.pictures.print = None;
        printed.write(Printed(outcome.map(drop)));
        return;
    };
    let Some(printer) = printer else {
        let (size, format) = (print.page.tile_size(), TextureFormat::Rgba8UnormSrgb);
        let canvas = images.add(Image::new_target_texture(size.x, size.y, format, None));
        commands.spawn((
            (Camera2d, terrain::PRINT_LAYER, RenderTarget::Image(canvas.clone().into())),
            Camera { clear_color: Color::WHITE.into(), ..default() },
            EguiMultipassSchedule::new(PrintPass),
            PrintCamera { canvas, frames_left: FRAMES_TO_SETTLE, tile: default() },
        ));
        return;
    };
    let (_, mut printer, mut camera, transform, context) = printer.into_inner();
    let tile = printer.tile.lock().ok().and_then(|mut tile| tile.take());
    if let Some(tile) = tile {
        print.take(&tile);
        printer.frames_left = FRAMES_A_TILE;
    }
    print.display.camera.aim((&camera, transform, context));
    if printer.frames_left > 0 && (backgrounds.loading().is_some() || icons::are_decoding()) {
        printer.frames_left = FRAMES_TO_SETTLE;
    }
    camera.is_active = (1..=FRAMES_A_TILE).contains(&printer.frames_left);
    if printer.frames_left == 1 {
        let tile = printer.tile.clone();
        let keep = move |mut shot: On<ScreenshotCaptured>| {
            if let Ok(mut tile) = tile.lock() {
                *tile = shot.image.data.take();
            }
        };
        commands.spawn(Screenshot::image(printer.canvas.clone())).observe(keep);
    }
    printer.frames_left = printer.frames_left.saturating_sub(1);
}
