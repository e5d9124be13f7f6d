//! The GM's panels in someone else's window.

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext};

use crate::gui::commands::Transcript;
use crate::gui::context::system;
use crate::gui::panels::screens::host::Inspector;
use crate::gui::{commands, notice, panels, view};
use crate::plugins::{HexwatchPlugins, HexwatchSystems};

/// Shows the GM's panels in an egui window over your own: each token's senses, effects and work,
/// who sees whom and why, the catalog, and a console. Their edits are commands.
///
/// Add it after `DefaultPlugins`, and after `bevy_egui`'s `EguiPlugin` if you add that yourself. It
/// includes [`HexwatchPlugins`], draws over your first camera, and leaves your egui style alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct InspectorPlugin;

impl Plugin for InspectorPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(HexwatchPlugins);
        app.insert_resource(Inspector { is_open: true, selected: None })
            .register_type::<Inspector>();
        app.add_plugins(view::plugin).init_resource::<Transcript>().init_resource::<Time<Real>>();
        let updating = (notice::age, commands::perform_queued, system(view::refresh))
            .chain()
            .run_if(|inspector: Res<Inspector>| inspector.is_open);
        app.add_systems(PostUpdate, updating.before(HexwatchSystems::Settle));
        if !app.is_plugin_added::<bevy::render::RenderPlugin>() {
            return warn!("the InspectorPlugin shows nothing unless it comes after DefaultPlugins");
        }
        if !app.is_plugin_added::<EguiPlugin>() {
            app.add_plugins(EguiPlugin::default());
        }
        app.add_systems(EguiPrimaryContextPass, draw);
    }
}

fn draw(world: &mut World, contexts: &mut panels::Contexts<PrimaryEguiContext>) {
    if let Some(ctx) = panels::context_of(world, contexts) {
        panels::draw_in_host(&ctx, world);
    }
}
