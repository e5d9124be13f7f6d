//! A whole map as a PNG for print. It is drawn a tile at a time, so any adapter can draw any size.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use bevy::camera::RenderTarget;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::{UVec2, *};
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};
use bevy_egui::{EguiContext, EguiMultipassSchedule};
use image::{DynamicImage, ImageFormat, RgbaImage};

use crate::format::{disk, picture};
use crate::gui::context::UiContext;
use crate::gui::icons;
use crate::gui::map::backgrounds::Backgrounds;
use crate::gui::map::{Layout, MapCamera, MapDisplay, terrain};
use crate::gui::notice::Notice;
use crate::gui::redraw::Redraw;
use crate::sim::prelude::*;

const LONGEST_TILE: u32 = 2_048;
/// In pixels. Unless a width is asked for, a hex has this radius if the paper's longer side allows.
const USUAL_RADIUS: f32 = 64.0;
const USUAL_SIDES: (f32, f32) = (3_000.0, 9_000.0);
const LONGEST_SIDE: f32 = 10_000.0;
/// The radius in points that names and numbers are made for.
const LETTERED_RADIUS: f32 = 32.0;
/// The lettering around the map is measured in ems, of which its longer side has so many.
const EMS: f32 = 56.0;
/// The room at the sides, above and below, in ems.
const MARGINS: (f32, f32, f32) = (2.0, 6.0, 4.6);
const NARROWEST_IN_EMS: f32 = 26.0;

/// What is to be printed.
#[derive(Resource, Clone)]
pub(crate) struct PrintOptions {
    pub(crate) viewer: Viewer,
    pub(crate) map: MapId,
    pub(crate) has_numbers: bool,
    pub(crate) has_tokens: bool,
    /// In pixels, if not the usual.
    pub(crate) width: Option<u32>,
}

impl PrintOptions {
    /// The open map, as the view on screen has it.
    pub(crate) fn of(cx: &UiContext) -> Self {
        let (viewer, has_numbers) = (cx.viewer().clone(), cx.preferences().hex_numbers);
        Self { viewer, map: cx.display.map, has_numbers, has_tokens: true, width: None }
    }
}

/// Where things are on the paper.
#[derive(Clone, Copy)]
pub(crate) struct PageLayout {
    pub(crate) pixels: UVec2,
    /// Pixels to a point. The rest is in points.
    pub(crate) zoom: f32,
    pub(crate) em: f32,
    pub(crate) radius: f32,
    pub(crate) map: Rect,
    /// The centre of hex 0,0.
    origin: Pos2,
}

impl PageLayout {
    pub(crate) fn of(grid: Grid, width: Option<u32>) -> Self {
        let margin = if grid.scale.is_overland() { MapCamera::MARGIN } else { 0.1 };
        let bounds = Layout(grid.orientation).bounds(grid).expand(margin);
        let (em, (side, top, bottom)) = (bounds.size().max_elem() / EMS, MARGINS);
        let inside = vec2(bounds.width().max(NARROWEST_IN_EMS * em), bounds.height());
        let whole = inside + vec2(2.0 * side, top + bottom) * em;
        let (least, most) = (USUAL_SIDES.0 / whole.max_elem(), USUAL_SIDES.1 / whole.max_elem());
        let pixels_a_unit = width.map_or(USUAL_RADIUS.clamp(least, most), |it| it as f32 / whole.x);
        let pixels_a_unit = pixels_a_unit.min(LONGEST_SIDE / whole.max_elem());
        let zoom = (pixels_a_unit / LETTERED_RADIUS).clamp(1.0, 4.0);
        let (radius, pixels) = (pixels_a_unit / zoom, (whole * pixels_a_unit).round());
        let corner = Pos2::new((whole.x - bounds.width()) / 2.0, top * em) * radius;
        Self {
            pixels: UVec2::new(pixels.x as u32, pixels.y as u32).max(UVec2::ONE),
            zoom,
            em: em * radius,
            radius,
            map: Rect::from_min_size(corner, bounds.size() * radius),
            origin: corner - bounds.min.to_vec2() * radius,
        }
    }

    /// How many tiles there are across and down.
    fn tiles(&self) -> UVec2 {
        self.pixels.map(|side| side.div_ceil(LONGEST_TILE))
    }

    fn tile_size(&self) -> UVec2 {
        (self.pixels + self.tiles() - 1) / self.tiles()
    }

    fn tile_corner(&self, number: u32) -> UVec2 {
        UVec2::new(number % self.tiles().x, number / self.tiles().x) * self.tile_size()
    }
}

#[derive(Resource)]
pub(crate) struct Print {
    /// It has only the view that was asked for.
    pub(crate) display: MapDisplay,
    pub(crate) page: PageLayout,
    pub(crate) title: String,
    pub(crate) subtitle: String,
    path: PathBuf,
    tiles_done: u32,
    pixels: Vec<u8>,
    writer: Option<JoinHandle<Result<(), String>>>,
}

