//! Draws the window's picture, or a map for print, into a file with no window.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

use super::play::explain_failure;
use super::{add_graphics, add_state, engine};
use crate::gui::context::{UiContext, run};
use crate::gui::icons;
use crate::gui::map::MapDisplay;
use crate::gui::map::backgrounds::Backgrounds;
use crate::gui::opening::GameSource;
use crate::gui::panels::layout::Panels;
use crate::gui::pictures::print::{Print, PrintOptions, Printed, write_png};
use crate::gui::preferences::Preferences;
use crate::gui::selection::Selection;
use crate::gui::view::Guide;
use crate::launch::{Framing, Opening, Shot};
use crate::sim::maps::map_named;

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
        let runner = ScheduleRunnerPlugin::run_loop(Duration::from_millis(5));
        app.add_plugins(engine().set(no_window).disable::<WinitPlugin>().add(runner));
        add_state(&mut app, opening);
        add_graphics(&mut app);
        let world = app.world_mut();
        world.resource_mut::<Preferences>().hex_numbers = shot.has_numbers;
        if let Some(name) = &shot.map {
            world.resource_mut::<MapDisplay>().map = map_named(world, &name.as_str().into())?.0;
        }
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
    display: Res<MapDisplay>,
    backgrounds: Res<Backgrounds>,
    mut is_reported: Local<bool>,
) {
    let unreported = display.view.background.as_ref().filter(|_| !*is_reported);
    let Some(background) = unreported else { return };
    let (folder, name) = (&display.folder, &background.picture);
    if let Some(why) = backgrounds.fault(folder, name) {
        *is_reported = true;
        // Any other fault was a warning as the scene was read.
        if folder.checked(name).is_ok() {
            eprintln!("warning: {why}");
        }
    }
}

fn print(app: &mut App, shot: &Shot, width: Option<u32>, has_tokens: bool, send: Outcome) {
    run(app.world_mut(), |cx: &mut UiContext| {
        let options = PrintOptions { has_tokens, width, ..PrintOptions::of(cx) };
        cx.open(Print::new(cx, &options, &shot.output));
    });
    let finish = move |mut ends: MessageReader<Printed>, mut exit: MessageWriter<AppExit>| {
        for Printed(outcome) in ends.read() {
            send.send(outcome.clone()).ok();
            exit.write(AppExit::Success);
        }
    };
    app.add_systems(Last, finish);
}

fn capture(app: &mut App, (width, height): (u32, u32), panels: bool, path: &Path, send: Outcome) {
    pose(app.world_mut(), panels);
    let canvas = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
    let canvas = app.world_mut().resource_mut::<Assets<Image>>().add(canvas);
    let path = path.to_owned();
    let shoot =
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
                let keep = move |shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
                    send.send(save(shot.image.clone(), &path)).ok();
                    exit.write(AppExit::Success);
                };
                commands.spawn(Screenshot::image(canvas.clone())).observe(keep);
            }
        };
    app.add_systems(Update, shoot);
}

/// Leaves out what is only for someone at the keyboard, and gives the panels a token to show.
fn pose(world: &mut World, has_panels: bool) {
    world.resource_mut::<Panels>().are_hidden = !has_panels;
    world.resource_mut::<GameSource>().problems = default();
    world.insert_resource(Guide::default());
    let own = world.resource::<MapDisplay>().view.seen().find(|(_, token)| token.is_own);
    world.resource_mut::<Selection>().token = own.map(|(_, token)| token.id).filter(|_| has_panels);
}

fn save(image: Image, path: &Path) -> Result<(), String> {
    let picture = image.try_into_dynamic().map_err(|error| error.to_string())?;
    write_png(picture, path)
        .map_err(|error| format!("{}: cannot be written: {error}", path.display()))
}
