//! The game's window.

use bevy::{diagnostic::FrameCount, prelude::*, window::WindowResizeConstraints};
use bevy_egui::PrimaryEguiContext;

use super::{add_graphics, add_state, desktop, engine, failure::explain_failure};
use crate::{
    gui::{
        files::use_data_folder,
        preferences::{MIN_WINDOW, SettingsFile},
        redraw,
        timings::FRAMES_TO_LAY_OUT,
        title::Title,
    },
    launch::Opening,
    session::DataFolder,
};

/// Twice this, on a dense display, is the most that every graphics adapter can draw.
const LARGEST_WINDOW: UVec2 = UVec2::new(4_096, 2_400);

pub(crate) fn play(opening: Opening) -> Result<(), String> {
    explain_failure(|| {
        let store = SettingsFile::of_user();
        let layout = store.as_ref().map(|store| store.kept.layout.clone()).unwrap_or_default();
        let size = UVec2::from(layout.window).clamp(MIN_WINDOW.as_uvec2(), LARGEST_WINDOW);
        let window = Window {
            title: "Hexwatch".into(),
            resolution: size.into(),
            resize_constraints: WindowResizeConstraints {
                min_width: MIN_WINDOW.x,
                min_height: MIN_WINDOW.y,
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
        use_data_folder(app.world_mut(), DataFolder::of_user());
        if let Some(seed) = title {
            app.insert_resource(Title::new(app.world().resource(), seed));
        }
        store.into_iter().for_each(|store| store.install(app.world_mut()));
        app.add_plugins((desktop::plugin, redraw::plugin));
        app.add_systems(Startup, spawn_camera).add_systems(Update, switch_camera_on);
        add_graphics(&mut app);
        if app.run().is_success() { Ok(()) } else { Err("the window closed after an error".into()) }
    })
}

/// It is off at first, as drawing a frame that is not laid out only delays the one that is.
fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Camera { is_active: false, ..default() }));
}

fn switch_camera_on(
    frame: Res<FrameCount>,
    mut camera: Single<&mut Camera, With<PrimaryEguiContext>>,
) {
    if frame.0 == FRAMES_TO_LAY_OUT {
        camera.is_active = true;
    }
}
