//! The backgrounds that are on the graphics adapter, and those that a thread is still decoding.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageSampler, ImageSamplerDescriptor};
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};
use image::DynamicImage;

use crate::format::Folder;

use crate::rules::map::background::Background;

/// A larger picture is halved. At this size it takes up to 360 MB on the adapter.
const LONGEST_SIDE: u32 = 8_192;
/// So many that are not in use are kept, for a party that goes in and out of a site.
const MAX_SPARE: usize = 1;

/// The latest to be wanted is last.
#[derive(Resource, Default)]
pub(crate) struct Backgrounds(Vec<LoadedBackground>);

struct LoadedBackground {
    key: u64,
    stage: Stage,
}

enum Stage {
    Loading(Loading, SyncCell<Receiver<DecodeEvent>>),
    Ready(LoadedPicture),
    Failed(String),
}

/// How far a picture has got.
#[derive(Clone, Copy)]
pub(crate) struct Loading {
    pub(crate) doing: &'static str,
    /// From 0 to 1.
    pub(crate) done: f32,
}

pub(crate) struct LoadedPicture {
    pub(crate) image: Handle<Image>,
    pub(crate) texture: egui::TextureId,
    /// In the file's pixels, even if the image has fewer.
    pub(crate) size: egui::Vec2,
}

enum DecodeEvent {
    Progress(Loading),
    Done(Result<(Box<Image>, [u32; 2]), String>),
}

impl Backgrounds {
    fn stage(&self, folder: &Folder, name: &str) -> Option<&Stage> {
        let key = folder.key_of(name);
        self.0.iter().find(|entry| entry.key == key).map(|entry| &entry.stage)
    }

    pub(crate) fn loaded(&self, folder: &Folder, name: &str) -> Option<&LoadedPicture> {
        if let Stage::Ready(loaded) = self.stage(folder, name)? { Some(loaded) } else { None }
    }

    pub(crate) fn fault(&self, folder: &Folder, name: &str) -> Option<&str> {
        if let Stage::Failed(why) = self.stage(folder, name)? { Some(why) } else { None }
    }

    /// The progress of a picture that is not there yet, if there is one.
    pub(crate) fn loading(&self) -> Option<Loading> {
        self.0.iter().rev().find_map(|entry| match entry.stage {
            Stage::Loading(loading, _) => Some(loading),
            _ => None,
        })
    }

    /// Has the pictures that failed tried again.
    pub(crate) fn forget_faults(&mut self) {
        self.0.retain(|entry| !matches!(entry.stage, Stage::Failed(_)));
    }

    fn want(&mut self, folder: &Folder, name: &str, longest_side: u32) {
        let key = folder.key_of(name);
        let known = self.0.iter().position(|entry| entry.key == key).map(|at| self.0.remove(at));
        self.0.push(known.unwrap_or_else(|| {
            let (folder, name, (send, news)) = (folder.clone(), name.to_owned(), mpsc::channel());
            thread::spawn(move || {
                let report =
                    |doing, done| drop(send.send(DecodeEvent::Progress(Loading { doing, done })));
                send.send(DecodeEvent::Done(prepare(&folder, &name, longest_side, report))).ok();
            });
            let start = Loading { doing: "Reading the picture", done: 0.0 };
            LoadedBackground { key, stage: Stage::Loading(start, SyncCell::new(news)) }
        }));
    }
}

