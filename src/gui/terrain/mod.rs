//! The terrain, drawn by Bevy in patches. Only patches on screen exist. Each has a mesh, rebuilt
//! when its tiles change, and a small texture of light and fog that a shader blends between hexes.

mod brush;
mod chart;
mod ground;
mod masonry;
mod material;
mod patch;
mod pictured;
mod shade;
mod tiling;

use std::{sync::Arc, time::Instant};

use bevy::{camera::visibility::RenderLayers, platform::collections::HashMap, prelude::*};
pub(super) use material::plugin;

use super::{Table, pictures::Gallery, timings::Part};
use crate::{
    game::View,
    rules::{Ruleset, hex::Hex},
    sim::ruleset::Rules,
};
use material::{Backing, TerrainMaterial};
use patch::Patch;
use tiling::Tiling;

/// The hexes along the side of a patch that has drawings.
const SIDE: i32 = 16;

/// The terrain that only the camera of the players' screen draws.
pub(super) const PLAYERS_LAYER: RenderLayers = RenderLayers::layer(1);
/// The terrain of a map that is being exported.
pub(super) const PRINT_LAYER: RenderLayers = RenderLayers::layer(2);

/// The hexes of a patch that has drawings, row by row.
fn hexes(corner: Hex) -> impl Iterator<Item = Hex> {
    (0..SIDE * SIDE).map(move |at| corner + Hex::new(at % SIDE, at / SIDE))
}

/// All that the patches of a picture have in common. When it changes, they are made anew.
#[derive(Clone, PartialEq)]
struct Manner {
    /// Another viewer's picture must not linger even for the length of a fade.
    cut_count: u64,
    grid: crate::rules::hex::Grid,
    tiling: Tiling,
    backing: Option<Backing>,
    /// The terrain shows over the background.
    is_tinted: bool,
    is_print: bool,
}

impl Manner {
    /// Whether every known hex is shown as if in view by day.
    fn is_plain(&self) -> bool {
        self.is_tinted || self.is_print
    }
}

/// What a patch is made from.
#[derive(Clone, Copy)]
struct Subject<'a> {
    view: &'a View,
    rules: &'a Ruleset,
    manner: &'a Manner,
}

/// The terrain that one camera draws.
#[derive(Default)]
pub(super) struct Canvas {
    manner: Option<Manner>,
    /// By their first hex.
    patches: HashMap<Hex, Patch>,
    /// The count of the view that the patches show, with its ground and its rules.
    shown: (u64, View, Arc<Ruleset>),
}

#[derive(bevy::ecs::system::SystemParam)]
pub(super) struct Stores<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<TerrainMaterial>>,
}

pub(super) fn update(
    mut table: ResMut<Table>,
    (rules, gallery, time): (Res<Rules>, Res<Gallery>, Res<Time<Real>>),
    mut stores: Stores,
    mut canvases: Local<[Canvas; 4]>,
) {
    let start = Instant::now();
    let backdrop = table.title.as_ref().map(|title| &title.backdrop);
    let shown = [
        (backdrop.is_none().then_some((&*table, &*rules)), RenderLayers::default()),
        (backdrop.map(|it| (&it.table, it.world.resource())), RenderLayers::default()),
        (table.screen.as_ref().map(|it| (&it.table, &*rules)), PLAYERS_LAYER),
        (table.pictures.print.as_ref().map(|it| (&it.table, &*rules)), PRINT_LAYER),
    ];
    let mut is_fading = false;
    for (canvas, (subject, layer)) in canvases.iter_mut().zip(shown) {
        let Some((table, rules)) = subject else {
            canvas.start_over(&mut stores, None);
            continue;
        };
        let (grid, backing) = (table.view.grid, Backing::of(table, &gallery));
        let manner = Manner {
            cut_count: table.cut_count,
            grid,
            tiling: Tiling::at(table.lens.radius, grid.scale.is_overland() || backing.is_some()),
            is_tinted: backing.is_some() && table.tints_terrain(),
            is_print: layer == PRINT_LAYER,
            backing,
        };
        canvas.draw(&mut stores, (table, rules), manner, &layer);
        for patch in canvas.patches.values_mut() {
            is_fading |= patch.fade(&mut stores, time.delta_secs());
        }
    }
    table.is_stirred |= is_fading;
    table.timings.add(Part::Terrain, start);
}

impl Canvas {
    fn start_over(&mut self, stores: &mut Stores, manner: Option<Manner>) {
        self.patches.drain().for_each(|(_, patch)| patch.despawn(stores));
        self.manner = manner;
    }

    fn draw(
        &mut self,
        stores: &mut Stores,
        (table, rules): (&Table, &Rules),
        manner: Manner,
        layer: &RenderLayers,
    ) {
        if self.manner.as_ref() != Some(&manner) || !look_alike(&self.shown.2, &rules.0) {
            self.start_over(stores, Some(manner.clone()));
        }
        let (view, on_screen) = (&table.view, manner.tiling.corners(&table.lens, manner.grid));
        for (_, patch) in self.patches.extract_if(|corner, _| !on_screen.contains(corner)) {
            patch.despawn(stores);
        }
        let subject = Subject { view, rules, manner: &manner };
        if self.shown.0 != table.view_count || self.patches.is_empty() {
            let is_needed = !self.patches.is_empty();
            let changes = is_needed.then(|| view.changes_since(&self.shown.1)).flatten();
            for (corner, patch) in &mut self.patches {
                let reads = |block: &_| manner.tiling.reads(*corner, *block);
                if changes.as_ref().is_none_or(|blocks| blocks.iter().any(reads)) {
                    patch.refresh(stores, subject);
                }
            }
            self.shown = (table.view_count, view.ground(), rules.0.clone());
        }
        for corner in on_screen {
            self.patches
                .entry(corner)
                .or_insert_with(|| Patch::new(stores, subject, corner, layer));
        }
    }
}

fn look_alike(one: &Arc<Ruleset>, other: &Arc<Ruleset>) -> bool {
    Arc::ptr_eq(one, other) || (one.terrain == other.terrain && one.zones == other.zones)
}
