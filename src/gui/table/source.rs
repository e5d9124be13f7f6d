//! Opening a game at the table, and leaving it for another.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::Table;
use crate::{
    format::{Folder, Hint, Problems, Scene},
    game::{self, Campaign, Viewer},
    launch::{Opening, fresh_seed},
};

/// The scene or save that the game came from.
#[derive(Default)]
pub(in crate::gui) struct Source {
    pub(in crate::gui) title: String,
    pub(in crate::gui) folder: Folder,
    pub(in crate::gui) hints: Vec<Hint>,
    pub(in crate::gui) hints_read: usize,
    pub(in crate::gui) problems: Problems,
    pub(in crate::gui) wants_reload: bool,
    pub(in crate::gui) file: Option<PathBuf>,
    /// The backup of a file that did not open.
    pub(in crate::gui) backup: Option<PathBuf>,
    pub(super) is_save: bool,
    pub(super) seat: Option<String>,
    pub(super) seed: u64,
    pub(super) echo: bool,
}

impl Source {
    /// The file, if it is a save.
    pub(in crate::gui) fn save(&self) -> Option<&Path> {
        self.file.as_deref().filter(|_| self.is_save)
    }
}

impl Table {
    pub(in crate::gui) fn open(
        world: &mut World,
        Opening { file, scene, seat, seed, echo }: Opening,
    ) -> Self {
        let mut table = Self {
            source: Source { file, seat, seed, echo, ..default() },
            is_stirred: true,
            ..default()
        };
        let opened = scene.and_then(|scene| {
            game::start(world, &scene, seed);
            // A player's save opens in the player's seat, so that it gives nothing away.
            let mut campaign = world.resource_mut::<Campaign>();
            let name = table.source.seat.clone().or(campaign.seat.take());
            let seat = name.as_ref().map_or(Ok(Viewer::Gm), |name| Viewer::named(world, name));
            world.resource_mut::<Campaign>().seat = name.filter(|_| seat != Ok(Viewer::Gm));
            table.source.is_save = scene.is_save();
            Ok((seat.map_err(|why| Problems::of_file("--as", why))?, scene))
        });
        match opened {
            Err(problems) => {
                let backup = table.source.file.as_deref().and_then(crate::gui::files::whole_backup);
                (table.source.problems, table.source.backup) = (problems, backup.map(|it| it.path));
            }
            Ok((seat, scene)) => {
                // Warnings and hints name tokens that a player may not have met.
                if seat == Viewer::Gm {
                    table.source.problems = scene.warnings().clone();
                }
                table.source.hints = scene.hints;
                table.source.hints.retain(|hint| hint.for_players || seat == Viewer::Gm);
                (table.source.title, table.source.folder) = (scene.name, scene.folder);
                table.seat = seat.clone();
                table.view_as(world, seat);
            }
        }
        table.refresh_view(world);
        table
    }

    /// Leaves the game for another. `--as` goes on holding, if the other has such a seat.
    pub(in crate::gui) fn switch_to(
        &mut self,
        world: &mut World,
        file: PathBuf,
        scene: Result<Scene, Problems>,
    ) {
        let is_retry = self.source.problems.has_errors();
        let seed = if is_retry { self.source.seed } else { rand::random() };
        let has_seat = |name: &String| {
            let tokens = scene.iter().flat_map(|scene| &scene.state.tokens);
            let mut names = tokens.flat_map(|it| it.side.owner.iter().chain([&it.token.name]));
            is_retry || names.any(|own| *own == name.as_str().into())
        };
        let seat = self.source.seat.take().filter(has_seat);
        self.reopen(world, Opening { file: Some(file), scene, seat, seed, echo: self.source.echo });
    }

    /// Leaves the game for a new one, whose seat holds for that game alone.
    pub(in crate::gui) fn start(
        &mut self,
        world: &mut World,
        scene: Scene,
        seat: Option<String>,
        seed: u64,
    ) {
        self.reopen(
            world,
            Opening { file: None, scene: Ok(scene), seat, seed, echo: self.source.echo },
        );
        self.source.seat = None;
    }

    /// Leaves the game for a scene that is in no file yet.
    pub(in crate::gui) fn start_unsaved(&mut self, world: &mut World, scene: Scene) {
        self.start(world, scene, None, fresh_seed());
        world.resource_mut::<Campaign>().saved = None;
    }

    fn reopen(&mut self, world: &mut World, opening: Opening) {
        self.files.keeper.close(world).ok();
        let is_reload = opening.file.as_deref().is_some_and(|it| Self::is_scene_file(world, it));
        let place =
            is_reload.then(|| (self.editor.is_on, self.map, std::mem::take(&mut self.lens)));
        let keeper = std::mem::take(&mut self.files.keeper);
        let (preferences, screen) = (std::mem::take(&mut self.preferences), self.screen.take());
        let (view_count, cut_count) = (self.view_count + 1, self.cut_count + 1);
        *self = Self { view_count, cut_count, preferences, screen, ..Self::open(world, opening) };
        self.restore_tools();
        if let Some((is_editing, map, lens)) = place.filter(|_| self.is_gm()) {
            (self.editor.is_on, self.map, self.lens) = (is_editing, map, lens);
        }
        self.files.keeper = keeper;
        self.note_opened(world);
    }

    /// Forgets what belonged to the last game, once the command `load` has brought another.
    pub(super) fn follow_load(&mut self, world: &World) {
        let Campaign { name, folder, .. } = world.resource::<Campaign>().clone();
        (self.source.title, self.source.folder, self.source.hints) = (name, folder, Vec::new());
        (self.built_for, self.selected, self.stroll, self.why) = default();
        self.view_as(world, self.seat.clone());
    }
}
