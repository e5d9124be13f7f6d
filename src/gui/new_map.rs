//! Making a map. A large one takes seconds, and the window says so meanwhile.

use std::thread::{self, JoinHandle};

use bevy::prelude::{Resource, World};

use super::context::{UiContext, run};
use super::editor::Editor;
use super::notice::Notice;
use super::redraw::redraw;
use super::title::start_unsaved;
use crate::format::Scene;
use crate::game::{Blueprint, Hero};
use crate::launch::fresh_seed;
use crate::rules::map::wilderness::Wilderness;
use crate::sim::prelude::*;

/// A map of so many hexes is made with no wait to speak of.
const MAX_AT_ONCE: usize = 10_000;
/// A dialog takes a few frames to be laid out, to fade in and to reach the screen.
const FRAMES_TO_APPEAR: u8 = 5;

const USUAL_HEROES: usize = 4;

/// The dialog for a new map, while it is open.
#[derive(Resource)]
pub(crate) struct NewMap(pub(crate) Blueprint);

/// A large map that is being made.
#[derive(Resource)]
pub(crate) struct MapJob {
    pub(crate) grid: Grid,
    work: Work,
}

enum Work {
    /// A new scene needs nothing of the open game, so another thread makes it.
    Scene(JoinHandle<Result<Scene, String>>, Option<Wilderness>),
    /// Commands hold the window up, so they wait until it has said why.
    Commands { map: Ident, commands: Vec<AnyCommand>, frames_left: u8 },
}

impl MapJob {
    pub(crate) fn is_needed_for(grid: Grid) -> bool {
        usize::from(grid.width) * usize::from(grid.height) > MAX_AT_ONCE
    }

    /// Whether the window still answers, so that the job can be cancelled.
    pub(crate) fn is_in_background(&self) -> bool {
        matches!(self.work, Work::Scene(..))
    }
}

impl Default for NewMap {
    fn default() -> Self {
        Self(Blueprint {
            heroes: vec![Hero::default(); USUAL_HEROES],
            counts_supplies: true,
            ..Blueprint::wilderness(fresh_seed())
        })
    }
}

/// Leaves the game for a scene of one new map, to be edited.
pub(crate) fn create(world: &mut World, blueprint: Blueprint) {
    let (grid, wilderness) = (blueprint.grid, blueprint.wilderness);
    if MapJob::is_needed_for(grid) {
        let work = Work::Scene(thread::spawn(move || blueprint.scene()), wilderness);
        world.insert_resource(MapJob { grid, work });
    } else {
        edit_new_scene(world, blueprint.scene(), wilderness);
    }
}

/// Adds a map to the open game or makes one anew, as one step, and then shows it.
pub(crate) fn make_map(cx: &mut UiContext, map: Ident, grid: Grid, commands: Vec<AnyCommand>) {
    if MapJob::is_needed_for(grid) {
        let work = Work::Commands { map, commands, frames_left: FRAMES_TO_APPEAR };
        cx.open(MapJob { grid, work });
    } else {
        issue_for_map(cx, map, commands);
    }
}

pub(super) fn follow_job(world: &mut World) {
    let Some(MapJob { grid, work }) = world.remove_resource() else { return };
    redraw(world);
    let work = match work {
        Work::Scene(thread, wilderness) if thread.is_finished() => {
            let failed = |_| Err("the map could not be made".into());
            return edit_new_scene(world, thread.join().unwrap_or_else(failed), wilderness);
        }
        Work::Commands { map, commands, frames_left } => match frames_left.checked_sub(1) {
            Some(frames_left) => Work::Commands { map, commands, frames_left },
            None => return run(world, |cx: &mut UiContext| issue_for_map(cx, map, commands)),
        },
        unfinished => unfinished,
    };
    world.insert_resource(MapJob { grid, work });
}

fn issue_for_map(cx: &mut UiContext, map: Ident, commands: Vec<AnyCommand>) {
    let gesture = cx.session.new_gesture("new map");
    commands.into_iter().for_each(|command| cx.issue_in(gesture, command));
    cx.display.awaited_map = Some(map);
    cx.edit(|editor: &mut Editor| editor.is_on = true);
}

fn edit_new_scene(world: &mut World, scene: Result<Scene, String>, wilderness: Option<Wilderness>) {
    match scene {
        Ok(scene) => {
            start_unsaved(world, scene);
            let editor = &mut *world.resource_mut::<Editor>();
            (editor.is_on, editor.wilderness) = (true, wilderness);
        }
        Err(why) => world.insert_resource(Notice::warning(why)),
    }
}
