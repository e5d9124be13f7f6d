//! The game's window.

use bevy::{prelude::*, window::WindowResizeConstraints};

use super::{add_graphics, add_state, desktop, engine, failure::explain_failure, frames};
use crate::{
    game::DataFolder,
    gui::{
        WindowState,
        preferences::{LEAST_WINDOW, SettingsFile},
    },
    launch::Opening,
};

/// Twice this, on a dense display, is the most that every graphics adapter can draw.
const LARGEST_WINDOW: UVec2 = UVec2::new(4_096, 2_400);

pub(crate) fn play(opening: Opening) -> Result<(), String> {
    explain_failure(|| {
        let store = SettingsFile::of_user();
        let layout = store.as_ref().map(|store| store.kept.layout.clone()).unwrap_or_default();
        let size = UVec2::from(layout.window).clamp(LEAST_WINDOW.as_uvec2(), LARGEST_WINDOW);
        let window = Window {
            title: "Hexwatch".into(),
            resolution: size.into(),
            resize_constraints: WindowResizeConstraints {
                min_width: LEAST_WINDOW.x,
                min_height: LEAST_WINDOW.y,
                ..default()
            },
            ..default()
        };
        let mut app = App::new();
        app.add_plugins(engine().set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        }));
        // A file or a seat on the command line has answered what the title would ask.
        let title = (opening.file.is_none() && opening.seat.is_none()).then_some(opening.seed);
        add_state(&mut app, opening);
        app.world_mut().resource_scope(|world, mut state: Mut<WindowState>| {
            state.use_data_folder(world, DataFolder::of_user());
            title.into_iter().for_each(|seed| state.show_first_title(seed));
        });
        store.into_iter().for_each(|store| store.install(app.world_mut()));
        app.add_plugins((desktop::plugin, frames::plugin));
        add_graphics(&mut app);
        if app.run().is_success() { Ok(()) } else { Err("the window closed after an error".into()) }
    })
}
