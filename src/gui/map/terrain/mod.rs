//! The terrain, drawn by Bevy in patches. Only patches on screen exist. Each has a mesh, rebuilt
//! when its tiles change, and a small texture of light and fog that a shader blends between hexes.

mod brush;
mod chart;
mod ground;
mod masonry;
mod material;
mod patch;
mod tiling;

use std::sync::Arc;

use bevy::camera::visibility::RenderLayers;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
pub(crate) use material::plugin;

use self::material::{Backing, TerrainMaterial};
use self::patch::Patch;
use self::tiling::Tiling;
use super::MapDisplay;
use super::backgrounds::Backgrounds;
use crate::game::View;
use crate::sim::prelude::*;

/// The hexes along the side of a patch that has drawings.
const SIDE: i32 = 16;

/// The terrain that only the camera of the players' screen draws.
pub(crate) const PLAYERS_LAYER: RenderLayers = RenderLayers::layer(1);
/// The terrain of a map that is being exported.
pub(crate) const PRINT_LAYER: RenderLayers = RenderLayers::layer(2);

/// The hexes of a patch that has drawings, row by row.
fn hexes(corner: Hex) -> impl Iterator<Item = Hex> {
    (0..SIDE * SIDE).map(move |at| corner + Hex::new(at % SIDE, at / SIDE))
}

/// What one camera shows.
pub(crate) struct CanvasSource<'a> {
    pub(crate) display: &'a MapDisplay,
    pub(crate) rules: &'a Rules,
    pub(crate) layer: RenderLayers,
    pub(crate) tints_terrain: bool,
}

/// All that the patches of a picture have in common. When it changes, they are made anew.
#[derive(Clone, PartialEq)]
struct Rendering {
    /// Another viewer's picture must not linger even for the length of a fade.
    reset_count: u64,
    grid: Grid,
    tiling: Tiling,
    backing: Option<Backing>,
    /// The terrain shows over the background.
    is_tinted: bool,
    is_print: bool,
}

impl Rendering {
    fn of(source: &CanvasSource, backgrounds: &Backgrounds) -> Self {
        let MapDisplay { view, camera, reset_count, .. } = source.display;
        let (grid, backing) = (view.grid, Backing::of(source.display, backgrounds));
        Self {
            reset_count: *reset_count,
            grid,
            tiling: Tiling::at(camera.radius, grid.scale.is_overland() || backing.is_some()),
            is_tinted: backing.is_some() && source.tints_terrain,
            is_print: source.layer == PRINT_LAYER,
            backing,
        }
    }

    /// Whether every known hex is shown as if in view by day.
    fn is_plain(&self) -> bool {
        self.is_tinted || self.is_print
    }
}

/// What a patch is made from.
#[derive(Clone, Copy)]
struct PatchSource<'a> {
    view: &'a View,
    rules: &'a Ruleset,
    rendering: &'a Rendering,
}

/// The terrain that one camera draws.
#[derive(Default)]
pub(crate) struct Canvas {
    rendering: Option<Rendering>,
    /// By their first hex.
    patches: HashMap<Hex, Patch>,
    /// What the patches show.
    view_count: u64,
    ground: View,
    rules: Arc<Ruleset>,
}

#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct Stores<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<TerrainMaterial>>,
}

impl Canvas {
    /// Shows a source or nothing, so many seconds on. Says whether anything is still fading.
    pub(crate) fn show(
        &mut self,
        stores: &mut Stores,
        source: Option<CanvasSource>,
        backgrounds: &Backgrounds,
        seconds: f32,
    ) -> bool {
        match source {
            Some(source) => self.draw(stores, &source, Rendering::of(&source, backgrounds)),
            None => self.start_over(stores, None),
        }
        let patches = self.patches.values_mut();
        patches.fold(false, |is_fading, patch| is_fading | patch.fade(stores, seconds))
    }
    fn start_over(&mut self, stores: &mut Stores, rendering: Option<Rendering>) {
        self.patches.drain().for_each(|(_, patch)| patch.despawn(stores));
        self.rendering = rendering;
    }

    fn draw(&mut self, stores: &mut Stores, source: &CanvasSource, rendering: Rendering) {
        let CanvasSource { display, rules, layer, .. } = source;
        if self.rendering.as_ref() != Some(&rendering) || !look_alike(&self.rules, &rules.0) {
            self.start_over(stores, Some(rendering.clone()));
        }
        let (view, on_screen) =
            (&display.view, rendering.tiling.corners(&display.camera, rendering.grid));
        for (_, patch) in self.patches.extract_if(|corner, _| !on_screen.contains(corner)) {
            patch.despawn(stores);
        }
        let patch_source = PatchSource { view, rules, rendering: &rendering };
        if self.view_count != display.view_count || self.patches.is_empty() {
            let is_needed = !self.patches.is_empty();
            let changes = is_needed.then(|| view.changes_since(&self.ground)).flatten();
            for (corner, patch) in &mut self.patches {
                let reads = |block: &_| rendering.tiling.reads(*corner, *block);
                if changes.as_ref().is_none_or(|blocks| blocks.iter().any(reads)) {
                    patch.refresh(stores, patch_source);
                }
            }
            (self.view_count, self.ground) = (display.view_count, view.ground());
            self.rules = rules.0.clone();
        }
        for corner in on_screen {
            let make = || Patch::new(stores, patch_source, corner, layer);
            self.patches.entry(corner).or_insert_with(make);
        }
    }
}

fn look_alike(one: &Arc<Ruleset>, other: &Arc<Ruleset>) -> bool {
    Arc::ptr_eq(one, other) || (one.terrain == other.terrain && one.zones == other.zones)
}
