//! The two windows as the desktop sees them: opening, closing, full screen, and which has the
//! input.

use bevy::camera::RenderTarget;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested, WindowMode, WindowRef};
use bevy_egui::EguiMultipassSchedule;
use leafwing_input_manager::prelude::ActionState;

use super::{UpdateViews, system};
use crate::gui::context::UiContext;
use crate::gui::files::{FileAction, FilePicker};
use crate::gui::keys::Action;
use crate::gui::map::{camera, terrain};
use crate::gui::panels;
use crate::gui::panels::dialogs::settings::SettingsDialog;
use crate::gui::players_screen::PlayersScreen;
use crate::gui::preferences::Preferences;
use crate::gui::redraw::Redraw;

#[derive(Component)]
struct PlayersWindow {
    camera: Entity,
}

#[derive(Component)]
struct PlayersCamera;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PlayersPass;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, close_when_asked);
    let systems = (open_or_close, route_input, note_size, aim_camera);
    app.add_systems(Update, systems.chain().after(UpdateViews));
    app.add_systems(PlayersPass, panels::drawing::<PlayersCamera>(panels::draw_players_screen));
}

/// The GM's window stays open until unsaved play has been asked about.
pub(crate) fn close_when_asked(
    mut requests: MessageReader<WindowCloseRequested>,
    mut main: Query<&mut Window, With<PrimaryWindow>>,
    mut commands: Commands,
) {
    for request in requests.read() {
        let is_main = main.contains(request.window);
        // From a menu or the task bar, the question could come up in a window that is out of sight.
        if let Ok(mut window) = main.get_mut(request.window) {
            window.set_minimized(false);
            window.focused = true;
        }
        commands.queue(system(move |cx: &mut UiContext| {
            if !is_main {
                return cx.close::<PlayersScreen>();
            }
            cx.close::<FilePicker>();
            cx.close::<SettingsDialog>();
            cx.commit_typing();
            cx.request(FileAction::Quit);
        }));
    }
}

fn open_or_close(
    mut commands: Commands,
    (screen, redraw): (Option<Res<PlayersScreen>>, Res<Redraw>),
    open: Option<Single<(Entity, &PlayersWindow)>>,
) {
    match (screen, open) {
        (Some(_), None) => {
            let title = "Hexwatch: the players' screen".into();
            let window = Window { title, resolution: (960, 540).into(), ..default() };
            let window = commands.spawn(window).id();
            let camera = commands.spawn((
                (PlayersCamera, Camera2d, terrain::PLAYERS_LAYER),
                RenderTarget::Window(WindowRef::Entity(window)),
                EguiMultipassSchedule::new(PlayersPass),
            ));
            let camera = camera.id();
            commands.entity(window).insert(PlayersWindow { camera });
        }
        (None, Some(open)) => {
            let (window, PlayersWindow { camera }) = *open;
            commands.entity(*camera).despawn();
            commands.entity(window).despawn();
        }
        _ => return,
    }
    redraw.request_if(true);
}

/// Bevy has one keyboard and one mouse for all windows.
fn route_input(
    mut keys: MessageReader<KeyboardInput>,
    actions: Single<&ActionState<Action>>,
    mut windows: Query<(&mut Window, Has<PlayersWindow>)>,
    (mut screen, settings): (Option<ResMut<PlayersScreen>>, Option<Res<SettingsDialog>>),
) {
    let typed_in = keys.read().filter(|key| key.state.is_pressed()).last().map(|key| key.window);
    let is_free = settings.is_none();
    if let Some(screen) = &mut screen {
        screen.has_pointer =
            windows.iter().any(|(it, is_players)| is_players && it.cursor_position().is_some());
    }
    let Some(Ok((mut window, is_players))) = typed_in.map(|it| windows.get_mut(it)) else { return };
    if let Some(screen) = &mut screen {
        screen.has_keyboard = is_players;
    }
    let is_windowed = window.mode == WindowMode::Windowed;
    let escapes = is_players && !is_windowed && actions.just_pressed(&Action::Dismiss);
    if escapes || is_free && actions.just_pressed(&Action::FullScreen) {
        let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
        window.mode = if is_windowed { full } else { WindowMode::Windowed };
    }
}

fn note_size(window: Single<&Window, With<PrimaryWindow>>, mut preferences: ResMut<Preferences>) {
    if window.mode == WindowMode::Windowed && window.size().min_element() >= 1.0 {
        preferences.layout.window = window.size().as_uvec2().into();
    }
}

fn aim_camera(screen: If<Res<PlayersScreen>>, camera: Single<camera::Parts, With<PlayersCamera>>) {
    screen.display.camera.aim(camera.into_inner());
}