pub(crate) type PictureStores<'w> =
    (ResMut<'w, Assets<Image>>, ResMut<'w, EguiUserTextures>, Res<'w, RenderDevice>);

/// Keeps the pictures that are `wanted`. Says whether any is still on its way.
pub(crate) fn keep<'a>(
    backgrounds: &mut Backgrounds,
    wanted: impl Iterator<Item = (&'a Folder, &'a Background)>,
    (images, textures, device): &mut PictureStores,
) -> bool {
    let (longest_side, mut kept) = (device.limits().max_texture_dimension_2d, MAX_SPARE);
    for (folder, background) in wanted {
        backgrounds.want(folder, &background.picture, longest_side.min(LONGEST_SIDE));
        kept += 1;
    }
    let surplus = backgrounds.0.len().saturating_sub(kept);
    backgrounds.0.drain(..surplus);
    let mut is_loading = false;

    for LoadedBackground { stage, .. } in &mut backgrounds.0 {
        let Stage::Loading(loading, news) = stage else { continue };
        is_loading = true;
        let outcome = match news.get().try_recv() {
            Err(TryRecvError::Empty) => continue,
            Ok(DecodeEvent::Progress(progress)) => {
                *loading = progress;
                continue;
            }
            Ok(DecodeEvent::Done(outcome)) => outcome,
            Err(TryRecvError::Disconnected) => Err("the picture is damaged".into()),
        };
        *stage = match outcome {
            Ok((image, size)) => {
                let image = images.add(*image);
                let texture = textures.add_image(EguiTextureHandle::Weak(image.id()));
                let size = size.map(|side| side as f32).into();
                Stage::Ready(LoadedPicture { image, texture, size })
            }
            Err(why) => Stage::Failed(why),
        };
    }
    is_loading
}

/// Decodes a picture and halves it down to one pixel, without which it would shimmer from afar.
pub(crate) fn prepare(
    folder: &Folder,
    name: &str,
    longest_side: u32,
    report: impl Fn(&'static str, f32),
) -> Result<(Box<Image>, [u32; 2]), String> {
    let picture = folder.checked(name)?;
    report("Decoding the picture", 0.1);
    let decoded = picture.decode().map_err(|why| format!("\"{name}\": {why}"))?;
    report("Preparing it for zooming", 0.6);
    let halved =
        |it: &DynamicImage| it.thumbnail_exact((it.width() / 2).max(1), (it.height() / 2).max(1));
    let mut level = decoded;
    while level.width().max(level.height()) > longest_side {
        level = halved(&level);
    }
    let (width, height) = (level.width(), level.height());
    let (mut pixels, levels) = (Vec::new(), width.max(height).ilog2() + 1);
    for number in 0..levels {
        let next = halved(&level);
        let whole = std::mem::replace(&mut level, next).into_rgba8().into_raw();
        if number == 0 {
            pixels = whole;
            pixels.reserve_exact(pixels.len() / 3);
            report("Preparing it for zooming", 0.9);
        } else {
            pixels.extend_from_slice(&whole);
        }
    }
    let mut image = Image::new_uninit(
        Extent3d { width, height, depth_or_array_layers: 1 },
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    (image.data, image.texture_descriptor.mip_level_count) = (Some(pixels), levels);
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor::linear());
    Ok((Box::new(image), picture.size))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::format::Picture;

    fn folder_with(bytes: Vec<u8>) -> (Folder, String) {
        let folder = Folder::default();
        let name = folder.adopt(&Picture::read(bytes.into()).unwrap(), "map.png".as_ref());
        (folder, name)
    }

    fn png(width: u32, height: u32) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        DynamicImage::new_luma8(width, height)
            .write_to(&mut bytes, image::ImageFormat::Png)
            .unwrap();
        bytes.into_inner()
    }

    #[test]
    fn a_picture_is_halved_to_fit_the_adapter_and_has_every_smaller_size() {
        let (folder, name) = folder_with(png(101, 13));
        let (image, size) = prepare(&folder, &name, 64, |_, _| ()).unwrap();
        assert_eq!((size, image.size().to_array()), ([101, 13], [50, 6]));
        assert_eq!(image.texture_descriptor.mip_level_count, 6);
        assert_eq!(image.data.unwrap().len(), 4 * (50 * 6 + 25 * 3 + 12 + 6 + 3 + 1));
    }

    #[test]
    fn a_picture_that_is_cut_short_is_called_damaged() {
        let (folder, name) = folder_with(png(300, 300)[..60].to_vec());
        let why = prepare(&folder, &name, 64, |_, _| ()).map(drop).unwrap_err();
        assert!(why.contains(&name) && why.contains("damaged"), "{why}");
    }
}
