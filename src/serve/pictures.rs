//! The GM's pictures, as a seat may have them: a token's art once its view shows that, and a map's
//! picture a block at a time, with only the known hexes on it. No file is sent as it is.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bevy::prelude::*;
use hexx::HexLayout;
use image::{ImageFormat, Rgb, RgbImage};
use itertools::Itertools;
use tokio::sync::Mutex;

use super::Guest;
use super::server::{Request, Shared};
use crate::format::Folder;
use crate::game::view::plain_data::Image;
use crate::game::view::plain_data::map::BLOCK_SIDE;
use crate::game::view::{TvView, shown_maps};
use crate::game::{Campaign, View};
use crate::rules::map::background::Background;
use crate::sim::prelude::*;

/// From the centre of a hex to a corner, in the pixels of a block.
const HEX_RADIUS: f32 = 56.0;
/// What is not known is this, which the page cuts away.
const BLANK: Rgb<u8> = Rgb([128, 122, 110]);

/// By the names that a view has for them.
pub(super) enum Wanted {
    Art(String),
    Ground(String, Cell),
}

/// All that it takes to make a picture, away from the game's thread.
pub(super) enum PictureJob {
    Art(Folder, String),
    Ground(Folder, Background, Box<Block>),
}

pub(super) struct Block {
    grid: Grid,
    corner: Cell,
    /// For each known hex in and around it, the hex of the picture that it shows.
    sources: HashMap<Hex, Hex>,
}

impl Wanted {
    /// None if the guest's view does not show it.
    pub(super) fn find_for(self, guest: &Guest, world: &World) -> Option<PictureJob> {
        let folder = world.resource::<Campaign>().folder.clone();
        match self {
            Self::Art(image) => {
                let file = guest.view(world).art.0.into_iter().find(|it| Image::of(it).0 == image);
                Some(PictureJob::Art(folder, file?))
            }
            Self::Ground(image, corner) => {
                let is_meant = |it: &Background| Image::of_background(it).0 == image;
                let view = views_of(guest, world)
                    .into_iter()
                    .find(|it| it.background.iter().any(is_meant))?;
                Some(PictureJob::Ground(
                    folder,
                    view.background.clone()?,
                    Block::of(&view, corner)?.into(),
                ))
            }
        }
    }
}

fn views_of(guest: &Guest, world: &World) -> Vec<View> {
    let Some(viewer) = guest.player().cloned().map(Viewer::Player) else {
        return world.resource::<TvView>().views(world);
    };
    shown_maps(world, &viewer).into_iter().map(|map| View::new(world, &viewer, map)).collect()
}

impl Block {
    fn of(view: &View, corner: Cell) -> Option<Self> {
        view.grid.hex(corner)?;
        let around = (-1..=BLOCK_SIDE).cartesian_product(-1..=BLOCK_SIDE);
        let cells = around.map(|(col, row)| Cell { col: corner.col + col, row: corner.row + row });
        let known =
            cells.filter_map(|it| view.grid.hex(it)).filter(|it| view.tiles.get(*it).is_known());
        let sources =
            HashMap::from_iter(known.filter_map(|hex| Some((hex, view.pictured_on(hex)?))));
        (!sources.is_empty()).then_some(Self { grid: view.grid, corner, sources })
    }

    /// From one column to the next, and from one row to the next, if a hex's radius is 1.
    fn steps(&self) -> Vec2 {
        let flat = Vec2::new(1.5, 3_f32.sqrt());
        if self.grid.orientation == Orientation::Flat { flat } else { flat.yx() }
    }

