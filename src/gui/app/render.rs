//! Draws the window's picture, or a map for print, into a file with no window.

use std::{path::Path, sync::mpsc, time::Duration};

use bevy::{
    app::ScheduleRunnerPlugin,
    camera::RenderTarget,
    prelude::*,
    render::{
        render_resource::TextureFormat,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    window::ExitCondition,
    winit::WinitPlugin,
};

use super::{add_graphics, add_state, engine, failure::explain_failure};
use crate::{
    gui::{
        WindowState, icons,
        pictures::{Backgrounds, Print, PrintOptions, Printed, write_png},
    },
    launch::{Framing, Opening, Shot},
    rules::names,
    sim::maps::Maps,
};

/// Enough for the fonts, the layout, the map's fit and the shaders, which each wait on the last.
const FRAMES_TO_SETTLE: u32 = 12;

type Outcome = mpsc::Sender<Result<(), String>>;

pub(crate) fn render(opening: Opening, shot: Shot) -> Result<(), String> {
    explain_failure(|| {
        let mut app = App::new();
        let no_window = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        app.add_plugins(
            engine()
                .set(no_window)
                .disable::<WinitPlugin>()
                .add(ScheduleRunnerPlugin::run_loop(Duration::from_millis(5))),
        );
        add_state(&mut app, opening);
        add_graphics(&mut app);
        app.world_mut().resource_scope(|world, mut state: Mut<WindowState>| {
            state.preferences.hex_numbers = shot.has_numbers;
            let Some(name) = &shot.map else { return Ok(()) };
            let maps = world.resource::<Maps>();
            let wanted = &names::find(&maps.0, "map", &name.as_str().into())?.id;
            state.display.map = maps.id_of(wanted).unwrap_or(state.display.map);
            Ok::<_, String>(())
        })?;
        let (send, outcome) = mpsc::channel();
        match shot.framing {
            Framing::Window { size, panels } => capture(&mut app, size, panels, &shot.output, send),
            Framing::Print { width, has_tokens } => print(&mut app, &shot, width, has_tokens, send),
        }
        app.add_systems(Last, report_damage).run();
        outcome.try_recv().map_err(|_| "the graphics adapter drew no picture")?
    })
}

fn report_damage(
    state: Res<WindowState>,
    backgrounds: Res<Backgrounds>,
    mut is_reported: Local<bool>,
) {
    let Some(background) = state.display.view.background.as_ref().filter(|_| !*is_reported) else {
        return;
    };
    let (folder, name) = (&state.display.folder, &background.picture);
    if let Some(why) = backgrounds.fault(folder, name) {
        *is_reported = true;
        // Any other fault was a warning as the scene was read.
        if folder.checked(name).is_ok() {
            eprintln!("warning: {why}");
        }
    }
}

fn print(app: &mut App, shot: &Shot, width: Option<u32>, has_tokens: bool, send: Outcome) {
    app.world_mut().resource_scope(|world, mut state: Mut<WindowState>| {
        let (viewer, map, has_numbers) =
            (state.viewer().clone(), state.display.map, shot.has_numbers);
        let options = PrintOptions { viewer, map, has_numbers, has_tokens, width };
        let print = Print::new(world, &state, &options, &shot.output);
        state.pictures.print = Some(Box::new(print));
    });
    app.add_systems(
        Last,
        move |mut ends: MessageReader<Printed>, mut exit: MessageWriter<AppExit>| {
            for Printed(outcome) in ends.read() {
                send.send(outcome.clone()).ok();
                exit.write(AppExit::Success);
            }
        },
    );
}

fn capture(app: &mut App, (width, height): (u32, u32), panels: bool, path: &Path, send: Outcome) {
    pose(&mut app.world_mut().resource_mut(), panels);
    let canvas = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
    let (canvas, path) =
        (app.world_mut().resource_mut::<Assets<Image>>().add(canvas), path.to_owned());
    app.add_systems(
        Update,
        move |mut commands: Commands, backgrounds: Res<Backgrounds>, mut frame: Local<u32>| {
            let is_waiting = backgrounds.loading().is_some() || icons::are_decoding();
            if is_waiting {
                std::thread::sleep(Duration::from_millis(100));
            }
            *frame += u32::from(!is_waiting || *frame != FRAMES_TO_SETTLE / 2);
            if *frame == 1 {
                commands.spawn((Camera2d, RenderTarget::Image(canvas.clone().into())));
            } else if *frame == FRAMES_TO_SETTLE {
                let (send, path) = (send.clone(), path.clone());
                commands.spawn(Screenshot::image(canvas.clone())).observe(
                    move |shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
                        send.send(save(shot.image.clone(), &path)).ok();
                        exit.write(AppExit::Success);
                    },
                );
            }
        },
    );
}

/// Leaves out what is only for someone at the keyboard, and gives the panels a token to show.
fn pose(state: &mut WindowState, has_panels: bool) {
    state.panels.are_hidden = !has_panels;
    (state.guide, state.source.problems) = default();
    let own = state.display.view.seen().find(|(_, token)| token.is_own);
    state.selected = own.map(|(_, token)| token.id).filter(|_| has_panels);
}

fn save(image: Image, path: &Path) -> Result<(), String> {
    let picture = image.try_into_dynamic().map_err(|error| error.to_string())?;
    write_png(picture, path)
        .map_err(|error| format!("{}: cannot be written: {error}", path.display()))
}
