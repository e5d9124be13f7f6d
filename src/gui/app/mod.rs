//! The Bevy apps that draw a game, and the plugins that they have in common.

mod desktop;
mod failure;
mod frames;
mod host;
mod play;
mod render;

use bevy::{
    asset::AssetEventSystems,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderPlugin,
        settings::{WgpuFeatures, WgpuSettings},
    },
};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext};
pub use host::{Inspector, InspectorPlugin};
pub(crate) use play::play;
pub(crate) use render::render;

use super::{
    WindowState, import, input,
    map::{camera, terrain},
    panels, pictures,
    play::{after_walk, playback},
    preferences,
    state::{self, players_screen},
    theme,
    timings::TimingsPlugin,
};
use crate::{game::GamePlugin, launch::Opening};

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

/// The part of the window that needs no graphics: the game, the window's state and the input.
pub(super) fn add_state(app: &mut App, opening: Opening) {
    app.add_plugins((GamePlugin, input::plugin, import::plugin));
    let opened = WindowState::open(app.world_mut(), opening);
    app.insert_resource(opened);
    let systems =
        (state::update, after_walk::issue_when_due, playback::advance, players_screen::follow);
    app.add_systems(Update, systems.chain()).add_systems(Last, preferences::keep);
}

fn add_graphics(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        bevy_inspector_egui::DefaultInspectorConfigPlugin,
        terrain::plugin,
        pictures::plugin,
    ));
    // Otherwise a letter that is drawn for the first time is missing for a frame.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.insert_resource(ClearColor(theme::to_bevy(theme::VOID)));
    app.add_systems(Update, (aim_camera, terrain::update).chain().after(players_screen::follow));
    app.add_systems(EguiPrimaryContextPass, panels::drawing::<PrimaryEguiContext>(panels::draw));
}

fn aim_camera(state: Res<WindowState>, camera: Single<camera::Parts, With<PrimaryEguiContext>>) {
    let shown = state.title.as_ref().map_or(&state.display, |title| &title.backdrop.display);
    shown.camera.aim(camera.into_inner());
}