impl Print {
    /// Takes the game as it is now, which may then go on.
    pub(crate) fn new(cx: &UiContext, options: &PrintOptions, path: &Path) -> Self {
        let world = cx.world;
        let mut display = MapDisplay::of(world, options.viewer.clone(), options.map);
        (display.folder, display.shows_numbers) = (cx.display.folder.clone(), options.has_numbers);
        let view = &mut display.view;
        (view.sky, view.is_timed) = (Light::Bright, false);
        if !options.has_tokens {
            (view.journey, view.tokens) = (None, Vec::new());
        }
        let maps = world.resource::<Maps>();
        let subtitle = match &options.viewer {
            // A map's name may be a secret.
            Viewer::Gm if maps.0.len() > 1 => {
                format!("The GM's map of {}", maps.get(options.map).id)
            }
            Viewer::Gm => "The GM's map".into(),
            Viewer::Player(_) => "The players' map".into(),
            token => format!("As {} knows it", token.label(world)),
        };
        let (page, title) = (PageLayout::of(view.grid, options.width), cx.title().to_owned());
        let (path, pixels) = (path.to_owned(), vec![0; 4 * page.pixels.element_product() as usize]);
        let mut print =
            Self { display, page, title, subtitle, path, tiles_done: 0, pixels, writer: None };
        print.aim();
        print
    }

    /// From a point of the paper to the same point of the tile that is being drawn.
    pub(crate) fn shift(&self) -> Vec2 {
        let corner = self.page.tile_corner(self.tiles_done);
        -vec2(corner.x as f32, corner.y as f32) / self.page.zoom
    }

    fn aim(&mut self) {
        let (PageLayout { origin, radius, zoom, .. }, tile) = (self.page, self.page.tile_size());
        let (frame, shift) = (vec2(tile.x as f32, tile.y as f32) / zoom, self.shift());
        let camera = &mut self.display.camera;
        // Names reach into the tile from beyond it.
        camera.frame = Rect::from_min_size(Pos2::ZERO, frame).expand(4.0 * LETTERED_RADIUS);
        camera.place(origin + shift, radius);
    }

    /// From 0 to 1.
    pub(crate) fn progress(&self) -> f32 {
        self.tiles_done as f32 / (self.page.tiles().element_product() + 1) as f32
    }

    pub(super) fn is_drawn(&self) -> bool {
        self.tiles_done == self.page.tiles().element_product()
    }

    /// Takes the pixels of the tile that was drawn, and turns to the next or to writing the file.
    pub(super) fn take(&mut self, tile: &[u8]) {
        let (whole, corner) = (self.page.pixels, self.page.tile_corner(self.tiles_done));
        let row_bytes = 4 * self.page.tile_size().x as usize;
        let (start, used) =
            (4 * corner.x as usize, row_bytes.min(4 * (whole.x - corner.x) as usize));
        let rows = self.pixels.chunks_exact_mut(4 * whole.x as usize).skip(corner.y as usize);
        for (row, drawn) in rows.zip(tile.chunks_exact(row_bytes)) {
            row[start..start + used].copy_from_slice(&drawn[..used]);
        }
        self.tiles_done += 1;
        if !self.is_drawn() {
            return self.aim();
        }
        let (pixels, path) = (std::mem::take(&mut self.pixels), self.path.clone());
        self.writer = Some(thread::spawn(move || write(pixels, whole, &path)));
    }

    /// Once it is over: the file, or why it was not written.
    pub(super) fn outcome(&mut self) -> Option<Result<&Path, String>> {
        let written = self.writer.take_if(|writer| writer.is_finished())?.join();
        let written = written.unwrap_or_else(|_| Err("it could not be encoded".into()));
        let path = self.path.as_path();
        let explain = |why| format!("{}: cannot be written: {why}", path.display());
        Some(written.map(|()| path).map_err(explain))
    }
}

fn write(pixels: Vec<u8>, size: UVec2, path: &Path) -> Result<(), String> {
    let drawn = RgbaImage::from_raw(size.x, size.y, pixels).ok_or("it was not drawn whole")?;
    write_png(drawn.into(), path)
}

pub(crate) fn write_png(picture: DynamicImage, path: &Path) -> Result<(), String> {
    let (opaque, mut file) = (picture.into_rgb8(), Cursor::new(Vec::new()));
    opaque.write_to(&mut file, ImageFormat::Png).map_err(|error| error.to_string())?;
    disk::replace(path, &picture::marked(file.get_ref()), None).map_err(|error| error.to_string())
}

/// The fonts, the zoom and the shaders each wait on the last. The camera is off for all but two.
const FRAMES_TO_SETTLE: u32 = 7;
const FRAMES_A_TILE: u32 = 2;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PrintPass;

/// A print has ended, well or badly.
#[derive(Message)]
pub(crate) struct Printed(pub(crate) Result<(), String>);

#[derive(Component)]
pub(crate) struct PrintCamera {
    canvas: Handle<Image>,
    /// Until the tile is captured. With none left, the capture is awaited.
    frames_left: u32,
    tile: Arc<Mutex<Option<Vec<u8>>>>,
}

type Parts<'a> =
    (Entity, &'a mut PrintCamera, &'a mut Camera, &'a mut Transform, &'a mut EguiContext);

/// Has a camera of its own draw the print, while the window goes on.
pub(crate) fn run_camera(
    mut commands: Commands,
    (mut print, backgrounds, redraw): (If<ResMut<Print>>, Res<Backgrounds>, Res<Redraw>),
    (mut images, mut printed): (ResMut<Assets<Image>>, MessageWriter<Printed>),
    printer: Option<Single<Parts>>,
) {
    redraw.request_if(true);
    if print.is_drawn() {
        printer.into_iter().for_each(|printer| commands.entity(printer.0).despawn());
        let Some(outcome) = print.outcome() else { return };
        let outcome = outcome.map(|path| path.display().to_string());
        commands.insert_resource(match &outcome {
            Ok(path) => Notice::success(format!("the map is in {path}")),
            Err(why) => Notice::warning(why),
        });
        commands.remove_resource::<Print>();
        printed.write(Printed(outcome.map(drop)));
        return;
    }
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
