//! Bringing other tools' files into the window: what has been chosen, and what is done with it.

mod meanings;
mod reading;

use std::path::PathBuf;

use bevy::{prelude::*, window::FileDragAndDrop};
pub(crate) use reading::{Preview, Reading, Request, Target, Unknowns};

use super::{
    WindowState,
    files::{FileAction, GAME_ENDINGS, Purpose, ends_in},
    pictures::Destination,
    state,
};
use crate::{
    format::{
        Picture,
        import::{Source, Staging},
    },
    rules::MapId,
    sim::{command::Command, maps::Maps},
};

/// The import dialog, while it is open.
pub(crate) struct Importer {
    pub(crate) request: Request,
    /// The GM has a game open that can be added to.
    pub(crate) can_add: bool,
    /// Until the user has said where the import goes, a map makes a new scene.
    pub(crate) has_chosen_target: bool,
    /// For a new scene, if not that of its map.
    pub(crate) name: String,
    /// The file whose preview shows.
    pub(crate) shown: usize,
    /// The latest that has been read, which may be of an earlier request.
    pub(crate) preview: Option<Preview>,
    pub(crate) reading: Option<Reading>,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>();
    app.add_systems(Update, (take_dropped, keep_reading).chain().before(state::update));
}

fn take_dropped(mut drops: MessageReader<FileDragAndDrop>, mut state: ResMut<WindowState>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            state.take_file(path_buf.clone());
        }
    }
}

fn keep_reading(world: &mut World) {
    world.resource_scope(|world, mut state: Mut<WindowState>| {
        let is_busy = state.dialogs.import.as_mut().is_some_and(|it| it.keep_reading(world));
        state.wants_frames |= is_busy;
    });
}

impl Importer {
    /// Whether the preview is of what is asked for now.
    pub(crate) fn is_current(&self) -> bool {
        self.preview.as_ref().is_some_and(|preview| preview.request == self.request)
    }

    /// Says whether there is work under way, or a result that has yet to be drawn.
    fn keep_reading(&mut self, world: &World) -> bool {
        let was_reading = self.reading.is_some();
        if let Some(reading) = self.reading.take_if(|reading| reading.is_done()) {
            let preview = reading.finish(self.preview.take());
            if self.can_add && !self.has_chosen_target {
                let has_map = preview.batch.map_title().is_some();
                self.request.target = if has_map { Target::New } else { Target::Open };
            }
            self.preview = Some(preview);
        }
        if self.reading.is_none() && !self.is_current() {
            self.reading = Some(Reading::begin(self.request.clone(), world));
        }
        was_reading || self.reading.is_some()
    }
}

impl WindowState {
    /// Opens the dialog, if it is not open.
    pub(crate) fn open_import(&mut self) -> &mut Importer {
        let is_playing = self.title.as_ref().is_none_or(|title| title.can_resume);
        let can_add = is_playing && self.is_gm() && !self.source.problems.has_errors();
        self.interrupt_play();
        self.dialogs.import.get_or_insert_with(|| {
            let target = if can_add { Target::Open } else { Target::New };
            Box::new(Importer {
                request: Request { sources: Vec::new(), target, staging: Staging::default() },
                can_add,
                has_chosen_target: false,
                name: String::new(),
                shown: 0,
                preview: None,
                reading: None,
            })
        })
    }

    /// Does what suits a file that was dropped on the window, or chosen in the import dialog.
    pub(crate) fn take_file(&mut self, path: PathBuf) {
        if ends_in(&path, &GAME_ENDINGS) {
            return self.request(FileAction::Open(path));
        }
        if ends_in(&path, &Picture::ENDINGS) || Picture::is_in(&path) {
            // It has a dialog of its own.
            self.dialogs.import.take_if(|importer| importer.request.sources.is_empty());
            return self.open_picture(Destination::NewScene, &path);
        }
        let importer = self.open_import();
        let sources = &mut importer.request.sources;
        importer.shown = sources.iter().position(|it| it.path == path).unwrap_or_else(|| {
            sources.push(Source { path, ..default() });
            sources.len() - 1
        });
        self.dialogs.picker.take_if(|picker| matches!(picker.purpose, Purpose::Import));
    }

    /// Carries the import out, as a new game or as one step of the open one.
    pub(crate) fn finish_import(&mut self, world: &mut World) {
        let Some(importer) = self.dialogs.import.take_if(|it| it.is_current()) else { return };
        let Some(Preview { outcome: Ok((mut scene, piece)), request, .. }) = importer.preview
        else {
            return;
        };
        if request.target != Target::Open {
            if !importer.name.trim().is_empty() {
                importer.name.trim().clone_into(&mut scene.name);
            }
            self.start_unsaved(world, scene);
            return self.inform("click a hex to plot the party's route, and then press Go");
        }
        let names = request.sources.iter().filter_map(|source| source.path.file_name());
        let names = names.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join(", ");
        let maps = world.resource::<Maps>().0.len();
        match self.apply_now(world, &Command::new("define").with(&names).with(piece), None) {
            Ok(_) => self.inform(format!("imported {names}")),
            Err(refusal) => self.warn(refusal),
        }
        self.title = None;
        if world.resource::<Maps>().0.len() > maps {
            self.display.map = MapId(maps as u16);
        }
    }
}