    /// Regular hexes, from a step before the centre of its first to a step beyond that of its last.
    /// `picture` is the background's, at `scale` times its size.
    fn cut(&self, background: &Background, picture: &RgbImage, scale: Vec2) -> RgbImage {
        let layout = HexLayout::new(self.grid.orientation.into());
        let first = Vec2::new(self.corner.col as f32, self.corner.row as f32);
        let (start, size) =
            ((first - 1.0) * self.steps(), (BLOCK_SIDE as f32 + 1.0) * self.steps());
        let (pixels, per_unit) =
            ((size * HEX_RADIUS).round(), Vec2::from(background.step) / self.steps());
        RgbImage::from_fn(pixels.x as u32, pixels.y as u32, |x, y| {
            let point = start + (Vec2::new(x as f32, y as f32) + 0.5) / pixels * size;
            let hex = layout.world_pos_to_hex(point);
            let Some(source) = self.sources.get(&hex) else { return BLANK };
            let on_map = point + layout.hex_to_world_pos(*source - hex);
            let at = (Vec2::from(background.origin) + on_map * per_unit) * scale;
            let pixel = picture.get_pixel_checked(at.x as u32, at.y as u32);
            pixel.filter(|_| at.min_element() >= 0.0).copied().unwrap_or(BLANK)
        })
    }
}

/// Makes one picture at a time, and keeps the last background at the size that blocks need.
#[derive(Default)]
pub(super) struct Cutter(Arc<Mutex<Option<Reduced>>>);

struct Reduced {
    of: (u64, Background),
    pixels: RgbImage,
    scale: Vec2,
}

impl Reduced {
    fn new(folder: &Folder, background: &Background, block: &Block) -> Option<Self> {
        let whole = folder.checked(&background.picture).ok()?.decode().ok()?;
        let size = Vec2::new(whole.width() as f32, whole.height() as f32);
        let wanted = (block.steps() * HEX_RADIUS / Vec2::from(background.step)).min(Vec2::ONE);
        let reduced = (size * wanted).ceil();
        let pixels = whole.thumbnail_exact(reduced.x as u32, reduced.y as u32).into_rgb8();
        Some(Self { of: Self::key(folder, background), pixels, scale: reduced / size })
    }

    fn key(folder: &Folder, background: &Background) -> (u64, Background) {
        (folder.key_of(&background.picture), background.clone())
    }
}

impl PictureJob {
    fn make(self, kept: &mut Option<Reduced>) -> Option<(ImageFormat, Vec<u8>)> {
        let mut file = Cursor::new(Vec::new());
        let format = match self {
            Self::Art(folder, name) => {
                folder
                    .checked(&name)
                    .ok()?
                    .for_token()
                    .ok()?
                    .write_to(&mut file, ImageFormat::Png)
                    .ok()?;
                ImageFormat::Png
            }
            Self::Ground(folder, background, block) => {
                let reduced = kept.take().filter(|it| it.of == Reduced::key(&folder, &background));
                let reduced =
                    kept.insert(reduced.or_else(|| Reduced::new(&folder, &background, &block))?);
                block
                    .cut(&background, &reduced.pixels, reduced.scale)
                    .write_to(&mut file, ImageFormat::Jpeg)
                    .ok()?;
                ImageFormat::Jpeg
            }
        };
        Some((format, file.into_inner()))
    }
}

pub(super) async fn art(
    State(shared): State<Arc<Shared>>,
    Path(image): Path<String>,
    headers: HeaderMap,
) -> Response {
    serve(&shared, &headers, Wanted::Art(image)).await
}

pub(super) async fn ground(
    State(shared): State<Arc<Shared>>,
    Path((picture, col, row)): Path<(String, i32, i32)>,
    headers: HeaderMap,
) -> Response {
    serve(&shared, &headers, Wanted::Ground(picture, Cell { col, row })).await
}

async fn serve(shared: &Shared, headers: &HeaderMap, wanted: Wanted) -> Response {
    let key =
        headers.get(header::AUTHORIZATION).and_then(|it| it.to_str().ok()?.strip_prefix("Bearer "));
    let Some(key) = key.map(String::from) else { return StatusCode::UNAUTHORIZED.into_response() };
    // Taken first, so that the game is asked about one picture at a time too.
    let mut kept = shared.cutter.0.clone().lock_owned().await;
    let Some(Some(job)) = shared.ask(|found| Request::Picture { key, wanted, found }).await else {
        return StatusCode::UNAUTHORIZED.into_response();
    };
    match tokio::task::spawn_blocking(move || job?.make(&mut kept)).await {
        Ok(Some((format, bytes))) => {
            ([(header::CONTENT_TYPE, format.to_mime_type())], bytes).into_response()
        }
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}
