//! The backgrounds that are on the graphics adapter, and those that a thread is still decoding.

use std::{
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
};

use bevy::{platform::cell::SyncCell, prelude::*, render::renderer::RenderDevice};
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};

use super::decoding::prepare;
use crate::{format::Folder, gui::WindowState};

/// A larger picture is halved. At this size it takes up to 360 MB on the adapter.
const LONGEST_SIDE: u32 = 8_192;
/// So many that are not in use are kept, for a party that goes in and out of a site.
const MOST_SPARE: usize = 1;

/// The latest to be wanted is last.
#[derive(Resource, Default)]
pub(crate) struct Backgrounds(Vec<Entry>);

struct Entry {
    key: u64,
    stage: Stage,
}

enum Stage {
    Loading(Loading, SyncCell<Receiver<News>>),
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

enum News {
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

    fn want(&mut self, folder: &Folder, name: &str, longest_side: u32) {
        let key = folder.key_of(name);
        let known = self.0.iter().position(|entry| entry.key == key).map(|at| self.0.remove(at));
        self.0.push(known.unwrap_or_else(|| {
            let (folder, name, (send, news)) = (folder.clone(), name.to_owned(), mpsc::channel());
            thread::spawn(move || {
                let report = |doing, done| drop(send.send(News::Progress(Loading { doing, done })));
                send.send(News::Done(prepare(&folder, &name, longest_side, report))).ok();
            });
            let start = Loading { doing: "Reading the picture", done: 0.0 };
            Entry { key, stage: Stage::Loading(start, SyncCell::new(news)) }
        }));
    }
}

pub(super) fn update(
    (mut backgrounds, mut state): (ResMut<Backgrounds>, ResMut<WindowState>),
    (mut images, mut textures): (ResMut<Assets<Image>>, ResMut<EguiUserTextures>),
    device: Res<RenderDevice>,
    mut reset_count: Local<u64>,
) {
    // Another scene, or the same one reloaded, may have mended its picture.
    if std::mem::replace(&mut *reset_count, state.display.reset_count) != state.display.reset_count
    {
        backgrounds.0.retain(|entry| !matches!(entry.stage, Stage::Failed(_)));
    }
    let (screen, print) = (state.players_screen.as_ref(), state.pictures.print.as_ref());
    let displays =
        [Some(&state.display), screen.map(|it| &it.display), print.map(|it| &it.display)];
    let shown = displays
        .into_iter()
        .flatten()
        .filter_map(|it| Some((&it.folder, it.view.background.as_ref()?)));
    let wanted =
        shown.chain(state.dialogs.alignment.as_ref().map(|it| (&it.folder, &it.background)));
    let (longest_side, mut kept) = (device.limits().max_texture_dimension_2d, MOST_SPARE);
    for (folder, background) in wanted {
        backgrounds.want(folder, &background.picture, longest_side.min(LONGEST_SIDE));
        kept += 1;
    }
    let surplus = backgrounds.0.len().saturating_sub(kept);
    backgrounds.0.drain(..surplus);

    for Entry { stage, .. } in &mut backgrounds.0 {
        let Stage::Loading(loading, news) = stage else { continue };
        state.wants_frames = true;
        let outcome = match news.get().try_recv() {
            Err(TryRecvError::Empty) => continue,
            Ok(News::Progress(progress)) => {
                *loading = progress;
                continue;
            }
            Ok(News::Done(outcome)) => outcome,
            Err(TryRecvError::Disconnected) => Err("the picture is damaged".into()),
        };
        *stage = match outcome {
            Ok((image, size)) => {
                let image = images.add(*image);
                let texture = textures.add_image(EguiTextureHandle::Weak(image.id()));
                Stage::Ready(LoadedPicture {
                    image,
                    texture,
                    size: size.map(|side| side as f32).into(),
                })
            }
            Err(why) => Stage::Failed(why),
        };
    }
}
