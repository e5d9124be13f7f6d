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

use super::Gallery;
use crate::gui::{Table, icons, lens, panels, terrain};

/// The fonts, the zoom and the shaders each wait on the last. The camera is off for all but two.
const FRAMES_TO_SETTLE: u32 = 7;
const FRAMES_A_TILE: u32 = 2;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PrintPass;

/// A print has ended, well or badly.
#[derive(Message)]
pub(in crate::gui) struct Printed(pub(in crate::gui) Result<(), String>);

#[derive(Component)]
pub(super) struct Press {
    canvas: Handle<Image>,
    /// Until the tile is captured. With none left, the capture is awaited.
    frames_left: u32,
    tile: Arc<Mutex<Option<Vec<u8>>>>,
}

type Parts<'a> = (Entity, &'a mut Press, &'a mut Camera, &'a mut Transform, &'a mut EguiContext);

pub(super) fn run(
    mut commands: Commands,
    (mut table, gallery): (ResMut<Table>, Res<Gallery>),
    (mut images, mut printed): (ResMut<Assets<Image>>, MessageWriter<Printed>),
    press: Option<Single<Parts>>,
) {
    table.is_stirred |= table.pictures.print.is_some();
    let Some(print) = table.pictures.print.as_mut().filter(|print| !print.is_drawn()) else {
        press.into_iter().for_each(|press| commands.entity(press.0).despawn());
        let outcome = table.pictures.print.as_mut().and_then(|print| print.outcome());
        let Some(outcome) = outcome.map(|it| it.map(|path| path.display().to_string())) else {
            return;
        };
        match &outcome {
            Ok(path) => table.reassure(format!("the map is in {path}")),
            Err(why) => table.tell(why),
        }
        table.pictures.print = None;
        printed.write(Printed(outcome.map(drop)));
        return;
    };
    let Some(press) = press else {
        let (size, format) = (print.sheet.tile_size(), TextureFormat::Rgba8UnormSrgb);
        let canvas = images.add(Image::new_target_texture(size.x, size.y, format, None));
        commands.spawn((
            (Camera2d, terrain::PRINT_LAYER, RenderTarget::Image(canvas.clone().into())),
            Camera { clear_color: Color::WHITE.into(), ..default() },
            EguiMultipassSchedule::new(PrintPass),
            Press { canvas, frames_left: FRAMES_TO_SETTLE, tile: default() },
        ));
        return;
    };
    let (_, mut press, mut camera, transform, context) = press.into_inner();
    let tile = press.tile.lock().ok().and_then(|mut tile| tile.take());
    if let Some(tile) = tile {
        print.take(&tile);
        press.frames_left = FRAMES_A_TILE;
    }
    lens::aim(&print.table.lens, (&camera, transform, context));
    if press.frames_left > 0 && (gallery.loading().is_some() || icons::are_decoding()) {
        press.frames_left = FRAMES_TO_SETTLE;
    }
    camera.is_active = (1..=FRAMES_A_TILE).contains(&press.frames_left);
    if press.frames_left == 1 {
        let tile = press.tile.clone();
        let keep = move |mut shot: On<ScreenshotCaptured>| {
            if let Ok(mut tile) = tile.lock() {
                *tile = shot.image.data.take();
            }
        };
        commands.spawn(Screenshot::image(press.canvas.clone())).observe(keep);
    }
    press.frames_left = press.frames_left.saturating_sub(1);
}

pub(super) fn draw(world: &mut World, contexts: &mut QueryState<&mut EguiContext, With<Press>>) {
    if let Ok(ctx) = contexts.single_mut(world).map(|mut context| context.get_mut().clone()) {
        panels::draw_print(&mut panels::whole_window(ctx), world);
    }
}
