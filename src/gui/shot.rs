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

use super::{
    Table, add_graphics, add_table, icons,
    pictures::{Edition, Gallery, Print, Printed},
    shell,
};
use crate::{
    launch::{Framing, Opening, Shot},
    rules::names,
    sim::maps::Maps,
};

/// Enough for the fonts, the layout, the map's fit and the shaders, which each wait on the last.
const FRAMES_TO_SETTLE: u32 = 12;

type Outcome = mpsc::Sender<Result<(), String>>;

pub(crate) fn render(opening: Opening, shot: Shot) -> Result<(), String> {
    shell::explain_failure(|| {
        let mut app = App::new();
        let no_window = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        app.add_plugins(
            shell::engine()
                .set(no_window)
                .disable::<WinitPlugin>()
                .add(ScheduleRunnerPlugin::run_loop(Duration::from_millis(5))),
        );
        add_table(&mut app, opening);
        add_graphics(&mut app);
        app.world_mut().resource_scope(|world, mut table: Mut<Table>| {
            table.preferences.hex_numbers = shot.has_numbers;
            let Some(name) = &shot.map else { return Ok(()) };
            let maps = world.resource::<Maps>();
            let wanted = &names::find(&maps.0, "map", &name.as_str().into())?.id;
            table.map = maps.iter().find(|(_, map)| map.id == *wanted).map_or(table.map, |it| it.0);
            Ok::<_, String>(())
        })?;
        let (send, outcome) = mpsc::channel();
        match shot.framing {
            Framing::Window { size, panels } => capture(&mut app, size, panels, &shot.output, send),
            Framing::Print { width, has_tokens } => print(&mut app, width, has_tokens, &shot, send),
        }
        app.add_systems(Last, report_damage).run();
        outcome.try_recv().map_err(|_| "the graphics adapter drew no picture")?
    })
}

fn report_damage(table: Res<Table>, gallery: Res<Gallery>, mut is_reported: Local<bool>) {
    let Some(background) = table.view.background.as_ref().filter(|_| !*is_reported) else { return };
    let (folder, name) = (&table.source.folder, &background.picture);
    if let Some(why) = gallery.fault(folder, name) {
        *is_reported = true;
        // Any other fault was a warning as the scene was read.
        if folder.checked(name).is_ok() {
            eprintln!("warning: {why}");
        }
    }
}

fn print(app: &mut App, width: Option<u32>, has_tokens: bool, shot: &Shot, send: Outcome) {
    app.world_mut().resource_scope(|world, mut table: Mut<Table>| {
        let (viewer, map, has_numbers) = (table.viewer().clone(), table.map, shot.has_numbers);
        let edition = Edition { viewer, map, has_numbers, has_tokens, width };
        table.pictures.print = Some(Box::new(Print::new(world, &table, &edition, &shot.output)));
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
    app.world_mut().resource_mut::<Table>().pose_for_picture(panels);
    let canvas = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
    let (canvas, path) =
        (app.world_mut().resource_mut::<Assets<Image>>().add(canvas), path.to_owned());
    app.add_systems(
        Update,
        move |mut commands: Commands, gallery: Res<Gallery>, mut frame: Local<u32>| {
            let is_waiting = gallery.loading().is_some() || icons::are_decoding();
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

fn save(image: Image, path: &Path) -> Result<(), String> {
    let picture = image.try_into_dynamic().map_err(|error| error.to_string())?.to_rgb8();
    picture.save(path).map_err(|error| format!("{}: cannot be written: {error}", path.display()))
}
