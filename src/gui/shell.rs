//! Opens the window, and says in a sentence when the machine cannot.

use std::{
    panic::{self, AssertUnwindSafe},
    time::Duration,
};

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::{RequestRedraw, WindowResizeConstraints},
    winit::{UpdateMode, WinitSettings},
};

use super::{
    Table, add_graphics, add_table,
    preferences::{LEAST_WINDOW, Store},
    timings::TimingsPlugin,
    windows,
};
use crate::{game::Library, launch::Opening};

/// Twice this, on a dense display, is the most that every graphics adapter can draw.
const LARGEST_WINDOW: UVec2 = UVec2::new(4_096, 2_400);

/// With no input, a frame is drawn this often.
const LONGEST_REST: Duration = Duration::from_secs(60);

pub(crate) fn play(opening: Opening) -> Result<(), String> {
    explain_failure(|| {
        let store = Store::of_user();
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
        // Frames are drawn only when something happens, which spares a laptop's battery.
        let mode = UpdateMode::reactive_low_power(LONGEST_REST);
        app.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });
        app.add_systems(Last, stay_awake);
        // A file or a seat on the command line has answered what the title would ask.
        let title = (opening.file.is_none() && opening.seat.is_none()).then_some(opening.seed);
        add_table(&mut app, opening);
        app.world_mut().resource_scope(|world, mut table: Mut<Table>| {
            table.use_library(world, Library::of_user());
            title.into_iter().for_each(|seed| table.show_title(false, seed));
        });
        store.into_iter().for_each(|store| store.install(app.world_mut()));
        app.add_plugins(windows::plugin);
        add_graphics(&mut app);
        app.add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Camera2d);
        });
        if app.run().is_success() { Ok(()) } else { Err("the window closed after an error".into()) }
    })
}

pub(super) fn engine() -> bevy::app::PluginGroupBuilder {
    // No frame may be missing the map: the next one may be seconds away, or the only one.
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    DefaultPlugins.set(render).add_after::<RenderPlugin>(TimingsPlugin).set(LogPlugin {
        level: Level::ERROR,
        filter: "wgpu_hal=off".into(),
        ..default()
    })
}

/// Keeps frames coming for a moment after anything happened, so that fades and walks finish.
fn stay_awake(
    mut table: ResMut<Table>,
    time: Res<Time<Real>>,
    mut owed: Local<(Duration, u8)>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if std::mem::take(&mut table.is_stirred) {
        *owed = (Duration::from_millis(500), 6);
    }
    *owed = (owed.0.saturating_sub(time.delta()), owed.1.saturating_sub(1));
    if *owed != (Duration::ZERO, 0) {
        redraw.write(RequestRedraw);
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
    let message = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or_else(|| panic.downcast_ref::<&str>().copied())?;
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
