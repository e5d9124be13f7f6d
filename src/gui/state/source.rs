//! Opening a game in the window, and leaving it for another.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    format::{Problems, Scene},
    game::{self, Campaign, Viewer},
    gui::{WindowState, files::whole_backup},
    launch::{Opening, fresh_seed},
};

/// The scene or save that the game came from.
#[derive(Default)]
pub(crate) struct Source {
    pub(crate) title: String,
    pub(crate) problems: Problems,
    pub(crate) file: Option<PathBuf>,
    /// The backup of a file that did not open.
    pub(crate) backup: Option<PathBuf>,
    pub(super) is_save: bool,
    /// The name that `--as` gave.
    pub(super) seat: Option<String>,
    pub(super) seed: u64,
    /// Each command is printed, as `--echo` asks.
    pub(super) echoes: bool,
}

impl Source {
    /// The file, if it is a save.
    pub(crate) fn save(&self) -> Option<&Path> {
        self.file.as_deref().filter(|_| self.is_save)
    }
}

impl WindowState {
    pub(crate) fn open(
        world: &mut World,
        Opening { file, scene, seat, seed, echo }: Opening,
    ) -> Self {
        let mut state = Self {
            source: Source { file, seat, seed, echoes: echo, ..default() },
            wants_frames: true,
            ..default()
        };
        let opened = scene.and_then(|scene| {
            game::start(world, &scene, seed)?;
            // A player's save opens in the player's seat, so that it gives nothing away.
            let mut campaign = world.resource_mut::<Campaign>();
            let name = state.source.seat.clone().or(campaign.seat.take());
            let seat = name.as_ref().map_or(Ok(Viewer::Gm), |name| Viewer::named(world, name));
            world.resource_mut::<Campaign>().seat = name.filter(|_| seat != Ok(Viewer::Gm));
            state.source.is_save = scene.is_save();
            Ok((seat.map_err(|why| Problems::of_file("--as", why))?, scene))
        });
        match opened {
            Err(problems) => {
                let backup = state.source.file.as_deref().and_then(whole_backup);
                (state.source.problems, state.source.backup) = (problems, backup.map(|it| it.path));
            }
            Ok((seat, scene)) => {
                // Warnings and hints name tokens that a player may not have met.
                if seat == Viewer::Gm {
                    state.source.problems = scene.warnings().clone();
                }
                state.guide.hints = scene.hints;
                state.guide.hints.retain(|hint| hint.for_players || seat == Viewer::Gm);
                (state.source.title, state.display.folder) = (scene.name, scene.folder);
                state.seat = seat.clone();
                state.view_as(world, seat);
            }
        }
        state.refresh_view(world);
        state
    }

    /// Leaves the game for another. `--as` goes on holding, if the other has such a seat.
    pub(crate) fn switch_to(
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
        self.reopen(
            world,
            Opening { file: Some(file), scene, seat, seed, echo: self.source.echoes },
        );
    }

    /// Leaves the game for a new one, whose seat holds for that game alone.
    pub(crate) fn start(
        &mut self,
        world: &mut World,
        scene: Scene,
        seat: Option<String>,
        seed: u64,
    ) {
        self.reopen(
            world,
            Opening { file: None, scene: Ok(scene), seat, seed, echo: self.source.echoes },
        );
        self.source.seat = None;
    }

    /// Leaves the game for a scene that is in no file yet.
    pub(crate) fn start_unsaved(&mut self, world: &mut World, scene: Scene) {
        self.start(world, scene, None, fresh_seed());
        world.resource_mut::<Campaign>().saved = None;
    }

    fn reopen(&mut self, world: &mut World, opening: Opening) {
        self.files.keeper.close(world).ok();
        let is_reload = opening.file.as_deref().is_some_and(|it| Self::is_scene_file(world, it));
        let old = std::mem::replace(self, Self::open(world, opening));
        (self.preferences, self.players_screen) = (old.preferences, old.players_screen);
        (self.files.keeper, self.files.last_folder) = (old.files.keeper, old.files.last_folder);
        self.display.count_on_from(&old.display);
        self.restore_tools();
        if is_reload && self.is_gm() {
            self.editor.is_on = old.editor.is_on;
            (self.display.map, self.display.camera) = (old.display.map, old.display.camera);
        }
        self.note_opened(world);
    }

    /// Forgets what belonged to the last game, once the command `load` has brought another.
    pub(super) fn follow_load(&mut self, world: &World) {
        let Campaign { name, folder, .. } = world.resource::<Campaign>().clone();
        (self.source.title, self.display.folder, self.guide.hints) = (name, folder, Vec::new());
        (self.selected, self.tools.why) = default();
        self.display.start_over();
        self.view_as(world, self.seat.clone());
    }
}
