//! The game's window.

use std::panic;
use std::panic::AssertUnwindSafe;

use bevy::diagnostic::FrameCount;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::window::WindowResizeConstraints;
use bevy_egui::PrimaryEguiContext;

use super::{add_graphics, add_state, desktop, engine};
use crate::gui::files::use_data_folder;
use crate::gui::preferences::{MIN_WINDOW, SettingsFile};
use crate::gui::redraw;
use crate::gui::timings::FRAMES_TO_LAY_OUT;
use crate::gui::title::Title;
use crate::launch::{Opening, message_of};
use crate::session::DataFolder;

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
        #[cfg(target_os = "macos")]
        app.add_systems(Startup, super::menu_bar::install)
            .add_systems(First, super::menu_bar::attend);
        app.add_systems(Startup, spawn_camera).add_systems(Update, switch_camera_on);
        add_graphics(&mut app);
        // Handing a frame's many small systems to other threads takes longer than running them.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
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

/// Bevy panics when it finds no display or no adapter, and offers no way to ask beforehand.
pub(super) fn explain_failure(run: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if cause(panic.payload()).is_none() {
            usual(panic);
        }
    }));
    panic::catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| match cause(panic.as_ref()) {
        Some(cause) => Err(format!(
            "Hexwatch {cause}; the subcommands sight, check, run and montage work anyway."
        )),
        None => panic::resume_unwind(panic),
    })
}

fn cause(panic: &(dyn std::any::Any + Send)) -> Option<&'static str> {
    let message = message_of(panic)?;
    let known = [
        ("event loop", "found no display to open a window on"),
        (
            "Unable to find a GPU",
            "found no graphics adapter (on Linux, install a Vulkan driver such as mesa-vulkan-drivers)",
        ),
        ("libxkbcommon", "needs the library libxkbcommon-x11 to open a window"),
    ];
    known.into_iter().find_map(|(sign, cause)| message.contains(sign).then_some(cause))
}
