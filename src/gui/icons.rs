//! Turns an `img` into something to draw: an icon of the Phosphor font, or a picture file.

use std::panic::{AssertUnwindSafe, catch_unwind};

use std::sync::atomic::{AtomicUsize, Ordering};

use bevy::prelude::*;
use bevy::tasks::{IoTaskPool, TaskPool};
use bevy_egui::egui::epaint::RectShape;
use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, TextureHandle, Vec2, pos2,
};

use super::theme;
use crate::format::{Folder, is_picture};
pub(crate) use crate::serve::page::glyph;

/// The icon for an `img` in running text, or a plain one.
pub(crate) fn inline(img: Option<&str>) -> &'static str {
    img.and_then(glyph).unwrap_or(egui_phosphor::regular::SPARKLE)
}

/// What to draw in a disc.
pub(crate) struct Emblem<'a> {
    pub(crate) img: Option<&'a str>,
    /// Its initial is drawn when there is no `img`, or none that can be found.
    pub(crate) name: &'a str,
    pub(crate) folder: &'a Folder,
}

impl Emblem<'_> {
    /// An icon is solid.
    pub(crate) fn paint(&self, painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
        self.paint_in(theme::solid_icons, painter, centre, radius, colour);
    }

    /// An icon is drawn in lines, as many solid ones are blobs at a small size.
    pub(crate) fn outline(&self, painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
        self.paint_in(FontId::proportional, painter, centre, radius, colour);
    }

    fn paint_in(
        &self,
        font: fn(f32) -> FontId,
        painter: &Painter,
        centre: Pos2,
        radius: f32,
        colour: Color32,
    ) {
        let file = self.img.filter(|img| is_picture(img));
        if let Some(texture) = file.and_then(|img| picture(painter.ctx(), self.folder, img)) {
            let disc = Rect::from_center_size(centre, Vec2::splat(radius * 2.0));
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            let shape = RectShape::filled(disc, radius, Color32::from_white_alpha(colour.a()));
            painter.add(shape.with_texture(texture.id(), whole));
        } else {
            let initial = || self.name.chars().take(1).flat_map(char::to_uppercase).collect();
            let text = self.img.and_then(glyph).map_or_else(initial, str::to_owned);
            let font = font((radius * 1.35).round().max(4.0));
            painter.text(centre, Align2::CENTER_CENTER, text, font, colour);
        }
    }
}

/// How many pictures other threads have in hand.
static DECODING: AtomicUsize = AtomicUsize::new(0);

/// Whether a frame drawn now may lack a picture that a later one will have.
pub(crate) fn are_decoding() -> bool {
    DECODING.load(Ordering::Acquire) > 0
}

/// Reads each picture once, on another thread. One that cannot be read stays None.
fn picture(ctx: &egui::Context, folder: &Folder, name: &str) -> Option<TextureHandle> {
    let id = egui::Id::new(("picture", folder.key_of(name)));
    ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        ctx.data_mut(|data| data.insert_temp(id, None::<TextureHandle>));
        DECODING.fetch_add(1, Ordering::AcqRel);
        let (ctx, folder, name) = (ctx.clone(), folder.clone(), name.to_owned());
        let work = async move {
            let image =
                catch_unwind(AssertUnwindSafe(|| token_picture(&folder, &name))).ok().flatten();
            let texture = image.map(|it| ctx.load_texture(name, it, egui::TextureOptions::LINEAR));
            ctx.data_mut(|data| data.insert_temp(id, texture));
            ctx.request_repaint();
            DECODING.fetch_sub(1, Ordering::AcqRel);
        };
        IoTaskPool::get_or_init(TaskPool::new).spawn(work).detach();
        None
    })
}

fn token_picture(folder: &Folder, name: &str) -> Option<ColorImage> {
    let pixels = folder.checked(name).ok()?.for_token().ok()?;
    Some(ColorImage::from_rgba_unmultiplied([pixels.width() as usize; 2], &pixels))
}
