//! Making a map. A large one takes seconds, and the window says so meanwhile.

use std::thread::{self, JoinHandle};

use bevy::prelude::World;

use crate::{
    format::Scene, game::Blueprint, gui::WindowState, launch::fresh_seed, rules::hex::Grid,
    sim::command::Command,
};

/// A map of so many hexes is made with no wait to speak of.
const MOST_AT_ONCE: usize = 10_000;
/// A dialog takes a few frames to be laid out, to fade in and to reach the screen.
const FRAMES_TO_APPEAR: u8 = 5;

/// A large map that is being made.
pub(crate) struct MapJob {
    pub(crate) grid: Grid,
    work: Work,
}

enum Work {
    /// A new scene needs nothing of the open game, so another thread makes it.
    Scene(JoinHandle<Result<Scene, String>>),
    /// Commands hold the window up, so they wait until it has said why.
    Commands { map: String, commands: Vec<Command>, frames_left: u8 },
}

impl MapJob {
    pub(crate) fn is_needed_for(grid: Grid) -> bool {
        usize::from(grid.width) * usize::from(grid.height) > MOST_AT_ONCE
    }

    /// Whether the window still answers, so that the job can be cancelled.
    pub(crate) fn is_in_background(&self) -> bool {
        matches!(self.work, Work::Scene(_))
    }
}

impl WindowState {
    pub(crate) fn open_new_map(&mut self) {
        self.dialogs.new_map = Some(Blueprint::wilderness(fresh_seed()));
    }

    /// Leaves the game for a scene of one new map, to be edited.
    pub(crate) fn create(&mut self, world: &mut World, blueprint: Blueprint) {
        let grid = blueprint.grid;
        if MapJob::is_needed_for(grid) {
            let work = Work::Scene(thread::spawn(move || blueprint.scene()));
            self.dialogs.map_job = Some(MapJob { grid, work });
        } else {
            self.edit_new_scene(world, blueprint.scene());
        }
    }

    /// Adds a map to the open game or makes one anew, as one step, and then shows it.
    pub(crate) fn make_map(&mut self, map: &str, grid: Grid, commands: Vec<Command>) {
        if MapJob::is_needed_for(grid) {
            let work = Work::Commands { map: map.into(), commands, frames_left: FRAMES_TO_APPEAR };
            (self.dialogs.map_job, self.wants_frames) = (Some(MapJob { grid, work }), true);
        } else {
            self.issue_for_map(map, commands);
        }
    }

    pub(crate) fn follow_map_job(&mut self, world: &mut World) {
        let Some(MapJob { grid, work }) = self.dialogs.map_job.take() else { return };
        self.wants_frames = true;
        let work = match work {
            Work::Scene(thread) if thread.is_finished() => {
                let failed = |_| Err("the map could not be made".into());
                return self.edit_new_scene(world, thread.join().unwrap_or_else(failed));
            }
            Work::Commands { map, commands, frames_left } => match frames_left.checked_sub(1) {
                Some(frames_left) => Work::Commands { map, commands, frames_left },
                None => return self.issue_for_map(&map, commands),
            },
            unfinished => unfinished,
        };
        self.dialogs.map_job = Some(MapJob { grid, work });
    }

    fn issue_for_map(&mut self, map: &str, commands: Vec<Command>) {
        let gesture = self.new_gesture("new map");
        commands.into_iter().for_each(|command| self.issue_in(gesture, command));
        (self.editor.awaited_map, self.editor.is_on) = (Some(map.into()), true);
    }

    fn edit_new_scene(&mut self, world: &mut World, scene: Result<Scene, String>) {
        match scene {
            Ok(scene) => {
                self.start_unsaved(world, scene);
                self.editor.is_on = true;
            }
            Err(why) => self.warn(why),
        }
    }
}
