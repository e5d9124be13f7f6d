//! The Bevy apps that draw a game, and the plugins that they have in common.

pub(super) mod desktop;
mod host;
#[cfg(target_os = "macos")]
mod menu_bar;
mod play;
mod render;

use std::time::Instant;

use bevy::asset::AssetEventSystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::{WgpuFeatures, WgpuSettings};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext};
use bevy_inspector_egui::DefaultInspectorConfigPlugin;
pub use host::InspectorPlugin;
pub(crate) use play::play;
pub(crate) use render::render;

use super::context::system;
use super::editor::Editor;
use super::files::take_dropped;
use super::map::backgrounds::{Backgrounds, PictureStores};
use super::map::terrain::{Canvas, CanvasSource, Stores};
use super::map::{MapDisplay, backgrounds, camera, terrain};
use super::pictures::alignment::Alignment;
use super::pictures::print;
use super::pictures::print::{Print, PrintCamera, PrintPass, Printed};
use super::play::{advance_clock, walk};
use super::players_screen::PlayersScreen;
use super::redraw::Redraw;
use super::timings::{Part, Timings, TimingsPlugin, timed};
use super::title::Title;
use super::tools::Tools;
use super::{
    commands, editor, files, import, input, invite, new_map, notice, opening, panels,
    players_screen, preferences, theme, view,
};
use crate::game::GamePlugin;
use crate::launch::Opening;
use crate::sim::ruleset::Rules;

/// Bevy, set up for a picture that is seldom drawn.
fn engine() -> bevy::app::PluginGroupBuilder {
    // No frame may be missing the map: the next one may be seconds away, or the only one.
    let mut render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    // With this feature, Bevy compiles four shaders at the start that only cull 3D meshes.
    let disabled_features = Some(WgpuFeatures::INDIRECT_FIRST_INSTANCE);
    render.render_creation = WgpuSettings { disabled_features, ..default() }.into();
    DefaultPlugins.set(render).add_after::<RenderPlugin>(TimingsPlugin).set(LogPlugin {
        level: Level::ERROR,
        filter: "wgpu_hal=off".into(),
        ..default()
    })
}

/// The part of the window that needs no graphics: the game, the window's resources and the input.
pub(super) fn add_state(app: &mut App, opening: Opening) {
    app.add_plugins((GamePlugin, view::plugin, opening::plugin));
    app.add_plugins((files::plugin, input::plugin, panels::plugin));
    app.init_resource::<invite::Pings>();
    opening::open(app.world_mut(), opening);
    let systems = (
        (take_dropped, system(import::keep_reading), notice::age, view::animate_walk).chain(),
        system(players_screen::note_who_hears),
        timed(Part::Commands, |world| {
            new_map::follow_job(world);
            commands::perform_queued(world);
            files::attend(world);
        }),
        system(files::watch_scene_file),
        invite::attend,
        timed(Part::View, system(view::refresh)),
        (system(walk::issue_when_due), editor::pause_while_editing, system(advance_clock)).chain(),
        system(players_screen::follow),
    );
    app.add_systems(Update, systems.chain().in_set(UpdateViews))
        .add_systems(Last, preferences::keep);
}

/// Where in `Update` the game and all that shows it are brought up to date.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct UpdateViews;

fn add_graphics(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), DefaultInspectorConfigPlugin, terrain::plugin));
    // Otherwise a letter that is drawn for the first time is missing for a frame.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.insert_resource(ClearColor(theme::to_bevy(theme::VOID)));
    app.init_resource::<Backgrounds>().add_message::<Printed>();
    let systems = (keep_backgrounds, print::run_camera, aim_camera, draw_terrain);
    app.add_systems(Update, systems.chain().after(UpdateViews));
    app.add_systems(PrintPass, panels::drawing::<PrintCamera>(panels::draw_print));
    app.add_systems(EguiPrimaryContextPass, panels::drawing::<PrimaryEguiContext>(panels::draw));
}

fn aim_camera(
    display: Res<MapDisplay>,
    title: Option<Res<Title>>,
    camera: Single<camera::Parts, With<PrimaryEguiContext>>,
) {
    let shown = title.as_ref().map_or(&*display, |title| &title.backdrop.display);
    shown.camera.aim(camera.into_inner());
}

/// The maps of the game that are being drawn.
type Displays<'w> = (Res<'w, MapDisplay>, Option<Res<'w, PlayersScreen>>, Option<Res<'w, Print>>);

fn keep_backgrounds(
    ((own, screen, print), alignment): (Displays, Option<Res<Alignment>>),
    (mut backgrounds, mut stores, redraw): (ResMut<Backgrounds>, PictureStores, Res<Redraw>),
    mut reset_count: Local<u64>,
) {
    // Another scene, or the same one reloaded, may have mended its picture.
    if std::mem::replace(&mut *reset_count, own.reset_count) != own.reset_count {
        backgrounds.forget_faults();
    }
    let displays =
        [Some(&*own), screen.as_ref().map(|it| &it.display), print.as_ref().map(|it| &it.display)];
    let displays = displays.into_iter().flatten();
    let shown = displays.filter_map(|it| Some((&it.folder, it.view.background.as_ref()?)));
    let wanted = shown.chain(alignment.as_ref().map(|it| (&it.folder, &it.background)));
    redraw.request_if(backgrounds::keep(&mut backgrounds, wanted, &mut stores));
}

fn draw_terrain(
    ((own, screen, print), title): (Displays, Option<Res<Title>>),
    (rules, backgrounds, tools, editor): (Res<Rules>, Res<Backgrounds>, Res<Tools>, Res<Editor>),
    (time, redraw, mut timings): (Res<Time<Real>>, Res<Redraw>, ResMut<Timings>),
    mut stores: Stores,
    mut canvases: Local<[Canvas; 4]>,
) {
    let (start, backdrop) = (Instant::now(), title.as_ref().map(|title| &title.backdrop));
    let source =
        |display, rules, layer| CanvasSource { display, rules, layer, tints_terrain: false };
    let tints_terrain = (tools.tints_terrain || editor.is_on) && own.viewer().is_gm();
    let main = CanvasSource { tints_terrain, ..source(&*own, &*rules, default()) };
    let sources = [
        backdrop.is_none().then_some(main),
        backdrop.map(|it| source(&it.display, &it.rules, default())),
        screen.as_ref().map(|it| source(&it.display, &*rules, terrain::PLAYERS_LAYER)),
        print.as_ref().map(|it| source(&it.display, &*rules, terrain::PRINT_LAYER)),
    ];
    for (canvas, source) in canvases.iter_mut().zip(sources) {
        redraw.request_if(canvas.show(&mut stores, source, &backgrounds, time.delta_secs()));
    }
    timings.add(Part::Terrain, start);
}
