//! Opening a game in the window, and leaving it for another.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::commands::Transcript;
use super::context::{UiContext, run};
use super::editor::Editor;
use super::map::MapDisplay;
use super::notice::Notice;
use super::play::FogBrush;
use super::play::walk::Walking;
use super::selection::Selection;
use super::tools::Tools;
use super::view;
use super::view::Guide;
use crate::format::disk::backup_of;
use crate::format::{Problems, Scene};
use crate::game::{Campaign, SavedGame};
use crate::launch::Opening;
use crate::session::Session;

/// The scene or save that the game came from.
#[derive(Resource, Default)]
pub(crate) struct GameSource {
    pub(crate) problems: Problems,
    pub(crate) file: Option<PathBuf>,
    /// The backup of a file that did not open.
    pub(crate) backup: Option<PathBuf>,
    is_save: bool,
    /// The name that `--as` gave.
    seat: Option<String>,
    pub(crate) seed: u64,
}

/// The window is about to open another game.
#[derive(Event)]
pub(crate) struct GameLeft;

/// Adds a resource that starts afresh with each game.
pub(crate) fn reset_with_game<R: Resource + Default>(app: &mut App) {
    app.init_resource::<R>();
    app.add_observer(|_: On<GameLeft>, mut commands: Commands| {
        commands.insert_resource(R::default())
    });
}

pub(crate) fn close_with_game<R: Resource>(app: &mut App) {
    app.add_observer(|_: On<GameLeft>, mut commands: Commands| commands.remove_resource::<R>());
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((reset_with_game::<Selection>, reset_with_game::<Guide>));
    app.add_plugins((reset_with_game::<Editor>, reset_with_game::<Transcript>));
    app.add_plugins((reset_with_game::<Walking>, reset_with_game::<FogBrush>));
    app.add_plugins(close_with_game::<Notice>);
}

/// The backup of a file, if there is one and it opens.
pub(crate) fn whole_backup(path: &Path) -> Option<SavedGame> {
    SavedGame::at(backup_of(path)?).filter(|backup| Scene::open(&backup.path).is_ok())
}

pub(crate) fn open(world: &mut World, Opening { file, scene, seat, seed, echo }: Opening) {
    let mut source = GameSource { file, seat: seat.clone(), seed, ..default() };
    let started = scene.and_then(|scene| {
        Session::scope(world, |session, world| session.start(world, &scene, seed, seat))
            .map(|()| scene)
    });
    world.resource_mut::<Session>().echoes = echo;
    run(world, |cx: &mut UiContext, guide: &mut Guide| {
        let seat = cx.session.seat().clone();
        cx.display.reset();
        *cx.tools = Tools::reopening(&cx.preferences().layout.tools, &seat);
        match started {
            Err(problems) => {
                let backup = source.file.as_deref().and_then(whole_backup);
                (source.problems, source.backup) = (problems, backup.map(|it| it.path));
            }
            Ok(scene) => {
                // Warnings name tokens that a player may not have met.
                if seat.is_gm() {
                    source.problems = scene.warnings().clone();
                }
                (source.is_save, cx.display.folder) = (scene.is_save(), scene.folder);
                cx.view_as(seat);
            }
        }
        view::refresh(cx, guide);
    });
    world.insert_resource(source);
}

/// Leaves the game for another. `--as` goes on holding, if the other has such a seat.
pub(crate) fn switch_to(world: &mut World, file: PathBuf, scene: Result<Scene, Problems>) {
    let source = world.resource::<GameSource>();
    let is_retry = source.problems.has_errors();
    let seed = if is_retry { source.seed } else { rand::random() };
    let has_seat = |name: &String| {
        let tokens = scene.iter().flat_map(|scene| &scene.state.tokens);
        let mut names = tokens.flat_map(|it| it.side.owner.iter().chain([&it.token.name]));
        is_retry || names.any(|own| own.is(name))
    };
    let seat = source.seat.clone().filter(has_seat);
    reopen(world, Some(file), scene, seat, seed);
}

/// Leaves the game for a new one, whose seat holds for that game alone.
pub(crate) fn start(world: &mut World, scene: Scene, seat: Option<String>, seed: u64) {
    reopen(world, None, Ok(scene), seat, seed);
    world.resource_mut::<GameSource>().seat = None;
}

fn reopen(
    world: &mut World,
    file: Option<PathBuf>,
    scene: Result<Scene, Problems>,
    seat: Option<String>,
    seed: u64,
) {
    let origin = world.resource::<Campaign>().origin.as_ref();
    let is_reload = file.as_deref().zip(origin).is_some_and(|(file, origin)| origin.is_at(file));
    let (was_editing, echo) =
        (world.resource::<Editor>().is_on, world.resource::<Session>().echoes);
    let MapDisplay { map, camera, .. } = world.resource();
    let shown = (*map, camera.clone());
    Session::scope(world, Session::close);
    world.trigger(GameLeft);
    world.flush();
    open(world, Opening { file, scene, seat, seed, echo });
    if is_reload && world.resource::<Session>().seat().is_gm() {
        world.resource_mut::<Editor>().is_on = was_editing;
        let display = &mut *world.resource_mut::<MapDisplay>();
        (display.map, display.camera) = shown;
    }
    note_opened(world);
}

/// Puts the file that the game came from on the list of recent ones.
pub(crate) fn note_opened(world: &mut World) {
    let source = world.resource::<GameSource>();
    match source.file.clone().filter(|_| source.is_save) {
        Some(save) => Session::scope(world, |session, world| session.saves.opened(world, &save)),
        None => world.resource::<Session>().saves.list_scene(world),
    }
}
