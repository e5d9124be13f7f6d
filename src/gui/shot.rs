//! Draws the window's picture into a file, with no window.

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

use super::{Table, add_graphics, add_table, shell};
use crate::launch::{Opening, Shot};

/// Enough for the fonts, the layout, the map's fit and the shaders, which each wait on the last.
const FRAMES_TO_SETTLE: u32 = 12;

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
                .add(ScheduleRunnerPlugin::run_loop(Duration::ZERO)),
        );
        add_table(&mut app, opening);
        add_graphics(&mut app);
        app.world_mut().resource_mut::<Table>().pose_for_picture(shot.panels);

        let canvas = Image::new_target_texture(
            shot.size.0,
            shot.size.1,
            TextureFormat::Rgba8UnormSrgb,
            None,
        );
        let canvas = app.world_mut().resource_mut::<Assets<Image>>().add(canvas);
        let (send, captured) = mpsc::channel();
        app.add_systems(Update, move |mut commands: Commands, mut frame: Local<u32>| {
            *frame += 1;
            if *frame == 1 {
                commands.spawn((Camera2d, RenderTarget::Image(canvas.clone().into())));
            } else if *frame == FRAMES_TO_SETTLE {
                let send = send.clone();
                commands.spawn(Screenshot::image(canvas.clone())).observe(
                    move |shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
                        send.send(shot.image.clone()).ok();
                        exit.write(AppExit::Success);
                    },
                );
            }
        });
        app.run();
        save(captured.try_recv().map_err(|_| "the graphics adapter drew no picture")?, &shot.output)
    })
}

fn save(image: Image, path: &Path) -> Result<(), String> {
    let picture = image.try_into_dynamic().map_err(|error| error.to_string())?.to_rgb8();
    picture.save(path).map_err(|error| format!("{}: cannot be written: {error}", path.display()))
}
